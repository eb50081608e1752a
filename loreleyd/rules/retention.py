"""Which jobs' branches may be deleted. The ledger keeps every commit, so nothing is lost."""

from collections.abc import Collection

from loreleyd.domain.candidate import Candidate


def may_prune(candidate: Candidate, *, is_old: bool, in_use: Collection[str]) -> bool:
    """`is_old` means pushed, and past the retention. A quarantined one awaits a decision."""
    if candidate.lifecycle == "discarded":
        return True
    is_needed = candidate.archive_status in ("member", "not_considered")
    return candidate.is_active and is_old and not is_needed and candidate.commit not in in_use
