"""The running totals equal a count made from the exams themselves, whatever happens to those."""

from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import timedelta
from itertools import count
from random import Random

from django.contrib.auth.models import User
from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError, connection
from django.db.models import Q
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from evaluation.models import Agent, Run, Total
from evaluation.models.ranking import POINTS_PER_SCORE
from evaluation.ranking import upkeep
from evaluation.runs.episodes import next_outside_episode
from evaluation.runs.lifecycle import stop_run
from sprintboard.accounts.callers import Caller
from sprintboard.episodes.models import Episode
from sprintboard.episodes.services.grading import record_official_grades, ungraded
from sprintboard.episodes.services.starting import StartRequest, start_episode
from sprintboard.episodes.services.stepping import LoadedEpisode, commit
from sprintboard.errors import SprintBoardError
from sprintboard.games.core.playing import as_json, create_player
from sprintboard.site.pruning import prune
from sprintboard.site.startup import prepare_database
from tests.evaluation.support import RANKED_GROOMING, current_leaderboard, database, opened, played

pytestmark = database


def stored():
    rows = {
        (row.owner_id, row.player, row.task_id): (
            row.exams + row.unstarted,
            row.points,
            row.squares,
            row.latest_run_id,
        )
        for row in Total.objects.all()
    }
    return {key: row for key, row in rows.items() if any(row[:3])}


def counted_afresh():
    scores, latest_runs = defaultdict(list), {}

    def add(key, episode):
        if episode is None or not episode.finished:
            scores[key].append(0)
        elif episode.official_score is not None:
            scores[key].append(episode.official_score)

    for exam in Episode.objects.filter(ranked=True, player=""):
        add((exam.owner_id, "", exam.task_id), exam)
    for run in Run.objects.filter(ranked=True, agent__kind=Agent.Kind.OUTSIDE).order_by("created"):
        jobs = list(run.jobs.select_related("episode"))
        if any(job.episode for job in jobs):
            latest_runs[run.owner_id, run.agent.name] = run.pk
            for job in jobs:
                add((run.owner_id, run.agent.name, job.task_id), job.episode)
    return {
        key: (
            len(each),
            sum(round(score * POINTS_PER_SCORE) for score in each),
            sum(round(score * score * POINTS_PER_SCORE) for score in each),
            latest_runs.get(key[:2]),
        )
        for key, each in scores.items()
    }


def exam(user, task="easy", mode="exam"):
    wanted = StartRequest(game="grooming", task_id=task, seed="secret", split="test", mode=mode)
    return start_episode(Caller(user), wanted)


def outside_run(user, name="mine"):
    return opened(name, Caller(user), **RANKED_GROOMING, outside=True)


def finish(live, good_moves):
    player, steps = create_player(live.env, "reference"), []
    while not live.env.last.done:
        is_good = len(steps) < good_moves
        steps.append(
            live.play(as_json(player(live.env.last.observation)) if is_good else {"action_type": "done"})
        )
    commit(steps)


class Killed(BaseException):
    """Nothing handles it, so an open transaction is rolled back and what was committed stays."""


