"""Opens a run: checks the request, freezes the agent, and creates a job for each episode."""

from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from pydantic import Field

from evaluation.agents.connecting import freeze
from evaluation.agents.lookup import find_agent, has_default_model, outside_agent
from evaluation.budgets.payers import check_payers
from evaluation.models import Agent, Run, Suite
from evaluation.ranking.standing import RANKED_SEEDS, why_not_entered
from evaluation.runs.jobs import JOBS_PER_PIECE, Slot, discard_unopened, store_jobs, suite_seed
from evaluation.runs.room import require_room_to_queue, require_room_to_store
from planning.boards.writing.pieces import writes_in_pieces
from sprintboard.accounts import quotas
from sprintboard.accounts.callers import Caller
from sprintboard.episodes.services.scenarios import fixed_scenario, reserved_ids
from sprintboard.episodes.services.starting import admitted_options, new_secret_seed
from sprintboard.errors import InvalidInput
from sprintboard.games.core.game import AnyGame
from sprintboard.games.core.registry import get_game
from sprintboard.games.core.seeding import MAX_SEED
from sprintboard.games.core.types import Options, Split
from sprintboard.web.endpoints import Body
from sprintboard.web.errors import Conflict
from sprintboard.web.limits import count_guest_episode

MAX_EPISODES = 50_000
MAX_TRIALS = 100
MAX_CONCURRENCY = 64


