"""loreleyd's own small agent, which needs only a key or a model server."""

import importlib.util
import sys
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

import msgspec

import loreleyd
from loreleyd.agents.backends.base import Backend, Event, Launch, Listener, write_json
from loreleyd.agents.call import Call
from loreleyd.agents.pricing import Spend
from loreleyd.agents.provider_errors import classify
from loreleyd.agents.reset_time import after
from loreleyd.settings.agent import CallSettings

EXTRA = ("pydantic_ai", "openai", "anthropic", "fastmcp")
PACKAGE = Path(loreleyd.__file__).parent
# The daemon may have found its package by a way that -I closes, such as PYTHONPATH.
START = (
    "import sys; sys.path.append(sys.argv[1]); "
    "from loreleyd.agents.builtin.loop import main; main(sys.argv[2])"
)


class ApiListener(Listener):
    def on_event(self, event: Event) -> None:
        match event:
            case {"type": "usage"}:
                self.record.spend(msgspec.convert(event, Spend))
            case {"type": "text", "text": str(text)}:
                self.record.answer(text)
            case {"type": "tool"}:
                self.record.tool(event["name"], event["arguments"])
            case {"type": "error", "message": str(message)}:
                self.record.fail(classify(message, event.get("status")), message)
                self.record.retry_at = after(event.get("retry_after") or 0, datetime.now(UTC))
            case {"type": "done"}:
                self.record.completed = True


class Api(Backend):
    program = sys.executable
    remedy = "reinstall loreleyd"
    listener = ApiListener

    def __init__(self, settings: CallSettings) -> None:
        super().__init__(settings)
        self._provider, self._model = _provider_and_model(settings)
        self.keys = (f"{self._provider.partition('-')[0].upper()}_API_KEY",)

    @property
    def argv(self) -> Sequence[str]:
        return (self.program, "-I", "-Wignore", "-c", START, str(PACKAGE.parent))

    def problem(self) -> str | None:
        if not all(map(importlib.util.find_spec, EXTRA)):
            return "backend api needs an extra: install loreleyd[api]"
        if not self._model:
            return 'backend api needs a model, as in model = "anthropic:claude-sonnet-4-5"'
        if self.settings.base_url:
            return None
        # OpenAI would be sent the prompt before it could say that it has no such model.
        if ":" in self._model and not self._model.startswith("ft:"):
            return (
                f"backend api knows no provider {self._model.partition(':')[0]}: set base_url to "
                "its address, and model to its own name for the model"
            )
        if not self.key_name():
            return f"backend api has no key: set {self.keys[0]}, or base_url for a local server"
        return self.unfollowed(self.keys[0].replace("API_KEY", "BASE_URL"))

    def prepare(self, call: Call, state: Path, confined: bool) -> Launch:
        task = {
            "provider": self._provider,
            "model": self._model,
            "base_url": self.settings.base_url,
            "key_name": self.keys[0],
            "read_only": call.read_only,
            "readable": [str(path) for path in call.readable],
            "mcp_servers": {name: list(argv) for name, argv in call.mcp_servers.items()},
        }
        return Launch(
            arguments=[write_json(state / "task.json", task)],
            env={"PYDANTIC_AI_NO_BANNER": "1"},
            readable=[PACKAGE],
        )


def _provider_and_model(settings: CallSettings) -> tuple[str, str]:
    """Other colons belong to the name, as in Ollama's `qwen3:8b`."""
    name = settings.model or ""
    prefix, _, rest = name.partition(":")
    if prefix not in ("anthropic", "openai", "openai-chat", "openai-responses"):
        direct_claude = name.startswith("claude") and not settings.base_url
        prefix, rest = "anthropic" if direct_claude else "openai", name
    if prefix == "openai":
        # Every compatible server has chat completions; some of OpenAI's own models do not.
        prefix = "openai-chat" if settings.base_url else "openai-responses"
    return prefix, rest
