"""An MCP request and its answer, over HTTP."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from pydantic_core import to_json

from sprintboard.errors import InvalidInput
from sprintboard.parsing import read_json
from sprintboard.web.mcp import protocol
from sprintboard.web.mcp.protocol import Json, RpcError
from sprintboard.web.mcp.server import ToolServer

_STATELESS_STATUS = {protocol.INVALID_REQUEST: 400, protocol.PARSE_ERROR: 400, protocol.METHOD_NOT_FOUND: 404}


def respond(server: ToolServer[Any], request: HttpRequest) -> HttpResponse:
    version = request.headers.get("MCP-Protocol-Version")
    answer: Json | None
    try:
        answer = server.answer(read_json(request.body), version)
    except InvalidInput as error:
        answer = RpcError(protocol.PARSE_ERROR, str(error)).response(None)
    if answer is None:
        return HttpResponse(status=202)
    return HttpResponse(to_json(answer), status=_status(answer, version), content_type="application/json")


def _status(answer: Json, version: str | None) -> int:
    """OpenEnv's clients name no version, and so get the 200 that they want for every error."""
    code = answer.get("error", {}).get("code")
    if code in (protocol.UNSUPPORTED_VERSION, protocol.HEADER_MISMATCH):
        return 400
    if code and version is not None and version not in protocol.HANDSHAKE_VERSIONS:
        return _STATELESS_STATUS.get(code, 200)
    return 200
