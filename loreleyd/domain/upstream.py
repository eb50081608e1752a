"""The branch that a campaign came from, and the changes that are on their way to a new base."""

from typing import Literal
from uuid import UUID

from loreleyd.domain.value import Value

# `merged` is in the new base already. `worse` and `failed` were carried over, and left behind.
CarryOutcome = Literal["carried", "merged", "conflict", "failed", "worse", "cancelled"]


class Upstream(Value, kw_only=True):
    """Written only by `loreleyd.campaign.rebasing`."""

    asked: str | None = None  # what `campaign.root` said when the root was last set
    branch: str | None = None  # whose tip `propose` and `rebase` go by
    moving_to: str | None = None  # the next root, once the running jobs have ended
    merged: tuple[str, ...] = ()  # the changes that it holds
    trouble: str | None = None  # why the tip is not followed


class Carried(Value):
    change: str
    may_be_redone: bool = False  # by an agent, if git cannot carry it


class Carrying(Value, kw_only=True):
    """Written only by `loreleyd.campaign.carrying`."""

    waiting: tuple[Carried, ...] = ()  # in order
    job: UUID | None = None  # the merge of the first of them
    onto: str | None = None  # the last one's result; until there is one, the leader
    outcomes: dict[str, CarryOutcome] = {}
    to_redo: tuple[str, ...] = ()
