"""Starts episodes."""

import secrets
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StrictInt, ValidationError

from sprintboard.accounts.callers import Caller
from sprintboard.episodes.models import Episode
from sprintboard.episodes.plugins import plugin_for
from sprintboard.episodes.services.counting import count_episode
from sprintboard.episodes.services.ranking import why_unranked
from sprintboard.episodes.services.replay import under_current_rules
from sprintboard.episodes.services.scenarios import fixed_scenario, reserved_ids
from sprintboard.episodes.services.snapshots import snapshot_of
from sprintboard.episodes.services.stepping import LoadedEpisode, NewEpisode, commit
from sprintboard.errors import InvalidInput, invalid_input
from sprintboard.games.core.environment import Environment
from sprintboard.games.core.game import AnyGame
from sprintboard.games.core.registry import get_game
from sprintboard.games.core.seeding import check_seed
from sprintboard.games.core.types import Mode, Split
from sprintboard.parsing import find_flaw
from sprintboard.web.errors import Conflict

SECRET_SEED_BITS = 128


class StartRequest(BaseModel):
    """A game's own options, such as `size` or `roles`, go beside these fields."""

    model_config = ConfigDict(extra="allow")

    game: str
    task_id: str | None = Field(default=None, description="Default: the game's first task.")
    seed: Annotated[StrictInt, Field(ge=0)] | Literal["secret"] | None = Field(
        default=None, description='None plays the curated scenario. "secret" has the server choose.'
    )
    split: Split = "train"
    mode: Mode = "train"

    @classmethod
    def read(cls, data: object) -> Self:
        if flaw := find_flaw(data):
            raise InvalidInput(f"The request {flaw}.")
        if isinstance(data, Mapping) and data.get("seed") != "secret":
            check_seed(data.get("seed"))
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise invalid_input(error) from None


def new_secret_seed() -> int:
    return secrets.randbits(SECRET_SEED_BITS)


def start_episode(caller: Caller, request: StartRequest, *, label: str = "") -> LoadedEpisode:
    return commit_new(draft_episode(caller, request, label=label))


def draft_episode(caller: Caller, request: StartRequest, *, label: str = "") -> NewEpisode:
    """An episode that is ready to commit. The socket commits it together with other sockets' writes."""
    caller.require_player()
    count_episode(caller)
    is_secret = request.seed == "secret"
    seed = new_secret_seed() if request.seed == "secret" else request.seed
    env = build_environment(request, seed, caller)
    return _new_episode(
        env,
        owner=caller.user,
        secret_seed=is_secret,
        ranked=not why_unranked(
            mode=env.mode,
            secret_seed=is_secret,
            split=env.split,
            standard_options=env.game.rankable(env.options),
            signed_in=caller.user is not None,
        ),
        label=label,
        label_scope=caller.guest_key if label else "",
    )


def practise_again(caller: Caller, earlier: Episode) -> LoadedEpisode:
    """A practice episode on the very scenario that an earlier one froze."""
    if obstacle := why_not_again(earlier):
        raise Conflict(obstacle)
    count_episode(caller)
    return store_episode(under_current_rules(earlier, mode="practice"), owner=caller.user)


def why_not_again(episode: Episode) -> str:
    """Empty if its scenario may be practised."""
    game = get_game(episode.game)
    if not episode.finished:
        return "The episode is not over, and practising its scenario would show what is still to come."
    if episode.staff_only:
        return "Its scenario is in a ranking suite that is still in use."
    if (episode.rules_version, episode.generator_version) != (game.rules_version, game.generator_version):
        return "Its scenario belongs to an earlier version of the game."
    return ""


def admitted_options(game: AnyGame, given: Mapping[str, Any], caller: Caller | None) -> Any:
    """Every way to start an episode or a run reads its options here."""
    return plugin_for(game.name).admit_options(game.read_options(given), caller)


def build_environment(request: StartRequest, seed: int | None, caller: Caller | None) -> Environment:
    game = get_game(request.game)
    options = admitted_options(game, request.model_extra or {}, caller)
    seed = game.default_seed(options) if seed is None else seed
    game.check_options(options, generated=seed is not None)
    task_id = game.tasks_for(options)[0].id if request.task_id is None else request.task_id
    if seed is not None and task_id in reserved_ids(game.name):
        scenario = game.generated(task_id, request.split, seed, options)
    else:
        scenario = fixed_scenario(game.name, task_id, caller)
        if seed is not None:
            raise InvalidInput(f"'{scenario.id}' has one board, so it takes no seed.", field="seed")
    env = Environment(game, scenario, mode=request.mode, options=options, split=request.split, seed=seed)
    env.reset()
    return env


def store_episode(env: Environment, **fields: Any) -> LoadedEpisode:
    """Stores an environment that was just reset. `fields` are set on its `Episode`."""
    return commit_new(_new_episode(env, **fields))


def commit_new(new: NewEpisode) -> LoadedEpisode:
    commit([new])
    return new.loaded


def _new_episode(env: Environment, **fields: Any) -> NewEpisode:
    snapshot = snapshot_of(env.scenario)
    episode = Episode(
        game=env.game.name,
        rules_version=env.game.rules_version,
        generator_version=env.game.generator_version,
        task_id=env.scenario.id,
        title=env.game.episode_title(env.scenario, env.options),
        seed="" if env.seed is None else str(env.seed),
        split=env.split,
        mode=env.mode,
        options=env.options.model_dump(mode="json", exclude_defaults=True),
        snapshot_id=snapshot.digest,
        **fields,
    )
    return NewEpisode(LoadedEpisode(episode, env), snapshot)
