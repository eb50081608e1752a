"""What a daemon settles with the stored campaign when it starts."""

import structlog

from loreleyd.campaign import recovery, verification
from loreleyd.campaign.campaign import Campaign
from loreleyd.domain.budget import Limits
from loreleyd.domain.errors import UsageError, WrongState
from loreleyd.git.repository import Repository
from loreleyd.settings.root import Settings
from loreleyd.store import archive, attempts, candidates, hosts, jobs, refs
from loreleyd.store.database import Database, Store
from loreleyd.store.hosts import Host
from loreleyd.store.jobs import LISTED_KINDS, NewJob
from loreleyd.store.state import State
from loreleyd.store.transaction import Tx

log = structlog.get_logger()


async def find_or_create(database: Database, repository: Repository, settings: Settings) -> Store:
    """Creating a campaign pins its root."""
    own = settings.campaign
    return await database.find(own.name) or await database.create(
        State(
            name=own.name,
            root=await repository.fetch_root(own.repo, own.root),
            goal=own.goal,
            objectives=settings.directions,
            limits=_limits(settings),
        )
    )


async def read_state(tx: Tx) -> State:
    return tx.state


async def pin_root(campaign: Campaign) -> str:
    """Fetches the root. It may move until a baseline stands, so that a failure can be mended."""
    own, store = campaign.settings.campaign, campaign.store
    if await store.unlocked(_root_may_move):
        await store.write(_move_root, await campaign.repository.fetch_root(own.repo, own.root))
    root = (await store.unlocked(read_state)).root
    if not await campaign.repository.has(root):
        await campaign.repository.fetch_root(own.repo, root)
    return root


async def _root_may_move(tx: Tx) -> bool:
    measuring = await hosts.alive(tx) and await jobs.all_open(tx)
    return not (
        tx.state.baseline or tx.state.last_candidate or measuring or await candidates.exist(tx)
    )


async def _move_root(tx: Tx, root: str) -> None:
    if root != tx.state.root and await _root_may_move(tx):
        for job in await jobs.all_open(tx):
            if job.kind == "baseline":
                await jobs.cancel(tx, job.id)
        await candidates.save_root_embedding(tx, None)
        tx.state.root = root


async def join(tx: Tx, campaign: Campaign, host: Host, *, rescore: bool) -> None:
    state, settings, fingerprints = tx.state, campaign.settings, host.fingerprints
    if host.only_measures and (obstacle := verification.obstacle(state)):
        raise WrongState(obstacle)
    changed = {
        part for part, now in fingerprints.items() if state.fingerprints.get(part, now) != now
    }
    # Until a candidate has passed, there is only the baseline to take again.
    has_scores = state.last_candidate > 0
    if (changed or rescore) and await hosts.alive(tx) - {host.id}:
        raise UsageError(
            f"other hosts are running this campaign, and this one's {' and '.join(sorted(changed))}"
            " settings differ from theirs; give it the same files, or stop them first"
            if changed
            else "stop the campaign's other hosts before a rescore"
        )
    if "judge" in changed and has_scores:
        raise UsageError(
            "the judge's criteria or model changed, and its scores are objectives; restore them, or"
            " start a campaign with a new name (its root may be this one's best commit)"
        )
    if (differing := sorted(changed - {"search"})) and has_scores and not rescore:
        raise UsageError(
            f"the {' and the '.join(differing)} changed since the stored scores were measured;"
            " `loreleyd run --rescore` evaluates the archive again, and a new name starts afresh"
        )

    if host.only_measures:  # it leaves the limits, and all else, as the last daemon set them
        await recovery.join(tx, host)
        return
    if state.limits.max_cost_usd and not settings.campaign.max_cost_usd:
        log.warning(f"max_cost_usd was ${state.limits.max_cost_usd:g}, and this start sets no cap")
    state.goal, state.objectives = settings.campaign.goal, settings.directions
    state.limits, state.fingerprints, state.idle = _limits(settings), dict(fingerprints), None
    await recovery.join(tx, host)
    if changed or rescore:  # a host that is only out of touch must not record by the old rules
        await recovery.reclaim_lapsed(tx)
    if differing or rescore:
        await _rescore(tx)
    elif changed:
        await campaign.archive.rebuild(tx)
    if state.baseline is None:
        state.halt = None  # trying the baseline again costs nothing


async def _rescore(tx: Tx) -> None:
    state, open_jobs = tx.state, await jobs.all_open(tx)
    commits = [row.commit for row in await archive.members(tx)]
    commits += [row.commit for row in await archive.waiting(tx)]
    commits += [job.base_commit for job in open_jobs if job.kind in ("rescore", "duel")]
    for job in open_jobs:
        if job.kind not in LISTED_KINDS:
            await jobs.cancel(tx, job.id)
    await candidates.forget_scores(tx, "an earlier evaluator scored it")
    await attempts.forget_trees(tx)
    await archive.unseat(tx, commits, "not_applicable", "it waits to be rescored")
    await archive.save_projection(tx, None)
    if state.verification:
        await refs.want(tx, state.branch("verified"), None)
    state.baseline = state.verification = state.leader = None
    state.offered = state.verified_at_candidate = 0
    for commit in dict.fromkeys(commits):
        if commit != state.root:
            await jobs.add(tx, NewJob(kind="rescore", base_commit=commit))


def _limits(settings: Settings) -> Limits:
    own = settings.campaign
    phases = [settings.agent, settings.agent.for_planning, settings.judging]
    reserved = [phase.max_call_cost_usd for phase in phases if phase and phase.max_call_cost_usd]
    return Limits(
        max_jobs=own.max_jobs,
        patience=own.patience,
        max_cost_usd=own.max_cost_usd,
        max_tokens=own.max_tokens,
        max_hours=own.max_hours,
        max_call_cost_usd=max(reserved, default=None),
    )
