"""The campaign that `init` is putting together."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field

from loreleyd.cli.init.folder import Folder
from loreleyd.settings.evaluator import Step, StepKind

_SHELL_SYNTAX = re.compile(r"[|&;<>()`*?~\n]|\$[\w{]|^\s*\w+=")
_QUOTED = re.compile(r"""'[^']*'|"[^"$`\\]*\"""")


@dataclass
class Draft:
    package: Folder  # what the campaign is about: the whole repository, or one folder of it
    workload: str | None = None  # a shell's command line, to be run in the package's folder
    kind: str = "unknown"
    steps: list[Step] = field(default_factory=list)  # that build and test
    other_tests: Step | None = None  # in place of the last of those, if the root fails it
    checks: list[Step] = field(default_factory=list)  # each is added if the root passes it
    benchmark: Step | None = None
    metric: str | None = None
    editable: list[str] = field(default_factory=list)
    protected: list[str] = field(default_factory=list)
    env: dict[str, str] = field(default_factory=dict)
    setup: Sequence[str] = ()
    keep: list[str] = field(default_factory=list)
    profile: Sequence[str] = ()
    data: list[str] = field(default_factory=list)
    readable: list[str] = field(default_factory=list)
    programs: list[str] = field(default_factory=list)  # needed, though no command starts with them
    advice: list[str] = field(default_factory=list)
    is_workload_given: bool = field(init=False)

    def __post_init__(self) -> None:
        self.is_workload_given = self.workload is not None

    def step(self, kind: StepKind, command: str, at: Folder | None = None) -> Step:
        return Step(kind=kind, command=argv_of(command), cwd=(at or self.package).name or None)

    def add(self, kind: StepKind, command: str, at: Folder | None = None) -> None:
        self.steps.append(self.step(kind, command, at))

    def protect(self, *patterns: str) -> None:
        """One that starts with a slash starts at the package."""
        self.protected += [self.anchored(pattern) for pattern in patterns]

    def anchored(self, pattern: str) -> str:
        if self.package.name and pattern.startswith("/"):
            return "/" + re.sub(r"[][*?\\]", r"\\\g<0>", self.package.name) + pattern
        return pattern

    def set_up(self, command: str, at: Folder | None = None) -> None:
        folder = (at or self.package).name
        self.setup = argv_of(f"cd {shlex.quote(folder)} && {command}" if folder else command)
        self.programs.append(shlex.split(command)[0])

    @property
    def all_steps(self) -> list[Step]:
        return [*self.steps, *filter(None, [self.benchmark])]


def argv_of(command: str) -> tuple[str, ...]:
    """A shell runs the command only if it needs one, since its start would be timed too."""
    if _SHELL_SYNTAX.search(_QUOTED.sub("''", command)):
        return ("sh", "-c", command)
    return tuple(shlex.split(command))


def command_of(argv: Sequence[str]) -> str:
    return argv[2] if len(argv) == 3 and tuple(argv[:2]) == ("sh", "-c") else shlex.join(argv)
