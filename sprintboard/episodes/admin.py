from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from sprintboard.episodes.models import Episode, Step, Token


class ReadOnly:
    """Stored play is a record, so the admin may show it but never rewrite it."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class StepInline(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    model = Step
    fields = ["number", "action", "reward", "error"]
    can_delete = False


@admin.register(Episode)
class EpisodeAdmin(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["title", "game", "mode", "owner", "player", "created", "score", "official_score"]
    list_filter = ["game", "mode", "ranked"]
    list_select_related = ["owner"]
    exclude = ["seed", "snapshot", "label_scope"]
    readonly_fields = ["public_seed"]
    inlines = [StepInline]
    show_full_result_count = False
    view_on_site = False


@admin.register(Token)
class TokenAdmin(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["name", "user", "prefix", "created"]
