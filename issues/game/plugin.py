"""Connects the grooming game's tables and board to the site."""

from typing import Any, cast

from django.http import QueryDict

from issues.game import models
from issues.game.board import board_context
from issues.game.corrections import remark_on_correction
from issues.game.inbox import inbox_context
from issues.game.result import explain_score, opened_misses, opened_verdicts
from issues.lanes import read_posted_decision
from issues.packs.admission import admit_pack
from sprintboard.accounts.callers import Caller
from sprintboard.domain.triage import PRIORITIES
from sprintboard.episodes.authoring.tables import create_rows, fields_of, row_from
from sprintboard.episodes.models import Episode
from sprintboard.episodes.plugins import GamePlugin
from sprintboard.episodes.services.snapshots import load_snapshot
from sprintboard.errors import ScenarioError
from sprintboard.games.core.types import Grade
from sprintboard.games.grooming.actions import action
from sprintboard.games.grooming.options import GroomingOptions
from sprintboard.games.grooming.scenario import GroomingScenario, Issue, Rule
from sprintboard.games.grooming.views import GroomingDebrief, GroomingObservation


class GroomingPlugin(GamePlugin):
    game = "grooming"
    model = models.Repository
    validates_slowly = True

    def load(self, row: models.Repository) -> dict[str, Any]:
        return {
            **fields_of(row, GroomingScenario),
            "policy": [fields_of(rule, Rule) for rule in row.policy.all()],
            "issues": [_issue_fields(issue) for issue in row.issues.select_related("rule", "duplicate_of")],
        }

    def store(self, scenario: GroomingScenario, **common: Any) -> models.Repository:
        if scenario.pack:
            raise ScenarioError("An inbox that was drawn from a pack cannot be stored as a scenario.")
        repository = row_from(models.Repository, scenario, **common)
        repository.save()
        rule_rows = {
            row.name: row for row in create_rows(models.Rule, scenario.policy, repository=repository)
        }
        # One at a time and in order, since a duplicate needs its original's row.
        issue_rows: dict[int | None, models.Issue] = {}
        for issue in sorted(scenario.issues, key=lambda issue: issue.id):
            issue_rows[issue.id] = row_from(
                models.Issue,
                issue,
                repository=repository,
                number=issue.id,
                priority=issue.priority or "",
                rule=rule_rows[issue.rule],
                duplicate_of=issue_rows.get(issue.duplicate_of),
            )
            issue_rows[issue.id].save()
        return repository

    def admit_options(self, options: GroomingOptions, caller: Caller | None) -> GroomingOptions:
        if options.pack is None:
            return options
        return options.model_copy(update={"pack": admit_pack(options.pack, caller)})

    def board(self, observation: GroomingObservation) -> dict[str, Any]:
        if observation.tracker:
            return inbox_context(observation, observation.tracker)
        return board_context(observation)

    def result(self, debrief: GroomingDebrief, grade: Grade) -> dict[str, Any]:
        return {"miss_template": "grooming/miss.html", "misses": opened_misses(debrief)}

    def result_for(self, episode: Episode, debrief: GroomingDebrief, grade: Grade) -> dict[str, Any]:
        """An inbox's originals are in its tracker, which the debrief does not hold."""
        if not debrief.verdicts:
            return self.result(debrief, grade)
        scenario = cast(GroomingScenario, load_snapshot(episode.game, episode.snapshot_id))
        return {
            "miss_template": "grooming/inbox/miss.html",
            "misses": opened_verdicts(debrief, scenario, episode.options.get("pack")),
            "stylesheet": "sprintboard/inbox.css",
        }

    def explain(self, grade: Grade) -> dict[str, Any]:
        return explain_score(grade)

    def remark(self, episode: Episode) -> str:
        return remark_on_correction(episode)

    def action(self, form: QueryDict) -> dict[str, Any]:
        if "query" in form:
            return action("search", query=form["query"])
        item, outcome, original = read_posted_decision(form)
        if outcome == "done":
            return action("done")
        if outcome == "view":
            return action("view", item_id=item)
        if original is not None:
            return action("mark_duplicate", item_id=item, duplicate_of=original)
        if outcome in PRIORITIES:
            return action("set_priority", item_id=item, priority=outcome)
        return action("triage_item", item_id=item, decision=outcome)


def _issue_fields(row: models.Issue) -> dict[str, Any]:
    return {
        **fields_of(row, Issue),
        "id": row.number,
        "priority": row.priority or None,
        "duplicate_of": row.duplicate_of.number if row.duplicate_of else None,
        "rule": row.rule.name if row.rule else None,
    }
