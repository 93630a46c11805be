import json

import pytest

from tests.support import ROOT, run

FIXTURE = (ROOT / "fixtures/sprint/missing_dependency.yaml").read_text()


def test_eval_stores_a_run_with_no_server(tmp_path):
    result = run(tmp_path, "eval", "--game", "sprint", "--agent", "reference", "--json")
    summary = json.loads(result.stdout)
    assert (result.returncode, summary["mean"], summary["scored"], summary["errors"]) == (0, 1, 15, 0)
    lines = run(tmp_path, "eval", "--agent", "noop", "--task", "task_1", "--log-lines").stdout.splitlines()
    assert lines == [
        "[START] task=unestimated_stories env=sprint model=noop",
        "[STEP] step=1 action=FINALIZE_SPRINT reward=0.00 done=true error=null",
        "[END] success=false steps=1 score=0.000 rewards=0.00",
    ]
    assert len(run(tmp_path, "export_sft", "--stored").stdout.splitlines()) == 15


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_users_own_file_plays(tmp_path, encoding):
    path = tmp_path / "mine.yaml"
    path.write_bytes(FIXTURE.replace("Victor", "Zoë").replace("\n", "\r\n").encode(encoding))
    moves = "VIEW_SPRINT\nVIEW_TEAM\nASSIGN 301 zoë\nFINALIZE_SPRINT\n"
    assert "Score: 1.000" in run(tmp_path, "play", "sprint", "--scenario", path, stdin=moves).stdout


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (FIXTURE.replace("capacity: 9", "capacity: lots", 1), "line 14, developers.0.capacity"),
        (FIXTURE.replace("assignee: Mei", "assignee: Nobody"), "Nobody, who is not among"),
        ("game: sprint\nid: [", "not valid YAML"),
        ("game: sprint\na: &a [1]\nb: *a", "line 3: aliases"),
    ],
    ids=["field", "reference", "syntax", "alias"],
)
def test_a_broken_file_is_named_without_a_traceback(tmp_path, text, says):
    (tmp_path / "bad.yaml").write_text(text)
    result = run(tmp_path, "play", "sprint", "--scenario", tmp_path / "bad.yaml")
    assert result.returncode == 1
    assert says in result.stderr
    assert "Traceback" not in result.stderr


def test_validate_passes_a_good_file_and_fails_a_solved_one(tmp_path):
    assert (
        run(tmp_path, "validate", "--scenario", ROOT / "fixtures/sprint/missing_dependency.yaml").returncode
        == 0
    )
    (tmp_path / "solved.yaml").write_text(FIXTURE.replace("  depends_on: ['301']\n", ""))
    result = run(tmp_path, "validate", "--scenario", tmp_path / "solved.yaml")
    assert result.returncode == 1
    assert "already solved" in result.stdout
