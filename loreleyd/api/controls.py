"""What the admin API may ask of the daemon that it runs in."""

from collections.abc import Sequence
from typing import Protocol

from loreleyd import views
from loreleyd.domain.proposal import Proposal


class Delivery(Protocol):
    async def propose(self, onto: str | None, without: Sequence[str]) -> Proposal: ...

    async def rebase(self, revision: str | None) -> views.Rebase: ...


class Controls(Protocol):
    @property
    def desk(self) -> Delivery: ...

    @property
    def draining(self) -> bool: ...

    @property
    def restarts(self) -> int:
        """How often an actor has been restarted."""

    def drain(self) -> None:
        """This daemon finishes its running jobs, however long they take, and exits."""

    async def ping(self) -> None:
        """Returns once the supervisor and the Scheduler have answered."""
