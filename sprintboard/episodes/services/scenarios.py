"""Moves scenarios between the tables and the scenario format, and seeds the built-in ones."""

import json
import logging
from collections.abc import Iterable
from itertools import count

from django.db import transaction
from pydantic_core import to_json

from sprintboard.accounts.callers import Caller
from sprintboard.episodes.models import Scenario
from sprintboard.episodes.plugins import plugin_for, private_scenario
from sprintboard.episodes.services.in_play import (
    authored_in_play,
    in_play_columns,
    prepared_in_play,
    swap_in_play,
)
from sprintboard.episodes.services.snapshots import digest_of, load_snapshot, store_snapshot
from sprintboard.errors import InvalidInput, ScenarioError, shorten
from sprintboard.games.core import types
from sprintboard.games.core.registry import game_names, get_game
from sprintboard.games.core.scenario_files import dump_scenario
from sprintboard.web.errors import Conflict, NotFound
from sprintboard.yaml_files import write_yaml

logger = logging.getLogger(__name__)


def create_scenario(scenario: types.Scenario) -> Scenario:
    """Stores a draft. If its id is taken, a number is added to it."""
    return _store(scenario, slug=_free_slug(scenario))


@transaction.atomic
def _store(scenario: types.Scenario, **fields: object) -> Scenario:
    return plugin_for(scenario.game).store(
        scenario, game=scenario.game, title=scenario.title, difficulty=scenario.difficulty, **fields
    )


def reserved_ids(game: str) -> set[str]:
    """The ids and aliases of the game's own tasks."""
    return {name for task in get_game(game).tasks for name in (task.id, *task.aliases)}


def _free_slug(scenario: types.Scenario) -> str:
    taken = set(Scenario.objects.filter(game=scenario.game).values_list("slug", flat=True))
    taken |= reserved_ids(scenario.game)
    if scenario.id not in taken:
        return scenario.id
    numbered = (f"{scenario.id[:70]}_{number}" for number in count(2))
    return next(slug for slug in numbered if slug not in taken)


def retitled(scenario: types.Scenario, remark: str) -> types.Scenario:
    """For a copy: with a title that no other scenario of its game has."""
    taken = set(Scenario.objects.filter(game=scenario.game).values_list("title", flat=True))
    remarks = (remark if number == 1 else f"{remark} {number}" for number in count(1))
    titles = (f"{scenario.title[:170]} ({each})" for each in remarks)
    return scenario.model_copy(update={"title": next(title for title in titles if title not in taken)})


def _fields(row: Scenario) -> dict[str, object]:
    """A scenario's rows as data in the scenario format."""
    plugin = plugin_for(row.game)
    child_row = row if isinstance(row, plugin.model) else plugin.model._default_manager.get(pk=row.pk)
    common = {"game": row.game, "id": row.slug, "title": row.title, "difficulty": row.difficulty}
    return plugin.load(child_row) | common


def tables_digest(row: Scenario) -> str:
    return digest_of(to_json(_fields(row)))


def as_authored(row: Scenario) -> types.Scenario:
    scenario: types.Scenario = get_game(row.game).read_scenario(_fields(row))
    return scenario


def as_prepared(row: Scenario) -> types.Scenario:
    """The rows as they are now, ready to play. Preparation is redone only when they have changed."""
    game, fields = get_game(row.game), _fields(row)
    digest = digest_of(to_json([game.rules_version, fields]))
    if digest == row.rows_digest and row.prepared_id:
        return load_snapshot(row.game, row.prepared_id)
    scenario: types.Scenario = game.prepare(game.read_scenario(fields))
    row.rows_digest, row.prepared_id = digest, store_snapshot(scenario)
    Scenario.objects.filter(pk=row.pk).update(rows_digest=digest, prepared=row.prepared_id)
    return scenario


def as_file(row: Scenario) -> str:
    """The tables in YAML. An unfinished scenario is written as far as it goes."""
    fields = _fields(row)
    try:
        return dump_scenario(get_game(row.game).read_scenario(fields))
    except ScenarioError as error:
        header = {"format": 1, **{name: fields[name] for name in ("game", "id", "title", "difficulty")}}
        return f"# Unfinished. {error}\n{write_yaml(header | fields)}"


def as_published(row: Scenario) -> types.Scenario:
    if row.in_play_id is None:
        _freeze(row)
    return prepared_in_play(row)


def _freeze(row: Scenario) -> None:
    """For a scenario that an earlier release published, which played its tables as they stood."""
    game = get_game(row.game)
    try:
        swap_in_play(row, as_prepared(row), prepared=True)
    except ScenarioError:
        # An edit has broken it. What was last played is its last good version, or else its fixture.
        if row.prepared_id:
            swap_in_play(row, load_snapshot(row.game, row.prepared_id), prepared=False)
        elif row.built_in and row.slug in reserved_ids(row.game):
            swap_in_play(row, game.curated_file(row.slug), prepared=False)
        else:
            raise


