import re
from datetime import UTC, datetime

import pytest
from django.template import Context, Template
from django.utils import timezone

from tests.support import ROOT


def render(expression, value):
    return Template(f"{{{{ value|{expression} }}}}").render(Context({"value": value}))


@pytest.mark.parametrize(
    ("value", "nouns", "text"),
    [
        (1, "item", "1 item"),
        (1.0, "point", "1 point"),
        (0.5, "point", "0.5 points"),
        (1200, "story,stories", "1,200 stories"),
    ],
)
def test_a_noun_agrees_with_its_count(value, nouns, text):
    assert render(f'counted:"{nouns}"', value) == text


def test_trackers_are_spelt_as_their_makers_spell_them():
    names = [render("tracker_name", tracker) for tracker in ("github", "azure_devops", "jira")]
    assert names == ["GitHub", "Azure DevOps", "Jira"]


def test_a_moment_names_its_zone():
    with timezone.override("Asia/Tokyo"):
        html = render("moment", datetime(2026, 3, 1, 20, 5, tzinfo=UTC))
    assert html == '<time datetime="2026-03-02T05:05:00+09:00" data-moment>2 Mar 2026, 05:05 JST</time>'


def test_no_template_shows_a_time_without_its_zone():
    templates = [path for path in (ROOT / "templates").rglob("*") if path.is_file()]
    assert [path.name for path in templates if re.search(r"H:i(?!(:s)? T)", path.read_text())] == []
