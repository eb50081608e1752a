import json
import socket
import sys
import uuid
from pathlib import Path

import anyio
import pytest

from loreleyd.domain.errors import UsageError
from tests.support.judging import Court, needs_bubblewrap
from tests.support.processes import processes_with
from tests.support.repos import write_files

pytestmark = [pytest.mark.anyio, needs_bubblewrap]

MCP_JUDGE = str(Path(__file__).parents[1] / "support/mcp_judge.py")
# Written with the protocol's own SDK, so that the bridge meets a real server.
SERVER = """
import os, urllib.request
from mcp.server.mcpserver import MCPServer

server = MCPServer("test")

@server.tool()
def page_get(port: int) -> str:
    try:
        return urllib.request.urlopen(f"http://127.0.0.1:{port}/page", timeout=20).read().decode()
    except OSError as error:
        return str(error)

@server.tool()
def erase() -> str:
    return "erased"

server.run()
"""
APP = ["sh", "-c", f'echo built > page; exec "{sys.executable}" -m http.server $PORT']


@pytest.fixture
def court(tmp_path):
    write_files(tmp_path, {"server.py": SERVER})
    return Court(tmp_path)


@pytest.fixture
def servers(tmp_path):
    return {"web": {"command": [sys.executable, str(tmp_path / "server.py")], "tools": ["page_*"]}}


def asking(*requests):
    return [sys.executable, MCP_JUDGE, json.dumps(requests)]


def get(port):
    return "tools/call", {"name": "page_get", "arguments": {"port": port}}


@pytest.mark.parametrize("anyio_backend", ["trio"])
async def test_allowed_tools_reach_the_app_and_no_other_port(court, servers):
    with socket.create_server(("127.0.0.1", 0)) as other:
        erase = "tools/call", {"name": "erase", "arguments": {}}
        command = asking(("tools/list", {}), erase, get(8000), get(other.getsockname()[1]))
        judge = await court.judge(command=command, mcp_servers=servers, app={"command": APP})
        listed, erased, page, elsewhere = json.loads((await court.grade(judge)).verdict.critique)

    assert [tool["name"] for tool in listed["result"]["tools"]] == ["page_get"]
    assert "not allowed" in erased["error"]["message"]
    assert page["result"]["content"][0]["text"] == "built\n"
    assert "refused" in elsewhere["result"]["content"][0]["text"]
    assert list(court.checkout.iterdir()) == list(court.scratch.iterdir()) == []
    assert processes_with(servers["web"]["command"][1]) == []


async def test_a_server_works_without_an_app_or_a_sandbox(court, servers):
    judge = await court.judge("off", command=asking(("tools/list", {})), mcp_servers=servers)
    assert "page_get" in (await court.grade(judge)).verdict.critique


@pytest.mark.parametrize(
    ("app", "evidence"),
    [
        ({"command": ["sh", "-c", "echo SyntaxError in $PWD/app.js; exit 3"]}, "in app.js"),
        ({"command": ["true"]}, "exited with status 0"),
        ({"command": ["./deleted"]}, "No such file"),
        ({"command": ["sleep", "1000"], "timeout_seconds": 0.3}, "port 8000 within 0.3 s"),
    ],
)
async def test_an_app_that_does_not_start_is_the_candidates_failure(court, servers, app, evidence):
    judge = await court.judge(
        command=["touch", f"{court.out}/called"], mcp_servers=servers, app=app
    )
    failure = (await court.grade(judge)).failure
    assert (failure.outcome, failure.failure_kind) == ("candidate_failed", "validation")
    assert failure.repairable and failure.capsule.safe and evidence in failure.capsule.text
    assert court.meter.usage.cost_usd == 0 and not (court.out / "called").exists()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"command": ["sh", "-c", "read line; echo No licence >&2"]}, "No licence"),
        ({"tools": ["pgae_get"]}, "page_get, erase"),
    ],
)
async def test_a_server_that_does_not_start_is_not_the_candidates(court, servers, change, cause):
    judge = await court.judge(command=["true"], mcp_servers={"web": servers["web"] | change})
    failure = (await court.grade(judge)).failure
    assert failure.outcome == "infrastructure_failed" and cause in failure.summary
    assert court.meter.usage.cost_usd == 0


async def test_cancelling_a_verdict_stops_the_app(court, servers):
    marker = f"1000.{uuid.uuid4().int % 10**9}"
    app = {"command": ["sh", "-c", f'touch "{court.out}/started"; setsid sleep {marker}']}
    judge = await court.judge(command=["true"], mcp_servers=servers, app=app)
    async with anyio.create_task_group() as group:
        group.start_soon(court.grade, judge)
        while not (court.out / "started").exists():
            await anyio.sleep(0.02)
        group.cancel_scope.cancel()
    assert processes_with(marker) == [] and list(court.scratch.iterdir()) == []


async def test_what_could_never_work_is_refused_at_the_start(court, servers):
    with pytest.raises(UsageError, match="needs the sandbox"):
        await court.judge("off", command=["true"], mcp_servers=servers, app={"command": APP})
    with pytest.raises(UsageError, match=r"judge\.app\.command: no-such-npm"):
        await court.judge(command=["true"], mcp_servers=servers, app={"command": "no-such-npm"})
    for command in ("no-such-program", "true --executable-path /no-such-program"):
        with pytest.raises(UsageError, match=r"web\.command: /?no-such-program was not found"):
            await court.judge(
                command=["true"], mcp_servers={"web": {"command": command, "tools": ["*"]}}
            )
