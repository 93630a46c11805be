import pytest


@pytest.fixture
def call(client, db):
    def call_tool(name, **arguments):
        params = {"name": name, "arguments": arguments}
        request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
        result = client.post("/mcp", request, content_type="application/json").json()["result"]
        return result["content"][0]["text"] if result["isError"] else result["structuredContent"]

    return call_tool
