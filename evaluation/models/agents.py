import json
from decimal import Decimal

from django.conf import settings
from django.core.validators import MinValueValidator, RegexValidator
from django.db import models
from django.db.models import Q
from pydantic import JsonValue

from sprintboard.agents.providers.request_fields import describe_request_fields
from sprintboard.episodes.fields import LinesField
from sprintboard.frozen import Frozen

TOKENS_PER_PRICE = 1_000_000


class Agent(models.Model):
    """A player of runs. Staff may edit one at any time, so a run keeps its own `AgentConfig`."""

    class Kind(models.TextChoices):
        SCRIPTED = "scripted"
        LLM = "llm", "OpenAI-compatible endpoint"
        ADAPTER = "adapter", "Local model or trained adapter"
        OUTSIDE = "outside"
        TRAINED = "trained", "A stage of a training run"

    MODEL_KINDS = (Kind.LLM, Kind.ADAPTER)

    name = models.CharField(max_length=100)
    kind = models.CharField(max_length=10, choices=Kind.choices, default=Kind.LLM)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, editable=False)
    model = models.CharField(
        max_length=300, blank=True, help_text="The model's name, or an adapter's folder."
    )
    base_url = models.CharField("base URL", max_length=300, blank=True, help_text="Default: API_BASE_URL.")
    key_variable = models.CharField(
        max_length=100,
        blank=True,
        validators=[RegexValidator(r"^(?!SPRINTBOARD_)[A-Z0-9_]*(API_KEY|TOKEN)$")],
        help_text="The name of the worker's environment variable that holds the key, never the key itself. "
        "It ends in API_KEY or TOKEN.",
    )
    role_models = LinesField(help_text="For a model per role, one to a line: taylor=bigger-model")
    max_tokens = models.PositiveIntegerField(null=True, blank=True, help_text="For one reply.")
    temperature = models.FloatField(null=True, blank=True)
    reasoning_effort = models.CharField(
        max_length=20, blank=True, help_text="Such as low, medium or high. Default: the model's own."
    )
    tools = models.BooleanField(
        "tool calling", default=False, help_text="The model moves by calling a tool, rather than in text."
    )
    request_fields = models.JSONField(
        default=dict,
        blank=True,
        help_text='Sent with every request, such as {"top_p": 0.9}. Anyone who can see a run can see them.',
    )
    input_price = models.FloatField(null=True, blank=True, help_text="Dollars for a million tokens.")
    output_price = models.FloatField(null=True, blank=True, help_text="Dollars for a million tokens.")

    for_everyone = models.BooleanField(
        "everyone may use it", default=True, help_text="Otherwise only staff, and these users and groups."
    )
    users = models.ManyToManyField(settings.AUTH_USER_MODEL, blank=True, related_name="+")
    groups = models.ManyToManyField("auth.Group", blank=True, related_name="+")
    user_tokens = models.PositiveBigIntegerField(
        "tokens for each user", null=True, blank=True, help_text="With no dollars either, the default budget."
    )
    user_dollars = models.DecimalField(
        "dollars for each user",
        max_digits=10,
        decimal_places=2,
        null=True,
        blank=True,
        validators=[MinValueValidator(Decimal(0))],
        help_text="It needs both prices. With tokens too, a user stops at whichever comes first.",
    )

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(fields=["name"], condition=Q(owner=None), name="agent_name_is_unique"),
            models.UniqueConstraint(fields=["owner", "name"], name="own_agent_name_is_unique"),
            models.CheckConstraint(
                condition=Q(input_price__gte=0, output_price__gte=0, user_dollars__gte=0),
                name="agent_money_is_not_negative",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.owner}/{self.name}" if self.owner else self.name


class AgentConfig(Frozen):
    """An agent as it was when a run opened. It names the variable that holds a key, never the key."""

    name: str
    kind: str
    model: str = ""
    base_url: str = ""
    uses_default_url: bool = True
    """The address came from API_BASE_URL rather than from the agent."""
    key_variable: str = ""
    role_models: dict[str, str] = {}
    max_tokens: int | None = None
    temperature: float | None = None
    tools: bool = False
    request_fields: dict[str, JsonValue] = {}
    """The reasoning effort is one of them."""
    input_price: float | None = None
    output_price: float | None = None

    def identity(self) -> tuple[object, ...]:
        """Equal for two runs of the same player. Prices and keys do not change how a model plays."""
        role_models = tuple(sorted(self.role_models.items()))
        requests = (
            self.max_tokens,
            self.temperature,
            self.tools,
            json.dumps(self.request_fields, sort_keys=True),
        )
        return self.name, self.kind, self.model, self.base_url, role_models, *requests

    def cost(self, prompt_tokens: int, completion_tokens: int) -> float | None:
        """In dollars. None unless both prices are known."""
        if self.input_price is None or self.output_price is None:
            return None
        return (prompt_tokens * self.input_price + completion_tokens * self.output_price) / TOKENS_PER_PRICE

    def describe(self) -> str:
        """The model and its settings in one public line, so with no address. Empty if there is no model."""
        settings = [self.model] if self.model else []
        settings += [f"{role}: {model}" for role, model in self.role_models.items()]
        if self.temperature is not None:
            settings.append(f"temperature {self.temperature:g}")
        if self.max_tokens is not None:
            settings.append(f"up to {self.max_tokens} tokens")
        if self.tools:
            settings.append("tool calling")
        return ", ".join([*settings, *describe_request_fields(self.request_fields)])
