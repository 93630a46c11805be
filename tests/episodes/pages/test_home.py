import pytest

from sprintboard.episodes.models import Episode
from tests.episodes.pages.steps import page_text, play
from tests.support import solved


@pytest.mark.parametrize("change", [{"rules_version": 1}, {"generator_version": 1}, {"mode": "practice"}])
def test_a_best_score_counts_only_what_compares_with_today(admin_client, admin_user, change):
    play(actions=solved("sprint", seed=1).actions, user=admin_user)
    assert "Your best: 1.00" in page_text(admin_client, "/")
    Episode.objects.update(**change)
    assert "Your best" not in page_text(admin_client, "/")


@pytest.mark.parametrize("change", [{"rules_version": 1}, {"rules_version": 1, "game": "uninstalled"}])
def test_what_cannot_be_played_on_is_in_the_history_but_not_offered(admin_client, admin_user, change):
    url = play(user=admin_user).get_absolute_url()
    assert url in page_text(admin_client, "/")
    assert "rules version" not in page_text(admin_client, "/history/")
    Episode.objects.update(**change)
    assert url not in page_text(admin_client, "/")
    assert "rules version 1" in page_text(admin_client, "/history/")


def test_the_featured_game_comes_first(admin_client, settings):
    settings.FEATURED_GAME = "product"
    page = admin_client.get("/").text
    assert page.index('id="title-product"') < page.index('id="title-sprint"')
