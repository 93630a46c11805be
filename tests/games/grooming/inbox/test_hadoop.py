"""The inbox on a real tracker."""

import re
from statistics import fmean

import pytest

import sprintboard
from sprintboard.backlogs.packing import build_pack, read_pairs
from sprintboard.backlogs.reader import read_backlog
from sprintboard.games.grooming.inbox.packs import open_pack
from tests.backlogs.hadoop import HADOOP, needs_hadoop

pytestmark = needs_hadoop


@pytest.fixture(scope="module")
def items():
    return read_backlog((HADOOP / "hadoop_bugs.csv").read_bytes()).items


@pytest.fixture(scope="module")
def hadoop(items, tmp_path_factory):
    pairs, _ = read_pairs((HADOOP / "hadoop_duplicates.csv").read_bytes(), (item.key for item in items))
    path = tmp_path_factory.mktemp("packs") / "hadoop.pack"
    path.write_bytes(build_pack("Hadoop", items, pairs).content)
    return path


def play(pack, agent, split, seeds):
    envs = (sprintboard.make("grooming", pack=pack, seed=seed, split=split) for seed in range(seeds))
    return [sprintboard.play(env, agent) for env in envs]


def test_every_later_issue_that_was_resolved_as_a_linked_duplicate_is_labelled(hadoop):
    summary = open_pack(str(hadoop)).summary
    assert sum(split.answers["duplicate"] for split in summary.splits.values()) == 44
    assert summary.unlabelled["still open"] == 770


@pytest.mark.parametrize(
    ("agent", "split", "seeds", "least", "most"),
    [
        ("oracle", "test", 5, 1, 1),
        ("noop", "test", 5, 0, 0),
        ("random", "test", 20, 0, 0.01),
        # It scores less on `test`, as the manual says.
        ("reference", "train", 40, 0.25, 0.5),
    ],
)
def test_the_scripted_players_scores(hadoop, agent, split, seeds, least, most):
    assert least <= fmean(played.grade.score for played in play(hadoop, agent, split, seeds)) <= most


def test_a_search_finds_only_what_the_export_dates_earlier(hadoop, items):
    created = {int(item.key): item.created for item in items}
    trackers = [
        result.observation.tracker
        for played in play(hadoop, "reference", "test", 5)
        for result in played.results
    ]
    pairs = [(found.id, tracker.current) for tracker in trackers for found in tracker.results]
    assert len(pairs) >= 5 * 12 * 5
    assert all(created[found] <= created[current] for found, current in pairs)


def test_no_text_tells_an_outcome(hadoop):
    note = re.compile(
        r"duplicate of\W+[A-Z]+-\d|won.?t.?fix|(?:closed|resolved|marked) as dup", re.IGNORECASE
    )
    issues = open_pack(str(hadoop)).tracker.issues
    assert [issue.id for issue in issues if note.search(f"{issue.title}\n{issue.body}")] == []
