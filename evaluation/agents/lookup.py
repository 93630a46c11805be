"""Finds an agent by the name that a request gives."""

import os
from pathlib import Path
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import QuerySet

from evaluation.budgets.access import open_to
from evaluation.budgets.standing import Standings, standings_of
from evaluation.models import Agent, BudgetPolicy
from sprintboard.accounts.callers import Caller
from sprintboard.errors import InvalidInput, shorten
from sprintboard.games.core.game import AnyGame
from sprintboard.web.errors import Forbidden

ORACLE = "oracle"
BASELINES = ("reference", "random", "noop")
SCRIPTED = (*BASELINES, ORACLE)
MAX_NAME_LENGTH = 100
_SCRIPT_DESCRIPTIONS = {
    "reference": "a script that tries, and can err",
    "random": "makes random moves",
    "noop": "does nothing, and finishes",
    ORACLE: "sees the hidden answers",
    "face_value": "believes all that it is told",
    "note_taker": "the reference, keeping notes",
}


class AgentChoice(NamedTuple):
    name: str
    standings: Standings | None = None
    """The caller's budgets for it. A script has none."""

    @property
    def label(self) -> str:
        if self.standings:
            return f"{self.name} ({self.standings.left} left)"
        return f"{self.name} ({_SCRIPT_DESCRIPTIONS.get(self.name, 'a script')})"


def agent_choices(caller: Caller, game: AnyGame | None = None) -> list[AgentChoice]:
    """The agents that this caller may have the server run."""
    scripts = [*(SCRIPTED if caller.is_staff else BASELINES), *_further_players(game)]
    choices = {name: AgentChoice(name) for name in scripts}
    if caller.user:
        models = _models_open_to(caller.user)
        standings = standings_of(caller.user, list(models.values()))
        choices |= {name: AgentChoice(name, one) for name, one in zip(models, standings, strict=True)}
    return list(choices.values())


def agent_names(caller: Caller, game: AnyGame | None = None) -> list[str]:
    return [choice.name for choice in agent_choices(caller, game)]


def _models_open_to(user: User) -> dict[str, Agent]:
    """The environment's model is `llm` until its first use gives it an agent, under its own name."""
    models = {agent.name: agent for agent in _defined_agents().filter(open_to(user))}
    if os.environ.get("MODEL_NAME"):
        default = _environments_agent()
        if default.pk is None and (default.for_everyone or user.is_staff):
            models["llm"] = default
    return models


def has_default_model() -> bool:
    return bool(os.environ.get("MODEL_NAME") and os.environ.get("API_BASE_URL"))


def _further_players(game: AnyGame | None) -> list[str]:
    """The scripted agents that one game has beyond those that all have."""
    return [name for name in game.players() if name not in SCRIPTED] if game else []


def find_agent(name: str, caller: Caller | None, game: AnyGame | None = None) -> Agent:
    """An agent for the server to run. `caller` is None on the command line, which may run any."""
    if caller and name == ORACLE and not caller.is_staff:
        raise Forbidden("The oracle plays from the answer key, so only staff may run it.")
    if name in SCRIPTED or (name in _further_players(game) and not _defined_agents().filter(name=name)):
        return _shared_agent(name, kind=Agent.Kind.SCRIPTED)
    if caller:
        caller.require_user()
    if agent := _defined_agents().filter(name=name).first():
        return agent
    if name == "llm":
        return default_agent()
    if caller is None and (Path(name) / "adapter_config.json").exists():
        return _adapter_agent(Path(name))
    defined = _defined_agents().filter(open_to(caller.require_user())) if caller else _defined_agents()
    known = ", ".join([*SCRIPTED, *_further_players(game), "llm", *map(str, defined.distinct())])
    raise InvalidInput(f"Unknown agent '{shorten(name)}'. Choose from: {known}.", field="agent")


def outside_agent(name: str, caller: Caller | None) -> Agent:
    """The caller's own agent of that name, created on first use."""
    if len(name) > MAX_NAME_LENGTH:
        raise InvalidInput(f"An agent's name is at most {MAX_NAME_LENGTH} characters.", field="agent")
    owner = (caller or Caller()).require_user()
    agent, _ = Agent.objects.get_or_create(name=name, owner=owner, kind=Agent.Kind.OUTSIDE)
    return agent


def _defined_agents() -> QuerySet[Agent]:
    return Agent.objects.filter(owner=None).exclude(kind__in=(Agent.Kind.SCRIPTED, Agent.Kind.TRAINED))


def _shared_agent(name: str, **defaults: object) -> Agent:
    agent, _ = Agent.objects.get_or_create(name=name[:MAX_NAME_LENGTH], owner=None, defaults=defaults)
    return agent


def default_agent() -> Agent:
    """The `llm` agent, created on first use."""
    if not has_default_model():
        raise InvalidInput(
            "The llm agent needs API_BASE_URL and MODEL_NAME, and usually API_KEY.", field="agent"
        )
    agent = _environments_agent()
    return (
        agent if agent.pk else _shared_agent(agent.name, model=agent.model, for_everyone=agent.for_everyone)
    )


def _environments_agent() -> Agent:
    """It is named after its model, so that two models' results are never mixed. It may be unsaved."""
    model = os.environ["MODEL_NAME"]
    shared = Agent.objects.filter(owner=None)
    name = model[:MAX_NAME_LENGTH]
    agent = shared.filter(name=name).first()
    is_anothers = agent and (agent.kind != Agent.Kind.LLM or agent.model != model or agent.base_url)
    if model in SCRIPTED or is_anothers:
        name = f"llm: {model}"[:MAX_NAME_LENGTH]
        agent = shared.filter(name=name).first()
    return agent or Agent(name=name, model=model, for_everyone=BudgetPolicy.current().opens_new_models)


def _adapter_agent(folder: Path) -> Agent:
    path = str(folder.resolve())
    defaults = {"kind": Agent.Kind.ADAPTER, "name": path[-MAX_NAME_LENGTH:]}
    agent, _ = Agent.objects.get_or_create(model=path, owner=None, defaults=defaults)
    return agent
