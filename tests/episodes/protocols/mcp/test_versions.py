"""Both MCP servers speak each version of the protocol that they name, and refuse the others."""

import httpx2
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from sprintboard.accounts.tokens import issue_token
from sprintboard.episodes.models import Episode
from sprintboard.web.mcp.protocol import HANDSHAKE_VERSIONS, VERSION_KEY, VERSIONS
from tests.support import in_a_loop


@pytest.fixture(params=["/mcp", "/envs/grooming/mcp", "/boards/mcp"])
def post(request, client, admin_user):
    token = issue_token(admin_user, "Agent")

    def send(method, version=None, **params):
        headers = {"Authorization": f"Bearer {token}"} | (
            {"MCP-Protocol-Version": version} if version else {}
        )
        body = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        return client.post(request.param, body, "application/json", headers=headers)

    return send


@pytest.mark.parametrize(("path", "tool"), [("/mcp", "list_tasks"), ("/boards/mcp", "list_boards")])
@pytest.mark.parametrize(
    ("mode", "agreed"), [("2026-07-28", "2026-07-28"), ("auto", "2026-07-28"), ("legacy", "2025-11-25")]
)
def test_the_official_client_works_in_each_of_its_modes(server, owner, path, tool, mode, agreed):
    async def use():
        http = httpx2.AsyncClient(headers=owner)
        transport = streamable_http_client(server.url + path, http_client=http)
        async with http, Client(transport, mode=mode) as client:
            assert tool in [one.name for one in (await client.list_tools()).tools]
            assert (await client.call_tool(tool, {})).structured_content
            assert (await client.call_tool(tool, {"colour": "red"})).is_error
            return client.protocol_version

    assert in_a_loop(use()) == agreed


def test_each_known_version_is_served(post):
    for version in (None, *VERSIONS):
        assert post("tools/list", version).json()["result"]["tools"]
    assert post("server/discover", "2026-07-28").json()["result"]["supportedVersions"] == list(VERSIONS)


def test_an_unknown_version_gets_400_and_the_known_ones(post):
    call = {"name": "start_episode", "arguments": {}}
    for response in (
        post("tools/list", "2099-01-01"),
        post("notifications/initialized", "2099-01-01"),
        post("tools/call", "2099-01-01", **call),
        post("tools/call", _meta={VERSION_KEY: "2099-01-01"}, **call),
    ):
        assert response.status_code == 400
        assert response.json()["error"]["data"] == {"supported": list(VERSIONS), "requested": "2099-01-01"}
    assert post("tools/list", _meta={VERSION_KEY: ["2026-07-28"]}).status_code == 400
    assert post("tools/list", "2025-06-18", _meta={VERSION_KEY: "2026-07-28"}).status_code == 400
    assert not Episode.objects.exists()


def test_a_newer_client_can_still_agree_on_a_version(post):
    result = post("initialize", "2099-01-01", protocolVersion="2099-01-01").json()["result"]
    assert result["protocolVersion"] == HANDSHAKE_VERSIONS[0]


def test_an_unknown_method_is_404_only_in_the_version_that_asks_for_it(post):
    responses = [post("prompts/list", version) for version in (None, "2025-11-25", "2026-07-28")]
    assert [response.status_code for response in responses] == [200, 200, 404]
    assert {response.json()["error"]["code"] for response in responses} == {-32601}
