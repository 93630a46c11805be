"""Prometheus metrics. Workers are other processes, so what they do is read from rows.

No query here reads more than the work that is waiting, however large the tables are.
"""

import secrets
from collections.abc import Iterator

from django.conf import settings
from django.db.models import Max, Min
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_safe
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.exposition import choose_encoder
from prometheus_client.registry import Collector

from evaluation.models import ModelErrorCount
from evaluation.runs.status import live_workers
from sprintboard.accounts.callers import Caller, caller_of
from sprintboard.accounts.tokens import user_from_header
from sprintboard.episodes.models import Step
from sprintboard.episodes.services.grading import ungraded
from sprintboard.web.counters import STEPS
from sprintboard.web.errors import Forbidden
from sprintboard.web.jobs import all_queues


class SiteCollector(Collector):
    def collect(self) -> Iterator[Metric]:
        yield from STEPS.collect()
        yield GaugeMetricFamily(
            "sprintboard_last_step_id",
            "Rises by one with each step that any process stores, workers included.",
            Step.objects.aggregate(last=Max("pk"))["last"] or 0,
        )
        yield _queue_depths()
        yield GaugeMetricFamily(
            "sprintboard_grading_lag_seconds",
            "How long the oldest ungraded episode has waited for its official grade.",
            _grading_lag(),
        )
        yield _model_errors()
        yield GaugeMetricFamily("sprintboard_workers", "Workers that are alive.", live_workers().count())


def _queue_depths() -> Metric:
    depths = GaugeMetricFamily("sprintboard_queue_depth", "Work that waits for a worker.", labels=["queue"])
    for queue in all_queues():
        depths.add_metric([queue.name], queue.depth())
    return depths


def _grading_lag() -> float:
    oldest = ungraded().aggregate(oldest=Min("finished"))["oldest"]
    return (timezone.now() - oldest).total_seconds() if oldest else 0


def _model_errors() -> Metric:
    errors = CounterMetricFamily(
        "sprintboard_model_errors", "Failed requests to the models that play runs.", labels=["status"]
    )
    for total in ModelErrorCount.objects.all():
        errors.add_metric([total.status], total.count)
    return errors


@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    _check_reader(request)
    encode, content_type = choose_encoder(request.headers.get("Accept", ""))
    return HttpResponse(encode(SiteCollector()), content_type=content_type)


def _check_reader(request: HttpRequest) -> None:
    """A scraper has a secret that opens nothing else, so that it needs no staff member's token."""
    authorization = request.headers.get("Authorization", "")
    expected = f"Bearer {settings.METRICS_TOKEN}"
    if settings.METRICS_TOKEN and secrets.compare_digest(authorization.encode(), expected.encode()):
        return
    caller = Caller(user_from_header(authorization)) if authorization else caller_of(request)
    if not caller.require_user().is_staff:
        raise Forbidden("Only staff may read the metrics.")
