"""Publisher: owns what workers add to the ledger, scores and archive, and the remote's refs.

An operator's command changes those too, in a transaction of its own under the same lock.
A pass is recorded first and pushed afterwards, from its row, so a crash or a remote that refuses
only delays a push.
"""

import contextlib
from typing import assert_never

import anyio
import structlog

from actors.messages import Flush, Measured, Publish
from actors.runtime import Mailbox
from loreleyd.campaign import branches, results
from loreleyd.campaign.campaign import Campaign
from loreleyd.campaign.measuring import measurements
from loreleyd.domain.assignment import Measurement
from loreleyd.domain.errors import CampaignError
from loreleyd.store import candidates
from loreleyd.store.hosts import Host

log = structlog.get_logger()

GATHER_SECONDS = 0.5  # lets a job's branch and `best` share one push
REST_PER_PUSH_SECOND = 10
LONGEST_PAUSE_SECONDS = 60
STUCK_SECONDS = 15


class Publisher:
    name = "publisher"

    def __init__(self, mailbox: Mailbox, campaign: Campaign, host: Host) -> None:
        self._mailbox = mailbox
        self._campaign = campaign
        self._host = host

    async def run(self) -> None:
        async with anyio.create_task_group() as group:
            group.start_soon(self._keep_pushing)
            await self._mailbox.serve(self._handle)

    async def _handle(self, request: Publish | Measured | Flush) -> object:
        match request:
            case Publish():
                return await self._publish(request)
            case Measured():
                return await self._record(request)
            case Flush():
                failures = (await branches.push(self._campaign)).values()
                return next((why for why in failures if not why.checked_out), None)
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
        store = self._campaign.store
        root = (await store.state()).root
        if await store.unlocked(candidates.embedding_of, root) is None:
            embedding = await self._campaign.embed(root, None)
            await store.write(candidates.save_root_embedding, embedding)

    async def _keep_pushing(self) -> None:
        pause = GATHER_SECONDS
        stuck: branches.Failures = {}  # these wait for the user, and are tried only now and then
        tries_all_at = 0.0
        while True:
            changed, began = self._campaign.store.changed.next(), anyio.current_time()
            if began >= tries_all_at:
                stuck, tries_all_at = {}, began + STUCK_SECONDS
            failures = await branches.push(self._campaign, to_the_end=False, skipping=stuck)
            stuck = {name: why for name, why in failures.items() if why.needs_the_user}
            if len(failures) > len(stuck):
                pause = min(2 * pause, LONGEST_PAUSE_SECONDS)
            else:
                # Among thousands of branches a push is slow, and should not take a core to itself.
                rest = min(REST_PER_PUSH_SECOND * (anyio.current_time() - began), 10)
                pause = max(GATHER_SECONDS, rest)
                with anyio.move_on_after(STUCK_SECONDS if stuck else LONGEST_PAUSE_SECONDS):
                    await changed.wait()
            await anyio.sleep(pause)
