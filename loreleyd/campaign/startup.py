"""What a daemon settles with the stored campaign when it starts."""

import shlex

import structlog
from msgspec.structs import replace

from loreleyd.campaign import epochs, health, queue, rebasing, recovery, spending
from loreleyd.campaign.campaign import Campaign
from loreleyd.campaign.measuring import checks
from loreleyd.domain.budget import Budget, Limits
from loreleyd.domain.campaign import CampaignState, Epoch
from loreleyd.domain.errors import UsageError, WrongState
from loreleyd.git.repository import Repository
from loreleyd.git.upstream import branch_named
from loreleyd.rules import caps
from loreleyd.rules.epochs import changed_parts, needs_new_epoch
from loreleyd.rules.measuring.determinism import noisy_at_baseline
from loreleyd.settings.root import Settings
from loreleyd.store import archive, candidates, hosts, jobs
from loreleyd.store.database import Database, Store
from loreleyd.store.hosts import Host
from loreleyd.store.transaction import Tx
from loreleyd.text.words import short

log = structlog.get_logger()


async def find_or_create(database: Database, repository: Repository, settings: Settings) -> Store:
    """Creating a campaign pins its root."""
    own = settings.campaign
    if found := await database.find(own.name):
        return found
    epoch = Epoch(
        root=await repository.fetch_root(own.repo, own.root), objectives=settings.ranked_by
    )
    budget = Budget(limits=_limits(settings))
    return await database.create(
        CampaignState(name=own.name, goal=own.goal, epoch=epoch, budget=budget)
    )


async def pin_root(campaign: Campaign, *, may_differ: bool = False) -> str:
    """Fetches the root. It may move until a baseline stands, so that a failure can be mended."""
    own, store = campaign.settings.campaign, campaign.store
    if await store.unlocked(root_may_move):
        await store.write(_move_root, await campaign.repository.fetch_root(own.repo, own.root))
    root = (await store.state()).root
    if not await campaign.repository.has(root):
        await campaign.repository.fetch_root(own.repo, root)
    await _check_origin(campaign, may_differ=may_differ)
    return root


async def _check_origin(campaign: Campaign, *, may_differ: bool) -> None:
    """A `campaign.root` that has been edited must name the commit that the campaign is on."""
    own, repository = campaign.settings.campaign, campaign.repository
    state = await campaign.store.state()
    if state.upstream.asked == own.root:
        return
    if state.upstream.asked is not None:
        named = await repository.fetch_root(own.repo, own.root)
        if named not in (state.root, state.upstream.moving_to):
            if may_differ:
                return
            raise UsageError(
                f"campaign.root was {state.upstream.asked!r} and is now {own.root!r}, but the"
                f" campaign is on {short(state.root)}; `loreleyd rebase {shlex.quote(own.root)}`"
                " moves it there with its gains, and a new name starts afresh"
            )
    branch = await branch_named(repository, own.repo, own.root)
    await campaign.store.write(rebasing.note_origin, own.root, branch)


async def root_may_move(tx: Tx) -> bool:
    measuring = await hosts.alive(tx) and await jobs.all_open(tx)
    has_begun = tx.state.epoch.baseline or await candidates.exist(tx)
    return not (has_begun or measuring)


async def _move_root(tx: Tx, root: str) -> None:
    if root != tx.state.root and await root_may_move(tx):
        for job in await jobs.all_open(tx):
            if job.kind == "baseline":
                await queue.cancel(tx, job)
        await candidates.save_root_embedding(tx, None)
        epochs.move_root(tx, root)


async def join(tx: Tx, campaign: Campaign, host: Host, *, rescore: bool) -> None:
    settings = campaign.settings
    if host.only_measures and not (tx.state.epoch.baseline or tx.state.epoch.number > 1):
        raise WrongState("there is no baseline to compare with yet; `loreleyd run` takes it")
    changed = changed_parts(tx.state.epoch.fingerprints, host.fingerprints)
    new_epoch = needs_new_epoch(
        changed,
        rescore=rescore,
        has_candidates=tx.state.counters.candidates > 0,
        has_other_hosts=bool(await hosts.alive(tx) - {host.id}),
    )
    await recovery.join(tx, host)
    if not host.only_measures:  # that leaves the limits, and all else, as the last daemon set them
        if changed or rescore:  # a host that is only out of touch must not record by the old rules
            await recovery.reclaim_lapsed(tx)
        if new_epoch:
            await epochs.begin_next(tx)
        _adopt(tx, settings, host)
    # The first release ranked noisy metrics by single runs, and offered cells in a later step.
    await checks.treat_as_noisy(tx, campaign, noisy_at_baseline(tx.state.epoch))
    if changed and not new_epoch:
        await campaign.archive.rebuild(tx)
    for waiting in await archive.not_considered(tx):
        await campaign.archive.offer(tx, waiting)


def _adopt(tx: Tx, settings: Settings, host: Host) -> None:
    tx.update(goal=settings.campaign.goal)
    epochs.adopt(tx, settings.ranked_by, host.fingerprints)
    _set_limits(tx, settings)
    health.set_idle(tx, None)
    if tx.state.epoch.baseline is None:
        health.lift_halt(tx)  # trying the baseline again costs nothing


def _set_limits(tx: Tx, settings: Settings) -> None:
    own, budget = settings.campaign, tx.state.budget
    stated = {name: getattr(own, name) for name in caps.NAMES if name in own.model_fields_set}
    holding = caps.caps_after_start(
        held={name: getattr(budget.limits, name) for name in caps.NAMES},
        flags=settings.flagged_caps,
        settings=stated,
        settings_before=budget.stated_caps,
    )
    for name, cap in holding.items():
        if name not in settings.flagged_caps and cap != stated.get(name):
            how = "--max-cost-usd" if name == "max_cost_usd" else f"campaign.{name}"
            log.warning(
                f"{name} stays at {cap:g} from an earlier start; to change that, give {how}"
                ' a number or "none"'
            )
    spending.set_limits(tx, replace(_limits(settings), **holding), stated)


def _limits(settings: Settings) -> Limits:
    own = settings.campaign
    reserved = [phase.max_call_cost_usd for phase in settings.phases if phase.max_call_cost_usd]
    return Limits(
        max_jobs=own.max_jobs,
        patience=own.patience,
        max_cost_usd=own.max_cost_usd,
        max_tokens=own.max_tokens,
        max_hours=own.max_hours,
        max_call_cost_usd=max(reserved, default=None),
    )
