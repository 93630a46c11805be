"""Answers MCP's methods for a set of tools."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from inspect import getdoc
from typing import Generic

from pydantic_core import to_json, to_jsonable_python

from sprintboard import __version__
from sprintboard.errors import InvalidInput, shorten
from sprintboard.web.errors import failure_of
from sprintboard.web.mcp import protocol
from sprintboard.web.mcp.arguments import ToolT, read_arguments
from sprintboard.web.mcp.protocol import Json, RpcError

SERVER_INFO = {"name": "sprintboard", "version": __version__}
_NOT_CACHED = {"ttlMs": 0, "cacheScope": "private"}


@dataclass(frozen=True)
class ToolServer(Generic[ToolT]):
    """Answers one caller. Each tool is a model of its arguments, and its docstring describes it."""

    instructions: str
    tools: Mapping[str, type[ToolT]]
    run: Callable[[ToolT], object]

    def answer(self, request: object, version_header: str | None = None) -> Json | None:
        """The response, or None for a notification."""
        try:
            return self._answer(request, version_header)
        except RpcError as error:
            return error.response(request)

    def _answer(self, request: object, version_header: str | None) -> Json | None:
        if not isinstance(request, dict) or not isinstance(request.get("method"), str):
            raise RpcError(protocol.INVALID_REQUEST, "A request is a JSON-RPC 2.0 object with a method.")
        method, params = request["method"], request.get("params") or {}
        if not isinstance(params, dict):
            raise RpcError(protocol.INVALID_PARAMS, "params must be an object.")
        # `initialize` is where a client that is newer than this server learns which version to use.
        version = None if method == "initialize" else protocol.version_of(params, version_header)
        if method.startswith("notifications/"):
            return None
        result = self.result_of(method, params)
        if version in protocol.STATELESS_VERSIONS:
            result |= {"resultType": "complete", "_meta": {protocol.SERVER_INFO_KEY: SERVER_INFO}}
            if method in ("server/discover", "tools/list"):
                result |= _NOT_CACHED
        return {"jsonrpc": "2.0", "id": request.get("id"), "result": result}

    def result_of(self, method: str, params: Json) -> Json:
        about = {"capabilities": {"tools": {}}, "instructions": self.instructions}
        match method:
            case "initialize":
                requested, known = params.get("protocolVersion"), protocol.HANDSHAKE_VERSIONS
                agreed = requested if requested in known else known[0]
                return {"protocolVersion": agreed, "serverInfo": SERVER_INFO, **about}
            case "server/discover":
                return {"supportedVersions": list(protocol.VERSIONS), **about}
            case "tools/list":
                return {"tools": self.list_tools()}
            case "tools/call":
                return self.call_tool(params.get("name"), params.get("arguments") or {})
            case "ping":
                return {}
        raise RpcError(protocol.METHOD_NOT_FOUND, f"There is no method '{shorten(method)}'.")

    def list_tools(self, schema_key: str = "inputSchema") -> list[Json]:
        return [
            {"name": name, "description": getdoc(tool), schema_key: tool.model_json_schema()}
            for name, tool in self.tools.items()
        ]

    def call_tool(self, name: object, arguments: object) -> Json:
        """A failure that the model could mend is a result, as MCP asks, and not a protocol error."""
        try:
            if not isinstance(name, str) or name not in self.tools:
                raise InvalidInput(
                    f"There is no tool '{shorten(name)}'. Choose from: {', '.join(self.tools)}."
                )
            data = to_jsonable_python(self.run(read_arguments(self.tools[name], arguments)))
        except Exception as exception:
            failure = failure_of(exception)
            if failure is None:
                raise
            return {"content": [{"type": "text", "text": failure.message}], "isError": True}
        content = [{"type": "text", "text": to_json(data).decode()}]
        return {"content": content, "structuredContent": data, "isError": False}
