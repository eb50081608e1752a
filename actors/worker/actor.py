"""WorkerActor: pulls one task at a time, and works on it for as long as it holds the lease.

It owns its worktree lease, plan, attempt loop, rework deadline and agent processes. After a crash
the job goes on from what its last call left. A request of its own that fails
crashes it too, so that a bug which keeps coming back uses up the supervisor's patience.

A lane is a worker to which the Scheduler gives only rounds of side-by-side measurement.
"""

import contextlib
from collections.abc import Mapping

import anyio
import structlog

from actors import messages as m
from actors.runtime import ActorCrashed
from actors.worker.attempt_loop import AttemptLoop
from actors.worker.paid_calls import hand_in
from actors.worker.steps import WorkerTools
from loreleyd.domain.assignment import Assignment, Measurement, Task
from loreleyd.domain.job import Lease
from loreleyd.system import disk

log = structlog.get_logger()


class WorkerActor:
    def __init__(
        self, number: int, mailboxes: m.Mailboxes, tools: Mapping[str, WorkerTools]
    ) -> None:
        """`tools` has a set for each agent, by its name."""
        self.name = f"worker-{number}"
        self._number = number
        self._mailboxes = mailboxes
        self._tools_of = tools
        self._tools = next(iter(tools.values()))  # for work that names no agent
        self._interrupted = False

    async def run(self) -> None:
        while True:
            try:
                await hand_in(self._tools.journal, self._mailboxes.scheduler)
                request = m.NextTask(self._number, self._interrupted)
                self._interrupted = True
                task: Task | None = await self._mailboxes.scheduler.ask(request)
                while task:
                    task = await self._work_on(task)
            except* ActorCrashed as crashes:
                log.warning("task interrupted", worker=self._number, why=str(crashes.exceptions[0]))

    async def _work_on(self, task: Task) -> Measurement | None:
        """Returns the same job's next round, if it has one."""
        result: m.Publish | m.Measured | None = None
        async with anyio.create_task_group() as group:
            group.start_soon(self._cancel_when_lost, task.lease, group.cancel_scope)
            if isinstance(task, Assignment):
                tools = self._tools_of[task.agent] if task.agent else self._tools
                result = await AttemptLoop(task, self._mailboxes, tools).run()
            else:
                result = await self._measure(task)
            self._interrupted = result is not None
            group.cancel_scope.cancel()
        # A result runs no process and its token fences it, so it may wait out any outage.
        if isinstance(result, m.Publish):
            self._interrupted = not await self._mailboxes.publisher.ask(result)
        elif result:
            next_round = await self._mailboxes.publisher.ask(result)
            self._interrupted = next_round is not None
            if result.task.purpose == "verify" and next_round is None:
                await self._mailboxes.evaluator.ask(m.EndVerification())
            return next_round
        return None

    async def _cancel_when_lost(self, lease: Lease, work: anyio.CancelScope) -> None:
        """The lease outlives a crash of the Scheduler, so a running call need not end with it."""
        while not work.cancel_called:
            with contextlib.suppress(ActorCrashed):
                await self._mailboxes.scheduler.ask(m.Hold(lease))
                work.cancel()

    async def _measure(self, task: Measurement) -> m.Measured | None:
        if task.on_tip:
            trial = m.TryOnTip(task.subjects[0].commit, task.on_tip)
            return m.Measured(task, (await self._mailboxes.evaluator.ask(trial),))
        request = m.Measure(task.subjects, task.is_round, verifying=task.purpose == "verify")
        evaluations = await self._mailboxes.evaluator.ask(request)
        all_passed = all(evaluation.passed for evaluation in evaluations)
        if not all_passed and (shortage := disk.shortage(self._tools.repository.path)):
            await self._mailboxes.scheduler.ask(m.Park(task.lease, shortage, needs_agent=False))
            return None
        return m.Measured(task, evaluations)
