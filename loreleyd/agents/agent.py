"""Calls an agent of any backend: confined, metered, and gone when the call returns."""

import contextlib
import os
import shutil
import signal
import tempfile
from collections.abc import AsyncIterator, Sequence
from datetime import UTC, datetime
from pathlib import Path

import anyio
import anyio.to_thread
import msgspec

from loreleyd.agents.backends.api import Api
from loreleyd.agents.backends.base import Backend, Listener
from loreleyd.agents.backends.claude import Claude
from loreleyd.agents.backends.codex import Codex
from loreleyd.agents.backends.command import CommandBackend
from loreleyd.agents.backends.gemini import Gemini
from loreleyd.agents.backends.opencode import Kilo, OpenCode
from loreleyd.agents.call import Call, UsageListener
from loreleyd.agents.hosts import RENEWAL_HOSTS, own_servers, provider_hosts
from loreleyd.agents.logins.copy import lent, tokens_in
from loreleyd.agents.logins.loan import Loan
from loreleyd.agents.pricing import load_price_list
from loreleyd.agents.project_files import set_aside
from loreleyd.agents.record import Record
from loreleyd.agents.recording import read_recording, recorded
from loreleyd.agents.reset_time import stated_reset
from loreleyd.agents.toolkit import Toolkit
from loreleyd.domain.errors import UsageError
from loreleyd.domain.usage import AgentReply, Meter, Usage
from loreleyd.sandbox.run import Command, Finished, run
from loreleyd.sandbox.run import Listener as OnOutput
from loreleyd.sandbox.sandbox import Access, Sandbox
from loreleyd.settings.agent import CallSettings
from loreleyd.system.deadline import Deadline
from loreleyd.text.blocked_hosts import blocked_advice
from loreleyd.text.known_secrets import KnownSecrets
from loreleyd.text.sanitize import names_a_secret

__all__ = ["Agent", "Call"]

BACKENDS: dict[str, type[Backend]] = {
    "command": CommandBackend,
    "codex": Codex,
    "claude": Claude,
    "opencode": OpenCode,
    "kilo": Kilo,
    "gemini": Gemini,
    "api": Api,
}
REPORT_LIMIT = 64 * 1024
ERROR_LIMIT = 2000
POLL_SECONDS = 0.2


