"""Keeps a CLI from loading configuration that a candidate committed."""

import contextlib
import os
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path


@contextlib.contextmanager
def set_aside(worktree: Path, names: Iterable[str], store: Path) -> Iterator[None]:
    """Moves these entries into `store`, and afterwards back."""
    try:
        for name in names:
            if os.path.lexists(worktree / name):
                (store / "aside").mkdir(exist_ok=True)
                shutil.move(worktree / name, store / "aside" / name)
        yield
    finally:
        put_back(worktree, store)


def put_back(worktree: Path, store: Path) -> None:
    """Moves what was set aside back, over whatever took its place."""
    if (store / "aside").is_dir():
        for name in os.listdir(store / "aside"):
            if os.path.lexists(worktree / name):
                shutil.move(worktree / name, store / f"{name}.displaced")
            shutil.move(store / "aside" / name, worktree / name)
