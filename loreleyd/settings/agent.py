"""[agent]"""

from typing import Annotated, Literal, Self

from pydantic import PositiveFloat, ValidationInfo, field_validator

from loreleyd.settings.base import AnyCase, Argv, FilePath, Seconds, Section, program_beside_file

Backend = Literal["command", "codex", "claude", "opencode", "kilo", "gemini", "api"]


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
    instructions: str = ""
    """Text added to the prompts."""

    @field_validator("command")
    @classmethod
    def _locate(cls, argv: tuple[str, ...] | None, info: ValidationInfo) -> tuple[str, ...] | None:
        return argv and (program_beside_file(argv[0], info), *argv[1:])

    def inheriting(self, parent: "CallSettings") -> Self:
        """Takes from `parent` each key that is not set here."""
        inherited = set(CallSettings.model_fields) - self.model_fields_set
        if "backend" not in inherited and self.backend != parent.backend:
            inherited -= {"command", "model", "base_url"}
        return self.model_copy(update={key: getattr(parent, key) for key in inherited})


class AgentSettings(CallSettings):
    planning: CallSettings = CallSettings()
    """Overrides any of these keys for planning."""
    templates: FilePath | None = None
    """A folder whose prompt templates replace the built-in ones of the same name."""

    @property
    def for_planning(self) -> CallSettings:
        return self.planning.inheriting(self)
