"""The shared runner, through the `command` backend."""

import json
import shutil

import anyio
import pytest

from loreleyd.domain.usage import Usage
from loreleyd.sandbox.opening import open_sandbox
from loreleyd.settings.sandbox import SandboxSettings
from tests.support.agents import Scripted
from tests.support.processes import processes_with

pytestmark = pytest.mark.anyio


@pytest.fixture(params=["asyncio", "trio"])
def anyio_backend(request):
    return request.param


def reporting(**usage):
    return f"echo '{json.dumps(usage)}' > \"$LORELEYD_USAGE_FILE\""


async def test_the_program_gets_the_prompt_and_the_protocols_variables(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "not-for-this-agent")
    script = 'cat; echo " $LORELEYD_PHASE $LORELEYD_JOB_ID $LORELEYD_ATTEMPT $LORELEYD_MODEL"; pwd'
    agent = Scripted(tmp_path, f'{script}; echo "$OPENAI_API_KEY"', model="m")

    reply = await agent.call("planning", "Plan é.", attempt=2)

    assert reply.status == "ok"
    assert reply.report == f"Plan é. planning {agent.job_id} 2 m\n{agent.worktree}"
    assert agent.meter.usage == Usage()
    assert list(agent.scratch.iterdir()) == []


@pytest.mark.parametrize(
    ("code", "status", "cost"), [(3, "failed", None), (75, "unavailable", 0), (77, "refused", 0)]
)
async def test_the_exit_status_says_whose_trouble_it_is(tmp_path, code, status, cost):
    agent = Scripted(tmp_path, f"echo 'HTTP 401 in a test log' >&2; exit {code}")

    reply = await agent.call()

    assert reply.status == status
    assert reply.error == f"the agent exited with status {code}: HTTP 401 in a test log"
    assert agent.meter.usage.cost_usd == cost


async def test_what_was_spent_before_a_rate_limit_stands(tmp_path):
    agent = Scripted(tmp_path, f"{reporting(cost_usd=0.5)}; exit 75")
    assert (await agent.call()).status == "unavailable"
    assert agent.meter.usage == Usage(cost_usd=0.5)


async def test_a_missing_program_is_a_failure_that_cost_nothing(tmp_path):
    agent = Scripted(tmp_path, "", command=[str(tmp_path / "gone")])
    reply = await agent.call()
    assert reply.status == "failed"
    assert "could not start" in reply.error
    assert agent.meter.usage.cost_usd == 0


async def test_a_hanging_agent_times_out_and_leaves_nothing(tmp_path):
    agent = Scripted(tmp_path, f"setsid sh -c 'sleep 60; : {tmp_path}' & wait", timeout_seconds=0.3)
    assert (await agent.call()).status == "timed_out"
    assert processes_with(tmp_path) == []


async def test_a_cancelled_call_has_told_what_it_said_and_spent(tmp_path):
    farewell = tmp_path / "farewell"
    farewell.write_text(reporting(cost_usd=2))
    script = f"trap '. {farewell}; exit' TERM; {reporting(cost_usd=1)}; echo busy; sleep 60 & wait"
    agent = Scripted(tmp_path, script)

    async with anyio.create_task_group() as group:
        group.start_soon(agent.call)
        with anyio.fail_after(30):
            while agent.meter.usage.cost_usd != 1 or agent.meter.transcript != ["busy\n"]:
                await anyio.sleep(0.02)
        group.cancel_scope.cancel()

    assert agent.meter.usage.cost_usd == 2
    assert list(agent.scratch.iterdir()) == []


@pytest.mark.parametrize(
    ("tokens", "then", "status"),
    [(101, "sleep 60", "over_limit"), (101, "true", "over_limit"), (100, "true", "ok")],
)
async def test_the_token_limit_interrupts_a_call(tmp_path, tokens, then, status):
    agent = Scripted(tmp_path, f"{reporting(input_tokens=tokens, output_tokens=0)}; {then}")
    with anyio.fail_after(30):
        assert (await agent.call(max_tokens=100)).status == status
    assert agent.meter.usage.input_tokens == tokens


async def test_a_call_is_stopped_for_the_cap_and_its_edit_stays(tmp_path):
    script = (
        f"echo edit > made; {reporting(cost_usd=1)}; until [ -e go ]; do sleep 0.05; done; "
        f"sleep 0.5; {reporting(cost_usd=3)}; setsid sh -c 'sleep 60; : {tmp_path}' & wait"
    )
    agent, totals = Scripted(tmp_path, script), []

    async def within_cap(usage):
        totals.append(usage.cost_usd)
        (agent.worktree / "go").touch()
        return usage.cost_usd < 2

    with anyio.fail_after(30):
        reply = await agent.call(on_usage=within_cap)

    assert (reply.status, totals, agent.meter.usage.cost_usd) == ("capped", [1, 3], 3)
    assert (agent.worktree / "made").read_text() == "edit\n"
    assert processes_with(tmp_path) == []


