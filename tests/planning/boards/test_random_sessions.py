"""Seeded sessions of edits, imports, pins, plans and undos, checked after every step."""

import csv
import random

import pytest

from planning.boards import history, removal
from planning.boards.importing.report import MergeChoices
from planning.boards.importing.storing import store_backlog
from planning.boards.planning import moves
from planning.boards.team.setup import Team, set_team
from sprintboard.accounts.access import home_workspace
from sprintboard.backlogs.reader import read_backlog
from tests.planning.boards.lead import everything_on, jira

STEPS = 45
PEOPLE = ("Al", "Bo", "Cy")
URGENCIES = {"Highest": 0, "High": 1, "Medium": 2, "Low": 3}
CLEAR = "<<!clear!>>"
TRACKER_VALUES = {
    "status": ("To Do", "To Do", "In Progress", "Done"),
    "priority": tuple(URGENCIES),
    "assignee": ("", *PEOPLE, "Di"),
    "sprint": ("", "S1", "S1", "S2"),
    "points": ("", "1", "3", "5"),
}


def imported_plan(item):
    owner = item["assignees"][0] if item["assignees"] else None
    plan = {"in_sprint": "S1" in item["sprints"], "holder": owner, "estimate": item["points"]}
    return plan | {"urgency": URGENCIES[item["priority"]]}


def edits_of(item):
    """The fields in which the board differs from the last import."""
    edits = {name: item[name] for name, value in imported_plan(item).items() if item[name] != value}
    if not item["in_sprint"]:
        edits.pop("holder", None)
    return edits


class Session:
    def __init__(self, seed, lead, owner):
        self.random, self.lead, self.owner = random.Random(seed), lead, owner
        self.tracker = {f"R-{number}": self.new_row() for number in range(8)}
        for row in list(self.tracker.values())[:5]:
            row |= {"sprint": "S1", "status": "To Do"}
        self.board = self.store(self.tracker).board
        lead.board_id = self.board.pk
        self.edit_team()
        self.states, self.position = [everything_on(self.board)], 0
        self.conflicts = 0

    def new_row(self):
        return {name: self.random.choice(values) for name, values in TRACKER_VALUES.items()}

    def store(self, rows, **choices):
        lines = [
            "Story,{},{status},{priority},{assignee},{sprint},,{points}".format(key, **row)
            for key, row in rows.items()
        ]
        backlog = read_backlog(jira(*lines).encode())
        return store_backlog(home_workspace(self.owner), "shop", backlog, choices=MergeChoices(**choices))

    def some_story(self):
        return self.random.choice(list(self.board.stories))

    def edit(self):
        story = self.some_story()
        commands = [
            f"ASSIGN {story.key} {self.random.choice(PEOPLE)}",
            f"ESTIMATE {story.key} {self.random.choice((2, 3, 8))}",
            f"SET_PRIORITY {story.key} P{self.random.randrange(3)}",
            f"ADD_NOTE {story.key} a note",
            f"FLAG_RISK {story.key} a risk",
            f"{'REMOVE_FROM' if story.in_sprint else 'ADD_TO'}_SPRINT {story.key}",
        ]
        moves.make_moves(
            self.board, self.random.sample(commands[1:], 2) + commands[: self.random.randrange(2)]
        )

    def pin(self):
        moves.set_pin(self.board, self.some_story().key, self.random.choice((False, None)))

    def plan(self):
        if self.lead.api("POST", "plan/")["changes"]:
            self.lead.api("POST", "plan/apply/")

    def edit_team(self):
        members = [{"name": name, "capacity": self.random.randint(5, 12)} for name in PEOPLE]
        set_team(self.board, Team(members=members, sprint=self.random.choice(("S1", "Launch"))))

    def groom(self):
        self.lead.api("POST", "decisions/", {"key": self.some_story().key, "outcome": "next_release"})

    def remove(self):
        if self.board.stories.count() > 3:
            removal.remove(self.board, [self.some_story().key])

    def reimport(self):
        self.tracker[f"R-{len(self.tracker)}"] = self.new_row() | {"status": "To Do"}
        for row in self.tracker.values():
            name = self.random.choice(list(TRACKER_VALUES))
            row[name] = self.random.choice(TRACKER_VALUES[name])
        rows = {key: row for key, row in self.tracker.items() if self.random.random() < 0.85}
        removes_absent = self.random.random() < 0.2
        before = self.lead.items()
        stored = self.store(rows, prefer="board", remove_absent_items=removes_absent)
        self.conflicts += len(stored.report.conflicts)
        after = self.lead.items()

        assert set(after) == set(rows) | (set() if removes_absent else set(before))
        for key in before.keys() & after.keys():
            edits = edits_of(before[key])
            kept = edits | {name: before[key][name] for name in ("flag", "notes", "pin")}
            assert {name: after[key][name] for name in kept} == kept, f"An edit to {key} was lost."
        for key in rows:
            # What the team had not edited follows the tracker. A new owner holds a story in the sprint.
            edited = set(edits_of(before[key])) if key in before else set()
            assert set(edits_of(after[key])) <= edited | ({"in_sprint"} if "holder" in edited else set())

    def undo(self):
        for _ in range(self.random.randint(0, min(3, self.position))):
            history.undo(self.board)
            self.position -= 1
            assert everything_on(self.board) == self.states[self.position]

    def redo(self):
        for _ in range(self.random.randint(0, len(self.states) - 1 - self.position)):
            history.redo(self.board)
            self.position += 1
            assert everything_on(self.board) == self.states[self.position]

    def step(self):
        changes = (
            [self.edit] * 4
            + [self.reimport] * 3
            + [self.pin, self.plan, self.edit_team, self.groom, self.remove]
        )
        self.random.choice(changes + [self.undo, self.redo] * 2)()
        self.board.refresh_from_db()
        now = everything_on(self.board)
        if now != self.states[self.position]:
            self.position += 1
            self.states[self.position :] = [now]

    def check_export(self):
        """The last import, with the export applied as Jira would, is the board."""
        exported = {row["Issue key"]: row for row in csv.DictReader(self.lead.exported().splitlines())}
        absent = set(self.board.items.filter(absent=True).values_list("key", flat=True))
        assert absent.isdisjoint(exported)
        for key, item in self.lead.items().items():
            if not item["is_open"] or key in absent:
                continue
            tracker, cells = imported_plan(item), exported.get(key, {})
            if cells.get("Sprint"):
                tracker["in_sprint"] = cells["Sprint"] == "S1"
            if cells.get("Assignee"):
                tracker["holder"] = None if cells["Assignee"] == CLEAR else cells["Assignee"]
            if cells.get("Story Points"):
                tracker["estimate"] = None if cells["Story Points"] == CLEAR else float(cells["Story Points"])
            if cells.get("Priority"):
                tracker["urgency"] = URGENCIES[cells["Priority"]]
            if not tracker["in_sprint"]:
                tracker["holder"] = None
            assert tracker == {name: item[name] for name in tracker}, key


@pytest.mark.parametrize("seed", range(4))
def test_no_edit_is_lost_undo_is_exact_and_the_export_agrees(lead, admin_user, seed):
    session = Session(seed, lead, admin_user)
    for _ in range(STEPS):
        session.step()
        session.check_export()
    assert session.conflicts, "This seed never makes the team and the tracker disagree."

    for state in reversed(session.states[: session.position]):
        history.undo(session.board)
        assert everything_on(session.board) == state
    for state in session.states[1:]:
        history.redo(session.board)
        assert everything_on(session.board) == state
