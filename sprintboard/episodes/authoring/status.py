"""Tells an author how a scenario's tables stand against what is in play, and why."""

from dataclasses import dataclass
from typing import Literal

from sprintboard.episodes.models import Scenario, Validation
from sprintboard.episodes.plugins import plugin_for
from sprintboard.episodes.services.publishing import differing_fields

State = Validation.State


@dataclass(frozen=True, slots=True)
class Status:
    row: Scenario
    tone: Literal["good", "plain", "warn"]
    headline: str
    findings: list[str]
    is_waiting: bool
    differs: bool
    """Whether the tables hold edits that players do not get."""
    differing_fields: list[str]

    @property
    def urls(self) -> dict[str, str]:
        """The names of its routes in the admin."""
        return {view: admin_url(self.row.game, view) for view in ("change", "status", "restore")}


def admin_url(game: str, view: str) -> str:
    meta = plugin_for(game).model._meta
    return f"admin:{meta.app_label}_{meta.model_name}_{view}"


def status_of(scenario_id: int) -> Status:
    row = Scenario.objects.select_related("validation").get(pk=scenario_id)
    validation: Validation | None = getattr(row, "validation", None)
    findings = validation.findings if validation else []
    is_waiting = validation is not None and validation.state == State.WAITING
    fields = differing_fields(row) if row.published and row.in_play_id else []
    differs = fields != []
    if not row.published:
        headline = _of_draft(validation)
    elif row.in_play_id is None and not is_waiting:
        headline = "It is published, but has no good version to play. Save it to see what to mend."
    elif differs:
        headline = f"These tables differ from what is in play. {_why_not_in_play(validation)}"
    elif findings:
        headline = "It is published as it stands, but the validator objects."
    else:
        headline = "It is published, and players get what these tables hold."
    is_live = row.in_play_id is not None and not differs
    tone: Literal["good", "plain", "warn"] = "warn" if findings else "good" if is_live else "plain"
    names = [name.replace("_", " ") for name in fields or ()]
    return Status(row, tone, headline, findings, is_waiting, differs, names)


def _of_draft(validation: Validation | None) -> str:
    if validation is None:
        return "This is a draft. Players do not see it."
    if validation.state == State.WAITING:
        outcome = "It will be published if it passes." if validation.publishes else ""
        return f"This is a draft. {_progress(validation)} {outcome}".strip()
    if validation.state == State.FAILED:
        return "This is a draft, and it cannot be published yet."
    return "This is a draft. It passed the validator, and is ready to publish."


def _why_not_in_play(validation: Validation | None) -> str:
    if validation and validation.state == State.WAITING:
        return f"{_progress(validation)} Players get the last good version until it passes."
    if validation and validation.state == State.FAILED:
        return "The validator refused them, so players still get the last good version."
    return "They were not edited here, so they have not been validated. Save them to do that."


def _progress(validation: Validation) -> str:
    return "The validator is playing it now." if validation.is_leased else "It is waiting for a worker."


def label_of(row: Scenario) -> str:
    """For a list. It reads no table but the validation's."""
    state = row.validation.state if hasattr(row, "validation") else None
    if row.published and row.in_play_id:
        if state == State.WAITING:
            return "In play; its edits are being validated"
        return "In play; its latest edits were refused" if state == State.FAILED else "In play"
    if state == State.WAITING:
        return "Being validated"
    if row.published:
        return "Published, with no good version" if state == State.FAILED else "In play"
    return "Draft, with findings" if state == State.FAILED else "Draft"
