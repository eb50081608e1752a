"""Finding processes by a marker that a test put on their command line."""

import contextlib
from pathlib import Path


def processes_with(marker):
    found = []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        with contextlib.suppress(OSError):
            if str(marker).encode() in path.read_bytes():
                found.append(int(path.parent.name))
    return found
