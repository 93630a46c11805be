"""A visitor's past episodes."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from sprintboard.episodes.pages.visitor import is_under_current_rules, own_episodes

PAGE_SIZE = 50


def history_page(request: HttpRequest) -> HttpResponse:
    page = Paginator(own_episodes(request), PAGE_SIZE).get_page(request.GET.get("page"))
    rows = [(episode, is_under_current_rules(episode)) for episode in page]
    return render(request, "account/history.html", {"page": page, "rows": rows})
