"""Connects the sprint game to its tables and its pages."""

from typing import Any

from django.http import QueryDict

from planning.sprints import kanban, models, tables
from planning.sprints.score import explain_score
from sprintboard.domain.command_line import quote
from sprintboard.episodes.plugins import GamePlugin
from sprintboard.games.core.types import Grade
from sprintboard.games.sprint.commands import MAX_SPLIT_STORIES, title_with_ids
from sprintboard.games.sprint.scenario import SprintScenario
from sprintboard.games.sprint.views import SprintDebrief, SprintObservation


def _story_titles(form: QueryDict) -> list[str]:
    """One title for each line of `titles`, and one for each row of a title and ticked capabilities."""
    titles = [line.strip() for line in form.get("titles", "").splitlines()]
    for row in range(1, MAX_SPLIT_STORIES + 1):
        title = form.get(f"title_{row}", "").strip()
        if ticked := form.getlist(f"covers_{row}"):
            title = title_with_ids(title or f"Story {row}", ticked)
        titles.append(title)
    return [title for title in titles if title]


class SprintPlugin(GamePlugin):
    game = "sprint"
    model = models.Sprint

    def load(self, row: models.Sprint) -> dict[str, Any]:
        return tables.load(row)

    def store(self, scenario: SprintScenario, **common: Any) -> models.Sprint:
        return tables.store(scenario, **common)

    def board(self, observation: SprintObservation) -> dict[str, Any]:
        return kanban.board_context(observation)

    def result(self, debrief: SprintDebrief, grade: Grade) -> dict[str, Any]:
        return kanban.result_context(debrief)

    def explain(self, grade: Grade) -> dict[str, Any]:
        return explain_score(grade)

    def action(self, form: QueryDict) -> dict[str, Any]:
        """A form may add free text to its command, or the stories to split an epic into."""
        titles = [quote(title) for title in _story_titles(form)]
        return {"command": " ".join(filter(None, [form.get("command", ""), form.get("text"), *titles]))}

    def start_options(self) -> list[tuple[str, str, dict[str, Any]]]:
        return [
            ("standard", "Standard board", {}),
            ("large", "Large board (generated only)", {"size": "large"}),
        ]
