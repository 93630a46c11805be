"""Sets aside the most that a request can cost, and then charges what it did cost.

One conditional update takes each hold, so no number of threads and workers can take more than is left.
"""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q
from django.db.models.functions import Greatest
from django.utils import timezone

from evaluation.budgets.standing import Amount, Standing, Standings
from evaluation.models import Budget, Hold
from sprintboard.agents.providers.transport import REPLY_SECONDS

HOLD_LIFETIME = timedelta(seconds=REPLY_SECONDS + 60)


def take_holds(standings: Standings, amount: Amount) -> list[Hold]:
    """One on each budget, or none at all if either lacks the room now."""
    # Looking first keeps those who wait for room away from the write lock.
    if not all(standing.free.admits(amount) for standing in standings):
        return []
    budget_ids = [_stored_id(standing.budget) for standing in standings]
    expires = timezone.now() + HOLD_LIFETIME
    with transaction.atomic():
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


@transaction.atomic
def settle(holds: list[Hold], cost: Amount) -> None:
    for hold in holds:
        if not _release(hold, cost):
            # It lapsed and was charged in full, but its worker was only slow.
            _add(hold, spent=Amount(cost.tokens - hold.tokens, cost.microdollars - hold.microdollars))


def charge_lapsed_holds(agent_id: int) -> None:
    """A dead worker's request may have been answered and billed, so it counts in full."""
    for hold in Hold.objects.filter(budget__agent=agent_id, expires__lt=timezone.now()):
        with transaction.atomic():
            _release(hold, Amount(hold.tokens, hold.microdollars))


def _stored_id(budget: Budget) -> int:
    return budget.pk or Budget.objects.get_or_create(agent=budget.agent, user_id=budget.user_id)[0].pk


def _has_room(standing: Standing, amount: Amount) -> Q:
    condition = Q()
    for unit, most, wanted in zip(Amount._fields, standing.ceiling, amount, strict=True):
        if most is not None:
            condition &= Q(**{f"spent_{unit}__lte": most - wanted - F(f"held_{unit}")})
    return condition


def _release(hold: Hold, cost: Amount) -> bool:
    """False if someone else has released it."""
    was_held, _ = Hold.objects.filter(pk=hold.pk).delete()
    if was_held:
        _add(hold, spent=cost, released=Amount(hold.tokens, hold.microdollars))
    return bool(was_held)


def _add(hold: Hold, *, spent: Amount, released: Amount | None = None) -> None:
    released = released or Amount(0, 0)
    Budget.objects.filter(pk=hold.budget_id).update(
        # Staff may have cleared the spending since a refund's charge was made.
        spent_tokens=Greatest(F("spent_tokens") + spent.tokens, 0),
        spent_microdollars=Greatest(F("spent_microdollars") + spent.microdollars, 0),
        held_tokens=F("held_tokens") - released.tokens,
        held_microdollars=F("held_microdollars") - released.microdollars,
    )