class Lab:
    """Does one thing at random at a time, and now and then dies between two statements."""

    def __init__(self, seed):
        self.rng = Random(seed)

    def act(self):
        weights = {
            self.start_exam: 5,
            self.practise: 1,
            self.open_run: 3,
            self.next_episode: 8,
            self.finish: 9,
            self.grade: 5,
            self.spoil: 1,
            self.cancel: 1,
            self.delete_exam: 1,
            self.delete_run: 1,
            self.delete_user: 0.5,
            self.prune: 0.5,
        }
        [action] = self.rng.choices(list(weights), list(weights.values()))
        statements, fatal = count(), self.rng.randrange(60)

        def run_or_die(execute, *arguments):
            if next(statements) == fatal:
                raise Killed
            return execute(*arguments)

        # The loser of a race is refused, or finds that its row is gone.
        lost = (SprintBoardError, ObjectDoesNotExist, DatabaseError)
        with suppress(Killed, *lost), connection.execute_wrapper(run_or_die):
            action()

    def one_of(self, rows):
        rows = list(rows.order_by("created"))
        if not rows:
            raise ObjectDoesNotExist
        return self.rng.choice(rows)

    def user(self):
        return User.objects.get_or_create(username=self.rng.choice(["ada", "bob", "cy"]))[0]

    def start_exam(self):
        exam(self.user(), self.rng.choice(["easy", "medium"]))

    def practise(self):
        exam(self.user(), mode="practice")

    def open_run(self):
        outside_run(self.user(), self.rng.choice(["mine", "other"]))

    def next_episode(self):
        next_outside_episode(self.one_of(Run.objects.filter(stopped="")))

    def finish(self):
        playable = Episode.objects.filter(~Q(task_id="inbox"), finished=None)
        finish(LoadedEpisode.load(self.one_of(playable)), self.rng.randint(8, 30))

    def grade(self):
        record_official_grades(list(ungraded()))

    def spoil(self):
        waiting = ungraded().filter(pk=self.one_of(ungraded()).pk)
        waiting.update(graded=timezone.now(), grading_error="The grader crashed.")

    def cancel(self):
        stop_run(self.one_of(Run.objects))

    def delete_exam(self):
        self.one_of(Episode.objects.filter(job=None)).delete()

    def delete_run(self):
        self.one_of(Run.objects).delete()

    def delete_user(self):
        self.user().delete()

    def prune(self):
        prune(timezone.now() + timedelta(days=1))


def test_totals_equal_a_recount_after_every_event_and_kill():
    lab, seen = Lab(seed=1), set()
    for _ in range(90):
        lab.act()
        totals = stored()
        assert totals == counted_afresh()
        seen |= {(bool(player), points > 0) for (_, player, _), (_, points, *_) in totals.items()}
    assert len(seen) == 4
    upkeep.recount()
    assert stored() == totals


def test_totals_equal_a_recount_after_races():
    def work(seed):
        lab = Lab(seed)
        with closing(connection):
            for _ in range(25):
                lab.act()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert stored() == counted_afresh() != {}


def test_unplayed_runs_add_no_row_and_no_query_but_a_begun_run_counts_whole(user, client):
    def board():
        with CaptureQueriesContext(connection) as queries:
            entries = client.get("/api/v1/leaderboard/?game=grooming").json()["results"]
            client.get("/leaderboard/?game=grooming")
        assert not [
            query for query in queries if "episodes_episode" in query["sql"] or "_job" in query["sql"]
        ]
        return [(entry["name"], entry["episodes"]) for entry in entries], len(queries)

    _, query_count = board()
    runs = [outside_run(user, f"idle{number}") for number in range(3)]
    stop_run(runs[0])
    assert (board(), Total.objects.count()) == (([], query_count), 0)
    next_outside_episode(runs[1])
    stop_run(runs[1])
    assert board() == ([("olive/idle1", 20)], query_count)


def test_a_deleted_user_takes_only_their_own_totals(user, admin_user):
    for player in (user, admin_user):
        finish(exam(player), good_moves=30)
        finish(next_outside_episode(outside_run(player)), good_moves=30)
    record_official_grades(list(ungraded()))
    user.delete()
    assert stored() == counted_afresh()
    assert {entry.name for entry in current_leaderboard()} == {"admin", "admin/mine"}


def test_what_was_written_without_triggers_is_counted_at_the_next_start(user, monkeypatch):
    monkeypatch.setattr("sprintboard.site.startup.seed_built_ins", lambda: None)
    played("noop", **RANKED_GROOMING)
    upkeep.before_migrating(plan=["a migration that is then killed"])
    try:
        exam(user)
        assert stored() == {}
    finally:
        prepare_database()
    exam(user)
    assert [(entry.name, entry.episodes) for entry in current_leaderboard()] == [("noop", 20), ("olive", 2)]
