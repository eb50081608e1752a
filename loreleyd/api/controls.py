"""What the admin API may ask of the daemon that it runs in."""

from typing import Protocol


class Controls(Protocol):
    @property
    def draining(self) -> bool: ...

    @property
    def restarts(self) -> int:
        """How often an actor has been restarted."""

    def drain(self) -> None:
        """This daemon finishes its running jobs, however long they take, and exits."""

    async def ping(self) -> None:
        """Returns once the supervisor and the Scheduler have answered."""
