"""What the real harnesses are run against: a mock model, and our own player's episodes to compare with."""

import json
import os
import subprocess
from dataclasses import dataclass
from functools import cache

import sprintboard
from sprintboard.agents.completion import Completion, ContextOverflow
from sprintboard.agents.llm import LLMPlayer
from sprintboard.games.core.playing import create_player
from tests.mock_model import Response, completed, failed
from tests.support import ROOT, require

# The mock's context, in messages. Every game outgrows it.
CONTEXT = 6
OVERFLOWS = (
    failed(400, "The context is full.", code=400, type="exceed_context_size_error"),
    failed(400, "The context is full.", code="context_length_exceeded"),
    failed(400, "The context is full."),
)

# Each of these ends an episode with no score. The text is what its error must say.
FAILURES = {
    "outage": (failed(503, "Out to lunch."), "Out to lunch"),
    "rate limit": (failed(429, "Slow down."), "Slow down"),
    "no credit": (failed(402, "Top up."), "Top up"),
    "wrong key": (failed(401, "Who are you?"), "Who are you"),
    "moderation": (failed(400, "Flagged.", code="content_policy_violation"), "Flagged"),
    "no room at all": (OVERFLOWS[0], "The context is full"),
    "error inside a 200": (failed(200, "The provider fell over."), ""),
    "broken off": (completed("", "error"), ""),
    "broken off after half a reply": (completed("FINALIZE_SPRINT", "insufficient_system_resource"), ""),
    "filtered": (completed("", "content_filter"), "filter"),
    "no completion": (Response(200, "<html>Sign in to the network.</html>"), ""),
}


def run_in(venv, folder, program, *arguments, **variables):
    """Runs a harness's own program. It finds SprintBoard as an installed package, and none of our keys."""
    inherited = {name: os.environ[name] for name in ("PATH", "LANG", "TMPDIR") if name in os.environ}
    return subprocess.run(
        [require(ROOT / venv / "bin" / program, venv), *map(str, arguments)],
        env=inherited | {"HOME": str(folder), "COLUMNS": "200", "MOCK_API_KEY": "mock", **variables},
        cwd=folder,
        capture_output=True,
        text=True,
        timeout=180,
    )


def _key(messages):
    return json.dumps([(message["role"], message["content"]) for message in messages])


@dataclass
class Recording:
    """An episode by `sprintboard.play`, and the model's reply to each prompt in it."""

    transcript: sprintboard.Transcript
    replies: dict
    turns: list


@cache
def record(game, task_id):
    """The model rambles, runs out of tokens, and then thinks aloud before each of the reference's moves."""
    env = sprintboard.make(game, task_id, seed=0, split="test", mode="exam")
    first, replies = env.reset(), {}
    reference = create_player(env, "reference")
    opening = [Completion("<think>Hmm.</think>"), Completion("Let me", cut_off=True)]

    def model(messages):
        if len(messages) > CONTEXT:
            raise ContextOverflow("The context is full.")
        if len(replies) < len(opening):
            reply = opening[len(replies)]
        else:
            action = reference(first if len(replies) == len(opening) else env.last.observation)
            reply = Completion(
                f"<think>Next.</think>\n{env.game.format_action(env.game.read_action(action))}"
            )
        replies[_key(messages)] = reply
        return reply

    player = LLMPlayer(env.game, model)
    return Recording(sprintboard.play(env, player), replies, player.turns)


def first_tasks(game, count):
    return [task.id for task in sprintboard.tasks(game)[:count]]


class Replayer:
    """Answers only the very prompts that our own player sent. `failures` strike at a task's last move."""

    MAX_TOKENS = 500

    def __init__(self, episodes, failures=None):
        self.answers = {}
        for game, task_id in episodes:
            replies = record(game, task_id).replies
            self.answers |= {key: self._as_response(reply) for key, reply in replies.items()}
        self.last_prompts = {
            record("sprint", task_id).transcript.results[-2].observation.text: failure
            for task_id, failure in (failures or {}).items()
        }

    def _as_response(self, reply):
        usage = {"prompt_tokens": 100, "completion_tokens": self.MAX_TOKENS if reply.cut_off else 5}
        usage["total_tokens"] = sum(usage.values())
        return completed(reply.text, "length" if reply.cut_off else "stop", usage)

    def __call__(self, request):
        messages = request["messages"]
        for text, failure in self.last_prompts.items():
            if messages[-1]["content"].endswith(text):
                return in_full(failure)
        if len(messages) > CONTEXT:
            return OVERFLOWS[len(messages[-1]["content"]) % len(OVERFLOWS)]
        return in_full(
            self.answers.get(_key(messages), failed(418, "Our own player never sent this prompt."))
        )


def in_full(response):
    """With the fields that our own client does without, and these harnesses insist on."""
    if not isinstance(getattr(response, "body", None), dict) or "choices" not in response.body:
        return response
    [choice] = response.body["choices"]
    choice = choice | {"index": 0, "message": choice["message"] | {"role": "assistant"}}
    usage = {"total_tokens": 105} | response.body["usage"]
    fields = {"id": "1", "object": "chat.completion", "created": 1, "model": "mock"}
    return Response(200, fields | {"choices": [choice], "usage": usage})


def assert_same_episode(result, game, task_id):
    ours = record(game, task_id)
    assert result["actions"] == json.loads(json.dumps(ours.transcript.actions))
    assert (result["score"], result["parts"]) == (ours.transcript.grade.score, ours.transcript.grade.parts)
    assert result["finished"]
    assert result["bad_moves"] >= 2
