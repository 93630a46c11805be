from evaluation.pages import replay
from tests.episodes.pages.steps import page_text
from tests.evaluation.support import database, played

pytestmark = database


def test_a_replay_plays_from_the_start_pages_its_moves_and_ends_in_its_score(admin_client, monkeypatch):
    monkeypatch.setattr(replay, "MOVES_PER_PAGE", 5)
    run = played("reference", game="grooming", tasks=["easy"])
    job = run.jobs.get()
    url, count = f"/runs/{run.pk}/{job.pk}/", job.episode.step_count

    start = page_text(admin_client, url)
    assert f"Step 0 of {count}" in start
    assert "data-autoplay" in start
    assert "Why it scored" not in start

    middle = page_text(admin_client, f"{url}?step=6")
    assert "data-autoplay" not in middle
    assert '<a href="?step=5">5 earlier moves</a>' in middle
    assert f'<a href="?step=11">{count - 10} later move' in middle

    end = page_text(admin_client, f"{url}?step=9999")
    assert f"Step {count} of {count}" in end
    assert "Your raw score is" in end
