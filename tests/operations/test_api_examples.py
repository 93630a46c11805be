"""Every body that the API page offers is accepted as it is."""

import json

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction

from planning.boards.importing.storing import store_backlog
from planning.boards.planning import proposals
from planning.boards.sprints.selectors import current_sprint
from planning.demo.workspace import make_demo
from sprintboard.accounts.callers import Caller
from sprintboard.accounts.invitations import invite
from sprintboard.accounts.workspaces import create_workspace
from sprintboard.backlogs.reader import read_backlog
from sprintboard.episodes.services.scenarios import seed_built_ins
from sprintboard.site.api_examples import BODIES
from tests.games.grooming.inbox.trackers import as_csv, rows

# What has to have happened first, as it would for a reader of the page.
EARLIER = {
    "undo_on_board": ["move_on_board"],
    "redo_on_board": ["move_on_board", "undo_on_board"],
    "start_sprint": ["close_sprint"],
    "send_next_release": ["decide_item"],
}


def test_every_example_body_is_accepted(admin_client, admin_user, django_user_model, rf):
    operations = {
        operation["operationId"]: (method, path, operation.get("requestBody", {}).get("content", {}))
        for path, methods in admin_client.get("/api/schema/", HTTP_ACCEPT="application/json")
        .json()["paths"]
        .items()
        for method, operation in methods.items()
    }
    seed_built_ins()
    board, export = make_demo(Caller(admin_user)), as_csv(rows())
    # A plan to apply. Over REST it would take a worker.
    proposals.propose(board)
    # A pack takes a tracker with more outcomes than the demo has.
    tracker = store_backlog(board.workspace, "tracker", read_backlog(export)).board
    ids = {"workspace_id": board.workspace_id, "user_id": admin_user.pk, "key": "BIKE-220"}
    ids["proposal_id"] = admin_client.get(f"/api/v1/boards/{board.pk}/proposals/").json()["results"][0]["id"]
    proposal = admin_client.get(f"/api/v1/boards/{board.pk}/proposals/{ids['proposal_id']}/").json()
    request = rf.get("/")
    request.user = django_user_model.objects.create_user("olive")
    own_values = {
        "<the link that you were sent>": invite(
            request, create_workspace(request.user, "Hers"), "member"
        ).link,
        "<the other workspace's id>": str(create_workspace(admin_user, "Other").pk),
        "<the proposal's trial.fingerprint>": proposal["trial"]["fingerprint"],
    }

    def send(name, media_type=None):
        method, path, content = operations[name]
        board_id = tracker.pk if name == "make_pack" else board.pk
        board.refresh_from_db()
        address = path.format(**ids, board_id=board_id, sprint_id=current_sprint(board).pk)
        if media_type == "multipart/form-data":
            fields = content[media_type]["schema"]["properties"]
            # The page sends a file that is not chosen as an empty text.
            form = {
                key: "" if field.get("format") == "binary" else field["example"]
                for key, field in fields.items()
            }
            form |= {"file": SimpleUploadedFile("tracker.csv", export)} if "file" in fields else {}
            return admin_client.post(address, form)
        body = json.dumps(content["application/json"]["example"] if content else {})
        for placeholder, value in own_values.items():
            body = body.replace(placeholder, value)
        return admin_client.generic(method, address, body, "application/json")

    ids["episode_id"] = send("start_episode").json()["id"]
    ids["upload_id"] = send("preview_import", "multipart/form-data").json()["id"]
    refusals = {}
    for name, (_, _, content) in operations.items():
        for media_type in content:
            with transaction.atomic():
                for answer in [*map(send, EARLIER.get(name, [])), send(name, media_type)]:
                    if answer.status_code >= 300:
                        refusals[name, media_type] = answer.text
                transaction.set_rollback(True)
    assert refusals == {}
    assert BODIES.keys() <= operations.keys()


def test_the_page_leads_back_to_the_site(client, db):
    assert '<a href="/">' in client.get("/api/docs/").text
