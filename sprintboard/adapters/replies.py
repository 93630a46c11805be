"""Finds the action in a language model's reply, behind its reasoning and inside its code fences."""

import re
from dataclasses import dataclass
from typing import Any

from sprintboard.games.core.game import AnyGame
from sprintboard.games.core.match import BadMove
from sprintboard.games.core.players import unusable
from sprintboard.games.core.types import Observation
from sprintboard.parsing import storable

# How model families open and close their reasoning, when the server leaves it in the reply.
REASONING_TAGS = {
    "<think>": "</think>",
    "<thinking>": "</thinking>",
    "<thought>": "</thought>",
    "<thoughts>": "</thoughts>",
    "<reasoning>": "</reasoning>",
    "<seed:think>": "</seed:think>",
    "[THINK]": "[/THINK]",
    "◁think▷": "◁/think▷",
    "<|begin_of_thought|>": "<|end_of_thought|>",
    "<|channel>thought": "<channel|>",
    "<|channel|>analysis<|message|>": "<|channel|>final<|message|>",
}
_OPENING_TAG = re.compile(
    rf"^[ \t]*(?:{'|'.join(map(re.escape, REASONING_TAGS))})", re.IGNORECASE | re.MULTILINE
)
_CLOSING_TAG = re.compile("|".join(map(re.escape, REASONING_TAGS.values())), re.IGNORECASE)
_CODE_FENCE = re.compile(r"[ \t]*(`{3,}|~{3,})[ \t]*([\w+-]*)[ \t]*")


@dataclass(frozen=True, slots=True)
class Reply:
    """A model's reply, taken apart. There is always an `action`: an unusable reply becomes a bad move."""

    answer: str
    reasoning: str
    action: dict[str, Any]


def read_reply(game: AnyGame, observation: Observation, text: str, reasoning: str, *, cut_off: bool) -> Reply:
    inline_reasoning, answer = split_reasoning(storable(text))
    reasoning = f"{storable(reasoning).strip()}\n\n{inline_reasoning}".strip()
    try:
        # Half a reply can read as a move that the model never meant: "ESTIMATE 4 1" for "ESTIMATE 4 13".
        if cut_off:
            reminder = game.reply_reminder(observation)
            raise BadMove(f"Your reply was cut off at the token limit. Send a shorter one. {reminder}")
        if not answer:
            found = "reasoning but no action after it" if reasoning else "nothing"
            raise BadMove(f"Your reply held {found}. {game.reply_reminder(observation)}")
        action = _parse_answer(game, observation, answer)
    except BadMove as error:
        action = dict(unusable(str(error)))
    return Reply(answer, reasoning, action)


def split_reasoning(text: str) -> tuple[str, str]:
    """The reasoning in `text`, and the answer after it.

    Some chat templates put the opening tag in the prompt, so a closing tag alone ends the reasoning.
    A block that never closes leaves no answer.
    """
    answer_start = max((tag.end() for tag in _CLOSING_TAG.finditer(text)), default=0)
    if _OPENING_TAG.search(text[answer_start:]):
        answer_start = len(text)
    reasoning = _CLOSING_TAG.sub("", _OPENING_TAG.sub("", text[:answer_start]))
    return reasoning.strip(), text[answer_start:].strip()


def _parse_answer(game: AnyGame, observation: Observation, answer: str) -> dict[str, Any]:
    lines = answer.splitlines()
    fences = [index for index, line in enumerate(lines) if _CODE_FENCE.fullmatch(line)]
    if len(fences) < 2:
        return game.parse_reply(answer, observation)
    is_wrapped = fences[0] == 0 and fences[-1] == len(lines) - 1
    # The whole answer is tried first, since a document may hold code blocks of its own.
    try:
        return game.parse_reply("\n".join(lines[1:-1]) if is_wrapped else answer, observation)
    except BadMove:
        last_block = lines[fences[-2] + 1 : fences[-1]]
        return game.parse_reply("\n".join(last_block), observation)
