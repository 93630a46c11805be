"""Every route, as a guest, an owner, a member, a viewer, an outsider and staff."""

import io
import re
from threading import Event
from urllib.parse import urljoin, urlsplit
from uuid import UUID

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.urls import get_resolver
from django.utils.timezone import now

from evaluation.runs.opening import RunRequest, open_run
from evaluation.training.storing import store_training
from evaluation.worker.claims import claim_next_job
from evaluation.worker.playing import play_job
from issues.packs.models import BoardPack
from issues.packs.store import store_pack
from issues.trackers.decisions import decide
from planning.boards import history
from planning.boards.importing import uploads
from planning.boards.importing.storing import store_backlog
from planning.boards.planning import moves, proposals
from planning.boards.sprints.lifecycle import SprintDetails, plan_sprint, start_sprint
from planning.boards.sprints.selectors import current_sprint
from planning.boards.team.setup import Team, set_team
from planning.proposals import reviews
from sprintboard.accounts.access import home_workspace
from sprintboard.accounts.callers import Caller
from sprintboard.accounts.invitations import invite
from sprintboard.accounts.models import Token
from sprintboard.accounts.tokens import issue_token
from sprintboard.accounts.workspaces import create_workspace
from sprintboard.backlogs.reader import read_backlog
from sprintboard.episodes.models import Scenario
from sprintboard.episodes.services.scenarios import seed_built_ins
from sprintboard.episodes.services.starting import StartRequest, start_episode
from sprintboard.episodes.services.stepping import take_step
from sprintboard.training.folder import read_folder
from tests.evaluation.training.folders import trained
from tests.games.grooming.inbox.trackers import made_up_pack
from tests.operations.controls import posting_controls
from tests.support import EXPORT, ROOT, TEAM, routes, solved

# What each of these gets. "in" is any success, or a redirect after one.
CALLERS = ("guest", "owner", "member", "viewer", "outsider", "staff")
ANYONE = ("in", "in", "in", "in", "in", "in")
USERS = (401, "in", "in", "in", "in", "in")
STAFF = (401, 403, 403, 403, 403, "in")
# What belongs to the workspace, by the least role that it takes.
VIEWERS = (401, "in", "in", "in", 404, 404)
MEMBERS = (401, "in", "in", 403, 404, 404)
OWNERS = (401, "in", 403, 403, 404, 404)
# What is the owner's alone, even from their workspace.
PRIVATE = (401, "in", 404, 404, 404, 404)
# Guests may have one of these too, so a guest is told only that there is no such thing.
PLAYER = (404, "in", 404, 404, 404, 404)
# The OpenID Connect provider's routes, while none is set.
NOBODY = (404, 404, 404, 404, 404, 404)

