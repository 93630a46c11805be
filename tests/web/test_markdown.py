import pytest
from django.utils.html import escape

from sprintboard.web.markdown import as_html


@pytest.mark.parametrize(
    "intricate",
    ["a|" * 256 + "\n" + "-|" * 256 + "\n" + "a\n" * 256, "> " * 19 + "a\n" * 5_000, "_>[" * 5_000],
    ids=["table", "quotation", "brackets"],
)
def test_markdown_that_asks_for_much_parsing_is_shown_whole_as_text(intricate):
    content = f"<script>go()</script>\n\n{intricate}"
    assert as_html(content).endswith(f"too intricate to format.</p><pre>{escape(content)}</pre>")


@pytest.mark.parametrize(
    ("content", "tag"),
    [
        ("- TASK-1: [cites: REQ-1] [points: 3]\n" * 500, "<li>"),
        ("| id | cites | points |\n|-|-|-|\n" + "| TASK-12 | REQ-1 | 3 |\n" * 499, "<tr>"),
    ],
    ids=["list", "table"],
)
def test_the_most_items_that_a_document_holds_are_formatted(content, tag):
    assert as_html(content).count(tag) == 500
