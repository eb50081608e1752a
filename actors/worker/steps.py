"""The steps of a worker's attempt loop, each on one job and its worktree."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from actors import messages as m
from actors.worker.briefing import Briefing
from actors.worker.judging import Grading
from actors.worker.no_gain import without_gain
from actors.worker.paid_calls import Parked, Payer
from loreleyd.agents.agent import Agent, Call
from loreleyd.agents.prompts import Prompts
from loreleyd.domain.assignment import Assignment
from loreleyd.domain.attempt import Attempt, AttemptRecord, Draft
from loreleyd.domain.brief import Brief
from loreleyd.domain.evaluation import Evaluation, Subject
from loreleyd.domain.job import Failure
from loreleyd.evaluation.capsule import rejection
from loreleyd.git.checkout import Checkout, CheckoutPool, Snapshot
from loreleyd.git.combining import Conflict, with_step
from loreleyd.git.repository import Diff, Repository
from loreleyd.git.scope import ScopeReport, excess_of
from loreleyd.rules.rework import ReworkPolicy
from loreleyd.settings.scope import ScopeSettings
from loreleyd.system import disk
from loreleyd.text.blocked_hosts import blocked_advice
from loreleyd.text.commit_message import message, subject_and_reasons
from loreleyd.text.sanitize import printable
from loreleyd.text.words import some_of


@dataclass(frozen=True, kw_only=True)
class WorkerTools:
    """What a worker works with."""

    repository: Repository
    checkouts: CheckoutPool
    planner: Agent | None
    coder: Agent
    prompts: Prompts
    briefing: Briefing
    scope: ScopeSettings
    policy: ReworkPolicy


class JobFailed(Exception):
    """Ends a job that has no attempt to show for it."""

    def __init__(self, failure: Failure) -> None:
        self.failure = failure


class JobSteps:
    def __init__(
        self, job: Assignment, mailboxes: m.Mailboxes, tools: WorkerTools, worktree: Checkout
    ) -> None:
        self._job = job
        self._mailboxes = mailboxes
        self._tools = tools
        self._repository = tools.repository
        self._worktree = worktree
        self._payer = Payer(mailboxes.scheduler, job.lease)
        self._grading = Grading(job, mailboxes, self._payer, tools.policy.judge)
        self._plan = job.progress.plan
        self._first_tree: str | None = None
        self._diffs: dict[str, Diff] = {}
        self._blocked_hosts: set[str] = set()  # the agent's, since the last attempt

    async def resume(self) -> None:
        """Brings in what the job starts from: its own checkpoint, or a failed job's change."""
        job = self._job
        if job.pack:
            await self._repository.unpack(job.pack)
        if job.patch is not None:
            self._first_tree = await self._repository.apply(job.base, job.patch)

    async def plan(self) -> str:
        """Plans once in a job's life. Whatever planning wrote goes with the next reset."""
        if self._plan is None and self._job.kind != "merge" and self._tools.planner:
            prompt = self._tools.prompts.planning
            self._plan = await self._call("planning", prompt, 1, self._first_tree)
        return self._plan or ""

    async def draft(self, plan: str, earlier: Sequence[Attempt]) -> Draft:
        """Codes or merges, and commits exactly that tree in the private repository."""
        job, started_at = self._job, datetime.now(UTC)
        if job.donor:
            report, snapshot = await self._merge(job.donor)
        else:
            report, snapshot = await self._code(plan, earlier)
        tree, scope = snapshot.tree, self._tools.scope
        excess = await excess_of(self._repository, scope, job.base, tree)
        return Draft(
            commit=await self._repository.commit(tree, job.base, _message(job, report)),
            tree=tree,
            report=report,
            diff_summary="",
            started_at=started_at,
            problems=(*snapshot.problems, excess) if excess else snapshot.problems,
            oversized=snapshot.oversized or bool(excess),
        )

    async def checkpoint(self, draft: Draft, seconds_left: float | None) -> Evaluation | None:
        """Saves the paid work. Returns the evaluation of the same tree, if there has been one."""
        job = self._job
        pack = None if draft.oversized else await self._repository.pack(job.base, draft.commit)
        return await self._mailboxes.scheduler.ask(
            m.SaveDraft(job.lease, draft, pack, seconds_left)
        )

    async def gate(self, draft: Draft, earlier: Sequence[Attempt]) -> Draft:
        """Checks the whole diff from the base."""
        scope: ScopeReport | Failure = ScopeReport(oversized=True)
        if not draft.oversized:
            scope = await self._mailboxes.scope_gate.ask(m.CheckScope(self._job.base, draft.tree))
        if isinstance(scope, Failure):
            raise JobFailed(scope)
        draft = replace(draft, oversized=scope.oversized)
        draft = replace(draft, diff_summary=printable((await self._diff(draft)).summary))
        violations = [*draft.problems, *scope.violations]
        return replace(draft, rejection=await self._rejection(draft, violations, earlier))

    async def check(
        self, draft: Draft, known: Evaluation | None, earlier: Sequence[Attempt]
    ) -> AttemptRecord:
        job, measured, verdict = self._job, None, None
        subject = Subject(
            commit=draft.commit,
            goal=job.brief.goal,
            kind=job.kind,
            base_commit=job.base,
            job_id=job.lease.job_id,
            island=job.island,
            plan=self._plan,
            diff_summary=draft.diff_summary,
        )
        evaluation = draft.rejection or known
        if evaluation is None:
            evaluation = measured = await self._mailboxes.evaluator.ask(m.Evaluate(subject))
        artifacts, evaluation = evaluation.artifacts, replace(evaluation, artifacts=())
        if evaluation.passed and self._tools.policy.reworks_no_gain(earlier):
            evaluator = self._mailboxes.evaluator
            evaluation = await without_gain(job, evaluator, subject, evaluation) or evaluation
        if evaluation.passed:
            evaluation, verdict = await self._grading.grade(subject, evaluation, earlier)
        if self._blocked_hosts:
            advice = blocked_advice("the agent", sorted(self._blocked_hosts))
            evaluation = replace(evaluation, warnings=(*evaluation.warnings, advice))
            self._blocked_hosts.clear()

        diff = await self._diff(draft)
        attempt = Attempt(
            number=len(earlier) + 1, draft=draft, evaluation=evaluation, verdict=verdict
        )
        return AttemptRecord(
            attempt=attempt,
            artifacts=artifacts,
            patch=diff.patch,
            patch_complete=diff.complete,
            measured=measured and replace(measured, artifacts=()),
        )

    async def _code(self, plan: str, earlier: Sequence[Attempt]) -> tuple[str, Snapshot]:
        prompts = self._tools.prompts
        tree: str | None
        if earlier:
            prompt = partial(prompts.rework, plan=plan, attempt=earlier[-1])
            tree = earlier[-1].draft.tree
        else:
            prompt, tree = partial(prompts.coding, plan=plan), self._first_tree
        await self._grading.announce("generating", earlier)
        report = await self._call("coding", prompt, len(earlier) + 1, tree)
        if shortage := disk.shortage(self._repository.path, least_mib=1):
            raise Parked(shortage, needs_agent=False)  # some of the agent's writes may have failed
        return report, await self._worktree.snapshot(self._tools.scope)

    async def _merge(self, donor: str) -> tuple[str, Snapshot]:
        tree = await with_step(self._repository, self._job.base, donor)
        if isinstance(tree, Conflict):
            summary = f"the change of {donor[:12]} conflicts with {self._job.base[:12]}"
            summary += f" in {some_of(tree.files)}"
            raise JobFailed(Failure(reason="merge_conflict", stage="merge", summary=summary))
        words = subject_and_reasons(await self._repository.message_of(donor))
        return "\n\n".join(filter(None, words)), Snapshot(tree)

    async def _call(
        self,
        phase: Literal["planning", "coding"],
        prompt: Callable[[Brief], str],
        attempt: int,
        tree: str | None,
    ) -> str:
        """Runs an agent with HEAD at the base, and `tree` in the worktree as a dirty diff."""
        agent = self._tools.planner if phase == "planning" else self._tools.coder
        assert agent is not None
        async with self._tools.briefing.for_call(self._job, self._mailboxes.scheduler) as brief:
            call = Call(
                phase=phase,
                prompt=prompt(brief),
                worktree=self._worktree.path,
                job_id=self._job.lease.job_id,
                attempt=attempt,
                readable=[Path(brief.memory_file)] if brief.memory_file else [],
            )
            reply = await self._payer.pay_for(
                partial(agent.call, call),
                agent.settings,
                phase,
                attempt,
                prepare=partial(
                    self._worktree.reset, self._job.base, tree, quick=phase == "planning"
                ),
            )
        self._blocked_hosts.update(reply.blocked_hosts)
        if reply.status != "ok":
            raise JobFailed(Failure(reason="agent_failed", stage=phase, summary=reply.error))
        return reply.report

    async def _rejection(
        self, draft: Draft, violations: Sequence[str], earlier: Sequence[Attempt]
    ) -> Evaluation | None:
        if violations:
            return rejection(
                stage="scope",
                kind="scope",
                summary=f"The change is out of scope: {violations[0]}",
                details="\n".join(violations),
                diff_summary=draft.diff_summary,
                repairable=not draft.oversized,
            )
        before = earlier[-1].draft.tree if earlier else None
        if draft.tree in (before, await self._repository.tree_of(self._job.base)):
            why = "The base has this change already." if self._job.donor else "No file was changed."
            return rejection(stage="coding", kind="no_change", summary=why)
        return None

    async def _diff(self, draft: Draft) -> Diff:
        if draft.oversized:
            return Diff("", b"", complete=False)
        if (tree := draft.tree) not in self._diffs:
            self._diffs = {tree: await self._repository.diff(self._job.base, tree)}
        return self._diffs[tree]


def _message(job: Assignment, report: str) -> str:
    subject, reasons = subject_and_reasons(report)
    subject = subject or subject_and_reasons(job.brief.goal)[0] or "Change"
    donor = [f"Loreleyd-Donor: {job.donor}"] if job.donor else []
    return message(subject, reasons, jobs=[job.lease.job_id], more=donor)
