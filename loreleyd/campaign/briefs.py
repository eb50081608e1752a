"""Gathers what a worker needs for a job that it has just claimed, and again before each call."""

from collections.abc import Sequence

from msgspec.structs import replace

from loreleyd.campaign.campaign import Campaign
from loreleyd.domain.assignment import Assignment
from loreleyd.domain.attempt import Progress
from loreleyd.domain.brief import Brief, Precedent
from loreleyd.domain.candidate import Candidate
from loreleyd.domain.job import Job, Lease
from loreleyd.domain.memory import Idea
from loreleyd.domain.value import Metrics
from loreleyd.rules.duplication import free_rank
from loreleyd.rules.measuring.comparing import RECENT_COMPARISONS
from loreleyd.rules.measuring.outlook import smallest_gain_now
from loreleyd.settings.root import Settings
from loreleyd.store import attempts, candidates, comparisons, hints, jobs
from loreleyd.store.read_models import base_artifacts, precedents
from loreleyd.store.transaction import Tx


async def assemble(
    tx: Tx, settings: Settings, job: Job, lease: Lease, progress: Progress
) -> Assignment:
    assert job.kind in ("seed", "evolution", "merge", "manual")
    assert tx.state.epoch.baseline is not None
    baseline, at_root = tx.state.epoch.baseline.evaluation, job.base_commit == tx.state.root
    base = await candidates.get(tx, job.base_commit)
    failed = await attempts.last_with_diff(tx, job.continues) if job.continues else None

    brief = settings.brief
    brief = replace(
        brief,
        goal=job.goal or brief.goal,
        criteria=brief.criteria if job.criteria is None else job.criteria,
        root=tx.state.root,
        noisy=tx.state.epoch.noisy,
        baseline_metrics=baseline.metrics,
        base_metrics=_comparable_metrics(tx, base),
        capsule=baseline.capsule if at_root else None,
        artifacts=await base_artifacts.visible_to_agents(tx, base.tree) if base else (),
    )
    if failed:
        capsule = failed.document.evaluation.capsule
        brief = replace(
            brief, capsule=capsule if capsule and capsule.safe else None, continued=True
        )
    # Where the task is to mend a failure or to redo a change, there are no places to share out.
    if job.kind in ("seed", "evolution") and brief.objectives and not (brief.capsule or job.goal):
        brief = replace(brief, rank=free_rank(await jobs.undecided(tx, job)))
        if brief.rank != job.rank:
            await jobs.set_rank(tx, job.id, brief.rank)
    return Assignment(
        lease=lease,
        kind=job.kind,
        base=job.base_commit,
        brief=brief,
        island=job.island,
        agent=job.agent,
        measure_seconds=settings.search.measure_seconds,
        donor=job.donor_commit,
        continued=failed.edit if failed else None,
        only_evaluates=job.only_evaluates,
        pack=await jobs.pack_of(tx, job.id) if progress.draft or job.planned else None,
        progress=replace(
            progress, attempts=await attempts.of_job(tx, job.id) if job.planned else ()
        ),
    )


async def updated(tx: Tx, campaign: Campaign, lease: Lease, brief: Brief) -> Brief:
    """Adds all that can change while a job runs. It only reads, and so needs no lock."""
    job, epoch = await jobs.get(tx, lease.job_id), tx.state.epoch
    ideas = await campaign.memory.recall(tx, job.base_commit)
    if job.kind == "seed":  # it is to find its own way, so it sees no scores
        ideas = tuple(replace(idea, gain=None) for idea in ideas)
    brief = replace(brief, ideas=ideas, hints=tuple(h.text for h in await hints.all_given(tx)))
    if epoch.noisy:
        recent = await comparisons.latest(tx, ["change", "headline"], RECENT_COMPARISONS)
        seconds = campaign.settings.search.measure_seconds
        smallest = smallest_gain_now(epoch, recent, brief.base_metrics, seconds)
        brief = replace(brief, smallest_gain=smallest)
    if job.kind != "manual":
        brief = replace(brief, under_way=await precedents.under_way(tx, job.id))
    if job.kind == "evolution":
        inspirations = await precedents.inspirations(tx, job.inspirations)
        brief = replace(
            brief,
            inspirations=_not_left_to_git(inspirations, ideas),
            tried=await precedents.tried_in_vain(tx, job.base_commit),
        )
    return brief


def _not_left_to_git(
    inspirations: Sequence[Precedent], ideas: Sequence[Idea]
) -> tuple[Precedent, ...]:
    places = {idea.commit: idea.whereabouts for idea in ideas}
    placed = ((each, places.get(each.donor or each.commit)) for each in inspirations)
    return tuple(
        replace(each, is_held=place == "held") for each, place in placed if place != "merging"
    )


def _comparable_metrics(tx: Tx, base: Candidate | None) -> Metrics:
    """A single reading of a noisy metric says nothing against the baseline's, so it is left out."""
    if base is None:
        return {}
    noisy = tx.state.epoch.noisy
    steady = {name: value for name, value in (base.metrics or {}).items() if name not in noisy}
    return steady | (base.estimates or {})
