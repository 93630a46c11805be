"""MCP's versions and JSON-RPC's errors."""

from typing import Any

from sprintboard.errors import shorten

Json = dict[str, Any]

# These are agreed once, by `initialize`.
HANDSHAKE_VERSIONS = ("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05")
# These have no handshake: each request names its version.
STATELESS_VERSIONS = ("2026-07-28",)
VERSIONS = (*STATELESS_VERSIONS, *HANDSHAKE_VERSIONS)

VERSION_KEY = "io.modelcontextprotocol/protocolVersion"
SERVER_INFO_KEY = "io.modelcontextprotocol/serverInfo"

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
METHOD_NOT_FOUND = -32601
INVALID_PARAMS = -32602
INTERNAL_ERROR = -32603
HEADER_MISMATCH = -32020
UNSUPPORTED_VERSION = -32022


class RpcError(Exception):
    """A request that gets a JSON-RPC error in place of a result."""

    def __init__(self, code: int, message: str, data: Json | None = None) -> None:
        super().__init__(message)
        self.code, self.data = code, data

    def response(self, request: object) -> Json:
        error = {"code": self.code, "message": str(self)} | ({"data": self.data} if self.data else {})
        request_id = request.get("id") if isinstance(request, dict) else None
        return {"jsonrpc": "2.0", "id": request_id, "error": error}


def version_of(params: Json, header: str | None) -> str | None:
    """The version that a request names, in its `_meta` or its `MCP-Protocol-Version` header."""
    meta = params.get("_meta")
    version = meta.get(VERSION_KEY, header) if isinstance(meta, dict) else header
    if header is not None and version != header:
        raise RpcError(HEADER_MISMATCH, "The MCP-Protocol-Version header and _meta name different versions.")
    if version is not None and version not in VERSIONS:
        raise RpcError(
            UNSUPPORTED_VERSION,
            f"There is no protocol version '{shorten(version)}'. Choose from: {', '.join(VERSIONS)}.",
            {"supported": list(VERSIONS), "requested": shorten(version)},
        )
    return version