async def test_a_call_does_not_wait_for_an_answer_about_its_usage(tmp_path):
    agent = Scripted(tmp_path, f"{reporting(cost_usd=1)}; until [ -e go ]; do sleep 0.05; done")

    async def never_answers(usage):
        (agent.worktree / "go").touch()
        await anyio.sleep_forever()

    with anyio.fail_after(30):
        assert (await agent.call(on_usage=never_answers)).status == "ok"


async def test_tokens_without_a_cost_are_priced(tmp_path):
    script = reporting(input_tokens=2_000_000, output_tokens=1_000_000)
    agent = Scripted(tmp_path, script, prices={"input": 1, "output": 5})
    await agent.call()
    assert agent.meter.usage == Usage(input_tokens=2_000_000, output_tokens=1_000_000, cost_usd=7)


@pytest.mark.parametrize(
    "making",
    [
        reporting(cost_usd=-1),
        reporting(cost_usd=float("nan")),
        reporting(cost_usd="nan"),
        reporting(cost_usd=True),
        reporting(input_tokens=10**30),
        'echo "[1" > "$LORELEYD_USAGE_FILE"',
        'mkfifo "$LORELEYD_USAGE_FILE"',
        'mkdir "$LORELEYD_USAGE_FILE"',
        'ln -s /dev/zero "$LORELEYD_USAGE_FILE"',
    ],
)
async def test_an_unusable_usage_file_leaves_the_cost_unknown(tmp_path, making):
    agent = Scripted(tmp_path, making)
    assert (await agent.call()).status == "ok"
    assert agent.meter.usage == Usage()


async def test_a_usage_file_may_begin_with_a_byte_order_mark(tmp_path):
    agent = Scripted(
        tmp_path, r"""printf '\357\273\277{"cost_usd": 1}\r\n' >$LORELEYD_USAGE_FILE"""
    )
    await agent.call()
    assert agent.meter.usage.cost_usd == 1


async def test_keys_and_terminal_codes_reach_neither_report_nor_transcript(tmp_path, monkeypatch):
    monkeypatch.setenv("MY_KEY", "plainwordsonly")
    script = r"printf '\033[31mplainwo'; sleep 0.05; printf 'rdsonly\0 \377\n'; echo $MY_KEY >&2"
    agent = Scripted(tmp_path, f"{script}; exit 1", pass_env=["MY_KEY"])

    reply = await agent.call()

    assert agent.agent.secrets() == ["plainwordsonly"]
    assert reply.report == "[redacted] �"
    assert reply.error.endswith(": [redacted]")
    assert sorted(agent.meter.transcript) == ["[redacted]\n", "[redacted] �\n"]


async def test_redaction_leaves_a_judges_json_whole(tmp_path):
    verdict = {"scores": {"no_secret": 0.83333333}, "critique": 'a "password=hunter2222" is set'}
    reply = await Scripted(tmp_path, "cat").call("judging", json.dumps(verdict))
    assert json.loads(reply.report) == verdict | {"critique": 'a "password=[redacted]" is set'}


@pytest.mark.parametrize("flood", ["yes", "yes ''", "cat /dev/zero | tr '\\0' x"])
async def test_a_flood_of_output_is_cut(tmp_path, flood):
    agent = Scripted(tmp_path, f"echo first; {flood} | head -c 5000000; echo; echo last")

    reply = await agent.call()

    assert reply.report.startswith("first\n")
    assert reply.report.endswith("\nlast")
    assert len(reply.report.encode()) <= 64 * 1024
    assert len("".join(agent.meter.transcript).encode()) <= 1024 * 1024


async def test_mcp_servers_come_as_a_standard_file(tmp_path):
    agent = Scripted(tmp_path, 'cat "$LORELEYD_MCP_CONFIG"')
    reply = await agent.call("judging", mcp_servers={"web": ["browse", "--headless"]})
    expected = {"web": {"command": "browse", "args": ["--headless"]}}
    assert json.loads(reply.report) == {"mcpServers": expected}


@pytest.mark.skipif(not shutil.which("bwrap"), reason="bubblewrap is not installed")
@pytest.mark.parametrize(("phase", "writes"), [("planning", 1), ("coding", 1), ("judging", 0)])
async def test_confined_it_sees_its_own_files_and_only_a_judge_cannot_write(
    tmp_path, phase, writes
):
    (tmp_path / "agent.sh").write_text(f"cat ${{1#--data=}} {tmp_path}/other; touch made; true")
    (tmp_path / "data").write_text("named")
    (tmp_path / "other").write_text("unnamed")
    sandbox = await open_sandbox(SandboxSettings(), hidden=[], needed=True)
    command = ["sh", str(tmp_path / "agent.sh"), f"--data={tmp_path}/data"]
    agent = Scripted(tmp_path, "", sandbox, command=command)

    assert (await agent.call(phase)).report == "named"
    assert len(list(agent.worktree.iterdir())) == writes
