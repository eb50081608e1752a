"""Puts a command under the watcher, and fetches what the watcher read."""

import contextlib
import functools
import json
import os
import shutil
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

import loreleyd
from loreleyd.domain.errors import UsageError
from loreleyd.domain.value import Metrics
from loreleyd.evaluation.meter.counters import instruction_events, offers
from loreleyd.evaluation.meter.valgrind import under_valgrind
from loreleyd.evaluation.meter.watcher import GATE
from loreleyd.sandbox.run import Command
from loreleyd.sandbox.sandbox import Access, Sandbox

_START = (
    "import sys; sys.path.append(sys.argv[1]); "
    "from loreleyd.evaluation.meter.watcher import main; main(*sys.argv[2:])"
)


@functools.cache
def has_instruction_counters() -> bool:
    return offers(instruction_events())


def needs_valgrind(names: Sequence[str]) -> bool:
    return "instructions" in names and not has_instruction_counters()


def find_valgrind(env: Mapping[str, str]) -> str:
    if found := shutil.which("valgrind", path=env.get("PATH")):
        return os.path.abspath(found)
    raise UsageError(
        "Instructions cannot be counted: the kernel offers no processor counters here, and"
        " valgrind is not on PATH. Install it (as in `apt install valgrind`), or measure"
        " cpu_seconds."
    )


class Meter:
    """For one run of one command. The command must not be able to write to `folder`."""

    def __init__(self, names: Sequence[str], folder: Path) -> None:
        self._names = names
        self._folder = Path(tempfile.mkdtemp(prefix="meter-", dir=folder))
        self._answer = self._folder / "readings.json"

    def confine(self, command: Command, sandbox: Sandbox, access: Access) -> Command:
        """Raises UsageError if the host has nothing to count instructions with."""
        program = _locate(command)
        if program is None:  # let it fail to start as any other command would
            return sandbox.confine(command, access)
        argv, env, pipe = command.argv, dict(command.env), None
        if needs_valgrind(self._names):
            pipe = self._folder / "reports"
            os.mkfifo(pipe)
            argv = [*under_valgrind(find_valgrind(env), str(pipe)), *argv]
            access = replace(access, readable=[*access.readable, pipe])
            # Callgrind cannot follow the signals with which Go interrupts its goroutines.
            env["GODEBUG"] = ",".join(filter(None, ["asyncpreemptoff=1", env.get("GODEBUG")]))
        # The sandbox shows the installation of a program that is named by its whole path.
        gated = replace(command, argv=["/bin/sh", "-c", GATE, program, *argv], env=env)
        confined = sandbox.confine(gated, access)
        request = {"names": self._names, "answer": str(self._answer), "pipe": pipe and str(pipe)}
        watcher = [
            sys.executable,
            "-I",
            "-S",
            "-c",
            _START,
            str(Path(loreleyd.__file__).parents[1]),
        ]
        return replace(confined, launcher=[*watcher, json.dumps(request)])

    def readings(self) -> Metrics:
        """Without those that could not be taken."""
        taken: Metrics = {}
        with contextlib.suppress(FileNotFoundError, msgspec.DecodeError):
            taken = msgspec.json.decode(self._answer.read_bytes(), type=Metrics)
        return {name: taken[name] for name in self._names if name in taken}


def _locate(command: Command) -> str | None:
    name = command.argv[0]
    folders = [""] if "/" in name else os.get_exec_path(command.env)
    places = (shutil.which(command.cwd / folder / name) for folder in folders)
    return next((str(place) for place in places if place), None)
