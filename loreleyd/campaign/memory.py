"""The campaign's memory: every idea that was tried, as seen from one base."""

from uuid import UUID

import anyio.to_thread

from loreleyd.agents.memory import notes_of
from loreleyd.campaign.epochs import ON_AN_EARLIER_ROOT
from loreleyd.domain.memory import Idea, Notes
from loreleyd.rules.duplication import Surroundings, share_gained, whereabouts
from loreleyd.settings.search import SearchSettings
from loreleyd.store.read_models import ideas
from loreleyd.store.read_models.ideas import EndedJob
from loreleyd.store.transaction import Tx


class Memory:
    """What an ended job wrote never changes, so that is read and sanitised only once."""

    def __init__(self, settings: SearchSettings) -> None:
        self._merges_wins = settings.policy == "adaptive" and settings.merge
        self._notes: dict[UUID, Notes | None] = {}

    async def recall(self, tx: Tx, base: str) -> tuple[Idea, ...]:
        """Newest first."""
        ended = await ideas.ended(tx)
        if not ended:
            return ()
        if unread := [job.id for job in ended if job.id not in self._notes]:
            written = await ideas.written(tx, unread)
            self._notes.update(await anyio.to_thread.run_sync(_notes_by_job, written))
        merges = await ideas.unfinished_merges(tx)
        around = Surroundings(
            held=await ideas.held_by(tx, base),
            merges_wins=self._merges_wins,
            in_merge={merge.donor for merge in merges if merge.is_open},
            unmergeable={merge.donor for merge in merges if not merge.is_open},
            carrying=tx.state.carrying,
        )

        def idea(job: EndedJob, notes: Notes) -> Idea:
            is_earlier = job.epoch != tx.state.epoch.number
            is_ranked = is_earlier or not job.scores or job.archive_status != "not_applicable"
            return Idea(
                job_id=job.id,
                notes=notes,
                commit=job.commit,
                failure=job.failure,
                whereabouts=whereabouts(
                    job.commit or "",
                    around,
                    may_be_gain=is_ranked and not is_earlier and _may_be_gain(job),
                    on_earlier_root=job.archive_reason == ON_AN_EARLIER_ROOT,
                ),
                gain=job.gain,
                base_value=job.base_scores[0] if job.base_scores else None,
                is_ranked=is_ranked,
                is_earlier=is_earlier and job.gain is not None,
            )

        return tuple(idea(job, notes) for job in ended if (notes := self._notes.get(job.id)))


def _notes_by_job(written: list[ideas.Written]) -> dict[UUID, Notes | None]:
    return {
        each.id: notes_of(each.report, each.diff_summary)
        if each.report or each.diff_summary
        else None
        for each in written
    }


def _may_be_gain(job: EndedJob) -> bool:
    if job.scores is None or job.base_scores is None:
        return job.archive_status == "not_considered"  # it is still being measured
    return share_gained(job.scores, job.base_scores) > 0
