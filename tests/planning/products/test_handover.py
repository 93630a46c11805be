import io
import zipfile
from random import Random

import pytest

import sprintboard
from planning.products.handover import as_campaign, as_sprint
from sprintboard.episodes.models import Episode
from sprintboard.games.product.items import Item
from sprintboard.web.errors import Conflict
from tests.support import solved


def test_the_sprint_board_follows_the_decisions_and_not_the_prose():
    tasks = [
        {"text": "Email a link. Not 8 points, nor after TASK-2.", "cites": ["REQ-1"], "points": 5},
        {"cites": ["REQ-2"], "points": 2.5, "after": ["TASK-1", "TASK-9"]},
    ]
    env = sprintboard.make("product", "easy")
    env.reset()
    for action in solved("product").actions:
        is_tasks = action["action_type"] == "BREAK_INTO_TASKS"
        env.step(action | {"content": "", "items": tasks} if is_tasks else action)
    debrief = env.debrief()
    second_subject = debrief.documents[1].items[1].subject
    assert [(one.title, one.estimate, one.depends_on) for one in as_sprint(debrief).stories] == [
        ("Email a link", 5, ()),
        (second_subject, 2.5, ("TASK-1",)),
    ]


def test_the_zip_needs_neither_a_debrief_nor_todays_rules(client, begin):
    episode = begin(actions=solved("product").actions)
    Episode.objects.filter(pk=episode.pk).update(rules_version=1)
    files = zipfile.ZipFile(io.BytesIO(client.get(f"/api/v1/episodes/{episode.id}/package.zip").content))
    assert len(files.namelist()) == 8
    assert "[cites: EV-" in files.read("1-RESEARCH.md").decode()


def test_an_unfinished_or_abandoned_plan_is_not_handed_over(client, begin):
    unfinished, abandoned = begin(), begin(actions=[{"action_type": "END_EPISODE"}])
    assert client.get(f"/api/v1/episodes/{unfinished.id}/package.zip").status_code == 409
    assert client.post(f"/api/v1/episodes/{abandoned.id}/sprint-board/").status_code == 409
    assert client.post(f"/api/v1/episodes/{abandoned.id}/campaign/").status_code == 409


def approved(**items):
    """The debrief of an approved plan, with some documents' items replaced."""
    env = sprintboard.make("product", "easy")
    sprintboard.play(env)
    debrief = env.debrief()
    documents = [
        document.model_copy(update={"items": tuple(Item(**item) for item in items[document.name])})
        if document.name in items
        else document
        for document in debrief.documents
    ]
    return debrief.model_copy(update={"documents": tuple(documents)})


def test_a_campaign_keeps_the_plans_tasks_order_and_team():
    plan = approved(
        TASKS=[
            {"id": "TASK-1", "text": "Send the link.", "cites": ["REQ-1"], "points": 2},
            {"id": "TASK-2", "cites": ["REQ-1"], "points": 4, "after": ["TASK-1", "TASK-9"]},
            {"id": "TASK-3", "cites": ["REQ-2"], "points": 8},
            {"id": "TASK-4", "text": "Tidy up."},
        ],
        ROADMAP=[{"id": "MS-1", "cites": ["TASK-3"]}, {"id": "MS-2", "cites": ["TASK-2", "TASK-1"]}],
    ).model_copy(update={"team": ("Zoë Hart", "sales"), "capacity": 10})
    campaign = as_campaign(plan, Random(0))
    assert [(one.key, one.feature, one.estimate, one.depends_on) for one in campaign.stories] == [
        ("TASK-3", "REQ-2", 16, ()),
        ("TASK-1", "REQ-1", 4, ()),
        ("TASK-2", "REQ-1", 8, ("TASK-1",)),
        ("TASK-4", "EXTRA-4", 2, ()),
    ]
    assert [developer.name for developer in campaign.team] == ["Zoë_Hart", "sales_"]


@pytest.mark.parametrize(
    ("tasks", "says"),
    [
        ([{"id": "TASK-1", "points": 1}], "no choice"),
        (
            [{"id": "TASK-1", "after": ["TASK-2"]}, {"id": "TASK-2", "after": ["TASK-1"]}],
            "wait for each other",
        ),
    ],
)
def test_a_plan_that_makes_no_campaign_is_refused_with_the_reason(tasks, says):
    with pytest.raises(Conflict, match=says):
        as_campaign(approved(TASKS=tasks).model_copy(update={"team": ("Ana",)}), Random(0))


def test_a_plans_campaign_is_practice_and_says_what_is_invented(client, begin):
    plan = begin(actions=solved("product").actions)
    assert "invented at random" in client.get(plan.get_absolute_url()).text
    page = client.post(f"/play/{plan.id}/campaign/", follow=True)
    assert "invented at random" in page.text

    opened = client.post(f"/api/v1/episodes/{plan.id}/campaign/").json()
    assert (opened["game"], opened["mode"], opened["ranked"]) == ("campaign", "practice", False)
    assert Episode.objects.filter(game="campaign").values("snapshot").distinct().count() == 1
    move = {"action": {"command": "AUTOPILOT"}}
    assert client.post(f"/api/v1/episodes/{opened['id']}/steps/", move, "application/json").json()["done"]
    assert "with invented values and efforts" in client.get(f"/play/{opened['id']}/").text
