"""Scheduler: owns the queue, leases and run tokens, the budget, failure records and sampling.

All of that is in the store, and each request is one transaction. So a crash loses only the
requests in flight, and other hosts' Schedulers can run beside this one.
"""

from collections.abc import Awaitable
from functools import partial
from typing import assert_never
from uuid import UUID

import anyio

from actors import messages as m
from actors.runtime import Mailbox
from actors.scheduler.leases import RETRY_SECONDS, Leases
from loreleyd.campaign import briefs, dispatch, recovery, results, spending, team
from loreleyd.campaign.campaign import Campaign
from loreleyd.domain.assignment import Assignment, Task
from loreleyd.domain.errors import CampaignError
from loreleyd.domain.usage import Usage
from loreleyd.rules.budget import Wait
from loreleyd.store import calls
from loreleyd.store.database import DatabaseUnavailable
from loreleyd.store.hosts import Host
from loreleyd.store.transaction import Tx
from loreleyd.system import disk
from loreleyd.text.sanitize import printable

SchedulerRequest = (
    m.NextTask
    | m.Hold
    | m.UpdateBrief
    | m.Reserve
    | m.Transcribe
    | m.ReportUsage
    | m.HandIn
    | m.Settle
    | m.SaveDraft
    | m.SaveAttempt
    | m.Announce
    | m.Fail
    | m.Park
    | m.Ping
)
# Not Fail: a deadline that ran out while the database was away is not the candidate's doing.
BETWEEN_STEPS = (m.UpdateBrief, m.Reserve, m.Settle, m.SaveDraft, m.SaveAttempt, m.Announce)


class Scheduler:
    name = "scheduler"

    def __init__(self, mailbox: Mailbox, campaign: Campaign, host: Host) -> None:
        self._mailbox = mailbox
        self._campaign = campaign
        self._host = host
        self.root: str | None = None  # if set, no task is given out while the campaign has another
        self.leases = Leases(campaign, host)
        # Idle workers queue here, so that a change wakes one transaction and not one for each.
        self._claiming_jobs, self._claiming_rounds = anyio.Lock(), anyio.Lock()

    async def run(self) -> None:
        async with anyio.create_task_group() as group:
            group.start_soon(self.leases.keep)
            await self._mailbox.serve(self._handle)

    def _handle(self, request: SchedulerRequest) -> Awaitable[object]:
        if isinstance(request, BETWEEN_STEPS):
            return self.leases.waiting(request.lease.token, self._answer(request))
        return self._answer(request)

    def _answer(self, request: SchedulerRequest) -> Awaitable[object]:
        store = self._campaign.store
        match request:
            case m.NextTask(worker, interrupted):
                return self._next_task(worker, interrupted)
            case m.Hold(lease):
                return self.leases.lost(lease.token)
            case m.UpdateBrief(lease, brief):
                return store.unlocked(briefs.updated, self._campaign, lease, brief)
            case m.Reserve():
                return self._reserve(request)
            case m.Transcribe(call_id, text):
                return self._transcribe(call_id, text)
            case m.ReportUsage(call_id, usage):
                return self._may_go_on(call_id, usage)
            case m.HandIn(leftover):
                return store.write(results.hand_in, leftover)
            case m.Settle(lease, call, usage, reply, text):
                return store.write(results.settle, lease, call, usage, reply, text)
            case m.SaveDraft(lease, edit, seconds_left):
                return store.write(results.save_draft, lease, edit, seconds_left)
            case m.SaveAttempt(lease, evidence, seconds_left):
                return store.write(results.save_attempt, lease, evidence, seconds_left)
            case m.Announce(lease, event, data):
                return store.write(results.announce, lease, event, data)
            case m.Fail(lease, failure, evidence):
                return store.write(results.fail, lease, failure, evidence)
            case m.Park(lease, reason, needs_agent, halts):
                return store.write(
                    results.park, lease, reason, needs_agent=needs_agent, halts=halts
                )
            case m.Ping():
                return anyio.sleep(0)
            case _:
                assert_never(request)

    async def _next_task(self, worker: int, interrupted: bool) -> Task:
        store = self._campaign.store
        if interrupted:
            # At once: this worker's own claim may be far back in the queue, or barred by a drain.
            await store.write(recovery.reclaim_worker, self._host, worker)
        while True:
            self.leases.release(worker)
            task = await self._claim(worker)
            self.leases.grant(worker, task.lease.token)
            try:
                await self._restore(task)
                return task
            except (CampaignError, OSError) as error:
                why = f"a commit could not be restored: {printable(str(error))}"
            self.leases.stand_back(why)
            await store.write(recovery.reclaim_worker, self._host, worker, why)

    async def _claim(self, worker: int) -> Task:
        campaign, leases = self._campaign, self.leases

        async def claim(tx: Tx) -> Task | None:
            if self.root not in (None, tx.state.root):
                return None
            return await dispatch.claim(tx, campaign, self._host, worker)

        is_lane = worker > self._host.workers
        news = campaign.store.rounds if is_lane else campaign.store.changed
        async with self._claiming_rounds if is_lane else self._claiming_jobs:
            while True:
                while not leases.may_claim:
                    await leases.changed.next().wait()
                changed = news.next()
                try:
                    if task := await campaign.store.once(claim, locked=True):
                        return task
                    await changed.wait()
                except DatabaseUnavailable:  # by its return, this host may not be fit to claim
                    await anyio.sleep(RETRY_SECONDS)

    async def _restore(self, task: Task) -> None:
        """Another host may have made the commits that the task starts from."""
        if isinstance(task, Assignment):
            commits = {task.base, task.donor or task.base}
        else:
            commits = {subject.commit for subject in task.subjects}
        for commit in commits:
            await self._campaign.restore(commit)

    async def _reserve(self, request: m.Reserve) -> str | None:
        store = self._campaign.store
        while not (shortage := disk.shortage(self._campaign.settings.state_dir)):
            changed = store.changed.next()
            answer = await store.write(
                team.reserve, self._campaign.settings, request.lease, request.call
            )
            if not isinstance(answer, Wait):
                return answer
            with anyio.move_on_after(answer.seconds):
                await changed.wait()
        return shortage

    async def _may_go_on(self, call_id: UUID, usage: Usage) -> bool:
        may_go_on = partial(spending.may_go_on, call_id=call_id, usage=usage)
        try:
            return await self._campaign.store.once(may_go_on, locked=False)
        except DatabaseUnavailable:  # if that lasts, the lease ends the call
            return True

    async def _transcribe(self, call_id: UUID, text: str) -> bool:
        transcribe = partial(calls.transcribe, call_id=call_id, text=text)
        try:
            await self._campaign.store.once(transcribe, locked=False)
        except DatabaseUnavailable:
            return False
        return True
