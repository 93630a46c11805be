"""A sprint scenario to and from its tables."""

from collections import defaultdict
from typing import Any

from planning.sprints import models
from sprintboard.domain.team import Developer
from sprintboard.domain.work import FinishedStory, OutsideWork
from sprintboard.episodes.authoring.tables import create_rows, fields_of, row_from
from sprintboard.games.sprint.scenario import Capability, Epic, SprintScenario, Story


def load(sprint: models.Sprint) -> dict[str, Any]:
    team = models.Team.objects.filter(sprint=sprint).first()
    developers = list(team.developers.all()) if team else []
    epics = list(sprint.epics.prefetch_related("capabilities"))
    stories = list(sprint.stories.all())
    names: dict[int | None, str] = {developer.pk: developer.name for developer in developers}
    epic_keys: dict[int | None, str] = {epic.pk: epic.key for epic in epics}
    story_keys: dict[int | None, str] = {story.pk: story.key for story in stories}
    prerequisites = _prerequisite_keys(sprint)
    return {
        **fields_of(sprint, SprintScenario),
        **(fields_of(team, SprintScenario) if team else {}),
        "developers": [fields_of(developer, Developer) for developer in developers],
        "epics": [_epic_fields(epic) for epic in epics],
        "outside": [fields_of(work, OutsideWork) for work in sprint.outside.all()],
        "finished": [fields_of(done, FinishedStory) for done in sprint.finished.all()],
        "stories": [
            {
                **fields_of(story, Story),
                "severity": story.severity or None,
                "assignee": names.get(story.assignee_id),
                "epic": epic_keys.get(story.epic_id),
                "outranked_by": story_keys.get(story.outranked_by_id),
                "depends_on": prerequisites[story.pk],
            }
            for story in stories
        ],
    }


def _epic_fields(epic: models.Epic) -> dict[str, Any]:
    capabilities = [fields_of(capability, Capability) for capability in epic.capabilities.all()]
    return {**fields_of(epic, Epic), "capabilities": capabilities}


def _prerequisite_keys(sprint: models.Sprint) -> defaultdict[int, list[str]]:
    """For each story row, the keys of the stories and then the outside work that it depends on."""
    needs: Any = models.Story.needs.through.objects.filter(from_story__sprint=sprint)
    awaits: Any = models.Story.awaits.through.objects.filter(story__sprint=sprint)
    prerequisites = defaultdict(list)
    for story_id, key in (
        *needs.order_by("id").values_list("from_story", "to_story__key"),
        *awaits.order_by("id").values_list("story", "outsidework__key"),
    ):
        prerequisites[story_id].append(key)
    return prerequisites


def store(scenario: SprintScenario, **common: Any) -> models.Sprint:
    sprint = row_from(models.Sprint, scenario, **common)
    sprint.save()
    team = row_from(models.Team, scenario, sprint=sprint)
    team.save()
    developers = {row.name: row for row in create_rows(models.Developer, scenario.developers, team=team)}
    epics = {row.key: row for row in create_rows(models.Epic, scenario.epics, sprint=sprint)}
    for epic in scenario.epics:
        create_rows(models.Capability, epic.capabilities, epic=epics[epic.key])
    outside = {row.key: row for row in create_rows(models.OutsideWork, scenario.outside, sprint=sprint)}
    create_rows(models.FinishedStory, scenario.finished, sprint=sprint)
    rows = {
        story.key: row_from(
            models.Story,
            story,
            sprint=sprint,
            severity=story.severity or "",
            assignee=developers.get(story.assignee or ""),
            epic=epics.get(story.epic or ""),
        )
        for story in scenario.stories
    }
    models.Story.objects.bulk_create(rows.values())
    for story in scenario.stories:
        row = rows[story.key]
        for key in story.depends_on:
            if key in rows:
                row.needs.add(rows[key])
            else:
                row.awaits.add(outside[key])
        if story.outranked_by:
            row.outranked_by = rows[story.outranked_by]
            row.save(update_fields=["outranked_by"])
    return sprint
