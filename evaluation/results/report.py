"""The report of a run whose game has a `Reporter`: its figures, its cost, and where each miss was made."""

from django.urls import reverse
from pydantic import BaseModel, Field

from evaluation.models import Run
from evaluation.results.outcomes import debriefs_by_job
from evaluation.results.summary import summary_of
from sprintboard.games.core.reports import Figure
from sprintboard.web.errors import NotFound


class Miss(BaseModel):
    kind: str
    item: str
    explanation: str
    job_id: int
    step: int | None = Field(description="Null if the item was left undecided.")
    replay: str = Field(description="The path of the page that shows what the agent saw before that step.")


class Report(BaseModel):
    title: str
    item_name: str
    episodes: int = Field(description="Those that are scored so far. The report is of these alone.")
    items: int = Field(description="The distinct items in them.")
    decisions: int = Field(description="The same, counting an item each time that it came up.")
    figures: tuple[Figure, ...]
    tokens_per_item: float | None
    cost_per_item: float | None = Field(description="In dollars. Null unless the agent has prices.")
    miss_count: int
    notes: tuple[str, ...]


def report_of(run: Run) -> tuple[Report, list[Miss]]:
    reporter = run.reporter
    if reporter is None:
        raise NotFound("This kind of run has no report.")
    debriefs = debriefs_by_job(run)
    job_ids, told = list(debriefs), reporter.report(list(debriefs.values()))
    summary = summary_of(run)
    tokens = summary.prompt_tokens and summary.prompt_tokens + (summary.completion_tokens or 0)

    def per_item(total: float | None) -> float | None:
        return total / told.decisions if total is not None and told.decisions else None

    report = Report(
        **told.model_dump(exclude={"mistakes"}),
        episodes=len(debriefs),
        tokens_per_item=per_item(tokens),
        cost_per_item=per_item(summary.cost),
        miss_count=len(told.mistakes),
    )
    replays = [reverse("replay", args=[run.pk, job_id]) for job_id in job_ids]
    misses = [
        Miss(
            **mistake.model_dump(exclude={"episode"}),
            job_id=job_ids[mistake.episode],
            # Just before the move, the page shows what the agent had in front of it.
            replay=replays[mistake.episode] + (f"?step={mistake.step - 1}" if mistake.step else ""),
        )
        for mistake in told.mistakes
    ]
    return report, misses


def with_repeats_together(misses: list[Miss]) -> list[list[Miss]]:
    """An item comes up in many episodes, and an agent tends to miss it in the same way each time."""
    groups: dict[tuple[str, str, str], list[Miss]] = {}
    for miss in misses:
        groups.setdefault((miss.kind, miss.item, miss.explanation), []).append(miss)
    return list(groups.values())
