"""Who may see a training run. The rules are those of any unranked run, and so of its stages."""

from uuid import UUID

from django.db.models import Q, QuerySet

from evaluation.models import TrainingRun
from sprintboard.accounts.callers import Caller
from sprintboard.web.errors import NotFound


def listed_trainings(caller: Caller) -> QuerySet[TrainingRun]:
    """The caller's own. Staff also see those that have no owner."""
    if caller.user is None:
        return TrainingRun.objects.none()
    visible = Q(owner=caller.user) | Q(owner=None) if caller.is_staff else Q(owner=caller.user)
    return TrainingRun.objects.filter(visible).defer("stored_curves")


def find_training(caller: Caller, training_id: UUID) -> TrainingRun:
    """One with no owner opens to whoever has its id."""
    training = TrainingRun.objects.filter(Q(owner=None) | Q(owner=caller.user), pk=training_id).first()
    if training is None:
        raise NotFound("There is no such training run.")
    caller.require_player()
    return training
