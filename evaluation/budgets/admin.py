"""Where staff see what is spent, and change budgets."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from evaluation.budgets.standing import MICRODOLLARS, Ceiling, Standing, as_money
from evaluation.models import Agent, Budget, BudgetPolicy
from sprintboard.web.admin.confirming import asks_first
from sprintboard.web.admin.safe_forms import SafeForms


class BudgetForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean(self) -> None:
        super().clean()
        agent = self.instance.agent if self.instance.pk else self.cleaned_data.get("agent")
        if agent is None:
            return
        if self.cleaned_data.get("dollars") is not None and None in (agent.input_price, agent.output_price):
            self.add_error("dollars", f"Give {agent} both prices first, or set a budget in tokens.")
        if not self.instance.pk and agent.budgets.filter(user=self.cleaned_data.get("user")).exists():
            self.add_error("user", "That budget is already in the list. Change it there.")


class BudgetAdmin(SafeForms):
    form = BudgetForm
    list_select_related = ["agent", "user"]
    list_filter = [("agent", admin.RelatedOnlyFieldListFilter)]
    search_fields = ["user__username", "agent__name"]
    ordering = ["agent__name", "-spent_tokens"]
    actions = ["clear_spending"]

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        # Read once for the whole page, rather than for each row.
        policy = BudgetPolicy.current()

        def size(budget: Budget) -> str:
            return str(Ceiling.of(budget, policy))

        def left(budget: Budget) -> str:
            return str(Standing(budget, Ceiling.of(budget, policy)).left)

        return ["__str__", size, "spent", left, "held"]

    def get_fields(self, request: HttpRequest, obj: Budget | None = None) -> list[Any]:
        return ["agent", "user", "tokens", "dollars", *(["spent", "held"] if obj else [])]

    def get_readonly_fields(self, request: HttpRequest, obj: Budget | None = None) -> list[str]:
        return ["agent", "user", "spent", "held"] if obj else []

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if db_field.name == "agent":
            options["queryset"] = Agent.objects.filter(kind__in=Agent.MODEL_KINDS)
        return super().formfield_for_foreignkey(db_field, request, **options)

    def save_model(self, request: HttpRequest, obj: Budget, form: Any, change: bool) -> None:
        # Workers may have added to its spending since it was read.
        obj.save(update_fields=["tokens", "dollars"] if change else None)

    @admin.display(ordering="spent_tokens")
    def spent(self, budget: Budget) -> str:
        return _describe(budget.spent_tokens, budget.spent_microdollars)

    @admin.display(description="Set aside now", ordering="held_tokens")
    def held(self, budget: Budget) -> str:
        return _describe(budget.held_tokens, budget.held_microdollars)

    @admin.action(description="Set their spending back to 0", permissions=["change"])
    @asks_first(
        "Set their spending back to 0?",
        "This cannot be undone. Each of these budgets can then be spent in full again.",
        "Set it to 0",
    )
    def clear_spending(self, request: HttpRequest, selected: QuerySet[Budget]) -> None:
        for budget in selected:
            self.log_change(request, budget, f"Cleared a spending of {self.spent(budget)}.")
        selected.update(spent_tokens=0, spent_microdollars=0)
        messages.success(request, "The selected budgets are whole again.")


class BudgetPolicyAdmin(SafeForms):
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        policy, _ = BudgetPolicy.objects.get_or_create()
        return redirect("admin:evaluation_budgetpolicy_change", policy.pk)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: BudgetPolicy | None = None) -> bool:
        return False


def _describe(tokens: int, microdollars: int) -> str:
    return f"{tokens:,} tokens" + (f", {as_money(microdollars / MICRODOLLARS)}" if microdollars else "")
