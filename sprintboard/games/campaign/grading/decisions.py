"""Finds the decisions that mattered, by replaying the seed without each one.

Leaving out a single command would mostly show how the later ones then miss their mark. So a decision is what
they added up to: to do a piece of work, when, and with whom. A replay keeps the rest as it was played.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from pydantic import Field

from sprintboard.frozen import Frozen
from sprintboard.games.campaign.engine.earnings import earnings_if_live_on, incident_cost, live_on
from sprintboard.games.campaign.engine.plans import Schedule, play
from sprintboard.games.campaign.engine.simulation import NOT_DONE, Simulation
from sprintboard.games.campaign.engine.world import NORMAL, Prize
from sprintboard.games.campaign.play.state import CampaignState
from sprintboard.games.campaign.scenario import SPRINT_DAYS

_MOST_GOALS = 60
"""It bounds the work for a very large campaign. Those that the team took up come first."""


class DecisionReview(Frozen):
    day: int
    key: str = Field(description="The feature, cleanup or precaution that it concerns.")
    decision: str
    effect: int = Field(description="The value earned with it, less what a replay without it earns.")
    otherwise: str = Field(description="The largest change in that replay.")


class _Outcome(NamedTuple):
    live_on: list[int]
    earned: list[int]
    """Both are by feature."""
    incident_costs: int


class _Goal(NamedTuple):
    key: str
    name: str
    stories: tuple[int, ...]
    is_false_alarm: bool = False


class Reviewer:
    def __init__(self, ended: CampaignState) -> None:
        self.scenario, self.world, self.played = ended.scenario, ended.world, ended.project.simulation
        self.started_on = ended.started_on
        # A story that was put down and taken up again counts from its last start.
        self._schedule: Schedule = {}
        for story, person in self.played.starts:
            self._schedule.pop(story, None)
            self._schedule[story] = person
        self._afterwards = {story: self._quickest(story) for story in ended.project.order}
        # A replay runs on past the end, so that it can tell by how many days each feature moves.
        self._start = Simulation(replace(self.world, days=self.world.days + SPRINT_DAYS))
        self._abandoned = {story for story in self.played.effort_left if self.played.holder(story) is None}

        unchanged = self._replay(self._schedule)
        self._drifts = [(prize, self._drift(prize, unchanged)) for prize in self.world.prizes]
        self._kept = self._outcome(self._schedule)

    def reviews(self) -> list[DecisionReview]:
        """For each goal: what doing it was worth, and the costliest mistake in how it was done."""
        found = []
        for goal in sorted(self._goals(), key=self._first_day)[:_MOST_GOALS]:
            doing = [self._doing(goal)] if self._first_day(goal) != NOT_DONE else []
            mistakes = [
                each for each in (*doing, *self._timings(goal), *self._owners(goal)) if each.effect < 0
            ]
            found += [each for each in doing if each.effect > 0]
            found += sorted(mistakes, key=lambda each: each.effect)[:1]
        # Many small changes can each rescue one date. The one that gains most stands for them all.
        by_result: dict[str, DecisionReview] = {}
        for review in sorted(found, key=lambda each: each.effect):
            by_result.setdefault(review.otherwise if review.effect < 0 else review.key, review)
        return list(by_result.values())

    def _goals(self) -> Iterator[_Goal]:
        for feature, prize in zip(self.scenario.features, self.world.prizes, strict=True):
            yield _Goal(feature.key, f"{feature.key} ({feature.title})", prize.stories)
        for index, story in enumerate(self.scenario.stories):
            if story.kind in ("cleanup", "precaution"):
                is_false_alarm = story.kind == "precaution" and not story.prevents
                yield _Goal(story.key, f"{story.key} ({story.title})", (index,), is_false_alarm)

    def _first_day(self, goal: _Goal) -> int:
        return min(self.started_on.get(story, NOT_DONE) for story in goal.stories)

    def _last_day(self, goal: _Goal) -> int:
        return max(self.played.done_on[story] for story in goal.stories)

    def _doing(self, goal: _Goal) -> DecisionReview:
        kept = set(self.world.with_prerequisites(each for each in self._schedule if each not in goal.stories))
        without = {story: owner for story, owner in self._schedule.items() if story in kept}
        is_done = self._last_day(goal) != NOT_DONE
        decision = f"Doing {goal.name}" if is_done else f"Starting {goal.name}, which was never finished"
        return self._review(goal, self._first_day(goal), decision, self._outcome(without, goal.stories))

    def _timings(self, goal: _Goal) -> Iterator[DecisionReview]:
        """Puts it first from the day that it arrived, and from the start of each later sprint."""
        arrival = max(self.world.work[story].arrives_on for story in goal.stories)
        stories, last_day = self.world.with_prerequisites(goal.stories), self._last_day(goal)
        days = [arrival, *(day for day in range(1, self.world.days, SPRINT_DAYS) if day > arrival)]
        for day in (day for day in days if day < last_day and not goal.is_false_alarm):
            earlier = {
                story: owner for story, owner in self._schedule.items() if self.started_on[story] < day
            }
            own = {story: self._schedule.get(story, self._quickest(story)) for story in stories}
            if own.keys() <= earlier.keys() and self._abandoned.isdisjoint(own):
                return
            sooner = self._outcome(earlier | own | self._schedule, finishing=stories)
            result = "was never done" if last_day == NOT_DONE else f"was done on day {last_day}"
            decision = f"Not putting {goal.name} first. It {result}"
            yield self._review(goal, day, decision, sooner)

    def _owners(self, goal: _Goal) -> Iterator[DecisionReview]:
        for story in goal.stories:
            owner, quickest = self._schedule.get(story), self._quickest(story)
            if owner is not None and self.played.pace(quickest, story) < self.played.pace(owner, story):
                key, team = self.scenario.stories[story].key, self.scenario.team
                decision = f"Leaving {key} to {team[owner].name}, though {team[quickest].name} is quicker"
                swapped = self._outcome(self._schedule | {story: quickest})
                yield self._review(goal, self.started_on[story], decision, swapped)

    def _quickest(self, story: int) -> int:
        """Among those who stay to the end, if any of them has the skill."""
        people, skill = self.world.people, self.world.work[story].skill
        return min(
            (index for index, person in enumerate(people) if skill in person.pace),
            key=lambda index: (people[index].gone_on is not None, people[index].pace[skill]),
        )

    def _replay(
        self, schedule: Schedule, dropped: tuple[int, ...] = (), finishing: list[int] | None = None
    ) -> Simulation:
        """Time that comes free goes to the backlog as the player left it."""
        start = self._start.fork()
        abandoned = self._abandoned.intersection(schedule).difference(finishing or ())
        for story in abandoned:
            spent = self.played.time_spent(story) * NORMAL // self.played.pace(schedule[story], story)
            start.effort_left[story] = spent
        later = {s: owner for s, owner in self._afterwards.items() if s not in schedule and s not in dropped}
        replay = play(start, schedule | later)
        if handed_over := {
            story: self._quickest(story)
            for story, owner in schedule.items()
            if self.world.people[owner].gone_on and replay.done_on[story] == NOT_DONE
        }:
            replay = play(start, schedule | handed_over | later)
        for story in abandoned:
            replay.done_on[story] = NOT_DONE
        return replay

    def _drift(self, prize: Prize, unchanged: Simulation) -> int:
        """A replay leaves out questions and switches of work. This many days put it back on the real one."""
        really, replayed = live_on(self.played, prize), live_on(unchanged, prize)
        if replayed == NOT_DONE:
            return 0
        return max(0, self.world.days + 1 - replayed) if really == NOT_DONE else really - replayed

    def _outcome(
        self, schedule: Schedule, dropped: tuple[int, ...] = (), finishing: list[int] | None = None
    ) -> _Outcome:
        replay, world = self._replay(schedule, dropped, finishing), self.world
        days = [live_on(replay, prize) + drift for prize, drift in self._drifts]
        days = [day if day <= world.days else NOT_DONE for day in days]
        return _Outcome(
            days,
            [
                earnings_if_live_on(prize, day, world.days + world.tail_days)
                for prize, day in zip(world.prizes, days, strict=True)
            ],
            sum(incident_cost(replay, incident, world.days) for incident in replay.opened),
        )

    def _review(self, goal: _Goal, day: int, decision: str, without: _Outcome) -> DecisionReview:
        changes = [kept - other for kept, other in zip(self._kept.earned, without.earned, strict=True)]
        on_incidents = without.incident_costs - self._kept.incident_costs
        effect = sum(changes) + on_incidents
        direction = 1 if effect > 0 else -1
        feature = max(range(len(changes)), key=lambda index: direction * changes[index])
        if direction * on_incidents > direction * changes[feature]:
            otherwise = f"incidents would have cost {'more' if effect > 0 else 'less'}"
        else:
            otherwise = self._fate(feature, without.live_on[feature])
        return DecisionReview(day=day, key=goal.key, decision=decision, effect=effect, otherwise=otherwise)

    def _fate(self, feature: int, day: int) -> str:
        key, due_on = self.scenario.features[feature].key, self.world.prizes[feature].due_on
        if (day <= due_on) != (self._kept.live_on[feature] <= due_on):
            return f"{key} would have {'met' if day <= due_on else 'missed'} its date"
        return f"{key} would {'not have shipped' if day == NOT_DONE else f'have shipped on day {day}'}"
