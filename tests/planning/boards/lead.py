"""A team's lead at the pages and the REST API, with imports run at once in place of a worker."""

import re
from html import unescape

from django.core.files.uploadedfile import SimpleUploadedFile

from issues.tasks import packs
from issues.trackers.models import Triage
from planning.boards import tasks
from planning.boards.importing.worker import run_import, waiting_uploads
from planning.boards.models import Board, Upload

JIRA_HEADINGS = "Summary,Issue key,Status,Priority,Assignee,Sprint,Sprint,Story Points"
TEAM = [{"name": name, "capacity": 10} for name in ("Al", "Bo", "Cy")]
SHOP = """Issue key,Summary,Issue Type,Status,Resolution,Resolved,Assignee,Sprint,Sprint,Story Points,Parent
S-1,Catalogue,Story,Done,Done,2024-03-05 10:00,Al,Sprint 1,,5,
S-2,Search,Story,Done,Done,2024-03-14 10:00,Bo,Sprint 1,,3,
S-3,Basket,Story,Done,Done,2024-03-20 10:00,Al,Sprint 1,Sprint 2,8,
S-4,Fax orders,Story,Done,Won't Do,2024-03-21 10:00,Bo,Sprint 2,,13,
S-5,Checkout,Story,In Progress,,,Al,Sprint 3,,5,
S-6,Card form,Sub-task,To Do,,,Bo,Sprint 3,,,S-5
S-7,Receipts,Story,To Do,,,Bo,Sprint 3,,2,
S-8,Refunds,Story,To Do,,,,Sprint 3,,3,
S-9,Coupons,Story,To Do,,,Cy,Sprint 4,,1,
S-10,Reviews,Story,To Do,,,Cy,,,8,
"""


def jira(*rows):
    return "\n".join([JIRA_HEADINGS, *rows])


def everything_on(board):
    """All that undo must restore, ids and times included."""
    settings = Board.objects.filter(pk=board.pk).values().get()
    triage = Triage.objects.filter(item__board=board)
    tables = (board.items, board.links, board.members, board.sprints, triage)
    return [
        settings | dict.fromkeys(("revision", "stories_made", "large_writes")),
        *(list(rows.order_by("pk").values()) for rows in tables),
    ]


def work_off_jobs():
    for task in (tasks.previews, tasks.plans, tasks.scenarios, packs):
        while task.take_turn():
            pass


def text_of(response):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


class Lead:
    def __init__(self, client):
        self.client = client
        self.board_id = None

    @property
    def board(self):
        return Board.objects.get(pk=self.board_id)

    def api(self, method, path, body=None, status=None):
        url = path if path.startswith("/") else f"/api/v1/boards/{self.board_id}/{path}"
        sent = () if method == "GET" else ({} if body is None else body, "application/json")
        response = getattr(self.client, method.lower())(url, *sent)
        assert response.status_code == status if status else response.status_code < 300, response.text
        return response.json() if response.get("Content-Type") == "application/json" else response

    def page(self, path="", form=None):
        url = path if path.startswith("/") else f"/boards/{self.board_id}/{path}"
        return self.client.get(url, follow=True) if form is None else self.client.post(url, form, follow=True)

    def ask_for_plan(self, form):
        """The plan page, once a worker has answered its form."""
        self.page("plan/", form)
        work_off_jobs()
        return self.page("plan/")

    def upload(self, content, board="shop", filename="export.csv"):
        """Returns the import's address under the API."""
        file = SimpleUploadedFile(filename, content.encode() if isinstance(content, str) else content)
        response = self.client.post("/api/v1/imports/", {"file": file, "board": board})
        assert response.status_code == 201, response.text
        return f"/api/v1/imports/{response.json()['id']}/"

    def work(self, address):
        for upload in waiting_uploads():
            run_import(upload)
        ended = self.api("GET", address)
        self.board_id = ended["board_id"] or self.board_id
        return ended

    def load(self, content, board="shop", filename="export.csv", **changes):
        address = self.upload(content, board, filename)
        if changes:
            self.api("PATCH", address, changes)
        self.api("POST", f"{address}start/")
        ended = self.work(address)
        assert ended["status"] == "done", ended["error"]
        return ended

    def submit_preview(self, address, columns=None, **fields):
        """Sends the preview's form as a browser does, with every column in it."""
        upload = Upload.objects.get(pk=address.split("/")[-2])
        form = {"board": upload.board_name, "revision": upload.merge["revision"] if upload.merge else ""}
        for index, (heading, field) in enumerate(upload.columns):
            form[f"column-{index}"] = (columns or {}).get(heading, field)
        return self.page(upload.get_absolute_url(), form | fields)

    def form(self, path):
        """The values of a page's first form under its tabs, as a browser would send them."""
        response = self.page(path)
        form = response.context["form"]
        values = {field.name: "" if field.value() is None else field.value() for field in form}
        return values | dict(re.findall(r'name="(seen-\w+)" value="(\w+)"', response.text))

    def sprints(self):
        return {sprint["name"]: sprint for sprint in self.api("GET", "sprints/")["results"]}

    def sprint(self, action, body=None, status=None):
        """Starts or closes the present sprint."""
        return self.api("POST", f"sprints/{self.sprints()[self.board.sprint]['id']}/{action}/", body, status)

    def edit(self, key, status=None, **fields):
        return self.api("PATCH", f"stories/{key}/", fields, status)

    def set_team(self, **settings):
        return self.api("PUT", "team/", {"members": TEAM, **settings})

    def move(self, *commands):
        return self.api("POST", "moves/", {"commands": commands})

    def items(self):
        return {item["key"]: item for item in self.api("GET", "items/")["results"]}

    def plan(self):
        return {
            key: (item["in_sprint"], item["holder"], item["estimate"]) for key, item in self.items().items()
        }

    def exported(self):
        return self.api("GET", "plan.csv").getvalue().decode("utf-8-sig")
