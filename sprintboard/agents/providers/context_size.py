"""Asks a server how much context it gives a model. These requests cost nothing."""

from dataclasses import replace
from typing import Any

from sprintboard.agents.providers.exchange import as_count, as_object, as_objects
from sprintboard.agents.providers.transport import Transport

LOOKUP_SECONDS = 10.0
# As vLLM, OpenRouter, Groq, Mistral and Anthropic name it.
_SIZE_FIELDS = ("max_model_len", "context_length", "context_window", "max_context_length", "max_input_tokens")


def stated_context(transport: Transport, model: str) -> int | None:
    """The tokens that one request may use, as the server is running now. None if it does not say."""
    transport = replace(transport, timeout=LOOKUP_SECONDS)
    return _from_llama_cpp(transport) or _from_ollama(transport, model) or _from_models(transport, model)


def _from_llama_cpp(transport: Transport) -> int | None:
    """One slot's share of the context, which may be far less than the model was trained for."""
    settings = as_object(transport.get("/props", from_root=True).get("default_generation_settings"))
    return as_count(settings.get("n_ctx"))


def _from_ollama(transport: Transport, model: str) -> int | None:
    """Only a model that is loaded is listed."""
    return _size_of(transport.get("/api/ps", from_root=True).get("models"), "name", model, f"{model}:latest")


def _from_models(transport: Transport, model: str) -> int | None:
    return _size_of(transport.get("/models").get("data"), "id", model)


def _size_of(listing: Any, name_field: str, *names: str) -> int | None:
    entries = [entry for entry in as_objects(listing) if entry.get(name_field) in names]
    sizes = (as_count(entry.get(field)) for entry in entries for field in _SIZE_FIELDS)
    return next(filter(None, sizes), None)
