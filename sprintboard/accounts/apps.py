from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_delete, pre_delete


class AccountsConfig(AppConfig):
    name = "sprintboard.accounts"
    # django-allauth has the heading "Accounts" in the admin.
    verbose_name = "Workspaces and access"

    def ready(self) -> None:
        from sprintboard.accounts.quotas import check_setting

        check_setting()
        # Signals, because an account may be deleted from the admin or from a shell.
        pre_delete.connect(_before_user_is_deleted, settings.AUTH_USER_MODEL)
        post_delete.connect(_after_user_is_deleted, settings.AUTH_USER_MODEL)


def _before_user_is_deleted(instance: Any, **details: Any) -> None:
    instance.former_workspace_ids = list(instance.memberships.values_list("workspace", flat=True))


def _after_user_is_deleted(instance: Any, **details: Any) -> None:
    from sprintboard.accounts.workspaces import settle_ownerless_workspaces

    settle_ownerless_workspaces(instance.former_workspace_ids)
