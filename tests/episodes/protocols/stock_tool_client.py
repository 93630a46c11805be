"""Plays sprint seed 2 through OpenEnv's MCPToolClient, and prints what it saw. It needs OpenEnv."""

import asyncio
import json
import sys

from openenv.core.env_server.mcp_types import CallToolAction
from openenv.core.mcp_client import MCPToolClient


async def play(url, *moves):
    async with MCPToolClient(base_url=url) as client:
        assert "act" in [tool.name for tool in await client.list_tools()]
        seen = await client.call_tool("start_episode", game="sprint", seed=2)
        for move in moves:
            seen = await client.call_tool("act", episode_id=seen["episode_id"], move=move)
        report = {"score": seen["grade"]["score"]}

        try:
            await client.call_tool("act", episode_id=seen["episode_id"], move="HELP")
        except RuntimeError as error:
            report["raised"] = str(error)

        key = (await client.call_tool("start_episode", game="sprint", seed=2, mode="exam"))["episode_id"]
        actions = [
            CallToolAction(tool_name="act", arguments={"episode_id": key, "move": one}) for one in moves
        ]
        results = [await client.step(action) for action in actions]
        report["steps"] = [[result.reward, result.done] for result in results]
    sys.stdout.write(json.dumps(report))


asyncio.run(play(*sys.argv[1:]))
