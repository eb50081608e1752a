"""The calls whose results the database does not hold yet, each with a folder on this host's disk.

A folder is made before its call, and removed once the result is stored. If the job's run ends in
between, what the call left is collected and handed in: by its worker, or after a `kill -9` by the
next daemon. Collecting needs no database, so an outage loses nothing either.
"""

import contextlib
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar
from uuid import UUID

import anyio
import msgspec
import structlog

from actors.worker.drafting import Checked, Drafter, Pass
from loreleyd.agents.agent import Agent, Call
from loreleyd.agents.project_files import put_back
from loreleyd.agents.record import NOTHING
from loreleyd.agents.recording import was_started
from loreleyd.domain.attempt import Edit, Leftover
from loreleyd.domain.job import Lease
from loreleyd.domain.usage import AgentReply, CallRequest, Meter
from loreleyd.domain.value import Value
from loreleyd.git.checkout import Checkout, CheckoutPool
from loreleyd.git.command import GitError
from loreleyd.git.files import remove
from loreleyd.settings.scope import ScopeSettings
from loreleyd.system import disk
from loreleyd.system.wakeup import Wakeup

log = structlog.get_logger()

Stored = TypeVar("Stored")

_NOTE, _LEFTOVER, _CHECKED = "note", "leftover", "checked"


class Files(Value, kw_only=True):
    """Where a coding call works."""

    work: Pass
    checkout: str  # its name in the pool
    tree: str | None  # what it was reset to, if not the base


class _Note(Value):
    lease: Lease
    call: CallRequest
    files: Files | None


@dataclass(eq=False)
class Entry:
    lease: Lease
    call: CallRequest
    files: Files | None
    folder: Path
    meter: Meter = field(default_factory=lambda: Meter(NOTHING))
    reply: AgentReply | None = None
    leftover: Leftover | None = None


class Journal:
    def __init__(
        self,
        folder: Path,
        checkouts: CheckoutPool,
        scope: ScopeSettings,
        agents: Sequence[Agent],
        earlier: "Journal | None" = None,
    ) -> None:
        """It shares its entries with an `earlier` one, which served the root before a rebase."""
        self._folder = folder
        self._checkouts = checkouts
        self._scope = scope
        self._agents = agents
        self._entries: list[Entry] = earlier._entries if earlier else []
        self._closed = Wakeup()

    def open(self, lease: Lease, call: CallRequest, files: Files | None) -> Entry:
        entry = Entry(lease, call, files, self._folder / call.id.hex[:12])
        self._entries.append(entry)
        entry.folder.mkdir(parents=True)
        _write(entry.folder / _NOTE, _Note(lease, call, files))
        return entry

    async def close(self, entry: Entry) -> None:
        if entry in self._entries:
            self._entries.remove(entry)
            self._closed.ring()
            with anyio.CancelScope(shield=True), contextlib.suppress(GitError, OSError):
                await remove([entry.folder / _NOTE, entry.folder])

    async def collect(self, lease: Lease, checkout: Checkout) -> Edit | None:
        """Call it as a run ends, before its checkout is used again. It cannot be cancelled."""
        edit = None
        with anyio.CancelScope(shield=True):
            for entry in [e for e in self._entries if e.lease == lease and not e.leftover]:
                reply = entry.reply or self._replay(entry, Meter())
                edit = await self._collect(entry, reply, checkout, lost=False) or edit
        return edit

    async def collect_after_crash(self) -> None:
        """Call it before any checkout is lent."""
        for folder in sorted(self._folder.glob("*")):
            if (note := _read(folder / _NOTE, _Note)) is None:
                await remove([folder])
                continue
            entry = Entry(note.lease, note.call, note.files, folder)
            self._entries.append(entry)
            entry.leftover = _read(folder / _LEFTOVER, Leftover)
            if entry.leftover is None:
                reply = self._replay(entry, entry.meter)
                entry.meter.transcript.clear()  # most of it was stored as it came
                await self._collect(entry, reply, None, lost=True)

    async def hand_in(self, store: Callable[[Leftover], Awaitable[None]]) -> None:
        """Storing one twice does no harm, so two workers may do this at once."""
        for entry in list(self._entries):
            if entry.leftover:
                await store(entry.leftover)
                await self.close(entry)

    async def await_earlier_runs(self, job_id: UUID) -> None:
        """A job can come back to this host before its last worker has handed in its work."""
        while any(entry.lease.job_id == job_id for entry in self._entries):
            await self._closed.next().wait()

    def _replay(self, entry: Entry, meter: Meter) -> AgentReply | None:
        if not was_started(entry.folder):
            return None
        meter.usage, request = Meter().usage, entry.call
        call = Call(
            request.phase,
            "",
            entry.folder,
            entry.lease.job_id,
            request.attempt,
            folder=entry.folder,
        )
        for agent in self._agents:
            if (agent.settings.backend, agent.settings.model) == (request.backend, request.model):
                with contextlib.suppress(OSError):
                    return agent.replay(call, meter)
        return None

    async def _collect(
        self, entry: Entry, reply: AgentReply | None, checkout: Checkout | None, *, lost: bool
    ) -> Edit | None:
        edit = None
        try:
            if entry.files and was_started(entry.folder):
                edit = await self._edit(entry, entry.files, reply, checkout)
        except (GitError, OSError) as error:
            log.warning("an edit could not be read", job=str(entry.lease.job_id), error=str(error))
        finally:
            entry.leftover = Leftover(
                lease=entry.lease,
                call=entry.call,
                usage=entry.meter.usage,
                reply=reply,
                text="".join(entry.meter.transcript),
                edit=edit,
                lost=lost,
            )
        try:
            _write(entry.folder / _LEFTOVER, entry.leftover)
        except OSError:  # the note must not lead the next daemon to another job's files
            (entry.folder / _NOTE).unlink(missing_ok=True)
        return edit

    async def _edit(
        self, entry: Entry, files: Files, reply: AgentReply | None, checkout: Checkout | None
    ) -> Edit | None:
        if checkout is None or not checkout.knows_its_files:
            checkout = checkout or self._checkouts.left_behind(files.checkout)
            put_back(checkout.path, entry.folder)
            await checkout.adopt(files.work.base, files.tree)
        if disk.shortage(self._folder, least_mib=1):
            reply = None  # some of the agent's writes may have failed
        drafter = Drafter(self._checkouts.repository, self._scope)
        checked = _read(entry.folder / _CHECKED, Checked)
        if checked and not (reply and reply.status == "ok"):
            return await drafter.from_check(files.work, entry.call.id, checked, reply)
        snapshot = await checkout.snapshot(self._scope)
        return await drafter.after_call(files.work, entry.call.id, snapshot, reply)


def note_best_check(call_folder: Path, best: Checked) -> None:
    """If the call is cut off, this tree is collected in place of its half-done files."""
    _write(call_folder / _CHECKED, best)


def _write(file: Path, value: Value) -> None:
    unfinished = file.with_suffix(".new")
    unfinished.write_bytes(msgspec.msgpack.encode(value))
    unfinished.rename(file)


def _read(file: Path, shape: type[Stored]) -> Stored | None:
    try:
        return msgspec.msgpack.decode(file.read_bytes(), type=shape)
    except (OSError, msgspec.DecodeError):
        return None
