"""Calling an unconfined agent whose program is a shell script."""

import os
import uuid

from loreleyd.agents.agent import Agent, Call
from loreleyd.domain.usage import Meter
from loreleyd.sandbox.sandbox import Sandbox
from loreleyd.settings.agent import CallSettings


class Scripted:
    def __init__(self, folder, script, sandbox=None, **settings):
        self.worktree = folder / "work trée"
        self.worktree.mkdir(exist_ok=True)
        self.scratch = folder / "scratch"
        self.meter = Meter()
        self.job_id = uuid.uuid4()
        settings = CallSettings(**{"command": ["sh", "-c", script, "agent"], **settings})
        self.agent = Agent(settings, sandbox or Sandbox(), self.scratch)

    async def call(self, phase="coding", prompt="Do it.", attempt=1, **options):
        call = Call(phase, prompt, self.worktree, self.job_id, attempt, **options)
        return await self.agent.call(call, self.meter)


def make_empty_home(tmp_path, monkeypatch):
    """A user with no key and no login."""
    home = tmp_path / "home"
    home.mkdir()
    for name in set(os.environ) - {"PATH", "PYTEST_CURRENT_TEST"}:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(home))
    return home