FOR_PROGRAMS = (
    "/metrics",
    "/api/v1/",
    "/envs/",
    "/reset",
    "/st",
    "/grader",
    "/mcp",
    "/sprint/",
    "/boards/mcp",
)
LOOK = {"command": "VIEW_TEAM"}
BOARD, BOARD_API = "boards/{board_id}/", "api/v1/boards/{board_id}/"
WORKSPACE, WORKSPACE_API = "workspaces/{workspace_id}/", "api/v1/workspaces/{workspace_id}/"
PROPOSAL = "proposals/{proposal_id}/"
DRAFT = {"title": "Size it", "commands": ["ESTIMATE CAFE-13 2"]}
OPENENV = {
    "POST reset": (ANYONE, {}),
    "POST step": (PLAYER, {"episode_id": "{episode_id}", "action": LOOK}),
    "GET state?episode_id={episode_id}": PLAYER,
    "GET grader?episode_id={finished_id}": PLAYER,
    "POST mcp": (ANYONE, {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}),
    "POST {name}/task": (ANYONE, {"split": "test", "index": 0}),
    **{f"GET {page}": ANYONE for page in ("health", "info", "metadata", "schema", "openapi.json", "tasks")},
    **{f"GET {page}": ANYONE for page in ("list_environments", "{name}/splits")},
}
TABLE = {
    **OPENENV,
    **{request.replace(" ", " envs/{game}/"): rule for request, rule in OPENENV.items()},
    **{
        f"GET {page}": ANYONE
        for page in ("", "ready", "favicon.ico", "api/", "api/schema/", "api/docs/", "envs/{game}/")
    },
    **{
        f"GET {page}": ANYONE
        for page in ("games/{game}/", "history/", "leaderboard/", "runs/", "runs/agents/")
    },
    **{f"GET api/v1/{page}/": ANYONE for page in ("tasks", "agents", "leaderboard", "runs", "suites")},
    **{
        f"GET {page}/": USERS for page in ("tokens", "runs/new", "boards", "api/v1/episodes", "api/v1/boards")
    },
    "GET metrics": STAFF,
    "GET sign-in/": ANYONE,
    "POST sign-out/": ANYONE,
    "POST tokens/{token_id}/revoke/": PRIVATE,
    "GET sign-up/": ANYONE,
    **{f"GET account/{page}": USERS for page in ("", "email/", "password/", "password/set/", "provider/")},
    **{f"GET account/password/reset/{page}": ANYONE for page in ("", "sent/", "done/", "1-wrong/")},
    **{
        f"GET account/{page}/": ANYONE
        for page in ("inactive", "email/confirm/wrong", "provider/sign-up", "provider/cancelled")
    },
    **{f"GET account/oidc/{page}/": NOBODY for page in ("login", "callback")},
    "POST workspaces/": (USERS, {"name": "Till"}),
    f"GET {WORKSPACE}": VIEWERS,
    f"POST {WORKSPACE}leave/": VIEWERS,
    **{
        f"POST {WORKSPACE}{part}": (OWNERS, {"role": "member", "name": "Till"})
        for part in ("", "rename/", "delete/", "members/{member_id}/", "invitations/{invitation_id}/")
    },
    "GET invitations/{secret}/": ANYONE,
    "POST invitations/{secret}/": USERS,
    "GET api/v1/workspaces/": USERS,
    "POST api/v1/workspaces/": (USERS, {"name": "Till"}),
    **{f"GET {WORKSPACE_API}{part}": VIEWERS for part in ("", "members/")},
    f"PATCH {WORKSPACE_API}": (OWNERS, {"name": "Till"}),
    "DELETE api/v1/workspaces/{empty_workspace_id}/": OWNERS,
    f"PATCH {WORKSPACE_API}members/{{member_id}}/": (OWNERS, {"role": "owner"}),
    f"DELETE {WORKSPACE_API}members/{{owner_id}}/": (401, 409, 403, 403, 404, 404),
    f"DELETE {WORKSPACE_API}members/{{member_id}}/": (401, "in", "in", 403, 404, 404),
    **{f"{method} {WORKSPACE_API}invitations/": OWNERS for method in ("GET", "POST")},
    f"DELETE {WORKSPACE_API}invitations/{{invitation_id}}/": OWNERS,
    "POST api/v1/invitations/accept/": (USERS, {"link": "{secret}"}),
    f"POST {BOARD}move/": (OWNERS, {"workspace": "{empty_workspace_id}"}),
    f"PUT {BOARD_API}workspace/": (OWNERS, {"workspace_id": "{empty_workspace_id}"}),
    "POST play/": (ANYONE, {"game": "sprint"}),
    "GET play/{episode_id}/": PLAYER,
    "GET play/{episode_id}/hint/": PLAYER,
    "GET play/{episode_id}/moves/": PLAYER,
    "POST play/{episode_id}/step/": (PLAYER, LOOK | {"expected_step": 0}),
    "POST play/{plan_id}/sprint-board/": PLAYER,
    "POST play/{plan_id}/campaign/": PLAYER,
    "POST product/preview/": ANYONE,
    "POST api/v1/episodes/": (ANYONE, {"game": "sprint"}),
    **{f"GET api/v1/episodes/{{episode_id}}/{part}": PLAYER for part in ("", "steps/", "hint/")},
    "POST api/v1/episodes/{episode_id}/steps/": (PLAYER, {"action": LOOK}),
    "GET api/v1/episodes/{finished_id}/debrief/": PLAYER,
    "POST api/v1/episodes/{finished_id}/practice/": PLAYER,
    "GET api/v1/episodes/{plan_id}/package.zip": PLAYER,
    "POST api/v1/episodes/{plan_id}/sprint-board/": PLAYER,
    "POST api/v1/episodes/{plan_id}/campaign/": PLAYER,
    "GET api/v1/scenarios/": STAFF,
    "POST api/v1/scenarios/": (STAFF, {"yaml": (ROOT / "fixtures/sprint/scope_creep.yaml").read_text()}),
    "GET api/v1/scenarios/{scenario_id}/": STAFF,
    "POST api/v1/scenarios/{scenario_id}/publish/": STAFF,
    "POST runs/auto-solve/": (ANYONE, {"game": "sprint", "task_id": "task_1", "agent": "noop"}),
    **{f"GET runs/{{run_id}}/{part}": PLAYER for part in ("", "export.{extension}", "{job_id}/")},
    "POST runs/{run_id}/change/": PLAYER,
    "POST api/v1/suites/": (STAFF, {"game": "grooming"}),
    "POST api/v1/runs/": (USERS, {"game": "sprint", "agent": "noop"}),
    **{
        f"GET api/v1/runs/{{run_id}}/{part}": PLAYER
        for part in ("", "episodes/", "compare/{other_id}/", "export.{extension}")
    },
    **{f"POST api/v1/runs/{{run_id}}/{part}/": PLAYER for part in ("cancel", "resume")},
    "POST api/v1/runs/{outside_id}/next/": PLAYER,
    "GET runs/training/{training_id}/": PLAYER,
    "GET api/v1/training-runs/": ANYONE,
    **{f"GET api/v1/training-runs/{{training_id}}/{part}": PLAYER for part in ("", "boards/")},
    "POST demo/": ANYONE,
    "POST imports/": (USERS, "file"),
    "POST api/v1/imports/": (USERS, "file"),
    **{f"{method} imports/{{upload_id}}/": MEMBERS for method in ("GET", "POST")},
    **{f"{method} api/v1/imports/{{upload_id}}/": MEMBERS for method in ("GET", "PATCH", "DELETE")},
    "POST api/v1/imports/{upload_id}/start/": MEMBERS,
    **{
        f"GET {BOARD}{part}": VIEWERS
        for part in ("", "team/", "plan/", "share/", "groom/", "plan.csv", "decisions.csv")
    },
    **{f"POST {BOARD}{part}": MEMBERS for part in ("", "team/", "plan/", "groom/", "groom/send/")},
    **{
        f"GET {BOARD_API}{part}": VIEWERS
        for part in ("", "items/", "links/", "team/", "audit/", "plan/", "plan/request/", "plan.csv")
    },
    **{
        f"GET {BOARD_API}{part}": VIEWERS
        for part in ("decisions/", "decisions.csv", "duplicates/?key=CAFE-3")
    },
    **{f"POST {BOARD_API}{part}": MEMBERS for part in ("undo/", "plan/", "plan/request/", "plan/apply/")},
    **{
        f"GET {prefix}{part}": VIEWERS
        for prefix in (BOARD, BOARD_API)
        for part in ("forecast/", "alike/?key=CAFE-3")
    },
    "POST boards/mcp": (USERS, {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}),
    **{f"GET {board}{part}": VIEWERS for board in (BOARD, BOARD_API) for part in ("proposals/", PROPOSAL)},
    f"POST {BOARD}{PROPOSAL}": (MEMBERS, {"decline": ""}),
    f"POST {BOARD_API}proposals/": (MEMBERS, DRAFT),
    f"POST {BOARD_API}{PROPOSAL}accept/": (MEMBERS, {"fingerprint": "{fingerprint}"}),
    f"POST {BOARD_API}{PROPOSAL}decline/": MEMBERS,
    f"GET {BOARD}history/": VIEWERS,
    f"GET {BOARD}remove/": MEMBERS,
    f"POST {BOARD}delete/": OWNERS,
    **{f"POST {BOARD}{part}": MEMBERS for part in ("history/", "remove/", "sprint/")},
    f"GET {BOARD_API}history/": VIEWERS,
    f"POST {BOARD_API}redo/": MEMBERS,
    f"POST {BOARD_API}removals/": (MEMBERS, {"keys": ["CAFE-3"]}),
    f"POST {BOARD_API}sprint/": (MEMBERS, {"sprint": "Sprint 3"}),
    **{
        f"GET {BOARD}{part}": VIEWERS
        for part in ("sprints/", "sprints/{sprint_id}/", "stories/{item_id}/", "revision/", "?by=state")
    },
    **{f"POST {BOARD}{part}": MEMBERS for part in ("sprints/{sprint_id}/", "stories/{item_id}/")},
    **{
        f"{method} {BOARD}{part}": MEMBERS
        for method in ("GET", "POST")
        for part in (
            "sprints/new/",
            "sprints/{sprint_id}/start/",
            "sprints/{sprint_id}/close/",
            "stories/new/",
        )
    },
    **{f"GET {BOARD_API}{part}": VIEWERS for part in ("sprints/", "sprints/{sprint_id}/", "stories/CAFE-3/")},
    f"POST {BOARD_API}sprints/": MEMBERS,
    f"PATCH {BOARD_API}sprints/{{sprint_id}}/": (MEMBERS, {"goal": "Take orders"}),
    f"DELETE {BOARD_API}sprints/{{later_sprint_id}}/": MEMBERS,
    f"POST {BOARD_API}sprints/{{sprint_id}}/start/": MEMBERS,
    "POST api/v1/boards/{active_board_id}/sprints/{active_sprint_id}/close/": MEMBERS,
    f"POST {BOARD_API}stories/": (MEMBERS, {"title": "Print a receipt"}),
    f"PATCH {BOARD_API}stories/CAFE-3/": (MEMBERS, {"state": "finished"}),
    f"DELETE {BOARD_API}": OWNERS,
    f"PUT {BOARD_API}team/": (MEMBERS, {"members": TEAM}),
    f"POST {BOARD_API}moves/": (MEMBERS, {"commands": ["ESTIMATE CAFE-3 1"]}),
    f"POST {BOARD_API}pins/": (MEMBERS, {"key": "CAFE-3", "pin": True}),
    f"POST {BOARD_API}decisions/": (MEMBERS, {"key": "CAFE-3", "outcome": "close"}),
    **{f"GET {BOARD}{part}": VIEWERS for part in ("groom/pairs/", "groom/list/", "groom/export/")},
    **{f"POST {BOARD}{part}": MEMBERS for part in ("groom/pairs/", "groom/list/")},
    **{f"GET {BOARD_API}{part}": VIEWERS for part in ("duplicates/pairs/", "decisions/items/")},
    # Those who may have a script are told that this board is not from GitHub.
    **{f"GET {board}decisions.sh": (401, 409, 409, 409, 404, 404) for board in (BOARD, BOARD_API)},
    f"POST {BOARD_API}decisions/bulk/": (MEMBERS, {"decisions": [{"key": "CAFE-3", "outcome": "close"}]}),
    f"POST {BOARD_API}duplicates/pairs/": (
        MEMBERS,
        {"verdict": "dismiss", "pairs": [{"key": "CAFE-13", "duplicate_of": "CAFE-7"}]},
    ),
    **{f"{method} {BOARD}groom/pack/": rule for method, rule in (("GET", VIEWERS), ("POST", MEMBERS))},
    **{f"GET {board}tracker.pack": VIEWERS for board in (BOARD, BOARD_API)},
    f"GET {BOARD_API}pack/": VIEWERS,
    # Those who may make a pack are told that this board has too few labelled issues.
    f"POST {BOARD_API}pack/": ((401, 400, 400, 403, 404, 404), {}),
    **{f"GET api/v1/runs/{{pack_run_id}}/{part}/": PLAYER for part in ("report", "misses")},
    f"POST {BOARD_API}decisions/send/": (MEMBERS, {"board": "release"}),
}


