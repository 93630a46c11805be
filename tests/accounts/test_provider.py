"""OpenID Connect, against a provider that runs on this machine."""

from urllib.parse import parse_qs, urlsplit

import httpx
import pytest
from django.contrib.auth.models import User
from django.test import Client
from oidc_provider_mock import run_server_in_thread

from sprintboard.accounts.models import SignUpPolicy
from tests.support import free_port

pytestmark = pytest.mark.slow
LOGIN = "/account/oidc/login/"


@pytest.fixture(scope="module")
def issuer():
    with run_server_in_thread(require_client_registration=True) as server:
        yield f"http://localhost:{server.server_port}"


@pytest.fixture(autouse=True)
def app(issuer, settings, db):
    """Our registration at the provider, as the settings hold it."""
    wanted = {"redirect_uris": ["http://testserver/account/oidc/callback/"]}
    wanted["token_endpoint_auth_method"] = "client_secret_post"
    registered = httpx.post(f"{issuer}/oauth2/clients", json=wanted).json()
    app = {
        "provider_id": "oidc",
        "name": "Acme",
        "client_id": registered["client_id"],
        "secret": registered["client_secret"],
        "settings": {"server_url": issuer, "oauth_pkce_enabled": True},
    }
    settings.SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": [app]}}
    return app


def authorize(browser, name, address=LOGIN, **claims):
    """Signs in at the provider, and gives the address to which it sends the browser back."""
    at_provider = browser.post(address)["Refresh"].partition("url=")[2]
    assert parse_qs(urlsplit(at_provider).query)["code_challenge_method"] == ["S256"]
    claims = {"preferred_username": name, "email": f"{name}@acme.example"} | claims
    httpx.put(httpx.URL(at_provider).join(f"/users/{name}"), json=claims).raise_for_status()
    return httpx.post(at_provider, data={"sub": name}).headers["Location"]


def through_provider(browser, name, address=LOGIN, **claims):
    return browser.get(authorize(browser, name, address, **claims), follow=True)


def signed_in_as(browser):
    response = browser.get("/account/")
    return response.context["user"].username if response.status_code == 200 else None


def test_the_first_sign_in_makes_an_account_and_the_next_finds_it(client):
    assert "Continue with Acme" in client.get("/sign-in/").text
    game = client.post("/play/", {"game": "sprint", "seed": 1})["Location"]
    through_provider(client, "nina")
    later = Client()
    through_provider(later, "nina", preferred_username="renamed")
    assert signed_in_as(client) == signed_in_as(later) == "nina"
    assert not User.objects.get().has_usable_password()
    assert game in later.get("/history/").text


@pytest.mark.parametrize("claims", [{"preferred_username": "olive"}, {"email": "olive@example.org"}])
def test_a_like_name_or_address_never_opens_an_existing_account(olive, client, claims):
    assert through_provider(client, "nina", email_verified=True, **claims).status_code == 200
    assert signed_in_as(client) != "olive"
    assert not olive.user.socialaccount_set.exists()


def test_a_user_connects_the_provider_to_their_account(olive, client):
    through_provider(olive.browser, "o.smith", f"{LOGIN}?process=connect")
    through_provider(client, "o.smith")
    assert signed_in_as(client) == "olive"


def test_an_inactive_user_is_kept_out(client):
    through_provider(Client(), "nina")
    User.objects.update(is_active=False)
    assert "inactive" in through_provider(client, "nina").text
    assert signed_in_as(client) is None


def test_an_admin_can_require_an_invitation(olive, workspace, client):
    SignUpPolicy.objects.create(by_provider=False)
    assert "Sign-up is closed" in through_provider(client, "nina").text
    path = urlsplit(olive.invite(workspace)).path
    client.get(path)
    landed = through_provider(client, "nina", f"{LOGIN}?next={path}")
    assert (landed.status_code, landed.request["PATH_INFO"]) == (200, workspace.removeprefix("/api/v1"))
    assert olive.roles_in(workspace) == {"olive": "owner", "nina": "member"}


def test_an_answer_meant_for_another_browser_is_refused(client):
    assert client.get(authorize(Client(), "nina")).status_code == 401
    assert not User.objects.exists()


def test_a_wrong_secret_is_named_in_the_log(client, app, caplog):
    app["secret"] = "mistyped"
    assert through_provider(client, "nina").status_code == 401
    assert "invalid_client" in caplog.text


def test_a_provider_that_is_down_is_an_error(client, app):
    app["settings"]["server_url"] = f"http://127.0.0.1:{free_port()}"
    response = client.post(LOGIN)
    assert response.status_code == 503
    assert "cannot be reached" in response.text