class Agent:
    """Each call gets a folder under `scratch`; `readable` is what every call must see."""

    def __init__(
        self,
        settings: CallSettings,
        sandbox: Sandbox,
        scratch: Path,
        *,
        readable: Sequence[Path] = (),
        known_secrets: KnownSecrets | None = None,
        toolkit: Toolkit | None = None,
    ) -> None:
        self.settings = settings
        self._backend = BACKENDS[settings.backend](settings)
        self.project_files = self._backend.project_files
        self._toolkit = toolkit or Toolkit()
        self._sandbox = sandbox
        self._confined = sandbox.bubblewrap is not None
        self._scratch = scratch
        self._readable = readable
        self._known_secrets = known_secrets or KnownSecrets()
        self._known_secrets.add(self.secrets())

    def check(self) -> None:
        """Raises UsageError if no call could succeed. Spends nothing."""
        if problem := self._problem():
            raise UsageError(problem)

    def secrets(self) -> list[str]:
        """The keys and login tokens that the agent can read, and so might repeat."""
        found = [
            value
            for name, value in self._backend.environment().items()
            if value and (names_a_secret(name) or name.upper().endswith("_KEY"))
        ]
        return found + tokens_in([*self._backend.logins().values(), *self._backend.key_files()])

    async def call(self, call: Call, meter: Meter) -> AgentReply:
        """Whatever the agent does is a reply. `meter` is current even after a cancellation."""
        own, meter.usage = self.secrets(), Usage()
        self._known_secrets.add(own)
        record = Record(meter, self.settings, lambda: [*own, *self._known_secrets.values])
        if not self.settings.prices and (self.settings.model or self.settings.backend != "command"):
            await anyio.to_thread.run_sync(load_price_list, abandon_on_cancel=True)
        try:
            async with _folder_of(call, self._scratch) as folder:
                with set_aside(call.worktree, self._backend.project_files, folder):
                    finished = await self._run(call, folder / "state", record)
        except OSError as error:
            error_text = record.clean(
                f"the agent's files could not be set up: {error}", ERROR_LIMIT
            )
            return AgentReply(status="failed", error=error_text)
        return _with_blocked_hosts(self._reply(call, record, finished), record)

    def replay(self, call: Call, meter: Meter) -> AgentReply | None:
        """Reads an earlier call from its folder. None if the agent had not come to its end."""
        assert call.folder
        own = self.secrets()
        record = Record(meter, self.settings, lambda: [*own, *self._known_secrets.values])
        listener = self._backend.listener(record, call.folder / "state")
        finished = read_recording(call.folder)
        listener.on_stdout(finished.stdout)
        listener.on_stderr(finished.stderr)
        listener.flush()
        if not finished.ok:  # what stopped the daemon may have stopped the agent too
            return self._reply(call, record, None) if record.completed else None
        listener.on_exit(finished)
        return self._reply(call, record, finished)

    def _problem(self) -> str | None:
        backend = self._backend
        if self.settings.backend == "command" and not self.settings.command:
            return backend.problem()
        program = backend.argv[0]
        if shutil.which(program, path=backend.environment().get("PATH")):
            return backend.problem()
        if os.path.isabs(program) and os.path.isfile(program):
            return f"the agent {program} is not executable: run chmod +x on it"
        return f"the agent {program} was not found: {backend.remedy}"

    async def _run(self, call: Call, state: Path, record: Record) -> Finished | None:
        """None if the call was interrupted."""
        state.mkdir()
        command, access = self._command(call, state)
        listener = self._backend.listener(record, state)
        finished = None
        with contextlib.ExitStack() as stack:
            stack.callback(listener.flush)  # last, when every renewed token is known as a secret
            copies = [
                stack.enter_context(lent(file, state / place, self._known_secrets))
                for place, file in self._backend.logins().items()
                if os.path.isfile(file)
            ]
            loan = Loan(copies, self._backend, record)
            on_stdout: OnOutput = listener.on_stdout
            on_stderr: OnOutput = listener.on_stderr
            if call.folder:
                on_stdout = stack.enter_context(recorded(call.folder / "stdout", on_stdout))
                on_stderr = stack.enter_context(recorded(call.folder / "stderr", on_stderr))
            async with anyio.create_task_group() as group:
                group.start_soon(_watch, call, listener, loan, group.cancel_scope)
                if call.on_usage:
                    group.start_soon(_report_usage, call.on_usage, record, group.cancel_scope)
                # Not the command's own timeout, which would not wait for a renewal to be saved.
                timeout = call.timeout or Deadline()
                timeout.set(self.settings.timeout_seconds)
                with timeout.scope:
                    async with loan.watching(command.env) as gate:
                        finished = await run(
                            self._confine(command, access, gate),
                            on_stdout=on_stdout,
                            on_stderr=on_stderr,
                            notes=record.from_sandbox,
                        )
                finished = finished or _out_of_time(call)
                group.cancel_scope.cancel()
        if finished and finished.exceeded:
            record.say(f"! the agent {finished.exceeded}")
            if finished.code == 0:  # it lost a child process, and went on
                finished = msgspec.structs.replace(finished, exceeded=None)
        if finished and finished.timed_out:
            listener.on_timeout()
        elif finished:
            listener.on_exit(finished)
        if loan.was_in_flux and _may_be_the_logins_doing(record, finished):
            record.failure = "unavailable"  # so the call is made again
        return finished

    def _command(self, call: Call, state: Path) -> tuple[Command, Access]:
        backend = self._backend
        launch = backend.prepare(call, state, self._confined)
        usual, own = backend.environment(), {*self.settings.env, *self.settings.pass_env}
        command = Command(
            argv=[*self._toolkit.pinned(backend.argv, usual), *launch.arguments],
            cwd=call.worktree,
            env={
                **self._toolkit.added_to(usual, own),
                **launch.env,
                "PWD": str(call.worktree),
                "LORELEYD_PHASE": call.phase,
                "LORELEYD_JOB_ID": str(call.job_id),
                "LORELEYD_ATTEMPT": str(call.attempt),
            },
            stdin=call.prompt.encode(errors="replace"),
            note_exit_in=call.folder,
        )
        readable = [*self._readable, *call.readable, *launch.readable, *backend.key_files()]
        if call.programs:
            path = os.pathsep.join([str(call.programs), *os.get_exec_path(command.env)])
            command = msgspec.structs.replace(command, env={**command.env, "PATH": path})
            readable.append(call.programs)
        for argv in (backend.argv, *call.mcp_servers.values()):
            readable += _files_named(argv)
        writable = [state, *call.writable]
        (writable if backend.may_write(call) else readable).append(call.worktree)
        access = Access(
            writable=writable,
            readable=readable,
            hosts=provider_hosts(self.settings, backend.environment()),
            servers=own_servers(self.settings, backend.environment()),
            ends_at_limit=False,  # a test of its own that eats memory should not cost its work
        )
        return command, access

    def _confine(self, command: Command, access: Access, gate: str | None) -> Command:
        """Renewals go through `gate`. With no relay to pick them out, all of HTTPS does."""
        if gate and self._confined:
            access = msgspec.structs.replace(access, proxies=dict.fromkeys(RENEWAL_HOSTS, gate))
        elif gate:
            env = {**command.env, "HTTPS_PROXY": gate, "https_proxy": gate}
            command = msgspec.structs.replace(command, env=env)
        return self._sandbox.confine(command, access)

    def _reply(self, call: Call, record: Record, finished: Finished | None) -> AgentReply:
        report = record.clean(record.report, REPORT_LIMIT, is_json=call.phase == "judging").strip()
        if _over_limit(call, record):
            error = f"the agent used {record.tokens} tokens, past the limit of {call.max_tokens}"
            return AgentReply(status="over_limit", report=report, error=error)
        if finished and finished.timed_out and record.failure in (None, "failed"):
            error = f"the agent timed out after {self.settings.timeout_seconds:g} s"
            return AgentReply(status="timed_out", report=report, error=error)
        if record.completed and not record.failure:
            return AgentReply(status="ok", report=report)
        if record.capped:
            error = "the agent was stopped, since its usage would take the campaign past its cap"
            return AgentReply(status="capped", report=report, error=error)

        status = record.failure or "failed"
        if status != "failed" or (finished and finished.code is None):
            record.note_unserved()
        error = record.error
        if finished and not error:
            ending = "ended without finishing its turn" if finished.ok else finished.ending
            said = finished.stderr.decode(errors="replace").strip() or report
            error = f"the agent {ending}: {said}" if said else f"the agent {ending}"
        error, retry_at = record.clean(error, ERROR_LIMIT), None
        if status == "unavailable":
            zone = self._backend.variable("TZ")
            retry_at = record.retry_at or stated_reset(error, datetime.now(UTC), zone)
        return AgentReply(status=status, report=report, error=error, retry_at=retry_at)


