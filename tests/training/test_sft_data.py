import sprintboard
from sprintboard.games import get_game
from sprintboard.games.core.players import action_in
from sprintboard.training.settings import choose_settings
from sprintboard.training.sft_data import reference_records


def test_the_replies_that_grooming_teaches_earn_full_marks():
    chosen = {"game": "grooming", "tasks": ["easy", "medium", "hard"], "sft_episodes": 3}
    records = list(reference_records(choose_settings("gpu", chosen)))
    assert sorted(record["task_id"] for record in records) == ["easy", "hard", "medium"]
    for record in records:
        env = sprintboard.make("grooming", record["task_id"], seed=record["seed"], split="train", mode="exam")
        observation = env.reset()
        for message in record["messages"]:
            if message["role"] == "assistant":
                action = action_in(message["content"], get_game("grooming"), observation)
                observation = env.step(action).observation
        assert observation.score == record["score"] == 1
