"""Reads the forms that start an episode and make a move."""

import secrets
from typing import Any

from django.http import QueryDict

from sprintboard.episodes.models import Episode
from sprintboard.episodes.plugins import plugin_for
from sprintboard.episodes.services.ranking import why_unranked
from sprintboard.episodes.services.scenarios import reserved_ids
from sprintboard.episodes.services.starting import StartRequest
from sprintboard.errors import InvalidInput
from sprintboard.games.core.registry import get_game

# Short enough for a person to note down and type again.
RANDOM_SEED_LIMIT = 1_000_000
# A secret seed has 128 bits, so a seed this long was copied from an exam's result.
LEAST_SECRET_SEED = 2**64
MAX_SEED_DIGITS = 100
MAX_STEP_DIGITS = 9


def start_request(form: QueryDict) -> StartRequest:
    """The episode that a start form asks for."""
    game = get_game(form.get("game", ""))
    fields: dict[str, Any] = {
        "game": game.name,
        "task_id": form.get("task_id"),
        "mode": form.get("mode", "exam"),
    }
    variants = {name: options for name, _, options in plugin_for(game.name).start_options()}
    fields |= variants.get(form.get("variant", ""), {})
    fields |= {name: form[name] for name in game.options_type.model_fields if form.get(name)}

    scenario_kind = form.get("board")
    typed_seed = form.get("seed", "").strip()
    if scenario_kind == "ranked":
        if typed_seed:
            raise InvalidInput("The server chooses a secret seed. Clear yours, or choose another scenario.")
        fields |= {"seed": "secret", "split": "test"}
    elif typed_seed:
        if not (typed_seed.isdecimal() and len(typed_seed) <= MAX_SEED_DIGITS):
            raise InvalidInput("A seed is a whole number, as a result page shows it.", field="seed")
        usual_split = "test" if int(typed_seed) >= LEAST_SECRET_SEED else "train"
        fields |= {"seed": int(typed_seed), "split": form.get("split") or usual_split}
    elif scenario_kind == "fresh":
        fields |= {"seed": secrets.randbelow(RANDOM_SEED_LIMIT), "split": form.get("split") or "train"}
    return StartRequest.read(fields)


def similar_request(episode: Episode) -> StartRequest:
    """The same task and settings, on a new seed if the task has a generator."""
    fields = episode.options | {
        "game": episode.game,
        "task_id": episode.task_id,
        "split": episode.split,
        "mode": episode.mode,
    }
    if episode.task_id in reserved_ids(episode.game):
        fields["seed"] = "secret" if episode.secret_seed else secrets.randbelow(RANDOM_SEED_LIMIT)
    return StartRequest.read(fields)


def similar_is_ranked(episode: Episode) -> bool:
    """Whether `similar_request` gives a user a ranked exam. It may even if this one, a guest's, was not."""
    return episode.ranked or not why_unranked(
        mode=episode.mode,
        secret_seed=episode.secret_seed,
        split=episode.split,
        standard_options=not episode.options,
    )


def expected_step(form: QueryDict) -> int:
    """The step count that the page showed. It keeps a stale page or a double click from making a move."""
    digits = form.get("expected_step", "")
    if not (digits.isdecimal() and len(digits) <= MAX_STEP_DIGITS):
        raise InvalidInput("The form did not say which step it is for.", field="expected_step")
    return int(digits)
