"""Before a run: does its endpoint work, how much context has it, and about what will the run cost?"""

import time
from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from pydantic import BaseModel

from evaluation.agents.connecting import connect_endpoint
from evaluation.agents.lookup import find_agent
from evaluation.budgets.payers import Payer
from evaluation.models import Agent, AgentConfig, Job
from evaluation.runs.episodes import environment_of
from evaluation.runs.opening import RunRequest, open_run
from sprintboard.accounts.callers import Caller
from sprintboard.agents.completion import Message, ModelError
from sprintboard.agents.conversation import Conversation, chats_of
from sprintboard.agents.endpoint import Endpoint
from sprintboard.agents.llm import LLMPlayer, Turn
from sprintboard.agents.probing import ContextSize, find_context_size, tokens_per_character
from sprintboard.agents.providers.transport import REPLY_SECONDS
from sprintboard.agents.truncation import characters_in
from sprintboard.errors import InvalidInput, shorten
from sprintboard.games.core.environment import Environment
from sprintboard.games.core.playing import play_scripted


class Forecast(BaseModel):
    """What a run takes if the model needs as many steps as the `reference` agent."""

    episodes: int
    requests: int
    most_requests: int
    """If every episode runs to its step limit."""
    prompt_tokens: int
    completion_tokens: int
    longest_request: int
    """In tokens, with its reply."""
    cost: float | None


class Check(BaseModel):
    model: str
    works: bool
    error: str | None = None
    seconds: float | None = None
    reply: str | None = None
    refusal: str | None = None
    """Why the game did not accept the reply. That is the model's failure, not the endpoint's."""
    context: ContextSize | None = None
    forecast: Forecast | None = None
    warnings: list[str] = []

    def findings(self) -> list[tuple[str, str]]:
        if not self.context or not (forecast := self.forecast):
            return [("Endpoint", f"{self.model} does not work.")]
        verdict = f"A bad move: {shorten(self.refusal, 200)}" if self.refusal else "A valid move."
        cost = "Unknown: give the input and output prices."
        if forecast.cost is not None:
            cost = f"About ${forecast.cost:,.{2 if forecast.cost >= 0.1 else 4}f}."
        return [
            ("Endpoint", f"{self.model} works. It answered in {self.seconds:.1f} s."),
            ("Reply", f"'{shorten(self.reply, 100)}'. {verdict}"),
            ("Context", f"{self.context.describe()} Good play needs about {forecast.longest_request:,}."),
            (
                "Episodes",
                f"{forecast.episodes:,}, in about {forecast.requests:,} requests: "
                f"{forecast.prompt_tokens:,} tokens in and {forecast.completion_tokens:,} out. "
                f"A model that uses every step makes {forecast.most_requests:,}, and longer ones.",
            ),
            ("Cost", cost),
            *(("Warning", warning) for warning in self.warnings),
        ]


@dataclass(frozen=True, slots=True)
class _Sample:
    """One episode of a task, which stands for the `count` that the run has."""

    env: Environment
    count: int


