"""Tells a full disk from a bad candidate."""

import shutil
from pathlib import Path

_MIB = 1024 * 1024


def shortage(folder: Path, least_mib: int = 32) -> str | None:
    if shutil.disk_usage(folder).free >= least_mib * _MIB:
        return None
    return f"the disk that holds {folder} has less than {least_mib} MiB free"
