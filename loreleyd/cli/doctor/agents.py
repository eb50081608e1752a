"""Whether each agent is there, starts in the sandbox and, with `--live`, is answered."""

import uuid
from pathlib import Path

from loreleyd.agents.agent import BACKENDS, Agent, Call
from loreleyd.cli.doctor.findings import Finding
from loreleyd.domain.usage import Meter
from loreleyd.sandbox.environment import child_environment
from loreleyd.sandbox.run import Command, run
from loreleyd.sandbox.sandbox import Access, Sandbox
from loreleyd.settings.agent import CallSettings
from loreleyd.text.words import money, one_line

PROMPT = "This only tests the connection. Use no tool, and answer with the one word OK."
LONGEST_CALL_SECONDS = 120
MOST_TOKENS = 100_000  # a CLI's own instructions take up to a fifth of this
_ROUTE = {"backend", "command", "model", "base_url", "env", "pass_env"}


class AgentChecks:
    def __init__(self, sandbox: Sandbox, scratch: Path, *, live: bool) -> None:
        self._sandbox = sandbox
        self._scratch = scratch
        self._live = live
        self._called: dict[str, Finding] = {}  # phases that share their settings share one call

    async def examine(self, name: str, settings: CallSettings) -> Finding:
        Agent(settings, self._sandbox, self._scratch).check()
        folder = self._scratch / f"agent-{uuid.uuid4().hex}"
        folder.mkdir()
        if not self._live:
            return await self._start(name, settings, folder)
        route = settings.model_dump_json(include=_ROUTE)
        if earlier := self._called.get(route):
            return Finding(name, earlier.status, f"the same as the {earlier.check}")
        self._called[route] = await self._call(name, settings, folder)
        return self._called[route]

    async def _start(self, name: str, settings: CallSettings, home: Path) -> Finding:
        argv = BACKENDS[settings.backend](settings).argv
        if settings.backend == "command":
            return Finding(name, "ok", f"{argv[0]} is there; it was not run")
        untried = "`doctor --live` tries its key or login"
        if settings.backend == "api":
            return Finding(name, "ok", f"api, with {settings.model}; {untried}")
        env = child_environment((), settings.env) | {"HOME": str(home)}
        command = Command(argv=[*argv, "--version"], cwd=home, env=env, timeout=60)
        finished = await run(self._sandbox.confine(command, Access(writable=[home], offline=True)))
        said = one_line((finished.stdout or finished.stderr).decode(errors="replace"), 200)
        if not finished.ok:
            remedy = "If it works in your shell, add the folder that it misses to sandbox.readable."
            return Finding(name, "failed", f"`{argv[0]} --version` {finished.ending}", remedy, said)
        return Finding(name, "ok", f"{_title(settings)} starts ({said}); {untried}")

    async def _call(self, name: str, settings: CallSettings, empty: Path) -> Finding:
        timeout = min(settings.timeout_seconds, LONGEST_CALL_SECONDS)
        settings = settings.model_copy(update={"timeout_seconds": timeout})
        call = Call("planning", PROMPT, empty, uuid.uuid4(), attempt=1, max_tokens=MOST_TOKENS)
        meter = Meter()
        reply = await Agent(settings, self._sandbox, self._scratch).call(call, meter)
        title, cost = _title(settings), meter.usage.cost_usd
        if reply.status == "ok":
            price = "its cost is unknown" if cost is None else f"it cost {money(cost)}"
            return Finding(name, "ok", f"{title} answered a call; {price}")
        if reply.status == "refused":
            remedy = "Mend the key, sign in again or add credit."
            return Finding(name, "failed", f"{title} was refused", remedy, reply.error)
        if reply.status == "unavailable":
            message = f"{title} could not be served, so its key is unproven"
            return Finding(name, "failed", message, "Check base_url, or try later.", reply.error)
        return Finding(name, "failed", f"{title} did not answer a call", None, reply.error)


def _title(settings: CallSettings) -> str:
    cloud = BACKENDS[settings.backend](settings).cloud()
    return f"{settings.backend} on {cloud.name}" if cloud else settings.backend
