"""The CLI backends, with a script in the place of each program.

tests/support/agent_events holds what the pinned CLIs printed against the scripted model server,
less their stack traces and start-up banners. An exit of null means that the CLI was still retrying.
"""

import json
from datetime import UTC, datetime, timedelta
from pathlib import Path

import anyio
import pytest

from loreleyd.agents.backends import opencode
from tests.support.agent_clis import CLIS, SETUPS
from tests.support.agents import Scripted, make_empty_home

pytestmark = pytest.mark.anyio

RECORDINGS = Path(__file__).parents[1] / "support/agent_events"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    return make_empty_home(tmp_path, monkeypatch)


def stand_in(folder, backend, script, **settings):
    return Scripted(folder, script, backend=backend, model=SETUPS[backend][1], **settings)


def replaying(folder, backend, case, before="", **settings):
    recording = json.loads((RECORDINGS / f"{backend}.json").read_text())[case]
    for stream in ("stdout", "stderr"):
        (folder / stream).write_text("".join(f"{line}\n" for line in recording[stream]))
    ending = "sleep 60" if recording["exit"] is None else f"exit {recording['exit']}"
    script = f"{before}\ncat {folder}/stderr >&2; cat {folder}/stdout; {ending}"
    return stand_in(folder, backend, script, **settings)


@pytest.mark.parametrize("backend", CLIS)
async def test_report_and_usage_are_read_from_among_other_output(tmp_path, backend):
    noise = (
        """printf '%s\\n' 'a banner' '{' '[]' '{"type": "step_finish", "part": 3}' '{"type": 1}'"""
    )
    prices = {"input": 10, "cached": 1, "output": 100}
    agent = replaying(tmp_path, backend, "edit", noise, prices=prices)

    reply = await agent.call()

    assert (reply.status, reply.report) == ("ok", "Done.")
    usage = agent.meter.usage
    assert (usage.input_tokens, usage.cached_tokens, usage.output_tokens) == (2000, 400, 100)
    assert usage.cost_usd == pytest.approx((1600 * 10 + 400 * 1 + 100 * 100) / 1e6)
    assert any(line.startswith("> ") and "echo 2" in line for line in agent.meter.transcript)


@pytest.mark.parametrize("backend", CLIS)
@pytest.mark.parametrize(("case", "status"), [("401", "refused"), ("429", "unavailable")])
async def test_a_providers_trouble_ends_the_call_at_no_cost(tmp_path, backend, case, status):
    agent = replaying(tmp_path, backend, case)
    with anyio.fail_after(30):
        reply = await agent.call()
    assert reply.status == status
    assert reply.error
    assert agent.meter.usage.cost_usd == 0


@pytest.mark.parametrize("backend", ["codex", "claude"])
@pytest.mark.parametrize("case", ["credit", "dead"])
async def test_spent_credit_and_a_dead_login_are_refusals(tmp_path, backend, case):
    agent = replaying(tmp_path, backend, case)
    reply = await agent.call()
    assert (reply.status, reply.retry_at, agent.meter.usage.cost_usd) == ("refused", None, 0)


async def test_codex_states_a_limits_end_in_its_own_time_zone(tmp_path):
    end = (datetime.now(UTC) + timedelta(days=3)).replace(second=0, microsecond=0)
    in_tokyo = (end + timedelta(hours=9)).strftime("%b %-dth, %Y %-I:%M %p")
    edit = f"sed -i 's/Jan 1st, 2027 10:30 AM/{in_tokyo}/' {tmp_path}/stdout"
    reply = await replaying(tmp_path, "codex", "limit", edit, env={"TZ": "Asia/Tokyo"}).call()
    assert (reply.status, reply.retry_at) == ("unavailable", end)


async def test_claude_states_a_limits_end_to_the_second(tmp_path):
    end = (datetime.now(UTC) + timedelta(days=3)).replace(microsecond=0)
    edit = f"sed -i -E 's/(resetsAt.:)[0-9]+/\\1{end.timestamp():.0f}/' {tmp_path}/stdout"
    reply = await replaying(tmp_path, "claude", "limit", edit).call()
    assert reply.status == "unavailable"
    assert reply.retry_at.timestamp() == pytest.approx(end.timestamp(), abs=0.001)


