import pytest

from planning.products.documents import MAX_DIFF_LINES, as_html, changes_in
from sprintboard.games.product.views import DocumentView


def test_a_decision_becomes_a_chip_whose_text_stays_text():
    assert as_html("Done. [Kind: no_task <b>&]") == (
        '<p>Done. <span class="decision"><span class="decision-name">kind</span> '
        "no task &lt;b&gt;&amp;</span></p>\n"
    )


@pytest.mark.parametrize(
    "content",
    [
        "[an aside] and [cites: never closed",
        "`[cites: EV-1]`",
        "```text\n[cites: EV-1]\n```",
        '[link](/somewhere "a > [cites: EV-1] <")',
    ],
)
def test_other_brackets_and_those_in_code_or_attributes_are_left_alone(content):
    assert "decision" not in as_html(content)
    assert "[cites:" in as_html(content)


def test_changes_show_a_line_of_context_unless_the_versions_are_too_long():
    def changes(previous, content):
        return changes_in(DocumentView(name="PRD", author="elon", previous=previous, content=content))

    assert changes("a\nb\nc", "a\nb\nd") == [" b", "-c", "+d"]
    assert "not compared" in changes("a", "b\n" * (MAX_DIFF_LINES + 1))[0]
    repeated = [f"{number % 100}\n" for number in range(MAX_DIFF_LINES)]
    assert "repeat so many lines" in changes("".join(repeated), "".join(sorted(repeated)))[0]
