"""[agent] and [[agents]]"""

import os
import re
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from pydantic import NonNegativeFloat, PositiveFloat, PrivateAttr, ValidationInfo, field_validator

from loreleyd.settings.base import (
    AnyCase,
    Argv,
    FilePath,
    Seconds,
    Section,
    beside_file,
    program_beside_file,
)

Backend = Literal["command", "codex", "claude", "opencode", "kilo", "gemini", "api"]

_INTERPRETER = re.compile(r"python[\d.]*|(ba|da|z)?sh|node|perl|ruby")
# Another backend inherits none of these. The variables may hold the other provider's key.
_OF_A_BACKEND = {"command", "model", "base_url", "prices", "env", "pass_env"}


class Prices(Section):
    """Dollars for a million tokens."""

    input: NonNegativeFloat
    """The price of input tokens."""
    output: NonNegativeFloat
    """The price of output tokens, reasoning included."""
    cached: NonNegativeFloat | None = None
    """The price of input tokens read from the cache; by default that of `input`."""
    cache_write: NonNegativeFloat | None = None
    """The price of input tokens written to the cache; by default that of `input`."""


class CallSettings(Section):
    """How one phase calls its agent."""

    backend: Annotated[Backend, AnyCase] = "command"
    """Which agent to run."""
    command: Argv | None = None
    """The program of backend `command`; for a CLI backend, a program to run in place of its own."""
    model: str | None = None
    """The model, as the backend names it."""
    base_url: str | None = None
    """The address of the model server, if not the provider's own."""
    timeout_seconds: Seconds = 1800
    """How long one call may take."""
    env: dict[str, str] = {}
    """Variables to set for the agent."""
    pass_env: tuple[str, ...] = ()
    """Variables of the daemon's environment to hand on."""
    max_call_cost_usd: PositiveFloat | None = None
    """What to reserve for each call under `campaign.max_cost_usd`."""
    prices: Prices | None = None
    """Your own prices for the model, in dollars for a million tokens."""
    instructions: str = ""
    """Text added to the prompts."""

    _member: str | None = PrivateAttr(None)  # the agent's name, if the campaign has several

    @field_validator("command")
    @classmethod
    def _locate(cls, argv: tuple[str, ...] | None, info: ValidationInfo) -> tuple[str, ...] | None:
        if argv is None:
            return None
        program, *arguments = argv
        # In ["python3", "agent.py"] the script is the program. Other arguments are left alone,
        # since they may name files of the worktree.
        if arguments and _INTERPRETER.fullmatch(os.path.basename(program)):
            script = beside_file(arguments[0], info)
            if os.path.isfile(script):
                arguments[0] = str(script)
        return (program_beside_file(program, info), *arguments)

    @field_validator("base_url")
    @classmethod
    def _check_address(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise ValueError("expected an address such as http://localhost:11434/v1")
        return url.rstrip("/")

    @property
    def provider(self) -> str:
        """Who answers the calls, as far as the settings tell."""
        host = urlsplit(self.base_url).netloc.rpartition("@")[2] if self.base_url else None
        provider = f"{self.backend} at {host}" if host else self.backend
        # Two agents with one backend may differ in their keys, or in their models' limits.
        return f"{self._member}, on {provider}" if self._member else provider

    @property
    def has_stand_ins(self) -> bool:
        return self._member is not None

    @property
    def label(self) -> str:
        return self.model or self.backend

    def inheriting(self, parent: "CallSettings") -> Self:
        """Takes from `parent` each key that is not set here."""
        inherited = set(CallSettings.model_fields) - self.model_fields_set
        if "backend" not in inherited and self.backend != parent.backend:
            inherited -= _OF_A_BACKEND
        if "model" in self.model_fields_set and self.model != parent.model:
            inherited -= {"prices"}
        return self.model_copy(update={key: getattr(parent, key) for key in inherited})


class PlanningSettings(CallSettings):
    enabled: bool = True
    """Whether a job begins with a planning call; if not, it takes one call."""


class AgentSettings(CallSettings):
    planning: PlanningSettings = PlanningSettings()
    """Overrides any of these keys for planning."""
    templates: FilePath | None = None
    """A folder whose prompt templates replace the built-in ones of the same name."""

    @property
    def for_planning(self) -> CallSettings:
        planning = self.planning.inheriting(self)
        planning._member = self._member
        return planning

    @property
    def phases(self) -> list[CallSettings]:
        """Those in which it is called."""
        return [self, self.for_planning] if self.planning.enabled else [self]


class NamedAgentSettings(AgentSettings):
    name: str | None = None
    """What `status` and the report call it; by default its model, or else its backend."""

    @field_validator("name")
    @classmethod
    def _check_name(cls, name: str | None) -> str | None:
        if name is not None and not (name.strip() and name.isprintable() and len(name) <= 60):
            raise ValueError("write one line of at most 60 characters")
        return name and name.strip()

    @property
    def label(self) -> str:
        return self.name or super().label

    def completed(self, parent: AgentSettings, *, is_alone: bool) -> Self:
        """With all that it inherits from [agent] and [agent.planning]."""
        agent = self.inheriting(parent)
        shared = _keys_set(parent.planning)
        if "backend" in shared:  # a planner of its own, which serves every agent
            shared |= {key: getattr(parent.for_planning, key) for key in _OF_A_BACKEND}
        elif agent.backend != parent.backend:
            shared = {key: value for key, value in shared.items() if key not in _OF_A_BACKEND}
        own = _keys_set(self.planning)
        if own.get("backend") not in (None, shared.get("backend", agent.backend)):
            shared = {key: value for key, value in shared.items() if key not in _OF_A_BACKEND}
        if "model" in own and own["model"] != shared.get("model"):
            shared.pop("prices", None)
        agent = agent.model_copy(
            update={
                "planning": PlanningSettings().model_copy(update=shared | own),
                "templates": self.templates or parent.templates,
            }
        )
        agent._member = None if is_alone else agent.label
        return agent


def _keys_set(section: Section) -> dict[str, object]:
    return {key: getattr(section, key) for key in section.model_fields_set}
