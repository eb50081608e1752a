"""What `hint` does. Each function returns the hints that stand afterwards."""

from loreleyd import views
from loreleyd.domain.errors import Invalid
from loreleyd.store import hints
from loreleyd.store.transaction import Tx
from loreleyd.text.sanitize import printable

MOST_CHARACTERS = 8000  # of all hints together, since every prompt pays for them


async def add(tx: Tx, text: str) -> list[views.Hint]:
    text, given = printable(text).strip(), [hint.text for hint in await hints.all_given(tx)]
    if not text:
        raise Invalid("text: a hint cannot be empty")
    if text not in given:
        if (size := len(text) + sum(map(len, given))) > MOST_CHARACTERS:
            raise Invalid(
                f"the hints would hold {size:,} characters, and {MOST_CHARACTERS:,} are allowed;"
                " shorten this one, or drop the others with `loreleyd hint --clear`"
            )
        await hints.add(tx, text)
        tx.emit("hint_added", text=text)
    return await hints.all_given(tx)


async def clear(tx: Tx) -> list[views.Hint]:
    if await hints.all_given(tx):
        await hints.clear(tx)
        tx.emit("hints_cleared")
    return []