@pytest.fixture
def world(db, rf, tmp_path):
    """The callers, and the owner's things by the names that the table gives them."""
    seed_built_ins()
    owner, member, viewer, outsider = (User.objects.create_user(name) for name in CALLERS[1:-1])
    users = (None, owner, member, viewer, outsider, User.objects.create_superuser("staff"))
    workspace = home_workspace(owner)
    empty_workspace = create_workspace(owner, "Empty")
    for shared in (workspace, empty_workspace):
        shared.memberships.create(user=member, role="member")
        shared.memberships.create(user=viewer, role="viewer")
    request = rf.get("/")
    request.user = owner
    invited = invite(request, workspace, "viewer")
    tokens = [user and issue_token(user, "test") for user in users]
    caller = Caller(owner)

    def episode(game, actions=(), **settings):
        started = start_episode(caller, StartRequest(game=game, **settings)).episode
        for action in actions:
            take_step(started, action)
        return started.pk

    run = open_run(RunRequest(game="sprint", agent="noop", tasks=["task_1"]), caller)
    job, lease = claim_next_job(run)
    play_job(job, lease, Event())
    board = store_backlog(workspace, "cafe", read_backlog(EXPORT.encode())).board
    set_team(board, Team(members=TEAM))
    later_sprint = plan_sprint(board, SprintDetails()).sprint
    active_board = store_backlog(workspace, "active", read_backlog(EXPORT.encode())).board
    active_sprint = start_sprint(active_board, current_sprint(active_board).pk, SprintDetails()).sprint
    moves.make_moves(board, ["ESTIMATE CAFE-12 2"])
    decide(board, "CAFE-4", "next_release")
    moves.set_pin(board, "CAFE-12", False)
    history.undo(board)
    proposals.propose(board)
    proposal = reviews.propose(board, reviews.ProposalDraft(**DRAFT), author=owner)
    pack = made_up_pack()
    BoardPack.objects.create(
        board=board,
        pack_id=store_pack(pack.content),
        summary=pack.summary.model_dump(mode="json"),
        made=now(),
    )
    pack_run = RunRequest(game="grooming", agent="noop", options={"pack": str(board.pk)})
    names = {
        "proposal_id": proposal.pk,
        "fingerprint": reviews.review(proposal).trial.fingerprint,
        "pack_run_id": open_run(pack_run, caller).pk,
        "episode_id": episode("sprint", mode="practice"),
        "finished_id": episode("sprint", solved("sprint").actions),
        "plan_id": episode("product", solved("product").actions),
        "run_id": run.pk,
        "other_id": run.pk,
        "job_id": job.pk,
        "training_id": store_training(read_folder(trained(tmp_path, boards=1)), owner=owner).training.pk,
        "outside_id": open_run(RunRequest(game="sprint", agent="mine", outside=True, seeds=1), caller).pk,
        "scenario_id": Scenario.objects.first().pk,
        "token_id": Token.objects.get(user=owner).pk,
        "workspace_id": workspace.pk,
        "empty_workspace_id": empty_workspace.pk,
        "owner_id": owner.pk,
        "member_id": member.pk,
        "invitation_id": invited.invitation.pk,
        "secret": invited.link.split("/")[-2],
        "board_id": board.pk,
        "item_id": board.items.get(key="CAFE-3").pk,
        "sprint_id": current_sprint(board).pk,
        "later_sprint_id": later_sprint.pk,
        "active_board_id": active_board.pk,
        "active_sprint_id": active_sprint.pk,
        "upload_id": uploads.create_upload(owner, SimpleUploadedFile("cafe.csv", EXPORT.encode())).pk,
    }
    return dict(zip(CALLERS, zip(users, tokens, strict=True), strict=True)), names | {
        "game": "sprint",
        "name": "sprint",
        "extension": "csv",
    }


