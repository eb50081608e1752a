"""Tells a full disk from a bad candidate."""

import shutil
from pathlib import Path

LEAST_FREE_BYTES = 32 * 1024 * 1024


def shortage(folder: Path) -> str | None:
    if shutil.disk_usage(folder).free >= LEAST_FREE_BYTES:
        return None
    return f"the disk that holds {folder} has less than 32 MiB free"
