"""A server whose settings name a mail server and an OpenID Connect provider, both on this machine."""

import email
import email.policy
import re

import httpx
import pytest
from aiosmtpd.controller import Controller
from oidc_provider_mock import run_server_in_thread
from playwright.sync_api import expect

from tests.accounts.people import PASSWORD, link_in
from tests.browser.steps import HOSTILE, accessible, sign_in
from tests.support import Imported, Server, free_port

pytestmark = [pytest.mark.browser, pytest.mark.slow]


class Mailbox(list):
    async def handle_DATA(self, server, session, envelope):  # noqa: N802  (The name is aiosmtpd's.)
        self.append(email.message_from_bytes(envelope.content, policy=email.policy.default).get_content())
        return "250 OK"


@pytest.fixture(scope="module")
def mailbox():
    return Mailbox()


@pytest.fixture(scope="module")
def server(tmp_path_factory, mailbox):
    smtp = Controller(mailbox, hostname="127.0.0.1", port=free_port())
    smtp.start()
    with run_server_in_thread(require_client_registration=True) as provider:
        issuer = f"http://localhost:{provider.server_port}"
        site = Server(tmp_path_factory.mktemp("teams"))
        wanted = {
            "redirect_uris": [f"{site.url}/account/oidc/callback/"],
            "token_endpoint_auth_method": "client_secret_basic",
        }
        registered = httpx.post(f"{issuer}/oauth2/clients", json=wanted).json()
        httpx.put(f"{issuer}/users/42", json={"preferred_username": "sam"})
        site.variables = {
            "SPRINTBOARD_EMAIL_URL": f"smtp://127.0.0.1:{smtp.port}",
            "SPRINTBOARD_EMAIL_FROM": "board@example.org",
            "SPRINTBOARD_OIDC_ISSUER": issuer,
            "SPRINTBOARD_OIDC_NAME": "Acme",
            "SPRINTBOARD_OIDC_CLIENT_ID": registered["client_id"],
            "SPRINTBOARD_OIDC_CLIENT_SECRET": registered["client_secret"],
            "SPRINTBOARD_OIDC_AUTH_METHOD": "client_secret_basic",
        }
        with site:
            yield site
    smtp.stop()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def choose_password(page, password):
    page.fill("[name=password1]", password)
    page.fill("[name=password2]", password)
    accessible(page)
    page.press("[name=password2]", "Enter")


def test_an_invited_person_signs_up_and_later_resets_their_password(page, server, mailbox):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    sign_in(page, server)
    page.goto("/boards/")
    page.get_by_label("The new workspace").fill(HOSTILE)
    press(page, "Make a workspace")
    page.get_by_label("Their email address").fill("nina@example.org")
    press(page, "Make an invitation")
    press(page, "Copy")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == link_in(mailbox[-1])
    accessible(page)
    page.reload()
    expect(page.get_by_role("button", name="Withdraw")).to_have_count(1)
    press(page, "Sign out")

    page.goto(link_in(mailbox[-1]))
    page.get_by_role("link", name="Make an account and join").click()
    page.fill("[name=username]", "nina")
    page.fill("[name=email]", "nina@example.org")
    choose_password(page, PASSWORD)
    expect(page.get_by_role("heading", name=HOSTILE)).to_be_visible()
    press(page, "Sign out")

    page.goto("/sign-in/")
    page.get_by_role("link", name="Forgot your password?").click()
    page.fill("[name=email]", "nina@example.org")
    page.keyboard.press("Enter")
    page.wait_for_url("**/sent/")
    page.goto(link_in(mailbox[-1]))
    choose_password(page, "the other way round")
    page.wait_for_url("**/done/")


def test_someone_signs_in_through_the_provider(page):
    # The provider's own page asks for a stylesheet from the internet.
    page.route(re.compile("^https:"), lambda route: route.fulfill(body="", content_type="text/css"))
    page.route("**/favicon.ico", lambda route: route.fulfill(body=""))
    page.goto("/sign-in/?next=/account/")
    press(page, "Continue with Acme")
    page.get_by_placeholder("sub").fill("42")
    press(page, "Authorize")
    expect(page.get_by_role("heading", name="sam")).to_be_visible()


def test_a_member_reviews_a_proposal_and_accepts_a_part(page, server):
    board = Imported(server, {"Authorization": f"Bearer {server.token('admin')}"}, "Cafe").with_team()
    commands = ["ASSIGN CAFE-7 Ines", "REMOVE_FROM_SPRINT CAFE-10", f"FLAG_RISK CAFE-6 {HOSTILE}"]
    board.call(
        "POST", "proposals/", json={"title": "Take the P0", "reasoning": HOSTILE, "commands": commands}
    )
    sign_in(page, server)
    page.goto(f"/boards/{board.id}/")
    page.get_by_role("link", name="Proposals 1").click()
    page.get_by_role("link", name="Take the P0").click()
    page.wait_for_load_state()
    page.get_by_label("CAFE-10").uncheck()
    press(page, "Accept the ticked changes")
    expect(page.get_by_role("list", name="Not changed")).to_contain_text("CAFE-10")
    items = board.items()
    assert (items["CAFE-7"]["holder"], items["CAFE-10"]["in_sprint"]) == ("Ines Costa", True)
    assert page.evaluate("window.ran") is None