def attempt(client, user, token, method, address, body):
    """Programs send a token and JSON, and pages a cookie and a form. Whatever it changes is rolled back."""
    is_program = address.startswith(FOR_PROGRAMS)
    headers = {"Authorization": f"Bearer {token}"} if token and is_program else {}
    client.cookies.clear()
    options = {"content_type": "application/json"} if is_program and body != "file" else {}
    with transaction.atomic():
        if user and not is_program:
            client.force_login(user)
        data = {"file": io.BytesIO(EXPORT.encode())} if body == "file" else body
        response = getattr(client, method.lower())(
            address, *([] if method == "GET" else [data]), headers=headers, **options
        )
        transaction.set_rollback(True)
    return response


def rows(names):
    """Each row's method, address and body, and what the callers should get."""
    for request, rule in TABLE.items():
        expected, body = rule if len(rule) == 2 else (rule, {})
        method, _, address = request.format(**names).replace(" ", " /", 1).partition(" ")
        if isinstance(body, dict):
            body = {
                key: value.format(**names) if is_placeholder(value) else value for key, value in body.items()
            }
        yield method, address, body, expected


def is_placeholder(value):
    return isinstance(value, str) and re.fullmatch(r"{\w+}", value)


def route_of(address):
    return get_resolver().resolve(urlsplit(address).path).route.replace("^", "")


