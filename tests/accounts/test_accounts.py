import pytest
from django.contrib.auth.models import User
from django.test import Client

from sprintboard.episodes.models import Episode
from sprintboard.errors import InvalidInput
from sprintboard.site.management.commands.serve import _apply_address_defaults
from tests.accounts.people import PASSWORD, link_in, sign_in, sign_up

NEW_PASSWORD = {"password1": "the other way round", "password2": "the other way round"}


def test_sign_up_is_closed_until_an_admin_opens_it(client, admin_client):
    assert "Sign-up is closed" in sign_up(client, "nina").text
    assert not User.objects.filter(username="nina").exists()

    policy = admin_client.get("/admin/accounts/signuppolicy/")["Location"]
    admin_client.post(policy, {"for_anyone": "on"})
    assert "Make an account" in client.get("/sign-in/").text
    assert "too common" in sign_up(client, "nina", password1="password", password2="password").text
    assert "already exists" in sign_up(client, "ADMIN").text
    assert "Your boards" in sign_up(client, "nina").text
    assert not User.objects.get(username="nina").is_staff
    assert sign_in(Client(), "nina")


def test_changing_a_password_takes_the_old_one_and_ends_other_sessions(olive, client):
    assert sign_in(client, "olive")
    wrong = olive.browser.post("/account/password/", {"oldpassword": "a guess"} | NEW_PASSWORD)
    assert "That is not your current password." in wrong.text
    changed = olive.browser.post("/account/password/", {"oldpassword": PASSWORD} | NEW_PASSWORD)
    assert changed["Location"] == "/account/"
    assert (olive.browser.get("/boards/").status_code, client.get("/boards/").status_code) == (200, 401)
    assert not sign_in(client, "olive")
    assert sign_in(client, "olive", NEW_PASSWORD["password1"])


def test_a_mailed_link_resets_a_password_once(olive, client, with_mail):
    answers = [
        client.post("/account/password/reset/", {"email": f"{name}@example.org"})["Location"]
        for name in ("olive", "nobody")
    ]
    assert answers[0] == answers[1]
    [mail] = with_mail
    form = client.get(link_in(mail.body))["Location"]
    client.post(form, NEW_PASSWORD)
    assert sign_in(Client(), "olive", NEW_PASSWORD["password1"])
    assert "already been used" in Client().get(link_in(mail.body), follow=True).text


def test_with_no_mail_server_the_reset_page_says_what_to_do(olive, client, mailoutbox):
    assert "sends no mail" in client.post("/account/password/reset/", {"email": "olive@example.org"}).text
    assert mailoutbox == []


def test_a_new_email_address_counts_once_it_is_confirmed(olive, with_mail):
    page = olive.browser.post("/account/email/", {"email": "o@example.org", "action_add": ""}, follow=True)
    assert "o@example.org is not confirmed yet" in page.text
    assert User.objects.get().email != "o@example.org"
    olive.browser.post(link_in(with_mail[0].body))
    assert User.objects.get().email == "o@example.org"


def test_mail_from_a_public_address_needs_the_sites_name(settings, monkeypatch):
    monkeypatch.delenv("SPRINTBOARD_ALLOWED_HOSTS", raising=False)
    settings.HAS_MAIL = settings.GUEST_PLAY = True
    with pytest.raises(InvalidInput, match="set SPRINTBOARD_ALLOWED_HOSTS"):
        _apply_address_defaults("0.0.0.0")


def test_a_guests_games_follow_them_when_they_sign_in(olive, max_, client):
    game = client.post("/play/", {"game": "sprint", "seed": 1})["Location"]
    client.post(f"{game}step/", {"command": "VIEW_TEAM", "expected_step": 0})
    anothers = Client().post("/play/", {"game": "sprint", "seed": 1})["Location"]
    assert sign_in(client, "olive")

    history = olive.browser.get("/history/").text
    assert game in history
    assert anothers not in history
    assert (max_.browser.get(game).status_code, Client().get(game).status_code) == (404, 404)
    client.post(f"{game}step/", {"command": "VIEW_TEAM", "expected_step": 1})
    adopted = Episode.objects.get(owner=olive.user)
    assert (adopted.steps.count(), adopted.ranked) == (2, False)


def test_a_guests_games_follow_them_when_they_sign_up(olive, workspace, client):
    game = client.post("/play/", {"game": "sprint", "seed": 1})["Location"]
    client.get(olive.invite(workspace))
    sign_up(client, "nina")
    assert game in client.get("/history/").text
