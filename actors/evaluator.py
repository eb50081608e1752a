"""EvaluatorActor: owns the evaluation slots, their checkouts, and evaluator and judge processes.

A crash kills the evaluations in flight; their workers go on from their checkpoints.
"""

import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from typing import assert_never

import anyio
from msgspec.structs import replace

from actors.messages import EndVerification, Evaluate, Grade, Measure, Profile, TryOnTip
from actors.runtime import Mailbox
from loreleyd.agents.record import NOTHING
from loreleyd.domain.evaluation import Evaluation
from loreleyd.domain.usage import AgentReply
from loreleyd.evaluation.evaluator import Evaluator, infrastructure_failure
from loreleyd.evaluation.host_lock import HostLock
from loreleyd.evaluation.judge.judge import Graded, Judge
from loreleyd.evaluation.profile_cache import ProfileCache
from loreleyd.evaluation.rehearsal import Rehearsal
from loreleyd.git.checkout import CheckoutPool, SetupError
from loreleyd.git.command import GitError
from loreleyd.git.repository import Repository
from loreleyd.system.wakeup import Wakeup


class EvaluatorActor:
    name = "evaluator"

    def __init__(
        self,
        mailbox: Mailbox,
        repository: Repository,
        checkouts: CheckoutPool,
        *,
        evaluator: Evaluator,
        verifier: Evaluator,
        verifier_checkouts: CheckoutPool,
        concurrency: int,
        host_lock: HostLock,
        profiles: ProfileCache,
        try_on_tip: Callable[[TryOnTip], Awaitable[Evaluation]],
        rehearsal: Rehearsal | None = None,
        judge: Judge | None = None,
        judge_from: str | None = None,
    ) -> None:
        """The judge is shown the change since `judge_from`; by default, since the job's base."""
        self._mailbox = mailbox
        self._repository = repository
        self._checkouts = checkouts
        self._evaluator = evaluator
        self._verifier = verifier
        self._verifier_checkouts = verifier_checkouts
        self._slots = anyio.Semaphore(concurrency)
        self._concurrency = concurrency
        self._gathering_slots = anyio.Lock()
        self._profiles = profiles
        self._slot_freed = Wakeup()
        self._host_lock = host_lock
        self._try_on_tip = try_on_tip
        self._rehearsal = rehearsal
        self._judge = judge
        self._judge_from = judge_from

    async def run(self) -> None:
        await self._mailbox.serve(self._handle)

    async def _handle(
        self, request: Evaluate | Measure | Profile | TryOnTip | EndVerification | Grade
    ) -> object:
        match request:
            case Evaluate():
                async with contextlib.AsyncExitStack() as held:
                    with request.waiting():
                        await held.enter_async_context(self._slot())
                    return await self._evaluator.evaluate_commit(self._checkouts, request.subject)
            case Measure(verifying=True):
                async with self._host_lock.alone():
                    return await _measure(request, self._verifier, self._verifier_checkouts)
            case Measure():
                async with self._slot(goes_last=request.is_round):
                    if all(subject.kind == "baseline" for subject in request.subjects):
                        return await self._baseline(request)
                    return await _measure(request, self._evaluator, self._checkouts)
            case TryOnTip():
                return await self._try_on_tip(request)
            case Profile():
                return await self._profiles.get(
                    request.subject.commit, partial(self._profile, request)
                )
            case EndVerification():
                with contextlib.suppress(GitError):  # the next start clears them away
                    await self._verifier_checkouts.discard_idle()
                return None
            case Grade():
                return await self._grade(request)
            case _:
                assert_never(request)

    @contextlib.asynccontextmanager
    async def _slot(self, *, goes_last: bool = False) -> AsyncIterator[None]:
        # A slot that is freed passes straight to whoever waits on the semaphore, so one that
        # goes last sees a free slot only when nobody else wants it.
        while goes_last and self._slots.value == 0:
            await self._slot_freed.next().wait()
        try:
            async with self._slots, self._host_lock.shared():
                yield
        finally:
            self._slot_freed.ring()

    async def _baseline(self, request: Measure) -> tuple[Evaluation, ...]:
        """The root is built and tested once, or not at all if `doctor` has just done so."""
        evaluator, checkouts = self._evaluator, self._checkouts
        root, *more = request.subjects
        first = self._rehearsal.take() if self._rehearsal else None
        first = first or replace(await evaluator.evaluate_commit(checkouts, root), artifacts=())
        if not (first.passed and more):
            return (first,) * len(request.subjects)
        runs = await evaluator.measure_round(checkouts, more)
        if all(run.passed for run in runs):
            return (first, *(replace(first, metrics=run.metrics) for run in runs))
        # Only a whole evaluation tells a failure from bad luck.
        return (
            first,
            *await _measure(replace(request, subjects=tuple(more)), evaluator, checkouts),
        )

    async def _profile(self, request: Profile) -> Evaluation:
        """It takes every slot, so that it disturbs no timed run."""
        async with self._gathering_slots, contextlib.AsyncExitStack() as held:
            held.callback(self._slot_freed.ring)
            for _ in range(self._concurrency):
                await held.enter_async_context(self._slots)
            async with self._host_lock.shared():
                return await self._evaluator.profile(self._checkouts, request.subject)

    async def _grade(self, request: Grade) -> Graded:
        subject = request.subject
        since = self._judge_from or subject.base_commit
        assert self._judge is not None and since is not None
        request.meter.usage = NOTHING  # until the judge is called
        try:
            diff = await self._repository.diff(since, subject.commit)
            async with self._checkouts.lease() as checkout:
                # Left uncommitted, since the commit's message is the coder's report.
                await checkout.reset(since, await self._repository.tree_of(subject.commit))
                return await self._judge.grade(
                    checkout.path,
                    subject,
                    diff=diff.patch,
                    evaluation=request.evaluation,
                    criteria=request.criteria,
                    attempt=request.attempt,
                    iteration=request.iteration,
                    complaint=request.complaint,
                    meter=request.meter,
                    on_usage=request.on_usage,
                    call_folder=request.call_folder,
                )
        except (GitError, SetupError) as error:
            return Graded(AgentReply(status="failed"), failure=infrastructure_failure(str(error)))


async def _measure(
    request: Measure, evaluator: Evaluator, checkouts: CheckoutPool
) -> tuple[Evaluation, ...]:
    if request.is_round:
        return await evaluator.measure_round(checkouts, request.subjects)
    failed: dict[str, Evaluation] = {}
    evaluations = []
    for subject in request.subjects:
        evaluation = failed.get(subject.commit) or await evaluator.evaluate_commit(
            checkouts, subject, fresh=request.verifying
        )
        if not evaluation.passed:
            failed[subject.commit] = evaluation
        evaluations.append(replace(evaluation, artifacts=()))
    return tuple(evaluations)
