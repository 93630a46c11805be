"""The work that earns nothing: cleanups, precautions and incidents."""

from collections.abc import Sequence
from dataclasses import dataclass

from sprintboard.games.campaign.generator.effort import draw_effort
from sprintboard.games.campaign.generator.recipes import Recipe
from sprintboard.games.campaign.generator.wording import SMALL_INCIDENTS, WARNINGS, Writer, round_money
from sprintboard.games.campaign.scenario import SPRINT_DAYS, CampaignStory, Module
from sprintboard.words import capitalised


@dataclass(frozen=True, slots=True)
class UpkeepMaker:
    writer: Writer
    recipe: Recipe
    skills: Sequence[str]
    modules: Sequence[Module]

    def make(self) -> list[CampaignStory]:
        rng, recipe = self.writer.rng, self.recipe
        days = recipe.sprints * SPRINT_DAYS
        indebted = [module for module in self.modules if module.debt > 1]
        stories = [self._cleanup(f"C{number}", module) for number, module in enumerate(indebted, start=1)]

        warning_days = sorted(max(1, rng.randint(-2, days - 9)) for _ in range(recipe.warnings))
        subjects = rng.sample(
            [(skill, module.name) for skill in self.skills for module in self.modules], recipe.warnings
        )
        incident_days = sorted(rng.randint(2, days) for _ in range(recipe.small_incidents))
        incidents = [self._small_incident(f"I{number}", day) for number, day in enumerate(incident_days, 1)]
        for number, (day, (skill, module)) in enumerate(zip(warning_days, subjects, strict=True), start=1):
            precaution, incident = self._warning(f"W{number}", day, skill, module)
            stories.append(precaution)
            incidents += [incident] if precaution.prevents else []
        return [*stories, *incidents]

    def _cleanup(self, key: str, module: Module) -> CampaignStory:
        rng = self.writer.rng
        estimate = rng.choice({1: (1, 2, 3), 3: (3, 5, 8)}.get(self.recipe.sprints, (5, 8, 13)))
        return CampaignStory(
            key=key,
            title=f"Pay off the debt in {module.name}",
            kind="cleanup",
            skill=rng.choice(self.skills),
            module=module.name,
            estimate=estimate,
            effort=draw_effort(rng, estimate, None),
        )

    def _warning(self, key: str, day: int, skill: str, module: str) -> tuple[CampaignStory, CampaignStory]:
        rng, sprints = self.writer.rng, self.recipe.sprints
        noticed, remedy, failure = (text.format(module) for text in rng.choice(WARNINGS[skill]))
        is_real = rng.random() < 0.5
        fails_on = day + (rng.randint(5, 6) if sprints == 1 else rng.randint(7, 9))
        repair = rng.choice((2, 3) if sprints == 1 else (3, 4, 5))
        daily_cost = round_money((700 + 400 * sprints) * rng.lognormvariate(0, 0.6))
        estimate = rng.choice((1, 2) if sprints == 1 else (2, 3, 5))
        verdict = self.writer.sentence("real_warning" if is_real else "false_alarm")
        stakes = self.writer.sentence("stakes", day=fails_on, cost=f"{daily_cost:,}", days=repair)
        incident = CampaignStory(
            key=f"I{key}",
            title=capitalised(failure),
            kind="incident",
            skill=skill,
            estimate=repair,
            effort=draw_effort(rng, repair * 1.2, None),
            arrives_on=min(fails_on + rng.randint(0, 1), sprints * SPRINT_DAYS),
            daily_cost=daily_cost,
        )
        precaution = CampaignStory(
            key=key,
            title=remedy,
            description=f"{noticed} {verdict} {stakes}",
            kind="precaution",
            skill=skill,
            estimate=estimate,
            effort=draw_effort(rng, estimate, None),
            arrives_on=day,
            prevents=incident.key if is_real else None,
        )
        return precaution, incident

    def _small_incident(self, key: str, day: int) -> CampaignStory:
        rng = self.writer.rng
        return CampaignStory(
            key=key,
            title=rng.choice(SMALL_INCIDENTS).format(rng.choice(self.modules).name),
            kind="incident",
            skill=rng.choice(self.skills),
            estimate=0.5,
            effort=draw_effort(rng, 0.5, None),
            arrives_on=day,
            daily_cost=round_money(150 * rng.lognormvariate(0, 0.5)),
        )
