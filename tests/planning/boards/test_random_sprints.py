"""Seeded runs of sprints, story edits and imports. No constraint may fail, and undo must be exact."""

import random
from contextlib import suppress

import pytest

from planning.boards import history
from planning.boards.importing.report import MergeChoices
from planning.boards.importing.storing import store_backlog
from planning.boards.sprints import lifecycle
from planning.boards.sprints.selectors import current_sprint
from planning.boards.stories.editing import NewStory, StoryEdit, edit_story, make_story
from planning.boards.team.sprint import move_to_sprint
from sprintboard.backlogs.reader import read_backlog
from sprintboard.errors import InvalidInput
from sprintboard.web.errors import Conflict
from tests.planning.boards.lead import SHOP, everything_on

STEPS = 50
EDITS = {
    "title": ("Gift wrap", "Wish list"),
    "state": ("open", "started", "finished"),
    "owner": (None, "Al", "Cy"),
    "in_sprint": (True, False),
    "type": ("Bug", "Epic"),
}
TRACKER_CHANGES = [
    ("To Do", "In Progress"),
    ("To Do", "Done"),
    ("Done,Done", "To Do,"),
    ("Sprint 3,,", "Sprint 3,Sprint 4,"),
    ("Sprint 4", "Sprint 5"),
    (",Bo,", ",Cy,"),
    ("Receipts", "Slips"),
    ("S-10,Reviews", "S-11,Gift wrap"),
]


def take_step(board, rng):
    sprint = current_sprint(board)
    keys = list(board.items.values_list("key", flat=True))
    edit = {name: rng.choice(EDITS[name]) for name in rng.sample(list(EDITS), 2)}
    step = rng.choice(["edit"] * 4 + ["import"] * 2 + ["turn"] * 2 + ["make", "follow", "rename"])
    if step == "edit":
        edit_story(board, rng.choice(keys), StoryEdit(**edit))
    elif step == "make":
        make_story(board, NewStory(**edit | {"title": rng.choice(EDITS["title"])}))
    elif step == "import":
        export = SHOP
        for old, new in rng.sample(TRACKER_CHANGES, 3):
            export = export.replace(old, new, rng.randint(1, 4))
        choices = MergeChoices(
            prefer=rng.choice(("board", "tracker")), remove_absent_items=rng.random() < 0.3
        )
        store_backlog(board.workspace, board.name, read_backlog(export.encode()), choices=choices)
    elif step == "follow":
        move_to_sprint(board, f"Sprint {rng.randint(1, 5)}", keep_plan=rng.random() < 0.5)
    elif step == "rename":
        lifecycle.edit_sprint(board, sprint.pk, lifecycle.SprintDetails(name=f"Sprint {rng.randint(1, 9)}"))
    elif sprint.state == "planned":
        lifecycle.start_sprint(board, sprint.pk, lifecycle.SprintDetails())
    else:
        held = dict(board.stories.filter(in_sprint=True).values_list("key", "holder"))
        lifecycle.close_sprint(board, sprint.pk, lifecycle.Closing())
        assert held.items() <= dict(board.stories.filter(in_sprint=True).values_list("key", "holder")).items()


@pytest.mark.parametrize("seed", range(2))
def test_the_board_stays_whole_and_undo_is_exact(shop, seed):
    rng, board = random.Random(seed), shop.board
    states = [everything_on(board)]
    for _ in range(STEPS):
        with suppress(InvalidInput, Conflict):
            take_step(board, rng)
        board.refresh_from_db()
        assert board.sprints.get(name=board.sprint).state != "closed"
        assert not board.sprints.filter(state="active").exclude(name=board.sprint).exists()
        assert not board.items.filter(is_open=True).exclude(finished_in=None).exists()
        if (now := everything_on(board)) != states[-1]:
            states.append(now)
    assert len(states) > STEPS / 3

    for state in reversed(states[:-1]):
        history.undo(board)
        assert everything_on(board) == state
    for state in states[1:]:
        history.redo(board)
        assert everything_on(board) == state
