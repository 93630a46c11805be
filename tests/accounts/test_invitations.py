import pytest
from django.conf import settings
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from sprintboard.accounts import invitations
from sprintboard.accounts.models import Invitation, SignUpPolicy
from tests.accounts.people import Person, link_in, sign_up
from tests.support import free_port


def test_an_invitation_works_once_and_opening_it_does_not_use_it(olive, max_, workspace, client):
    link = olive.invite(workspace, role="viewer")
    assert "Join Cafe" in client.get(link).text
    assert "Join as max" in max_.browser.get(link).text
    max_.browser.post(link)
    assert "has been used" in Person("otto").join(link, 404)["error"]["message"]
    assert olive.roles_in(workspace) == {"olive": "owner", "max": "viewer"}

    olive.api("DELETE", f"{workspace}members/{max_.user.pk}/")
    max_.join(link, 404)


def test_someone_who_is_already_in_keeps_their_role_and_leaves_the_link_unused(olive, max_, workspace):
    link = olive.invite(workspace, role="viewer")
    assert olive.join(link)["role"] == "owner"
    assert max_.join(link)["role"] == "viewer"


@pytest.mark.parametrize("how", ["expires", "is withdrawn", "loses its sender", "lapsed before"])
def test_an_invitation_ends(olive, max_, workspace, how):
    sender = Person("sam")
    sender.join(olive.invite(workspace, role="owner"))
    link = sender.invite(workspace)
    [pending] = olive.api("GET", f"{workspace}invitations/")["results"]
    assert "link" not in pending
    if how == "expires":
        Invitation.objects.update(expires=timezone.now())
    elif how == "is withdrawn":
        olive.api("DELETE", f"{workspace}invitations/{pending['id']}/")
    elif how == "loses its sender":
        olive.api("DELETE", f"{workspace}members/{sender.user.pk}/")
    else:
        for role in ("member", "owner"):
            olive.api("PATCH", f"{workspace}members/{sender.user.pk}/", {"role": role})
    max_.join(link, 404)
    assert olive.api("GET", f"{workspace}invitations/")["results"] == []


def test_with_no_mail_server_the_page_gives_a_link_to_copy(olive, max_, workspace, mailoutbox):
    address = workspace.removeprefix("/api/v1")
    page = olive.browser.post(address, {"role": "member", "email": "max@example.org"}).text
    assert "Copy the link" in page
    assert mailoutbox == []
    link = link_in(page.partition('id="link"')[2].partition("</pre>")[0])
    assert link not in olive.browser.get(address).text
    assert max_.join(link)["name"] == "Cafe"


def test_with_a_mail_server_the_link_is_mailed(olive, max_, workspace, with_mail):
    olive.api("PATCH", workspace, {"name": "R&D\n<web>"})
    assert olive.api("POST", f"{workspace}invitations/", {"email": "max@example.org"})["was_mailed"]
    [mail] = with_mail
    assert (mail.to, mail.subject) == (["max@example.org"], "Join R&D <web> on SprintBoard")
    assert '"R&D <web>"' in mail.body
    assert max_.join(link_in(mail.body))["role"] == "member"


def test_when_the_mail_server_is_down_the_owner_is_told_and_has_the_link(olive, max_, workspace, settings):
    settings.HAS_MAIL, settings.EMAIL_BACKEND = True, "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    issued = olive.api("POST", f"{workspace}invitations/", {"email": "max@example.org"})
    assert not issued["was_mailed"]
    assert "could not be sent" in issued["mail_error"]
    max_.join(issued["link"])


def test_invitations_have_limits(olive, workspace, with_mail, monkeypatch):
    address = f"{workspace}invitations/"
    assert "not an email" in olive.refusal("POST", address, {"email": "a@b.org\nBcc: c@d.org"}, 400)
    monkeypatch.setattr(invitations, "MAILS_PER_MINUTE", 0)
    olive.api("POST", address, {"email": "max@example.org"}, 429)
    monkeypatch.setitem(settings.LIMITS, "invitations", 1)
    olive.invite(workspace)
    assert "Withdraw some" in olive.refusal("POST", address, {}, 409)
    assert with_mail == []


def test_one_invitation_makes_one_account(olive, workspace):
    link, browsers = olive.invite(workspace), (Client(), Client())
    for browser in browsers:
        browser.get(link)
    assert "Cafe" in sign_up(browsers[0], "nina").text
    assert "Sign-up is closed" in sign_up(browsers[1], "otto").text
    assert olive.roles_in(workspace) == {"olive": "owner", "nina": "member"}
    assert User.objects.count() == 2


def test_an_admin_can_keep_invitations_from_making_accounts(olive, workspace, client):
    SignUpPolicy.objects.create(by_invitation=False)
    assert "Make an account" not in client.get(olive.invite(workspace)).text
    assert "Sign-up is closed" in sign_up(client, "nina").text
