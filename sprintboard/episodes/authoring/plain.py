"""The admin for scenarios of games that have no tables of their own."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from sprintboard.episodes.authoring.admin import ScenarioAdmin
from sprintboard.episodes.models import PlainScenario
from sprintboard.episodes.plugins import plain_games
from sprintboard.episodes.services.scenarios import as_authored
from sprintboard.errors import InvalidInput
from sprintboard.games.core.game import AnyGame
from sprintboard.games.core.registry import get_game


class PlainScenarioAdmin(ScenarioAdmin):
    game = ""  # Each row names its own.
    list_display = ["title", "game", "slug", "difficulty", "built_in", "state"]

    def games(self) -> list[AnyGame]:
        return [get_game(name) for name in plain_games()]

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any) -> Any:
        class Form(super().get_form(request, obj, change, **options)):  # type: ignore[misc]
            def clean_content(self) -> str:
                content = str(self.cleaned_data["content"])
                trial = PlainScenario(game=obj.game, slug=obj.slug, title=obj.title, content=content)
                try:
                    as_authored(trial)
                except InvalidInput as error:
                    raise forms.ValidationError(str(error)) from None
                return content

        return Form

    def has_module_permission(self, request: HttpRequest) -> bool:
        return bool(plain_games()) and super().has_module_permission(request)

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """An empty text box would not say which fields a game needs, so a draft starts from a seed."""
        return redirect("admin:episodes_plainscenario_generate")
