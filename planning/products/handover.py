"""What a finished plan becomes: a zip of Markdown files, a sprint board and a campaign."""

import io
import zipfile
from collections.abc import Collection, Sequence
from functools import partial
from random import Random
from typing import Any
from uuid import UUID

from planning.products.as_campaign import campaign_fields, title_of
from sprintboard.accounts.callers import Caller
from sprintboard.episodes.models import Episode
from sprintboard.episodes.services.access import find_episode
from sprintboard.episodes.services.counting import count_episode
from sprintboard.episodes.services.reading import debrief_of, episode_status
from sprintboard.episodes.services.starting import store_episode
from sprintboard.errors import ScenarioError, shorten
from sprintboard.games.campaign.engine.hindsight import QUICK_TRIES, find_hindsight
from sprintboard.games.campaign.game import GAME as CAMPAIGN
from sprintboard.games.campaign.scenario import CampaignScenario
from sprintboard.games.core.environment import Environment
from sprintboard.games.core.game import AnyGame
from sprintboard.games.core.seeding import derive_rng
from sprintboard.games.core.types import Scenario
from sprintboard.games.product.items import Item
from sprintboard.games.product.reading.submission import items_of
from sprintboard.games.product.views import ProductDebrief
from sprintboard.games.sprint.game import GAME as SPRINT
from sprintboard.games.sprint.scenario import SprintScenario
from sprintboard.web.errors import Conflict, NotFound

MAX_STORIES = 200
MAX_DRAWS = 20
# An idea of the user's own has no desk to give these.
DEFAULT_TEAM, DEFAULT_CAPACITY = ("Developer",), 10


def zip_of(caller: Caller, episode_id: UUID) -> bytes:
    """The documents, from the stored last observation, which opens under any rules version."""
    observation = episode_status(_finished_episode(caller, episode_id)).observation
    assert isinstance(observation, dict)
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as files:
        for number, document in enumerate(observation["documents"], start=1):
            if document["version"]:
                files.writestr(f"{number}-{document['name']}.md", f"{document['content']}\n")
    return archive.getvalue()


def start_first_sprint(caller: Caller, episode_id: UUID) -> Episode:
    """A new practice episode of the sprint game, on an approved plan's tasks."""
    return _start_practice(caller, SPRINT, as_sprint(_plan_of(caller, episode_id)))


def start_campaign(caller: Caller, episode_id: UUID) -> Episode:
    """A new practice campaign on an approved plan. One plan always gets the same invented numbers."""
    plan = _plan_of(caller, episode_id)
    count_episode(caller)
    return _start_practice(caller, CAMPAIGN, as_campaign(plan, derive_rng("plan", episode_id.hex)))


def _plan_of(caller: Caller, episode_id: UUID) -> ProductDebrief:
    debrief = debrief_of(_finished_episode(caller, episode_id))
    if not isinstance(debrief, ProductDebrief):
        raise NotFound("That episode has no product plan.")
    return debrief


def _start_practice(caller: Caller, game: AnyGame, scenario: Scenario) -> Episode:
    env = Environment(game, scenario, mode="practice")
    env.reset()
    return store_episode(env, owner=caller.user).episode


def _items(debrief: ProductDebrief, name: str) -> Sequence[Item]:
    return next(items_of(document) for document in debrief.documents if document.name == name)


def _approved_tasks(debrief: ProductDebrief, purpose: str) -> Sequence[Item]:
    tasks = _items(debrief, "TASKS")
    if debrief.phase != "approved" or not 1 <= len(tasks) <= MAX_STORIES:
        raise Conflict(f"{purpose} needs an approved plan with 1 to {MAX_STORIES} tasks.")
    return tasks


def as_campaign(debrief: ProductDebrief, rng: Random) -> CampaignScenario:
    """A campaign is scored against the autopilot, so the numbers are drawn until a better plan exists."""
    draw = partial(
        campaign_fields,
        tasks=_approved_tasks(debrief, "A campaign"),
        requirements=_items(debrief, "PRD"),
        milestones=_items(debrief, "ROADMAP"),
        team=debrief.team or DEFAULT_TEAM,
        capacity=debrief.capacity or DEFAULT_CAPACITY,
    )
    try:
        for _ in range(MAX_DRAWS):
            scenario = CAMPAIGN.read_scenario(draw(rng=rng))
            glance = find_hindsight(scenario, QUICK_TRIES)
            if glance.value > glance.autopilot:
                return CAMPAIGN.prepare(scenario)
    except ScenarioError as error:
        raise Conflict(f"The plan cannot be opened as a campaign. {error}") from None
    raise Conflict("The plan leaves no choice of what to build first, so it makes no campaign.")


def as_sprint(debrief: ProductDebrief) -> SprintScenario:
    """An empty first sprint, with the tasks in its backlog. The team's capacity is its velocity."""
    tasks = _approved_tasks(debrief, "A sprint board")
    task_ids = {task.id for task in tasks}
    capacity = debrief.capacity or DEFAULT_CAPACITY
    steps = 2 * len(tasks) + 6
    board = {
        "id": "first_sprint",
        "title": "The plan's first sprint",
        "product": shorten(debrief.description.partition(". ")[0].rstrip("."), 200),
        "alert": "The plan is approved, and nothing is scheduled yet.",
        "budget": steps,
        "max_steps": steps,
        "maximise_value": True,
        "velocity": [capacity],
        "developers": [{"name": name, "capacity": capacity} for name in debrief.team or DEFAULT_TEAM],
        "stories": [_as_story(task, task_ids) for task in tasks],
    }
    return SPRINT.prepare(SPRINT.read_scenario(board))


def _as_story(task: Item, task_ids: Collection[str]) -> dict[str, Any]:
    return {
        "key": task.id,
        "title": title_of(task),
        "description": task.text[:5_000],
        "estimate": task.points,
        "value": task.points or 1,
        "depends_on": [other for other in task.after if other in task_ids and other != task.id],
    }


def _finished_episode(caller: Caller, episode_id: UUID) -> Episode:
    episode = find_episode(caller, episode_id)
    if episode.game != "product":
        raise NotFound("That episode has no product plan.")
    if not episode.finished:
        raise Conflict("The episode is not over, so its plan is not ready.")
    return episode
