"""The OpenEnv protocol and MCP, as translations onto the episode service."""
