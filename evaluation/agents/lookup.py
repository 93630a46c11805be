"""Finds an agent by the name that a request gives."""

import os
from pathlib import Path

from django.db.models import QuerySet

from evaluation.models import Agent
from sprintboard.accounts.callers import Caller
from sprintboard.errors import InvalidInput, shorten
from sprintboard.games.core.game import AnyGame
from sprintboard.web.errors import Forbidden

ORACLE = "oracle"
BASELINES = ("reference", "random", "noop")
SCRIPTED = (*BASELINES, ORACLE)
MAX_NAME_LENGTH = 100


def agent_names(caller: Caller, game: AnyGame | None = None) -> list[str]:
    """The agents that this caller may have the server run."""
    names = list(SCRIPTED if caller.is_staff else BASELINES)
    names += _further_players(game)
    if caller.user:
        names += _defined_agents().values_list("name", flat=True)
        default_model = os.environ.get("MODEL_NAME", "")
        if default_model and default_model[:MAX_NAME_LENGTH] not in names:
            names.append("llm")
    return list(dict.fromkeys(names))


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
        return _agent_from_environment()
    if caller is None and (Path(name) / "adapter_config.json").exists():
        return _adapter_agent(Path(name))
    known = ", ".join(
        [*SCRIPTED, *_further_players(game), "llm", *_defined_agents().values_list("name", flat=True)]
    )
    raise InvalidInput(f"Unknown agent '{shorten(name)}'. Choose from: {known}.", field="agent")


def outside_agent(name: str, caller: Caller | None) -> Agent:
    """The caller's own agent of that name, created on first use."""
    if len(name) > MAX_NAME_LENGTH:
        raise InvalidInput(f"An agent's name is at most {MAX_NAME_LENGTH} characters.", field="agent")
    owner = (caller or Caller()).require_user()
    agent, _ = Agent.objects.get_or_create(name=name, owner=owner, kind=Agent.Kind.OUTSIDE)
    return agent


def _defined_agents() -> QuerySet[Agent]:
    return Agent.objects.filter(owner=None).exclude(kind=Agent.Kind.SCRIPTED)


def _shared_agent(name: str, **defaults: str) -> Agent:
    agent, _ = Agent.objects.get_or_create(name=name[:MAX_NAME_LENGTH], owner=None, defaults=defaults)
    return agent


def _agent_from_environment() -> Agent:
    """The `llm` agent is named after its model, so that two models' results are never mixed."""
    model = os.environ.get("MODEL_NAME", "")
    if not model or not os.environ.get("API_BASE_URL"):
        raise InvalidInput(
            "The llm agent needs API_BASE_URL and MODEL_NAME, and usually API_KEY.", field="agent"
        )
    if model not in SCRIPTED:
        agent = _shared_agent(model, model=model)
        if agent.kind == Agent.Kind.LLM and agent.model == model and not agent.base_url:
            return agent
    # The model's own name belongs to another agent.
    return _shared_agent(f"llm: {model}", model=model)


def _adapter_agent(folder: Path) -> Agent:
    path = str(folder.resolve())
    defaults = {"kind": Agent.Kind.ADAPTER, "name": path[-MAX_NAME_LENGTH:]}
    agent, _ = Agent.objects.get_or_create(model=path, owner=None, defaults=defaults)
    return agent
