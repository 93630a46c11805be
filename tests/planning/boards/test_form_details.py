"""A board's forms show figures as people write them, and say what they have no room for."""

from django.urls import reverse

from issues.packs import forms as pack_forms
from planning.boards.team import forms as team_forms
from tests.episodes.pages.steps import page_text


def test_whole_points_have_no_decimal(shop):
    story = shop.board.stories.first()
    shop.board.items.filter(pk=story.pk).update(estimate=5)
    assert 'name="estimate" value="5"' in page_text(shop.client, story.get_absolute_url())


def test_the_team_form_counts_the_people_it_leaves_out(shop, monkeypatch):
    url = f"{shop.board.get_absolute_url()}team/"
    assert "Not shown" not in page_text(shop.client, url)
    monkeypatch.setattr(team_forms, "MAX_MEMBER_ROWS", shop.board.members.count() - 1)
    assert "Not shown: 1 more person" in page_text(shop.client, url)


def test_the_pack_form_counts_the_outcomes_it_leaves_out(shop, monkeypatch):
    for item, outcome in zip(shop.board.items.all(), ("Parked", "Shelved", "Lapsed"), strict=False):
        shop.board.items.filter(pk=item.pk).update(is_open=False, status=outcome, resolution=outcome)
    monkeypatch.setattr(pack_forms, "MAX_OUTCOMES", 1)
    page = page_text(shop.client, reverse("tracker-pack", args=[shop.board_id]))
    assert page.count("mean?") == 1
    assert "Not shown: 2 rarer outcomes" in page
