"""Tells a full disk from a bad candidate."""

import contextlib
import errno
import shutil
from collections.abc import AsyncIterator
from pathlib import Path

from loreleyd.domain.errors import CampaignError

_MIB = 1024 * 1024


def shortage(folder: Path, least_mib: int = 32) -> str | None:
    if shutil.disk_usage(folder).free >= least_mib * _MIB:
        return None
    return f"the disk that holds {folder} has less than {least_mib} MiB free"


@contextlib.asynccontextmanager
async def reported(folder: Path) -> AsyncIterator[None]:
    """For a start, which cannot wait out a full disk as a running daemon does."""
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise CampaignError(f"the disk that holds {folder} is full; make room on it") from error
