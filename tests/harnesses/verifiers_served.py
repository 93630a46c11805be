"""Plays two sprint episodes through verifiers' environment server, as prime-rl does. It needs verifiers."""

import asyncio
import json
import sys

import verifiers.v1 as vf
from verifiers.v1.serve import EnvClient, EnvServer
from verifiers.v1.utils.loaders import load_taskset, resolve_env_config


async def play(url, max_tokens):
    config = resolve_env_config({"taskset": {"id": "sprintboard-sprint", "seeds": 1, "split": "test"}})
    server = EnvServer(config, address="tcp://127.0.0.1:0")
    serving, client = asyncio.create_task(server.run()), EnvClient(server.address)
    model = vf.EvalClientConfig(base_url=url, api_key_var="MOCK_API_KEY")
    for task in load_taskset(config.taskset).take(2):
        episode = await client.run(
            model, "mock", vf.SamplingConfig(max_tokens=max_tokens), task.data.model_dump()
        )
        sys.stdout.write(json.dumps(episode.to_record()) + "\n")
    await client.close()
    serving.cancel()


asyncio.run(play(*sys.argv[1:]))
