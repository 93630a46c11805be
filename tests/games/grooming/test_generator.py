from collections import defaultdict
from functools import cache
from random import Random
from statistics import fmean

import pytest

import sprintboard
from sprintboard.games.core.playing import play_scripted
from sprintboard.games.grooming.game import GAME
from sprintboard.games.grooming.generator.tracker import generate_tracker
from sprintboard.games.grooming.generator.wording import WORDINGS
from sprintboard.games.grooming.grading import Grader
from sprintboard.games.grooming.library import files
from sprintboard.games.grooming.players import lookup
from sprintboard.games.grooming.players.baselines import factory_from

SPLITS = ("train", "validation", "test")
TASKS = ("easy", "medium", "hard")
each_split = pytest.mark.parametrize("split", SPLITS)


@cache
def backlogs(task_id, split):
    return [GAME.generated(task_id, split, seed, GAME.options_type()) for seed in range(60)]


def bugs_by_body(split):
    projects = files.projects(split)
    return {bug.body: (bug, defect) for one in projects for defect in one.defects for bug in defect.reports}


@each_split
@pytest.mark.parametrize(
    ("task_id", "items", "security"), [("easy", 10, 0), ("medium", 30, 0), ("hard", 61, 3)]
)
def test_a_backlog_has_every_outcome_and_only_reports_of_its_split(split, task_id, items, security):
    library = {report.body for project in files.projects(split) for report in project.reports}
    for backlog in backlogs(task_id, split):
        assert len({issue.body for issue in backlog.issues} & library) == len(backlog.issues) == items
        assert sum(issue.security for issue in backlog.issues) == security
        assert {issue.right_answer.outcome for issue in backlog.issues} == {
            "next_release", "backlog", "wont_fix", "close", "need-info", "duplicate",
        }  # fmt: skip
        assert GAME.audit(backlog) == []


@each_split
@pytest.mark.parametrize("task_id", TASKS)
def test_every_answer_follows_from_the_policys_text_and_the_reports_facts(split, task_id):
    for backlog in backlogs(task_id, split):
        observation = sprintboard.Environment(GAME, backlog).reset()
        assert Grader(backlog).misses(lookup.decide(observation)) == []


def test_looking_reports_up_is_no_use_on_a_curated_backlog():
    assert play_scripted(sprintboard.make("grooming", "hard"), factory_from(lookup.decide)).grade.score == 0


def test_the_policy_changes_the_answer_to_nine_reports_in_ten():
    outcomes = defaultdict(set)
    for issue in (issue for backlog in backlogs("hard", "test") for issue in backlog.issues):
        if not issue.security:
            outcomes[issue.body].add(issue.right_answer.outcome)
    assert fmean(len(seen) > 1 for seen in outcomes.values()) > 0.9
    assert sum({"close", "next_release"} <= seen for seen in outcomes.values()) > 30


def test_every_wording_of_the_versions_rule_covers_a_bug_with_no_version():
    assert all("no version" in text for text in WORDINGS["Versions"])


def test_an_easy_backlog_has_one_duplicate_and_no_look_alike():
    bugs = bugs_by_body("train")
    for backlog in backlogs("easy", "train"):
        defects = [bugs[issue.body][1] for issue in backlog.issues if issue.body in bugs]
        assert len({defect.id for defect in defects}) == len(defects) - 1
        assert not {defect.id for defect in defects} & {defect.like for defect in defects}


@each_split
def test_a_repeated_log_line_is_a_duplicate_at_most_85_times_in_100(split):
    bugs = bugs_by_body(split)
    is_duplicate = []
    for backlog in (backlog for task_id in TASKS for backlog in backlogs(task_id, split)):
        earlier_text = ""
        for issue in backlog.issues:
            if issue.body in bugs and (line := bugs[issue.body][0].facts.output) and line in earlier_text:
                is_duplicate.append(issue.decision == "duplicate")
            earlier_text += issue.body
    assert len(is_duplicate) > 100
    assert fmean(is_duplicate) <= 0.85


@each_split
def test_a_tracker_holds_each_bug_and_request_once_in_the_order_of_filing(split):
    tracker = generate_tracker(split, Random(0))
    library = [report for project in files.projects(split) for report in (*project.bugs, *project.requests)]
    assert sorted(issue.body for issue in tracker.issues) == sorted(report.body for report in library)
    ages = [issue.age_days for issue in tracker.issues]
    assert ages == sorted(ages, reverse=True)
    assert {issue.decision for issue in tracker.issues} == {"keep", "close", "duplicate"}
    assert tracker == generate_tracker(split, Random(0)) != generate_tracker(split, Random(1))


@each_split
def test_a_trackers_answers_follow_from_its_policys_text(split):
    tracker = generate_tracker(split, Random(0))
    found = lookup.decide(sprintboard.Environment(GAME, tracker).reset())
    assert {issue.id: (issue.decision, issue.duplicate_of) for issue in tracker.issues} == {
        number: (answer.decision, answer.duplicate_of) for number, answer in found.items()
    }