def test_every_route_admits_only_those_it_should(world, client):
    callers, names = world
    tried, wrong = set(), {}
    for method, address, body, expected in rows(names):
        statuses = [
            attempt(client, user, token, method, address, body).status_code
            for user, token in callers.values()
        ]
        if (got := tuple("in" if status < 400 else status for status in statuses)) != expected:
            wrong[method, address] = got
        tried.add((route_of(address), method))
    assert wrong == {}

    for route, view in routes():
        if not route.startswith("admin/"):
            has = [
                m
                for m in ("GET", "POST", "PUT", "PATCH", "DELETE")
                if hasattr(getattr(view, "cls", 0), m.lower())
            ]
            assert route in {one for one, _ in tried}, f"{route} is not in the table."
            assert {(route, method) for method in has} <= tried, f"A method of {route} is not in the table."


def test_what_is_open_to_outsiders_names_nothing_of_the_owners(world, client):
    """A list answers everyone alike, so its status cannot show a leak."""
    callers, names = world
    private = {str(value) for value in names.values() if isinstance(value, UUID)}
    lists = [
        address for method, address, _, rule in rows(names) if method == "GET" and rule in (ANYONE, USERS)
    ]

    def shown_to(caller):
        text = b"".join(attempt(client, *callers[caller], "GET", one, {}).getvalue() for one in lists)
        return {one for one in private if one.encode() in text}

    assert {str(names[name]) for name in ("run_id", "board_id", "episode_id")} <= shown_to("owner")
    assert shown_to("outsider") == set()

    # The table's comparison is refused at its first run, so here the first is the outsider's own.
    own = open_run(RunRequest(game="sprint", agent="noop", tasks=["task_1"]), Caller(callers["outsider"][0]))
    comparison = f"/api/v1/runs/{own.pk}/compare/{names['run_id']}/"
    assert attempt(client, *callers["outsider"], "GET", comparison, {}).status_code == 404


