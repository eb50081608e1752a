"""Whether a failed job's change can be taken up again."""

from uuid import UUID

from loreleyd.domain.candidate import Lifecycle
from loreleyd.domain.value import Value


class Remains(Value, kw_only=True):
    """What a failed job has left, and what has become of the commits that it was built on."""

    state: Lifecycle = "active"
    has_diff: bool = True
    diff_is_whole: bool = True
    call_is_open: bool = False
    sources: dict[str, Lifecycle] = {}
    being_continued_by: UUID | None = None


def refusal(remains: Remains) -> str | None:
    """The list of failed candidates shows the very reason for which `continue` would refuse."""
    if remains.state != "active":
        return f"it is {remains.state}; restore it first"
    if remains.call_is_open:
        return "the daemon that made its last call has yet to hand in the edit"
    if not remains.diff_is_whole:
        return "its diff was too large to be stored whole"
    if not remains.has_diff:
        return "it changed nothing"
    for commit, state in remains.sources.items():
        if state != "active":
            return f"it is built on {commit[:12]}, which is {state}"
    if remains.being_continued_by:
        return f"job {remains.being_continued_by} is already continuing it"
    return None