def list_tasks(game: str) -> list[types.Task]:
    """The game's own tasks, then the published scenarios of authors."""
    own_tasks = get_game(game).tasks
    authored = Scenario.objects.filter(game=game, published=True, built_in=False)
    return [*own_tasks, *map(_as_task, authored)]


def _as_task(row: Scenario) -> types.Task:
    summary = "An authored scenario. It has one board, so it takes no seed."
    title, difficulty = row.in_play_title or row.title, row.in_play_difficulty or row.difficulty
    return types.Task.model_validate(
        {"id": row.slug, "title": title, "difficulty": difficulty, "summary": summary}
    )


def fixed_scenario(game: str, task_id: str, caller: Caller | None) -> types.Scenario:
    """The scenario that a task has with no seed. `caller` is None on the command line, which opens any."""
    is_guest = caller is not None and caller.user is None
    private = None if is_guest else private_scenario(game, task_id, caller.user if caller else None)
    if private:
        return private
    row = find_scenario(game, task_id, drafts=caller is None or caller.is_staff)
    return as_published(row) if row.published else as_prepared(row)


def find_scenario(game: str, task_id: str, *, drafts: bool) -> Scenario:
    is_built_in = task_id in reserved_ids(game)
    slug = get_game(game).task(task_id).id if is_built_in else task_id
    rows = plugin_for(game).model._default_manager.filter(game=game, slug=slug)
    if not drafts:
        rows = rows.filter(published=True)
    if row := rows.first():
        return row
    if is_built_in:
        raise NotFound(f"The curated scenario of '{slug}' was removed. Give a seed, or restart the server.")
    known = ", ".join(task.id for task in list_tasks(game))
    raise InvalidInput(f"Unknown task '{shorten(task_id)}'. Choose from: {known}.", field="task_id")


def seed_built_ins() -> None:
    """Adds the missing ones, and updates those that nobody edited. An author's edits are kept."""
    rows = {(row.game, row.slug): row for row in Scenario.objects.all()}
    for game in map(get_game, game_names()):
        for task in game.tasks:
            curated = game.authored(game.curated_file(task.id))
            row = rows.get((game.name, task.id))
            if row is None:
                _store_built_in(curated)
            elif row.seeded_digest != content_digest(curated) and is_as_seeded(row):
                _replace(row, curated)
            elif row.in_play_id is None and is_as_seeded(row):
                swap_in_play(row, curated, prepared=False)
            else:
                continue
            rows.pop((game.name, task.id), None)
    _freeze_earlier(rows.values())


def _freeze_earlier(rows: Iterable[Scenario]) -> None:
    """Done at startup, so that each has a version in play before anyone can edit it."""
    for row in rows:
        if row.published and row.in_play_id is None and row.game in game_names():
            try:
                _freeze(row)
            except ScenarioError as error:
                logger.warning("The published scenario '%s' cannot be played. %s", row.slug, error)


def content_digest(scenario: types.Scenario) -> str:
    """Defaults and field order are left out, so that a field added later does not look like an edit."""
    fields = scenario.model_dump(mode="json", exclude_defaults=True)
    return digest_of(json.dumps(fields, sort_keys=True).encode())


def is_as_seeded(row: Scenario) -> bool:
    try:
        return content_digest(as_authored(row)) == row.seeded_digest
    except ScenarioError:
        return False  # An author is partway through an edit.


@transaction.atomic
def _replace(row: Scenario, curated: types.Scenario) -> None:
    Scenario.objects.filter(pk=row.pk).delete()
    # The id is kept, because addresses in the API and the admin hold it.
    _store_built_in(curated, id=row.pk)


def _store_built_in(curated: types.Scenario, **fields: object) -> None:
    digest = content_digest(curated)
    fields |= in_play_columns(curated, prepared=False)
    _store(curated, slug=curated.id, built_in=True, published=True, seeded_digest=digest, **fields)


@transaction.atomic
def restore_tables(scenario_id: int, *, seen: str | None = None) -> None:
    """Discards the edits that are not in play. `seen` is the `tables_digest` of those that are meant."""
    row = Scenario.objects.select_for_update().get(pk=scenario_id)
    if row.in_play_id is None:
        raise ScenarioError("It has no version in play to go back to.")
    if seen not in (None, tables_digest(row)):
        raise Conflict("It was edited again after you opened this page, so nothing was discarded.")
    played = authored_in_play(row)
    kept = {field.attname: getattr(row, field.attname) for field in Scenario._meta.concrete_fields}
    row.delete()
    _store(played, **{name: kept[name] for name in kept.keys() - {"game", "title", "difficulty"}})
