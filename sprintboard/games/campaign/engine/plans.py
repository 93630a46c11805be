"""A plan says what to aim for and in what order. A schedule says who does which story."""

from dataclasses import dataclass, field

from sprintboard.games.campaign.engine.simulation import Queues, Simulation
from sprintboard.games.campaign.engine.world import DAY

Goal = tuple[int, ...]
"""The unfinished stories of one feature, cleanup or precaution, prerequisites first."""
Schedule = dict[int, int]
"""Stories in order of priority, each with the person who is to do it."""


@dataclass(frozen=True, slots=True)
class Plan:
    goals: tuple[Goal, ...]
    thrift: int = 100
    """In choosing a story's owner: what a day of their time counts for, as a percentage of a day's delay."""
    owners: dict[int, int] = field(default_factory=dict)
    """The stories whose owner is not left to that choice."""
    margin: int = 0
    """How many days early it aims to meet each date."""


def own_queues(schedule: Schedule, people: int) -> Queues:
    return [[story for story, owner in schedule.items() if owner == person] for person in range(people)]


def in_the_way(simulation: Simulation, queues: Queues) -> list[int]:
    """What to put down this morning: each story keeps someone from a ready one higher in their queue."""
    stories = []
    for story, time_needed, queue in zip(simulation.current, simulation.time_needed, queues, strict=True):
        if story is None or time_needed <= DAY or simulation.world.work[story].kind == "incident":
            continue
        for higher in queue:
            if higher == story:
                break
            if not simulation.obstacles[higher]:
                stories.append(story)
                break
    return stories


def play(start: Simulation, schedule: Schedule) -> Simulation:
    simulation, queues = start.fork(), own_queues(schedule, len(start.current))
    for story, owner in schedule.items():
        if start.time_booked[story] and start.holder(story) != owner:
            simulation.put_down(story)
    while not simulation.is_over:
        for story in in_the_way(simulation, queues):
            simulation.put_down(story)
        simulation.run(queues, 1)
    return simulation
