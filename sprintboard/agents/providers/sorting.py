"""The one place that decides what a provider's response means for an episode.

It goes by status, code and finish reason, and never by a word in the message.

| Outcome                 | `sort_response`                                                 |
|-------------------------|-----------------------------------------------------------------|
| an answer               | returns a `Completion`                                          |
| the model's own failure | returns one that is empty, `cut_off` or has a `fault`           |
| a wait                  | raises `TryAgain`                                               |
| a lost episode          | raises `ModelError`; `ContextOverflow` if less history may pass |
| a fatal setting         | raises `ModelMisconfigured`                                     |

Whatever is not recognised is a wait or a lost episode, so it never becomes a score.
"""

from collections.abc import Callable
from dataclasses import replace

from sprintboard.agents.completion import (
    Completion,
    ContextOverflow,
    ModelError,
    ModelMisconfigured,
    ReplyCutShort,
    RequestRefused,
)
from sprintboard.agents.providers.exchange import LIMIT_FIELDS, Exchange, as_object
from sprintboard.agents.providers.messages import MALFORMED_CALL, read_message
from sprintboard.errors import shorten

# Finish reasons, in lower case.
FINISHED = {
    "stop",
    "tool_calls",
    "function_call",
    "tool_use",
    "end_turn",
    "stop_sequence",
    "eos",
    "eos_token",
}
OUT_OF_TOKENS = {"length", "max_tokens", "max_output_tokens"}
OUT_OF_CONTEXT = {"model_length", "model_context_window_exceeded"}
SERVER_FAILED = {"error", "abort", "insufficient_system_resource", "network_error"}
FILTERED = {"content_filter", "refusal", "safety", "recitation", "prohibited_content", "blocklist", "spii"}
UNFINISHED = OUT_OF_TOKENS | OUT_OF_CONTEXT | SERVER_FAILED | FILTERED
MODEL_FAULTS = {
    "malformed_function_call": MALFORMED_CALL,
    "function_call_filter": MALFORMED_CALL,
    "repetition": "Your reply was stopped because it kept repeating itself.",
}

# Errors' codes and types, in lower case.
OVERFLOW = {"context_length_exceeded", "exceed_context_size_error", "string_above_max_length"}
MODERATED = {"content_filter", "content_policy_violation", "invalid_prompt", "refusal"}
NO_CREDIT = {"insufficient_quota", "billing_error", "billing_not_active", "payment_required"}
WRONG_KEY = {"invalid_api_key", "api_key_invalid", "authentication_error", "authentication"}
NOT_ALLOWED = {"permission_error", "permission_denied", "unsupported_country_region_territory"}
WRONG_MODEL = {"model_not_found", "model_decommissioned", "invalid_model", "deploymentnotfound"}
UNSUPPORTED = {"unsupported_parameter", "unsupported_value", "unknown_parameter"}
BAD_TOOL_CALL = "tool_use_failed"
# vLLM gives an overflow no code, but points to one of these.
OVERFLOW_FIELDS = {"input_tokens", "input_text"}

# Servers stop a few tokens short of a reply's limit, and a whole speculative draft short of a full context.
LIMIT_REACHED = 0.98
CONTEXT_FULL = 0.9

ContextSize = Callable[[], int | None]


class TryAgain(Exception):
    """A failure that another try might not have."""

    def __init__(self, reason: str, *, after: float | None = None, is_rate_limit: bool = False) -> None:
        super().__init__(reason)
        self.after = after
        self.is_rate_limit = is_rate_limit


class SettingRefused(ModelMisconfigured):
    def __init__(self, setting: str, words: str) -> None:
        super().__init__(f"The endpoint refused the setting '{shorten(setting)}'. {words}")
        self.setting = setting


def sort_response(exchange: Exchange, context_size: ContextSize = lambda: None) -> Completion:
    """`context_size` is asked only about a reply that stopped short of the limit that it was given."""
    if exchange.status is None:
        raise TryAgain(f"The endpoint cannot be reached: {exchange.words}")
    if fault := _model_fault(exchange):
        return Completion(
            "",
            prompt_tokens=exchange.prompt_tokens,
            completion_tokens=exchange.completion_tokens,
            fault=fault,
        )
    if exchange.error or not exchange.is_success:
        raise _sort_error(exchange)

    reason_field = _reason_field(exchange)
    reason = _finish_reason(exchange, reason_field)
    ended_with = f"finish reason '{shorten(exchange.choice.get(reason_field))}'"
    if reason in SERVER_FAILED:
        raise TryAgain(f"The endpoint broke off its reply, with {ended_with}")
    if reason in FILTERED:
        raise ModelError(f"The provider's filter withheld the reply, with {ended_with}.")
    if reason in OUT_OF_CONTEXT:
        raise ContextOverflow(f"The context filled up during the reply, with {ended_with}.")
    if reason and reason not in FINISHED | OUT_OF_TOKENS:
        raise ModelError(f"The reply ended with an unknown {ended_with}, so it may not be whole.")

    completion = read_message(exchange)
    # Some servers never give a finish reason. With no text either, nothing shows that the model ran.
    if completion is None or not (reason or completion.text or completion.fault):
        raise TryAgain(f"The endpoint's answer was not a chat completion: {exchange.words}")
    if reason in OUT_OF_TOKENS:
        return _sort_cut_off(exchange, replace(completion, cut_off=True, call=None, fault=""), context_size)
    # A model that chooses to say nothing still writes the token that ends its turn.
    if completion.completion_tokens == 0 and not (
        completion.text or completion.reasoning or completion.fault
    ):
        raise TryAgain("The endpoint sent an empty reply, and counted no token that the model wrote")
    return completion


