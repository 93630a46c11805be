"""Filters for the campaign's pages. The first three are the game's own phrases."""

from django import template

from planning.campaigns.pages.people import Developer, opinions_of
from planning.campaigns.pages.work import place_in
from sprintboard.games.campaign.play.phrases import absence_text, in_days, money

register = template.Library()
register.filter("money", money)
register.filter("days", in_days)
register.filter("absence", absence_text)
register.filter("opinions", opinions_of)
register.filter("place_in", place_in)


@register.filter
def signed_money(amount: int) -> str:
    return f"+{money(amount)}" if amount > 0 else money(amount)


@register.filter
def times(ratio: float) -> str:
    return f"{ratio:.{2 if ratio < 1 else 1}f}\N{MULTIPLICATION SIGN}"


@register.filter
def pace_in(developer: Developer, skill: str) -> str:
    if skill not in developer.records:
        return "unskilled"
    ratio = developer.records[skill].ratio
    return "no record" if ratio is None else f"takes {times(ratio)}"
