from datetime import timedelta

import httpx2
import pytest
from django.contrib.auth.models import User
from django.utils import timezone
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from planning.proposals.mcp.server import TOOLS
from planning.proposals.models import AgentProposal
from tests.planning.boards.lead import everything_on, jira
from tests.support import Imported, in_a_loop, run

DRAFT = {"title": "Take the P0", "commands": ["ASSIGN CAFE-7 Ines"]}


def call_every_tool(agent, proposal_id):
    arguments = {
        "read_story": {"key": "CAFE-5"},
        "try_changes": {"commands": DRAFT["commands"]},
        "propose_changes": DRAFT,
        "read_proposal": {"proposal_id": proposal_id},
        "withdraw_proposal": {"proposal_id": proposal_id},
    }
    return {name: agent(name, **arguments.get(name, {})) for name in TOOLS}


@pytest.mark.slow
def test_the_official_client_reads_and_proposes_and_a_member_accepts(server, owner):
    board = Imported(server, owner, "For an agent").with_team()
    token = run(server.home, "token", "olive", "--scope", "propose", "--name", "Planner").stdout.strip()

    async def work():
        http = httpx2.AsyncClient(headers={"Authorization": f"Bearer {token}"})
        async with (
            http,
            Client(streamable_http_client(f"{server.url}/boards/mcp", http_client=http)) as client,
        ):

            async def call(name, **arguments):
                return (await client.call_tool(name, {"board_id": board.id, **arguments})).structured_content

            tools = {tool.name: tool for tool in (await client.list_tools()).tools}
            assert (
                "ASSIGN id name"
                in tools["propose_changes"].input_schema["properties"]["commands"]["description"]
            )
            assert (await client.call_tool("read_board", {"board_id": "cafe"})).is_error
            assert [one["message"] for one in (await call("read_audit"))["findings"]] == board.audit()
            assert (await call("read_forecast"))["no_forecast"] == board.call("GET", "forecast/")[
                "no_forecast"
            ]
            urgent = (await call("list_stories"))["results"][0]["key"]
            idlest = min((await call("read_board"))["team"], key=lambda one: one["load"])["name"]
            return await call("propose_changes", title="Take the P0", commands=[f"ASSIGN {urgent} {idlest}"])

    before, proposal = board.items(), in_a_loop(work())
    assert board.items() == before
    assert proposal["review_url"] == f"{server.url}/boards/{board.id}/proposals/{proposal['id']}/"
    seen = {"fingerprint": proposal["trial"]["fingerprint"]}
    board.call("POST", f"proposals/{proposal['id']}/accept/", json=seen)
    assert board.items()["CAFE-7"]["holder"] == "Ines Costa"
    assert board.audit() == proposal["trial"]["audit_after"] != proposal["trial"]["audit_before"]


def test_no_tool_changes_the_board_or_its_history(lead, agent):
    lead.move("ESTIMATE CAFE-12 3")
    lead.api("POST", "undo/")

    def stored():
        return everything_on(lead.board), lead.board.revision, list(lead.board.changes.values())

    before = stored()
    answers = call_every_tool(agent, agent("propose_changes", **DRAFT)["id"])
    assert {name: answer for name, answer in answers.items() if isinstance(answer, str)} == {}
    assert stored() == before


def test_each_tool_holds_its_caller_to_their_role(lead, agent, agent_of):
    proposal_id = agent("propose_changes", **DRAFT)["id"]
    user = User.objects.create_user("max")
    membership = lead.board.workspace.memberships.create(user=user, role="member")
    theirs = agent_of(user)

    def refused():
        return {
            name for name, answer in call_every_tool(theirs, proposal_id).items() if isinstance(answer, str)
        }

    assert refused() == {"withdraw_proposal"}
    membership.role = "viewer"
    membership.save()
    assert refused() == {"try_changes", "propose_changes", "withdraw_proposal"}
    membership.delete()
    assert refused() == TOOLS.keys() - {"list_boards"}
    assert theirs("list_boards")["results"] == []


def test_a_story_comes_with_its_links(agent):
    story = agent("read_story", key="cafe-5")
    assert (story["holder"], story["blocked_by"]) == ("Zoë Hart", ["CAFE-4"])
    assert story["description"] == "The last step of an order."
    assert agent("read_story", key="CAFE-99") == "There is no story 'CAFE-99' on this board."


def test_the_forecast_is_the_boards_own_and_a_proposal_shows_its_effect_on_it(lead, agent):
    assert agent("try_changes", commands=DRAFT["commands"])["chance_after"] is None
    days = [timezone.localdate() - timedelta(days=2 * number) for number in range(1, 80)]
    rows = [f"Old {day},H-{number},Done,Al,Sprint 1,2,{day},{day}" for number, day in enumerate(days)]
    rows += [f"New,N-{number},To Do,Al,Sprint 2,2,{days[0]}," for number in range(9)]
    lead.load(
        "\n".join(["Summary,Issue key,Status,Assignee,Sprint,Story Points,Created,Resolved", *rows]), "past"
    )

    forecast = agent("read_forecast", weeks=4)
    assert forecast.pop("summary")
    assert forecast == lead.api("GET", "forecast/?weeks=4")
    proposal = agent(
        "propose_changes", title="Less", commands=[f"REMOVE_FROM_SPRINT N-{one}" for one in range(5)]
    )
    trial = proposal["trial"]
    assert forecast["sprint"]["chance"] == trial["chance_before"] < trial["chance_after"]
    assert "The chance that the sprint finishes goes from" in lead.page(f"proposals/{proposal['id']}/").text
    lead.api("POST", f"proposals/{proposal['id']}/accept/", {"fingerprint": trial["fingerprint"]})
    assert agent("read_forecast")["sprint"]["chance"] == trial["chance_after"]


def test_a_long_backlog_comes_in_pages(lead, agent):
    lead.load(jira(*(f"Story {number},S-{number},To Do,Medium,,,,1" for number in range(60))), "long")
    first, second = agent("list_stories"), agent("list_stories", page=2)
    assert (first["count"], first["next_page"], second["next_page"]) == (60, 2, None)
    assert len({story["key"] for story in first["results"] + second["results"]}) == 60
    assert [story["key"] for story in agent("list_stories", query="story 42")["results"]] == ["S-42"]


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        ({"commands": ["ASSIGN CAFE-7 Nobody"]}, "is not on the team"),
        ({"commands": ["ASSIGN CAFE-2 Ines"]}, "no unfinished story"),
        ({"commands": ["FINALIZE_SPRINT"]}, "Unknown command"),
        ({"commands": ["ESTIMATE CAFE-7 2"]}, "would change nothing"),
        ({"commands": ["ADD_NOTE CAFE-7 a"] * 201}, "at most 200"),
        ({"title": " "}, "title"),
        ({"reasoning": "a\x00b"}, "The request"),
        ({"accept": True}, "accept"),
    ],
)
def test_a_bad_proposal_is_refused_with_its_reason(agent, fields, says):
    assert says in agent("propose_changes", **DRAFT | fields)
    assert not AgentProposal.objects.exists()


def test_a_proposal_that_is_sent_twice_is_kept_once_and_open_ones_have_a_limit(agent, settings):
    settings.LIMITS = {"open_proposals": 1}
    first = agent("propose_changes", **DRAFT)["id"]
    assert agent("propose_changes", **DRAFT)["id"] == first
    assert "Withdraw one" in agent("propose_changes", **DRAFT | {"title": "Another"})
    agent("withdraw_proposal", proposal_id=first)
    assert agent("propose_changes", **DRAFT | {"title": "Another"})["state"] == "open"
