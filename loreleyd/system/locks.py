"""File locks that never block, so that a wait for one can be cancelled."""

import fcntl
from typing import IO, Any


def try_lock(file: int | IO[Any], mode: int) -> bool:
    try:
        fcntl.flock(file, mode | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
