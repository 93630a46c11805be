from decimal import Decimal
from typing import Self

from django.conf import settings
from django.core.validators import MinValueValidator
from django.db import models
from django.db.models import Q

from evaluation.models.agents import Agent


class BudgetPolicy(models.Model):
    """What holds for a model that has no budget of its own. There is one row at most."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    user_tokens = models.PositiveBigIntegerField(
        "tokens for each user", default=20_000_000, help_text="On each model that has no budget of its own."
    )
    # Any user can invite another, so a budget for each would not bound the bill.
    total_tokens = models.PositiveBigIntegerField(
        "tokens for all users together", default=200_000_000, help_text="Likewise on each model."
    )
    opens_new_models = models.BooleanField(
        "everyone may use a new MODEL_NAME",
        default=True,
        help_text="Otherwise only staff may, until they choose the users of its agent.",
    )

    class Meta:
        verbose_name = verbose_name_plural = "default budget"
        constraints = [models.CheckConstraint(condition=Q(id=1), name="one_budget_policy")]

    def __str__(self) -> str:
        return "Default budget"

    @classmethod
    def current(cls) -> Self:
        return cls.objects.first() or cls()


class Budget(models.Model):
    """What one user has spent on a model, and may spend. With no user, it is that of all users together.

    Money is counted in millionths of a dollar, so that sums are exact.
    """

    agent = models.ForeignKey(Agent, models.CASCADE, related_name="budgets")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="+",
        help_text="Leave it empty for all users together.",
    )
    tokens = models.PositiveBigIntegerField(
        null=True,
        blank=True,
        help_text="In all, with what is spent. With no dollars either, the usual budget.",
    )
    dollars = models.DecimalField(
        max_digits=10, decimal_places=2, null=True, blank=True, validators=[MinValueValidator(Decimal(0))]
    )
    spent_tokens = models.PositiveBigIntegerField(default=0, editable=False)
    spent_microdollars = models.PositiveBigIntegerField(default=0, editable=False)
    # The sums of its holds.
    held_tokens = models.PositiveBigIntegerField(default=0, editable=False)
    held_microdollars = models.PositiveBigIntegerField(default=0, editable=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["agent", "user"], name="one_budget_for_a_user"),
            models.UniqueConstraint(fields=["agent"], condition=Q(user=None), name="one_budget_for_all"),
            models.CheckConstraint(condition=Q(dollars__gte=0), name="budget_is_not_negative"),
        ]

    def __str__(self) -> str:
        return f"{self.agent} for {self.user or 'all users together'}"


class Hold(models.Model):
    """The most that a request under way can cost, set aside from a budget until the reply comes."""

    budget = models.ForeignKey(Budget, models.CASCADE, related_name="holds")
    tokens = models.PositiveBigIntegerField()
    microdollars = models.PositiveBigIntegerField()
    expires = models.DateTimeField(help_text="If it is still here by then, its worker has died.")
    # No foreign key, since a reply must be paid for even if its run is deleted meanwhile.
    run_id = models.UUIDField(null=True, blank=True, help_text="The run that shows its charge, if it lapses.")

    def __str__(self) -> str:
        return f"{self.tokens:,} tokens of {self.budget}"
