"""The script is run by real shells, with a `gh` that only records its arguments."""

import os
import shutil
import subprocess

import pytest

from sprintboard.backlogs.exporting.gh_script import DecidedIssue, gh_script
from sprintboard.domain.triage import TriageDecision
from tests.support import require

FAKE_GH = """\
#!/bin/sh
printf '%s\\0' "$@" >> "$CALLS"
printf '\\1' >> "$CALLS"
[ "$1 $3" != "$FAIL_ON" ]
"""
AWKWARD_TEXTS = [
    "it's $(touch stray) and `touch stray`",
    "'; touch stray; echo '",
    'a\ntouch stray\n# "$HOME" \\',
    "-n %s \\c * > stray &",
    "café 日本語 \x1b[2J\r",
]


def issue(key, outcome, original=None, title="A title"):
    return DecidedIssue(key, title, TriageDecision.from_outcome(outcome, original))


@pytest.fixture(params=["sh", "bash"])
def run(request, tmp_path):
    shell = require(shutil.which(request.param), request.param)
    gh, log = tmp_path / "gh", tmp_path / "calls"
    gh.write_text(FAKE_GH)
    gh.chmod(0o755)
    log.touch()

    def run(script, fail_on=""):
        """Returns the finished process, and the arguments of each call."""
        (tmp_path / "decisions.sh").write_text(script, "utf-8")
        environment = {"PATH": f"{tmp_path}:{os.defpath}", "CALLS": str(log), "FAIL_ON": fail_on}
        done = subprocess.run(
            [shell, "decisions.sh"], cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8"
        )
        assert {path.name for path in tmp_path.iterdir()} == {"gh", "calls", "decisions.sh"}
        return done, [call.split("\0")[:-1] for call in log.read_bytes().decode().split("\1")[:-1]]

    return run


def test_each_outcome_becomes_its_commands(run):
    outcomes = ("keep", "backlog", "backlog", "close", "wont_fix")
    issues = [issue(str(number), outcome) for number, outcome in enumerate(outcomes, start=1)]
    done, calls = run(gh_script([*issues, issue("6", "duplicate", "1")], "cafe/till"))
    assert done.returncode == 0
    assert {tuple(call[-2:]) for call in calls} == {("--repo", "cafe/till")}
    assert [call[:-2] for call in calls] == [
        ["label", "create", "backlog"],
        ["issue", "edit", "2", "--add-label", "backlog"],
        ["issue", "edit", "3", "--add-label", "backlog"],
        ["issue", "close", "4", "--reason", "not planned"],
        ["label", "create", "wontfix"],
        ["issue", "edit", "5", "--add-label", "wontfix"],
        ["issue", "close", "5", "--reason", "not planned"],
        ["issue", "close", "6", "--reason", "not planned", "--comment", "Duplicate of #1"],
    ]


@pytest.mark.parametrize("text", AWKWARD_TEXTS)
def test_users_text_stays_text(run, text):
    issues = [issue("1", "close", title=text), issue(text, "close"), issue("2", "duplicate", text)]
    done, calls = run(gh_script(issues, repository=text))
    assert (done.returncode, calls) == (
        0,
        [["issue", "close", "1", "--reason", "not planned", "--repo", text]],
    )
    shown = text.replace("\n", " ").replace("\r", " ").replace("\x1b", " ")
    assert done.stdout == f"1 close: {shown}\n"
    assert done.stderr.count("is not a GitHub issue's number.\n") == 2


def test_an_issue_is_changed_in_its_own_repository(run):
    _, [call] = run(gh_script([issue("cafe/app#4", "duplicate", "cafe/till#9")]))
    assert (call[2], call[-3:]) == ("4", ["Duplicate of cafe/till#9", "--repo", "cafe/app"])


def test_a_label_may_exist_already(run):
    done, calls = run(gh_script([issue("1", "backlog")]), fail_on="label backlog")
    assert (done.returncode, calls[-1]) == (0, ["issue", "edit", "1", "--add-label", "backlog"])


def test_it_stops_at_an_issue_that_cannot_be_changed(run):
    done, calls = run(gh_script([issue(key, "close") for key in "123"]), fail_on="issue 2")
    assert (done.returncode, [call[2] for call in calls]) == (1, ["1", "2"])


def test_each_duplicate_in_a_chain_names_the_issue_that_stays_open(run):
    chain = [issue("4", "duplicate", "3"), issue("2", "duplicate", "1"), issue("3", "duplicate", "2")]
    _, calls = run(gh_script(chain))
    assert [call[-1] for call in calls] == ["Duplicate of #1"] * 3
