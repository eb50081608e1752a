"""WorkerActor: pulls one task at a time, and works on it for as long as it holds the lease.

It owns its worktree lease, plan, attempt loop, rework deadline and agent processes. A crash loses
the step in flight; the job goes on from its last checkpoint.
"""

import anyio
import structlog

from actors import messages as m
from actors.runtime import ActorCrashed
from actors.worker.attempt_loop import AttemptLoop
from actors.worker.steps import WorkerTools
from loreleyd.domain.assignment import Assignment, Measurement, Task
from loreleyd.domain.job import Lease
from loreleyd.system import disk

log = structlog.get_logger()


class WorkerActor:
    def __init__(self, number: int, mailboxes: m.Mailboxes, tools: WorkerTools) -> None:
        self.name = f"worker-{number}"
        self._number = number
        self._mailboxes = mailboxes
        self._tools = tools
        self._interrupted = False

    async def run(self) -> None:
        while True:
            try:
                request = m.NextTask(self._number, self._interrupted)
                self._interrupted = True
                await self._work_while_held(await self._mailboxes.scheduler.ask(request))
            except* ActorCrashed as crashes:
                log.warning("task interrupted", worker=self._number, why=str(crashes.exceptions[0]))

    async def _work_while_held(self, task: Task) -> None:
        passed: m.Publish | None = None
        async with anyio.create_task_group() as group:
            group.start_soon(self._cancel_when_lost, task.lease, group.cancel_scope)
            if isinstance(task, Assignment):
                passed = await AttemptLoop(task, self._mailboxes, self._tools).run()
            else:
                await self._measure(task)
            self._interrupted = passed is not None
            group.cancel_scope.cancel()
        # A pass runs no process and its token fences it, so it may wait out any outage.
        if passed:
            await self._publish(passed)

    async def _publish(self, passed: m.Publish) -> None:
        if await self._mailboxes.publisher.ask(passed):
            self._interrupted = False
            await self._mailboxes.scheduler.ask(m.Offer())

    async def _cancel_when_lost(self, lease: Lease, work: anyio.CancelScope) -> None:
        await self._mailboxes.scheduler.ask(m.Hold(lease))
        work.cancel()

    async def _measure(self, task: Measurement) -> None:
        request = m.Measure(task.subjects, verifying=task.purpose == "verify")
        evaluations = await self._mailboxes.evaluator.ask(request)
        all_passed = all(evaluation.passed for evaluation in evaluations)
        if not all_passed and (shortage := disk.shortage(self._tools.repository.path)):
            await self._mailboxes.scheduler.ask(m.Park(task.lease, shortage, needs_agent=False))
        else:
            await self._mailboxes.scheduler.ask(m.Measured(task.lease, evaluations))
