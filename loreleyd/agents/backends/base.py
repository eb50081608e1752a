"""What the runner needs to know of a backend."""

import abc
import contextlib
import json
import os
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

import msgspec

from loreleyd.agents.call import Call
from loreleyd.agents.clouds import GOOGLE_KEY_FILE, Cloud, cloud_of
from loreleyd.agents.reading import Lines
from loreleyd.agents.record import Record
from loreleyd.sandbox.environment import child_environment
from loreleyd.sandbox.run import Finished
from loreleyd.settings.agent import CallSettings
from loreleyd.text.sanitize import redact

Event = dict[str, Any]
MALFORMED = (ValueError, LookupError, TypeError, AttributeError, RecursionError)

_STRING = r'(?P<string>"(?:[^"\\]++|\\.)*+")'
_COMMENT = re.compile(rf"{_STRING}|//[^\n]*|/\*.*?\*/", re.DOTALL)
_TRAILING_COMMA = re.compile(rf"{_STRING}|,(?=\s*[]}}])")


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
    tokens_work_once = True  # whether its login's refresh token is spent by a renewal

    def __init__(self, settings: CallSettings) -> None:
        self.settings = settings

    @property
    def argv(self) -> Sequence[str]:
        return self.settings.command or (self.program,)

    def environment(self) -> dict[str, str]:
        names = (*self.keys, *self.options, *self.settings.pass_env)
        environment = child_environment(names, self.settings.env)
        if cloud := self.cloud():
            return cloud.variables_in(self.users_variables()) | environment
        return environment

    def users_variables(self) -> Mapping[str, str]:
        """The variables that the program would have if the user ran it."""
        return os.environ

    def cloud(self) -> Cloud | None:
        """Where the campaign file sends the calls, or else the user's own set-up."""
        name = self.settings.backend
        if self.settings.base_url:
            return cloud_of(name, self._named_variables())
        return cloud_of(name, self._named_variables()) or cloud_of(
            name, {**self.users_variables(), **self.settings.env}
        )

    def _named_variables(self) -> dict[str, str]:
        return child_environment(self.settings.pass_env, self.settings.env)

    def cloud_problem(self, cloud: Cloud) -> str | None:
        # A campaign file that names the cloud may sign in by a way that no variable shows.
        if cloud.switch in self._named_variables() or any(map(self.environment().get, cloud.keys)):
            return None
        return (
            f"{self.program} is set up for {cloud.name}, but the agent has no key for it: "
            f'{cloud.remedy}. To do without {cloud.name}, set env = {{{cloud.switch} = "false"}}'
        )

    def unfollowed(self, variable: str) -> str | None:
        """The problem if `variable` sends the user's own calls to a server, but not the agent's."""
        url = self.users_variables().get(variable)
        if not url or self.settings.base_url or variable in self.environment():
            return None
        return other_server(variable, url)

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

    def renewal_lock(self) -> Path | None:
        """The folder that the user's own CLI makes while it renews the login."""
        return None

    def key_files(self) -> list[Path]:
        """The files of keys that the agent's variables name. They are never renewed."""
        name = self.environment().get(GOOGLE_KEY_FILE)
        return [Path(name)] if name and os.path.isabs(name) else []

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


def other_server(source: object, url: str) -> str:
    """Refuses to send the code to a provider that the user's own set-up avoids."""
    return (
        f"{source} sends your own calls to {redact(url)}, but the agent's would go to the model's "
        "maker: set base_url to the server that the agent is to use"
    )


def events_to(listener: Callable[[Event], None]) -> Callable[[bytes], None]:
    """Skips lines that are not events of the shape that `listener` expects."""

    def parse(line: bytes) -> None:
        if line.startswith(b"{"):
            with contextlib.suppress(*MALFORMED):
                listener(json.loads(line.decode(errors="replace")))

    return parse


def read_json(path: Path) -> object:
    """None for a file that is missing or is not JSON. Comments and trailing commas may be there."""
    try:
        text = path.read_text(encoding="utf-8-sig")
        for extra in (_COMMENT, _TRAILING_COMMA):
            text = extra.sub(lambda found: found["string"] or "", text)
        return json.loads(text)
    except (OSError, ValueError):
        return None


def write_json(path: Path, value: object) -> str:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value))
    return str(path)


def option(flag: str, value: str | None) -> list[str]:
    return [flag, value] if value else []
