"""The result that a proposal takes apart."""

from collections.abc import Sequence
from uuid import UUID

from loreleyd.campaign import names
from loreleyd.domain.campaign import CampaignState
from loreleyd.domain.candidate import Change
from loreleyd.domain.errors import Invalid, WrongState
from loreleyd.domain.value import Value
from loreleyd.rules.carrying import is_banned
from loreleyd.store import candidates
from loreleyd.store.transaction import Tx
from loreleyd.text.commit_message import subject_and_reasons
from loreleyd.text.words import short


class Authored(Value, kw_only=True):
    change: Change
    job: UUID
    title: str
    reasons: str
    why_left_out: str | None


class Source(Value, kw_only=True):
    state: CampaignState
    commit: str
    changes: dict[str, Authored]  # by commit, in order


async def source_of(tx: Tx, without: Sequence[str]) -> Source:
    """The best commit, unless a verification has measured that and preferred another."""
    state, lineage = tx.state, await candidates.lineage(tx)
    commit, verdict = state.leader, state.standing.verification
    if verdict and verdict.verdict == "improved":
        commit = verdict.commit if commit in [f.commit for f in verdict.finalists] else commit
    if state.is_being_rebuilt:
        raise WrongState("git has yet to carry changes over to the best; `loreleyd run` does that")
    if commit is None or commit == state.root:
        raise WrongState("there is nothing to propose: no commit is better than the root")
    changes = lineage.changes(commit)
    # A merge's job stands for its donor's change.
    by_job = {each.job_id: each.donor or each.commit for each in lineage}
    unwanted = set()
    for prefix in without:
        job = await names.job_id(tx, prefix)
        if by_job.get(job) not in [change.commit for change in changes]:
            raise Invalid(f"job {short(job)} made none of the changes in {short(commit)}")
        unwanted.add(by_job[job])
    reports = await candidates.reports(tx, [change.commit for change in changes])

    def authored(change: Change) -> Authored:
        assert change.job_id is not None
        title, reasons = subject_and_reasons(reports[change.commit])
        why = (
            f"it is {lineage[change.commit].lifecycle}"
            if is_banned(lineage, change.commit)
            else None
        )
        return Authored(
            change=change,
            job=change.job_id,
            title=title or subject_and_reasons(state.goal)[0] or "Change",
            reasons=reasons,
            why_left_out="it was left out on request" if change.commit in unwanted else why,
        )

    return Source(state=state, commit=commit, changes={c.commit: authored(c) for c in changes})
