import json

import pytest
from django.core.management import call_command

from sprintboard.episodes.models import Episode
from sprintboard.errors import InvalidInput
from sprintboard.training.output import record_settings, summary_from_other_versions
from sprintboard.training.pipeline import train
from sprintboard.training.settings import choose_settings
from tests.evaluation.support import database, played, raise_version
from tests.support import ROOT

# The file that `sprintboard train --preset cpu` wrote in release 0.1.0.
FIRST_RELEASE_SETTINGS = (ROOT / "tests/training/first_release_settings.json").read_text()
CPU = choose_settings("cpu", {})


def test_an_unfinished_run_of_the_first_release_is_not_resumed(tmp_path):
    (tmp_path / "settings.json").write_text(FIRST_RELEASE_SETTINGS)
    with pytest.raises(InvalidInput, match="unfinished run under rules version 1 and generator version 3"):
        train(CPU, tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["settings.json"]


def test_a_finished_run_of_the_first_release_is_reported_under_its_own_versions(tmp_path, capsys):
    (tmp_path / "settings.json").write_text(FIRST_RELEASE_SETTINGS)
    stages = {"sft": {"mean": 0.669, "ci95": [0.565, 0.773], "valid": 0.98}}
    summary = {"settings": CPU.model_dump(), "stages": stages, "tied_groups": 4 / 6}
    (tmp_path / "summary.json").write_text(json.dumps(summary))
    call_command("train", "--preset", "cpu", "--output", tmp_path)
    printed = capsys.readouterr().out
    assert "rules version 1 and generator version 3" in printed
    assert "0.669" in printed


@pytest.mark.parametrize("version", ["rules_version", "generator_version"])
def test_a_run_resumes_only_under_the_versions_that_it_began_with(tmp_path, monkeypatch, version):
    record_settings(tmp_path, CPU)
    assert summary_from_other_versions(tmp_path, CPU) is None
    raise_version(monkeypatch, "sprint", version)
    with pytest.raises(InvalidInput, match="cannot be mixed"):
        train(CPU, tmp_path)


def test_a_run_resumes_only_with_its_own_settings(tmp_path):
    record_settings(tmp_path, CPU)
    with pytest.raises(InvalidInput, match=r"another seed \(0, not 1\).*--reuse"):
        train(choose_settings("cpu", {"seed": 1}), tmp_path)


@database
def test_stored_sft_data_is_of_the_current_versions_alone(capsys):
    played("reference", tasks=["task_2"], split="train", seeds=3)
    Episode.objects.filter(seed="0").update(rules_version=1)
    Episode.objects.filter(seed="1").update(generator_version=3)
    call_command("export_sft", "--stored")
    [record] = map(json.loads, capsys.readouterr().out.splitlines())
    assert record["seed"] == 2
    assert record.items() >= CPU.versions().model_dump().items()
