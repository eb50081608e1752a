"""A PostgreSQL server of the campaign's own, in its state folder, for as long as it is in use.

It has no TCP port, and its socket lies in a folder that only the daemon's user can enter. Server
and clients name that folder by an open descriptor, under /proc. So its path may be longer than a
socket's can be, and a server that has dropped root still reaches it below a 0700 ancestor.

The server ends with the thread that opened it, however that ends.
"""

import contextlib
import fcntl
import os
import pwd
import shutil
import signal
import subprocess
import sys
from collections.abc import AsyncIterator, Iterator
from pathlib import Path
from typing import BinaryIO

import anyio
import anyio.to_thread
import structlog
from anyio.abc import Process

from loreleyd.domain.errors import CampaignError
from loreleyd.postgres.binaries import Binaries, find_binaries
from loreleyd.postgres.portable import PortableCopy
from loreleyd.system.background import running
from loreleyd.system.locks import try_lock
from loreleyd.system.waits import waiting

log = structlog.get_logger()

_NOBODY = 65534
_START_SECONDS = 120  # recovery after a crash included
_STOP_SECONDS = 20
_DUMP_SECONDS = 60  # less than systemd allows for a stop
_POLL_SECONDS = 0.005

_INITDB_OPTIONS = (
    "--username=loreleyd",
    "--encoding=UTF8",
    "--locale=C",  # no collation that an upgrade of the C library could change under an index
    "--auth-local=trust",
    "--auth-host=reject",
)
_SERVER_OPTIONS = (
    "--listen_addresses=",
    "--port=5432",
    "--unix_socket_permissions=0700",
    "--shared_buffers=16MB",
    "--min_wal_size=32MB",
    "--max_wal_size=128MB",
    "--dynamic_shared_memory_type=mmap",  # systemd empties /dev/shm when a user logs out
    "--jit=off",
    "--timezone=UTC",
    "--log_checkpoints=off",
    "--log_min_error_statement=panic",
)
# The server insists on these, and some backup tools leave out empty folders.
_OFTEN_EMPTY = (
    *("pg_commit_ts", "pg_dynshmem", "pg_logical/mappings", "pg_logical/snapshots", "pg_notify"),
    *("pg_replslot", "pg_serial", "pg_snapshots", "pg_stat", "pg_stat_tmp", "pg_tblspc"),
    "pg_twophase",
)


def socket_folder(folder: Path) -> Path:
    """Where the socket is, beside the data. Whoever can enter it can change the database."""
    return folder / "postgres" / "data"


def binaries_for(folder: Path) -> Binaries:
    """The installation that can open this state folder, which need not exist yet.

    It is a later version than the data's if that one is gone, and the data can be rebuilt.
    """
    data = socket_folder(folder)
    if not data.exists():
        return find_binaries()
    major = _major_of(data)
    try:
        return find_binaries(major)
    except CampaignError:
        if PortableCopy(data.parent).is_current:
            with contextlib.suppress(CampaignError):
                if (other := find_binaries()).major > major:
                    return other
        raise


def _major_of(data: Path) -> int:
    try:
        return int((data / "PG_VERSION").read_text())
    except (OSError, ValueError) as error:
        raise CampaignError(f"The database in {data} cannot be read: {error}") from error


@contextlib.asynccontextmanager
async def private_cluster(folder: Path, *, lasting: bool = False) -> AsyncIterator[str]:
    """Yields the address of a database. The caller must hold the state folder's lock.

    A `lasting` one is left so that it outlives an upgrade of PostgreSQL.
    """
    server = _Server(folder)
    try:
        with waiting("starting the database"):
            await server.start()
        with _descriptor(server.data) as data:
            sockets = f"/proc/{os.readlink('/proc/self')}/fd/{data}"
            dsn = f"postgresql://loreleyd@/postgres?host={sockets}&port=5432&sslmode=disable"
            await server.finish_upgrade(dsn)
            try:
                async with running(server.keep_running):
                    yield dsn
            finally:
                if lasting:
                    await server.refresh_copy(dsn)
    finally:
        await server.stop()


