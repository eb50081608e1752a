"""The steps of a worker's attempt loop, each on one job and its worktree."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from actors import messages as m
from actors.worker.briefing import Briefing
from actors.worker.checks import Checks, CheckTools, NoResult
from actors.worker.drafting import Drafter, Pass
from actors.worker.journal import Entry, Files, Journal
from actors.worker.judging import Grading
from actors.worker.no_gain import without_gain
from actors.worker.paid_calls import Parked, Payer, Tab, hand_in
from loreleyd.agents.addenda import with_addenda
from loreleyd.agents.agent import Agent, Call
from loreleyd.agents.prompts import Prompts
from loreleyd.domain.assignment import Assignment
from loreleyd.domain.attempt import Attempt, AttemptRecord, Draft, Edit
from loreleyd.domain.brief import Brief
from loreleyd.domain.evaluation import Evaluation, Subject
from loreleyd.domain.job import Failure
from loreleyd.domain.usage import AgentReply, Phase
from loreleyd.evaluation.capsule import rejection
from loreleyd.git.checkout import Checkout, CheckoutPool, Snapshot
from loreleyd.git.combining import Conflict, with_step
from loreleyd.git.repository import Repository
from loreleyd.git.scope import ScopeReport
from loreleyd.git.staging import Staging
from loreleyd.rules.rework import ReworkPolicy
from loreleyd.settings.scope import ScopeSettings
from loreleyd.system import disk
from loreleyd.system.deadline import Deadline
from loreleyd.text.blocked_hosts import blocked_advice
from loreleyd.text.commit_message import subject_and_reasons, subject_of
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
    journal: Journal
    staging: Staging
    has_profile: bool
    scope: ScopeSettings
    policy: ReworkPolicy


class JobFailed(Exception):
    """Ends a job that has no attempt to show for it."""

    def __init__(self, failure: Failure) -> None:
        self.failure = failure


class JobSteps:
    def __init__(
        self,
        job: Assignment,
        mailboxes: m.Mailboxes,
        tools: WorkerTools,
        worktree: Checkout,
        deadline: Deadline,
    ) -> None:
        self._job = job
        self._mailboxes = mailboxes
        self._tools = tools
        self._repository = tools.repository
        self._worktree = worktree
        self._deadline = deadline
        self._drafter = Drafter(tools.repository, tools.scope)
        self._payer = Payer(mailboxes.scheduler, job.lease, tools.journal, deadline)
        self._grading = Grading(job, mailboxes, self._payer, tools.policy.judge)
        self._plan = job.progress.plan
        self._first_tree: str | None = None
        self._unfinished_tree: str | None = None  # what an interrupted call left
        self._unsaved: Entry | None = None  # the coding call whose edit is not stored yet
        self._checks: Checks | None = None  # of the latest attempt
        self._blocked_hosts: set[str] = set()  # the agent's, since the last attempt

    async def resume(self) -> Edit | None:
        """Brings in the job's checkpoint, or the change it continues. Returns a finished draft."""
        job, draft = self._job, self._job.progress.draft
        if job.pack:
            await self._repository.unpack(job.pack)
        if job.continued and job.continued.pack:
            await self._repository.unpack(job.continued.pack)
            self._first_tree = job.continued.draft.tree
        elif job.continued:
            self._first_tree = await self._repository.apply(job.base, job.continued.patch)
        if draft and draft.unfinished:
            self._unfinished_tree = draft.tree
        elif draft:
            return await self._drafter.packed(job.base, draft)
        return None

    async def plan(self) -> str:
        """Plans once in a job's life. Whatever planning wrote goes with the next reset."""
        job, planner, prompts = self._job, self._tools.planner, self._tools.prompts
        if self._plan is None and planner and job.kind != "merge" and not job.only_evaluates:
            await self._add_profile()
            async with self._tools.briefing.for_call(self._job, self._mailboxes.scheduler) as brief:
                prompts.coding(brief, "A plan.")  # so that a mistake shows before a plan is bought
                reply = await self._payer.pay_for(
                    partial(self._call, planner, "planning", prompts.planning(brief), brief, 1),
                    planner.settings,
                    "planning",
                    1,
                    prepare=partial(self._worktree.reset, job.base, self._first_tree, quick=True),
                )
            if reply.status != "ok":
                raise _agent_failed("planning", reply)
            self._plan = reply.report
        return self._plan or ""

    async def draft(self, plan: str, earlier: Sequence[Attempt]) -> Edit:
        """Codes or merges, and commits exactly that tree in the private repository."""
        job = self._job
        work = Pass(
            job_id=job.lease.job_id,
            base=job.base,
            title=subject_of(plan, job.brief.goal),
            started_at=datetime.now(UTC),
            start=earlier[-1].draft.tree if earlier else self._first_tree,
            donor=job.donor,
        )
        if job.donor:
            return await self._merge(work, job.donor)
        if job.only_evaluates:
            assert job.continued and self._first_tree
            old = job.continued.draft
            return await self._drafter.edit(work, Snapshot(self._first_tree), old.report)
        return await self._code(work, plan, earlier)

    async def checkpoint(self, edit: Edit) -> Evaluation | None:
        """Saves the paid work. Returns the evaluation of the same tree, if there has been one."""
        with self._deadline.paused():
            known = await self._mailboxes.scheduler.ask(
                m.SaveDraft(self._job.lease, edit, self._deadline.seconds_left)
            )
        await self._forget_call()
        return known

    async def gate(self, edit: Edit, earlier: Sequence[Attempt]) -> Edit:
        """Checks the whole diff from the base."""
        draft = edit.draft
        scope: ScopeReport | Failure = ScopeReport(oversized=True)
        if not draft.oversized:
            scope = await self._mailboxes.scope_gate.ask(m.CheckScope(self._job.base, draft.tree))
        if isinstance(scope, Failure):
            raise JobFailed(scope)
        draft = replace(draft, oversized=scope.oversized)
        violations = [*draft.problems, *scope.violations]
        draft = replace(draft, rejection=await self._rejection(draft, violations, earlier))
        return replace(edit, draft=draft)

    async def check(
        self, edit: Edit, known: Evaluation | None, earlier: Sequence[Attempt]
    ) -> AttemptRecord:
        draft, measured, verdict = edit.draft, None, None
        subject = self._subject(draft)
        evaluation = draft.rejection or known
        if evaluation is None and self._checks:
            evaluation = measured = self._checks.evaluation_of(draft.tree)
        if evaluation is None:
            request = m.Evaluate(subject, self._deadline.paused)
            evaluation = measured = await self._mailboxes.evaluator.ask(request)
        artifacts, evaluation = evaluation.artifacts, replace(evaluation, artifacts=())
        if evaluation.passed and self._tools.policy.reworks_no_gain(earlier):
            job, evaluator = self._job, self._mailboxes.evaluator
            with self._deadline.paused():  # a change that passes is not to run out of time
                evaluation = await without_gain(job, evaluator, subject, evaluation) or evaluation
        if evaluation.passed:
            evaluation, verdict = await self._grading.grade(subject, evaluation, earlier)
        evaluation = replace(evaluation, warnings=(*evaluation.warnings, *self._warnings(draft)))
        attempt = Attempt(
            number=len(earlier) + 1, draft=draft, evaluation=evaluation, verdict=verdict
        )
        return AttemptRecord(
            attempt=attempt,
            artifacts=artifacts,
            patch=edit.patch,
            patch_complete=edit.patch_complete,
            measured=measured and replace(measured, artifacts=()),
        )

    async def checked_pass(self, earlier: Sequence[Attempt]) -> AttemptRecord | None:
        """For when time has run out: the edit that was cut off, if it has passed a check."""
        if self._checks is None or self._grading.has_judge:
            return None
        edit = await self._tools.journal.collect(self._job.lease, self._worktree)
        if not (edit and self._checks.has_passed(edit.draft)):
            return None
        await hand_in(self._tools.journal, self._mailboxes.scheduler)
        evidence = await self.check(edit, None, earlier)
        return evidence if evidence.attempt.evaluation.passed else None

    def _subject(self, draft: Draft) -> Subject:
        job = self._job
        return Subject(
            commit=draft.commit,
            goal=job.brief.goal,
            kind=job.kind,
            base_commit=job.base,
            job_id=job.lease.job_id,
            island=job.island,
            plan=self._plan,
            diff_summary=draft.diff_summary,
        )

    async def _add_profile(self) -> None:
        job = self._job
        if self._tools.has_profile and not job.brief.profile:
            base = Subject(commit=job.base, goal=job.brief.goal, kind="recheck")
            with self._deadline.paused():
                profile = await self._mailboxes.evaluator.ask(m.Profile(base))
            self._job = replace(job, brief=replace(job.brief, profile=profile))

    def _new_checks(self, work: Pass, earlier: Sequence[Attempt]) -> Checks:
        async def rejection_of(edit: Edit) -> Evaluation | None:
            try:
                return (await self.gate(edit, earlier)).draft.rejection
            except JobFailed as failed:
                raise NoResult(failed.failure.summary) from failed

        tools = CheckTools(
            repository=self._repository,
            staging=self._tools.staging,
            drafter=self._drafter,
            evaluator=self._mailboxes.evaluator,
            rework_deadline=self._deadline,
            rejection_of=rejection_of,
            subject_of=self._subject,
        )
        return Checks(self._job, work, earlier, tools)

    def _warnings(self, draft: Draft) -> list[str]:
        warnings = [draft.mishap] if draft.mishap else []
        if draft.left_out:
            warnings.append(f"Left out as by-products: {draft.left_out}")
        if self._blocked_hosts:
            warnings.append(blocked_advice("the agent", sorted(self._blocked_hosts)))
            self._blocked_hosts.clear()
        return warnings

    async def _code(self, work: Pass, plan: str, earlier: Sequence[Attempt]) -> Edit:
        """After an interruption, the next call goes on from the files as they were."""
        await self._add_profile()
        self._checks = self._new_checks(work, earlier)
        await self._grading.announce("generating", earlier)
        while True:
            async with self._tools.briefing.for_call(self._job, self._mailboxes.scheduler) as brief:
                prompt = self._coding_prompt(brief, plan, earlier)
                reply, edit = await self._code_once(work, prompt, brief, len(earlier) + 1)
            if edit and not edit.draft.unfinished:
                self._unfinished_tree = None
                return edit
            if edit:
                await self.checkpoint(edit)
                self._unfinished_tree = edit.draft.tree
                continue
            await self._forget_call()
            if not reply.was_interrupted:
                raise _agent_failed("coding", reply)

    def _coding_prompt(self, brief: Brief, plan: str, earlier: Sequence[Attempt]) -> str:
        prompts = self._tools.prompts
        task = prompts.rework(brief, plan, earlier[-1]) if earlier else prompts.coding(brief, plan)
        left_out = earlier[-1].draft.left_out if earlier else ""
        return with_addenda(task, interrupted=bool(self._unfinished_tree), left_out=left_out)

    async def _code_once(
        self, work: Pass, prompt: str, brief: Brief, attempt: int
    ) -> tuple[AgentReply, Edit | None]:
        """Runs the agent with HEAD at the base, and the change so far as a dirty diff."""
        coder, tree = self._tools.coder, self._unfinished_tree or work.start
        await self._worktree.reset(work.base, tree)
        reply, entry = await self._payer.pay_once(
            partial(self._call, coder, "coding", prompt, brief, attempt),
            coder.settings,
            "coding",
            attempt,
            Files(work=work, checkout=self._worktree.name, tree=tree),
        )
        self._unsaved = entry
        if shortage := disk.shortage(self._repository.path, least_mib=1):
            raise Parked(shortage, needs_agent=False)  # some of the agent's writes may have failed
        snapshot = await self._worktree.snapshot(self._tools.scope)
        edit = await self._drafter.after_call(work, entry.call.id, snapshot, reply)
        assert self._checks
        return reply, await self._checks.better_of(edit, reply, entry.call.id)

    async def _forget_call(self) -> None:
        entry, self._unsaved = self._unsaved, None
        if entry:
            await self._tools.journal.close(entry)

    async def _merge(self, work: Pass, donor: str) -> Edit:
        tree = await with_step(self._repository, self._job.base, donor)
        if isinstance(tree, Conflict):
            summary = f"the change of {donor[:12]} conflicts with {self._job.base[:12]}"
            summary += f" in {some_of(tree.files)}"
            raise JobFailed(Failure(reason="merge_conflict", stage="merge", summary=summary))
        words = subject_and_reasons(await self._repository.message_of(donor))
        return await self._drafter.edit(work, Snapshot(tree), "\n\n".join(filter(None, words)))

    async def _call(
        self, agent: Agent, phase: Phase, prompt: str, brief: Brief, attempt: int, tab: Tab
    ) -> AgentReply:
        call = Call(
            phase=phase,
            prompt=prompt,
            worktree=self._worktree.path,
            job_id=self._job.lease.job_id,
            attempt=attempt,
            readable=[Path(brief.memory_file)] if brief.memory_file else [],
            on_usage=tab.on_usage,
            folder=tab.folder,
        )
        if phase == "coding" and self._checks:
            async with self._checks.offered_to(call, agent, self._worktree) as call:
                reply = await agent.call(call, tab.meter)
        else:
            reply = await agent.call(call, tab.meter)
        self._blocked_hosts.update(reply.blocked_hosts)
        return reply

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


def _agent_failed(phase: Phase, reply: AgentReply) -> JobFailed:
    return JobFailed(Failure(reason="agent_failed", stage=phase, summary=reply.error))
