"""[judge]: its criteria, its tools and the app that they can reach."""

import os
import tomllib
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import (
    AfterValidator,
    Field,
    PositiveInt,
    StringConstraints,
    ValidationInfo,
    field_validator,
    model_validator,
)

from loreleyd.domain.verdict import Criterion
from loreleyd.settings.agent import CallSettings
from loreleyd.settings.base import (
    AnyCase,
    Argv,
    Seconds,
    Section,
    beside_file,
    merged,
    program_beside_file,
)
from loreleyd.system.bundled import bundled

Preset = Literal["reviewed", "full-harness", "frontend-design"]
SCHEMA_VERSION = 1


class CriterionSettings(Section):
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=64)]
    """What verdicts call it; its metric is `judge.<name>`."""
    description: str = Field(max_length=8000)
    """What to look for and what earns which score, in Markdown."""
    weight: float = Field(1.0, gt=0, le=1e6)
    """Its share of `judge.total`."""
    threshold: float = Field(0.6, ge=0, le=1)
    """The lowest score that passes."""
    binary: bool = False
    """Whether it is simply met or not; the threshold then plays no part."""

    @field_validator("name")
    @classmethod
    def _check_name(cls, name: str) -> str:
        if name.casefold() == "total":
            raise ValueError('"total" is taken by the weighted total, judge.total')
        if not name.isprintable():
            raise ValueError("a name is one line of printable text")
        return name

    @field_validator("description")
    @classmethod
    def _check_description(cls, description: str) -> str:
        if "\0" in description:
            raise ValueError("it holds a NUL character")
        return description.replace("\r\n", "\n")

    def as_value(self) -> Criterion:
        return Criterion(**self.model_dump())


def _distinct(criteria: tuple[CriterionSettings, ...]) -> tuple[CriterionSettings, ...]:
    seen = set()
    for criterion in criteria:
        if criterion.name.casefold() in seen:
            raise ValueError(f'duplicate criterion name "{criterion.name}"')
        seen.add(criterion.name.casefold())
    return criteria


Criteria = Annotated[
    tuple[CriterionSettings, ...], Field(max_length=100), AfterValidator(_distinct)
]


class AppSettings(Section):
    """The candidate's app, which the judge's tools can reach and nothing else can."""

    command: Argv
    """Starts it, in a throw-away copy of the checkout, with no network."""
    port: int = Field(8000, ge=1024, le=65535)
    """The loopback port on which it listens, also given to it as `PORT`."""
    timeout_seconds: Seconds = 60
    """How long it may take to start listening."""
    env: dict[str, str] = {}
    """Variables to set for it."""


class McpServerSettings(Section):
    """An MCP server that speaks on standard input and output."""

    command: Argv
    """Starts it."""
    tools: tuple[str, ...] = Field(min_length=1)
    """The tools that the judge may use; `*` matches any run of characters."""
    network: bool | None = None
    """Whether it gets the host's network; unset, it reaches the app, or else `allow_hosts`."""
    env: dict[str, str] = {}
    """Variables to set for it."""
    pass_env: tuple[str, ...] = ()
    """Variables of the daemon's environment to hand on."""

    @field_validator("command")
    @classmethod
    def _locate(cls, argv: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
        # It starts in an empty folder, so a relative path can only mean a file beside this one.
        files = {word: beside_file(word, info) for word in argv[1:]}
        arguments = (str(files[word]) if os.path.isfile(files[word]) else word for word in argv[1:])
        return (program_beside_file(argv[0], info), *arguments)


ServerName = Annotated[str, StringConstraints(pattern=r"^[A-Za-z][A-Za-z0-9_-]{0,31}$")]


class JudgeSettings(CallSettings):
    schema_version: PositiveInt = SCHEMA_VERSION
    """The version of this section's layout."""
    preset: Annotated[Preset, AnyCase] | None = None
    """Ready-made criteria and tools; any key set here replaces the preset's."""
    criteria: Criteria = ()
    """What is graded."""
    max_iterations: PositiveInt = 3
    """How many verdicts one job may get."""
    fail_action: Annotated[Literal["retry", "flag", "stop"], AnyCase] = "retry"
    """What a failing verdict leads to."""
    system_prompt: str | None = None
    """Replaces the built-in sceptical stance and its calibration examples."""
    max_tokens: PositiveInt | None = None
    """Interrupts a judging call that has used more tokens than this."""
    app: AppSettings | None = None
    """The candidate's app, started for each verdict."""
    mcp_servers: dict[ServerName, McpServerSettings] = {}
    """The judge's tools, by the name of their server."""

    @model_validator(mode="before")
    @classmethod
    def _apply_preset(cls, data: Any) -> Any:
        name = str(data.get("preset")).strip().lower() if isinstance(data, dict) else None
        if name not in get_args(Preset):
            return data
        preset = (bundled("config") / "presets" / f"{name}.toml").read_text(encoding="utf-8")
        return merged(tomllib.loads(preset), data)

    @field_validator("schema_version")
    @classmethod
    def _check_version(cls, version: int) -> int:
        if version > SCHEMA_VERSION:
            raise ValueError(f"this loreleyd reads version {SCHEMA_VERSION}; upgrade it")
        return version

    @model_validator(mode="after")
    def _check_app(self) -> Self:
        if self.preset == "frontend-design" and not self.app:
            raise ValueError("preset frontend-design needs [judge.app], with the app's command")
        if self.app and all(server.network for server in self.mcp_servers.values()):
            raise ValueError(
                "nothing could reach judge.app: add a server under [judge.mcp_servers] "
                "that does not set network = true"
            )
        return self
