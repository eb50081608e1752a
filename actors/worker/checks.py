"""The checks that an agent asks for during one attempt, and the best tree that passed one.

They are advice: nothing of them enters the ledger but the evaluation of the tree that becomes the
attempt. Its gain is measured again from the beginning once it is published, since the best of
several noisy tries tends to be a lucky one. A crash loses all but which tree was the best.
"""

import contextlib
import hashlib
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from uuid import UUID

import structlog
from msgspec.structs import replace

from actors import messages as m
from actors.runtime import ActorCrashed, Mailbox, RequestFailed
from actors.worker.drafting import Checked, Drafter, Pass
from actors.worker.journal import note_best_check
from actors.worker.rounds import after_round
from loreleyd.agents.agent import Agent, Call
from loreleyd.agents.check import wording
from loreleyd.agents.check.desk import Answer, Desk, Task
from loreleyd.domain.assignment import Assignment
from loreleyd.domain.attempt import Attempt, Draft, Edit
from loreleyd.domain.comparison import Comparison
from loreleyd.domain.evaluation import Evaluation, Subject
from loreleyd.domain.objectives import Objectives
from loreleyd.domain.usage import AgentReply
from loreleyd.git.checkout import Checkout
from loreleyd.git.command import GitError
from loreleyd.git.repository import Repository
from loreleyd.git.staging import Staging
from loreleyd.rules import tries
from loreleyd.rules.by_products import FOLDER_MARKS
from loreleyd.rules.tries import Try
from loreleyd.system.deadline import Deadline

log = structlog.get_logger()

# Patches that differ only in by-products use up no check, so reading them needs its own bound.
PATCHES_FOR_A_CHECK = 4


class NoResult(Exception):
    """A check came to nothing, through no fault of the tree."""


_TROUBLES = (NoResult, GitError, OSError, ActorCrashed, RequestFailed)


@dataclass(kw_only=True)
class CheckTools:
    """What checking needs from the job's own steps, so that both treat a tree alike."""

    repository: Repository
    staging: Staging
    drafter: Drafter
    evaluator: Mailbox
    rework_deadline: Deadline
    rejection_of: Callable[[Edit], Awaitable[Evaluation | None]]
    subject_of: Callable[[Draft], Subject]


