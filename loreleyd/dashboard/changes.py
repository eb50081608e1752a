"""The changes that make up the commit to merge, for the Changes view and the report."""

from loreleyd import views
from loreleyd.domain.value import Value
from loreleyd.store import candidates
from loreleyd.store.read_models import progress
from loreleyd.store.transaction import Tx


class Line(Value):
    steps: list[progress.Step]  # the last ones, oldest first
    earlier: int  # how many are left out


async def line_to_result(tx: Tx, status: views.Status, most: int) -> Line:
    if status.result is None:
        return Line([], 0)
    commits = (await candidates.lineage(tx)).ancestry(status.result.commit)[:-1]
    steps = await progress.steps(tx, commits[:most])
    return Line(steps, len(commits) - len(steps))
