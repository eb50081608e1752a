"""Verifies and proposes for a browser as the commands do, so that both work with no daemon."""

from collections.abc import Awaitable, Callable

import anyio
from aiohttp import web
from anyio.abc import TaskGroup
from pydantic import ValidationError

from loreleyd.api.redaction import Secrets
from loreleyd.api.requests import ProposalRequest
from loreleyd.cli.delivering import deliver
from loreleyd.cli.verifying import verify
from loreleyd.domain.errors import CampaignError
from loreleyd.settings.load import explain
from loreleyd.settings.root import Settings


class Measuring:
    def __init__(self, settings: Settings, tasks: TaskGroup) -> None:
        """The work is done in `tasks`, so it outlives a page and ends in good order with `ui`."""
        self._settings = settings
        self._tasks = tasks
        self._secrets = Secrets(settings, None)
        self._turn = anyio.Lock()  # a daemon that lasts for one of them would leave the next

    async def verify(self, _: web.Request) -> web.Response:
        async def work() -> object:
            return (await verify(self._settings))[0]

        return await self._answer(work)

    async def propose(self, request: web.Request) -> web.Response:
        try:
            asked = ProposalRequest.model_validate_json(await request.read() or b"{}")
        except ValidationError as error:
            return self._refusal(400, "invalid", explain(error, ProposalRequest))
        return await self._answer(
            lambda: deliver(self._settings, lambda api: api.propose(asked.onto, asked.without))
        )

    async def _answer(self, work: Callable[[], Awaitable[object]]) -> web.Response:
        done, answers = anyio.Event(), []

        async def run() -> None:
            try:
                async with self._turn:
                    answers.append(self._json(200, await work()))
            except CampaignError as error:
                answers.append(self._refusal(409, "wrong_state", str(error)))
            done.set()

        self._tasks.start_soon(run)
        await done.wait()
        return answers[0]

    def _refusal(self, status: int, code: str, message: str) -> web.Response:
        return self._json(status, {"error": {"code": code, "message": message}})

    def _json(self, status: int, value: object) -> web.Response:
        body = self._secrets.json(value)
        return web.Response(body=body, status=status, content_type="application/json")