class _Server:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.data = socket_folder(folder)
        self._home = self.data.parent
        self._log = self._home / "server.log"
        self._copy = PortableCopy(self._home)
        self._programs = Path()
        self._process: Process | None = None

    async def start(self) -> None:
        try:
            with anyio.fail_after(_START_SECONDS):
                await self._start()
        except TimeoutError:
            raise CampaignError(
                f"PostgreSQL did not start within {_START_SECONDS} s. "
                f"An earlier server may still be using {self.data}; see {self._log}."
            ) from None
        except OSError as error:
            raise CampaignError(f"Cannot set up the database in {self._home}: {error}") from error

    async def finish_upgrade(self, dsn: str) -> None:
        if self._copy.is_being_restored:
            try:
                with waiting("moving the database to the new PostgreSQL"):
                    await self._copy.restore(self._programs, dsn)
            except OSError as error:
                raise CampaignError(f"The database cannot be upgraded: {error}") from error
            log.warning(f"The database in {self._home} now runs on {self._programs}/postgres.")

    async def refresh_copy(self, dsn: str) -> None:
        try:
            with anyio.fail_after(_DUMP_SECONDS, shield=True), waiting("saving the database"):
                await self._copy.refresh(self._programs, dsn)
        except (CampaignError, OSError) as error:
            log.warning(
                f"No dump was made, so this campaign needs PostgreSQL from {self._programs} until "
                f"one is: {str(error) or 'it took too long'}"
            )

    async def keep_running(self) -> None:
        while self._process:
            status = await self._process.wait()
            log.warning("database_restarting", status=status, said=self._last_words())
            try:
                await self.start()
            except CampaignError as error:
                # The database's users see their connections fail, and decide when to give up.
                log.error("database_restart_failed", error=str(error))
                await self.stop()
                await anyio.sleep(1)

    async def stop(self) -> None:
        for request in (signal.SIGINT, signal.SIGQUIT, signal.SIGKILL):
            if self._process is None or self._process.returncode is not None:
                return
            with contextlib.suppress(ProcessLookupError):
                self._process.send_signal(request)
            with anyio.move_on_after(_STOP_SECONDS, shield=True):
                await self._process.wait()

    async def _start(self) -> None:
        self._home.mkdir(parents=True, exist_ok=True)
        self._home.chmod(0o700)
        binaries = await anyio.to_thread.run_sync(binaries_for, self._folder)
        programs = self._programs = binaries.folder
        with open(self._home / "server.lock", "wb") as lock:
            await _acquire(lock)
            is_outgrown = self.data.exists() and _major_of(self.data) != binaries.major
            if is_outgrown or self._copy.is_being_restored:
                self._copy.make_room(self.data)
            self._copy.outdate()
            if not self.data.exists():
                await self._initialise(programs / "initdb", lock)
            user = _server_user()
            _tidy(self.data)
            _hand_over(self.data, user)
            with _descriptor(self.data) as data:
                argv = [str(programs / "postgres"), "-k", f"/proc/self/fd/{data}", *_SERVER_OPTIONS]
                process = await self._launch(argv, user, data, lock)
        while not self._is_ready():
            if process.returncode is not None:
                raise self._failure("start")
            await anyio.sleep(_POLL_SECONDS)

    async def _initialise(self, initdb: Path, lock: BinaryIO) -> None:
        unfinished = self._home / "unfinished"
        if unfinished.exists():
            shutil.rmtree(unfinished)
        unfinished.mkdir()
        user = os.geteuid() or _NOBODY  # unlike the server, initdb needs a user with a name
        _hand_over(unfinished, user)
        with _descriptor(unfinished) as data:
            process = await self._launch([str(initdb), *_INITDB_OPTIONS], user, data, lock)
        if await process.wait() != 0:
            raise self._failure("create a database")
        unfinished.rename(self.data)
        with _descriptor(self._home) as home:
            os.fsync(home)

    async def _launch(self, argv: list[str], user: int, data: int, lock: BinaryIO) -> Process:
        launcher = [sys.executable, "-I", "-S", str(Path(__file__).with_name("launcher.py"))]
        with open(self._log, "wb") as output, anyio.CancelScope(shield=True):
            process = self._process = await anyio.open_process(
                [*launcher, str(os.getpid()), str(user), *argv],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                cwd="/",
                env={"PGDATA": f"/proc/self/fd/{data}", "LC_ALL": "C", "TZ": "UTC"},
                pass_fds=(data, lock.fileno()),
                start_new_session=True,  # out of reach of the terminal's Ctrl-C
            )
        return process

    def _is_ready(self) -> bool:
        try:
            return (self.data / "postmaster.pid").read_bytes().rstrip().endswith(b"\nready")
        except FileNotFoundError:
            return False

    def _failure(self, action: str) -> CampaignError:
        return CampaignError(f"PostgreSQL could not {action} in {self._home}: {self._last_words()}")

    def _last_words(self) -> str:
        try:
            lines = self._log.read_text(errors="replace").splitlines()[-5:]
        except OSError as error:
            return f"its log cannot be read ({error.strerror})"
        return " ".join(" ".join(lines).split())


async def _acquire(lock: BinaryIO) -> None:
    """Every process of a server inherits this lock, so it is free only when the last has ended."""
    while not try_lock(lock, fcntl.LOCK_EX):
        await anyio.sleep(_POLL_SECONDS)


def _server_user() -> int:
    """For root, a number without an account: other services run as `nobody` or `postgres`."""
    if uid := os.geteuid():
        return uid
    taken = {account.pw_uid for account in pwd.getpwall()}
    return next(uid for uid in range(65432, 0, -1) if uid not in taken)


def _tidy(data: Path) -> None:
    """Clears what a crash or a copy leaves: the process that these files name may be another's."""
    for stale in ("postmaster.pid", ".s.PGSQL.5432", ".s.PGSQL.5432.lock"):
        (data / stale).unlink(missing_ok=True)
    for name in _OFTEN_EMPTY:
        (data / name).mkdir(parents=True, exist_ok=True)


def _hand_over(data: Path, user: int) -> None:
    data.chmod(0o700)
    if user == os.geteuid():
        return
    try:
        for _, folders, files, parent in os.fwalk(data):
            for name in (".", *folders, *files):
                if os.stat(name, dir_fd=parent, follow_symlinks=False).st_uid != user:
                    os.chown(name, user, user, dir_fd=parent, follow_symlinks=False)
    except OSError as error:
        raise CampaignError(
            f"PostgreSQL refuses to run as root, and {data} cannot be given to another user "
            f"({error.strerror}). Run loreleyd as a plain user, or set database.dsn."
        ) from error


@contextlib.contextmanager
def _descriptor(folder: Path) -> Iterator[int]:
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
