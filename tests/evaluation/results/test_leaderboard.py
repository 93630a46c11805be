from statistics import fmean

import pytest

from evaluation.runs.episodes import next_outside_episode
from evaluation.runs.lifecycle import stop_run
from evaluation.runs.opening import RunRequest, open_run
from sprintboard.accounts.callers import Caller
from sprintboard.episodes.services.grading import record_official_grades
from sprintboard.episodes.services.starting import StartRequest, start_episode
from sprintboard.episodes.services.stepping import commit
from sprintboard.games.core.playing import create_player
from sprintboard.stats import interval
from tests.evaluation.support import current_leaderboard


def play(live):
    player = create_player(live.env, "reference")
    while not live.env.last.done:
        commit([live.play(player(live.env.last.observation))])
    record_official_grades([live.episode])
    return live.episode.score


def test_an_outside_agents_finished_and_open_runs_are_pooled(db, admin_user):
    wanted = RunRequest(game="grooming", agent="mine", outside=True)
    runs = [open_run(wanted, Caller(admin_user)) for _ in range(2)]
    scores = [play(next_outside_episode(run)) for run in runs for _ in range(4)] + [0] * 32
    stop_run(runs[0])
    [entry] = current_leaderboard()
    assert (entry.episodes, entry.run_id) == (40, runs[1].pk)
    assert (entry.mean, *entry.ci95) == pytest.approx((fmean(scores), *interval(scores)))


def test_a_persons_tasks_weigh_alike_and_an_abandoned_exam_is_0(db, admin_user):
    def exam(task):
        wanted = StartRequest(game="grooming", task_id=task, seed="secret", split="test", mode="exam")
        return start_episode(Caller(admin_user), wanted)

    easy, medium = [play(exam("easy")), play(exam("easy"))], play(exam("medium"))
    exam("hard")
    assert current_leaderboard()[0].rank is None
    exam("inbox")
    [entry] = current_leaderboard()
    assert (entry.rank, entry.episodes, entry.mean) == (1, 5, pytest.approx((fmean(easy) + medium) / 4))
