"""The artifacts of a candidate that the jobs built on it may be shown."""

from msgspec.structs import replace

from loreleyd.domain.evaluation import Artifact
from loreleyd.domain.value import Value
from loreleyd.store.transaction import Tx

MOST_SHOWN = 8
_BYTES_READ = 32 * 1024  # far more than is shown, so that the sanitiser makes the cut


class _Row(Value):
    document: Artifact
    content: bytes | None


async def visible_to_agents(tx: Tx, tree: str) -> tuple[Artifact, ...]:
    """By tree, since a tree is evaluated once, however many candidates have it."""
    rows = await tx.rows(
        _Row,
        f"""
        select distinct on (a.key) a.document, substring(a.content for {_BYTES_READ}) as content
        from candidates c join artifacts a using (campaign_id, job_id, attempt)
        where campaign_id = $1 and c.tree = $2 and a.visibility = 'agent_visible'
        order by a.key, c.number desc limit {MOST_SHOWN}
        """,
        tree,
    )
    return tuple(replace(row.document, content=row.content) for row in rows)
