"""What the runner needs to know of a backend."""

import abc
import contextlib
import json
import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

import msgspec

from loreleyd.agents.call import Call
from loreleyd.agents.reading import Lines
from loreleyd.agents.record import Record
from loreleyd.sandbox.environment import child_environment
from loreleyd.sandbox.run import Finished
from loreleyd.settings.agent import CallSettings

Event = dict[str, Any]
MALFORMED = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


class Launch(msgspec.Struct, frozen=True, kw_only=True):
    arguments: Sequence[str] = ()
    env: Mapping[str, str] = {}
    readable: Sequence[Path] = ()


class Listener:
    """Reads one call's output into its record. By default that is one JSON event a line."""

    def __init__(self, record: Record, state: Path) -> None:
        self.record = record
        self.state = state
        self._stdout = Lines(events_to(self.on_event))
        self._stderr = Lines(self.on_log, 64 * 1024)

    def on_stdout(self, chunk: bytes) -> None:
        self._stdout.feed(chunk)

    def on_stderr(self, chunk: bytes) -> None:
        if not self.record.transcript_is_full:
            self._stderr.feed(chunk)

    def on_event(self, event: Event) -> None:
        """Takes one event of standard output."""

    def on_log(self, line: bytes) -> None:
        self.record.say(line.decode(errors="replace"))

    def poll(self) -> None:
        """Reads what the program reports through files. Called often, and once at the end."""

    def flush(self) -> None:
        self._stdout.flush()
        self._stderr.flush()
        self.poll()

    def on_exit(self, finished: Finished) -> None:
        """Takes the ending of a program that was not interrupted."""

    def on_timeout(self) -> None:
        """Called in place of `on_exit` if the call ran out of time."""


class Backend(abc.ABC):
    program: ClassVar[str]
    remedy: ClassVar[str]  # what to do if the program is missing
    listener: ClassVar[type[Listener]]
    keys: Sequence[str] = ()  # the variables that may hold its provider's key
    options: Sequence[str] = ()  # other variables that choose its provider
    project_files: Sequence[str] = ()  # what it would run from the tree, whatever its flags say

    def __init__(self, settings: CallSettings) -> None:
        self.settings = settings

    @property
    def argv(self) -> Sequence[str]:
        return self.settings.command or (self.program,)

    def environment(self) -> dict[str, str]:
        names = (*self.keys, *self.options, *self.settings.pass_env)
        return child_environment(names, self.settings.env)

    def key_name(self) -> str | None:
        """The first of `keys` that is set."""
        environment = self.environment()
        return next((name for name in self.keys if environment.get(name)), None)

    def variable(self, name: str) -> str | None:
        """A variable as the user set it, for the agent or for the daemon."""
        return self.settings.env.get(name) or os.environ.get(name)

    def user_folder(self, variable: str, default: str) -> Path:
        return Path(self.variable(variable) or Path.home() / default).expanduser().absolute()

    def logins(self) -> Mapping[str, Path]:
        """Where in a call's state each of the user's login files belongs."""
        return {}

    def has_login(self) -> bool:
        return any(map(os.path.isfile, self.logins().values()))

    def problem(self) -> str | None:
        """What would make every call fail, and how to mend it."""
        return None

    def may_write(self, call: Call) -> bool:
        return not call.read_only

    @abc.abstractmethod
    def prepare(self, call: Call, state: Path, confined: bool) -> Launch:
        """Writes the program's configuration into `state`, a folder that lasts for one call."""


def events_to(listener: Callable[[Event], None]) -> Callable[[bytes], None]:
    """Skips lines that are not events of the shape that `listener` expects."""

    def parse(line: bytes) -> None:
        if line.startswith(b"{"):
            with contextlib.suppress(*MALFORMED):
                listener(json.loads(line.decode(errors="replace")))

    return parse


def read_json(path: Path) -> object:
    """None for a file that is missing or is not JSON."""
    try:
        return json.loads(path.read_bytes())
    except (OSError, ValueError):
        return None


def write_json(path: Path, value: object) -> str:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value))
    return str(path)


def option(flag: str, value: str | None) -> list[str]:
    return [flag, value] if value else []
