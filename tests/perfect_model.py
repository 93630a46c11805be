"""A mock model's answers: a scripted agent's moves on a game's first task, seed 0 of `test`."""

from functools import cache

import sprintboard
from tests.mock_model import called, completed


@cache
def _solved(game_name, agent):
    env = sprintboard.make(game_name, seed=0, split="test", mode="exam")
    return env.game, sprintboard.play(env, agent)


class PerfectModel:
    """It answers the latest observation, so it needs no history. It uses a tool when it is offered one."""

    def __init__(self, game_name, agent="oracle"):
        game, transcript = _solved(game_name, agent)
        self.actions, self.grade = transcript.actions, transcript.grade
        self.replies = [game.format_action(game.read_action(action)) for action in self.actions]
        shown = [transcript.first_observation, *(result.observation for result in transcript.results)]
        self._endings = [(seen.text, f"{seen.text}\n{game.opening_reminder(seen)}") for seen in shown]

    def __call__(self, request, usage=None):
        check_tool_results(request["messages"])
        latest = request["messages"][-1]["content"]
        answers = zip(self._endings, self.replies, strict=False)
        reply = next((reply for endings, reply in answers if latest.endswith(endings)), "OK")
        return called(reply, usage=usage) if "tools" in request else completed(reply, usage=usage)


def check_tool_results(messages):
    """As providers do: every call has its result next, and every result has its call."""
    waiting = []
    for message in messages:
        if message["role"] == "tool":
            assert message["tool_call_id"] == waiting.pop(0)
        else:
            assert not waiting
            waiting = [call["id"] for call in message.get("tool_calls", ())]
