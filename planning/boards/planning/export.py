"""What a board's plan has changed since the last import, and the file that takes it back to the tracker."""

import json
from typing import Any

from django.db.models import Count, F, Q, QuerySet, TextField
from django.db.models.functions import Cast
from django.http import QueryDict, StreamingHttpResponse

from planning.boards.models import Board, Item, Member
from planning.boards.names import clean_person_name
from planning.boards.stories.edits import imported_text
from sprintboard.backlogs.exporting import export_for
from sprintboard.backlogs.exporting.changes import ItemChanges, Project, Value, Values, usual_priority_name
from sprintboard.backlogs.meanings import Urgency
from sprintboard.errors import InvalidInput
from sprintboard.web.downloads import csv_download
from sprintboard.words import listed

MAX_SPRINT_ID_DIGITS = 18


def read_sprint_id(query: QueryDict) -> int | None:
    typed = query.get("sprint_id", "").strip()
    if typed and not (typed.isdecimal() and len(typed) <= MAX_SPRINT_ID_DIGITS and int(typed)):
        raise InvalidInput("A sprint's id is a whole number above 0.", field="sprint_id")
    return int(typed) if typed else None


class PlanExport:
    """Compares a board's stories with what the tracker last said of them."""

    def __init__(self, board: Board, sprint_id: int | None = None) -> None:
        """`sprint_id` is Jira's number for the sprint, which its exports do not give."""
        self._board = board
        self._sprint = Value(board.sprint_in_tracker, str(sprint_id or board.sprint_in_tracker))
        members = list(board.members.all())
        self._members_by_id = {member.pk: member for member in members}
        self._members_by_name = {member.name.casefold(): member for member in members}
        self._priority_names: dict[str, str] = dict(board.priority_names)
        self._guessed_priorities: list[str] = []
        self._holders: dict[Member, bool] = {}
        """Everyone who holds work in the sprint, and whether the plan has given them any."""

        items = list(self._candidates())
        self.changes = [changes for item in items if (changes := self._compare(item)).changed]
        self.file = export_for(self._project(), self.changes)
        self.notes = [
            *self._notes_on_absent(items),
            *self._notes_on_stories(),
            *self._notes_on_people(),
            *self._notes_on_priorities(),
            *self.file.notes,
        ]
        """What the lead should know before they use the file."""

    def download(self) -> StreamingHttpResponse:
        return csv_download(
            self.file.lines(), f"{self._board.name} {'plan' if self.file.updates else 'changes'}"
        )

    def _candidates(self) -> QuerySet[Item]:
        """The stories that may have changed. A large board has few, so the database picks them out."""
        same_points = Q(estimate=F("points"), estimate__isnull=False, points__isnull=False) | Q(
            estimate=None, points=None
        )
        may_differ = Q(in_sprint=True) | ~same_points | ~Q(urgency=F("tracker_urgency"))
        # SQLite cannot look inside a JSON list, so its text is searched. Only SQLite escapes accents there.
        for name in self._board.sprint_names:
            for spelling in {json.dumps(name), json.dumps(name, ensure_ascii=False)}:
                may_differ |= Q(sprints_text__contains=spelling)
        stories = self._board.stories.alias(sprints_text=Cast("sprints", TextField()))
        return stories.filter(may_differ).defer("description")

    def _compare(self, item: Item) -> ItemChanges:
        was_in_sprint = not self._board.sprint_names.isdisjoint(item.sprints)
        before: Values = {
            "assignees": self._people(item.assignees),
            "points": _points(item.points),
            "priority": Value.of(item.priority),
            "sprints": Value.of(item.sprints[-1] if item.sprints else ""),
        }
        after = dict(before)
        if item.in_sprint:
            # An item may have several assignees, but only the first is its holder.
            holder = self._members_by_id.get(item.holder_id or 0)
            is_reassigned = holder != (self._member(item.assignees[0]) if item.assignees else None)
            if is_reassigned:
                after["assignees"] = self._people([holder.name] if holder else [])
            if holder:
                self._holders[holder] = self._holders.get(holder, False) or is_reassigned
        if item.in_sprint != was_in_sprint:
            after["sprints"] = self._sprint if item.in_sprint else Value.of("")
        after["points"] = _points(item.estimate)
        if item.urgency != item.tracker_urgency:
            after["priority"] = Value.of(self._priority_name(Urgency(item.urgency)))
        item_type, title = imported_text(item, "type"), imported_text(item, "title")
        return ItemChanges(
            item.key, item_type, title, before, after, item.sources, item.absent or item.made_here
        )

    def _member(self, person: str) -> Member | None:
        return self._members_by_name.get(clean_person_name(person).casefold())

    def _people(self, names: list[str]) -> Value:
        accounts = [member.account if (member := self._member(name)) else name for name in names]
        return Value("; ".join(names), "; ".join(accounts))

    def _priority_name(self, urgency: Urgency) -> str:
        """The word that the import gave, or else the one that most such items have, or else a guess."""
        if str(urgency.value) not in self._priority_names:
            alike = self._board.items.filter(tracker_urgency=urgency).exclude(priority="")
            name = _most_common(alike, "priority")
            if name is None:
                name = usual_priority_name(self._board.tracker, urgency)
                self._guessed_priorities.append(name)
            self._priority_names[str(urgency.value)] = name
        return self._priority_names[str(urgency.value)]

    def _notes_on_absent(self, items: list[Item]) -> list[str]:
        absent = {item.key for item in items if item.absent}
        changed = [one.key for one in self.changes if one.key in absent]
        planned = [item.key for item in items if item.absent and item.in_sprint]
        notes = []
        if keys := list(dict.fromkeys([*changed, *planned])):
            notes.append(f"The last import lacked {listed(keys)}, which the tracker may no longer have.")
        if changed and self.file.updates:
            notes.append(
                f"The file has no row for {listed(changed)}, since an importer may reject an unknown key or "
                "create a new item. Make those changes by hand, or first import a file that has every item."
            )
        return notes

    def _notes_on_stories(self) -> list[str]:
        keys = self._board.items.values_list("key", flat=True)
        notes = []
        if made := list(keys.filter(made_here=True)):
            notes.append(
                f"Made here, and not yet in the tracker: {listed(made)}. Create each there with the same "
                "title, and the next import gives it the tracker's key."
            )
        if edited := list(keys.filter(made_here=False).exclude(as_imported={})):
            notes.append(
                f"The file lacks the title, description, type or state that was set here for "
                f"{listed(edited)}. Make those changes by hand."
            )
        return notes

    def _notes_on_priorities(self) -> list[str]:
        if not (self._guessed_priorities and self.file.updates):
            return []
        return [f"Check that the project has the priority {listed(self._guessed_priorities)}: no item does."]

    def _project(self) -> Project:
        board = self._board
        return Project(
            tracker=board.tracker,
            # The keys of JSON and XML mean nothing in a CSV.
            columns=board.columns if board.container in ("csv", "xlsx") else {},
            usual_sources=self._usual_sources(),
        )

    def _usual_sources(self) -> dict[str, str]:
        """The points column that most items use, for an item that had no points."""
        if not any("points" in one.changed and "points" not in one.sources for one in self.changes):
            return {}
        sources = _most_common(self._board.items.exclude(points=None), "sources") or {}
        return {"points": sources["points"]} if "points" in sources else {}

    def _notes_on_people(self) -> list[str]:
        notes = []
        if off_team := sorted(member.name for member in self._holders if not member.on_team):
            notes.append(
                f"Not on the team, but holding work in the sprint: {listed(off_team)}. "
                "The board and the file both leave it with them."
            )
        given_work = [member for member, is_given in self._holders.items() if is_given]
        if given_work:
            assignees = self._board.items.order_by().values_list("assignees", flat=True).distinct()
            known = {self._member(person) for person in {person for people in assignees for person in people}}
            if unknown := sorted(member.name for member in given_work if member not in known):
                notes.append(
                    f"No imported item is assigned to {listed(unknown)}, so the file names them as you did. "
                    "Check that the tracker knows them by that name."
                )
        return notes


def _most_common(items: QuerySet[Item], field: str) -> Any:
    """None if there are no items."""
    commonest = items.values(field).annotate(count=Count("pk")).order_by("-count", field).first()
    return commonest and commonest[field]


def _points(points: float | None) -> Value:
    return Value.of("" if points is None else f"{points:g}")
