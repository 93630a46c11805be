"""A chat's turns as tokens. Each prompt is what play shows, whatever the template does to earlier turns."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from sprintboard.adapters.replies import REASONING_TAGS, split_reasoning
from sprintboard.agents.completion import Message, ModelMisconfigured
from sprintboard.agents.local import prompt_tokens
from sprintboard.errors import shorten


@dataclass(slots=True)
class Exchange:
    """What the model was shown, and what it wrote. Only the reply is trained."""

    prompt: list[int]
    reply: list[int] = field(default_factory=list)
    forced: set[int] = field(default_factory=set, compare=False)
    """The places in the reply where sampling had only one token to choose."""

    def chosen_part(self) -> "Exchange":
        """The reply from its first choice to its last. The rest has no gradient."""
        choices = [place for place in range(len(self.reply)) if place not in self.forced]
        first, end = (choices[0], choices[-1] + 1) if choices else (0, 0)
        return Exchange(self.prompt + self.reply[:first], self.reply[first:end])

    @property
    def tokens(self) -> list[int]:
        return self.prompt + self.reply


def exchanges_of(tokenizer: Any, messages: Sequence[Message]) -> list[Exchange]:
    """One for each reply of a chat that begins with a system message."""
    return [last_exchange(tokenizer, messages[: end + 1]) for end in range(2, len(messages), 2)]


def last_exchange(tokenizer: Any, messages: Sequence[Message]) -> Exchange:
    """Raises `ModelMisconfigured` unless play would read the reply's tokens as the last message."""
    *earlier, answer = messages
    prompt = tokenizer.apply_chat_template(earlier, add_generation_prompt=True, tokenize=False)
    whole = tokenizer.apply_chat_template(messages, tokenize=False)
    if whole.startswith(prompt):
        written = whole.removeprefix(prompt)
    else:
        # The template shows a finished turn in another way than it opens one.
        written = answer["content"] + whole.rpartition(answer["content"].strip())[2]
    reply = _through_end_of_turn(tokenizer, _with_reasoning_closed(prompt, written), answer["content"])
    _, read = split_reasoning(tokenizer.decode(reply, skip_special_tokens=True))
    if read != answer["content"].strip():
        raise ModelMisconfigured(
            f"The chat template of {tokenizer.name_or_path} cannot be trained: it writes a reply in a way "
            f"that play would read as {shorten(read)!r}. Choose another model."
        )
    return Exchange(prompt_tokens(tokenizer, earlier), reply)


def _with_reasoning_closed(prompt: str, written: str) -> str:
    """A thinking model's prompt may open its reasoning, and an answer inside that would never be played."""
    for opening, closing in REASONING_TAGS.items():
        if prompt.rstrip().endswith(opening) and closing not in written:
            return f"\n{closing}\n\n{written}"
    return written


def _through_end_of_turn(tokenizer: Any, written: str, content: str) -> list[int]:
    """Up to the first special token after the content, which is where a model stops."""
    before, found, after = written.rpartition(content.strip())
    special = {token for token, added in tokenizer.added_tokens_decoder.items() if added.special}
    ending = next(
        (token for token in tokenizer.encode(after, add_special_tokens=False) if token in special), None
    )
    tokens = list(tokenizer.encode(before + found, add_special_tokens=False))
    return [*tokens, tokenizer.eos_token_id if ending is None else ending]
