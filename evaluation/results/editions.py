"""Which leaderboard to show. A game has one for each rules version, generator version and suite."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Q

from evaluation.models import Listing, Suite, Total
from sprintboard.games.core.game import AnyGame
from sprintboard.web.endpoints import page_number
from sprintboard.web.errors import NotFound


@dataclass(frozen=True, slots=True)
class Edition:
    """Names one leaderboard. Scores from two editions are never ranked together."""

    game: str
    rules_version: int
    generator_version: int
    suite: Suite | None
    """None if the server has run no agent of its own under these versions."""

    @property
    def versions(self) -> tuple[int, int]:
        return self.rules_version, self.generator_version

    @property
    def suite_id(self) -> int | None:
        return self.suite.pk if self.suite else None

    def version_filter(self) -> dict[str, Any]:
        """Selects the runs or totals of this game under these versions."""
        return {
            "game": self.game,
            "rules_version": self.rules_version,
            "generator_version": self.generator_version,
        }


def current_edition(game: AnyGame) -> Edition:
    suite = Suite.objects.filter(game=game.name, retired=None).first()
    return Edition(game.name, game.rules_version, game.generator_version, suite)


def editions_of(game: AnyGame) -> list[Edition]:
    """The current edition, then every other that has a ranked result, newest first."""
    current = current_edition(game)
    suites = Suite.objects.filter(game=game.name).in_bulk()
    listed = Listing.objects.filter(suite__in=suites)
    on_suites = listed.values_list("run__rules_version", "run__generator_version", "suite")
    editions = {
        Edition(game.name, rules, generator, suites[suite_id])
        for rules, generator, suite_id in on_suites.distinct()
    }

    # Versions that only people or outside agents played under have no suite.
    totals = Total.objects.filter(Q(exams__gt=0) | Q(unstarted__gt=0), game=game.name)
    played_versions = set(totals.values_list("rules_version", "generator_version").distinct())
    played_versions -= {edition.versions for edition in (current, *editions)}
    editions |= {Edition(game.name, rules, generator, None) for rules, generator in played_versions}
    return [current, *sorted(editions - {current}, key=_recency, reverse=True)]


def _recency(edition: Edition) -> tuple[int, int, int]:
    return (*edition.versions, edition.suite_id or 0)


def find_edition(
    game: AnyGame,
    rules_version: int | None = None,
    generator_version: int | None = None,
    suite_id: int | None = None,
) -> Edition:
    """The newest edition that matches whatever is given. Versions that nobody played give an empty one."""
    suite = Suite.objects.filter(game=game.name, pk=suite_id).first() if suite_id else None
    if suite_id and suite is None:
        raise NotFound(f"The {game.name} game has no suite {suite_id}.")

    def matches(edition: Edition) -> bool:
        return (
            rules_version in (None, edition.rules_version)
            and generator_version in (None, edition.generator_version)
            and suite in (None, edition.suite)
        )

    current = current_edition(game)
    if matches(current):
        return current
    unplayed = Edition(
        game.name, rules_version or game.rules_version, generator_version or game.generator_version, suite
    )
    return next(filter(matches, editions_of(game)), unplayed)


def edition_from_query(game: AnyGame, query: Mapping[str, Any]) -> Edition:
    """The edition that a URL's `rules_version`, `generator_version` and `suite` ask for."""

    def number(name: str) -> int | None:
        return page_number(query[name], name) if name in query else None

    return find_edition(game, number("rules_version"), number("generator_version"), number("suite"))