def _reason_field(exchange: Exchange) -> str:
    """A gateway may call any ending `stop`, and keep the provider's own reason beside it."""
    stated, native = (_finish_reason(exchange, name) for name in ("finish_reason", "native_finish_reason"))
    hides_failure = (not stated or stated in FINISHED) and native in UNFINISHED
    return "native_finish_reason" if hides_failure else "finish_reason"


def _finish_reason(exchange: Exchange, name: str) -> str:
    """Gemini adds its own reason after a colon: `content_filter: RECITATION`."""
    return str(exchange.choice.get(name) or "").partition(":")[0].lower()


def _model_fault(exchange: Exchange) -> str:
    """Some providers report the model's own garbled output as their error."""
    if BAD_TOOL_CALL in exchange.error_codes:
        return MALFORMED_CALL
    reasons = (_finish_reason(exchange, name) for name in ("finish_reason", "native_finish_reason"))
    return next((MODEL_FAULTS[reason] for reason in reasons if reason in MODEL_FAULTS), "")


def _sort_error(exchange: Exchange) -> Exception:
    status, codes, words = exchange.error_status, exchange.error_codes, exchange.words
    if status == 413 or codes & OVERFLOW or exchange.error_field in OVERFLOW_FIELDS:
        return ContextOverflow(words)
    if codes & MODERATED or "flagged_input" in as_object(exchange.error.get("metadata")):
        return ModelError(f"The provider's filter refused the request. {words}")
    if fatal := _fatal_setting(exchange):
        return fatal
    answered = f"The endpoint answered {status or 'with an error'}"
    if status is None or status in (408, 409, 425, 429) or status >= 500:
        return TryAgain(f"{answered}: {words}", after=exchange.retry_after, is_rate_limit=status == 429)
    if status in (400, 422):
        return RequestRefused(f"{answered}: {words}")
    return ModelError(f"{answered}: {words}")


def _fatal_setting(exchange: Exchange) -> ModelMisconfigured | None:
    status, codes, words = exchange.error_status, exchange.error_codes, exchange.words
    field = exchange.error_field
    if status == 402 or codes & NO_CREDIT:
        return ModelMisconfigured(f"The account has no credit. {words}")
    if status in (404, 405) or codes & WRONG_MODEL:
        model = exchange.request["model"]
        return ModelMisconfigured(
            f"Check the model name '{model}' and the address, which usually ends in /v1. {words}"
        )
    if status == 401 or codes & (WRONG_KEY | NOT_ALLOWED):
        return ModelMisconfigured(f"The endpoint refused the key. {words}")
    # vLLM also points to the reply limit when a long prompt leaves no room for it.
    depends_on_prompt = field == "messages" or (field in LIMIT_FIELDS and not codes & UNSUPPORTED)
    if status in (400, 422) and field in exchange.request and not depends_on_prompt:
        return SettingRefused(field, words)
    return None


def _sort_cut_off(exchange: Exchange, completion: Completion, context_size: ContextSize) -> Completion:
    """`length` means both that the model wrote too much and that the context was full."""
    limit, written = exchange.reply_limit, completion.completion_tokens
    if limit and (written is None or written >= LIMIT_REACHED * limit):
        return completion
    context = context_size()
    if context and written is not None and completion.prompt_tokens is not None:
        is_full = completion.prompt_tokens + written >= CONTEXT_FULL * context
        # A reply that takes half the context is too long, whatever came before it.
        if is_full and written < context / 2:
            raise ContextOverflow(f"The context of {context:,} tokens filled up during the reply.")
        return completion
    if limit:
        raise ContextOverflow(
            f"The reply was cut off after {written:,} of its {limit:,} tokens. "
            "If the server has a lower limit of its own on replies, ask for no more than that."
        )
    raise ReplyCutShort("The reply was cut off, though it was given no limit.", completion)
