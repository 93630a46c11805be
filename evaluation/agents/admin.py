"""The admin's pages for models: their settings, who may use them, and a check of an endpoint."""

import re
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path

from evaluation.agents.checking import check_run
from evaluation.agents.lookup import SCRIPTED, default_agent, has_default_model
from evaluation.agents.roles import check_role_lines
from evaluation.budgets.access import ModelDenied
from evaluation.models import Agent
from evaluation.ranking.standing import RANKED_SEEDS
from evaluation.runs.opening import MAX_EPISODES, RunRequest, open_run
from sprintboard.accounts.callers import caller_of
from sprintboard.agents.providers.exchange import MAX_TOKEN_COUNT
from sprintboard.agents.providers.request_fields import check_request_fields
from sprintboard.agents.providers.transport import is_web_address
from sprintboard.episodes.fields import choices
from sprintboard.errors import InvalidInput
from sprintboard.games.core.registry import game_names
from sprintboard.web.admin.confirming import asks_first
from sprintboard.web.admin.safe_forms import SafeForms
from sprintboard.web.errors import Conflict

# A check holds one of the web server's threads, so it gives up far sooner than a run.
PAGE_CHECK_SECONDS = 60


class AgentForm(forms.ModelForm):  # type: ignore[type-arg]
    kind = forms.ChoiceField(choices=[(kind.value, kind.label) for kind in Agent.MODEL_KINDS])
    model = forms.CharField(max_length=300, help_text="The model's name, or an adapter's folder.")
    max_tokens = forms.IntegerField(
        min_value=1,
        max_value=MAX_TOKEN_COUNT,
        required=False,
        help_text="For one reply. With it, a request sets less of a budget aside.",
    )
    temperature = forms.FloatField(min_value=0, required=False)
    input_price = forms.FloatField(min_value=0, required=False, help_text="Dollars for a million tokens.")
    output_price = forms.FloatField(min_value=0, required=False, help_text="Dollars for a million tokens.")

    def clean_name(self) -> str:
        name = str(self.cleaned_data["name"])
        others = Agent.objects.filter(owner=None, name=name).exclude(pk=self.instance.pk)
        if name in (*SCRIPTED, "llm") or others.exists():
            raise forms.ValidationError("That name is taken.")
        return name

    def clean_base_url(self) -> str:
        address = str(self.cleaned_data["base_url"])
        if address and not _is_plain_address(address):
            raise forms.ValidationError("Give an http or https address, with no password in it.")
        return address

    def clean_role_models(self) -> Any:
        lines = self.cleaned_data["role_models"]
        try:
            check_role_lines(lines)
        except InvalidInput as error:
            raise forms.ValidationError(str(error)) from None
        return lines

    def clean_request_fields(self) -> Any:
        fields = self.cleaned_data["request_fields"] or {}
        try:
            check_request_fields(fields)
        except InvalidInput as error:
            raise forms.ValidationError(str(error)) from None
        return fields

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("kind") == Agent.Kind.ADAPTER:
            for name in ("reasoning_effort", "tools", "request_fields"):
                if self.cleaned_data.get(name):
                    self.add_error(name, "Only an endpoint takes this.")
        in_dollars = self.instance.pk and self.instance.budgets.exclude(dollars=None).exists()
        if in_dollars or self.cleaned_data.get("user_dollars") is not None:
            for name in ("input_price", "output_price"):
                if name not in self.errors and self.cleaned_data.get(name) is None:
                    self.add_error(name, "A budget in dollars needs this price.")


def _is_plain_address(address: str) -> bool:
    try:
        urlsplit(address)
    except ValueError:
        return False
    return bool(re.match(r"https?://[^\s/@]+(/|$)", address)) and is_web_address(address)


class CheckForm(forms.Form):
    game = forms.ChoiceField(choices=lambda: choices(tuple(game_names())))
    seeds = forms.IntegerField(
        min_value=1, max_value=MAX_EPISODES, initial=RANKED_SEEDS, label="Seeds for each task"
    )


class AgentAdmin(SafeForms):
    form = AgentForm
    list_display = ["name", "kind", "model", "base_url", "for_everyone"]
    search_fields = ["name", "model"]
    filter_horizontal = ["users", "groups"]
    fieldsets = [
        (None, {"fields": ["name", "kind", "model", "base_url", "key_variable", "role_models"]}),
        (
            "Requests",
            {"fields": ["max_tokens", "temperature", "reasoning_effort", "tools", "request_fields"]},
        ),
        ("Who may use it", {"fields": ["for_everyone", "users", "groups"]}),
        (
            "Prices and budget",
            {
                "fields": ["input_price", "output_price", "user_tokens", "user_dollars"],
                "description": "Budgets has what is spent, one user's own budget, and that of all together.",
            },
        ),
    ]
    actions = ["run_ranked"]
    change_form_template = "admin/agent_form.html"

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.check_view)
        return [path("<int:agent_id>/check/", view, name="evaluation_agent_check"), *super().get_urls()]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        # So that staff can say who may use the environment's model before anyone has.
        if has_default_model():
            default_agent()
        return super().changelist_view(request, extra_context)

    def response_add(
        self, request: HttpRequest, obj: Agent, post_url_continue: str | None = None
    ) -> HttpResponse:
        if "_check" in request.POST:
            return redirect("admin:evaluation_agent_check", obj.pk)
        return super().response_add(request, obj, post_url_continue)

    def response_change(self, request: HttpRequest, obj: Agent) -> HttpResponse:
        if "_check" in request.POST:
            return redirect("admin:evaluation_agent_check", obj.pk)
        return super().response_change(request, obj)

    def check_view(self, request: HttpRequest, agent_id: int) -> TemplateResponse:
        agent = get_object_or_404(self.get_queryset(request), pk=agent_id)
        if not self.has_change_permission(request, agent):
            raise PermissionDenied
        form = CheckForm(request.POST or None)
        context = {**self.admin_site.each_context(request), "title": f"Check {agent}", "agent": agent}
        if form.is_valid():
            try:
                wanted = RunRequest(agent=agent.name, **form.cleaned_data)
                context["check"] = check_run(wanted, caller_of(request), timeout=PAGE_CHECK_SECONDS)
            except (InvalidInput, ModelDenied) as error:
                form.add_error(None, str(error))
        return TemplateResponse(request, "admin/check_agent.html", context | {"form": form})

    def get_queryset(self, request: HttpRequest) -> QuerySet[Agent]:
        return Agent.objects.filter(kind__in=Agent.MODEL_KINDS)

    @admin.action(description="Start a ranked run on every game", permissions=["change"])
    @asks_first(
        "Start a ranked run on every game?",
        "The runs are public, and what they spend comes out of your budget for each of these models.",
        "Start the runs",
    )
    def run_ranked(self, request: HttpRequest, agents: QuerySet[Agent]) -> HttpResponse:
        for agent in agents:
            for game in game_names():
                try:
                    open_run(RunRequest(game=game, agent=agent.name, secret=True), caller_of(request))
                except (InvalidInput, ModelDenied, Conflict) as error:
                    messages.error(request, f"{agent} on {game}: {error}")
        return redirect("runs")
