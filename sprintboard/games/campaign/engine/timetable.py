"""Drafts a plan's schedule and guesses its value, close to what playing it gives and about five times faster.

A moment here is a person's own: so much of their time from the start. Their calendar turns it into a day.
"""

from bisect import bisect_left
from typing import NamedTuple

from sprintboard.games.campaign.engine.calendars import Calendar, calendars
from sprintboard.games.campaign.engine.plans import Goal, Plan, Schedule
from sprintboard.games.campaign.engine.simulation import NOT_DONE, Simulation
from sprintboard.games.campaign.engine.world import DAY, NORMAL, PICKING_UP

Diary = tuple[int, int, int]
"""When a person is next free, and the start and length of their last gap before then."""

_MISSES = 3
"""Drafting ends when this many goals have not fitted."""


class Draft(NamedTuple):
    value: int
    schedule: Schedule
    goals_tried: int


class Taker(NamedTuple):
    """Someone who could do a story, and how long they would take with and without its module's cleanup."""

    person: int
    calendar: Calendar
    time: int
    time_in_debt: int


class Timetable:
    def __init__(self, start: Simulation, typical: Plan) -> None:
        """The typical plan shows what the team's time is worth."""
        self.start, self.world = start, start.world
        work, own_time = self.world.work, calendars(start)
        self.takers = [self._takers(story, own_time) for story in range(len(work))]
        cleanups = {each.module: story for story, each in enumerate(work) if each.kind == "cleanup"}
        self._facts = [
            (max(each.ready_on, start.day) - 1, each.needs, cleanups.get(each.module, story))
            for story, each in enumerate(work)
        ]
        self._dangers: list[tuple[int, int, int]] = []
        """Each precaution, its last useful day, and the cost of going without it."""
        self._price_dangers(typical)

    def _takers(self, story: int, own_time: list[Calendar]) -> list[Taker]:
        start, work, holder = self.start, self.world.work[story], self.start.holder(story)
        if holder is not None:
            effort = in_debt = start.time_left(story) * NORMAL // start.pace(holder, story) + PICKING_UP
        elif story in start.effort_left:
            effort = in_debt = start.effort_left[story]
        else:
            effort, in_debt = work.effort, start.effort_in_debt(story)
        takers = []
        for index, (person, calendar) in enumerate(zip(self.world.people, own_time, strict=True)):
            if index == holder:
                takers.append(Taker(index, calendar, start.time_left(story), start.time_left(story)))
            elif pace := person.pace.get(work.skill):
                times = (max(1, effort * pace // NORMAL), max(1, in_debt * pace // NORMAL))
                takers.append(Taker(index, calendar, *times))
        return takers

    def _price_dangers(self, typical: Plan) -> None:
        """An incident costs its daily price, and also what its repairer would have earned meanwhile."""
        world, day = self.world, self.start.day
        paid_until = world.days + world.tail_days
        days_left = max(1, world.days - day + 1)
        # What a day of one person's work adds to the daily income.
        income = self.draft(typical).value / (
            len(world.people) * days_left * (world.tail_days + days_left / 2)
        )
        for danger in (world.work[incident] for incident in world.incidents):
            if danger.prevented_by is not None and danger.ready_on > day:
                daily = danger.daily_cost + income * (paid_until - danger.ready_on)
                cost = round(daily * (danger.effort + PICKING_UP) / DAY)
                self._dangers.append((danger.prevented_by, danger.ready_on - 1, cost))

    def draft(self, plan: Plan) -> Draft:
        done_on, diaries = self.start.done_on.copy(), [(0, 0, 0)] * len(self.world.people)
        schedule: Schedule = {}
        tried = misses = 0
        for goal in plan.goals:
            tried += 1
            booked, placed = diaries.copy(), len(schedule)
            if self._book(goal, plan, booked, schedule, done_on):
                diaries = booked
                continue
            while len(schedule) > placed:
                done_on[schedule.popitem()[0]] = NOT_DONE
            misses += 1
            if misses == _MISSES:
                break
        return Draft(self._value(done_on, plan.margin), schedule, tried)

    def _book(
        self, goal: Goal, plan: Plan, diaries: list[Diary], schedule: Schedule, done_on: list[int]
    ) -> bool:
        """Gives each story to whoever delays the goal least for the time spent. False if one does not fit."""
        last_day, thrift, owners, goal_day = self.world.days, plan.thrift, plan.owners, 0
        for story in goal:
            if story in schedule:
                continue
            waits_until, needs, cleanup = self._facts[story]
            for need in needs:
                if done_on[need] > waits_until:
                    waits_until = done_on[need]
            if waits_until >= last_day:
                return False
            cleaned_on, least, best = done_on[cleanup], NOT_DONE * NOT_DONE, None
            for person, calendar, time_if_clean, time_in_debt in self.takers[story]:
                if story in owners and owners[story] != person:
                    continue
                ready_at, (free_at, gap_at, gap) = calendar[waits_until], diaries[person]
                fills_gap = gap and ready_at <= gap_at
                begin = gap_at if fills_gap else ready_at if ready_at > free_at else free_at
                is_clean = cleaned_on <= last_day and calendar[cleaned_on] <= begin
                time = time_if_clean if is_clean else time_in_debt
                end = free_at + PICKING_UP + time - gap if fills_gap and time > gap else begin + time
                day = bisect_left(calendar, end)
                cost = (day if day > goal_day else goal_day) * DAY * NORMAL + time * thrift + day
                if cost < least and day <= last_day:
                    least, best = cost, (person, begin, end, day)
            if best is None:
                return False
            person, begin, end, day = best
            diaries[person] = _with_booking(diaries[person], begin, end)
            schedule[story], done_on[story] = person, day
            if day > goal_day:
                goal_day = day
        return True

    def _value(self, done_on: list[int], margin: int) -> int:
        """Leaves out what no plan can change. A fine that is avoided counts as a gain."""
        value, paid_until = 0, self.world.days + self.world.tail_days
        for prize in self.world.prizes:
            live_on = 0
            for story in prize.stories:
                if done_on[story] > live_on:
                    live_on = done_on[story]
                    if live_on == NOT_DONE:
                        break
            else:
                value += prize.daily_value * (paid_until - live_on)
                if live_on + margin <= prize.due_on:
                    value += prize.contract + prize.fine
        return value - sum([cost for story, day, cost in self._dangers if done_on[story] + margin > day])


def _with_booking(diary: Diary, begin: int, end: int) -> Diary:
    free_at, gap_at, gap = diary
    if begin > free_at:
        return end, free_at, begin - free_at
    if begin == free_at:
        return end, gap_at, gap
    return (end, 0, 0) if end > free_at else (free_at, end, gap_at + gap - end)
