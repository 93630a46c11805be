"""Puts a whole campaign together, and keeps it only if good play and doing nothing end far apart."""

from random import Random

from sprintboard.games.campaign.engine.hindsight import QUICK_TRIES, find_hindsight
from sprintboard.games.campaign.generator.features import Draft, FeatureMaker
from sprintboard.games.campaign.generator.people import make_stakeholders, make_team
from sprintboard.games.campaign.generator.products import products
from sprintboard.games.campaign.generator.recipes import RECIPES
from sprintboard.games.campaign.generator.upkeep import UpkeepMaker
from sprintboard.games.campaign.generator.wording import NAMES, SKILLS, Writer
from sprintboard.games.campaign.scenario import CampaignScenario, Module
from sprintboard.games.core.types import Split, Task

LEAST_GAIN = 0.35
"""The share of hindsight's value that the autopilot must miss."""
_TRUST_IN_CLAIMS = 0.3
"""Claims differ more by their sponsors' biases than by their worth."""


def generate(task: Task, split: Split, rng: Random) -> CampaignScenario:
    while True:
        scenario = draft_campaign(task, split, rng)
        # The full search begins as this one does and seldom ends lower, so few are drafted in vain.
        glance = find_hindsight(scenario, QUICK_TRIES)
        if glance.value - glance.autopilot >= LEAST_GAIN * abs(glance.value):
            return scenario.model_copy(update={"hindsight": find_hindsight(scenario)})


def draft_campaign(task: Task, split: Split, rng: Random) -> CampaignScenario:
    recipe, product = RECIPES[task.id], rng.choice(products(split))
    writer = Writer(rng, split, product)
    names = rng.sample(NAMES, recipe.developers + recipe.stakeholders)
    skills = rng.sample(SKILLS[: recipe.skills], recipe.skills)
    modules = [
        Module(name=name, debt=rng.choice((1.25, 1.5, 1.5, 2)) if index < recipe.indebted_modules else 1)
        for index, name in enumerate(rng.sample(list(product.modules), recipe.modules))
    ]
    ideas = rng.sample(
        [(module.name, idea) for module in modules for idea in product.modules[module.name]],
        recipe.features + recipe.later_features,
    )
    spare = [idea for name, own in product.modules.items() for idea in own if (name, idea) not in ideas]
    stakeholders = make_stakeholders(rng, names[recipe.developers :], rng.sample(spare, len(spare)))
    drafts = FeatureMaker(writer, recipe, skills, stakeholders).make(ideas)
    return CampaignScenario(
        id=task.id,
        title=f"{task.title} at {product.name}",
        difficulty=task.difficulty,
        briefing=(
            f"You have taken over the team behind {product.name}, {product.about}. "
            "The backlog is in the order that the stakeholders left it."
        ),
        sprints=recipe.sprints,
        tail_days=recipe.tail_days,
        luck=rng.getrandbits(48),
        team=tuple(make_team(rng, recipe, names[: recipe.developers], skills)),
        stakeholders=tuple(stakeholders),
        modules=tuple(modules),
        features=tuple(draft.feature for draft in drafts),
        stories=(
            *(story for draft in _inherited_order(rng, drafts, modules) for story in draft.stories),
            *UpkeepMaker(writer, recipe, skills, modules).make(),
        ),
    )


def _inherited_order(rng: Random, drafts: list[Draft], modules: list[Module]) -> list[Draft]:
    """About as good as the stated numbers allow, so that no rule for sorting on them gains much."""
    debts: dict[str | None, float] = {module.name: module.debt for module in modules}

    def promise(draft: Draft) -> float:
        claimed = float((draft.feature.claim / draft.estimate) ** _TRUST_IN_CLAIMS)
        return claimed / debts[draft.stories[0].module] * rng.lognormvariate(0, 0.1)

    return sorted(drafts, key=promise, reverse=True)
