"""Reads files that a candidate or an evaluator left behind, without trusting what they are."""

import os
from pathlib import Path


class UnreadableFile(Exception):
    """The message follows the file's name."""


def locate(folder: Path, path: str) -> Path:
    """The real place of `path`, which neither `..` nor a link may take out of `folder`."""
    real = Path(os.path.realpath(folder / path.replace("\0", "")))
    if not real.is_relative_to(os.path.realpath(folder)):
        raise UnreadableFile("leads out of the checkout")
    return real


def read_inside(folder: Path, path: str, limit: int) -> bytes:
    """Call it once the evaluator's processes are gone, so that nothing can swap the file."""
    real = locate(folder, path)
    try:
        if not real.is_file():  # opening a named pipe would wait for ever
            raise UnreadableFile("is not a regular file" if real.exists() else "does not exist")
        if real.stat().st_size > limit:
            raise UnreadableFile(f"is larger than {limit // 2**20} MiB")
        return real.read_bytes()
    except OSError as error:
        raise UnreadableFile(f"cannot be read: {error.strerror}") from None
