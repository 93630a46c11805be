"""Searches for a good plan from some point of a campaign.

It changes one thing at a time and keeps what earns more: first by drafts, which are quick, and then by play.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from sprintboard.games.campaign.engine.earnings import final_value
from sprintboard.games.campaign.engine.plans import Goal, Plan, Schedule, play
from sprintboard.games.campaign.engine.simulation import NOT_DONE, Simulation
from sprintboard.games.campaign.engine.timetable import Draft, Timetable

_THRIFTS = (30, 60, 100, 150, 250)
_DRAFT_TOLERANCE, _PLAY_TOLERANCE = 0.005, 0.001
"""The most of its value that a plan may lose by a change that is kept. It falls to 0 over a search."""
_NOT_WORTH_PLAYING = 0.002
"""A change whose draft loses this share of the value is dropped without being played."""


class Planner:
    def __init__(self, start: Simulation, rng: Random) -> None:
        self.start, self.world, self.rng = start, start.world, rng
        self.first_plan = Plan(self._goals_by_return())
        self.timetable = Timetable(start, self.first_plan)

    def _goals_by_return(self) -> tuple[Goal, ...]:
        """Precautions that avert something, then features by their return on effort, then cleanups."""
        world, start = self.world, self.start
        days_left = world.days + world.tail_days - start.day
        returns: dict[Goal, float] = {}
        for prize in world.prizes:
            if goal := self._goal(prize.stories):
                at_stake = (prize.contract + prize.fine) * (prize.due_on >= start.day)
                effort = sum(map(start.effort_in_debt, goal))
                returns[goal] = (prize.daily_value * days_left + at_stake) / effort
        dangers = (world.work[incident] for incident in world.incidents)
        useful = {danger.prevented_by for danger in dangers if danger.ready_on > start.day}
        for story, work in enumerate(world.work):
            if (story in useful or work.kind == "cleanup") and (goal := self._goal([story])):
                returns[goal] = float("inf") if story in useful else 0
        return tuple(sorted(returns, key=returns.__getitem__, reverse=True))

    def _goal(self, stories: Sequence[int]) -> Goal:
        longest_first = sorted(stories, key=lambda story: -self.world.work[story].effort)
        needed = self.world.with_prerequisites(longest_first)
        return tuple(story for story in needed if self.start.done_on[story] == NOT_DONE)

    def schedule(self, plan: Plan) -> Schedule:
        return self.timetable.draft(plan).schedule

    def drafted_value(self, plan: Plan) -> int:
        return self.timetable.draft(plan).value

    def played_value(self, plan: Plan) -> int:
        return final_value(play(self.start, self.schedule(plan)))

    def carried_over(self, earlier: Plan) -> Plan:
        """An earlier plan, with each goal that is new or has changed put where it earns most."""
        kept = {frozenset(self._goal(goal)): None for goal in earlier.goals}
        fresh = {frozenset(goal): goal for goal in self.first_plan.goals}
        plan = replace(earlier, goals=tuple(fresh[stories] for stories in kept if stories in fresh))
        for goal in (goal for stories, goal in fresh.items() if stories not in kept):
            options = [
                replace(plan, goals=(*plan.goals[:place], goal, *plan.goals[place:]))
                for place in range(len(plan.goals), -1, -1)
            ]
            plan = max(options, key=self.drafted_value)
        return plan

    def improve(self, plan: Plan, tries: int) -> Plan:
        """Finds an order. Chosen owners suit one order and would hold the search to it, so they wait."""
        return self._search(plan, tries, _DRAFT_TOLERANCE, 0, lambda draft: draft.value)

    def polish(self, plan: Plan, tries: int) -> Plan:
        values: dict[tuple[tuple[int, int], ...], int] = {}

        def played(draft: Draft) -> int:
            key = tuple(draft.schedule.items())
            if key not in values:
                values[key] = final_value(play(self.start, draft.schedule))
            return values[key]

        return self._search(plan, tries, _PLAY_TOLERANCE, 0.4, played)

    def _search(
        self, plan: Plan, tries: int, tolerance: float, share_for_owners: float, judge: Callable[[Draft], int]
    ) -> Plan:
        rng, draft = self.rng, self.timetable.draft(plan)
        value = best_value = judge(draft)
        best = plan
        for done in range(tries if plan.goals else 0):
            roll = rng.random()
            if roll < 0.02:
                changed = replace(plan, thrift=rng.choice(_THRIFTS))
            elif roll < share_for_owners and draft.schedule:
                changed = self._change_an_owner(plan, draft.schedule)
            else:
                changed = self._reorder(plan, draft.goals_tried)
            new_draft = self.timetable.draft(changed)
            if new_draft.value < draft.value - abs(draft.value) * max(tolerance, _NOT_WORTH_PLAYING):
                continue
            earned = judge(new_draft)
            if earned >= value - abs(value) * tolerance * (1 - done / tries) * rng.random():
                plan, draft, value = changed, new_draft, earned
                if value > best_value:
                    best, best_value = plan, value
        return best

    def _reorder(self, plan: Plan, within_reach: int) -> Plan:
        rng, goals = self.rng, list(plan.goals)
        origin = rng.randrange(within_reach if rng.random() < 0.7 else len(goals))
        if origin >= within_reach or rng.random() < 0.4:
            target = rng.randrange(within_reach)
        elif rng.random() < 0.15:
            target = len(goals)
        else:
            target = max(0, origin + rng.choice((-3, -2, -1, 1, 2, 3)))
        if target < len(goals) and rng.random() < 0.2:
            goals[origin], goals[target] = goals[target], goals[origin]
        else:
            goals.insert(target, goals.pop(origin))
        return Plan(tuple(goals), plan.thrift, plan.owners, plan.margin)

    def _change_an_owner(self, plan: Plan, schedule: Schedule) -> Plan:
        story, owners = self.rng.choice(list(schedule)), dict(plan.owners)
        others = [taker.person for taker in self.timetable.takers[story] if taker.person != schedule[story]]
        if owners.pop(story, None) is None and others:
            owners[story] = self.rng.choice(others)
        return replace(plan, owners=owners)
