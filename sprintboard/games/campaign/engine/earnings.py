"""What a campaign has earned, from the days on which its stories were finished."""

from sprintboard.games.campaign.engine.simulation import NOT_DONE, Simulation
from sprintboard.games.campaign.engine.world import Prize


def live_on(simulation: Simulation, prize: Prize) -> int:
    """The day on which the feature's last story was finished, or `NOT_DONE`."""
    return max(map(simulation.done_on.__getitem__, prize.stories))


def feature_earnings(simulation: Simulation, prize: Prize, day: int) -> int:
    return earnings_if_live_on(prize, live_on(simulation, prize), day)


def earnings_if_live_on(prize: Prize, live: int, day: int) -> int:
    """By the end of `day`, with its contract or less its fine."""
    if live > day:
        return -prize.fine if day >= prize.due_on else 0
    return prize.daily_value * (day - live) + (prize.contract if live <= prize.due_on else -prize.fine)


def incident_cost(simulation: Simulation, incident: int, day: int) -> int:
    """By the end of `day`. The day on which it opens and the day on which it is fixed both count."""
    work = simulation.world.work[incident]
    last_day = min(simulation.done_on[incident], day, simulation.world.days)
    return work.daily_cost * max(0, last_day - work.arrives_on + 1)


def earned_by(simulation: Simulation, day: int) -> int:
    income = sum([feature_earnings(simulation, prize, day) for prize in simulation.world.prizes])
    return income - sum([incident_cost(simulation, incident, day) for incident in simulation.opened])


def final_value(simulation: Simulation) -> int:
    return earned_by(simulation, simulation.world.days + simulation.world.tail_days)


def is_live(simulation: Simulation, prize: Prize) -> bool:
    return live_on(simulation, prize) != NOT_DONE
