"""Turns beliefs into a simulation that can be played forward, from the board's own day."""

from random import Random

from sprintboard.games.campaign.engine.simulation import Simulation
from sprintboard.games.campaign.engine.world import DAY, NORMAL, Prize, Work, World, person_with, ticks
from sprintboard.games.campaign.players.beliefs import Belief, Beliefs
from sprintboard.games.campaign.players.clues import clues
from sprintboard.games.campaign.views import FeatureView, StoryView

_UNFORESEEN = 1.07
"""Small incidents and sick days stretch all work by about this much."""
_MARGIN = 0.2


class Imagination:
    """Stories keep their indexes from one board to the next, so that a plan can be carried over."""

    def __init__(self) -> None:
        self.keys: list[str] = []

    def simulation(self, beliefs: Beliefs, rng: Random | None = None) -> Simulation:
        """With the expected efforts and paces or, given `rng`, with one draw of them."""
        stories = {story.key: story for story in beliefs.board.stories}
        dangers = {f"after {key}": story for key, story in stories.items() if story.kind == "precaution"}
        self.keys = list(dict.fromkeys([*self.keys, *stories, *dangers]))
        return _Sketch(beliefs, self.keys, stories, dangers, rng).simulation()


class _Sketch:
    def __init__(
        self,
        beliefs: Beliefs,
        keys: list[str],
        stories: dict[str, StoryView],
        dangers: dict[str, StoryView],
        rng: Random | None,
    ) -> None:
        self.beliefs, self.board, self.wits, self.rng = beliefs, beliefs.board, beliefs.wits, rng
        self.stories, self.dangers = stories, dangers
        self.index_of = {key: index for index, key in enumerate(keys)}
        self.modules = {module.name: index for index, module in enumerate(self.board.modules)}

    def _settle(self, belief: Belief) -> float:
        return belief.mean if self.rng is None else belief.draw(self.rng)

    def _aim_for(self, day: int) -> int:
        """Work slips, so a plan for the expected efforts aims to be early."""
        return day if self.rng else day - int((day - self.board.day) * _MARGIN)

    def simulation(self) -> Simulation:
        board = self.board
        world = World(
            days=board.days,
            tail_days=board.tail_days,
            work=[
                self._danger(self.dangers[key]) if key in self.dangers else self._work(self.stories[key])
                for key in self.index_of
            ],
            prizes=[self._prize(feature) for feature in board.features if feature.live_on is None],
            people=[
                person_with(
                    {
                        skill: round(NORMAL * self._settle(self.beliefs.pace(each, skill)))
                        for skill in each.skills
                    },
                    [(absence.first_day, absence.last_day) for absence in each.absences],
                )
                for each in board.team
            ],
            debts=[round(module.debt * NORMAL) if self.wits.debt else NORMAL for module in board.modules],
        )
        simulation = Simulation(world, board.day)
        for story in board.stories:
            if story.done_on is not None:
                simulation.obstacles[self.index_of[story.key]] += 1
                simulation.finish(self.index_of[story.key], story.done_on)
        self._resume_work(simulation)
        return simulation

    def _work(self, story: StoryView) -> Work:
        ready_on = 0
        if (supplier := story.supplier) and not supplier.has_delivered:
            is_doubted = (
                self.wits.descriptions
                and not supplier.has_slipped
                and "late_supplier" in clues(story.description)
            )
            ready_on = supplier.expected_on + is_doubted * self.board.days * 3 // 8
        return Work(
            kind=story.kind,
            skill=story.skill,
            estimate=ticks(story.estimate),
            effort=ticks(self._settle(self.beliefs.effort(story)) * _UNFORESEEN),
            module=self.modules.get(story.module or ""),
            needs=tuple(self.index_of[key] for key in story.depends_on),
            ready_on=ready_on,
        )

    def _danger(self, warning: StoryView) -> Work:
        found = clues(warning.description)
        stakes = found.get("stakes")
        # One who takes everything at face value believes every warning.
        is_feared = "real_warning" in found if self.wits.descriptions else True
        if not (stakes and is_feared and self.wits.warnings and stakes["day"] > self.board.day):
            return Work("incident", warning.skill, DAY, DAY, ready_on=0)
        return Work(
            kind="incident",
            skill=warning.skill,
            estimate=ticks(stakes["days"]),
            effort=ticks(stakes["days"]),
            arrives_on=self._aim_for(stakes["day"]),
            ready_on=self._aim_for(stakes["day"]),
            prevented_by=self.index_of[warning.key],
            daily_cost=stakes["cost"],
        )

    def _prize(self, feature: FeatureView) -> Prize:
        stories = tuple(self.index_of[key] for key in feature.stories)
        value, deadline, found = (
            round(self.beliefs.value(feature).mean),
            feature.deadline,
            self.beliefs.feature_clues(feature),
        )
        if not deadline or deadline.result or not self.wits.deadlines or f"void_{deadline.kind}" in found:
            return Prize(stories, value)
        due_on = self._aim_for(deadline.day)
        is_fine = deadline.kind == "fine"
        return Prize(
            stories, value, due_on, contract=deadline.amount * (not is_fine), fine=deadline.amount * is_fine
        )

    def _resume_work(self, simulation: Simulation) -> None:
        people = {developer.name: index for index, developer in enumerate(self.board.team)}
        at_work = {developer.working_on for developer in self.board.team}
        begun = [
            story
            for story in self.board.stories
            if story.state == "doing" or (story.spent and story.done_on is None)
        ]
        for story in sorted(begun, key=lambda story: story.key in at_work):
            index, work = self.index_of[story.key], simulation.world.work[self.index_of[story.key]]
            person = people[story.owner] if story.state == "doing" and story.owner else None
            pace = NORMAL if person is None else simulation.pace(person, index)
            debt = NORMAL if work.module is None or work.kind == "cleanup" else simulation.debts[work.module]
            if story.left is None:
                left = max(
                    work.effort * debt // NORMAL - ticks(story.spent) * NORMAL // pace, work.effort // 4
                )
            else:
                left = ticks(story.left) * NORMAL // pace
            if person is None:
                simulation.effort_left[index] = left
            else:
                simulation.resume(person, index, left)