@pytest.mark.parametrize("backend", ["gemini", "opencode", "command"])
async def test_a_stated_wait_counts_from_the_call(tmp_path, backend):
    if backend == "command":
        agent = Scripted(tmp_path, "echo retry in 7985.5s >&2; exit 75")
    elif backend == "opencode":
        edit = f"sed -i 's/limit reached/&. Try again in 2h13m5.5s/' {tmp_path}/stderr"
        agent = replaying(tmp_path, backend, "retry_after", edit)
    else:
        agent = replaying(tmp_path, backend, "limit")
    before = datetime.now(UTC)
    reply = await agent.call()
    assert reply.status == "unavailable"
    assert before <= reply.retry_at - timedelta(seconds=7985.5) <= datetime.now(UTC)


@pytest.mark.parametrize(("pause", "timeout"), [(0.1, 50), (50, 2)])
async def test_opencode_is_not_left_to_sleep_out_a_limit(tmp_path, monkeypatch, pause, timeout):
    monkeypatch.setattr(opencode, "LONGEST_PAUSE", timedelta(seconds=pause))
    agent = replaying(tmp_path, "opencode", "retry_after", timeout_seconds=timeout)
    with anyio.fail_after(30):
        reply = await agent.call()
    assert (reply.status, reply.retry_at, agent.meter.usage.cost_usd) == ("unavailable", None, 0)


async def test_a_clis_last_words_do_not_hide_why_it_was_stopped(tmp_path):
    last = {"type": "result", "status": "error", "error": {"message": "Operation cancelled."}}
    (tmp_path / "last").write_text(json.dumps(last) + "\n")
    agent = replaying(tmp_path, "gemini", "429", f"trap 'cat {tmp_path}/last; exit' TERM")
    assert (await agent.call()).status == "unavailable"


async def test_a_call_that_has_been_paid_for_is_left_to_retry(tmp_path):
    retry = json.dumps({"type": "system", "subtype": "api_retry", "error_status": 429})
    pause = f"for _ in 1 2 3; do echo '{retry}'; done; sleep 0.6"
    script = f"head -n -1 {tmp_path}/stdout; {pause}; tail -n 1 {tmp_path}/stdout; exit"
    assert (await replaying(tmp_path, "claude", "edit", script).call()).status == "ok"


@pytest.mark.parametrize("backend", CLIS)
@pytest.mark.parametrize(("script", "status"), [("true", "failed"), ("sleep 60", "timed_out")])
async def test_silence_is_no_success_and_its_cost_is_unknown(tmp_path, backend, script, status):
    timeout = 0.2 if status == "timed_out" else 60
    agent = stand_in(tmp_path, backend, script, timeout_seconds=timeout)
    assert (await agent.call()).status == status
    assert agent.meter.usage.cost_usd is None


@pytest.mark.parametrize("backend", CLIS)
async def test_a_cli_gets_its_own_providers_key_and_no_other(tmp_path, backend, monkeypatch):
    for name in ("OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GEMINI_API_KEY"):
        monkeypatch.setenv(name, f"value-of-{name}")
    agent = stand_in(tmp_path, backend, "env > seen", base_url=SETUPS[backend][2])

    await agent.call()

    values = {line.partition("=")[2] for line in (agent.worktree / "seen").read_text().split("\n")}
    keys = [value for value in values if value.startswith("value-of-")]
    assert keys == agent.agent.secrets() == [f"value-of-{SETUPS[backend][0]}"]


async def test_configuration_that_was_set_aside_comes_back_after_a_timeout(tmp_path):
    script = "ls -A > ../seen; mkdir .gemini; touch .gemini/new; sleep 60"
    agent = stand_in(tmp_path, "gemini", script, timeout_seconds=1)
    (agent.worktree / ".gemini").mkdir()
    (agent.worktree / ".gemini/.env").write_text("A=1")

    await agent.call()

    assert (tmp_path / "seen").read_text() == ""
    assert [path.name for path in (agent.worktree / ".gemini").iterdir()] == [".env"]
