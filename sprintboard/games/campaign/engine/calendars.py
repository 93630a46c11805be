"""The time that absences and incidents leave each person for planned work."""

from itertools import accumulate

from sprintboard.games.campaign.engine.simulation import NOT_DONE, Simulation
from sprintboard.games.campaign.engine.world import DAY, PICKING_UP

Calendar = list[int]
"""For each day, all the time that a person has had by its end."""


def calendars(start: Simulation) -> list[Calendar]:
    world, found = start.world, []
    for person, (owed, lost_on) in enumerate(zip(start.time_owed, _lost_to_incidents(start), strict=True)):
        time_on = [0] * (world.days + 1)
        for day in range(start.day, world.days + 1):
            owed += lost_on[day]
            if person in world.present_on[day]:
                time_on[day], owed = max(0, DAY - owed), max(0, owed - DAY)
        found.append(list(accumulate(time_on)))
    return found


def _lost_to_incidents(start: Simulation) -> list[list[int]]:
    """By person and day, if every precaution is taken.

    Incidents go to the same people whatever else they do, so a run with no other work shows them.
    """
    world, idle = start.world, start.fork()
    for story, work in enumerate(world.work):
        if work.kind != "incident":
            idle.put_down(story)
        if work.kind == "precaution":
            idle.done_on[story] = 0
    idle.run([()] * len(world.people))

    lost = [[0] * (world.days + 2) for _ in world.people]
    for incident in idle.opened:
        person = idle.finished_by.get(incident, idle.holder(incident))
        if person is not None and start.done_on[incident] == NOT_DONE:
            interruption = 0 if incident in start.opened else PICKING_UP
            repair = idle.time_booked[incident] - start.time_spent(incident)
            lost[person][max(start.day, world.work[incident].ready_on)] += interruption + repair
    return lost
