"""MCP over plain JSON-RPC, with no session.

The `mcp` package's server is an ASGI app, where Django runs as WSGI. Nor can it speak OpenEnv's dialect,
which wants status 200 even for errors.
"""

from sprintboard.web.mcp.http import respond
from sprintboard.web.mcp.protocol import Json
from sprintboard.web.mcp.server import ToolServer

__all__ = ["Json", "ToolServer", "respond"]
