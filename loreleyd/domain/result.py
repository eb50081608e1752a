"""The commit to merge, and what is known of it. Every headline is made from this."""

from typing import Literal

from loreleyd.domain.value import Value

# `failed`: it did not pass when it was run again. `unverified`: no verification has measured it.
ResultVerdict = Literal["improved", "no_evidence", "regressed", "failed", "unverified"]


class Reading(Value, kw_only=True):
    """One metric, from the root to the result."""

    name: str
    before: float | None  # None if the root fails, or has no such metric
    after: float
    gain: float | None = None  # positive is better
    interval: tuple[float, float] | None = None


class Result(Value, kw_only=True):
    commit: str
    branch: str
    verdict: ResultVerdict
    readings: tuple[Reading, ...] = ()  # the primary objective comes first
    note: str | None = None
