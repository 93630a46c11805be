"""Freezes an agent's settings for a run, and connects to the models that they name."""

import os
import threading
from functools import lru_cache, partial
from typing import Any
from urllib.parse import urlsplit

from evaluation.agents.roles import read_role_line
from evaluation.budgets.metering import MeteredEndpoint, MeteredLocalModel
from evaluation.budgets.payers import Payer
from evaluation.models import Agent, AgentConfig
from sprintboard.agents.completion import Model
from sprintboard.agents.endpoint import Endpoint
from sprintboard.agents.local import LocalModel
from sprintboard.agents.providers.request_fields import check_request_fields
from sprintboard.errors import InvalidInput

LOCAL_REPLY_TOKENS = 1_024

_loading_weights = threading.Lock()


def freeze(agent: Agent, **changes: Any) -> AgentConfig:
    """`changes` replace the agent's own settings, except that request fields are added to its own."""
    default_url = _default_url() if agent.kind == Agent.Kind.LLM else ""
    effort = {"reasoning_effort": agent.reasoning_effort} if agent.reasoning_effort else {}
    config = AgentConfig(
        name=agent.name,
        kind=agent.kind,
        model=agent.model,
        base_url=agent.base_url or default_url,
        uses_default_url=not agent.base_url,
        key_variable=agent.key_variable,
        role_models=dict(map(read_role_line, agent.role_models)),
        max_tokens=agent.max_tokens,
        temperature=agent.temperature,
        tools=agent.tools,
        request_fields=agent.request_fields | effort | changes.pop("request_fields", {}),
        input_price=agent.input_price,
        output_price=agent.output_price,
    ).model_copy(update=changes)
    check_request_fields(config.request_fields)
    if config.kind != Agent.Kind.LLM and (config.tools or config.request_fields):
        raise InvalidInput("Only an endpoint takes tool calling, a reasoning effort or request fields.")
    if config.kind == Agent.Kind.SCRIPTED and changes:
        raise InvalidInput(f"'{agent.name}' is a script, so it takes none of a model's settings.")
    return config


def connect(config: AgentConfig, model_name: str, *, payer: Payer | None, **hooks: Any) -> Model:
    """One of the agent's models: its main one, or the one for a role. `hooks` go to an `Endpoint`.

    Every request comes out of the budget of `payer`, which is None only for the operator.
    """
    if config.kind != Agent.Kind.ADAPTER:
        return connect_endpoint(config, model_name, payer=payer, **hooks)
    with _loading_weights:
        model = _local_model(model_name, config.max_tokens or LOCAL_REPLY_TOKENS, config.temperature or 0)
    return MeteredLocalModel(model, payer, hooks["wait"], hooks["cancel"]) if payer else model


def connect_endpoint(config: AgentConfig, model_name: str, *, payer: Payer | None, **hooks: Any) -> Endpoint:
    # If API_BASE_URL has changed, the run stays on its old address, which no longer gets the default keys.
    is_still_default = config.uses_default_url and config.base_url == _default_url()
    create = partial(MeteredEndpoint.from_environment, payer=payer) if payer else Endpoint.from_environment
    return create(
        base_url="" if is_still_default else config.base_url,
        model=model_name,
        key_variable=config.key_variable,
        max_tokens=config.max_tokens,
        temperature=config.temperature,
        tools=config.tools,
        request_fields=config.request_fields,
        **hooks,
    )


def _default_url() -> str:
    """API_BASE_URL without its password or query, either of which may be a key."""
    try:
        url = urlsplit(os.environ.get("API_BASE_URL", ""))
    except ValueError:
        raise InvalidInput("API_BASE_URL is not a valid address.") from None
    host_and_port = url.netloc.rpartition("@")[2]
    return url._replace(netloc=host_and_port, query="", fragment="").geturl()


@lru_cache(maxsize=2)
def _local_model(name: str, max_tokens: int, temperature: float) -> LocalModel:
    return LocalModel.load(name, max_tokens=max_tokens, temperature=temperature)
