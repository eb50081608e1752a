"""The result that a proposal takes apart."""

from collections.abc import Sequence
from uuid import UUID

from loreleyd.campaign import names
from loreleyd.domain.campaign import CampaignState
from loreleyd.domain.candidate import Change
from loreleyd.domain.errors import Invalid, WrongState
from loreleyd.domain.value import Value
from loreleyd.rules.carrying import is_banned
from loreleyd.rules.result import commit_to_merge
from loreleyd.store import candidates
from loreleyd.store.read_models.titles import titles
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
    state, lineage = tx.state, await candidates.lineage(tx)
    commit = commit_to_merge(state)
    if state.is_being_rebuilt:
        raise WrongState("git has yet to carry changes over to the best; `loreleyd run` does that")
    if commit is None:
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
    named = await titles(tx, (change.job_id for change in changes))

    def authored(change: Change) -> Authored:
        assert change.job_id is not None
        why = (
            f"it is {lineage[change.commit].lifecycle}"
            if is_banned(lineage, change.commit)
            else None
        )
        return Authored(
            change=change,
            job=change.job_id,
            title=named[change.job_id],
            reasons=subject_and_reasons(reports[change.commit])[1],
            why_left_out="it was left out on request" if change.commit in unwanted else why,
        )

    return Source(state=state, commit=commit, changes={c.commit: authored(c) for c in changes})
