"""Plays the days. Given each person's queue, it decides who works on what and when it is done."""

from collections.abc import Sequence
from copy import copy
from typing import Self

from sprintboard.games.campaign.engine.world import DAY, NORMAL, OUTSIDE_SKILLS, PICKING_UP, World

Queues = Sequence[Sequence[int]]
"""For each person, the stories that they would take, first choice first."""

NOT_DONE = 10_000
"""The finishing day of an unfinished story: later than any real one."""


class Simulation:
    """The state on the morning of `day`, after its news and before its work."""

    def __init__(self, world: World, day: int = 1) -> None:
        self.world = world
        self.day = day
        self.debts = list(world.debts)

        self.done_on = [NOT_DONE] * len(world.work)
        self.finished_by: dict[int, int] = {}
        self.effort_left: dict[int, int] = {}
        """For stories that were begun and then put down."""
        self.debt_met: dict[int, int] = {}
        """For stories that debt has slowed."""
        self.times_put_down: dict[int, int] = {}
        self.time_booked = [0] * len(world.work)
        """The time spent on each story, and what whoever is at it now still needs."""
        self.obstacles = [len(work.needs) + (work.ready_on >= day) for work in world.work]
        """A story can be taken at 0. Each prerequisite counts, as does its day, and being taken."""
        self.opened: list[int] = []
        """The incidents that came about."""
        self.starts: list[tuple[int, int]] = []
        """Each story taken from a queue, and who took it."""

        self.current: list[int | None] = [None] * len(world.people)
        self.time_needed = [0] * len(world.people)
        self.interrupted: list[tuple[int, ...]] = [()] * len(world.people)
        """What each person goes back to after an incident, last one first."""
        self.time_owed = [0] * len(world.people)
        self._as_taken = [(0, 0)] * len(world.people)
        """The effort and the time that each person's story needed when they took it."""
        self._begin_day()

    @property
    def is_over(self) -> bool:
        return self.day > self.world.days

    def fork(self) -> Self:
        twin = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, list | dict):
                setattr(twin, name, value.copy())
        return twin

    def run(self, queues: Queues, days: int = NOT_DONE) -> None:
        """Work for that many days, or to the end."""
        time_needed, time_owed, present_on = self.time_needed, self.time_owed, self.world.present_on
        for day in range(self.day, min(self.day + days, self.world.days + 1)):
            finished: list[int] = []
            for person in present_on[day]:
                if time_needed[person] > DAY and not time_owed[person]:
                    time_needed[person] -= DAY
                else:
                    self._work_a_day(person, queues[person], finished)
            for story in finished:
                self.finish(story, day)
            self.day = day + 1
            self._begin_day()

    def _work_a_day(self, person: int, queue: Sequence[int], finished: list[int]) -> None:
        repaid = min(self.time_owed[person], DAY)
        self.time_owed[person] -= repaid
        time = DAY - repaid
        while time:
            story = self.current[person]
            if story is None and (story := self._take_next(person, queue)) is None:
                return
            if self.time_needed[person] > time:
                self.time_needed[person] -= time
                return
            time -= self.time_needed[person]
            self.current[person], self.time_needed[person] = None, 0
            self.finished_by[story] = person
            finished.append(story)

    def _take_next(self, person: int, queue: Sequence[int]) -> int | None:
        if waiting := self.interrupted[person]:
            self.interrupted[person] = waiting[:-1]
            self._begin(waiting[-1], person)
            return waiting[-1]
        obstacles = self.obstacles
        for story in queue:
            if not obstacles[story]:
                obstacles[story] = 1
                self.starts.append((story, person))
                self._begin(story, person)
                return story
        return None

    def _begin(self, story: int, person: int) -> None:
        work, effort = self.world.work[story], self.effort_left.pop(story, None)
        if effort is None:
            effort = self.effort_in_debt(story)
            if effort != work.effort:
                self.debt_met[story] = self.debts[work.module or 0]
        self.current[person] = story
        self.time_needed[person] = max(1, effort * self.pace(person, story) // NORMAL)
        self.time_booked[story] += self.time_needed[person]
        self._as_taken[person] = effort, self.time_needed[person]

    def effort_in_debt(self, story: int) -> int:
        work = self.world.work[story]
        if work.module is None or work.kind == "cleanup":
            return work.effort
        return work.effort * self.debts[work.module] // NORMAL

    def pace(self, person: int, story: int) -> int:
        return self.world.people[person].pace.get(self.world.work[story].skill, OUTSIDE_SKILLS)

    def finish(self, story: int, day: int) -> None:
        self.done_on[story] = day
        for waiting in self.world.unblocks[story]:
            self.obstacles[waiting] -= 1
        work = self.world.work[story]
        if work.kind == "cleanup" and work.module is not None:
            self.debts[work.module] = NORMAL

    def _begin_day(self) -> None:
        world = self.world
        if self.day in world.leavers_by_day:
            for person in world.leavers_by_day[self.day]:
                self._hand_over(person)
        for story in world.ready_by_day.get(self.day, ()):
            work = world.work[story]
            if work.kind != "incident":
                self.obstacles[story] -= 1
            elif work.prevented_by is None or self.done_on[work.prevented_by] == NOT_DONE:
                self.opened.append(story)
                self._call_out(story)

    def _hand_over(self, leaver: int) -> None:
        for story in self.in_hand(leaver):
            self.put_down(story)
            if self.world.work[story].kind == "incident":
                self._call_out(story)

    def _call_out(self, incident: int) -> None:
        """The first who is here, has the skill and has no other incident takes it, or the next best."""
        world, skill = self.world, self.world.work[incident].skill

        def unfitness(person: int) -> tuple[bool, ...]:
            someone, story = world.people[person], self.current[person]
            return (
                someone.has_left(self.day),
                not someone.is_present(self.day),
                skill not in someone.pace,
                story is not None and world.work[story].kind == "incident",
            )

        self.interrupt(min(range(len(world.people)), key=unfitness), incident)

    def interrupt(self, person: int, story: int) -> None:
        """The person takes the story at once, and goes back to their own afterwards."""
        if (own := self.current[person]) is not None:
            self._pause(person, own)
            self.interrupted[person] += (own,)
        self.obstacles[story] = 1
        self._begin(story, person)

    def resume(self, person: int, story: int, effort: int) -> None:
        """For a simulation that joins a campaign part way: the person is in the middle of this story."""
        self.effort_left[story] = effort
        self.interrupt(person, story)
        self._as_taken[person] = (0, 0)

    def in_hand(self, person: int) -> tuple[int, ...]:
        current = self.current[person]
        return self.interrupted[person] if current is None else (*self.interrupted[person], current)

    def holder(self, story: int) -> int | None:
        return next((person for person in range(len(self.current)) if story in self.in_hand(person)), None)

    def time_spent(self, story: int) -> int:
        is_at_work = story in self.current
        return self.time_booked[story] - (self.time_needed[self.current.index(story)] if is_at_work else 0)

    def time_left(self, story: int) -> int:
        """For a begun story: at the pace of whoever has it, or at the normal pace."""
        person = self.holder(story)
        if person is None:
            return self.effort_left[story]
        if self.current[person] == story:
            return self.time_needed[person]
        return self.effort_left[story] * self.pace(person, story) // NORMAL

    def put_down(self, story: int) -> None:
        """Whoever has the story lets go of it. The work done on it is kept."""
        person = self.holder(story)
        if person is None:
            return
        if self.current[person] == story:
            self._pause(person, story)
        self.interrupted[person] = tuple(other for other in self.interrupted[person] if other != story)
        self.obstacles[story] = 0

    def _pause(self, person: int, story: int) -> None:
        needed = self.time_needed[person]
        self.time_booked[story] -= needed
        effort, needed_at_first = self._as_taken[person]
        if needed == needed_at_first:
            self.effort_left[story] = effort
        else:
            self.effort_left[story] = needed * NORMAL // self.pace(person, story) + PICKING_UP
            self.times_put_down[story] = self.times_put_down.get(story, 0) + 1
        self.current[person], self.time_needed[person] = None, 0

    def take_time(self, time: int) -> None:
        """Share some time out among those who are here, to be made up before any other work."""
        people = self.world.present_on[self.day] or range(len(self.current))
        for turn, person in enumerate(people):
            self.time_owed[person] += (time + turn) // len(people)
