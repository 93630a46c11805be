"""Features and their stories: what each is worth, what is claimed for it, and the clues in between."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Literal

from sprintboard.games.campaign.generator.effort import draw_effort, draw_sign
from sprintboard.games.campaign.generator.products import Idea
from sprintboard.games.campaign.generator.recipes import Recipe
from sprintboard.games.campaign.generator.wording import COMMENTERS, STORY_TITLES, Writer, round_money
from sprintboard.games.campaign.scenario import (
    SPRINT_DAYS,
    CampaignStory,
    Comment,
    Deadline,
    Feature,
    Stakeholder,
    Supplier,
)
from sprintboard.games.campaign.signs import Sign

_VALUE_PER_DAY_OF_WORK = 45
_VOID_SHARE = 0.4


@dataclass(slots=True)
class Draft:
    feature: Feature
    stories: list[CampaignStory]

    @property
    def estimate(self) -> float:
        return sum(story.estimate for story in self.stories)

    def revise(self, **changes: object) -> None:
        self.feature = self.feature.model_copy(update=changes)


@dataclass(frozen=True, slots=True)
class FeatureMaker:
    writer: Writer
    recipe: Recipe
    skills: Sequence[str]
    stakeholders: Sequence[Stakeholder]

    def make(self, ideas: Sequence[tuple[str, Idea]]) -> list[Draft]:
        """A feature for each module and idea. The last ones arrive later."""
        rng, recipe = self.writer.rng, self.recipe
        last_arrival = recipe.sprints * SPRINT_DAYS * 3 // 4 - 2
        later = sorted(rng.randint(3, last_arrival) for _ in range(recipe.later_features))
        drafts = [
            self._draft(f"F{number}", module, idea, day)
            for number, ((module, idea), day) in enumerate(
                zip(ideas, [1] * recipe.features + later, strict=True), start=1
            )
        ]
        void = int(recipe.deadlines * _VOID_SHARE + rng.random())
        for place, draft in enumerate(rng.sample(drafts, recipe.deadlines)):
            self._add_deadline(draft, is_void=place < void)
        undated = [draft for draft in drafts[: recipe.features] if not draft.feature.deadline]
        for draft in rng.sample(undated, recipe.suppliers):
            self._add_supplier(draft)
        self._link(undated)
        return drafts

    def _draft(self, key: str, module: str, idea: Idea, arrives_on: int) -> Draft:
        rng = self.writer.rng
        is_urgent = arrives_on > 1 and rng.random() < 0.6
        count = min(self.recipe.story_counts) if is_urgent else rng.choice(self.recipe.story_counts)
        stories = self._stories(key, module, idea, count)
        hoped = _VALUE_PER_DAY_OF_WORK * sum(story.estimate for story in stories) * rng.lognormvariate(0, 0.4)
        value, thread = self._value_and_thread(hoped)
        sponsor = rng.choice(self.stakeholders)
        feature = Feature(
            key=key,
            title=idea.title,
            pitch=idea.pitch,
            sponsor=sponsor.name,
            claim=round_money(hoped * sponsor.bias),
            value=value,
            thread=thread,
            arrives_on=arrives_on,
            urgent=is_urgent,
        )
        return Draft(feature, stories)

    def _stories(self, feature: str, module: str, idea: Idea, count: int) -> list[CampaignStory]:
        rng = self.writer.rng
        # No feature leans on one skill, or most of the team would have no part in it.
        skills = [*rng.sample(self.skills, len(self.skills)), *rng.sample(self.skills, len(self.skills))]
        titles = {skill: rng.sample(STORY_TITLES[skill], 2) for skill in self.skills}
        jobs = [(skill, titles[skill].pop()) for skill in skills[:count]]
        # What users see is built on what they do not.
        jobs.sort(key=lambda job: ("data", "backend", "frontend", "mobile").index(job[0]))
        stories: list[CampaignStory] = []
        for letter, (skill, title) in zip(ascii_lowercase, jobs, strict=False):
            estimate, sign = rng.choice(self.recipe.estimates), draw_sign(rng)
            stories.append(
                CampaignStory(
                    key=feature + letter,
                    title=title.format(idea.thing),
                    description=self.writer.sentence(sign),
                    feature=feature,
                    skill=skill,
                    module=module,
                    estimate=estimate,
                    effort=draw_effort(rng, estimate, sign),
                    depends_on=(stories[0].key,) if stories and rng.random() < 0.35 else (),
                )
            )
        return stories

    def _value_and_thread(self, hoped: float) -> tuple[int, tuple[Comment, ...]]:
        rng = self.writer.rng
        clue = rng.choices(("doubt", "demand", "usage", None), (0.14, 0.1, 0.16, 0.6))[0]
        if clue == "doubt":
            value, thread = hoped * 0.15 * rng.lognormvariate(0, 0.3), [self._comment("doubt")]
        elif clue == "demand":
            value, thread = hoped * 2.5 * rng.lognormvariate(0, 0.2), [self._comment("demand")]
        else:
            value, thread = hoped * rng.lognormvariate(0, 0.65), []
        if clue == "usage":
            each = rng.choice((4, 6, 8, 12, 15, 25))
            count = max(2, round(value * rng.lognormvariate(0, 0.12) / each))
            thread.append(self._comment("usage", count=count, each=each))
        if rng.random() < 0.35:
            thread.insert(rng.randint(0, len(thread)), self._comment("chatter"))
        return round_money(value), tuple(thread)

    def _comment(self, sign: Sign, **facts: object) -> Comment:
        return Comment(author=self.writer.rng.choice(COMMENTERS), text=self.writer.sentence(sign, **facts))

    def _add_deadline(self, draft: Draft, *, is_void: bool) -> None:
        rng, feature, days = self.writer.rng, draft.feature, self.recipe.sprints * SPRINT_DAYS
        kind: Literal["contract", "fine"] = rng.choice(("contract", "contract", "fine"))
        earliest = min(days, feature.arrives_on + min(days * 2 // 3, 12))
        deadline = Deadline(
            kind=kind,
            day=rng.randint(earliest, min(days, earliest + days // 2)),
            amount=round_money(draft.estimate * (days + 20) * 60 * rng.lognormvariate(0, 0.4)),
            void=is_void,
        )
        signs: dict[tuple[str, bool], Sign] = {
            ("contract", True): "void_contract",
            ("contract", False): "firm_contract",
            ("fine", True): "void_fine",
            ("fine", False): "firm_fine",
        }
        comment = Comment(author="Legal", text=self.writer.sentence(signs[kind, deadline.void]))
        buyer = rng.choice(self.writer.product.customers)
        why = f"{buyer} offered to pay for it." if kind == "contract" else "A new rule calls for it."
        draft.revise(deadline=deadline, thread=(*feature.thread, comment), pitch=f"{feature.pitch} {why}")

    def _add_supplier(self, draft: Draft) -> None:
        rng, days = self.writer.rng, self.recipe.sprints * SPRINT_DAYS
        promised, is_late = rng.randint(4, days // 3), rng.random() < 0.5
        story = draft.stories[-1]
        supplier = Supplier(
            name=rng.choice([name for name in self.writer.product.vendors if name not in story.description]),
            promised_on=promised,
            delivers_on=promised + is_late * rng.randint(days // 4, days // 2),
        )
        outlook = self.writer.sentence("late_supplier" if is_late else "punctual_supplier")
        description = f"{story.description} It needs a delivery from {supplier.name}. {outlook}"
        draft.stories[-1] = story.model_copy(update={"supplier": supplier, "description": description})

    def _link(self, drafts: Sequence[Draft]) -> None:
        """Some features build on the first story of an earlier one in their module."""
        rng = self.writer.rng
        for index, draft in enumerate(drafts):
            last = draft.stories[-1]
            bases = [other.stories[0] for other in drafts[:index] if other.stories[0].module == last.module]
            if bases and rng.random() < 0.2:
                needs = (*last.depends_on, rng.choice(bases).key)
                draft.stories[-1] = last.model_copy(update={"depends_on": needs})
