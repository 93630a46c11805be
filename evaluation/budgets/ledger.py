"""Sets aside the most that a request can cost, and then charges what it did cost.

One conditional update takes each hold, so no number of threads and workers can take more than is left.
"""

import threading
import time
from collections import Counter
from contextlib import closing, suppress
from uuid import UUID

from django.conf import settings
from django.db import Error, connection, transaction
from django.db.models import BigIntegerField
from django.db.models.functions import Coalesce, Greatest
from django.utils import timezone

from evaluation.budgets.standing import Amount, Standing, Standings
from evaluation.models import Budget, Hold, Run
from sprintboard.web.jobs import lease_end

# A run's threads take turns here. On SQLite they would otherwise crowd everyone out of the write lock.
_writing = threading.Lock()

# Plain SQL, since the ORM would take several times as long to build these, with that lock held.
_HOLD = (
    f"UPDATE {Budget._meta.db_table} "
    "SET held_tokens = held_tokens + %s, held_microdollars = held_microdollars + %s WHERE id = %s"
)
_ADD = (
    f"UPDATE {Budget._meta.db_table} SET spent_tokens = {{greatest}}(spent_tokens + %s, 0), "
    "spent_microdollars = {greatest}(spent_microdollars + %s, 0), "
    "held_tokens = held_tokens - %s, held_microdollars = held_microdollars - %s WHERE id = %s"
)
_DELETE_HOLD = f"DELETE FROM {Hold._meta.db_table} WHERE id = %s"


class OwnHolds:
    """This process's holds. Like leases, they are renewed, so that those of a dead process soon lapse."""

    def __init__(self) -> None:
        self._ids: set[int] = set()
        self._lock = threading.Lock()
        self._is_renewing = False

    def add(self, holds: list[Hold]) -> None:
        with self._lock:
            self._ids.update(hold.pk for hold in holds)
            if not self._is_renewing:
                threading.Thread(target=self._renew_while_any, name="holds", daemon=True).start()
                self._is_renewing = True

    def remove(self, holds: list[Hold]) -> None:
        with self._lock:
            self._ids.difference_update(hold.pk for hold in holds)

    def any(self) -> bool:
        return bool(self._ids)

    def _renew_while_any(self) -> None:
        while True:
            with self._lock:
                self._is_renewing, ids = bool(self._ids), set(self._ids)
            if not ids:
                return
            time.sleep(settings.LEASE_SECONDS / 4)
            with self._lock:
                ids &= self._ids
            # Most requests have ended by now. If the database is away, the next try may still be in time.
            if ids:
                with suppress(Error), closing(connection), _writing, transaction.atomic():
                    unlocked = Hold.objects.filter(pk__in=ids).select_for_update(skip_locked=True)
                    Hold.objects.filter(pk__in=unlocked).update(expires=lease_end())


own_holds = OwnHolds()


def take_holds(standings: Standings, amount: Amount, run_id: UUID | None = None) -> list[Hold]:
    """One on each budget, or none at all if either lacks the room now."""
    # Looking first keeps those who wait for room away from the write lock.
    if not all(standing.free.admits(amount) for standing in standings):
        return []
    budget_ids = [_stored_id(standing.budget) for standing in standings]
    with _writing, transaction.atomic():
        for standing, budget_id in zip(standings, budget_ids, strict=True):
            if not _hold_if_room(budget_id, standing, amount):
                transaction.set_rollback(True)
                return []
        holds = Hold.objects.bulk_create(
            Hold(budget_id=budget_id, run_id=run_id, expires=lease_end(), **amount._asdict())
            for budget_id in budget_ids
        )
    own_holds.add(holds)
    return holds


def settle(holds: list[Hold], cost: Amount, unshown: int = 0) -> None:
    """`unshown` of the tokens are in none of the run's own figures."""
    try:
        lapsed_tokens = _exchange_holds_for(holds, cost)
        _note_unshown(holds[0].run_id, unshown - lapsed_tokens)
    finally:
        # Last, since a stopping worker exits once it has no hold.
        own_holds.remove(holds)


def _exchange_holds_for(holds: list[Hold], cost: Amount) -> int:
    """Gives the tokens that the user had been charged already, because their hold lapsed."""
    lapsed_tokens = 0
    with _writing, transaction.atomic():
        for hold in holds:
            held = Amount(hold.tokens, hold.microdollars)
            if _changes_a_row(_DELETE_HOLD, [hold.pk]):
                _add(hold.budget_id, spent=cost, released=held)
            else:
                # It lapsed and was charged in full, but its worker was only slow.
                refund = Amount(cost.tokens - held.tokens, cost.microdollars - held.microdollars)
                _add(hold.budget_id, spent=refund, released=Amount(0, 0))
                lapsed_tokens = held.tokens
    return lapsed_tokens


def _note_unshown(run_id: UUID | None, tokens: int) -> None:
    """A charge with no stored count is in none of the run's figures, so the run shows it apart."""
    if tokens and run_id:
        total = Coalesce("estimated_tokens", 0, output_field=BigIntegerField()) + tokens
        Run.objects.filter(pk=run_id).update(
            estimated_tokens=Greatest(total, 0, output_field=BigIntegerField())
        )


def charge_lapsed_holds(agent_id: int) -> None:
    """A dead worker's request may have been answered and billed, so it counts in full."""
    lapsed = Hold.objects.filter(budget__agent=agent_id, expires__lt=timezone.now())
    with _writing:
        if not lapsed.exists():
            return
        with transaction.atomic():
            holds = list(lapsed.select_for_update(of=["self"]).select_related("budget").order_by("pk"))
            Hold.objects.filter(pk__in=[hold.pk for hold in holds]).delete()
            # The shared budget comes first, as in every other transaction.
            for budget in sorted({hold.budget for hold in holds}, key=lambda budget: budget.user_id or 0):
                own = [hold for hold in holds if hold.budget_id == budget.pk]
                held = Amount(sum(hold.tokens for hold in own), sum(hold.microdollars for hold in own))
                _add(budget.pk, spent=held, released=held)
    by_run = Counter[UUID | None]()
    for hold in holds:
        # Each request has a hold on the shared budget too.
        if hold.budget.user_id:
            by_run[hold.run_id] += hold.tokens
    for run_id, tokens in by_run.items():
        _note_unshown(run_id, tokens)


def _stored_id(budget: Budget) -> int:
    return budget.pk or Budget.objects.get_or_create(agent=budget.agent, user_id=budget.user_id)[0].pk


def _hold_if_room(budget_id: int, standing: Standing, amount: Amount) -> bool:
    sql, values = _HOLD, [*amount, budget_id]
    for unit, most, wanted in zip(Amount._fields, standing.ceiling, amount, strict=True):
        if most is not None:
            sql += f" AND spent_{unit} + held_{unit} <= %s"
            values.append(most - wanted)
    return _changes_a_row(sql, values)


def _add(budget_id: int, *, spent: Amount, released: Amount) -> None:
    # Staff may have cleared the spending since a refund's charge was made.
    greatest = "MAX" if connection.vendor == "sqlite" else "GREATEST"
    _changes_a_row(_ADD.format(greatest=greatest), [*spent, *released, budget_id])


def _changes_a_row(sql: str, values: list[int]) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return bool(cursor.rowcount)
