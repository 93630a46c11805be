"""Models and their clients write a tool's arguments loosely."""

import json

import pytest
from jsonschema import Draft202012Validator

import sprintboard
from planning.proposals.mcp.server import TOOLS as BOARD_TOOLS
from sprintboard.episodes.models import Episode
from sprintboard.episodes.protocols.mcp.tools import TOOLS, StartEpisode
from sprintboard.web.mcp.arguments import read_arguments

LOOK = {"command": "VIEW_TEAM"}
KEY = "00000000-0000-0000-0000-000000000001"
REQUIRED = {"commands": ["ESTIMATE 1 3"], "title": "A title", "key": "CAFE-1"}


@pytest.fixture
def act(call):
    episode_id = call("start_episode", seed=7)["episode_id"]
    return lambda **arguments: call("act", episode_id=episode_id, **arguments)


@pytest.mark.parametrize("seed", [7, 0, 2**127 + 1])
def test_a_seed_in_a_string_is_that_seed(call, seed):
    assert call("start_episode", seed=str(seed))["text"] == sprintboard.make("sprint", seed=seed).reset().text
    assert Episode.objects.get().public_seed == seed


@pytest.mark.parametrize("seed", [7, "7", "007", "secret", -1, "-1", "7.5", "seven", "\u0667", "9" * 101])
def test_the_schema_allows_just_the_seeds_that_are_accepted(call, seed):
    is_allowed = Draft202012Validator(StartEpisode.model_json_schema()).is_valid({"seed": seed})
    answer = call("start_episode", seed=seed)
    assert "episode_id" in answer if is_allowed else "seed must be a whole number" in answer


@pytest.mark.parametrize(
    "arguments",
    [
        {"action": json.dumps(LOOK)},
        *({"move": "VIEW_TEAM", "action": blank} for blank in ({}, "", "{}", "null", None, {"command": ""})),
        *({"move": blank, "action": LOOK} for blank in ("", " ", None)),
        {"move": json.dumps(LOOK)},
    ],
    ids=json.dumps,
)
def test_a_move_is_played_however_it_is_packed(act, arguments):
    env = sprintboard.make("sprint", seed=7)
    env.reset()
    assert act(**arguments)["text"] == env.step(LOOK).observation.text


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ({}, "either move or action"),
        ({"move": "HELP", "action": LOOK}, "either move or action"),
        ({"action": '{"command": '}, "action"),
        ({"action": '{"command": "\\u0000"}'}, "NUL"),
    ],
)
def test_a_call_that_names_no_one_move_is_refused_and_not_counted(act, arguments, says):
    assert says in act(**arguments)
    assert act(action=LOOK)["step_count"] == 1


@pytest.mark.parametrize("arguments", [{"move": ""}, {"action": {}}, {"move": "", "action": {}}])
def test_an_empty_move_is_a_counted_bad_move(act, arguments):
    answer = act(**arguments)
    assert answer["error"]
    assert answer["step_count"] == 1


@pytest.mark.parametrize("blank", ["", None])
def test_blanks_start_the_default_episode(server, blank):
    params = {"name": "start_episode", "arguments": dict.fromkeys(StartEpisode.model_fields, blank)}
    result = server.http.post("/mcp", json={"id": 1, "method": "tools/call", "params": params}).json()[
        "result"
    ]
    assert result["structuredContent"]["text"] == sprintboard.make("sprint").reset().text


def test_options_may_be_json_text(call):
    answer = call("start_episode", seed=1, options='{"size": "large"}')
    assert answer["text"] == sprintboard.make("sprint", seed=1, size="large").reset().text


@pytest.mark.parametrize("tool", [*TOOLS.values(), *BOARD_TOOLS.values()], ids=lambda tool: tool.name)
def test_every_tool_takes_json_text_for_a_list_and_null_for_a_default(tool):
    fields = tool.model_fields
    plain = {name: REQUIRED.get(name, KEY) for name, field in fields.items() if field.is_required()}
    packed = {name: json.dumps(value) if isinstance(value, list) else value for name, value in plain.items()}
    loose = dict.fromkeys(fields) | packed
    assert read_arguments(tool, loose) == read_arguments(tool, json.dumps(loose)) == tool(**plain)


def test_text_that_looks_like_json_stays_text():
    arguments = {"board_id": KEY, "title": "[]", "commands": ["ESTIMATE 1 3"]}
    assert read_arguments(BOARD_TOOLS["propose_changes"], arguments).title == "[]"
