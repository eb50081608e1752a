"""Runs the user's command for a verified gain, a halt and the end of the budget."""

import os

import anyio
import msgspec
import structlog

from loreleyd import views
from loreleyd.campaign.campaign import Campaign
from loreleyd.sandbox.run import Command, run
from loreleyd.store.read_models import overview
from loreleyd.text.sanitize import hide_values, redact
from loreleyd.text.words import one_line

log = structlog.get_logger()
BATCH = 500


class Notices:
    def __init__(self, campaign: Campaign, seen: int) -> None:
        self._campaign = campaign
        self._seen = seen
        self._has_spent = False  # since the last notice that the campaign has stopped

    async def keep_sending(self) -> None:
        while self._campaign.settings.notify.command:
            changed = self._campaign.store.changed.next()
            await self.send_due()
            await changed.wait()
            await anyio.sleep(0.2)  # a job brings a burst of changes

    async def send_due(self) -> None:
        store, command = self._campaign.store, self._campaign.settings.notify.command
        while command and (events := await store.unlocked(overview.events, self._seen, BATCH)):
            for event in events:
                self._seen = event.id
                if self._is_news(event):
                    with anyio.CancelScope(shield=True):  # its own timeout ends it
                        await self._send(list(command), event)

    def _is_news(self, event: views.Event) -> bool:
        self._has_spent |= event.type == "call_finished"
        if event.type == "halted" or (event.type == "idle" and self._has_spent):
            self._has_spent = False
            return True
        return event.type == "verified" and event.data["verdict"] == "improved"

    async def _send(self, command: list[str], event: views.Event) -> None:
        settings = self._campaign.settings
        text = msgspec.json.encode(
            {"campaign": settings.campaign.name} | msgspec.to_builtins(event)
        )
        finished = await run(
            Command(
                argv=command,
                cwd=settings.file.parent,
                env=dict(os.environ),
                stdin=hide_values(text.decode(), settings.named_secrets()).encode() + b"\n",
                timeout=settings.notify.timeout_seconds,
            )
        )
        if not finished.ok:
            said = one_line(redact(finished.stderr.decode(errors="replace")))
            log.warning(f"notify.command {finished.ending}", about=event.type, said=said)