class Checks:
    def __init__(
        self, job: Assignment, work: Pass, earlier: Sequence[Attempt], tools: CheckTools
    ) -> None:
        self._left = job.brief.checks
        self._job = job
        self._work = work
        self._tools = tools
        self._call_folder: Path | None = None
        self._objectives = Objectives(job.brief.objectives, job.brief.limits)
        self._patches_left = PATCHES_FOR_A_CHECK * self._left
        self._trees_of_patches: dict[tuple[str, bytes], str] = {}
        self._evaluations: dict[str, Evaluation] = {}  # this and the next two are by tree
        self._passed: dict[str, Try] = {}
        self._failed = {attempt.draft.tree: attempt.evaluation for attempt in earlier}

    def evaluation_of(self, tree: str) -> Evaluation | None:
        return self._evaluations.get(tree)

    def has_passed(self, draft: Draft) -> bool:
        return draft.tree in self._passed and not draft.problems

    @contextlib.asynccontextmanager
    async def offered_to(self, call: Call, agent: Agent, worktree: Checkout) -> AsyncIterator[Call]:
        """Gives the call `loreleyd-check`."""
        if not self._job.brief.checks:
            yield call
            return
        start, timeout = worktree.tree, Deadline()
        assert call.folder and start
        self._call_folder = call.folder
        desk = Desk(call.folder / "check", lambda patch: self._answer(start, patch, timeout))
        task = Task(
            worktree=str(worktree.path),
            start=start,
            objects=str(self._tools.repository.objects),
            excluded=worktree.excluded,
            set_aside=agent.project_files,
            folder_marks=FOLDER_MARKS,
        )
        async with desk.open(task, worktree.index):
            writable = [*call.writable, desk.requests]
            yield replace(call, programs=desk.folder, writable=writable, timeout=timeout)

    async def better_of(self, edit: Edit | None, reply: AgentReply, call_id: UUID) -> Edit | None:
        """What the call left, unless a tree that passed a check is to be the attempt."""
        best, finished = self._best, reply.status == "ok"
        if best is None or (finished and edit and self._is_tree_of(best, edit)):
            return edit
        if finished and edit and edit.draft.tree == await self._base_tree():
            if not tries.is_worth_more_than_nothing(best, self._objectives):
                return edit
        elif edit:
            last = await self._closing_check(edit)
            if not tries.replaces(best, last, self._objectives, finished=finished):
                return replace(edit, draft=replace(edit.draft, unfinished=False))
        return await self._tools.drafter.from_check(self._work, call_id, _checked(best), reply)

    @property
    def _best(self) -> Try | None:
        return tries.best_of(self._passed.values(), self._objectives)

    def _is_tree_of(self, best: Try, edit: Edit) -> bool:
        return edit.draft.tree == best.tree and not edit.draft.problems

    async def _base_tree(self) -> str:
        return await self._tools.repository.tree_of(self._work.base)

    async def _closing_check(self, edit: Edit) -> Try | None:
        if edit.draft.problems:
            return None
        if not self._knows(edit.draft.tree):
            with contextlib.suppress(*_TROUBLES), self._tools.rework_deadline.paused():
                await self._check(edit, self._job.brief.checks + 1)
        return self._passed.get(edit.draft.tree)

    async def _answer(self, start: str, patch: bytes, timeout: Deadline) -> Answer:
        key = start, hashlib.sha256(patch).digest()
        if key in self._trees_of_patches:
            return self._answer_on(self._trees_of_patches[key])
        if not (self._left and self._patches_left):
            return Answer(passed=False, summary=wording.NONE_LEFT, checks_left=0)
        self._patches_left -= 1
        try:
            with timeout.paused(), self._tools.rework_deadline.paused():
                snapshot = await self._tools.staging.snapshot(self._work.base, start, patch)
                edit = await self._tools.drafter.edit(self._work, snapshot, self._work.title)
                if edit.draft.problems:  # then the tree is not all of the change
                    self._left -= 1
                    rejection = await self._tools.rejection_of(edit)
                    assert rejection
                    return self._refusal(wording.failure_in_words(rejection))
                if not self._knows(snapshot.tree):
                    self._left -= snapshot.tree != await self._base_tree()
                    await self._check(edit, self._job.brief.checks - self._left)
        except _TROUBLES as error:
            log.warning("a check gave no result", job=str(self._work.job_id), why=str(error))
            return self._refusal(wording.TROUBLE)
        self._trees_of_patches[key] = snapshot.tree
        return self._answer_on(snapshot.tree)

    def _knows(self, tree: str) -> bool:
        return tree in self._passed or tree in self._failed

    async def _check(self, edit: Edit, number: int) -> None:
        tools, brief, tree = self._tools, self._job.brief, edit.draft.tree
        if rejection := await tools.rejection_of(edit):
            self._failed[tree] = rejection
            return
        subject = tools.subject_of(edit.draft)
        evaluation = self._evaluations.get(tree) or await tools.evaluator.ask(m.Evaluate(subject))
        if evaluation.outcome not in ("passed", "candidate_failed"):
            raise NoResult(evaluation.summary)
        self._evaluations[tree] = evaluation
        if not evaluation.passed:
            self._failed[tree] = evaluation
            return
        comparison = Comparison(commit=subject.commit, against=self._work.base)
        while True:  # noted after each round, so that it counts if the call dies meanwhile
            self._passed[tree] = tries.try_of(
                tree,
                number,
                evaluation.metrics,
                comparison,
                objectives=self._objectives,
                noisy=brief.noisy,
                base=brief.base_metrics,
                root=brief.baseline_metrics,
            )
            assert self._call_folder and self._best
            note_best_check(self._call_folder, _checked(self._best))
            is_comparable = any(name in brief.base_metrics for name in brief.noisy)
            if not (is_comparable and tries.wants_round(comparison, self._job.measure_seconds)):
                return
            comparison = await after_round(
                tools.evaluator, comparison, brief.goal, self._objectives
            )

    def _answer_on(self, tree: str) -> Answer:
        if tree in self._failed:
            return self._refusal(wording.failure_in_words(self._failed[tree]))
        passed, primary = self._passed[tree], self._objectives.primary
        gain = passed.gains.get(primary.name) if primary else None
        return Answer(
            passed=True,
            summary=wording.pass_in_words(
                passed, self._best or passed, self._job.brief.base_metrics
            ),
            gain=gain.gain if gain else None,
            interval=gain.interval if gain else None,
            checks_left=self._left,
        )

    def _refusal(self, summary: str) -> Answer:
        return Answer(passed=False, summary=summary, checks_left=self._left)


def _checked(best: Try) -> Checked:
    return Checked(tree=best.tree, number=best.number)
