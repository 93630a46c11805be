"""Validates a scenario's tables, and puts them in play if they pass.

Each request to validate is a `Validation` row. An edit replaces that row, so a verdict on older tables
finds nothing to write to.
"""

import logging
from contextlib import suppress

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Q, QuerySet

from sprintboard.episodes.models import Scenario, Validation
from sprintboard.episodes.plugins import plugin_for
from sprintboard.episodes.services import scenarios
from sprintboard.episodes.services.in_play import authored_in_play, in_play_columns
from sprintboard.errors import ScenarioError
from sprintboard.games.core import types
from sprintboard.games.core.registry import get_game
from sprintboard.games.core.validation import validate_scenario
from sprintboard.web.errors import Conflict
from sprintboard.web.jobs import Lease, leased, not_leased
from sprintboard.web.waiting import wait_until

logger = logging.getLogger(__name__)

MAX_CLAIMS = 3
# A search or a scripted player's whole episode lies between two renewals.
LEASE_PERIODS = 3
NO_WORKER_SECONDS = 10

_WAITING = Q(state=Validation.State.WAITING)


class _Superseded(Exception):
    """The tables were edited again, or another worker has taken over."""


def lock_scenario(scenario_id: int) -> Scenario | None:
    """Inside a transaction: edits and verdicts on one scenario take turns."""
    return Scenario.objects.select_for_update().filter(pk=scenario_id).first()


@transaction.atomic
def request_validation(row: Scenario, *, publish: bool = False) -> None:
    """Call it in the transaction of every edit. A wish to publish that still waits is carried over."""
    lock_scenario(row.pk)
    earlier = Validation.objects.filter(scenario=row.pk)
    publish = publish or earlier.filter(_WAITING, publishes=True).exists()
    earlier.delete()
    # What cannot even be read needs no worker.
    try:
        scenarios.as_authored(Scenario.objects.get(pk=row.pk))
    except ScenarioError as error:
        Validation.objects.create(scenario_id=row.pk, state=Validation.State.FAILED, findings=[str(error)])
    else:
        Validation.objects.create(scenario_id=row.pk, publishes=publish)


def waiting_validations() -> QuerySet[Validation]:
    return Validation.objects.filter(_WAITING, not_leased()).order_by("created")


def validate_if_quick(row: Scenario) -> None:
    """Call it after the edit's commit. A slow game's scenario is left to a worker."""
    if not plugin_for(row.game).validates_slowly:
        run_validations(list(waiting_validations().filter(scenario=row.pk)))


def run_validations(validations: list[Validation]) -> None:
    for validation in validations:
        if lease := Lease.claim(validation, _WAITING, LEASE_PERIODS):
            with suppress(_Superseded, Scenario.DoesNotExist):
                _record(validation.scenario_id, lease, *_judge(validation, lease))


def _judge(validation: Validation, lease: Lease) -> tuple[types.Scenario | None, list[str]]:
    """The prepared scenario if it passes, and otherwise why it does not."""

    def keep_lease() -> None:
        if not lease.renew(LEASE_PERIODS):
            raise _Superseded

    if lease.claims > MAX_CLAIMS:
        return None, [f"The validator was interrupted {MAX_CLAIMS} times. Save it to try again."]
    row = Scenario.objects.get(pk=validation.scenario_id)
    try:
        scenario = scenarios.as_prepared(row)
        report = validate_scenario(get_game(row.game), scenario, on_probe=keep_lease)
    except ScenarioError as error:
        return None, [str(error)]
    except (_Superseded, OperationalError, InterfaceError):
        raise
    except Exception:  # A game's own code may fail on a scenario that nobody foresaw.
        logger.exception("The validator failed on scenario %s", row.pk)
        return None, ["The validator could not play it. The server's log has the cause."]
    findings = [check.message for check in report.checks if not check.passed]
    return None if findings else scenario, findings


@transaction.atomic
def _record(scenario_id: int, lease: Lease, passed: types.Scenario | None, findings: list[str]) -> None:
    row, validation = lock_scenario(scenario_id), lease.held.first()
    if row is None or validation is None:
        return
    lease.release(state=Validation.State.PASSED if passed else Validation.State.FAILED, findings=findings)
    if passed and (row.published or validation.publishes):
        Scenario.objects.filter(pk=row.pk).update(published=True, **in_play_columns(passed, prepared=True))


def publish(row: Scenario) -> None:
    """Waits for the verdict, and raises `ScenarioError` with the findings if it is a refusal."""
    if _is_settled(row):
        return
    request_validation(row, publish=True)
    validate_if_quick(row)
    validation = _await_verdict(row)
    if validation.findings:
        raise ScenarioError(f"'{row.title}' was not published. {' '.join(validation.findings)}")
    row.refresh_from_db()


def _is_settled(row: Scenario) -> bool:
    """Whether its tables are in play already, and are known to be valid."""
    if not (row.published and row.in_play_id) or differing_fields(row) != []:
        return False
    has_passed = Validation.objects.filter(scenario=row.pk, state=Validation.State.PASSED).exists()
    return has_passed or (row.built_in and scenarios.is_as_seeded(row))


def _await_verdict(row: Scenario) -> Validation:
    validations = Validation.objects.filter(scenario=row.pk)
    wait_until(
        lambda: not validations.filter(_WAITING).exists(),
        too_long="It is still being validated, and will be published if it passes.",
        has_a_worker=lambda: Validation.objects.filter(leased()).exists(),
        no_worker_seconds=NO_WORKER_SECONDS,
        # A server may run without any worker, and this call has to work there too.
        without_a_worker=lambda: run_validations(list(validations.all())),
    )
    if validation := validations.exclude(_WAITING).first():
        return validation
    raise Conflict("The scenario was deleted, restored or edited while it was being validated.")


@transaction.atomic
def withdraw(row: Scenario) -> None:
    lock_scenario(row.pk)
    Validation.objects.filter(scenario=row.pk).update(publishes=False)
    Scenario.objects.filter(pk=row.pk).update(published=False, in_play=None)


def differing_fields(row: Scenario) -> list[str] | None:
    """The fields in which the tables differ from the version in play. None if they cannot be read."""
    try:
        edited = scenarios.as_authored(row)
    except ScenarioError:
        return None
    played = authored_in_play(row)
    return [name for name, value in edited if value != getattr(played, name)]
