import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from planning.boards.importing.storing import store_backlog
from planning.boards.models import Board, Upload
from planning.boards.team.setup import Team, set_team
from sprintboard.accounts.models import Workspace
from sprintboard.backlogs.reader import read_backlog
from tests.accounts.people import Person
from tests.support import EXPORT, TEAM


def id_of(workspace):
    return workspace.split("/")[-2]


def add_board(workspace, name="cafe"):
    row = Workspace.objects.get(pk=id_of(workspace))
    return store_backlog(row, name, read_backlog(EXPORT.encode())).board


@pytest.mark.parametrize("name", ["", "  ", "x" * 151, "a\x07b"])
def test_a_bad_name_is_refused(olive, name):
    assert "1 to 150 printable" in olive.refusal("POST", "/api/v1/workspaces/", {"name": name}, 400)
    assert "1 to 150 printable" in olive.browser.post("/workspaces/", {"name": name}, follow=True).text
    assert not Workspace.objects.exists()


def test_the_last_owner_can_neither_leave_nor_step_down(olive, max_, workspace):
    max_.join(olive.invite(workspace))
    own = f"{workspace}members/{olive.user.pk}/"
    assert "needs an owner" in olive.refusal("DELETE", own, None, 409)
    assert "needs an owner" in olive.refusal("PATCH", own, {"role": "member"}, 409)
    assert olive.roles_in(workspace) == {"olive": "owner", "max": "member"}

    olive.api("PATCH", f"{workspace}members/{max_.user.pk}/", {"role": "owner"})
    olive.api("DELETE", own)
    assert max_.roles_in(workspace) == {"max": "owner"}


def at_once(*calls):
    def on_a_thread(call):
        try:
            return call().status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return sorted(pool.map(on_a_thread, calls))


@pytest.mark.django_db(transaction=True)
def test_of_two_owners_who_leave_at_once_one_stays(olive, max_, workspace):
    max_.join(olive.invite(workspace, role="owner"))
    leavings = [
        lambda one=one: one.program.delete(f"{workspace}members/{one.user.pk}/") for one in (olive, max_)
    ]
    assert at_once(*leavings) == [204, 409]


@pytest.mark.django_db(transaction=True)
def test_of_four_people_who_use_one_invitation_at_once_one_joins(olive, workspace):
    link = olive.invite(workspace)
    people = [Person(f"guest{number}") for number in range(4)]
    assert at_once(*(lambda one=one: one.browser.post(link) for one in people)) == [302, 404, 404, 404]
    assert len(olive.roles_in(workspace)) == 2


def test_a_removed_member_can_no_longer_list_or_play_its_boards(olive, max_, workspace):
    max_.join(olive.invite(workspace))
    board = add_board(workspace)
    set_team(board, Team(members=TEAM))
    episode = {"game": "sprint", "task_id": board.task_id}
    max_.api("POST", "/api/v1/episodes/", episode)
    assert max_.browser.get(board.get_absolute_url()).status_code == 200

    olive.browser.post(f"/workspaces/{id_of(workspace)}/members/{max_.user.pk}/", {"remove": ""})
    assert max_.browser.get(board.get_absolute_url()).status_code == 404
    assert max_.api("GET", "/api/v1/boards/")["results"] == []
    assert "Unknown task" in max_.refusal("POST", "/api/v1/episodes/", episode, 400)
    assert "Unknown task" in max_.program.post("/reset", {"task_id": board.task_id}, "application/json").text
    run = {"game": "sprint", "agent": "noop", "tasks": [board.task_id]}
    assert "Unknown task" in max_.refusal("POST", "/api/v1/runs/", run, 400)


def test_a_workspace_with_boards_is_not_deleted(olive, workspace):
    board = add_board(workspace)
    assert "still has boards" in olive.refusal("DELETE", workspace, None, 409)
    olive.api("DELETE", f"/api/v1/boards/{board.pk}/")
    olive.api("DELETE", workspace)
    assert not Workspace.objects.exists()


def test_a_moved_board_opens_to_its_new_people_only(olive, max_, workspace):
    max_.join(olive.invite(workspace))
    board = f"/api/v1/boards/{add_board(workspace).pk}/"
    other = olive.api("POST", "/api/v1/workspaces/", {"name": "Till"})["id"]
    assert olive.api("PUT", f"{board}workspace/", {"workspace_id": other})["workspace_id"] == other
    max_.api("GET", board, status=404)

    add_board(workspace)
    back = {"workspace_id": id_of(workspace)}
    assert "already has a board called 'cafe'" in olive.refusal("PUT", f"{board}workspace/", back, 409)


@pytest.mark.parametrize("address", ["/imports/", "/api/v1/imports/"])
def test_only_a_member_imports_into_a_workspace(olive, max_, workspace, address):
    def upload():
        return max_.browser.post(
            address, {"file": io.BytesIO(EXPORT.encode()), "workspace": id_of(workspace)}
        )

    assert upload().status_code == 404
    max_.join(olive.invite(workspace, role="viewer"))
    assert upload().status_code == 403
    olive.api("PATCH", f"{workspace}members/{max_.user.pk}/", {"role": "member"})
    upload()
    assert Upload.objects.get().workspace.name == "Cafe"


def test_a_deleted_account_leaves_shared_boards_to_a_member_and_takes_private_ones(olive, max_, workspace):
    Person("vera").join(olive.invite(workspace, role="viewer"))
    max_.join(olive.invite(workspace))
    shared = add_board(workspace)
    add_board(f"/{olive.api('POST', '/api/v1/workspaces/', {'name': 'Mine'})['id']}/")
    nobodys = Workspace.objects.create(name="A guest's demo")
    olive.user.delete()
    assert Workspace.objects.filter(pk=nobodys.pk).exists()
    assert max_.roles_in(workspace) == {"vera": "viewer", "max": "owner"}
    assert list(Board.objects.all()) == [shared]
