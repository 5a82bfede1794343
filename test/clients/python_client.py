"""Lists the tools with Python's `mcp`, calls each with the arguments given, and prints what it got as JSON."""

import asyncio
import json
import os
import sys

import httpx2
from mcp.client.session import ClientSession
from mcp.client.streamable_http import streamable_http_client


async def main(url: str, arguments: dict[str, dict]) -> dict:
    headers = {"Authorization": f"Bearer {os.environ['BATCONTROL_KEY']}"}
    async with (
        httpx2.AsyncClient(headers=headers, timeout=60, trust_env=False) as http,
        streamable_http_client(url=url, http_client=http) as (read, write),
        ClientSession(read, write) as session,
    ):
        await session.initialize()
        seen = {}
        for tool in (await session.list_tools()).tools:
            result = await session.call_tool(tool.name, arguments[tool.name])
            refusal = await session.call_tool(tool.name, {"misspelt": 1})
            seen[tool.name] = {"available": result.structured_content["available"], "refused": refusal.is_error}
        return {
            "tools": seen,
            "resources": len((await session.list_resources()).resources),
            "prompts": len((await session.list_prompts()).prompts),
        }


print(json.dumps(asyncio.run(main(sys.argv[1], json.loads(sys.argv[2])))))
