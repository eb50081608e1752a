"""Values as people read them."""

import json
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from uuid import UUID

import msgspec

from loreleyd.text.sanitize import printable

NOTHING = "-"


def print_json(value: object) -> None:
    """ASCII alone, so that no locale or terminal can misread it."""
    print(json.dumps(msgspec.to_builtins(value), indent=2, allow_nan=False))


def one_line(text: object, limit: int = 300) -> str:
    line = " ".join(printable(str(text)).split())
    return line if len(line) <= limit else f"{line[: limit - 3]}..."


def first_line(text: str, limit: int = 160) -> str:
    lines = (line.strip("#*_ \t") for line in printable(text).splitlines())
    return one_line(next(filter(None, lines), ""), limit)


def short(name: str | UUID | None) -> str:
    """A commit's hash or a job's id, as long as it has to be to stay unique."""
    return NOTHING if name is None else str(name)[: 8 if isinstance(name, UUID) else 10]


def number(value: float) -> str:
    return f"{value:,.0f}" if 1e4 <= abs(value) < 1e12 else f"{value:.5g}"


def score_and_threshold(score: float, threshold: float) -> tuple[str, str]:
    """With two decimals, or as many more as it takes to tell them apart."""
    places = (n for n in range(2, 17) if f"{score:.{n}f}" != f"{threshold:.{n}f}")
    decimals = next(places, 2)
    return f"{score:.{decimals}f}", f"{threshold:.{decimals}f}"


def metrics(values: Mapping[str, float], most: int | None = None) -> str:
    shown = [f"{one_line(name)}={number(value)}" for name, value in values.items()]
    return "  ".join(shown[:most]) or NOTHING


def money(usd: float | None) -> str:
    if usd is None:
        return "unknown"
    return f"${usd:.4f}" if 0 < usd < 0.01 else f"${usd:,.2f}"


def count(amount: int, thing: str) -> str:
    return f"{amount:,} {thing}{'' if amount == 1 else 's'}"


def some_of(names: Sequence[str], most: int = 3) -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def duration(seconds: float) -> str:
    if seconds < 59.95:
        return f"{max(seconds, 0):.1f}s"
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes}m{rest:02}s" if minutes < 60 else f"{minutes // 60}h{minutes % 60:02}m"


def elapsed(start: datetime | None, end: datetime | None = None) -> str:
    return duration(((end or datetime.now(UTC)) - start).total_seconds()) if start else NOTHING


def moment(time: datetime | None) -> str:
    return time.astimezone().strftime("%Y-%m-%d %H:%M:%S") if time else NOTHING


def size(amount: int) -> str:
    for unit, step in (("GiB", 2**30), ("MiB", 2**20), ("KiB", 2**10)):
        if amount >= step:
            return f"{amount / step:.1f} {unit}"
    return f"{amount} B"
