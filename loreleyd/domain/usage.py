"""A call to an agent or the judge: what is asked for, what it used, and how it ended."""

from datetime import datetime
from typing import Literal
from uuid import UUID

import msgspec

from loreleyd.domain.value import Value

Phase = Literal["planning", "coding", "judging"]


class Usage(Value, kw_only=True):
    """None means unknown, which is not zero. Input tokens include the cached ones."""

    input_tokens: int | None = None
    cached_tokens: int | None = None
    output_tokens: int | None = None
    cost_usd: float | None = None

    @property
    def tokens(self) -> int | None:
        if self.input_tokens is None and self.output_tokens is None:
            return None
        return (self.input_tokens or 0) + (self.output_tokens or 0)


class Meter(msgspec.Struct):
    """Filled while a call runs, so that one that is cancelled still tells what it cost and said."""

    usage: Usage = Usage()
    transcript: list[str] = []  # readable pieces with secrets removed; the reader takes them out


class AgentReply(Value, kw_only=True):
    # `over_limit` passed the call's own limit on tokens. `capped` was stopped for the campaign's
    # cap, and has left its files as they were at that moment.
    # `refused` is a bad key, a dead login or spent credit, which waiting does not mend.
    # `unavailable` is a rate limit, a usage limit or a server error.
    status: Literal["ok", "failed", "timed_out", "over_limit", "capped", "refused", "unavailable"]
    report: str = ""
    error: str = ""
    # With `unavailable`, when the provider said that its limit ends. It has a time zone.
    retry_at: datetime | None = None
    blocked_hosts: tuple[str, ...] = ()  # those that the sandbox kept it from

    @property
    def was_interrupted(self) -> bool:
        """Whether it was stopped from outside, and so is to be made again."""
        return self.status in ("capped", "refused", "unavailable")


class CallRequest(Value, kw_only=True):
    """An agent or judge call that a worker wants to make."""

    id: UUID
    phase: Phase
    attempt: int
    backend: str
    provider: str = ""  # calls with the same one share a back-off
    has_stand_ins: bool = False  # whether other agents could take the job over
    model: str | None = None
    max_cost_usd: float | None = None


class Reservation(Value):
    """What is set aside under the caps while a call runs."""

    usd: float = 0.0
    tokens: int = 0
