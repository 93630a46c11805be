"""The version of a published scenario that players get. Editing its tables leaves that version alone."""

from typing import Any

from sprintboard.episodes.models import Scenario
from sprintboard.episodes.services.snapshots import load_snapshot, store_snapshot
from sprintboard.games.core import types
from sprintboard.games.core.registry import get_game


def in_play_columns(scenario: types.Scenario, *, prepared: bool) -> dict[str, Any]:
    """Freezes the scenario, and gives the values that put it in play."""
    return {
        "in_play_id": store_snapshot(scenario),
        "in_play_rules": get_game(scenario.game).rules_version if prepared else None,
        "in_play_title": scenario.title,
        "in_play_difficulty": scenario.difficulty,
    }


def swap_in_play(row: Scenario, scenario: types.Scenario, *, prepared: bool) -> None:
    """Writes nothing if another version has gone into play since `row` was read."""
    columns = in_play_columns(scenario, prepared=prepared)
    Scenario.objects.filter(pk=row.pk, in_play=row.in_play_id).update(**columns)
    for name, value in columns.items():
        setattr(row, name, value)


def authored_in_play(row: Scenario) -> types.Scenario:
    scenario: types.Scenario = get_game(row.game).authored(load_snapshot(row.game, row.in_play_id))
    return scenario


def prepared_in_play(row: Scenario) -> types.Scenario:
    """Preparation waits for the first player, and is done again when the game's rules change."""
    game = get_game(row.game)
    if row.in_play_rules != game.rules_version:
        swap_in_play(row, game.prepare(authored_in_play(row)), prepared=True)
    return load_snapshot(row.game, row.in_play_id)
