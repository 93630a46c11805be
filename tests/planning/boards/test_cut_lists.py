"""Wherever a board's page shows only part of a list, it says so."""

from planning.boards.pages import plan, stories
from planning.boards.planning import audit
from tests.planning.boards.lead import jira, text_of


def test_the_audit_counts_what_it_does_not_name(lead, monkeypatch):
    monkeypatch.setattr(audit, "MAX_MISSING_P0S", 5)
    monkeypatch.setattr(audit, "MAX_DETAILS", 4)
    urgent = [f"Fire {number},F-{number},To Do,Highest,,,,1" for number in range(7)]
    lead.load(jira("Basket,S-1,To Do,Low,Al,Sprint 1,,3", *urgent))
    lead.set_team()
    text = text_of(lead.page())
    assert "The backlog holds 7 P0s, and only the oldest 5 are audited." in text
    assert "These are the worst 4 of 5." in text


def test_pins_are_counted_and_a_storys_changes_are_paged(shop, monkeypatch):
    monkeypatch.setattr(plan, "MAX_PINS_SHOWN", 1)
    monkeypatch.setattr(stories, "CHANGES_PER_PAGE", 1)
    shop.board.items.filter(key__in=["S-9", "S-10"]).update(pin=True)
    assert "That is 1 of 2." in text_of(shop.page("plan/"))

    shop.move("ESTIMATE S-7 5")
    shop.move("ESTIMATE S-7 8")
    story = shop.board.items.get(key="S-7").get_absolute_url()
    assert "Page 1 of 2" in text_of(shop.page(story))
    assert "estimated at 5" in text_of(shop.page(f"{story}?page=2"))
