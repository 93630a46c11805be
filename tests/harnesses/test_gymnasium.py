from pathlib import Path

import pytest

from tests.games.grooming.inbox.trackers import made_up_pack
from tests.harnesses.support import run_in


@pytest.mark.slow
def test_every_game_passes_the_checker_and_plays_to_our_score(tmp_path):
    (pack := tmp_path / "shop.pack").write_bytes(made_up_pack().content)
    done = run_in(".venv-inspect", tmp_path, "python", Path(__file__).with_name("gymnasium_checks.py"), pack)
    assert done.returncode == 0, done.stderr
