from django.db import models

from evaluation.models.runs import Run
from sprintboard.episodes.models import Episode
from sprintboard.web.jobs import LeasedModel


class Job(LeasedModel):
    """One episode of a run: a task, a seed and a trial. It exists before its episode does."""

    class State(models.TextChoices):
        WAITING = "waiting"
        PLAYING = "playing"
        PLAYED = "played"
        ERROR = "error"

    run = models.ForeignKey(Run, models.CASCADE, related_name="jobs", db_index=False)
    task_id = models.CharField(max_length=80)
    seed = models.CharField(max_length=100, blank=True)
    trial = models.PositiveIntegerField()
    state = models.CharField(max_length=10, choices=State.choices, default=State.WAITING)
    lost_workers = models.PositiveIntegerField(default=0, help_text="How many died while playing it.")
    episode = models.OneToOneField(Episode, models.RESTRICT, null=True, blank=True, related_name="job")
    note = models.TextField(blank=True, help_text="Its error, or what it is waiting for.")
    prompt_tokens = models.PositiveBigIntegerField(null=True, blank=True)
    completion_tokens = models.PositiveBigIntegerField(null=True, blank=True)
    truncated = models.BooleanField(default=False, help_text="The server cut a prompt short in silence.")
    dropped_turns = models.BooleanField(default=False, help_text="Turns were left out to fit the context.")
    judged = models.FloatField(null=True, blank=True, help_text="The LLM judge's figure. Never in the score.")

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["run", "state", "id"], name="jobs_by_state")]
        constraints = [
            models.UniqueConstraint(fields=["run", "task_id", "seed", "trial"], name="job_is_unique")
        ]

    def __str__(self) -> str:
        return f"{self.task_id}, trial {self.trial + 1}"


class Turn(models.Model):
    """What a model answered at one step. Its prompt is the instructions and the steps before it."""

    episode = models.ForeignKey(Episode, models.CASCADE, related_name="turns", db_index=False)
    number = models.PositiveIntegerField()
    role = models.CharField(max_length=40, blank=True)
    system = models.TextField(blank=True, help_text="Empty when it is the same as at the step before.")
    dropped = models.PositiveIntegerField(default=0)
    text = models.TextField(blank=True)
    reasoning = models.TextField(blank=True)
    cut_off = models.BooleanField(default=False)
    call = models.JSONField(null=True, help_text="The tool call that the text came from.")
    fault = models.TextField(blank=True, help_text="Why it is a bad move whatever the text says.")
    truncated = models.BooleanField(default=False, help_text="The server cut its prompt short in silence.")
    prompt_tokens = models.PositiveBigIntegerField(null=True)
    completion_tokens = models.PositiveBigIntegerField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["episode", "number"], name="turn_number_is_unique")]

    def __str__(self) -> str:
        return f"Turn {self.number}"


class Exchange(models.Model):
    """One request to a model and its response. A turn has several when some fail. None holds a key."""

    episode = models.ForeignKey(Episode, models.CASCADE, related_name="exchanges", db_index=False)
    number = models.PositiveIntegerField()
    turn = models.PositiveIntegerField(help_text="The step that it asked for, which may not have been made.")
    # Every request repeats the last one, so storing each whole would grow with the square of the steps.
    shared = models.PositiveIntegerField(help_text="How many of its first messages the one before it had.")
    request = models.TextField(help_text="As JSON, without the shared messages.")
    status = models.PositiveSmallIntegerField(null=True, help_text="Empty when no response came.")
    response = models.TextField(blank=True)
    prompt_tokens = models.PositiveBigIntegerField(null=True)
    completion_tokens = models.PositiveBigIntegerField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["episode", "number"], name="exchange_number_is_unique")
        ]

    def __str__(self) -> str:
        return f"Exchange {self.number}"


class ModelErrorCount(models.Model):
    """A running total for the metrics, which would otherwise have to read every exchange."""

    status = models.CharField(primary_key=True, max_length=10, help_text="The HTTP status, or 'none'.")
    count = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.status}: {self.count}"


class Worker(models.Model):
    """A worker's heartbeat, so that a run can say when nobody is there to play it."""

    name = models.CharField(primary_key=True, max_length=300)
    seen = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
