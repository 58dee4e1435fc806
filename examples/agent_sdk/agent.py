"""An Agent SDK app with one tool of its own, and demur as a second lock on all others.

Run it with demur on PATH: python agent.py "What time is it?"
"""

import asyncio
import json
import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from claude_agent_sdk import (
    ClaudeAgentOptions,
    ClaudeSDKClient,
    ResultMessage,
    create_sdk_mcp_server,
    tool,
)

POLICY = Path(__file__).resolve().with_name("policy.yaml")


@tool("get_time", "The current time in UTC", {})
async def get_time(_arguments: dict[str, Any]) -> dict[str, Any]:
    return {"content": [{"type": "text", "text": datetime.now(UTC).isoformat()}]}


def guard(policy: Path) -> str:
    """Settings that put every tool call before demur, and block it if demur can't run."""
    handler = {
        "type": "command",
        "command": "demur",
        "args": ["hook", "--policy", str(policy)],
        "timeout": 10,
        "onFailure": "block",
    }
    return json.dumps({"hooks": {"PreToolUse": [{"matcher": "*", "hooks": [handler]}]}})


OPTIONS = ClaudeAgentOptions(
    mcp_servers={"clock": create_sdk_mcp_server("clock", tools=[get_time])},
    # The first lock: no built-in tools. demur never approves, so ours is approved here.
    tools=[],
    allowed_tools=["mcp__clock__get_time"],
    # The second lock. No settings file is loaded, so none can turn hooks off.
    settings=guard(POLICY),
    setting_sources=[],
)


async def ask(prompt: str, options: ClaudeAgentOptions = OPTIONS) -> None:
    async with ClaudeSDKClient(options) as client:
        await client.query(prompt)
        async for message in client.receive_response():
            if isinstance(message, ResultMessage):
                print(message.result)


if __name__ == "__main__":
    asyncio.run(ask(" ".join(sys.argv[1:]) or "What time is it?"))
