"""Carries `ui`'s requests to the admin API, whether or not a daemon runs.

With no daemon, reaching the API takes the state folder's lock. It is kept for a moment, since
requests come in bursts, and never for long, since a daemon or a command may be waiting for it.
"""

import math
from dataclasses import dataclass, field

import anyio
from aiohttp import ClientConnectorError, hdrs, web

from loreleyd.api.client import Client, DaemonUnreachable
from loreleyd.cli.connection import connect
from loreleyd.domain.errors import CampaignError
from loreleyd.settings.root import Settings

LINGER_SECONDS = 1.5
LONGEST_HOLD_SECONDS = 4
TURN_SECONDS = 0.15  # between holds; whoever waits for the lock tries it more often than this

_KEPT_HEADERS = (
    *(hdrs.CONTENT_TYPE, hdrs.CONTENT_DISPOSITION),
    *("Content-Security-Policy", "Referrer-Policy"),
)


@dataclass
class _Errand:
    method: str
    target: str
    body: bytes
    outcome: web.Response | CampaignError | None = None
    done: anyio.Event = field(default_factory=anyio.Event)

    def end(self, outcome: web.Response | CampaignError) -> None:
        self.outcome = outcome
        self.done.set()


class Relay:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._send, self._errands = anyio.create_memory_object_stream[_Errand](math.inf)

    async def ask(self, method: str, target: str, body: bytes) -> web.Response:
        """Asks again if a daemon stops meanwhile, unless an action may have reached it."""
        try:
            return await self._once(_Errand(method, target, body))
        except DaemonUnreachable as error:
            if method != "GET" and not isinstance(error.__cause__, ClientConnectorError):
                raise
        return await self._once(_Errand(method, target, body))

    async def _once(self, errand: _Errand) -> web.Response:
        self._send.send_nowait(errand)
        await errand.done.wait()
        if isinstance(errand.outcome, CampaignError):
            raise errand.outcome
        assert errand.outcome is not None
        return errand.outcome

    async def run(self) -> None:
        """One task opens and closes the campaign, as its context managers require."""
        with self._send, self._errands:
            async for errand in self._errands:
                try:
                    async with connect(self._settings) as client:
                        await self._serve(client, errand)
                except CampaignError as error:
                    if not errand.done.is_set():
                        errand.end(error)
                await anyio.sleep(TURN_SECONDS)

    async def _serve(self, client: Client, errand: _Errand) -> None:
        latest = anyio.current_time() + LONGEST_HOLD_SECONDS
        while await self._deliver(client, errand):
            with anyio.move_on_at(min(latest, anyio.current_time() + LINGER_SECONDS)) as waiting:
                errand = await self._errands.receive()
            if waiting.cancelled_caught:
                return

    async def _deliver(self, client: Client, errand: _Errand) -> bool:
        """False if the daemon has gone."""
        try:
            async with client.relay(errand.method, errand.target, errand.body) as answer:
                headers = {n: answer.headers[n] for n in _KEPT_HEADERS if n in answer.headers}
                body = await answer.read()
        except DaemonUnreachable as error:
            errand.end(error)
            return False
        errand.end(web.Response(status=answer.status, body=body, headers=headers))
        return True
