from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest

from evaluation.agents.admin import AgentAdmin
from evaluation.budgets.access import ModelDenied
from evaluation.budgets.admin import BudgetAdmin, BudgetPolicyAdmin
from evaluation.models import Agent, Budget, BudgetPolicy, Run, Suite, TrainingRun
from evaluation.runs.lifecycle import resume_run, stop_run
from evaluation.runs.status import WorkerActivity
from evaluation.runs.suites import rotate_suite
from evaluation.training.storing import delete_trainings
from sprintboard.games.core.registry import get_game
from sprintboard.web.admin.confirming import asks_first
from sprintboard.web.errors import Conflict

admin.site.register(Agent, AgentAdmin)
admin.site.register(Budget, BudgetAdmin)
admin.site.register(BudgetPolicy, BudgetPolicyAdmin)


@admin.register(Run)
class RunAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_filter = ["game", "ranked"]
    list_select_related = ["owner"]
    fields = readonly_fields = (
        "agent",
        "agent_config",
        "owner",
        "game",
        "rules_version",
        "generator_version",
        "suite",
        "split",
        "trials",
        "ranked",
        "stopped",
        "finished",
    )
    actions = ["cancel", "resume"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        # Read once for the whole page, rather than for each row.
        activity = WorkerActivity.now()

        def status(run: Run) -> str:
            return activity.status_of(run)

        return ["__str__", "owner", "created", "ranked", status]

    @admin.action(description="Cancel the selected runs", permissions=["change"])
    @asks_first(
        "Cancel these runs?",
        "Requests under way are dropped, and still charged. An outside agent's run cannot be resumed: "
        "every episode that it has not finished counts as 0.",
        "Cancel the runs",
    )
    def cancel(self, request: HttpRequest, selected: QuerySet[Run]) -> None:
        for run in selected:
            stop_run(run)

    @admin.action(description="Resume the selected runs", permissions=["change"])
    def resume(self, request: HttpRequest, selected: QuerySet[Run]) -> None:
        for run in selected:
            try:
                resume_run(run)
            except (Conflict, ModelDenied) as error:
                messages.error(request, f"{run}: {error}")


@admin.register(TrainingRun)
class TrainingRunAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["name", "game", "model", "owner", "created"]
    list_select_related = ["owner"]
    fields = readonly_fields = ("name", "owner", "game", "model", "rules_version", "generator_version")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def delete_model(self, request: HttpRequest, obj: TrainingRun) -> None:
        delete_trainings(TrainingRun.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[TrainingRun]) -> None:
        delete_trainings(queryset)


@admin.register(Suite)
class SuiteAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["__str__", "created", "retired"]
    list_filter = ["game"]
    # The salt is left out: nobody needs to see it.
    fields = readonly_fields = ("game", "created", "retired")
    actions = ["rotate"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Suite | None = None) -> bool:
        return False

    @admin.action(description="Retire the selected suites and start new ones", permissions=["change"])
    @asks_first(
        "Retire these suites?",
        "This cannot be undone. Their seeds, boards and replays become public, their unfinished runs stop, "
        "and each game starts a new leaderboard.",
        "Retire them",
    )
    def rotate(self, request: HttpRequest, selected: QuerySet[Suite]) -> None:
        for suite in selected:
            if suite.is_active:
                successor = rotate_suite(get_game(suite.game))
                messages.success(request, f"{suite} is retired and public. {successor} replaces it.")
            else:
                messages.warning(request, f"{suite} was already retired.")
