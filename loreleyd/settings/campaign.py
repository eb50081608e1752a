"""[campaign], [[objectives]] and [[limits]]"""

import re
import unicodedata
from pathlib import PurePosixPath
from typing import Annotated, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    StringConstraints,
    ValidationInfo,
    field_validator,
)

from loreleyd.settings.base import AnyCase, Argv, FilePath, Seconds, Section, beside_file

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, pattern=r"^[^\x00]*$")]


def is_url(location: str) -> bool:
    """As git tells them apart: a colon before the first slash."""
    return ":" in location.partition("/")[0]


def _locate(location: str, info: ValidationInfo) -> str:
    return location if is_url(location) else str(beside_file(location, info))


def _none_in_words(value: object) -> object:
    return None if isinstance(value, str) and value.strip().lower() == "none" else value


Location = Annotated[Text, AfterValidator(_locate)]
Removable = BeforeValidator(_none_in_words)


class CampaignSettings(Section):
    name: str
    """Names the campaign's branches and state. Default: the file's folder at the first start."""
    repo: Location = Field(".", validate_default=True)
    """The repository to improve: a path or a URL."""
    root: Text = "HEAD"
    """The commit to start from, pinned at the first start. `loreleyd rebase` moves it."""
    follow: Text | None = None
    """A branch of `repo`, onto whose tip `serve` rebases the campaign whenever it moves."""
    follow_seconds: Seconds = 60
    """How often that branch is looked at."""
    goal: Text
    """What the agents are to achieve."""
    workers: int = Field(2, ge=1, le=256)
    """How many jobs this host runs at once."""
    max_jobs: NonNegativeInt = 20
    """Jobs that call an agent, over the campaign's life; raise it to go on."""
    max_cost_usd: Annotated[PositiveFloat | None, Removable] = None
    """A cap on what agent and judge calls cost. Like the next two, only "none" removes it."""
    max_tokens: Annotated[PositiveInt | None, Removable] = None
    """A cap on their input and output tokens."""
    max_hours: Annotated[PositiveFloat | None, Removable] = None
    """A cap on the time in which jobs were running."""
    patience: PositiveInt = 10
    """Stop after this many jobs in a row without a pass."""
    remote: Location | None = None
    """Where passing candidates are pushed. Default: `repo`, if that is a path."""
    setup: Argv | None = None
    """A command run once in each pooled checkout, with the evaluator's environment and timeout."""
    keep: tuple[str, ...] = ()
    """Ignored folders that survive between jobs."""
    data: tuple[str, ...] = ()
    """Files and folders of your checkout that git ignores, and that every checkout is to have."""
    state_dir: FilePath | None = None
    """Default: a folder of its own in the user's state directory."""
    lock_dir: FilePath | None = None
    """Where a host's campaigns agree that a verification runs alone. Default: /run/lock or /tmp."""
    require_baseline: bool = True
    """False lets the root fail, as in "make these tests pass"."""
    drain_seconds: NonNegativeFloat = 30
    """How long running jobs may go on after SIGTERM or Ctrl-C."""
    lease_seconds: Seconds = 30
    """How long a silent host keeps its jobs."""
    branch_retention_days: NonNegativeFloat = 7
    """The age at which a job's branch is deleted, unless the archive still needs it."""
    artifact_retention_days: NonNegativeFloat = 30
    """The age at which artifacts' content, agents' transcripts and events are deleted."""

    @field_validator("name")
    @classmethod
    def _fits_a_branch(cls, name: str) -> str:
        name = unicodedata.normalize("NFC", name)  # editors differ in how they save an accent
        if not re.fullmatch(r"\w[\w.-]{0,63}", name) or re.search(r"\.\.|\.$|\.lock$", name):
            raise ValueError("it names git branches: use up to 64 letters, digits, '-', '_', '.'")
        return name

    @field_validator("keep", "data")
    @classmethod
    def _inside_the_checkout(cls, folders: tuple[str, ...]) -> tuple[str, ...]:
        paths = [PurePosixPath(folder) for folder in folders]
        for path in paths:
            if path.is_absolute() or not path.parts or {"..", ".git"} & set(path.parts):
                raise ValueError(f"'{path}' is not a path inside the repository")
            if "*" in str(path):
                raise ValueError(f"'{path}' is a pattern; name each by its plain path")
        return tuple(map(str, paths))

    @field_validator("data")
    @classmethod
    def _apart_from_keep(cls, data: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
        for path in map(PurePosixPath, data):
            for kept in map(PurePosixPath, info.data.get("keep", ())):
                if path.is_relative_to(kept) or kept.is_relative_to(path):
                    raise ValueError(f"'{path}' overlaps '{kept}' in campaign.keep; drop either")
        # A folder brings what is in it.
        return tuple(path for path in data if not any(path.startswith(f"{top}/") for top in data))


class ObjectiveSettings(Section):
    name: Text
    """The name of a metric."""
    direction: Annotated[Literal["min", "max"], AnyCase]
    """Which way is better."""


class LimitSettings(Section):
    name: Text
    """The name of a metric: a secondary objective, or any other."""
    worse_by: str | float
    """How much worse than the root's it may get: a share such as "10%", or a plain amount."""
    direction: Annotated[Literal["min", "max"], AnyCase] | None = None
    """Which way is better. Default: as in the objective of that name, or else "min"."""

    @field_validator("worse_by", mode="before")
    @classmethod
    def _is_an_amount(cls, value: object) -> str | float:
        found = re.fullmatch(r"\s*(\d+\.?\d*(?:e[+-]?\d\d?)?)\s*(%?)\s*", str(value))
        if found is None:
            raise ValueError('write a share such as "10%", or an amount of zero or more')
        return f"{found[1]}%" if found[2] else float(found[1])
