"""The form on a board's Team page, and the choices that it offers."""

from typing import Any

from django import forms
from django.db.models import Count
from django.http import QueryDict
from django.utils.html import escape

from planning.boards.models import Board
from planning.boards.team.members import MAX_TEAM_SIZE
from planning.boards.team.merging import Values, as_typed, merged
from planning.boards.team.setup import Team, team_version
from planning.boards.team.sprint import is_another_sprint
from planning.boards.widgets import PointsInput
from sprintboard.domain.work import MAX_POINTS
from sprintboard.episodes.fields import ListInput
from sprintboard.web.endpoints import read_storable

MIN_ROWS = 7
MIN_BLANK_ROWS = 2
MAX_MEMBER_ROWS = 2 * MAX_TEAM_SIZE
MAX_CHOICES = 200
MEMBER_VALUES = ("on_team", "capacity", "days_off", "skills")


class MemberForm(forms.Form):
    on_team = forms.BooleanField(required=False, initial=True)
    name = forms.CharField(max_length=100, required=False)
    capacity = forms.FloatField(min_value=0, max_value=MAX_POINTS, initial=10)
    days_off = forms.IntegerField(min_value=0, initial=0)
    skills = ListInput(lines=False, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # The table's headings are the labels on the page, but a screen reader needs one for each box.
        person = self.initial.get("name", "a new person")
        for name, field in self.fields.items():
            field.widget.attrs["aria-label"] = f"{name.replace('_', ' ').capitalize()}: {person}"
        self.fields["name"].widget.attrs["readonly"] = "name" in self.initial


class TeamForm(forms.Form):
    sprint = forms.CharField(
        max_length=500,
        widget=forms.TextInput({"list": "sprints"}),
        help_text="A new name renames it, and the plan stays.",
    )
    confirm_sprint = forms.BooleanField(required=False, widget=forms.HiddenInput)
    version = forms.CharField(required=False, widget=forms.HiddenInput)
    opened_with = forms.JSONField(required=False, widget=forms.HiddenInput)
    sprint_days = forms.IntegerField(min_value=1, max_value=60, label="Working days")
    velocity = forms.FloatField(
        min_value=0,
        max_value=MAX_POINTS,
        required=False,
        widget=PointsInput,
        help_text="The most points to plan. It may be empty.",
    )
    assumed_points = forms.FloatField(
        min_value=0,
        max_value=MAX_POINTS,
        required=False,
        widget=PointsInput,
        label="Points for a story with no estimate",
        help_text="If this is empty, no such story is brought into a plan.",
    )

    def __init__(self, board: Board, data: QueryDict | None) -> None:
        initial = forms.model_to_dict(board) | {"version": team_version(board)}
        super().__init__(data, initial=initial, label_suffix="")
        self.board = board
        if board.sprint_renamed_from:
            self.fields[
                "sprint"
            ].help_text += f" The tracker knows it as {escape(board.sprint_renamed_from)}."
        self._offered: dict[str, list[str]] = {}
        self._add_checkboxes("finished_statuses", "Statuses that mean finished", _statuses(board))
        self._add_checkboxes("ready_outside", "Work outside this board that is done", _awaited_keys(board))

        rows = _member_rows(board)
        self.people_left_out = board.members.count() - len(rows) if len(rows) == MAX_MEMBER_ROWS else 0
        self._stored: Values = {(row["name"], name): row[name] for row in rows for name in MEMBER_VALUES} | {
            ("", name): self._initial_shown(name) for name in self.fields if name in Team.model_fields
        }
        self.initial["opened_with"] = as_typed(self._stored)
        self._set_members(rows, data)

    def _initial_shown(self, name: str) -> Any:
        value = self.initial[name]
        return [each for each in value if each in self._offered[name]] if name in self._offered else value

    def _set_members(self, rows: list[dict[str, Any]], data: QueryDict | None) -> None:
        member_formset = forms.formset_factory(
            MemberForm,
            extra=max(MIN_BLANK_ROWS, MIN_ROWS - len(rows)),
            max_num=MAX_MEMBER_ROWS + MAX_TEAM_SIZE,
        )
        self.members = member_formset(data, initial=rows, prefix="member")

    def _add_checkboxes(self, name: str, label: str, values: list[str]) -> None:
        if not values:
            return
        self._offered[name] = values[:MAX_CHOICES]
        self.fields[name] = forms.MultipleChoiceField(
            label=label,
            choices=[(value, value) for value in self._offered[name]],
            required=False,
            help_text=f"The first {MAX_CHOICES} of {len(values):,}." if len(values) > MAX_CHOICES else "",
            widget=forms.CheckboxSelectMultiple,
        )

    def clean(self) -> None:
        """Moving to another sprint starts its plan afresh, so the form comes back and asks first."""
        sprint = self.cleaned_data.get("sprint", self.board.sprint)
        if sprint != self.board.sprint and is_another_sprint(self.board, sprint):
            self.fields["confirm_sprint"].widget = forms.CheckboxInput()
            self["confirm_sprint"].label = f"Move on to {sprint}, and start again from its stories"
            if not self.cleaned_data["confirm_sprint"]:
                self.add_error(
                    "sprint", "That is another sprint in the tracker. Tick the box to move on to it."
                )

    def is_valid(self) -> bool:
        return all([super().is_valid(), self.members.is_valid()])

    def team(self) -> Team:
        settings = {name: value for name, value in self.cleaned_data.items() if name in Team.model_fields}
        for name, offered in self._offered.items():
            # What the form had no room to offer stays as it was.
            not_offered = [value for value in getattr(self.board, name) if value not in offered]
            settings[name] = [*settings[name], *not_offered]
        members = [
            {field: value for field, value in row.items() if field != "on_team"}
            for row in self.members.cleaned_data
            if row.get("on_team") and row["name"]
        ]
        return read_storable(Team, settings | {"members": members})

    def reopened(self) -> tuple["TeamForm", list[str]]:
        """For a valid but stale form: the team as it is now with this form's edits, and what others did."""
        mine: Values = {
            ("", name): value for name, value in self.cleaned_data.items() if name in Team.model_fields
        }
        for row in self.members.cleaned_data:
            if row.get("name"):
                mine |= {(row["name"], name): row[name] for name in MEMBER_VALUES}
        form = TeamForm(self.board, None)
        values, their_changes = merged(self.cleaned_data["opened_with"], mine, form._stored)
        rows: dict[str, dict[str, Any]] = {}
        for (person, name), value in values.items():
            shown = rows.setdefault(person, {"name": person}) if person else form.initial
            shown[name] = f"{value:g}" if name == "capacity" and isinstance(value, float) else value
        form._set_members(list(rows.values()), None)
        return form, their_changes


def sprint_names(board: Board) -> list[str]:
    lists = board.stories.order_by().values_list("sprints", flat=True).distinct()
    return sorted({name for names in lists for name in names})


def _statuses(board: Board) -> list[str]:
    return list(board.items.exclude(status="").order_by("status").values_list("status", flat=True).distinct())


def _awaited_keys(board: Board) -> list[str]:
    """The keys of outside work, and of unfinished epics, that the board's stories wait for."""
    stories_or_finished = board.items.exclude(kind="epic", is_open=True).values("key")
    links = board.links.filter(blocked__in=board.stories.values("key"))
    awaited = links.exclude(blocker__in=stories_or_finished)
    return list(awaited.order_by("blocker").values_list("blocker", flat=True).distinct())


def _member_rows(board: Board) -> list[dict[str, Any]]:
    """The team first, then whoever holds the most stories."""
    members = board.members.annotate(stories=Count("held")).order_by("-on_team", "-stories", "name")
    return [
        forms.model_to_dict(member) | {"capacity": f"{member.capacity:g}"}
        for member in members[:MAX_MEMBER_ROWS]
    ]
