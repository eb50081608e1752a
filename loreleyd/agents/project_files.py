"""Keeps a CLI from loading configuration that a candidate committed."""

import contextlib
import os
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path


@contextlib.contextmanager
def set_aside(worktree: Path, names: Iterable[str], store: Path) -> Iterator[None]:
    """Moves these entries into `store`, and afterwards back over whatever took their place."""
    moved = []
    try:
        for name in names:
            if os.path.lexists(worktree / name):
                shutil.move(worktree / name, store / name)
                moved.append(name)
        yield
    finally:
        for name in moved:
            if os.path.lexists(worktree / name):
                shutil.move(worktree / name, store / f"{name}.displaced")
            shutil.move(store / name, worktree / name)
