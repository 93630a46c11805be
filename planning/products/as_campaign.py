"""An approved plan as a campaign. A plan holds no outcomes, so every hidden number is invented here."""

import re
from collections.abc import Sequence
from math import ceil
from random import Random
from typing import Any

from sprintboard.errors import shorten
from sprintboard.games.campaign.generator.effort import draw_effort, draw_sign
from sprintboard.games.campaign.generator.wording import round_money
from sprintboard.games.campaign.scenario import MAX_DEVELOPERS, MAX_SPRINTS, SPRINT_DAYS
from sprintboard.games.product.items import Item, TracedItem

INVENTED = (
    "The tasks, their estimates and prerequisites, the roadmap's order and the team come from the plan. "
    "These are invented at random, and say nothing about your product: what each feature is claimed to earn "
    "and really earns, how long each task really takes, each person's pace, and the stakeholders with their "
    "biases and records. They are drawn so that some other plan does better. It is practice, and is never "
    "ranked."
)
SKILL = "build"
_STAKEHOLDERS = {"Sales": "head of sales", "Support": "head of support", "Finance": "head of finance"}
_PAST_ITEMS = 3


def campaign_fields(
    *,
    tasks: Sequence[Item],
    requirements: Sequence[Item],
    milestones: Sequence[Item],
    team: Sequence[str],
    capacity: int,
    rng: Random,
) -> dict[str, Any]:
    """In the scenario format. A requirement is a feature, and the autopilot follows the roadmap."""
    names = _one_word_names(team[:MAX_DEVELOPERS])
    days_a_point = len(names) * SPRINT_DAYS / capacity
    sprints_needed = ceil(sum(map(_points, tasks)) / capacity)
    stakeholders = [_stakeholder(name, role, rng) for name, role in _STAKEHOLDERS.items()]

    by_id = {requirement.id: requirement for requirement in requirements}
    goals = {task.id: next((by_id[key] for key in task.cites if key in by_id), task) for task in tasks}
    features = {goal.id: _feature(goal, rng.choice(stakeholders), rng) for goal in goals.values()}
    return {
        "id": "your_plan",
        "title": "Your plan, with invented values and efforts",
        "briefing": f"AUTOPILOT builds the plan as it was approved. Or take over, and do better. {INVENTED}",
        # One more than the points need, so that an overrun can be seen to its end.
        "sprints": min(MAX_SPRINTS, sprints_needed + 1),
        "luck": rng.getrandbits(48),
        "team": [_developer(name, rng) for name in names],
        "stakeholders": stakeholders,
        "features": list(features.values()),
        "stories": [
            _story(task, _points(task) * days_a_point, rng)
            | {
                "feature": features[goals[task.id].id]["key"],
                "depends_on": [other for other in task.after if other in goals and other != task.id],
            }
            for task in _in_roadmap_order(tasks, milestones)
        ],
    }


def title_of(item: Item) -> str:
    subject = item.subject if isinstance(item, TracedItem) else None
    title = item.title if item.text.strip() else subject
    return shorten(title or item.id, 200)


def _points(task: Item) -> float:
    return task.points or 1


def _in_roadmap_order(tasks: Sequence[Item], milestones: Sequence[Item]) -> list[Item]:
    """A task that is in no milestone comes last."""

    def first_milestone(task: Item) -> int:
        return next((n for n, each in enumerate(milestones) if task.id in each.cites), len(milestones))

    return sorted(tasks, key=first_milestone)


def _one_word_names(team: Sequence[str]) -> list[str]:
    """Commands name a person by one word, which must be theirs alone."""
    taken, names = {name.casefold() for name in _STAKEHOLDERS}, []
    for full_name in team:
        name = "_".join(re.findall(r"\w+", full_name))[:18] or "Developer"
        while name.casefold() in taken:
            name += "_"
        taken.add(name.casefold())
        names.append(name)
    return names


def _developer(name: str, rng: Random) -> dict[str, Any]:
    pace = round(rng.lognormvariate(0, 0.2), 2)
    record = [
        {"skill": SKILL, "estimate": estimate, "took": draw_effort(rng, estimate * pace, None)}
        for estimate in rng.choices((2, 3, 5), k=_PAST_ITEMS)
    ]
    return {"name": name, "pace": {SKILL: pace}, "record": record}


def _stakeholder(name: str, role: str, rng: Random) -> dict[str, Any]:
    bias = round(rng.uniform(0.7, 3), 2)
    record = []
    for number in range(1, _PAST_ITEMS + 1):
        earned, claimed = _worth(bias, rng)
        record.append({"title": f"Request {number}", "claimed": claimed, "earned": earned})
    return {"name": name, "role": role, "bias": bias, "record": record}


def _worth(bias: float, rng: Random) -> tuple[int, int]:
    """What something earns a day, and what someone with this bias claims for it."""
    value = 600 * rng.lognormvariate(0, 0.7)
    return round_money(value), round_money(value * bias * rng.lognormvariate(0, 0.3))


def _feature(goal: Item, sponsor: dict[str, Any], rng: Random) -> dict[str, Any]:
    """`goal` is a requirement, or a task that cites none."""
    value, claim = _worth(sponsor["bias"], rng)
    return {
        "key": goal.id.replace("TASK", "EXTRA"),
        "title": title_of(goal),
        "pitch": goal.text[:5_000],
        "sponsor": sponsor["name"],
        "claim": claim,
        "value": value,
    }


def _story(task: Item, days: float, rng: Random) -> dict[str, Any]:
    estimate = _within_limits(days)
    return {
        "key": task.id,
        "title": title_of(task),
        "description": task.text[:5_000],
        "skill": SKILL,
        "estimate": estimate,
        "effort": _within_limits(draw_effort(rng, estimate, draw_sign(rng))),
    }


def _within_limits(days: float) -> float:
    return min(200, max(0.1, round(days, 1)))
