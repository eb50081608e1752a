"""Publisher: owns what workers add to the ledger, scores and archive, and the remote's refs.

An operator's command changes those too, in a transaction of its own under the same lock.
A pass is recorded first and pushed afterwards, from its row, so a crash or a remote that refuses
only delays a push. A branch moves only from where it was last seen, so a host that is slow, or was
frozen, cannot put an old `best` back.
"""

import contextlib
from typing import assert_never

import anyio
import structlog

from actors.messages import Flush, Measured, Publish
from actors.runtime import Mailbox
from loreleyd.campaign import results
from loreleyd.campaign.campaign import Campaign
from loreleyd.campaign.measuring import measurements
from loreleyd.domain.assignment import Measurement
from loreleyd.domain.errors import CampaignError
from loreleyd.git.remote import PushFailure, Remote
from loreleyd.store import candidates, refs
from loreleyd.store.hosts import Host
from loreleyd.store.refs import Unpushed
from loreleyd.store.transaction import Tx
from loreleyd.text.sanitize import printable

log = structlog.get_logger()

GATHER_SECONDS = 0.5  # lets a job's branch and `best` share one push
REST_PER_PUSH_SECOND = 10
LONGEST_PAUSE_SECONDS = 60


class Publisher:
    name = "publisher"

    def __init__(self, mailbox: Mailbox, campaign: Campaign, host: Host, remote: Remote) -> None:
        self._mailbox = mailbox
        self._campaign = campaign
        self._host = host
        self._remote = remote
        self._embedding_root = anyio.Lock()
        self._pushing = anyio.Lock()

    async def run(self) -> None:
        async with anyio.create_task_group() as group:
            group.start_soon(self._keep_pushing)
            group.start_soon(self._embed_root)
            await self._mailbox.serve(self._handle)

    async def _handle(self, request: Publish | Measured | Flush) -> object:
        match request:
            case Publish():
                return await self._publish(request)
            case Measured():
                return await self._record(request)
            case Flush():
                return await self._push(even_checked_out=True)
            case _:
                assert_never(request)

    async def _publish(self, request: Publish) -> bool:
        campaign, commit = self._campaign, request.evidence.attempt.draft.commit
        with contextlib.suppress(OSError):  # a full disk; the ledger keeps the commit too
            await campaign.repository.keep(commit)
        try:
            embedding = await campaign.embed(commit, request.base)
        except (CampaignError, OSError) as error:
            log.warning("a commit that passed cannot be read", commit=commit, error=str(error))
            return False
        lease, record, flagged = request.lease, request.evidence, request.flagged
        return await campaign.store.write(
            results.publish, campaign, lease, record, embedding, flagged=flagged
        )

    async def _record(self, request: Measured) -> Measurement | None:
        if request.task.purpose == "baseline":
            await self._embed_root()
        return await self._campaign.store.write(
            measurements.record, self._campaign, self._host, request.task, request.evaluations
        )

    async def _embed_root(self) -> None:
        """Runs beside the baseline's evaluation, whose record needs it."""
        store = self._campaign.store
        async with self._embedding_root:
            root = (await store.state()).root
            if await store.unlocked(candidates.embedding_of, root) is None:
                embedding = await self._campaign.embed(root, None)
                await store.write(candidates.save_root_embedding, embedding)

    async def _keep_pushing(self) -> None:
        pause, quiet = GATHER_SECONDS, True
        while True:
            changed, began = self._campaign.store.changed.next(), anyio.current_time()
            if await self._push(even_checked_out=quiet, to_the_end=False):
                pause = min(2 * pause, LONGEST_PAUSE_SECONDS)
            else:
                # Among thousands of branches a push is slow, and should not take a core to itself.
                rest = min(REST_PER_PUSH_SECOND * (anyio.current_time() - began), 10)
                pause = max(GATHER_SECONDS, rest)
                with anyio.move_on_after(LONGEST_PAUSE_SECONDS):
                    await changed.wait()
                quiet = not changed.is_set()
            await anyio.sleep(pause)

    async def _push(self, *, even_checked_out: bool, to_the_end: bool = True) -> str | None:
        """Makes the remote's branches what they should be, or says why it cannot."""
        store = self._campaign.store
        async with self._pushing:
            while True:
                due = await store.unlocked(refs.unpushed)
                due = [ref for ref in due if even_checked_out or not ref.checked_out]
                if not due:
                    return None
                failures = await self._send(due)
                found = {ref.name: ref.wanted for ref in due if ref.name not in failures}
                found |= await self._moved([ref for ref in due if ref.name in failures])
                failures = {name: why for name, why in failures.items() if name not in found}
                if refusal := await store.write(_record_push, due, found, failures):
                    return refusal
                if not to_the_end and all(found.get(ref.name, "") == ref.wanted for ref in due):
                    return None  # what came meanwhile can share the next push
                even_checked_out = False

    async def _send(self, due: list[Unpushed]) -> dict[str, PushFailure]:
        failures = {}
        for ref in due:
            try:
                if ref.wanted:
                    await self._campaign.restore(ref.wanted)
            except (CampaignError, OSError) as error:
                failures[ref.name] = PushFailure(str(error))
        wanted = {ref.name: ref.wanted for ref in due if ref.name not in failures}
        try:
            return failures | await self._remote.push(wanted, {r.name: r.pushed for r in due})
        except (CampaignError, OSError) as error:
            return {ref.name: PushFailure(str(error)) for ref in due}

    async def _moved(self, failed: list[Unpushed]) -> dict[str, str | None]:
        """Those that another host, a push before a crash or a person has put somewhere else."""
        now = {}
        with contextlib.suppress(OSError):
            now = await self._remote.read(ref.name for ref in failed) if failed else {}
        return {r.name: now[r.name] for r in failed if now.get(r.name, r.pushed) != r.pushed}


async def _record_push(
    tx: Tx, due: list[Unpushed], found: dict[str, str | None], failures: dict[str, PushFailure]
) -> str | None:
    if found and (settled := await refs.mark_pushed(tx, found)):
        tx.emit("pushed", refs={name: found[name] for name in settled})
    refusal = None
    for ref in due:
        if failure := failures.get(ref.name):
            reason, checked_out = printable(failure.reason), failure.checked_out
            if not await refs.mark_failed(tx, ref.name, reason, checked_out=checked_out):
                continue
            if ref.error is None:
                tx.emit("push_failed", ref=ref.name, error=reason, checked_out=checked_out)
            if not checked_out:
                refusal = refusal or reason
    return refusal
