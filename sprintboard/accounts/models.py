import uuid
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse

MAX_WORKSPACE_NAME = 150


class Token(models.Model):
    """An API token. Only its hash is stored, with enough of its start to recognise it by."""

    class Scope(models.TextChoices):
        FULL = "full", "Everything that you can do"
        PROPOSE = "propose", "Only read boards and propose changes"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    prefix = models.CharField(max_length=12, editable=False)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    scope = models.CharField(max_length=10, choices=Scope.choices, default=Scope.FULL)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        db_table = "episodes_token"  # The episodes app created this table.
        ordering = ["-created"]

    def __str__(self) -> str:
        return f"{self.name} ({self.prefix}…)"


class Role(models.TextChoices):
    """Each role may do all that the ones before it may."""

    VIEWER = "viewer"
    MEMBER = "member"
    OWNER = "owner"

    def includes(self, other: "Role") -> bool:
        return Role.values.index(self) >= Role.values.index(other)


class Workspace(models.Model):
    """A team's people, and the boards that they share."""

    role: str
    """The caller's role in it. Annotated by `access.workspaces_of`."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=MAX_WORKSPACE_NAME)
    home_of = models.OneToOneField(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        editable=False,
        related_name="+",
        help_text="The owner whose imports go here, unless they name another workspace.",
    )
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name", "created"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("workspace", args=[self.id])

    @property
    def can_change(self) -> bool:
        return Role(self.role).includes(Role.MEMBER)

    @property
    def can_manage(self) -> bool:
        return Role(self.role).includes(Role.OWNER)


class Membership(models.Model):
    workspace = models.ForeignKey(Workspace, models.CASCADE, related_name="memberships", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role.choices)
    joined = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["joined", "id"]
        constraints = [
            models.UniqueConstraint(fields=["workspace", "user"], name="one_role_in_a_workspace"),
            models.CheckConstraint(condition=Q(role__in=Role.values), name="membership_role_is_known"),
        ]

    def __str__(self) -> str:
        return f"{self.user} in {self.workspace}"


class Invitation(models.Model):
    """A link that lets one person join. Only the hash of its secret is stored, and using it deletes it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    workspace = models.ForeignKey(Workspace, models.CASCADE, related_name="invitations")
    invited_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    role = models.CharField(max_length=10, choices=Role.choices)
    email = models.EmailField(blank=True, help_text="Whom it is meant for. Anyone with the link can use it.")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    expires = models.DateTimeField()

    class Meta:
        ordering = ["expires"]
        constraints = [
            models.CheckConstraint(condition=Q(role__in=Role.values), name="invitation_role_is_known")
        ]

    def __str__(self) -> str:
        return f"An invitation to {self.workspace}"


class SignUpPolicy(models.Model):
    """Who may make an account for themselves. There is one row at most."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    for_anyone = models.BooleanField("anyone", default=False)
    by_invitation = models.BooleanField(
        "people with an invitation", default=True, help_text="Any owner of a workspace can make one."
    )
    by_provider = models.BooleanField(
        "people whom the OpenID Connect provider signs in",
        default=True,
        help_text="Turn this off if the provider is open to the public.",
    )

    class Meta:
        verbose_name = verbose_name_plural = "who may sign up"
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_sign_up_policy")]

    def __str__(self) -> str:
        return "Who may sign up"

    @classmethod
    def current(cls) -> Self:
        return cls.objects.first() or cls()


class KeyedRequest(models.Model):
    """A POST that came with an idempotency key, and what a repeat of it is told. See `idempotency.py`."""

    digest = models.CharField(primary_key=True, max_length=64, help_text="Of its caller and its key.")
    fingerprint = models.CharField(max_length=64, help_text="Of its address and its body.")
    created = models.DateTimeField(auto_now_add=True, db_index=True)
    status = models.PositiveSmallIntegerField(null=True, help_text="Null until it is answered.")
    location = models.TextField(blank=True)
    body = models.BinaryField(null=True, help_text="Compressed JSON. Null for a page, and for a secret.")
    new_session = models.JSONField(default=dict, help_text="What it put in a session that it began.")

    def __str__(self) -> str:
        return self.digest
