"""Every page outside the admin, with long names on it: axe finds nothing serious, and it fits a phone.

The pages come from the table of routes in test_access.py, so a new one is visited as soon as it has a row.
With SCREENSHOTS=FOLDER, each is also pictured there.
"""

import os
import re
from pprint import pformat

import pytest
from django.apps import apps
from django.db.models import F, Value
from django.db.models.functions import Concat
from django.test import Client
from playwright.sync_api import sync_playwright

from planning.demo.workspace import make_demo
from sprintboard.accounts.callers import Caller
from sprintboard.episodes.services.starting import StartRequest, start_episode
from sprintboard.episodes.services.stepping import take_step
from sprintboard.games.core.registry import game_names
from tests.browser.launching import launch
from tests.browser.steps import COLOUR_RULES, serious_faults
from tests.operations.test_access import FOR_PROGRAMS, route_of, rows, world  # noqa: F401  (A fixture.)
from tests.support import routes, solved

pytestmark = [pytest.mark.browser, pytest.mark.slow]

LAPTOP, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 800}
LONG = "Donaudampfschifffahrtsgesellschaftskapitaenswitwenrentenantrag"
NAMED = {
    "User": ["username"],
    "Workspace": ["name"],
    "Token": ["name"],
    "Board": ["name"],
    "Member": ["name"],
    "Item": ["title", "description"],
    "AgentProposal": ["title", "author_name"],
    "Upload": ["board_name"],
    "Episode": ["title"],
    "TrainingRun": ["name"],
}
# These only redirect. The last needs a sign-in at a provider to be under way.
NEVER_A_PAGE = {"favicon.ico", "api/", "account/provider/sign-up/"}
WIDEST = """() => {
  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth <= clientWidth) return [];
  const clips = (box) => box && (getComputedStyle(box).overflowX !== "visible" || clips(box.parentElement));
  const boxes = [...document.querySelectorAll("body *")].filter((box) => !clips(box.parentElement));
  const rightOf = (box) => box.getBoundingClientRect().left + box.scrollWidth;
  const widest = boxes.findLast((box) => rightOf(box) > clientWidth + 1);
  return [`${scrollWidth} px wide: ${widest?.outerHTML.slice(0, 200)}`];
}"""
WIDE_SHEET = """(sheet) => sheet.scrollWidth > sheet.clientWidth ? [`#${sheet.id} scrolls sideways`] : []"""


def lengthen_names():
    for model in apps.get_models():
        if fields := NAMED.get(model.__name__):
            longer = {
                name: Concat(F(name), Value(LONG), output_field=model._meta.get_field(name))
                for name in fields
            }
            model.objects.update(**longer)


def variants(user, names):
    """Addresses whose route has a row already, but which draw other templates."""
    caller = Caller(user)

    def episode(actions=(), **settings):
        started = start_episode(caller, StartRequest(**settings)).episode
        for action in actions:
            take_step(started, action)
        return f"/play/{started.pk}/"

    for game in game_names():
        actions = solved(game).actions
        yield f"/games/{game}/"
        yield episode(actions[: len(actions) // 2], game=game, mode="practice")
        yield episode(actions, game=game)
    yield episode(game="grooming", task_id="inbox", pack=str(names["board_id"]))
    yield f"/runs/{names['pack_run_id']}/"
    yield f"/runs/{names['outside_id']}/"
    demo = make_demo(caller)
    yield from (f"/boards/{demo.pk}/{tab}" for tab in ("?by=owner", "forecast/", "sprints/"))
    yield f"/boards/{demo.pk}/sprints/{demo.sprints.filter(state='closed').first().pk}/"
    yield "/boards/{active_board_id}/sprints/{active_sprint_id}/close/".format(**names)


def find_pages(addresses, clients):
    """Each whole page, with the first client that is shown it, and the routes that only ever redirect."""
    pages, redirecting, answering = {}, set(), set()
    for address in addresses:
        for client in clients:
            response = client.get(address)
            (redirecting if "Location" in response else answering).add(route_of(address))
            if response.status_code == 200:
                if not response.streaming and b"<html" in response.content[:200]:
                    pages[address] = client
                break
    return pages, redirecting - answering


def faults_of(page):
    """Only colours differ between the themes, so each theme gets one width."""
    page.set_viewport_size(LAPTOP)
    faults = serious_faults(page, "dark", COLOUR_RULES)
    picture(page)
    page.set_viewport_size(PHONE)
    faults += page.evaluate(WIDEST) + serious_faults(page, "light")
    picture(page)
    if (card := page.locator(".card [popovertarget]:visible").first).count():
        card.click()
        faults += page.locator(":popover-open").evaluate(WIDE_SHEET)
        faults += serious_faults(page, "dark", part=":popover-open")
        picture(page, "card")
    return faults


def picture(page, state=""):
    if folder := os.environ.get("SCREENSHOTS"):
        name = re.sub(r"\W+", "-", "/" + page.url.split("/", 3)[3])
        page.screenshot(path=f"{folder}/{page.viewport_size['width']}{name}{state}.png", full_page=not state)


def test_every_page_is_accessible_and_fits_a_phone(transactional_db, live_server, world):  # noqa: F811
    callers, names = world
    user, signed_in, guest = callers["owner"][0], Client(), Client()
    listed = dict.fromkeys(address for _, address, _, _ in rows(names))
    assert {route for route, _ in routes() if not route.startswith("admin/")} == set(map(route_of, listed))
    more = list(variants(user, names))
    lengthen_names()
    signed_in.force_login(user)
    pages, unseen = find_pages(
        [*(one for one in listed if not one.startswith(FOR_PROGRAMS)), *more], [signed_in, guest]
    )
    pages["/no-such-page/"] = guest
    assert unseen == NEVER_A_PAGE
    assert set(more) <= set(pages)
    session = {"name": "sessionid", "value": signed_in.cookies["sessionid"].value, "url": live_server.url}

    faults = {}
    # Not the `browser` fixture: the ORM cannot be used once Playwright has started.
    with sync_playwright() as playwright:
        page = launch(playwright).new_page(base_url=live_server.url)
        for address, client in pages.items():
            page.context.clear_cookies()
            if client is signed_in:
                page.context.add_cookies([session])
            page.goto(address)
            if found := faults_of(page):
                faults[address] = found
    assert not faults, pformat(faults)
