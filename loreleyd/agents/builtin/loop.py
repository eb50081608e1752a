"""Runs the agent on the prompt from standard input, and prints one JSON event a line."""

import json
import os
import sys
from pathlib import Path
from typing import Any

import anyio
import msgspec
from pydantic_ai import Agent, ModelResponse, ModelRetry, RunContext, Tool, UsageLimits
from pydantic_ai.capabilities import AbstractCapability
from pydantic_ai.exceptions import AgentRunError, ModelConnectionError, ModelHTTPError
from pydantic_ai.models import Model, ModelRequestContext
from pydantic_ai.toolsets import AbstractToolset

from loreleyd.agents.builtin.tools import Tools

MOST_REQUESTS = 200
MOST_RETRIES = 5
LONGEST_WAIT_SECONDS = 90
INSTRUCTIONS = (
    "You are a software engineer working alone in a git repository; nobody can answer questions. "
    "Use the tools to look before you decide. Paths are relative to the top of the repository. "
    "When you are done, reply without calling a tool: that reply is your report."
)
CUT_OFF = "Your reply was cut off at the length limit and was not acted on. Take a smaller step."


class Task(msgspec.Struct, frozen=True):
    provider: str
    model: str
    base_url: str | None
    key_name: str
    read_only: bool
    readable: list[str]
    mcp_servers: dict[str, list[str]]


class Reporter(AbstractCapability[Any]):
    async def after_model_request(
        self, ctx: RunContext[Any], *, request_context: ModelRequestContext, response: ModelResponse
    ) -> ModelResponse:
        usage = response.usage
        if usage.input_tokens or usage.output_tokens:
            emit(
                "usage",
                input_tokens=usage.input_tokens,
                cached_tokens=usage.cache_read_tokens,
                cache_write_tokens=usage.cache_write_tokens,
                output_tokens=usage.output_tokens,
            )
        else:
            emit("usage")  # the server did not say
        if response.text:
            emit("text", text=response.text)
        if response.finish_reason == "length":
            raise ModelRetry(CUT_OFF)
        for call in response.tool_calls:
            emit("tool", name=call.tool_name, arguments=call.args)
        return response


def emit(kind: str, **fields: object) -> None:
    print(json.dumps({"type": kind, **fields}), flush=True)


async def decline_a_long_wait(response: Any) -> None:
    """Anthropic's library would sleep through a `Retry-After` of any length."""
    wait = response.headers.get("retry-after", "")
    if wait.isdecimal() and int(wait) > LONGEST_WAIT_SECONDS:
        response.headers["x-should-retry"] = "false"


def open_model(task: Task, key: str) -> Model:
    # Each provider's library takes seconds to import.
    if task.provider == "anthropic":
        from anthropic import DefaultAsyncHttpxClient
        from pydantic_ai.models.anthropic import AnthropicModel
        from pydantic_ai.providers.anthropic import AnthropicProvider

        client = DefaultAsyncHttpxClient(event_hooks={"response": [decline_a_long_wait]})
        anthropic = AnthropicProvider(api_key=key, base_url=task.base_url, http_client=client)
        settings: Any = {"anthropic_cache": True}
        return AnthropicModel(task.model, provider=anthropic, settings=settings)

    from pydantic_ai.models.openai import OpenAIChatModel, OpenAIResponsesModel
    from pydantic_ai.providers.openai import OpenAIProvider

    kind = OpenAIChatModel if task.provider == "openai-chat" else OpenAIResponsesModel
    return kind(task.model, provider=OpenAIProvider(api_key=key, base_url=task.base_url))


def open_server(name: str, argv: list[str]) -> AbstractToolset[Any]:
    from fastmcp.client.transports import StdioTransport
    from pydantic_ai.mcp import MCPToolset

    transport = StdioTransport(argv[0], argv[1:], env=dict(os.environ), keep_alive=False)
    return MCPToolset(transport, tool_error_behavior="failed", init_timeout=60).prefixed(name)


async def work(task: Task, prompt: str) -> None:
    # The commands that the model runs do not inherit the key. A local server needs none.
    key = os.environ.pop(task.key_name, "") or "none"
    tools = Tools(Path.cwd(), os.environ, [Path(path) for path in task.readable])
    offered: list[Any] = [tools.read, tools.search]
    if not task.read_only:
        offered += [tools.edit, tools.write, tools.shell]
    agent = Agent(
        open_model(task, key),
        instructions=INSTRUCTIONS,
        tools=[Tool(function, sequential=True) for function in offered],
        toolsets=[open_server(name, argv) for name, argv in task.mcp_servers.items()],
        capabilities=[Reporter()],
        retries=MOST_RETRIES,
    )
    try:
        await agent.run(prompt, usage_limits=UsageLimits(request_limit=MOST_REQUESTS))
    except ModelHTTPError as error:
        emit("error", message=str(error), status=error.status_code, retry_after=error.retry_after)
    except ModelConnectionError as error:
        emit("error", message=f"connection error: {error}")
    except AgentRunError as error:
        emit("error", message=str(error))
    else:
        emit("done")


def main(task_file: str) -> None:
    task = msgspec.json.decode(Path(task_file).read_bytes(), type=Task)
    anyio.run(work, task, sys.stdin.buffer.read().decode())
