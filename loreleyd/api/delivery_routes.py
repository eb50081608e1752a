"""The routes that propose and rebase. They answer when the work is done, which may take long."""

from collections.abc import Awaitable
from typing import TypeVar

import anyio
from aiohttp import web

from loreleyd import views
from loreleyd.api.context import Api
from loreleyd.api.controls import Delivery
from loreleyd.api.requests import ProposalRequest, RebaseRequest
from loreleyd.api.routing import Routes
from loreleyd.domain.errors import NotFound, WrongState
from loreleyd.domain.proposal import Proposal
from loreleyd.store import proposals
from loreleyd.system.background import running

T = TypeVar("T")
routes = Routes()
POLL_SECONDS = 0.2


@routes.post("/proposal", status=201)
async def propose(api: Api, request: web.Request, body: ProposalRequest) -> Proposal:
    """Takes the result apart into changes on the tip. Closing the connection cancels it."""
    return await _while_connected(request, _desk(api).propose(body.onto, body.without))


@routes.get("/proposal")
async def latest_proposal(api: Api) -> Proposal:
    """The one that was made last."""
    found = await api.read(lambda tx: proposals.latest(tx, 1))
    if not found:
        raise NotFound("nothing has been proposed yet")
    return found[0]


@routes.post("/rebase")
async def rebase(api: Api, request: web.Request, body: RebaseRequest) -> views.Rebase:
    """Moves the campaign to a newer commit. Once that has passed, it goes on unattended."""
    return await _while_connected(request, _desk(api).rebase(body.onto))


def _desk(api: Api) -> Delivery:
    if api.controls is None:
        raise WrongState("no daemon is running; use `loreleyd propose` or `loreleyd rebase`")
    return api.controls.desk


async def _while_connected(request: web.Request, work: Awaitable[T]) -> T:
    async def watch() -> None:
        while request.transport is not None and not request.transport.is_closing():
            await anyio.sleep(POLL_SECONDS)
        raise WrongState("the caller has gone")

    async with running(watch):
        return await work
