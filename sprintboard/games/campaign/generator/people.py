"""The team and the stakeholders, with the past from which their hidden traits can be learned."""

from collections.abc import Sequence
from random import Random

from sprintboard.games.campaign.generator.effort import draw_effort
from sprintboard.games.campaign.generator.products import Idea
from sprintboard.games.campaign.generator.recipes import Recipe
from sprintboard.games.campaign.generator.wording import PLANNED_ABSENCES, ROLES, round_money
from sprintboard.games.campaign.scenario import (
    SPRINT_DAYS,
    Absence,
    Developer,
    PastRequest,
    PastStory,
    Stakeholder,
)

PAST_REQUESTS = 3
_PAST_STORIES_PER_SKILL = 6
_QUICK, _SLOW = 0.65, 1.35
_BIASES = (1.0, 3.5, 0.6, 2.0)


def make_team(rng: Random, recipe: Recipe, names: Sequence[str], skills: Sequence[str]) -> list[Developer]:
    """Skills overlap in a ring, so each has two people or more, and one of them is quick at it."""
    absences = _absences(rng, recipe)
    team = []
    for index, name in enumerate(names):
        quick = skills[index % len(skills)]
        slow = skills[(index + 1 + index // len(skills)) % len(skills)]
        pace = {
            skill: round((_QUICK if skill == quick else _SLOW) * rng.lognormvariate(0, 0.12), 2)
            for skill in sorted((quick, slow))
        }
        record = tuple(
            PastStory(skill=skill, estimate=estimate, took=draw_effort(rng, estimate * pace[skill], None))
            for skill in pace
            for estimate in rng.choices(recipe.estimates, k=_PAST_STORIES_PER_SKILL)
        )
        team.append(Developer(name=name, pace=pace, record=record, absences=tuple(absences[index])))
    rng.shuffle(team)
    return team


def _absences(rng: Random, recipe: Recipe) -> list[list[Absence]]:
    days = recipe.sprints * SPRINT_DAYS
    absences: list[list[Absence]] = [[] for _ in range(recipe.developers)]
    if recipe.has_leaver:
        first = rng.randint(days // 2, days - SPRINT_DAYS)
        notice = Absence(first_day=first, announced_on=first - SPRINT_DAYS, reason="leaving for another job")
        rng.choice(absences).append(notice)
    for _ in range(recipe.absences):
        first, own = rng.randint(3, days - 2), rng.choice(absences)
        is_ill = rng.random() < 0.5
        last = min(days, first + (rng.randint(0, 2) if is_ill else rng.randint(1, 1 + recipe.sprints // 2)))
        if all(last < other.first_day or first > (other.last_day or days) for other in own):
            own.append(
                Absence(
                    first_day=first,
                    last_day=last,
                    announced_on=first if is_ill else max(1, first - SPRINT_DAYS),
                    reason="off sick" if is_ill else rng.choice(PLANNED_ABSENCES),
                )
            )
    return [sorted(own, key=lambda absence: absence.first_day) for own in absences]


def make_stakeholders(rng: Random, names: Sequence[str], past_ideas: list[Idea]) -> list[Stakeholder]:
    """A role says nothing of a bias: only the record does."""
    biases = rng.sample(_BIASES[: len(names)], len(names))
    stakeholders = []
    for name, role, usual_bias in zip(names, rng.sample(ROLES, len(names)), biases, strict=True):
        bias = round(usual_bias * rng.lognormvariate(0, 0.12), 2)
        record = []
        for _ in range(PAST_REQUESTS):
            earned = 600 * rng.lognormvariate(0, 0.5)
            claimed = earned * bias * rng.lognormvariate(0, 0.3)
            title = past_ideas.pop().title
            record.append(PastRequest(title=title, claimed=round_money(claimed), earned=round_money(earned)))
        stakeholders.append(Stakeholder(name=name, role=role, bias=bias, record=tuple(record)))
    return stakeholders
