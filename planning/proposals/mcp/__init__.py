"""The MCP server through which an agent reads real boards and proposes changes."""
