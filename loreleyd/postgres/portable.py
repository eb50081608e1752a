"""A dump of the private database, from which a later major version of PostgreSQL can rebuild it.

Only the version that wrote a data folder can read it, and a system upgrade may remove that version
without warning. So the dump is made beforehand, whenever the server is stopped with news in it.
"""

import os
import shutil
import subprocess
from pathlib import Path

import anyio

from loreleyd.domain.errors import CampaignError

_LAST_TRANSACTION = "select pg_snapshot_xmax(pg_current_snapshot())"


class PortableCopy:
    def __init__(self, home: Path) -> None:
        self._home = home
        self._dump = home / "portable.dump"
        self._made_at = home / "portable.transaction"
        self._current = home / "portable.current"  # there only while the dump lacks nothing
        self._restoring = home / "portable.restoring"
        self._old_data = home / "data-before-upgrade"

    @property
    def is_current(self) -> bool:
        return self._current.exists() or self.is_being_restored

    @property
    def is_being_restored(self) -> bool:
        return self._restoring.exists()

    def outdate(self) -> None:
        """Call it before anything can write to the database."""
        if self._current.exists():
            self._current.unlink()
            _sync(self._home)

    async def refresh(self, programs: Path, dsn: str) -> None:
        """Call it when nothing writes any more. Raises CampaignError or OSError."""
        now = await _run(programs / "psql", "--no-psqlrc", "-Atc", _LAST_TRANSACTION, dsn)
        if not (
            self._dump.exists() and self._made_at.exists() and self._made_at.read_text() == now
        ):
            draft = self._dump.with_suffix(".draft")
            try:
                await _run(programs / "pg_dump", "-Fc", "--compress=1", f"--file={draft}", dsn)
                draft.replace(self._dump)
            finally:
                draft.unlink(missing_ok=True)
            _sync(self._home)
            self._made_at.write_text(now)
        self._current.touch()

    def make_room(self, data: Path) -> None:
        """Moves the old data aside. After a crash at any point, it can be called again."""
        if not self.is_being_restored:
            if self._old_data.exists():
                shutil.rmtree(self._old_data)
            self._made_at.unlink(missing_ok=True)  # the new database counts afresh
            self._current.rename(self._restoring)
            _sync(self._home)
        if not self._old_data.exists():
            data.rename(self._old_data)
        elif data.exists():
            shutil.rmtree(data)

    async def restore(self, programs: Path, dsn: str) -> None:
        options = ("--single-transaction", "--no-owner", "--no-privileges", f"--dbname={dsn}")
        await _run(programs / "pg_restore", *options, str(self._dump))
        self._restoring.unlink()
        _sync(self._home)


async def _run(program: Path, *arguments: str) -> str:
    # An empty environment, since the user's PG variables are meant for another server.
    done = await anyio.run_process(
        [program, *arguments],
        stdin=subprocess.DEVNULL,
        env={"LC_ALL": "C"},
        check=False,
        start_new_session=True,  # out of reach of the terminal's Ctrl-C
    )
    if done.returncode:
        said = " ".join(done.stderr.decode(errors="replace").split())
        raise CampaignError(f"{program} failed: {said}")
    return done.stdout.decode()


def _sync(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
