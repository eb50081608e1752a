"""A worker's paid calls: each is reserved before it starts, and settled however it ends."""

import contextlib
from collections.abc import Awaitable, Callable
from typing import TypeVar
from uuid import UUID, uuid4

import anyio

from actors import messages as m
from actors.runtime import ActorCrashed, Mailbox, RequestFailed
from loreleyd.domain.job import Lease
from loreleyd.domain.usage import AgentReply, CallRequest, Meter, Phase
from loreleyd.evaluation.judge.judge import Graded
from loreleyd.settings.agent import CallSettings
from loreleyd.system.background import running

Result = TypeVar("Result", AgentReply, Graded)

TRANSCRIBE_SECONDS = 0.5
PIECE_SECONDS = 10  # a piece cut off in flight might be stored twice
SETTLE_SECONDS = 2  # after a cancellation; an unsettled call keeps its reservation


class Parked(Exception):
    """The job cannot go on for now, through no fault of its own."""

    def __init__(self, reason: str, *, needs_agent: bool) -> None:
        super().__init__(reason)
        self.needs_agent = needs_agent


class Payer:
    def __init__(self, scheduler: Mailbox, lease: Lease) -> None:
        self._scheduler = scheduler
        self._lease = lease

    async def pay_for(
        self,
        call: Callable[[Meter], Awaitable[Result]],
        settings: CallSettings,
        phase: Phase,
        attempt: int,
        prepare: Callable[[], Awaitable[None]] | None = None,
    ) -> Result:
        """Calls again after trouble with the provider, once the Scheduler's back-off allows."""
        while True:
            if prepare:
                await prepare()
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
            if refusal := await self._scheduler.ask(m.Reserve(self._lease, request)):
                raise Parked(refusal, needs_agent=True)
            result = await self._metered(call, request)
            if _reply_of(result).status not in ("unavailable", "refused"):
                return result

    async def _metered(
        self, call: Callable[[Meter], Awaitable[Result]], request: CallRequest
    ) -> Result:
        meter, reply = Meter(), None

        async def settle() -> None:
            text = "".join(meter.transcript)
            await self._scheduler.ask(m.Settle(self._lease, request, meter.usage, reply, text))

        try:
            async with running(lambda: self._keep_transcribing(request.id, meter)):
                result = await call(meter)
                reply = _reply_of(result)
            await settle()
        except anyio.get_cancelled_exc_class():
            with anyio.move_on_after(SETTLE_SECONDS, shield=True):
                await settle()
            raise
        return result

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


def _reply_of(result: AgentReply | Graded) -> AgentReply:
    return result.reply if isinstance(result, Graded) else result
