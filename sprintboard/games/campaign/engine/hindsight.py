"""The two ends of a campaign's scale: what doing nothing earns, and the best play that a search can find."""

from dataclasses import replace

from sprintboard.games.campaign.engine.earnings import final_value
from sprintboard.games.campaign.engine.planner import Planner
from sprintboard.games.campaign.engine.plans import Schedule, in_the_way, own_queues
from sprintboard.games.campaign.engine.project import Decision, Project
from sprintboard.games.campaign.engine.simulation import Simulation
from sprintboard.games.campaign.engine.world import World, true_world
from sprintboard.games.campaign.scenario import CampaignScenario, Hindsight
from sprintboard.games.core.seeding import derive_rng

TRIES = 7_500
"""A count and not a time, so that every machine finds the same plan."""
QUICK_TRIES = 300
_MARGINS = (0, 1, 2, 0, 1)
"""A search for each. A draft can be a day or two out, which is costly next to a date."""


def autopilot(world: World) -> Simulation:
    project = Project(world)
    project.work_to_the_end()
    return project.simulation


def find_hindsight(scenario: CampaignScenario, tries: int = TRIES) -> Hindsight:
    world = true_world(scenario)
    planner = Planner(Simulation(world), derive_rng("campaign", "hindsight"))
    for_polish = tries // 3
    plans = [
        planner.improve(replace(planner.first_plan, margin=margin), (tries - for_polish) // len(_MARGINS))
        for margin in _MARGINS
    ]
    plans.append(planner.polish(max(plans, key=planner.played_value), for_polish))
    schedules = [{}, *map(planner.schedule, plans)]
    values = [final_value(follow_to_the_end(world, schedule)) for schedule in schedules]
    best = schedules[values.index(max(values))]
    return Hindsight(
        value=max(values),
        autopilot=values[0],
        schedule=tuple((scenario.stories[story].key, scenario.team[who].name) for story, who in best.items()),
    )


def hindsight_schedule(scenario: CampaignScenario) -> Schedule:
    stories = {story.key: index for index, story in enumerate(scenario.stories)}
    people = {developer.name: index for index, developer in enumerate(scenario.team)}
    return {stories[key]: people[name] for key, name in scenario.scale.schedule}


def follow_to_the_end(world: World, schedule: Schedule) -> Simulation:
    project = Project(world)
    while not project.simulation.is_over:
        keep_to(schedule, project)
        project.work_a_day()
    return project.simulation


def keep_to(schedule: Schedule, project: Project) -> list[Decision]:
    """Makes this morning's decisions, and gives them. They are a player's own, so a player can match them."""
    world, simulation, made = project.world, project.simulation, []

    def decide(decision: Decision) -> None:
        if decision.stories:
            project.decide(decision)
            made.append(decision)

    arrived = set(project.order)
    order = [story for story in schedule if story in arrived]
    if order != project.order[: len(order)]:
        decide(Decision("rank", tuple(order)))
    queues = own_queues({story: schedule[story] for story in order}, len(world.people))
    decide(Decision("unassign", tuple(in_the_way(simulation, queues))))
    for person, queue in enumerate(queues):
        if not world.people[person].has_left(project.day):
            unowned = (
                story for story in queue if story not in project.owners and simulation.holder(story) is None
            )
            decide(Decision("assign", tuple(unowned), person))
    return made
