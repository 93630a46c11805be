import csv
import io
from pathlib import Path

import pytest

from planning.boards.importing.storing import store_backlog
from sprintboard.accounts.access import home_workspace
from sprintboard.backlogs.reader import read_backlog

FILES = Path(__file__).parent / "files"


class Lead:
    """A team's lead, with one board."""

    def __init__(self, client, user, content):
        self.client, self.user = client, user
        self.board = self.load(content)
        self.url = f"/api/v1/boards/{self.board.pk}/"

    def load(self, content):
        """`content` is a path, the name of one of the files here, or an export's text."""
        is_text = isinstance(content, str) and "\n" in content
        data = content.encode() if is_text else (FILES / content).read_bytes()
        return store_backlog(home_workspace(self.user), "board", read_backlog(data)).board

    def call(self, method, path, status=200, **body):
        send = getattr(self.client, method)
        data = {} if method == "get" else {"data": body, "content_type": "application/json"}
        response = send(self.url + path, **data)
        assert response.status_code == status, response.text
        return response.json() if response.content else None

    def set_team(self, *names, capacity=10, **more):
        self.call("put", "team/", members=[{"name": name, "capacity": capacity} for name in names], **more)
        return self

    def move(self, *commands):
        self.call("post", "moves/", commands=commands)

    def suggest(self):
        return self.call("post", "plan/")

    def sprint(self):
        return dict(self.board.stories.filter(in_sprint=True).values_list("key", "holder__name"))

    def audit(self):
        return [finding["message"] for finding in self.call("get", "audit/")["results"]]

    def page(self, path="", form=None):
        url = self.board.get_absolute_url() + path
        response = self.client.get(url) if form is None else self.client.post(url, form, follow=True)
        assert response.status_code == 200
        return " ".join(response.text.split())

    def export(self, query=""):
        text = self.client.get(f"{self.url}plan.csv{query}").getvalue().decode("utf-8-sig")
        return list(csv.reader(io.StringIO(text)))


@pytest.fixture
def lead_of(admin_client, admin_user):
    return lambda content: Lead(admin_client, admin_user, content)
