"""The user's logins, for the length of one call."""

import contextlib
import math
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from functools import partial

import anyio
import anyio.lowlevel

from loreleyd.agents.backends.base import Backend
from loreleyd.agents.hosts import RENEWAL_HOSTS
from loreleyd.agents.logins.copy import LoginCopy
from loreleyd.agents.logins.gate import Tunnel, gate
from loreleyd.agents.logins.turns import turn_to_renew
from loreleyd.agents.record import Record

# A CLI reads its file and then renews, so for this long it may still hold the replaced tokens.
# That goes for its own renewal too: Codex may start two at once, and drop the second answer.
SETTLING_SECONDS = 10.0
LONGEST_RENEWAL_SECONDS = 45.0  # less than it takes for Claude Code's lock to go stale
SAVING_SECONDS = 5.0  # from the end of the connection to the CLI's saving of the answer
POLL_SECONDS = 0.02


class Loan:
    def __init__(self, copies: Sequence[LoginCopy], backend: Backend, record: Record) -> None:
        self._copies = copies
        self._renewable = next(
            (copy for copy in copies if backend.tokens_work_once and copy.has_refresh_token()), None
        )
        self._clis_lock = backend.renewal_lock()
        self._record = record
        self._replaced_at = -math.inf  # by somebody else's renewal
        self._renewed_at = -math.inf  # by the CLI's own
        self._renewal: anyio.Event | None = None  # while a refresh token may be on its way
        self._held_up = False  # the CLI's last try to renew did not reach the provider
        self._ending = False

    @property
    def was_in_flux(self) -> bool:
        """Whether the CLI may have failed only because somebody else was renewing the login."""
        return self._held_up or time.monotonic() < self._replaced_at + SETTLING_SECONDS

    def keep_in_step(self) -> None:
        """Called often. What cannot be saved now is tried again, and reported at the end."""
        if self._renewal is None:
            with contextlib.suppress(OSError):
                self._exchange()

    @contextlib.asynccontextmanager
    async def watching(self, env: Mapping[str, str]) -> AsyncIterator[str | None]:
        """For a CLI that runs within the block. Yields the gate's address, if it needs one."""
        if self._renewable is None:
            yield None
            return
        async with (
            self._finishing_renewals(),
            gate(partial(self._on_tunnel, self._renewable), env) as address,
        ):
            yield address

    async def _on_tunnel(self, copy: LoginCopy, tunnel: Tunnel) -> None:
        """A CLI that is turned away reads its file again, and finds the newer tokens there."""
        if tunnel.host not in RENEWAL_HOSTS:
            await tunnel.open()
            return await tunnel.carry()
        if not copy.can_save():
            problem = f"the login has to be renewed, but {copy.file} cannot be written"
            return self._record.give_up("refused", problem)
        self._held_up, asked_at = True, time.monotonic()
        async with turn_to_renew(copy.file, self._clis_lock):
            with anyio.move_on_after(LONGEST_RENEWAL_SECONDS):
                await tunnel.open()
                self._exchange()
                settled_at = max(self._replaced_at, self._renewed_at) + SETTLING_SECONDS
                if asked_at > settled_at and not (copy.is_behind() or self._ending):
                    self._held_up = False
                    await self._renew(copy, tunnel)
        return None

    @contextlib.asynccontextmanager
    async def _finishing_renewals(self) -> AsyncIterator[None]:
        """A cancellation enters the block only once no renewal is under way."""
        block = anyio.CancelScope(shield=True)

        async def pass_on_cancellation() -> None:
            try:
                await anyio.sleep_forever()
            finally:
                self._ending = True
                if self._renewal:
                    with anyio.CancelScope(shield=True):
                        await self._renewal.wait()
                block.cancel()

        async with anyio.create_task_group() as group:
            group.start_soon(pass_on_cancellation)
            with block:
                yield
            group.cancel_scope.cancel()
        await anyio.lowlevel.checkpoint_if_cancelled()

    async def _renew(self, copy: LoginCopy, tunnel: Tunnel) -> None:
        """The connection ends with the turn, or the CLI could use it to renew out of turn."""

        async def carry(scope: anyio.CancelScope) -> None:
            await tunnel.carry()
            scope.deadline = anyio.current_time() + SAVING_SECONDS

        self._renewal = ended = anyio.Event()
        try:
            async with anyio.create_task_group() as group:
                group.start_soon(carry, group.cancel_scope)
                while not self._has_saved(copy):
                    await anyio.sleep(POLL_SECONDS)
                self._renewed_at = time.monotonic()
                self._record.forget_retries()
                group.cancel_scope.cancel()
        finally:
            self._has_saved(copy)  # the CLI may have saved and ended since the last look
            self._renewal = None
            ended.set()

    def _has_saved(self, copy: LoginCopy) -> bool:
        try:
            return copy.carry_back()
        except OSError:
            return False

    def _exchange(self) -> None:
        for copy in self._copies:
            copy.carry_back()
            if copy.catch_up():
                self._replaced_at = time.monotonic()
                self._record.forget_retries()
