"""Who may see a run, who may see what was played in it, and who may change it."""

from uuid import UUID

from django.db.models import Q, QuerySet

from evaluation.agents.lookup import ORACLE
from evaluation.models import Run
from evaluation.runs.lifecycle import PUBLIC_STOP_REASONS
from sprintboard.accounts.callers import Caller
from sprintboard.web.errors import Forbidden, NotFound


def listed_runs(caller: Caller) -> QuerySet[Run]:
    """Ranked runs and the caller's own. Staff also see those that have no owner."""
    visible = Q(ranked=True)
    if caller.user:
        visible |= Q(owner=caller.user)
    if caller.is_staff:
        visible |= Q(owner=None)
    return Run.objects.filter(visible).select_related("owner")


def find_run(caller: Caller, run_id: UUID) -> Run:
    """A run with no owner opens to whoever has its id, as a guest's episode does."""
    run = Run.objects.select_related("owner", "suite").filter(pk=run_id).first()
    if run is None or not (run.ranked or run.owner is None or run.owner == caller.user):
        raise NotFound("There is no such run.")
    if not run.ranked:
        caller.require_player()
    if run.agent_name == ORACLE and not caller.is_staff:
        raise NotFound("There is no such run.")
    return run


def find_run_in_full(caller: Caller, run_id: UUID) -> Run:
    """For whatever shows more than its scores."""
    run = find_run(caller, run_id)
    if sees_scores_only(caller, run):
        raise Forbidden("Only staff can see what was played on the ranking suite while it is in use.")
    return run


def find_run_to_change(caller: Caller, run_id: UUID) -> Run:
    run = find_run(caller, run_id)
    if not may_change(caller, run):
        caller.require_user()
        raise Forbidden("Only its owner may change a run.")
    return run


def may_change(caller: Caller, run: Run) -> bool:
    return caller.is_staff if run.owner is None else run.owner == caller.user


def sees_scores_only(caller: Caller, run: Run) -> bool:
    """On an active suite, all but staff see scores alone. That includes the user who started the run.

    Seeds, hashes, boards, moves, replies and checks give the suite away, and an error may quote any of them.
    """
    return run.suite is not None and run.suite.is_active and not caller.is_staff


def stop_reason_for(caller: Caller, run: Run) -> str:
    if run.stopped and run.stopped not in PUBLIC_STOP_REASONS and sees_scores_only(caller, run):
        return "Its model failed. Only staff can see how."
    return run.stopped
