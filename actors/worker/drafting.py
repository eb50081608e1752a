"""Turns a snapshot of a worktree into a commit, with all that is stored of it."""

from datetime import datetime
from uuid import UUID

from msgspec.structs import replace

from loreleyd.domain.attempt import Draft, Edit
from loreleyd.domain.usage import AgentReply
from loreleyd.domain.value import Value
from loreleyd.git.checkout import Snapshot
from loreleyd.git.repository import Repository
from loreleyd.git.scope import excess_of
from loreleyd.settings.scope import ScopeSettings
from loreleyd.text.commit_message import message, subject_and_reasons
from loreleyd.text.sanitize import printable


class Pass(Value, kw_only=True):
    """One go at a job's files."""

    job_id: UUID
    base: str
    title: str  # for a commit that has no report
    started_at: datetime
    start: str | None = None  # the tree that its attempt began with, if not the base's
    donor: str | None = None


class Checked(Value, kw_only=True):
    """A tree that passed `loreleyd-check`."""

    tree: str
    number: int


class Drafter:
    def __init__(self, repository: Repository, scope: ScopeSettings) -> None:
        self._repository = repository
        self._scope = scope

    async def after_call(
        self, work: Pass, call_id: UUID, snapshot: Snapshot, reply: AgentReply | None
    ) -> Edit | None:
        """None if the agent neither finished nor left anything. No `reply` means it was cut off."""
        if reply and reply.status == "ok":
            return await self.edit(work, snapshot, reply.report, call_id=call_id)
        is_unchanged = snapshot.tree == (work.start or await self._repository.tree_of(work.base))
        if is_unchanged or snapshot.oversized:
            return None
        if reply is None or reply.was_interrupted:
            return await self.edit(work, snapshot, work.title, call_id=call_id, unfinished=True)
        mishap = f"This is what the agent left without finishing: {reply.error}"
        return await self.edit(work, snapshot, work.title, call_id=call_id, mishap=mishap)

    async def from_check(
        self, work: Pass, call_id: UUID, checked: Checked, reply: AgentReply | None
    ) -> Edit:
        """For a call that did not end on its best tree. No `reply` means it was cut off."""
        note, report = f"This is the tree that passed check {checked.number}.", work.title
        if reply and reply.status == "ok":
            note += " The agent ended on something worse."
            report += f"\n\nThe report below is of a later variant, not kept.\n\n{reply.report}"
        else:
            note += f" The agent did not finish: {reply.error if reply else 'it was stopped'}"
        return await self.edit(work, Snapshot(checked.tree), report, call_id=call_id, mishap=note)

    async def edit(
        self,
        work: Pass,
        snapshot: Snapshot,
        report: str,
        *,
        call_id: UUID | None = None,
        unfinished: bool = False,
        mishap: str = "",
    ) -> Edit:
        """Commits exactly the snapshot's tree in the private repository."""
        excess = await excess_of(self._repository, self._scope, work.base, snapshot.tree)
        draft = Draft(
            commit=await self._repository.commit(snapshot.tree, work.base, _message(work, report)),
            tree=snapshot.tree,
            report=report,
            diff_summary="",
            started_at=work.started_at,
            problems=(*snapshot.problems, excess) if excess else snapshot.problems,
            oversized=snapshot.oversized or bool(excess),
            call_id=call_id,
            unfinished=unfinished,
            mishap=mishap,
            left_out=snapshot.left_out,
        )
        return await self.packed(work.base, draft)

    async def packed(self, base: str, draft: Draft) -> Edit:
        if draft.oversized:
            return Edit(draft=draft, patch_complete=False)
        diff = await self._repository.diff(base, draft.tree)
        return Edit(
            draft=replace(draft, diff_summary=printable(diff.summary)),
            pack=await self._repository.pack(base, draft.commit),
            patch=diff.patch,
            patch_complete=diff.complete,
        )


def _message(work: Pass, report: str) -> str:
    subject, reasons = subject_and_reasons(report)
    donor = [f"Loreleyd-Donor: {work.donor}"] if work.donor else []
    return message(subject or work.title, reasons, jobs=[work.job_id], more=donor)
