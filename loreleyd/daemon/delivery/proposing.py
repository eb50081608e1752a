"""`propose`, from the campaign's result to branches on the tip. It calls no agent."""

from collections.abc import Sequence
from datetime import UTC, datetime

from msgspec.structs import replace

from actors.workbench import Workbench, Workbenches
from loreleyd.campaign.campaign import Campaign
from loreleyd.campaign.proposing import branches
from loreleyd.campaign.proposing.bundles import bundles_of
from loreleyd.campaign.proposing.selection import Kept, select
from loreleyd.campaign.proposing.source import Authored, Source, source_of
from loreleyd.campaign.proposing.trimming import trimmed
from loreleyd.daemon.delivery.commits import ProposalCommits
from loreleyd.daemon.delivery.tip import announce, require_sound
from loreleyd.daemon.delivery.tip_trials import TipTrials
from loreleyd.domain.errors import WrongState
from loreleyd.domain.proposal import Dropped, Proposal
from loreleyd.domain.verification import Verification
from loreleyd.git.combining import merged_changes
from loreleyd.git.edits import Edits
from loreleyd.git.upstream import Committer, branch_named
from loreleyd.rules.upstream import tip_revision
from loreleyd.text.words import count, one_line, short


async def propose(
    campaign: Campaign, workbenches: Workbenches, onto: str | None, without: Sequence[str]
) -> Proposal:
    settings, repository = campaign.settings, campaign.repository
    source = await campaign.store.unlocked(source_of, without)
    revision = onto or tip_revision(settings, source.state)
    tip = await workbenches.fetch(revision, source.state.root)
    for commit in source.changes:
        await campaign.restore(commit)
    changes = [each.change for each in source.changes.values()]
    merged = await merged_changes(repository, source.state.root, tip, changes)
    dropped = dict.fromkeys(merged, "the tip has it already")
    dropped |= {c: each.why_left_out for c, each in source.changes.items() if each.why_left_out}
    proposal = Proposal(
        onto=tip,
        onto_branch=await branch_named(repository, settings.campaign.repo, revision),
        source=source.commit,
        created_at=datetime.now(UTC),
    )
    if steps := [commit for commit in source.changes if commit not in dropped]:
        async with workbenches.on(tip) as bench:
            await require_sound(campaign, bench)
            trials = TipTrials(bench, source.state)
            await announce(campaign, f"measuring {count(len(steps), 'change')}, leaving each out")
            kept, reasons = await select(trials, steps)
            dropped |= reasons
            if kept:
                proposal = await _with_changes(campaign, bench, trials, source, kept, proposal)
    told = [Dropped(a.job, a.title, dropped[c]) for c, a in source.changes.items() if c in dropped]
    proposal = replace(proposal, dropped=tuple(told))
    await branches.publish(campaign, proposal)
    return proposal


async def _with_changes(
    campaign: Campaign,
    bench: Workbench,
    trials: TipTrials,
    source: Source,
    kept: Kept,
    proposal: Proposal,
) -> Proposal:
    repository = campaign.repository
    authors = await _trim(campaign, trials, {step: source.changes[kept[step]] for step in kept})
    files = {
        step: [each.path for each in await repository.changes(f"{step}^", step)] for step in authors
    }
    await announce(campaign, f"trying {count(len(authors), 'change')} alone on {short(bench.tip)}")
    bundles = await bundles_of(trials, list(authors), files)
    committer = await Committer.of(repository, campaign.settings.campaign.repo)
    commits = ProposalCommits(repository, committer, trials, source.state, bundles, authors)
    if why := await trials.failure([step for bundle in bundles for step in bundle.steps]):
        raise WrongState(f"nothing is proposed: as a whole, {why}")
    whole = await commits.stack(tuple(range(len(bundles))))
    await announce(campaign, "verifying the whole")
    verification = await trials.verification(whole)
    _refuse_if_disproved(verification)
    return replace(
        proposal,
        branch=source.state.branch("proposal"),
        commit=whole,
        gain=verification.gain if verification else None,
        interval=verification.interval if verification else None,
        verification=verification,
        changes=tuple([await commits.change(number) for number in range(len(bundles))]),
    )


async def _trim(
    campaign: Campaign, trials: TipTrials, authors: dict[str, Authored]
) -> dict[str, Authored]:
    """What a judge has graded stays whole, since its verdict is on all of it."""
    settings = campaign.settings
    for step, author in () if settings.judge else list(authors.items()):
        await announce(campaign, f"looking for padding in: {author.title}")
        edits = Edits(campaign.repository, f"{step}^", step)
        new = await trimmed(trials, list(authors), step, edits, settings.search.measure_seconds)
        authors = {new if each == step else each: its for each, its in authors.items()}
    return authors


def _refuse_if_disproved(result: Verification | None) -> None:
    if result is None:
        return
    why = result.root_failure or next((each.failure for each in result.finalists), None)
    if why or result.verdict == "regressed":
        raise WrongState(
            "nothing is proposed, since the whole failed its verification:"
            f" {one_line(why or 'it is worse than the tip')}. `--without JOB` leaves a change out"
        )
