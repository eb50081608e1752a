"""The campaign's epochs in turn, with what each came to."""

from datetime import datetime

from loreleyd.domain.campaign import CampaignState
from loreleyd.domain.candidate import Candidate
from loreleyd.domain.result import Result
from loreleyd.domain.value import Metrics, Value
from loreleyd.rules.result import commit_to_merge, result_of
from loreleyd.store.transaction import Tx


class EpochRow(Value):
    number: int
    root: str
    started_at: datetime
    jobs: int  # that were queued in it
    result: Result | None


class _Stored(Value):
    started_at: datetime
    ending: CampaignState | None
    jobs: int


async def latest(tx: Tx, most: int) -> list[EpochRow]:
    """The newest first."""
    found = await tx.rows(
        _Stored,
        """
        select started_at, ending, (
            select count(*) from jobs where campaign_id = $1 and listed and epoch = epochs.number
        ) as jobs
        from epochs where campaign_id = $1 order by number desc limit $2
        """,
        most,
    )
    rows = []
    for each in found:
        state = each.ending or tx.state
        outcome = await result(tx, state)
        rows.append(EpochRow(state.epoch.number, state.root, each.started_at, each.jobs, outcome))
    return rows


async def result(tx: Tx, state: CampaignState) -> Result | None:
    """`state` is the present one, or that with which an epoch ended."""
    if (commit := commit_to_merge(state)) is None:
        return None
    sql = "select estimates from scores where campaign_id = $1 and epoch = $2 and commit = $3"
    estimates: Metrics | None = await tx.value(sql, state.epoch.number, commit)
    return result_of(state, Candidate(commit=commit, estimates=estimates))