class RunRequest(Body):
    game: str
    agent: str = Field(min_length=1, max_length=300)
    outside: bool = Field(default=False, description="You play its episodes yourself, on secret seeds.")
    tasks: list[str] = Field(default=[], description="Default: all of the game's own.")
    seeds: int | None = Field(default=None, ge=1, le=MAX_EPISODES, description="Default: the curated boards.")
    first_seed: int = Field(default=0, ge=0, lt=MAX_SEED // 10)
    secret: bool = Field(default=False, description="Use the server's secret suite, as ranking needs.")
    split: Split = "test"
    trials: int = Field(default=1, ge=1, le=MAX_TRIALS)
    concurrency: int = Field(default=4, ge=1, le=MAX_CONCURRENCY)
    options: dict[str, Any] = {}
    use_llm_reward: bool = Field(
        default=False, description="Have a model rate the prose, apart from the score."
    )
    judge: str = Field(
        default="llm", description="The agent that rates it. On a server with no llm, the run's own model."
    )

    @property
    def has_secret_seeds(self) -> bool:
        return self.secret or self.outside

    @property
    def seeds_per_task(self) -> int:
        """0 for the curated scenarios."""
        return self.seeds or (RANKED_SEEDS if self.has_secret_seeds else 0)


def open_run(
    request: RunRequest, caller: Caller | None, *, local: bool = False, settings: dict[str, Any] | None = None
) -> Run:
    """`caller` is None on the command line. A `local` run is played by its opener, not by workers.

    `settings` replace those of the agent, for this run only.
    """
    game = get_game(request.game)
    options = admitted_options(game, request.options, caller)
    if not request.seeds_per_task and (seed := game.default_seed(options)) is not None:
        request = request.model_copy(update={"seeds": 1, "first_seed": seed})
    is_generated = request.seeds_per_task > 0
    game.check_options(options, generated=is_generated)
    task_ids = _task_ids(game, options, request, caller)
    episodes = len(task_ids) * (request.seeds_per_task or 1) * request.trials
    _check_limits(request, caller, episodes)
    if caller and not local:
        require_room_to_queue(caller.user, episodes)
        if caller.user:
            require_room_to_store(caller.user, episodes)

    # The seeds of a long run take a while to derive, so that is done before anything is locked.
    stored_options = options.model_dump(mode="json", exclude_defaults=True)
    suite = None
    if request.secret and not request.outside:
        suite, _ = Suite.objects.get_or_create(game=game.name, retired=None)
    slots = _slots(request, task_ids, suite, stored_options)
    is_stored_in_pieces = writes_in_pieces() and len(slots) > JOBS_PER_PIECE

    with transaction.atomic():
        if caller and caller.user and not local and not is_stored_in_pieces:
            _claim_room(caller.user, episodes)
        if suite and (active := lock_active_suite(game.name)) != suite:
            suite, slots = active, _slots(request, task_ids, active, stored_options)
        agent = (
            outside_agent(request.agent, caller)
            if request.outside
            else find_agent(request.agent, caller, game)
        )
        judge = _find_judge(game, request, caller, agent)
        run = Run.objects.create(
            agent=agent,
            agent_config=freeze(agent, **settings or {}).model_dump(),
            owner=caller.user if caller else None,
            game=game.name,
            rules_version=game.rules_version,
            generator_version=game.generator_version,
            split=request.split if is_generated else "train",
            options=stored_options,
            trials=request.trials,
            concurrency=request.concurrency,
            secret_seeds=request.has_secret_seeds,
            suite=suite,
            ranked=not why_not_entered(
                agent=str(agent),
                secret_seeds=request.has_secret_seeds,
                standard_options=game.rankable(options),
                has_every_task=len(task_ids) == len(game.tasks),
                seeds_per_task=request.seeds_per_task,
            ),
            local=local,
            by_guest=caller is not None and caller.user is None,
            judge=judge,
            judge_config=freeze(judge).model_dump() if judge else None,
            opening_since=timezone.now() if is_stored_in_pieces else None,
        )
        check_payers(run)
        if not is_stored_in_pieces:
            store_jobs(run, slots)
            return run
    try:
        store_jobs(run, slots)
        _finish_opening(run, episodes)
    except BaseException:
        discard_unopened(run)
        raise
    return run


def _claim_room(owner: User, episodes: int) -> None:
    quotas.lock_counts_of(owner)
    require_room_to_queue(owner, episodes)


@transaction.atomic
def _finish_opening(run: Run, episodes: int) -> None:
    """Checks what may have changed while its jobs were stored, and lets it be seen."""
    if run.owner and not run.local:
        _claim_room(run.owner, episodes)
    if run.suite and lock_active_suite(run.game) != run.suite:
        raise Conflict("The ranking suite was replaced while this run was being opened. Try again.")
    if not Run.with_unopened.filter(pk=run.pk).update(opening_since=None):
        raise Conflict("This run was deleted while it was being opened.")
    run.opening_since = None


def lock_active_suite(game: str) -> Suite:
    """The game's active suite, created on first use. It cannot be retired until this transaction ends."""
    suite, _ = Suite.objects.select_for_update().get_or_create(game=game, retired=None)
    return suite


def _task_ids(game: AnyGame, options: Options, request: RunRequest, caller: Caller | None) -> list[str]:
    """The requested tasks by their ids, not their aliases, and once each."""
    built_in = reserved_ids(game.name)
    task_ids = []
    for name in request.tasks or [task.id for task in game.tasks_for(options)]:
        if name in built_in:
            task_ids.append(game.task(name).id)
            game.check_task(task_ids[-1], options)
            continue
        task_ids.append(fixed_scenario(game.name, name, caller).id)
        if request.seeds_per_task:
            raise InvalidInput(f"'{name}' has one board, so it takes no seeds.", field="seeds")
    return list(dict.fromkeys(task_ids))


def _check_limits(request: RunRequest, caller: Caller | None, episodes: int) -> None:
    if episodes > MAX_EPISODES:
        raise InvalidInput(
            f"A run has at most {MAX_EPISODES:,} episodes; this one has {episodes:,}.", field="seeds"
        )
    if request.has_secret_seeds and request.split != "test":
        raise InvalidInput("Secret seeds belong to the test split.", field="split")
    if request.outside and request.trials > 1:
        raise InvalidInput("An outside agent gets one try at each seed.", field="trials")
    if caller and caller.user is None:
        caller.require_player()
        count_guest_episode(caller.address)
        if episodes > 1 or request.has_secret_seeds:
            caller.require_user()


def _find_judge(game: AnyGame, request: RunRequest, caller: Caller | None, player: Agent) -> Agent | None:
    if not request.use_llm_reward:
        return None
    if not game.has_prose or request.outside:
        raise InvalidInput(
            "The judge rates only documents that the server's agents write.", field="use_llm_reward"
        )
    if request.judge == "llm" and not has_default_model() and player.kind in Agent.MODEL_KINDS:
        return player
    try:
        judge = find_agent(request.judge, caller)
    except InvalidInput as error:
        raise InvalidInput(f"Choose a model as the judge. {error}", field="judge") from None
    if judge.kind == Agent.Kind.SCRIPTED:
        raise InvalidInput("The judge must be a model.", field="judge")
    return judge


def _slots(
    request: RunRequest, task_ids: list[str], suite: Suite | None, options: dict[str, Any]
) -> list[Slot]:
    """The tasks take turns, so that a partly played run is still a fair sample of them."""

    def seed_of(task_id: str, index: int) -> int:
        if request.outside:
            return new_secret_seed()
        return suite_seed(suite, task_id, index, options) if suite else request.first_seed + index

    slots = []
    for index in range(request.seeds_per_task or 1):
        for task_id in task_ids:
            seed = str(seed_of(task_id, index)) if request.seeds_per_task else ""
            slots += [Slot(task_id, seed, trial) for trial in range(request.trials)]
    return slots
