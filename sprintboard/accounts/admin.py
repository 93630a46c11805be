import re
from typing import Any

# These three register the admins that are changed below.
import allauth.account.admin
import allauth.socialaccount.admin  # noqa: F401
import django.contrib.auth.admin  # noqa: F401
from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from django.contrib import admin
from django.contrib.admin.widgets import AutocompleteSelect
from django.contrib.auth.models import Group, User
from django.core.exceptions import ValidationError
from django.forms import BaseInlineFormSet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from sprintboard.accounts.models import Membership, Role, SignUpPolicy, Token, Workspace
from sprintboard.web.admin import ReadOnly
from sprintboard.web.admin.safe_forms import SafeForms, protect

# The provider's secret stays in the environment, and its tokens are not kept.
admin.site.unregister([SocialApp, SocialToken])
protect(User, Group, EmailAddress, SocialAccount)


@admin.register(Token)
class TokenAdmin(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["name", "user", "prefix", "scope", "created"]


@admin.register(SignUpPolicy)
class SignUpPolicyAdmin(SafeForms):
    """There is one policy, so its list leads straight to it."""

    def changelist_view(self, request: HttpRequest, extra_context: object = None) -> HttpResponse:
        policy, _ = SignUpPolicy.objects.get_or_create()
        return redirect("admin:accounts_signuppolicy_change", policy.pk)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


class MembershipFormSet(BaseInlineFormSet):  # type: ignore[type-arg]
    def clean(self) -> None:
        super().clean()
        kept = [form.cleaned_data for form in self.forms if not form.cleaned_data.get("DELETE")]
        if not any(row.get("role") == Role.OWNER for row in kept):
            raise ValidationError("A workspace needs an owner.")


class UserPicker(AutocompleteSelect):
    def optgroups(self, name: str, value: Any, attrs: Any = None) -> Any:
        """To draw a form again, Django looks up what was posted, even if it is no id."""
        ids = [each for each in value if re.fullmatch("[0-9]{1,18}", each)]
        return super().optgroups(name, ids, attrs)


class MembershipInline(admin.TabularInline):  # type: ignore[type-arg]
    model = Membership
    formset = MembershipFormSet
    extra = 0

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if db_field.name == "user":
            options["widget"] = UserPicker(db_field, self.admin_site)
        return super().formfield_for_foreignkey(db_field, request, **options)


@admin.register(Workspace)
class WorkspaceAdmin(SafeForms):
    """For naming a new owner when the only one has gone. It shows no board."""

    list_display = ["name", "created"]
    search_fields = ["name", "memberships__user__username"]
    inlines = [MembershipInline]

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False
