"""The games' MCP server. One address serves both the official clients and OpenEnv's own dialect."""

import uuid

from sprintboard.accounts.callers import Caller
from sprintboard.episodes.protocols.mcp.tools import TOOLS, Tool
from sprintboard.games.core.game import AnyGame
from sprintboard.web.mcp import Json, ToolServer
from sprintboard.web.mcp.protocol import INTERNAL_ERROR, RpcError

INSTRUCTIONS = "Call list_tasks, then start_episode, then act until done is true."


class GameServer(ToolServer[Tool]):
    """The tools carry an episode id, so OpenEnv's sessions hold nothing."""

    def __init__(self, caller: Caller, game: AnyGame) -> None:
        super().__init__(INSTRUCTIONS, TOOLS, lambda tool: tool.call(caller, game))

    def result_of(self, method: str, params: Json) -> Json:
        if method == "openenv/session/create":
            return {"session_id": str(uuid.uuid4())}
        if method == "openenv/session/close":
            return {}
        result = super().result_of(method, params)
        # Only OpenEnv's clients send a session_id. They raise on a JSON-RPC error, and never read isError.
        if "session_id" in params and result.get("isError"):
            raise RpcError(INTERNAL_ERROR, _text_of(result))
        return result

    def call_tool(self, name: object, arguments: object) -> Json:
        """OpenEnv's clients look for the answer under `data`."""
        result = super().call_tool(name, arguments)
        return result if result["isError"] else result | {"data": result["structuredContent"]}

    def answer_action(self, action: Json) -> Json:
        """OpenEnv's Result for a tool action. A move's reward and end are the step's own."""
        if action["type"] == "list_tools":
            return {"observation": {"tools": self.list_tools("input_schema")}, "reward": None, "done": False}
        result = self.call_tool(action.get("tool_name"), action.get("arguments") or {})
        error = {"error_type": "execution_error", "message": _text_of(result)} if result["isError"] else None
        data = result.get("data", {})
        return {
            "observation": {"tool_name": action.get("tool_name"), "result": result, "error": error},
            "reward": data.get("reward"),
            "done": data.get("done", False),
        }


def is_tool_action(action: Json) -> bool:
    """OpenEnv's clients may also send tool calls as steps."""
    return action.get("type") in ("list_tools", "call_tool")


def _text_of(result: Json) -> str:
    return str(result["content"][0]["text"])
