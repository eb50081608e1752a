"""Finds the system's PostgreSQL server programs, which are often kept off PATH."""

import glob
import os
import re
import stat
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from loreleyd.domain.errors import CampaignError
from loreleyd.domain.value import Value

OLDEST_MAJOR = 13

_USUAL_PLACES = (
    "/usr/lib/postgresql/*/bin",  # Debian, Ubuntu
    "/usr/pgsql-*/bin",  # Fedora, Red Hat
    "/usr/lib/postgresql*/bin",  # SUSE
    "/usr/libexec/postgresql*",  # Alpine
    "/home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
)


class Binaries(Value):
    folder: Path
    major: int


def find_binaries(major: int | None = None) -> Binaries:
    """The first usable installation, PATH's before the others; of version `major` if given."""
    notes = []
    for folder in dict.fromkeys(_installations()):
        found = _major_version(folder)
        if found is None:
            notes.append(f"{folder}/postgres does not run.")
        elif found < OLDEST_MAJOR or major not in (None, found):
            notes.append(f"{folder} has version {found}.")
        elif os.geteuid() == 0 and not _open_to_all(folder):
            notes.append(f"Only root can reach {folder}, and PostgreSQL refuses to run as root.")
        else:
            return Binaries(folder, found)
    raise CampaignError(" ".join([_what_is_missing(major), *notes, _how_to_install(major)]))


def _installations() -> Iterator[Path]:
    folders = [*os.get_exec_path(), f"{sys.prefix}/bin"]
    patterns = list(_USUAL_PLACES)
    if conda := os.environ.get("CONDA_PREFIX"):
        folders.append(f"{conda}/bin")
    if homebrew := os.environ.get("HOMEBREW_PREFIX"):
        patterns.append(f"{glob.escape(homebrew)}/opt/postgresql*/bin")
    for pattern in patterns:
        folders += sorted(glob.glob(pattern), reverse=True)
    # A relative entry of PATH would run a program out of the repository being improved.
    for folder in filter(os.path.isabs, folders):
        real = Path(os.path.realpath(f"{folder}/postgres")).parent
        if all(os.access(real / name, os.X_OK) for name in ("postgres", "initdb")):
            yield real


def _major_version(folder: Path) -> int | None:
    try:
        said = subprocess.run([folder / "postgres", "--version"], capture_output=True, timeout=30)
    except (OSError, subprocess.TimeoutExpired):
        return None
    version = re.search(rb"\(PostgreSQL\) (\d+)", said.stdout)
    return int(version[1]) if version else None


def _open_to_all(folder: Path) -> bool:
    return all(step.stat().st_mode & stat.S_IXOTH for step in (folder, *folder.parents))


def _what_is_missing(major: int | None) -> str:
    if major is None:
        return f"No usable PostgreSQL server ({OLDEST_MAJOR} or later) was found."
    return f"This campaign's database needs PostgreSQL {major}, which was not found."


def _how_to_install(major: int | None) -> str:
    apt, brew, conda = (f"postgresql{sign}{major}" if major else "postgresql" for sign in "-@=")
    advice = (
        f"Install it with `apt install {apt}`, `brew install {brew}` "
        f"or `conda install -c conda-forge {conda}`"
    )
    return f"{advice}." if major else f"{advice}, or set database.dsn to a server of your own."
