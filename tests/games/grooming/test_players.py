"""Scripts that read the policy, but not English, stay far from a good score."""

from statistics import fmean

import pytest

import sprintboard
from sprintboard.games.core.playing import play_scripted
from sprintboard.games.grooming.game import GAME
from sprintboard.games.grooming.library import files
from sprintboard.games.grooming.players import keywords
from sprintboard.games.grooming.players.policy_reading import items_by_program
from sprintboard.games.grooming.players.trained.player import trained
from sprintboard.games.grooming.scenario import Report

TASKS = ("easy", "medium", "hard")


def means_on_test(player):
    def mean(task_id):
        exams = (
            sprintboard.make("grooming", task_id, seed=seed, split="test", mode="exam") for seed in range(10)
        )
        return fmean(play_scripted(env, player).grade.score for env in exams)

    return [mean(task_id) for task_id in TASKS]


def test_keywords_beat_one_answer_for_all_but_stay_under_half():
    assert all(0 < mean <= 0.5 for mean in means_on_test("reference"))


@pytest.mark.slow
def test_a_player_trained_on_train_stays_under_half():
    assert all(0 < mean <= 0.5 for mean in means_on_test(trained(GAME, training_seeds=10)))


@pytest.mark.slow
def test_the_trained_player_opens_no_other_split(monkeypatch):
    env = sprintboard.make("grooming", "hard", seed=0, split="test")
    read, splits = files.projects, set()
    monkeypatch.setattr(files, "projects", lambda split: splits.add(split) or read(split))
    play_scripted(env, trained(GAME, training_seeds=2))
    assert splits == {"train"}


def curated_rules():
    [(rules, _)] = items_by_program(sprintboard.make("grooming", "hard").reset())
    return rules


def test_an_authored_policy_is_read_too():
    rules = curated_rules()
    assert (rules.oldest_version, rules.unsupported_platform, rules.stale_days) == ((5, 0), "windows", 90)
    assert (rules.declined, rules.next_release) == (["LDAP", "MySQL"], ["push", "gc"])


@pytest.mark.parametrize(
    ("body", "version"),
    [
        ("It happens on 4.9.1.", (4, 9)),
        ("Linux 6.8, dockhand 5.1", (5, 1)),
        ("A 5.5 GB layer. It was fine in 4.2.", None),
    ],
)
def test_the_programs_version_is_told_from_other_numbers(body, version):
    assert keywords.version_of(Report(id=1, title="Broken", body=body), curated_rules()) == version
