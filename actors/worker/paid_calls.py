"""A worker's paid calls: each is reserved before it starts, and settled however it ends."""

import contextlib
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import NamedTuple, TypeVar
from uuid import UUID, uuid4

import anyio

from actors import messages as m
from actors.runtime import ActorCrashed, Mailbox, RequestFailed
from actors.worker.journal import Entry, Files, Journal
from loreleyd.agents.call import UsageListener
from loreleyd.domain.job import Lease
from loreleyd.domain.usage import AgentReply, CallRequest, Meter, Phase, Usage
from loreleyd.evaluation.judge.judge import Graded
from loreleyd.settings.agent import CallSettings
from loreleyd.system.background import running
from loreleyd.system.deadline import Deadline

Result = TypeVar("Result", AgentReply, Graded)

TRANSCRIBE_SECONDS = 0.5
PIECE_SECONDS = 10  # a piece cut off in flight might be stored twice


class Parked(Exception):
    """The job cannot go on for now, through no fault of its own."""

    def __init__(self, reason: str, *, needs_agent: bool) -> None:
        super().__init__(reason)
        self.needs_agent = needs_agent


class Tab(NamedTuple):
    """Where a call that has been granted reports what it uses, and keeps its recording."""

    meter: Meter
    on_usage: UsageListener
    folder: Path


class Payer:
    def __init__(
        self, scheduler: Mailbox, lease: Lease, journal: Journal, deadline: Deadline
    ) -> None:
        self._scheduler = scheduler
        self._lease = lease
        self._journal = journal
        self._deadline = deadline

    async def pay_for(
        self,
        call: Callable[[Tab], Awaitable[Result]],
        settings: CallSettings,
        phase: Phase,
        attempt: int,
        prepare: Callable[[], Awaitable[None]] | None = None,
    ) -> Result:
        """For a call whose reply is its result. One that is interrupted is made again."""
        while True:
            if prepare:
                await prepare()
            result, entry = await self.pay_once(call, settings, phase, attempt)
            await self._journal.close(entry)
            if not _reply_of(result).was_interrupted:
                return result

    async def pay_once(
        self,
        call: Callable[[Tab], Awaitable[Result]],
        settings: CallSettings,
        phase: Phase,
        attempt: int,
        files: Files | None = None,
    ) -> tuple[Result, Entry]:
        """Waits for the budget and the provider. Close the entry once the result is stored."""
        request = CallRequest(
            id=uuid4(),
            phase=phase,
            attempt=attempt,
            backend=settings.backend,
            provider=settings.provider,
            has_stand_ins=settings.has_stand_ins,
            model=settings.model,
            max_cost_usd=settings.max_call_cost_usd,
        )
        entry = self._journal.open(self._lease, request, files)
        with self._deadline.paused():
            refusal = await self._scheduler.ask(m.Reserve(self._lease, request))
        if refusal:
            await self._journal.close(entry)
            raise Parked(refusal, needs_agent=True)

        async def on_usage(usage: Usage) -> bool:
            with contextlib.suppress(ActorCrashed, RequestFailed):
                return await self._scheduler.ask(m.ReportUsage(request.id, usage))
            return True

        meter, seconds_left = entry.meter, self._deadline.seconds_left
        async with running(lambda: self._keep_transcribing(request.id, meter)):
            result = await call(Tab(meter, on_usage, entry.folder))
            entry.reply = reply = _reply_of(result)
        if reply.was_interrupted and not meter.usage.tokens:
            self._deadline.set(seconds_left)  # it only waited for its provider
        with self._deadline.paused():
            text = "".join(meter.transcript)
            await self._scheduler.ask(m.Settle(self._lease, request, meter.usage, reply, text))
        return result, entry

    async def _keep_transcribing(self, call_id: UUID, meter: Meter) -> None:
        while True:
            await anyio.sleep(TRANSCRIBE_SECONDS)
            if pieces := meter.transcript[:]:
                # What is not stored now goes with a later piece, or with the charge.
                with (
                    anyio.move_on_after(PIECE_SECONDS, shield=True),
                    contextlib.suppress(ActorCrashed, RequestFailed),
                ):
                    if await self._scheduler.ask(m.Transcribe(call_id, "".join(pieces))):
                        del meter.transcript[: len(pieces)]


async def hand_in(journal: Journal, scheduler: Mailbox) -> None:
    await journal.hand_in(lambda leftover: scheduler.ask(m.HandIn(leftover)))


def _reply_of(result: AgentReply | Graded) -> AgentReply:
    return result.reply if isinstance(result, Graded) else result