def test_a_removed_member_is_at_once_an_outsider_on_every_route(world, client):
    callers, names = world
    member, token = callers["member"]
    for workspace in ("workspace_id", "empty_workspace_id"):
        address = f"/api/v1/workspaces/{names[workspace]}/members/{member.pk}/"
        client.delete(address, headers={"Authorization": f"Bearer {callers['owner'][1]}"})
    statuses = {
        (method, address): attempt(client, member, token, method, address, body).status_code
        for method, address, body, expected in rows(names)
        if expected[CALLERS.index("outsider")] == 404
    }
    assert len(statuses) > 80
    assert {request: status for request, status in statuses.items() if status != 404} == {}


def test_an_agents_token_opens_no_route_but_the_boards_mcp_server(world, client):
    callers, names = world
    header = {"Authorization": f"Bearer {issue_token(callers['owner'][0], 'agent', 'propose')}"}
    opened = {
        address
        for method, address, _, expected in rows(names)
        if expected != ANYONE
        and client.generic(method, address, '{"action": {}}', "application/json", headers=header).status_code
        not in (401, 403, 404)
    }
    assert opened == {"/boards/mcp"}


def test_a_viewer_cannot_post_to_a_boards_page_that_has_no_row_for_it(world, client):
    """A function view does not list its methods, so the table cannot be checked against them."""
    callers, names = world
    pages = {
        address for _, address, _, _ in rows(names) if address.startswith(f"/boards/{names['board_id']}/")
    }
    statuses = {page: attempt(client, *callers["viewer"], "POST", page, {}).status_code for page in pages}
    assert {page: status for page, status in statuses.items() if status not in (403, 405)} == {}


@pytest.mark.parametrize("role", ["viewer", "member"])
def test_pages_offer_nothing_that_would_be_refused(world, client, role):
    callers, names = world
    allowed = [
        (method, address)
        for method, address, _, expected in rows(names)
        if expected[CALLERS.index(role)] == "in"
    ]
    may_post = {route_of(address) for method, address in allowed if method == "POST"}
    offered = set()
    for method, address in allowed:
        is_file = address.endswith((".csv", ".pack"))
        if method == "GET" and address.startswith(("/boards/", "/workspaces/")) and not is_file:
            page = attempt(client, *callers[role], "GET", address, {}).text
            offered |= {(address, route_of(urljoin(address, to))) for to in posting_controls(page)}
            assert role == "member" or 'draggable="true"' not in page, address
    assert len(offered) > 5
    assert {(page, route) for page, route in offered if route not in may_post} == set()


def test_only_staff_get_past_the_admins_door(world, client):
    callers, names = world
    guest, owner, staff = (callers[name] for name in ("guest", "owner", "staff"))
    addresses = {
        "/" + re.sub(r"\(\?P<.*|<[^>]+>", str(names["scenario_id"]), route)
        for route, _ in routes()
        if route.startswith("admin/") and route not in ("admin/login/", "admin/logout/")
    }
    assert len(addresses) > 50
    for address in addresses:
        for caller in (guest, owner):
            assert attempt(client, *caller, "GET", address, {})["Location"].startswith("/admin/login/"), (
                address
            )
        response = attempt(client, *staff, "GET", address, {})
        assert not response.get("Location", "").startswith("/admin/login/"), address
