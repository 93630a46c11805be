import sprintboard
from sprintboard.training.trl_environment import ToolEnvironment
from tests.games.grooming.inbox.trackers import made_up_pack
from tests.support import solved


def test_the_trl_environment_has_one_tool_and_plays_to_a_reward():
    assert [name for name in vars(ToolEnvironment) if not name.startswith("_")] == [
        "reset",
        "act",
        "get_reward",
    ]
    env = ToolEnvironment()
    first = sprintboard.make("sprint", "task_2", seed=4, mode="exam").reset()
    prompt = env.reset(prompt="ignored", task_id="task_2", seed=4)
    assert first.instructions in prompt
    assert first.text in prompt
    for action in solved("sprint", "task_2", seed=4).actions:
        env.act(action["command"])
    assert "over" in env.act("HELP")
    assert env.get_reward() == 1


def test_the_tool_gives_the_instructions_again_when_the_role_changes():
    settings = {"task_id": "easy", "seed": 1}
    transcript, game = solved("product", mode="exam", **settings), sprintboard.make("product").game
    env = ToolEnvironment()
    env.reset(game="product", **settings)
    answer = env.act(game.format_action(game.read_action(transcript.actions[0])))
    second = transcript.results[0].observation
    assert second.instructions
    assert answer == f"{second.instructions}\n\n{second.text}"
    assert second.instructions not in env.act("nonsense")


def test_a_column_that_a_row_leaves_empty_takes_its_default():
    env = ToolEnvironment()
    assert env.reset("task_2", 4, game=None, split=None, pack=None) == env.reset("task_2", 4)


def test_a_rows_pack_is_played(tmp_path):
    (pack := tmp_path / "shop.pack").write_bytes(made_up_pack().content)
    first = sprintboard.make("grooming", pack=str(pack), seed=2, mode="exam").reset()
    assert first.text in ToolEnvironment().reset("inbox", 2, game="grooming", pack=str(pack))
