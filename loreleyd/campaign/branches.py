"""Makes the remote's branches what the ledger says, without harming what the user did there.

A branch moves only from where it was last seen. So a host that is slow, or was frozen, cannot put
an old `best` back, and a branch that somebody else has moved stays where it is. Nothing is pushed
that would bring back a root which the user has purged from the repository.
"""

import contextlib
from collections.abc import Mapping

import anyio

from loreleyd.campaign import health
from loreleyd.campaign.campaign import Campaign
from loreleyd.domain.errors import CampaignError
from loreleyd.git import history
from loreleyd.git.command import without_credentials
from loreleyd.git.remote import PushFailure, Remote
from loreleyd.store import epochs, refs
from loreleyd.store.refs import Unpushed
from loreleyd.store.transaction import Tx
from loreleyd.text.sanitize import printable
from loreleyd.text.words import short

Failures = dict[str, PushFailure]


async def push(
    campaign: Campaign, *, to_the_end: bool = True, skipping: Failures | None = None
) -> Failures:
    """Returns the branches that are still not what they should be, each with the cause."""
    store, failures = campaign.store, dict(skipping or {})
    async with campaign.pushing:
        while due := await store.unlocked(refs.unpushed, but=list(failures)):
            refused = await send(campaign, due)
            found = {ref.name: ref.wanted for ref in due if ref.name not in refused}
            found |= await _moved(campaign, [ref for ref in due if ref.name in refused])
            new = await store.write(_record, due, found, refused)
            failures |= new
            if any(not failure.needs_the_user for failure in new.values()):
                break  # the remote is in trouble, and the rest would fail too
            if not to_the_end and not refused:
                break  # what came meanwhile can share the next push
    return failures


async def push_for_command(campaign: Campaign, seconds: float = 60) -> dict[str, str]:
    """Why each branch that is not true is not. Somebody is waiting, so it gives up sooner."""
    reason = f"the remote did not answer within {seconds:g} s"
    with anyio.move_on_after(seconds):
        failures = await push(campaign)
        return {name: printable(failure.reason) for name, failure in failures.items()}
    return {ref.name: reason for ref in await campaign.store.once(refs.unpushed, locked=False)}


async def send(campaign: Campaign, due: list[Unpushed]) -> Failures:
    failures = {}
    for ref in due:
        try:
            if ref.wanted:
                await campaign.restore(ref.wanted)
        except (CampaignError, OSError) as error:
            failures[ref.name] = PushFailure(str(error))
    try:
        failures |= await _on_purged_roots(campaign, [r for r in due if r.name not in failures])
        wanted = {ref.name: ref.wanted for ref in due if ref.name not in failures}
        return failures | await _remote(campaign).push(wanted, {r.name: r.pushed for r in due})
    except (CampaignError, OSError) as error:
        return {ref.name: PushFailure(str(error)) for ref in due}


async def purge_of(campaign: Campaign, root: str) -> str | None:
    """What to tell the user, if the repository no longer holds this root."""
    settings, repository = campaign.settings, campaign.repository
    source = settings.campaign.repo
    # An amended commit is still there, and was not purged. But the campaign's own branches lead to
    # the root, so once it has some, a root that no ref leads to was cut off on purpose.
    has_branches = settings.remote == source and await campaign.store.unlocked(refs.any_pushed)
    holds = history.reaches if has_branches else history.has
    if await holds(repository, source, root) is not False:
        return None
    return (
        f"{without_credentials(source)} no longer holds the campaign's root, {short(root)}, and a"
        " push would bring that history back. Move the campaign onto the present history with"
        " `loreleyd rebase`, or set another campaign.name to start a new one. If the commit was"
        f" lost by mistake, fetch refs/roots/{root} from {repository.path} into a branch"
    )


async def _on_purged_roots(campaign: Campaign, due: list[Unpushed]) -> Failures:
    failures: Failures = {}
    repository = campaign.repository
    wanted = {ref.name: ref.wanted for ref in due if ref.wanted}
    for root in await campaign.store.unlocked(epochs.roots) if wanted else ():
        if await repository.has(root) and (purge := await purge_of(campaign, root)):
            built_on_it = {
                name: commit
                for name, commit in wanted.items()
                if await history.descends(repository, commit, root)
            }
            await campaign.store.write(_give_up_on, root, built_on_it, purge)
            failures |= dict.fromkeys(built_on_it, PushFailure(purge, needs_the_user=True))
    return failures


async def _give_up_on(tx: Tx, root: str, branches: Mapping[str, str], purge: str) -> None:
    """No more is spent on the present root. What an earlier one left unpushed is not needed."""
    if root == tx.state.root:
        if not tx.state.health.halt:
            health.halt(tx, purge)
        return
    for name, commit in branches.items():
        if await refs.wanted(tx, name) == commit:
            await refs.want(tx, name, None)


async def _moved(campaign: Campaign, failed: list[Unpushed]) -> dict[str, str | None]:
    """Those that another host, a push before a crash or a person has put somewhere else."""
    now = {}
    with contextlib.suppress(OSError):
        now = await _remote(campaign).read(ref.name for ref in failed) if failed else {}
    return {r.name: now[r.name] for r in failed if now.get(r.name, r.pushed) != r.pushed}


async def _record(
    tx: Tx, due: list[Unpushed], found: dict[str, str | None], refused: Failures
) -> Failures:
    """Returns the failures that stand. Any other branch that is still due is to be tried again."""
    ours, failures = dict(found), {name: why for name, why in refused.items() if name not in found}
    strange = await refs.never_sent(tx, found)
    for ref in due:
        if ref.name not in strange:
            continue
        del ours[ref.name]
        if ref.wanted is None and ref.name.startswith(tx.state.branch("job/")):
            ours[ref.name] = None  # it was only to be pruned, and is the user's now
        elif ref.name in refused:
            failures[ref.name] = PushFailure(_moved_by_hand(ref.name, found), needs_the_user=True)
    if ours and (settled := await refs.mark_pushed(tx, ours)):
        tx.emit("pushed", refs={name: ours[name] for name in settled})
    standing = {}
    for ref in due:
        if (failure := failures.get(ref.name)) and await refs.wanted(tx, ref.name) == ref.wanted:
            reason, checked_out = printable(failure.reason), failure.checked_out
            if await refs.mark_failed(tx, ref.name, reason, checked_out=checked_out):
                standing[ref.name] = failure
                if ref.error is None:
                    tx.emit("push_failed", ref=ref.name, error=reason, checked_out=checked_out)
    return standing


def _moved_by_hand(branch: str, found: Mapping[str, str | None]) -> str:
    return (
        f"{branch} is at {short(found[branch])}, where loreleyd did not put it, so it is left"
        f" alone. Rename it (`git branch -m {branch} NAME`) or delete it, and it is made anew"
    )


def _remote(campaign: Campaign) -> Remote:
    return Remote(campaign.repository, campaign.settings.remote)
