"""Starts the candidate's app and the judge's MCP servers, each in a sandbox of its own.

With an app, neither has a network. The one port that leads anywhere from a server's sandbox leads
to the app, so no link, redirect or script can take a browser elsewhere.
"""

import json
import os
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

import anyio
from anyio.abc import TaskGroup

from loreleyd.domain.errors import UsageError
from loreleyd.domain.evaluation import Evaluation
from loreleyd.evaluation.capsule import rejection, storable
from loreleyd.sandbox.environment import child_environment
from loreleyd.sandbox.opening import HOW_TO_GET_IT
from loreleyd.sandbox.run import Command, Finished, bare_python, run
from loreleyd.sandbox.sandbox import Access, Sandbox
from loreleyd.settings.judge import AppSettings, JudgeSettings, McpServerSettings
from loreleyd.text.excerpts import HeadAndTail

SERVER_START_SECONDS = 90
LOG_LIMIT = 8 * 1024
BRIDGE = bare_python("loreleyd.evaluation.judge.bridge")


def check_tools(settings: JudgeSettings, sandbox: Sandbox) -> None:
    if settings.app and not sandbox.bubblewrap:
        raise UsageError(
            "judge.app needs the sandbox, which keeps the judge's browser from reaching anything "
            f'else. {HOW_TO_GET_IT}, and do not set sandbox.mode = "off".'
        )
    programs = [
        (f"judge.mcp_servers.{name}.command", program, server.env)
        for name, server in settings.mcp_servers.items()
        for program in (server.command[0], *_browser_of(server.command))
    ]
    if settings.app and "/" not in settings.app.command[0]:
        programs.append(("judge.app.command", settings.app.command[0], settings.app.env))
    for key, program, env in programs:
        if not shutil.which(program, path=env.get("PATH")):
            raise UsageError(f"{key}: {program} was not found. Install it, or give its path.")


def _browser_of(argv: Sequence[str]) -> Sequence[str]:
    """Playwright starts without its browser, and then every page looks broken."""
    flag = "--executable-path"
    return argv[argv.index(flag) + 1 :][:1] if flag in argv else ()


class Tools:
    """The tools of one verdict. They run until `group` is cancelled."""

    def __init__(
        self,
        settings: JudgeSettings,
        sandbox: Sandbox,
        group: TaskGroup,
        *,
        folder: Path,
        checkout: Path,
        readable: Sequence[Path],
    ) -> None:
        self._settings = settings
        self._sandbox = sandbox
        self._group = group
        self._folder = folder
        self._checkout = checkout
        self._readable = [*readable, checkout]

    @property
    def commands(self) -> dict[str, list[str]]:
        """What the judge runs to reach each server."""
        names = self._settings.mcp_servers
        return {name: [*BRIDGE, "client", self._address(f"mcp-{name}")] for name in names}

    @property
    def sockets(self) -> list[Path]:
        return [Path(command[-1]).parent for command in self.commands.values()]

    async def start(self, diff_summary: str) -> Evaluation | None:
        """Returns why they could not all be started."""
        app = self._settings.app
        if app and (ended := await self._start_app(app)):
            problem = f"did not listen on port {app.port}"
            problem += f" within {app.timeout_seconds:g} s" if ended.timed_out else ""
            return rejection(
                stage="judge",
                kind="validation",
                summary=f"The app, started for the judge with no network, {problem}",
                details=ended.stderr.decode(errors="replace"),
                diff_summary=diff_summary,
                roots=[self._folder / "app" / "checkout"],
            )
        for name, server in self._settings.mcp_servers.items():
            if ended := await self._start_server(name, server):
                said = storable(ended.stderr.decode(errors="replace"), LOG_LIMIT).strip()
                last_words = "; ".join(said.splitlines()[-3:])
                cause = last_words if said and not ended.timed_out else f"it {ended.ending}"
                return Evaluation(
                    outcome="infrastructure_failed",
                    failure_stage="judge",
                    summary=f"The judge's MCP server {name} did not start: {cause}",
                    details=said,
                )
        return None

    async def _start_app(self, app: AppSettings) -> Finished | None:
        own = self._own_folder("app")
        request = {"argv": app.command, "port": app.port, "copy_to": str(own / "checkout")}
        command = Command(
            argv=app.command,
            cwd=self._checkout,
            env=child_environment((), {**app.env, "PORT": str(app.port)}),
            timeout=app.timeout_seconds,
        )
        access = Access(writable=[own], readable=self._readable, offline=True)
        return await self._bridge("app", request, command, access)

    async def _start_server(self, name: str, server: McpServerSettings) -> Finished | None:
        own = self._own_folder(f"mcp-{name}")
        app = None if server.network else self._settings.app
        request = {"argv": server.command, "tools": server.tools}
        env = {**server.env, "LORELEYD_CHECKOUT": str(self._checkout)}
        # Not in the checkout, where the candidate's files could configure or replace the server.
        command = Command(
            argv=server.command,
            cwd=own,
            env=child_environment(server.pass_env, env),
            timeout=SERVER_START_SECONDS,
        )
        access = Access(
            writable=[own],
            readable=[*self._readable, self._folder / "app"],
            network=bool(server.network),
            offline=bool(app) or server.network is False,
            ports={app.port: Path(self._address("app"))} if app else {},
        )
        return await self._bridge(f"mcp-{name}", request, command, access)

    async def _bridge(
        self, name: str, request: Mapping[str, object], command: Command, access: Access
    ) -> Finished | None:
        """Runs `command` behind the bridge. Returns None once it is ready, or else how it ended."""
        program = shutil.which(command.argv[0], path=command.env.get("PATH")) or ""
        # The sandbox shows the programs and files that a command line names.
        named = [word for word in (program, *command.argv[1:]) if os.path.isabs(word)]
        bridged = Command(
            argv=[*BRIDGE, "app" if name == "app" else "host", *named],
            cwd=command.cwd,
            env=command.env,
            stdin=json.dumps({"address": self._address(name), **request}).encode(),
        )
        said = HeadAndTail(LOG_LIMIT)
        ended: list[Finished] = []
        settled = anyio.Event()

        async def keep_running() -> None:
            confined = self._sandbox.confine(bridged, access)
            ended.append(await run(confined, on_stdout=lambda _: settled.set(), on_stderr=said.add))
            settled.set()

        self._group.start_soon(keep_running)
        with anyio.move_on_after(command.timeout):
            await settled.wait()
        if not settled.is_set():
            return Finished(code=0, timed_out=True, stderr=said.value())
        return ended[0] if ended else None

    def _own_folder(self, name: str) -> Path:
        (self._folder / name).mkdir()
        return self._folder / name

    def _address(self, name: str) -> str:
        return str(self._folder / name / "socket")
