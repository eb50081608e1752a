"""One run of the driver, as the daemon watches over it."""

import contextlib
import os
import sys
from pathlib import Path

import anyio
import anyio.lowlevel
import msgspec
import structlog

import loreleyd
from loreleyd.evaluation.ray.order import (
    CONNECTED,
    QUEUED,
    REPLY_FILE,
    STOP_FILE,
    Errand,
    Reply,
    Trouble,
)
from loreleyd.sandbox.environment import child_environment
from loreleyd.sandbox.run import Command, run
from loreleyd.system.background import running

log = structlog.get_logger()

CONNECT_SECONDS = 60
STOP_SECONDS = 10  # for a node to confirm a cancellation, before the driver is killed
# The daemon may have found its package by a way that -I closes, such as PYTHONPATH.
START = (
    "import sys; sys.path.append(sys.argv[1]); "
    "from loreleyd.evaluation.ray.driver import main; main()"
)


class DriverProcess:
    """Cancelled, it waits for the node to say that the evaluator's processes are gone."""

    def __init__(self, folder: Path, seconds: float) -> None:
        self._folder = folder
        self._seconds = seconds
        self._patience = anyio.CancelScope(
            shield=True, deadline=anyio.current_time() + CONNECT_SECONDS
        )
        self._connected = False

    async def run(self, errand: Errand) -> Reply:
        ray_options = [name for name in os.environ if name.startswith("RAY_")]
        command = Command(
            argv=[sys.executable, "-I", "-c", START, str(Path(loreleyd.__file__).parents[1])],
            cwd=self._folder,
            env=child_environment(ray_options, {"RAY_USAGE_STATS_ENABLED": "0"}),
            stdin=msgspec.msgpack.encode(errand),
        )
        address, why = errand.address, "it gave no answer in time"
        async with running(self._stop_when_cancelled):
            with self._patience:
                finished = await run(command, on_stdout=self._on_stdout)
                said = finished.stderr.decode(errors="replace").strip().rpartition("\n")[2]
                why = f"the driver {finished.ending}. {said}".strip()
        await anyio.lowlevel.checkpoint()
        if (self._folder / REPLY_FILE).exists():
            return msgspec.msgpack.decode((self._folder / REPLY_FILE).read_bytes(), type=Reply)
        if self._connected:
            return Reply(trouble=Trouble("lost", f"The Ray cluster at {address} was lost: {why}"))
        message = f"The Ray cluster at {address} cannot be reached: {why}"
        return Reply(trouble=Trouble("unreachable", message))

    def _on_stdout(self, chunk: bytes) -> None:
        if CONNECTED.encode() in chunk:
            self._connected = True
            self._patience.deadline = anyio.current_time() + self._seconds
        if QUEUED.encode() in chunk:
            log.warning("waiting for a Ray node that has the evaluator's resources free")

    async def _stop_when_cancelled(self) -> None:
        try:
            await anyio.sleep_forever()
        finally:
            self._patience.deadline = anyio.current_time() + STOP_SECONDS
            if not self._connected:
                self._patience.cancel()
            with contextlib.suppress(OSError):  # on a full disk, the driver is killed instead
                (self._folder / STOP_FILE).touch()
