"""A campaign to and from its tables. The number of queries does not grow with its size."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel

from planning.campaigns import models
from sprintboard.episodes.authoring.tables import create_rows, fields_of, row_from
from sprintboard.games.campaign import scenario as parts
from sprintboard.games.campaign.scenario import CampaignScenario

Fields = dict[str, Any]
_Dependency: Any = models.Story.depends_on.through


def load(campaign: models.Campaign) -> Fields:
    return {
        **fields_of(campaign, CampaignScenario),
        "team": [
            {
                "name": developer.name,
                "pace": {pace.skill: pace.days for pace in developer.paces.all()},
                "record": _each(developer.record.all(), parts.PastStory),
                "absences": _each(developer.absences.all(), parts.Absence),
            }
            for developer in campaign.team.prefetch_related("paces", "record", "absences")
        ],
        "stakeholders": [
            fields_of(person, parts.Stakeholder) | {"record": _each(person.record.all(), parts.PastRequest)}
            for person in campaign.stakeholders.prefetch_related("record")
        ],
        "modules": _each(campaign.modules.all(), parts.Module),
        "features": [
            {
                **fields_of(feature, parts.Feature),
                "sponsor": feature.sponsor.name,
                "thread": _each(feature.thread.all(), parts.Comment),
                "deadline": _optional(feature, "deadline", parts.Deadline),
            }
            for feature in campaign.features.select_related("sponsor", "deadline").prefetch_related("thread")
        ],
        "stories": _load_stories(campaign),
    }


def _load_stories(campaign: models.Campaign) -> list[Fields]:
    prerequisites = defaultdict(list)
    links = _Dependency.objects.filter(from_story__campaign=campaign).order_by("id")
    for story_id, key in links.values_list("from_story", "to_story__key"):
        prerequisites[story_id].append(key)
    return [
        {
            **fields_of(story, parts.CampaignStory),
            "feature": story.feature.key if story.feature else None,
            "module": story.module.name if story.module else None,
            "prevents": story.prevents.key if story.prevents else None,
            "depends_on": prerequisites[story.pk],
            "supplier": _optional(story, "supplier", parts.Supplier),
        }
        for story in campaign.stories.select_related("feature", "module", "prevents", "supplier")
    ]


def _each(rows: Iterable[Any], part: type[BaseModel]) -> list[Fields]:
    return [fields_of(row, part) for row in rows]


def _optional(owner: object, name: str, part: type[BaseModel]) -> Fields | None:
    """The row on the other side of a one-to-one link, if there is one."""
    return fields_of(getattr(owner, name), part) if hasattr(owner, name) else None


def store(scenario: CampaignScenario, **common: Any) -> models.Campaign:
    campaign = row_from(models.Campaign, scenario, **common)
    campaign.save()
    _store_team(campaign, scenario)
    features = _store_features(campaign, scenario, _store_stakeholders(campaign, scenario))
    _store_stories(campaign, scenario, features)
    return campaign


def _store_team(campaign: models.Campaign, scenario: CampaignScenario) -> None:
    team = list(
        zip(scenario.team, create_rows(models.Developer, scenario.team, campaign=campaign), strict=True)
    )
    models.Pace.objects.bulk_create(
        models.Pace(developer=row, skill=skill, days=days)
        for developer, row in team
        for skill, days in developer.pace.items()
    )
    models.PastStory.objects.bulk_create(
        row_from(models.PastStory, past, developer=row)
        for developer, row in team
        for past in developer.record
    )
    models.Absence.objects.bulk_create(
        row_from(models.Absence, absence, developer=row)
        for developer, row in team
        for absence in developer.absences
    )


def _store_stakeholders(
    campaign: models.Campaign, scenario: CampaignScenario
) -> dict[str, models.Stakeholder]:
    rows = {
        row.name: row for row in create_rows(models.Stakeholder, scenario.stakeholders, campaign=campaign)
    }
    models.PastRequest.objects.bulk_create(
        row_from(models.PastRequest, past, stakeholder=rows[person.name])
        for person in scenario.stakeholders
        for past in person.record
    )
    return rows


def _store_features(
    campaign: models.Campaign, scenario: CampaignScenario, sponsors: dict[str, models.Stakeholder]
) -> dict[str, models.Feature]:
    rows = {
        feature.key: row_from(models.Feature, feature, campaign=campaign, sponsor=sponsors[feature.sponsor])
        for feature in scenario.features
    }
    models.Feature.objects.bulk_create(rows.values())
    models.Comment.objects.bulk_create(
        row_from(models.Comment, comment, feature=rows[feature.key])
        for feature in scenario.features
        for comment in feature.thread
    )
    models.Deadline.objects.bulk_create(
        row_from(models.Deadline, feature.deadline, feature=rows[feature.key])
        for feature in scenario.features
        if feature.deadline
    )
    return rows


def _store_stories(
    campaign: models.Campaign, scenario: CampaignScenario, features: dict[str, models.Feature]
) -> None:
    modules = {row.name: row for row in create_rows(models.Module, scenario.modules, campaign=campaign)}
    rows = {
        story.key: row_from(
            models.Story,
            story,
            campaign=campaign,
            # In tens, so that an author can put a story between two others.
            position=10 * number,
            feature=features.get(story.feature or ""),
            module=modules.get(story.module or ""),
        )
        for number, story in enumerate(scenario.stories, start=1)
    }
    models.Story.objects.bulk_create(rows.values())
    precautions = []
    for story in scenario.stories:
        if story.prevents:
            rows[story.key].prevents = rows[story.prevents]
            precautions.append(rows[story.key])
    models.Story.objects.bulk_update(precautions, ["prevents"])
    _Dependency.objects.bulk_create(
        _Dependency(from_story=rows[story.key], to_story=rows[key])
        for story in scenario.stories
        for key in dict.fromkeys(story.depends_on)
    )
    models.Supplier.objects.bulk_create(
        row_from(models.Supplier, story.supplier, story=rows[story.key])
        for story in scenario.stories
        if story.supplier
    )
