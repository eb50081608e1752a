"""What a proposal needs to find out about sets of changes on the tip.

A step is a commit that stands for what it did to its parent.
"""

from collections.abc import Sequence
from typing import Protocol

from loreleyd.rules.measuring.worth import Worth

Steps = Sequence[str]


class Trials(Protocol):
    async def conflict(self, steps: Steps) -> str | None:
        """Why git cannot apply them, in order. It costs no evaluation."""

    async def failure(self, steps: Steps) -> str | None:
        """Why they do not apply, or do not pass."""

    async def overwriting(self, earlier: Steps, step: str) -> str | None:
        """A step that does the same after `earlier`, keeping its own lines where they conflict."""

    async def worth(self, steps: Steps, without: Steps, most_rounds: int) -> Worth:
        """Both must have passed."""


def leaving_out(steps: Steps, *left: str) -> list[str]:
    return [step for step in steps if step not in left]
