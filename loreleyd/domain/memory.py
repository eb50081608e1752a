"""What a campaign remembers of its agents' jobs, as seen from the base of a new one."""

from typing import Literal
from uuid import UUID

from loreleyd.domain.candidate import Gain
from loreleyd.domain.value import Value

# Where a change that passed is: in the base, on its way there by a merge, or neither. Of one
# that was made on an earlier root it may be unknown, since the user may have merged it.
Whereabouts = Literal["held", "merging", "absent", "unknown"]


class Notes(Value, kw_only=True):
    """What an agent wrote about its job. It is sanitised and cut, but no more to be trusted."""

    title: str
    summary: str = ""
    files: str = ""
    lessons: tuple[str, ...] = ()
    untried: tuple[str, ...] = ()


class Idea(Value, kw_only=True):
    """One job that has ended."""

    job_id: UUID
    notes: Notes
    commit: str | None = None  # None if it failed
    failure: str | None = None  # the kind; None too if the failure was not the change's
    whereabouts: Whereabouts = "absent"
    gain: Gain | None = None  # in the primary objective, over its own base
    base_value: float | None = None  # what that gain is a share of
    is_ranked: bool = True  # False if it broke a limit, or kept failing when measured again
    is_earlier: bool = False  # it was measured in an earlier epoch
