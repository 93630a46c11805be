"""Users' Markdown as safe HTML."""

from functools import lru_cache

import nh3
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

from sprintboard.markdown import BoundedParser, TooIntricate
from sprintboard.offloading import offloaded

_MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table").disable("image")
_PARSER = BoundedParser(_MARKDOWN, work_per_character=1.0)


@lru_cache(maxsize=256)
def as_html(content: str) -> SafeString:
    return offloaded(_draw, content)


def _draw(content: str) -> SafeString:
    try:
        tokens = _PARSER.parse(content)
    except TooIntricate:
        return format_html('<p class="muted">This is too intricate to format.</p><pre>{}</pre>', content)
    # A document's headings sit below the page's own.
    for token in tokens:
        if token.type.startswith("heading_"):
            token.tag = f"h{min(6, int(token.tag[1]) + 2)}"
    return mark_safe(nh3.clean(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})))