def check_run(
    request: RunRequest,
    caller: Caller | None,
    settings: dict[str, Any] | None = None,
    *,
    timeout: float = REPLY_SECONDS,
) -> Check:
    """Asks the model for the run's first move. The caller pays. It stores no run, and waits nothing out."""
    config, jobs = _plan(request, caller, settings)
    if config.kind != Agent.Kind.LLM:
        raise InvalidInput(
            f"'{config.name}' is not an endpoint, so there is nothing to check.", field="agent"
        )
    payer = Payer(caller.require_user().pk, find_agent(request.agent, caller).pk, config) if caller else None
    counts = Counter(job.task_id for job in jobs)
    first_jobs = [next(job for job in jobs if job.task_id == task_id) for task_id in counts]
    samples = [_Sample(environment_of(job), counts[job.task_id]) for job in first_jobs]

    # Each role's model has to work too. The figures are those of the main one, which is asked last.
    models = [*sorted(set(config.role_models.values()) - {config.model}), config.model]
    for model in models:
        started = time.monotonic()
        try:
            endpoint = connect_endpoint(config, model, payer=payer, attempts=1, timeout=timeout)
            turn, density = _first_turn(endpoint, samples[0].env)
        except ModelError as error:
            return Check(model=model, works=False, error=str(error))
    seconds = time.monotonic() - started

    env = samples[0].env
    opening = _opening(env)
    refusal = env.step(turn.reply.action).observation.error
    forecast = _forecast(config, samples, turn, density)
    context = find_context_size(endpoint, opening, density, forecast.longest_request)
    return Check(
        model=config.model,
        works=True,
        seconds=seconds,
        reply=turn.reply.answer,
        refusal=refusal,
        context=context,
        forecast=forecast,
        warnings=_warnings(config, turn, context, forecast),
    )


@transaction.atomic
def _plan(
    request: RunRequest, caller: Caller | None, settings: dict[str, Any] | None
) -> tuple[AgentConfig, list[Job]]:
    """Opens the run and takes it back, so that a check sees exactly what the run would play."""
    run = open_run(request, caller, local=True, settings=settings)
    jobs = list(run.jobs.all())
    transaction.set_rollback(True)
    return run.config, jobs


def _opening(env: Environment) -> list[Message]:
    observation = env.reset()
    return Conversation(env.game, observation).ask(observation).messages()


def _first_turn(endpoint: Endpoint, env: Environment) -> tuple[Turn, float]:
    """The model's first move, and the tokens that it counts for a character."""
    player = LLMPlayer(env.game, endpoint)
    player(env.reset())
    [turn] = player.turns
    return turn, tokens_per_character(_opening(env), turn.completion)


def _forecast(config: AgentConfig, samples: list[_Sample], turn: Turn, density: float) -> Forecast:
    # What the model spent beyond its answer was thinking, which it will do at every step.
    thinking = max(0.0, (turn.completion.completion_tokens or 0) - len(turn.reply.answer) * density)
    requests = most_requests = 0
    prompt_tokens = completion_tokens = longest = 0.0
    for sample in samples:
        transcript = play_scripted(sample.env, "reference")
        requests += sample.count * len(transcript.actions)
        most_requests += sample.count * (transcript.first_observation.max_steps or len(transcript.actions))
        for chat in chats_of(sample.env.game, transcript):
            for index in range(2, len(chat), 2):
                prompt = characters_in(chat[:index]) * density
                reply = len(chat[index]["content"]) * density + thinking
                prompt_tokens += sample.count * prompt
                completion_tokens += sample.count * reply
                longest = max(longest, prompt + reply)
    return Forecast(
        episodes=sum(sample.count for sample in samples),
        requests=requests,
        most_requests=most_requests,
        prompt_tokens=_roughly(prompt_tokens),
        completion_tokens=_roughly(completion_tokens),
        longest_request=_roughly(longest),
        cost=config.cost(round(prompt_tokens), round(completion_tokens)),
    )


def _roughly(number: float) -> int:
    return int(float(f"{number:.2g}"))


def _warnings(config: AgentConfig, turn: Turn, context: ContextSize, forecast: Forecast) -> list[str]:
    warnings = []
    if context.is_less_than(forecast.longest_request):
        warnings.append("The context is too small for these tasks, so the model will lose early turns.")
    elif context.found == "truncated":
        warnings.append("An episode that outgrows the context will lose its start, and the run its rank.")
    if turn.completion.cut_off:
        warnings.append("The reply was cut off. Allow more tokens for it.")
    if config.tools and not turn.completion.call:
        warnings.append("The model made no usable tool call. Its text is played instead.")
    if turn.completion.prompt_tokens is None:
        warnings.append("The server does not count tokens, so these figures are guesses.")
    return warnings
