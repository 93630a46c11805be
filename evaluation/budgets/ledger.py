"""Sets aside the most that a request can cost, and then charges what it did cost.

One conditional update takes each hold, so no number of threads and workers can take more than is left.
"""

import threading
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q
from django.db.models.functions import Greatest
from django.utils import timezone

from evaluation.budgets.standing import Amount, Standing, Standings
from evaluation.models import Budget, Hold
from sprintboard.agents.providers.transport import REPLY_SECONDS

HOLD_LIFETIME = timedelta(seconds=REPLY_SECONDS + 60)

# A run's threads take turns here. On SQLite they would otherwise crowd everyone out of the write lock.
_writing = threading.Lock()


def take_holds(standings: Standings, amount: Amount) -> list[Hold]:
    """One on each budget, or none at all if either lacks the room now."""
    # Looking first keeps those who wait for room away from the write lock.
    if not all(standing.free.admits(amount) for standing in standings):
        return []
    budget_ids = [_stored_id(standing.budget) for standing in standings]
    expires = timezone.now() + HOLD_LIFETIME
    with _writing, transaction.atomic():
        for standing, budget_id in zip(standings, budget_ids, strict=True):
            if not Budget.objects.filter(_has_room(standing, amount), pk=budget_id).update(
                held_tokens=F("held_tokens") + amount.tokens,
                held_microdollars=F("held_microdollars") + amount.microdollars,
            ):
                transaction.set_rollback(True)
                return []
        return Hold.objects.bulk_create(
            Hold(budget_id=budget_id, expires=expires, **amount._asdict()) for budget_id in budget_ids
        )


def settle(holds: list[Hold], cost: Amount) -> None:
    with _writing, transaction.atomic():
        for hold in holds:
            held = Amount(hold.tokens, hold.microdollars)
            was_held, _ = Hold.objects.filter(pk=hold.pk).delete()
            if was_held:
                _add(hold.budget_id, spent=cost, released=held)
            else:
                # It lapsed and was charged in full, but its worker was only slow.
                refund = Amount(cost.tokens - held.tokens, cost.microdollars - held.microdollars)
                _add(hold.budget_id, spent=refund, released=Amount(0, 0))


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


def _stored_id(budget: Budget) -> int:
    return budget.pk or Budget.objects.get_or_create(agent=budget.agent, user_id=budget.user_id)[0].pk


def _has_room(standing: Standing, amount: Amount) -> Q:
    condition = Q()
    for unit, most, wanted in zip(Amount._fields, standing.ceiling, amount, strict=True):
        if most is not None:
            condition &= Q(**{f"spent_{unit}__lte": most - wanted - F(f"held_{unit}")})
    return condition


def _add(budget_id: int, *, spent: Amount, released: Amount) -> None:
    Budget.objects.filter(pk=budget_id).update(
        # Staff may have cleared the spending since a refund's charge was made.
        spent_tokens=Greatest(F("spent_tokens") + spent.tokens, 0),
        spent_microdollars=Greatest(F("spent_microdollars") + spent.microdollars, 0),
        held_tokens=F("held_tokens") - released.tokens,
        held_microdollars=F("held_microdollars") - released.microdollars,
    )
