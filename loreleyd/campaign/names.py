"""From what an operator typed to the job or the commit that it names."""

import re
from uuid import UUID

from loreleyd.domain.errors import Invalid, NotFound
from loreleyd.git.command import Git
from loreleyd.settings.campaign import is_url
from loreleyd.settings.root import Settings
from loreleyd.store import refs
from loreleyd.store.read_models.names import commits_beginning, jobs_beginning
from loreleyd.store.transaction import Tx


async def job_id(tx: Tx, prefix: str) -> UUID:
    digits = prefix.replace("-", "").lower()
    found = await jobs_beginning(tx, digits) if re.fullmatch(r"[0-9a-f]{1,32}", digits) else []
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
        found = await commits_beginning(tx, name.lower())
        found = found or [root for root in [tx.state.root] if root.startswith(name.lower())]
    elif name.isprintable() and (tip := await refs.wanted(tx, name)):
        found = [tip]
    if not found:
        raise NotFound(f"there is no candidate {name[:80]!r}")
    if len(found) > 1:
        raise Invalid(f"several candidates' hashes begin with {name!r}; give more of it")
    return found[0]


async def in_repository(settings: Settings, rev: str) -> str | None:
    """What a branch, a tag or any other revision names in the user's own repository."""
    if is_url(settings.campaign.repo):
        return None
    found = await Git.as_user(settings.state_dir).attempt(
        *("-C", settings.campaign.repo, "rev-parse", "--verify", "--quiet", "--end-of-options"),
        rev + "^{commit}",
        timeout=30,
    )
    return found.stdout.decode().strip() if found.ok else None
