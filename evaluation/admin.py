import re
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path

from evaluation.agents.checking import check_run
from evaluation.agents.lookup import SCRIPTED
from evaluation.models import Agent, Run, Suite
from evaluation.ranking.standing import RANKED_SEEDS
from evaluation.runs.lifecycle import resume_run, stop_run
from evaluation.runs.opening import MAX_EPISODES, RunRequest, open_run
from evaluation.runs.status import WorkerActivity
from evaluation.runs.suites import rotate_suite
from sprintboard.accounts.callers import caller_of
from sprintboard.agents.providers.request_fields import check_request_fields
from sprintboard.episodes.fields import choices
from sprintboard.errors import InvalidInput
from sprintboard.games.core.registry import game_names, get_game
from sprintboard.web.errors import Conflict

DEFINED_KINDS = (Agent.Kind.LLM, Agent.Kind.ADAPTER)
# A check holds one of the web server's threads, so it gives up far sooner than a run.
PAGE_CHECK_SECONDS = 60


class AgentForm(forms.ModelForm):  # type: ignore[type-arg]
    kind = forms.ChoiceField(choices=[(kind.value, kind.label) for kind in DEFINED_KINDS])
    model = forms.CharField(max_length=300, help_text="The model's name, or an adapter's folder.")

    def clean_name(self) -> str:
        name = str(self.cleaned_data["name"])
        others = Agent.objects.filter(owner=None, name=name).exclude(pk=self.instance.pk)
        if name in (*SCRIPTED, "llm") or others.exists():
            raise forms.ValidationError("That name is taken.")
        return name

    def clean_base_url(self) -> str:
        address = str(self.cleaned_data["base_url"])
        if address and not re.match(r"https?://[^\s/@]+(/|$)", address):
            raise forms.ValidationError("Give an http or https address, with no password in it.")
        return address

    def clean_role_models(self) -> Any:
        lines = self.cleaned_data["role_models"]
        for line in lines:
            role, _, model = line.partition("=")
            if not role or not model:
                raise forms.ValidationError("Write each line as role=model.")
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


class CheckForm(forms.Form):
    game = forms.ChoiceField(choices=lambda: choices(tuple(game_names())))
    seeds = forms.IntegerField(
        min_value=1, max_value=MAX_EPISODES, initial=RANKED_SEEDS, label="Seeds for each task"
    )


@admin.register(Agent)
class AgentAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = AgentForm
    list_display = ["name", "kind", "model", "base_url"]
    actions = ["run_ranked"]
    change_form_template = "admin/agent_form.html"

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.check_view)
        return [path("<int:agent_id>/check/", view, name="evaluation_agent_check"), *super().get_urls()]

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
            except InvalidInput as error:
                form.add_error(None, str(error))
        return TemplateResponse(request, "admin/check_agent.html", context | {"form": form})

    def get_queryset(self, request: HttpRequest) -> QuerySet[Agent]:
        return Agent.objects.filter(kind__in=DEFINED_KINDS)

    @admin.action(description="Start a ranked run on every game", permissions=["change"])
    def run_ranked(self, request: HttpRequest, agents: QuerySet[Agent]) -> HttpResponse:
        for agent in agents:
            for game in game_names():
                open_run(RunRequest(game=game, agent=agent.name, secret=True), caller_of(request))
        return redirect("runs")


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
    def cancel(self, request: HttpRequest, selected: QuerySet[Run]) -> None:
        for run in selected:
            stop_run(run)

    @admin.action(description="Resume the selected runs", permissions=["change"])
    def resume(self, request: HttpRequest, selected: QuerySet[Run]) -> None:
        for run in selected:
            try:
                resume_run(run)
            except Conflict as error:
                messages.error(request, f"{run}: {error}")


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
    def rotate(self, request: HttpRequest, selected: QuerySet[Suite]) -> TemplateResponse | None:
        if "confirmed" not in request.POST:
            context = {
                **self.admin_site.each_context(request),
                "title": "Retire these suites?",
                "suites": selected,
            }
            return TemplateResponse(request, "admin/rotate_suites.html", context)
        for suite in selected:
            if suite.is_active:
                successor = rotate_suite(get_game(suite.game))
                messages.success(request, f"{suite} is retired and public. {successor} replaces it.")
            else:
                messages.warning(request, f"{suite} was already retired.")
        return None
