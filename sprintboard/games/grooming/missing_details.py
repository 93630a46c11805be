"""What a report that needs more information lacks. A scenario says only which rule it fails."""

from collections.abc import Sequence
from functools import cache

from sprintboard.games.core.types import SPLITS
from sprintboard.games.grooming.game import GAME
from sprintboard.games.grooming.generator.wording import PART_NAMES
from sprintboard.games.grooming.library.files import projects
from sprintboard.games.grooming.library.schema import Bug
from sprintboard.games.grooming.scenario import Report
from sprintboard.games.grooming.views import Miss

_VERSION, _COMMAND = "the version", "the command that was run"
_SYSTEM, _LOG = "the operating system", "the log output"
# By task and item, in the words of that backlog's rule.
_CURATED: dict[str, dict[int, tuple[str, ...]]] = {
    "easy": {3: (_VERSION, _COMMAND), 10: (_VERSION,)},
    "medium": {3: (_VERSION,), 11: (_SYSTEM,), 20: (_VERSION,), 27: (_SYSTEM,)},
    "hard": {4: (_LOG,), 15: (_VERSION,), 24: (_LOG,), 33: (_VERSION,), 45: (_LOG,), 52: (_LOG,)},
}


def missing_details(miss: Miss, report: Report) -> list[str]:
    """Empty for an author's own report, of which nothing more is known."""
    if miss.expected != "need-info":
        return []
    return [detail for detail in _lacking_in(report) if detail in miss.rule_text]


def _lacking_in(report: Report) -> Sequence[str]:
    for task_id, details in _CURATED.items():
        written = [(issue.id, issue.body) for issue in GAME.curated(task_id).issues]
        if report.id in details and (report.id, report.body) in written:
            return details[report.id]
    bug = _library_bugs().get(report.body)
    return [name for part, name in PART_NAMES.items() if not bug.facts.gives(part)] if bug else []


@cache
def _library_bugs() -> dict[str, Bug]:
    return {bug.body: bug for split in SPLITS for project in projects(split) for bug in project.bugs}
