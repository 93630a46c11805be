"""Fills and measures a benchmark's database. It runs in a process that has that database's settings."""

import secrets
import time
import uuid
from collections.abc import Sequence
from typing import Any

from django.contrib.auth.models import User
from django.db import connection, transaction
from django.db.models import Model
from django.test import Client

from evaluation.agents.connecting import freeze
from evaluation.models import Agent, Job, Run
from evaluation.ranking.outside import count_run
from evaluation.runs.lifecycle import finish_if_done
from sprintboard.episodes.models import Episode, Snapshot, Step
from sprintboard.errors import SprintBoardError

PEOPLE, OUTSIDE_AGENTS = 100, 10
BATCH_SIZE = 1_000
GRADING_SECONDS = 120


def session_for(username: str) -> str:
    client = Client()
    client.force_login(User.objects.get(username=username))
    return client.session.session_key or ""


def fill_to(total: int, username: str) -> None:
    """Copies the graded episodes that are there, each copy with a scenario and steps of its own.

    Of each ten, four are the user's, three are people's ranked exams, and three are outside agents'.
    The people take turns, so the same players are on the leaderboard at every size.
    """
    user = User.objects.get(username=username)
    originals = list(
        Episode.objects.exclude(graded=None).select_related("snapshot").order_by("created")[:120]
    )
    steps = {
        one.pk: list(one.steps.values("number", "action", "reward", "error", "text")) for one in originals
    }
    people = [User.objects.get_or_create(username=f"person{number}")[0] for number in range(PEOPLE)]
    for first in range(Episode.objects.count(), total, BATCH_SIZE):
        with transaction.atomic():
            _add_copies(range(first, min(total, first + BATCH_SIZE)), originals, steps, user, people)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE" if connection.vendor == "postgresql" else "PRAGMA wal_checkpoint")


def _add_copies(
    numbers: range, originals: Sequence[Episode], steps: dict[Any, Any], user: User, people: Sequence[User]
) -> None:
    name = f"agent{numbers.start // BATCH_SIZE % OUTSIDE_AGENTS}"
    agent = Agent.objects.get_or_create(name=name, owner=people[0], kind=Agent.Kind.OUTSIDE)[0]
    exam = {"ranked": True, "split": "test"}
    run = Run.objects.create(
        agent=agent,
        agent_config=freeze(agent).model_dump(),
        owner=agent.owner,
        game="sprint",
        rules_version=originals[0].rules_version,
        generator_version=originals[0].generator_version,
        secret_seeds=True,
        **exam,
    )
    snapshots, episodes, jobs, rows = [], [], [], []
    for number in numbers:
        original = originals[number // 10 % len(originals)]
        digest = secrets.token_hex(32)
        fields = {field.attname: getattr(original, field.attname) for field in Episode._meta.fields}
        fields |= {"id": uuid.uuid4(), "snapshot_id": digest, "owner_id": user.pk}
        if number % 10 >= 4:
            fields |= exam | {
                "mode": "exam",
                "secret_seed": True,
                "owner_id": people[(number // 10 + number // (10 * PEOPLE)) % PEOPLE].pk,
            }
        if number % 10 >= 7:
            fields |= {"player": name, "outside": True, "owner_id": agent.owner_id}
            jobs.append(
                Job(run=run, task_id=original.task_id, seed=str(number), trial=0, episode_id=fields["id"])
            )
        snapshots.append(Snapshot(digest, original.snapshot.content))
        episodes.append(Episode(**fields))
        rows += [Step(episode_id=fields["id"], **step) for step in steps[original.pk]]
    Snapshot.objects.bulk_create(snapshots)
    Episode.objects.bulk_create(episodes)
    Job.objects.bulk_create(jobs)
    Step.objects.bulk_create(rows)
    count_run(run)
    finish_if_done(run)


def database_bytes() -> int:
    sqlite = "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()"
    with connection.cursor() as cursor:
        cursor.execute(
            sqlite if connection.vendor == "sqlite" else "SELECT pg_database_size(current_database())"
        )
        return int(cursor.fetchone()[0])


def largest_episode() -> int:
    """The bytes in the columns of its row, its steps and its scenario. It waits until all are graded."""
    finished = Episode.objects.exclude(finished=None)
    for _ in range(GRADING_SECONDS):
        if not finished.filter(graded=None).exists():
            return max(sum(map(_bytes_in, (one, one.snapshot, *one.steps.all()))) for one in finished)
        time.sleep(1)
    raise SprintBoardError(f"The episodes were not graded within {GRADING_SECONDS} seconds.")


def _bytes_in(row: Model) -> int:
    values = (getattr(row, field.attname) for field in row._meta.fields)
    return sum(
        len(value if isinstance(value, bytes | memoryview) else str(value).encode()) for value in values
    )
