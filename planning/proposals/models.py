import uuid
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse

from planning.boards.models import Board

MAX_TITLE = 200


class AgentProposalQuerySet(models.QuerySet["AgentProposal"]):
    def waiting(self) -> Self:
        return self.filter(state=AgentProposal.State.OPEN)


class AgentProposal(models.Model):
    """Commands for a board, which run only when a member accepts them."""

    class State(models.TextChoices):
        OPEN = "open"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    board = models.ForeignKey(Board, models.CASCADE, related_name="agent_proposals")
    title = models.CharField(max_length=MAX_TITLE)
    reasoning = models.TextField(blank=True)
    commands = models.JSONField()
    diff = models.JSONField(help_text="What the commands would have done when they were proposed.")
    created = models.DateTimeField(auto_now_add=True)
    # Names are kept as text, so that the record outlives an account or a token.
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    author_name = models.TextField()
    agent_name = models.TextField(blank=True, help_text="The name of the token that it came with.")

    state = models.CharField(max_length=10, choices=State.choices, default=State.OPEN)
    applied = models.JSONField(null=True, help_text="What accepting it did.")
    comment = models.TextField(blank=True, help_text="The reviewer's, for the agent to read.")
    closed = models.DateTimeField(null=True)
    closed_by = models.TextField(blank=True)

    objects = AgentProposalQuerySet.as_manager()

    class Meta:
        ordering = ["-created"]
        constraints = [
            models.CheckConstraint(
                condition=Q(state="open", closed=None, applied__isnull=True)
                | Q(state="accepted", closed__isnull=False, applied__isnull=False)
                | Q(state__in=("declined", "withdrawn"), closed__isnull=False, applied__isnull=True),
                name="proposal_fits_its_state",
            )
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("proposal", args=[self.board_id, self.id])

    @property
    def is_open(self) -> bool:
        return self.state == self.State.OPEN

    @property
    def byline(self) -> str:
        return " for ".join(name for name in (self.agent_name, self.author_name) if name)
