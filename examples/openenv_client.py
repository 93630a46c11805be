"""Replays actions through the stock OpenEnv client, and prints the end of the episode.

Usage: python openenv_client.py http://127.0.0.1:8000/envs/sprint RESET_JSON ACTIONS_JSON
"""

import asyncio
import json
import sys

from openenv.core.generic_client import GenericEnvClient


async def main(url: str, reset: dict, actions: list[dict]) -> None:
    async with GenericEnvClient(base_url=url) as env:
        result = await env.reset(**reset)
        for action in actions:
            result = await env.step(action)
    seen = result.observation
    print(
        json.dumps(
            {"done": result.done, "reward": result.reward, "score": seen["score"], "parts": seen["parts"]}
        )
    )


asyncio.run(main(sys.argv[1], json.loads(sys.argv[2]), json.loads(sys.argv[3])))
