"""Removes what nobody owns and nobody is likely to come back for."""

from collections import Counter
from datetime import datetime, timedelta
from typing import Any

from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from evaluation.models import Run, TrainingRun
from evaluation.training.storing import delete_trainings
from issues.packs.models import StoredPack
from planning.boards.models import Board, Upload
from sprintboard.accounts.idempotency import expired_requests
from sprintboard.episodes.models import Episode, Scenario, Snapshot

# Each batch is a short transaction, so that play goes on meanwhile.
BATCH = 500
# A run that is not open after this long has lost the process that was opening it.
LONGEST_OPENING = timedelta(hours=1)


def prune(before: datetime) -> Counter[str]:
    """Users' episodes, runs and boards are never touched, nor are runs from the command line."""
    unused_snapshots = Snapshot.objects.filter(
        ~Exists(Episode.objects.filter(snapshot=OuterRef("pk"))),
        ~Exists(Scenario.objects.filter(prepared=OuterRef("pk"))),
        ~Exists(Scenario.objects.filter(in_play=OuterRef("pk"))),
        ~Exists(Board.objects.filter(playable=OuterRef("pk"))),
    )
    expired: dict[str, QuerySet[Any]] = {
        "guests' runs": Run.objects.filter(by_guest=True, created__lt=before),
        "half-opened runs": Run.with_unopened.filter(opening_since__lt=timezone.now() - LONGEST_OPENING),
        "guests' episodes": Episode.objects.filter(owner=None, job=None, created__lt=before),
        "frozen scenarios": unused_snapshots,
        "unused packs": StoredPack.objects.filter(boards=None, stored__lt=before).exclude(
            pk__in=_played_packs()
        ),
        "import records": Upload.objects.filter(created__lt=before).exclude(state=Upload.State.QUEUED),
        "expired idempotency keys": expired_requests(),
        "expired sign-ins": Session.objects.filter(expire_date__lt=timezone.now()),
    }
    return Counter({name: _delete(rows) for name, rows in expired.items()})


def prune_user(user: User, before: datetime) -> Counter[str]:
    """Makes room under a user's limits. What is ranked stays, or this would be a way to drop low scores."""
    old = {"owner": user, "ranked": False, "created__lt": before}
    trainings = TrainingRun.objects.filter(owner=user, created__lt=before)
    runs = Run.objects.filter(**old).exclude(finished=None)
    return Counter(
        {
            f"{user}'s training runs": delete_trainings(trainings),
            f"{user}'s runs": _delete(runs, batch=1),
            f"{user}'s episodes": _delete(Episode.objects.filter(**old, job=None)),
        }
    )


def _played_packs() -> set[str]:
    with_packs = (model.objects.filter(options__has_key="pack").order_by() for model in (Run, Episode))
    return {
        options["pack"]
        for rows in with_packs
        for options in rows.values_list("options", flat=True).distinct()
    }


def _delete(rows: QuerySet[Any], batch: int = BATCH) -> int:
    keys = list(rows.order_by().values_list("pk", flat=True))
    deleted = 0
    for start in range(0, len(keys), batch):
        with transaction.atomic():
            _, counts = rows.filter(pk__in=keys[start : start + batch]).only("pk").delete()
        deleted += counts.get(rows.model._meta.label, 0)
    return deleted
