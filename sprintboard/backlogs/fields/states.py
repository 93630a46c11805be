"""Whether an item is open, started or finished, since when, and whether it is impeded."""

import re

from sprintboard.backlogs.fields.dates import read_dates
from sprintboard.backlogs.items import TrackerItem
from sprintboard.backlogs.meanings import State, says_impeded, state_of
from sprintboard.backlogs.reading import Reading
from sprintboard.backlogs.values import is_no, is_yes, quote_some, words_of

_UNRESOLVED = (
    "unresolved", "reopened", "sin resolver", "nao resolvido", "nao resolvida", "nicht erledigt", "ungelost",
    "non resolu",
)  # fmt: skip
# In Pivotal, work is over only when it has been accepted.
_PIVOTAL_STATES = {
    "finished": State.STARTED,
    "delivered": State.STARTED,
    "rejected": State.STARTED,
    "accepted": State.FINISHED,
}
# These may leave the date on an issue that has been reopened.
_KEEP_CLOSING_DATES = ("redmine", "github", "gitlab")
_STARTED_LABEL = re.compile(r"(?:(?:status|workflow|state) )?(?:in progress|in review|in dev|doing|wip)")
_CHOICES = {state.value: state.value.capitalize() for state in State}


def read_states(reading: Reading) -> None:
    """The best evidence decides: the status's category, a resolution, a completion date, then its name."""
    dates = read_dates(reading)
    statuses, categories = reading.values("status"), reading.values("status_category")
    resolutions, ticks = reading.values("resolution"), reading.values("done")
    named_states = {status: _named_state(reading, status) for status in set(statuses.values())}
    category_states = {category: state_of(category) for category in set(categories.values())}

    archived = {row for row, cell in reading.values("archived").items() if not is_no(cell)}

    # An item of which the file says none of this is open.
    described = archived.union(statuses, categories, resolutions, ticks, *dates.values())
    items = {row: item for row, item in reading.items.items() if row in described}

    unexplained = []
    shelved = 0
    for row, item in items.items():
        item.status = statuses.get(row, "")
        item.created, item.started = dates["created"].get(row), dates["started"].get(row)
        item.finished = dates["finished"].get(row)
        if words_of(resolutions.get(row, "")) not in _UNRESOLVED:
            item.resolution = resolutions.get(row, "")
        named_state = named_states.get(item.status)
        if reading.table.format in _KEEP_CLOSING_DATES and named_state in (State.OPEN, State.STARTED):
            item.finished = None
        is_over = item.resolution or item.finished or is_yes(ticks.get(row, ""))
        state = category_states.get(categories.get(row, "")) or (State.FINISHED if is_over else named_state)
        if state is State.OPEN and row not in categories and _has_started_label(item):
            state = State.STARTED
        if row in archived and state is not State.FINISHED:
            state, item.resolution = State.FINISHED, "Archived unfinished"
            shelved += 1
        item.state = state or (State.STARTED if item.started else State.OPEN)
        if state is None and item.status and not item.started and not says_impeded(item.status):
            unexplained.append(item)
    _ask_about_statuses(reading, unexplained)
    if shelved:
        reading.warn(f"Archived items count as finished. The file has {shelved:,}.")

    for row, item in items.items():
        last_change = dates["state_changed"].get(row)
        item.finished = (item.finished or last_change) if item.state is State.FINISHED else None
        if item.state is State.STARTED:
            item.started = item.started or last_change


def read_impediments(reading: Reading) -> None:
    flags = reading.values("impediment")
    for row, item in reading.items.items():
        flag = flags.get(row, "")
        if not (flag or item.status or item.labels) or item.state is State.FINISHED:
            continue
        if flag and not is_no(flag):
            item.impediment = "Impediment" if is_yes(flag) else flag
        else:
            item.impediment = next(filter(says_impeded, (item.status, *item.labels)), "")


def _named_state(reading: Reading, status: str) -> State | None:
    if reading.table.format == "pivotal" and words_of(status) in _PIVOTAL_STATES:
        return _PIVOTAL_STATES[words_of(status)]
    return state_of(status)


def _has_started_label(item: TrackerItem) -> bool:
    """GitHub's and GitLab's issues are only open or closed, so teams say the rest in labels."""
    return words_of(item.status) in ("open", "opened") and any(
        _STARTED_LABEL.fullmatch(words_of(label)) for label in item.labels
    )


def _ask_about_statuses(reading: Reading, items: list[TrackerItem]) -> None:
    statuses = list(dict.fromkeys(item.status for item in items))
    answers = reading.ask_about_words("status", statuses, _CHOICES)
    for item in items:
        item.state = State(answers.get(item.status, State.OPEN))
    if unanswered := [status for status in statuses if status not in answers]:
        reading.left_out.append(
            f"These statuses are not known, so they count as open: {quote_some(unanswered)}."
        )
