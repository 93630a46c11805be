"""Paging for a page that has several lists, each with its own name in the query."""

from typing import Any, NamedTuple

from django.core.paginator import Page, Paginator
from django.http import HttpRequest


class NamedPage(NamedTuple):
    page: "Page[Any]"
    previous_url: str
    next_url: str


def named_page(request: HttpRequest, name: str, items: Any, size: int) -> NamedPage:
    """Its links keep the rest of the query, and lead to the element whose id is `name`."""
    page = Paginator(items, size).get_page(request.GET.get(name))

    def url(number: int) -> str:
        query = request.GET.copy()
        query[name] = str(number)
        return f"?{query.urlencode()}#{name}" if number in page.paginator.page_range else ""

    return NamedPage(page, url(page.number - 1), url(page.number + 1))
