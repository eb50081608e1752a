"""What an agent is asked to do."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from pathlib import Path
from uuid import UUID

import msgspec

from loreleyd.domain.usage import Phase, Usage
from loreleyd.system.deadline import Deadline

UsageListener = Callable[[Usage], Awaitable[bool]]


class Call(msgspec.Struct, frozen=True):
    phase: Phase
    prompt: str
    worktree: Path
    job_id: UUID
    attempt: int
    # Name -> command line. All their tools are allowed, even in a read-only phase.
    mcp_servers: Mapping[str, Sequence[str]] = {}
    readable: Sequence[Path] = ()
    writable: Sequence[Path] = ()
    # A folder that comes first on PATH. It is read-only, but a socket in it can be connected to.
    programs: Path | None = None
    timeout: Deadline | None = None  # the call sets it, and its caller may make it stand still
    max_tokens: int | None = None
    # Gets the call's total so far, whenever that has changed. False stops the call as `capped`.
    # It is cancelled when the call ends, so only the meter is sure to have the final total.
    on_usage: UsageListener | None = None
    # For its state and its recording. The caller removes it; by default it is a temporary one.
    folder: Path | None = None

    @property
    def read_only(self) -> bool:
        return self.phase != "coding"

    def mcp_config(self) -> dict[str, dict[str, object]]:
        """The servers in the form that most programs expect under `mcpServers`."""
        return {
            name: {"command": argv[0], "args": list(argv[1:])}
            for name, argv in self.mcp_servers.items()
        }
