"""Lists in pages. A cursor is a position, so rows that arrive meanwhile shift nothing."""

from typing import Any, NamedTuple, TypeVar

import msgspec

from loreleyd.store.transaction import Tx
from loreleyd.views import Page

T = TypeVar("T")


class Window(NamedTuple):
    limit: int
    after: int | None = None
    descending: bool = False


async def page(tx: Tx, shape: type[T], window: Window, sql: str, *values: object) -> Page[T]:
    """`sql` selects the shape's fields, and a unique whole number as `position`."""
    beyond, order, start = ("<", "desc", 2**63 - 1) if window.descending else (">", "asc", -1)
    slot = len(values) + 2
    rows = await tx.rows(
        dict[str, Any],
        f"""
        select * from ({sql}) as listed where position {beyond} ${slot}::bigint
        order by position {order} limit ${slot + 1}
        """,
        *values,
        start if window.after is None else window.after,
        window.limit + 1,
    )
    shown = rows[: window.limit]
    cursor = str(shown[-1]["position"]) if len(rows) > len(shown) else None
    return Page([msgspec.convert(row, shape) for row in shown], cursor)
