"""Template filters, available everywhere."""

import re
from datetime import datetime

from django import template
from django.utils import dateformat
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from sprintboard.backlogs.trackers import tracker_name
from sprintboard.web.markdown import as_html
from sprintboard.words import counted

register = template.Library()
register.filter("markdown", as_html)
register.filter(tracker_name)


@register.filter
def number(value: object) -> object:
    """5.0 as 5, and 0.5 as 0.5."""
    return f"{value:g}" if isinstance(value, float) else value


@register.filter
def score(value: object) -> str:
    return f"{value:.2f}" if isinstance(value, int | float) else "\N{EN DASH}"


@register.filter
def signed(value: object) -> str:
    """A difference of two scores."""
    return f"{value:+.3f}" if isinstance(value, int | float) else "\N{EN DASH}"


@register.filter
def percent(value: object) -> str:
    return f"{value:.0%}" if isinstance(value, int | float) else "\N{EN DASH}"


@register.filter
def words(value: object) -> str:
    return str(value).replace("_", " ")


@register.filter
def with_code(value: object) -> SafeString:
    """Plain text, in which only what is between backticks is marked up."""
    return mark_safe(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", escape(value)))


@register.filter("counted")
def counted_nouns(value: float, nouns: str) -> str:
    """`3|counted:"point"` is "3 points". An irregular plural follows a comma: "story,stories"."""
    return counted(value, *nouns.split(","))


@register.filter(expects_localtime=True)
def moment(value: datetime) -> str:
    """A date and time with its zone named. times.js then shows it in the reader's zone."""
    text = dateformat.format(value, "j M Y, H:i T")
    return format_html('<time datetime="{}" data-moment>{}</time>', value.isoformat(timespec="seconds"), text)


@register.filter
def heat(value: object) -> str:
    """A class for a score's shade. The page's policy allows no style attribute."""
    return f"heat-{min(4, int(value * 5))}" if isinstance(value, int | float) else ""
