"""Users with a browser and a token, and what the tests of accounts share."""

import re

from django.contrib.auth.models import User
from django.test import Client

from sprintboard.accounts.tokens import issue_token

PASSWORD = "a long walk home"


class Person:
    def __init__(self, name):
        self.user = User.objects.create_user(name, f"{name}@example.org", PASSWORD)
        self.browser = Client()
        self.browser.force_login(self.user)
        self.program = Client(headers={"Authorization": f"Bearer {issue_token(self.user, 'test')}"})

    def api(self, method, address, body=None, status=None):
        sent = () if method == "GET" else (body or {}, "application/json")
        response = getattr(self.program, method.lower())(address, *sent)
        assert response.status_code == status if status else response.status_code < 300, response.text
        return response.json() if response.content else None

    def refusal(self, method, address, body, status):
        return self.api(method, address, body, status)["error"]["message"]

    def invite(self, workspace, **invitation):
        return self.api("POST", f"{workspace}invitations/", invitation)["link"]

    def join(self, link, status=None):
        return self.api("POST", "/api/v1/invitations/accept/", {"link": link}, status)

    def roles_in(self, workspace):
        return {one["username"]: one["role"] for one in self.api("GET", f"{workspace}members/")["results"]}


def sign_in(browser, username, password=PASSWORD):
    """Whether it worked."""
    return browser.post("/sign-in/", {"username": username, "password": password}).status_code == 302


def sign_up(browser, username, **more):
    form = {"username": username, "password1": PASSWORD, "password2": PASSWORD}
    return browser.post("/sign-up/", form | more, follow=True)


def link_in(text):
    return re.search(r"http://\S+/\S+/", text)[0]
