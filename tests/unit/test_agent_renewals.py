"""When a call may renew the login, with a shell script for a CLI and curl for its requests."""

import fcntl
import json
import os
import threading
import time

import anyio
import pytest

from loreleyd.agents.logins import loan
from loreleyd.agents.logins.copy import LoginCopy
from tests.support.agents import Scripted, make_empty_home
from tests.support.model_server import Handler, ModelServer

pytestmark = pytest.mark.anyio

OLD, NEW, USERS = ({"a": {"refreshToken": f"dummy-token-{number}"}} for number in (1, 2, 3))
DEAD = json.dumps({"type": "result", "is_error": True, "api_error_status": 401})
COPY = "$CLAUDE_CONFIG_DIR/.credentials.json"
RENEW = f'curl -sfp -x "$HTTPS_PROXY" -d @{COPY} $TOKENS -o next && mv next {COPY}'


class TokenEndpoint(Handler):
    def do_POST(self):
        self.server.model.requests.append(json.loads(self.read_body()))
        self.server.model.may_answer.wait(30)
        self.send(200, "application/json", json.dumps(NEW))


@pytest.fixture
def provider(monkeypatch):
    monkeypatch.setattr(loan, "RENEWAL_HOSTS", ("127.0.0.1",))
    provider = ModelServer(None)
    provider.handler, provider.may_answer = TokenEndpoint, threading.Event()
    provider.may_answer.set()
    with provider.serving() as provider.address:
        yield provider


@pytest.fixture
def file(tmp_path, monkeypatch):
    file = make_empty_home(tmp_path, monkeypatch) / ".claude/.credentials.json"
    file.parent.mkdir()
    file.write_text(json.dumps(OLD))
    return file


@pytest.fixture
def cli(tmp_path, provider, file):
    def cli(script, **settings):
        env = {"TOKENS": provider.address}
        return Scripted(tmp_path, script, backend="claude", env=env, **settings)

    return cli


async def until(condition):
    with anyio.fail_after(30):
        while not condition():
            await anyio.sleep(0.02)


@pytest.mark.parametrize("ending", ["cancelled", "timed out"])
async def test_a_call_that_is_ended_first_saves_its_renewal(cli, provider, file, ending):
    provider.may_answer.clear()
    agent = cli(f"{RENEW}; sleep 60", timeout_seconds=2 if ending == "timed out" else 60)

    async with anyio.create_task_group() as group:
        group.start_soon(agent.call)
        await until(lambda: provider.requests)
        assert (file.parent / ".oauth_refresh.lock").is_dir()
        threading.Timer(2.5, provider.may_answer.set).start()
        if ending == "cancelled":
            group.cancel_scope.cancel()

    assert json.loads(file.read_text()) == NEW
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize("rival", ["the user's CLI", "another campaign"])
async def test_a_call_waits_for_anothers_renewal_and_takes_its_result(cli, provider, file, rival):
    agent = cli(f"touch asking; {RENEW}; cp {COPY} seen; echo '{DEAD}'")
    lock, folder, replies = file.parent / ".oauth_refresh.lock", os.open(file.parent, 0), []
    if rival == "the user's CLI":
        lock.mkdir()
    else:
        fcntl.flock(folder, fcntl.LOCK_EX)

    async def call():
        replies.append(await agent.call())

    async with anyio.create_task_group() as group:
        group.start_soon(call)
        await until((agent.worktree / "asking").exists)
        await anyio.sleep(0.5)  # time enough for a call that does not wait to show it
        file.write_text(json.dumps(USERS))
        os.close(folder)
        if rival == "the user's CLI":
            lock.rmdir()

    assert provider.requests == []
    assert json.loads((agent.worktree / "seen").read_text()) == USERS
    assert replies[0].status == "unavailable"  # `refused` would stop the campaign


async def test_a_token_that_was_read_before_it_was_replaced_is_not_sent(cli, provider, file):
    stale = RENEW.replace(f"@{COPY}", "@held")
    agent = cli(f"cp {COPY} held; while cmp -s {COPY} held; do sleep 0.02; done; {stale}")

    async with anyio.create_task_group() as group:
        group.start_soon(agent.call)
        await until(lambda: (held := agent.worktree / "held").exists() and held.stat().st_size)
        file.write_text(json.dumps(USERS))

    assert provider.requests == []


async def test_a_second_renewal_right_after_the_first_is_turned_away(cli, provider, file):
    provider.may_answer.clear()
    second = f"until [ -e go ]; do sleep 0.02; done; touch asking; {RENEW}"
    agent = cli(f"({second}) & {RENEW}; wait")

    async with anyio.create_task_group() as group:
        group.start_soon(agent.call)
        await until(lambda: provider.requests)
        (agent.worktree / "go").touch()
        await until((agent.worktree / "asking").exists)
        provider.may_answer.set()

    assert provider.requests == [OLD]
    assert json.loads(file.read_text()) == NEW


async def test_a_cli_that_gives_up_as_its_login_is_replaced_has_not_failed(cli, file):
    agent = cli(f"cp {COPY} held; while cmp -s {COPY} held; do sleep 0.02; done; exit 1")

    async def renew_elsewhere():
        await until(lambda: (held := agent.worktree / "held").exists() and held.stat().st_size)
        file.write_text(json.dumps(USERS))

    async with anyio.create_task_group() as group:
        group.start_soon(renew_elsewhere)
        assert (await agent.call()).status == "unavailable"


async def test_the_lock_of_a_cli_that_died_is_taken_over(cli, file):
    lock = file.parent / ".oauth_refresh.lock"
    lock.mkdir()
    os.utime(lock, (time.time() - 61,) * 2)

    await cli(RENEW).call()

    assert json.loads(file.read_text()) == NEW


async def test_a_login_that_the_provider_rejects_is_still_refused(cli):
    assert (await cli(f"{RENEW}; echo '{DEAD}'").call()).status == "refused"


async def test_a_token_is_not_spent_if_its_successor_cannot_be_saved(cli, provider, monkeypatch):
    monkeypatch.setattr(LoginCopy, "can_save", lambda _: False)  # root can write any file

    reply = await cli(f"{RENEW}; echo '{DEAD}'").call()

    assert (reply.status, provider.requests) == ("refused", [])
    assert ".credentials.json cannot be written" in reply.error


async def test_the_gate_serves_only_its_call(cli, provider):
    await cli(f"HTTPS_PROXY=${{HTTPS_PROXY#*@}}; {RENEW}").call()
    assert provider.requests == []
