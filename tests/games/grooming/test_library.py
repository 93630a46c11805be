import itertools
import re

import pytest

import sprintboard
from sprintboard.games.grooming.library import check, files

SPLITS = ("train", "validation", "test")
PATHS = sorted(files.FOLDER.glob("*/*.yaml"))


@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)
def test_the_checker_finds_nothing_wrong(path):
    assert check.problems(files.read_project(path)) == []


def test_it_has_600_reports_over_a_dozen_projects():
    projects = [project for split in SPLITS for project in files.projects(split)]
    assert len({project.name for project in projects}) == len(PATHS) >= 12
    assert len({report.body for project in projects for report in project.reports}) >= 600


def contents(split):
    """Its projects, its defects, and every run of 12 words in its reports."""
    for project in files.projects(split):
        yield project.name
        yield from (defect.cause for defect in project.defects)
        for report in project.reports:
            yield report.text
            words = re.findall(r"[a-z']+", report.text.casefold())
            yield from (" ".join(words[start : start + 12]) for start in range(len(words) - 11))


@pytest.mark.parametrize(("one", "other"), list(itertools.combinations(SPLITS, 2)))
def test_splits_share_no_project_defect_report_or_passage(one, other):
    assert set(contents(one)) & set(contents(other)) == set()


def test_resets_parse_each_file_of_their_split_once(monkeypatch):
    read, paths = files.read_project, []
    monkeypatch.setattr(files, "read_project", lambda path: paths.append(path) or read(path))
    files.projects.cache_clear()
    for seed in range(3):
        sprintboard.make("grooming", "hard", seed=seed, split="validation").reset()
    assert paths == [path for path in PATHS if path.parent.name == "validation"]


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ('version: "1.4.6"}', 'version: "1.4.7"}', "does not contain ['1.4.7']"),
        ("dumping PostgreSQL", "on Ubuntu, dumping PostgreSQL", "labelled as lacking os"),
        ("Retry messages are much too long", "Retry messages leak", "announces itself with 'leak'"),
        ("topic: tape", "topic: drums", "no topic called drums"),
    ],
)
def test_the_checker_names_a_flaw(tmp_path, capsys, old, new, says):
    path = tmp_path / "flawed.yaml"
    path.write_text((files.FOLDER / "train/kelder.yaml").read_text("utf-8").replace(old, new), "utf-8")
    assert check.main([str(path)]) == 1
    assert says in capsys.readouterr().out
