"""How urgent each item is. A number means nothing without the scale that the whole file uses."""

from collections import Counter
from functools import cache

from sprintboard.backlogs.meanings import Urgency, named_urgency, priority_label
from sprintboard.backlogs.reading import Reading
from sprintboard.backlogs.values import NUMBER, quote_some, words_of

# Each from the most urgent to the least. A file's own words show which one its project uses.
_SCHEMES = (
    ("Highest", "High", "Medium", "Low"),
    ("Blocker", "Major", "Major", "Minor"),
    ("Critical", "High", "Medium", "Low"),
    ("Urgent", "High", "Medium", "Low"),
    ("Urgent", "High", "Normal", "Low"),
    ("P0", "P1", "P2", "P3"),
    ("Must have", "Should have", "Should have", "Could have"),
)
_FIXED_SCHEMES = {
    "azure_devops": ("1", "2", "3", "4"),
    "linear": ("Urgent", "High", "Medium", "Low"),
    "redmine": ("Urgent", "High", "Normal", "Low"),
    "pivotal": ("p0 - Critical", "p1 - High", "p2 - Medium", "p3 - Low"),
}
# On its own, M is medium.
_MOSCOW_LETTERS = {"m": Urgency.HIGHEST, "s": Urgency.HIGH, "c": Urgency.LOW, "w": Urgency.LOW}
_CHOICES = {urgency.name.lower(): urgency.name.capitalize() for urgency in Urgency}
# Up to here, people mostly count from the most urgent.
_LONGEST_SHORT_SCALE = 5


def read_priorities(reading: Reading) -> None:
    priorities = reading.values("priority")
    if reading.table.format == "linear":
        priorities = {row: priority for row, priority in priorities.items() if priority != "0"}
    for row, priority in priorities.items():
        reading.items[row].priority = priority
    label_of = cache(priority_label)
    words_by_row = {
        row: item.priority or label_of(item.labels)
        for row, item in reading.items.items()
        if item.priority or item.labels
    }
    uses = Counter(word for word in words_by_row.values() if word)

    numbers = {word: float(word.replace(",", ".")) for word in uses if NUMBER.fullmatch(word)}
    names = [word for word in uses if word not in numbers]
    urgencies = _read_numbers(reading, numbers) | _read_names(reading, names)
    for row, word in words_by_row.items():
        reading.items[row].urgency = urgencies.get(word, Urgency.MEDIUM)

    known = [word for word, _ in uses.most_common() if word in urgencies]
    in_file = {urgencies[word]: word for word in reversed(known)}
    implied = _implied_names(reading.table.format, known)
    # Of Blocker and Critical, which are both the highest, the scheme's own top word is written back.
    tops = {urgency: word for urgency, word in implied.items() if urgencies.get(word) == urgency}
    reading.backlog.priority_names = implied | in_file | tops


def _read_names(reading: Reading, names: list[str]) -> dict[str, Urgency]:
    urgencies = {name: urgency for name in names if (urgency := named_urgency(name)) is not None}
    if all(words_of(name) in ("p0", "p1", "p2") for name in names):
        # This is the board's own scale, which ends at P2.
        urgencies |= {name: Urgency.LOW for name in names if words_of(name) == "p2"}
    letters = {words_of(name) for name in names}
    if letters != {"m"} and letters <= _MOSCOW_LETTERS.keys():
        urgencies = {name: _MOSCOW_LETTERS[words_of(name)] for name in names}
    unknown = [name for name in names if name not in urgencies]
    answers = reading.ask_about_words("priority", unknown, _CHOICES)
    if unanswered := [name for name in unknown if name not in answers]:
        reading.left_out.append(
            f"These priorities are not known, so they count as medium: {quote_some(unanswered)}."
        )
    return urgencies | {name: Urgency[answer.upper()] for name, answer in answers.items()}


def _read_numbers(reading: Reading, numbers: dict[str, float]) -> dict[str, Urgency]:
    if not numbers:
        return {}
    least, greatest = min(1, *numbers.values()), max(numbers.values())
    is_short = greatest - least <= _LONGEST_SHORT_SCALE and greatest <= _LONGEST_SHORT_SCALE
    urgent_end = (
        "low" if reading.table.format in _FIXED_SCHEMES else _ask_for_end(reading, least, greatest, is_short)
    )
    if not urgent_end:
        return {}
    step = 1 if is_short else (greatest - least) / len(Urgency)
    most_urgent = least if urgent_end == "low" else greatest
    return {
        word: Urgency(min(int(abs(number - most_urgent) / step), Urgency.LOW))
        for word, number in numbers.items()
    }


def _ask_for_end(reading: Reading, least: float, greatest: float, is_short: bool) -> str:
    meanwhile = f"{least:g} is the most urgent" if is_short else "all count as medium"
    answer = reading.ask(
        "priority",
        f"The priority is a number from {least:g} to {greatest:g}. Which end of the scale is urgent? "
        f"Until you say, {meanwhile}.",
        {"low": f"{least:g} is the most urgent", "high": f"{greatest:g} is the most urgent"},
    )
    return answer or ("low" if is_short else "")


def _implied_names(tracker: str, words: list[str]) -> dict[Urgency, str]:
    """The scheme that has most of these words, for the urgencies that no item happens to have."""
    used = {words_of(word) for word in words}
    scheme = max(_SCHEMES, key=lambda names: len(used.intersection(map(words_of, names))))
    if tracker in _FIXED_SCHEMES:
        scheme = _FIXED_SCHEMES[tracker]
    elif used and used.isdisjoint(map(words_of, scheme)):
        return {}
    return dict(zip(Urgency, scheme, strict=True))