def _may_be_the_logins_doing(record: Record, finished: Finished | None) -> bool:
    """Codex also gives up, in various words, if its login is replaced while it starts."""
    if record.failure == "refused":
        return True
    ended_by_itself = finished is not None and not (finished.timed_out or finished.exceeded)
    return ended_by_itself and (record.failure == "failed" or not record.completed)


def _with_blocked_hosts(reply: AgentReply, record: Record) -> AgentReply:
    hosts = tuple(record.clean(host, 512) for host in record.from_sandbox.blocked_hosts)
    if not hosts:
        return reply
    advice = blocked_advice("the agent", hosts)
    record.say(f"! {advice}")
    error = reply.error and f"{reply.error} ({advice})"
    return msgspec.structs.replace(reply, error=error, blocked_hosts=hosts)


@contextlib.asynccontextmanager
async def _folder_of(call: Call, parent: Path) -> AsyncIterator[Path]:
    if call.folder:
        yield call.folder
        return
    parent.mkdir(parents=True, exist_ok=True)
    folder = tempfile.TemporaryDirectory(prefix="call-", dir=parent, ignore_cleanup_errors=True)
    try:
        yield Path(folder.name)
    finally:
        with anyio.CancelScope(shield=True):
            await anyio.to_thread.run_sync(folder.cleanup)


async def _watch(call: Call, listener: Listener, loan: Loan, scope: anyio.CancelScope) -> None:
    while not (listener.record.hopeless or _over_limit(call, listener.record)):
        await anyio.sleep(POLL_SECONDS)
        loan.keep_in_step()
        listener.poll()
    scope.cancel()


async def _report_usage(on_usage: UsageListener, record: Record, scope: anyio.CancelScope) -> None:
    reported = None
    while not record.capped:
        await anyio.sleep(POLL_SECONDS)
        if (usage := record.usage) and usage != reported:
            reported = usage
            record.capped = not await on_usage(usage)
    scope.cancel()


def _out_of_time(call: Call) -> Finished:
    """A daemon that was suspended past the timeout may not have seen the agent finish."""
    if call.folder and (finished := read_recording(call.folder)).ok:
        return finished
    return Finished(code=-signal.SIGKILL, timed_out=True)


def _over_limit(call: Call, record: Record) -> bool:
    return call.max_tokens is not None and record.tokens > call.max_tokens


def _files_named(argv: Sequence[str]) -> list[Path]:
    """The files that a command line names by absolute path, as in `/a` or `--flag=/a`."""
    words = (word.partition("=")[2] if word.startswith("-") else word for word in argv)
    return [Path(word) for word in words if os.path.isabs(word) and os.path.isfile(word)]
