"""Keeps agents, whose builds and tests come in bursts, off some cores while runs are timed.

Timed runs are not pinned, since a parallel benchmark would then measure something else than it
does for its user. The kernel moves them to the cores that are idle.
"""

import os
from collections.abc import Collection, Sequence
from pathlib import Path

LEAST_FOR_AGENTS = 2


def physical_cores(
    cpus: Collection[int] | None = None, topology: Path = Path("/sys/devices/system/cpu")
) -> list[list[int]]:
    """The CPUs, by default this process's, by core. Two threads of one core slow each other."""
    cores: dict[str, list[int]] = {}
    for cpu in sorted(os.sched_getaffinity(0) if cpus is None else cpus):
        try:
            siblings = (topology / f"cpu{cpu}/topology/thread_siblings_list").read_text()
        except OSError:
            siblings = str(cpu)
        cores.setdefault(siblings, []).append(cpu)
    return list(cores.values())


def cpus_for_agents(cores: Sequence[Sequence[int]], runs_at_once: int) -> tuple[int, ...]:
    """Empty if no core can be spared: agents keep at least half."""
    spared = max(runs_at_once, len(cores) // 4)
    if len(cores) - spared < max(LEAST_FOR_AGENTS, spared):
        return ()
    # The first ones, on which every campaign of a host agrees. A hybrid processor's fast cores
    # usually come first.
    return tuple(cpu for core in cores[spared:] for cpu in core)
