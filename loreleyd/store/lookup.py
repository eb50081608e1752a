"""From what an operator typed to the job or the candidate that it names."""

import re
from uuid import UUID

from loreleyd.domain.errors import Invalid, NotFound
from loreleyd.store.transaction import Tx


async def job_id(tx: Tx, prefix: str) -> UUID:
    digits = prefix.replace("-", "").lower()
    found: list[UUID] = []
    if re.fullmatch(r"[0-9a-f]{1,32}", digits):
        found = await tx.column(
            "select id from jobs where campaign_id = $1 and id between $2 and $3"
            " and listed limit 2",
            UUID(digits.ljust(32, "0")),
            UUID(digits.ljust(32, "f")),
        )
    if not found:
        raise NotFound(f"there is no job {prefix[:80]!r}")
    if len(found) > 1:
        raise Invalid(f"several jobs' ids begin with {prefix!r}; give more of it")
    return found[0]


async def commit(tx: Tx, name: str) -> str:
    """`name` is `best`, `root`, one of the campaign's branches, or the start of a hash."""
    if name == "root":
        return tx.state.root
    if name == "best":
        if tx.state.leader is None:
            raise NotFound("there is no best candidate yet")
        return tx.state.leader
    found: list[str] = []
    if re.fullmatch(r"[0-9a-fA-F]{1,64}", name):
        found = await tx.column(
            "select commit from candidates where campaign_id = $1 and commit ^@ $2 limit 2",
            name.lower(),
        )
        found = found or [root for root in [tx.state.root] if root.startswith(name.lower())]
    elif name.isprintable():
        found = await tx.column(
            "select wanted from refs where campaign_id = $1 and name = $2 and wanted is not null",
            name,
        )
    if not found:
        raise NotFound(f"there is no candidate {name[:80]!r}")
    if len(found) > 1:
        raise Invalid(f"several candidates' hashes begin with {name!r}; give more of it")
    return found[0]
