"""OpenCode, and Kilo, which is built on it."""

import json
import re
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

from loreleyd.agents.backends.base import (
    Backend,
    Event,
    Launch,
    Listener,
    option,
    other_server,
    read_json,
)
from loreleyd.agents.call import Call
from loreleyd.agents.pricing import Spend
from loreleyd.agents.provider_errors import classify
from loreleyd.agents.record import LONGEST_PAUSE, Record
from loreleyd.settings.agent import CallSettings

# Where a provider's key is not in the variable <PROVIDER>_API_KEY.
ODD_KEYS = {
    "google": ("GOOGLE_GENERATIVE_AI_API_KEY", "GEMINI_API_KEY"),
    "moonshotai": ("MOONSHOT_API_KEY",),
    "togetherai": ("TOGETHER_API_KEY",),
    "fireworks-ai": ("FIREWORKS_API_KEY",),
    "huggingface": ("HF_TOKEN",),
    "zai": ("ZHIPU_API_KEY",),
}
SWITCHED_OFF = ("PROJECT_CONFIG", "EXTERNAL_SKILLS", "AUTOUPDATE", "LSP_DOWNLOAD")

_STREAM_ERROR = re.compile(r'timestamp=.{,100} message="stream error" .{,500}? error\.error="(.*)"')


class OpenCodeListener(Listener):
    """On a provider's error it logs a line, then sleeps for all of `Retry-After`, unannounced."""

    def __init__(self, record: Record, state: Path) -> None:
        super().__init__(record, state)
        self._waiting_out: str | None = None  # the error, until the next event
        self._waiting_since = 0.0

    def on_event(self, event: Event) -> None:
        self._waiting_out = None
        match event:
            case {"type": "text", "part": {"text": str(text)}}:
                self.record.answer(text)
            case {"type": "tool_use", "part": part}:
                self.record.tool(part["tool"], part["state"].get("input"))
            case {"type": "step_finish", "part": part}:
                self.record.completed = part.get("reason") != "tool-calls"
                tokens = part["tokens"]
                self.record.spend(
                    Spend.from_parts(
                        fresh=tokens["input"],
                        cached=tokens["cache"]["read"],
                        written=tokens["cache"]["write"],
                        output=tokens["output"] + tokens["reasoning"],
                        cost_usd=part.get("cost") or None,  # 0 for a model it has no price for
                    )
                )
            case {"type": "error", "error": error}:
                data = error.get("data") or {}
                message = str(data.get("message") or error.get("name"))
                if error.get("name") == "ProviderAuthError":
                    self.record.fail("refused", message)
                else:
                    self.record.fail(classify(message, data.get("statusCode")), message)

    def on_log(self, line: bytes) -> None:
        text = line.decode(errors="replace")
        if stream_error := _STREAM_ERROR.match(text):
            self.record.retrying(classify(stream_error[1]), stream_error[1])
            self._waiting_out, self._waiting_since = stream_error[1], time.monotonic()
        else:
            self.record.say(text.partition(" stack=")[0])

    def poll(self) -> None:
        if time.monotonic() - self._waiting_since > LONGEST_PAUSE.total_seconds():
            self._stop_waiting()

    def on_timeout(self) -> None:
        self._stop_waiting()

    def _stop_waiting(self) -> None:
        if self._waiting_out:
            # The log has no status, but it waits only after one that says "later".
            self.record.give_up(classify(self._waiting_out, 429), self._waiting_out)


class OpenCode(Backend):
    program = "opencode"
    remedy = "install it with `npm install -g opencode-ai`"
    listener = OpenCodeListener
    project_files: Sequence[str] = (".opencode", "opencode.json", "opencode.jsonc")

    def __init__(self, settings: CallSettings) -> None:
        super().__init__(settings)
        provider = (settings.model or self.program).partition("/")[0]
        if settings.base_url:
            provider = "openai"
        self.keys = ODD_KEYS.get(provider, (f"{provider.upper().replace('-', '_')}_API_KEY",))

    def logins(self) -> Mapping[str, Path]:
        data = self.user_folder("XDG_DATA_HOME", ".local/share")
        return {f"data/{self.program}/auth.json": data / self.program / "auth.json"}

    def problem(self) -> str | None:
        # Left to itself it would pick a model, and send the code to a provider nobody chose.
        if self.settings.base_url and not self.settings.model:
            return f"{self.program} needs a model: set `model` to a name that the server knows"
        if not self.settings.base_url and "/" not in (self.settings.model or ""):
            return (
                f'{self.program} needs a model: set model = "provider/model", '
                f"one of those that `{self.program} models` lists"
            )
        return None if self.settings.base_url else self._other_server()

    def _other_server(self) -> str | None:
        """Calls do without the user's configuration, which may give the provider an address."""
        provider = (self.settings.model or "").partition("/")[0]
        folder = self.user_folder("XDG_CONFIG_HOME", ".config") / self.program
        for file in sorted(folder.glob("*.json*")):
            match read_json(file):
                case {"provider": dict(providers)} if file.suffix in (".json", ".jsonc"):
                    match providers.get(provider):
                        case {"options": {"baseURL": str(url)}}:
                            return other_server(file, url)
        return self.unfollowed(f"{provider.upper()}_BASE_URL")

    def prepare(self, call: Call, state: Path, confined: bool) -> Launch:
        own = {f"DISABLE_{feature}": "1" for feature in SWITCHED_OFF}
        own["CONFIG_CONTENT"] = json.dumps(self._config(call))
        model = self.settings.model
        if self.settings.base_url:
            model = f"custom/{model}"
            own["DISABLE_MODELS_FETCH"] = "1"
        env = {f"{self.program.upper()}_{name}": value for name, value in own.items()}
        for kind in ("config", "data", "state", "cache"):
            env[f"XDG_{kind.upper()}_HOME"] = str(state / kind)
        # Without a title it would pay for one, and not report that.
        arguments = ["run", "--format", "json", "--pure", "--auto", "--title", "loreleyd"]
        arguments += ["--print-logs", "--log-level", "ERROR"]
        arguments += ["--dir", str(call.worktree), *option("-m", model)]
        return Launch(arguments=arguments, env=env)

    def _config(self, call: Call) -> dict[str, object]:
        # The events leave out what sub-agents spend. Its own "plan" agent can still write.
        permission = {"task": "deny"}
        if call.read_only:
            allowed = ["read", "grep", "glob", *(f"{name}_*" for name in call.mcp_servers)]
            if call.readable:
                allowed.append("external_directory")
            permission = {"*": "deny"} | dict.fromkeys(allowed, "allow")
        config: dict[str, object] = {
            "permission": permission,
            "share": "disabled",
            "snapshot": False,
            # Both run programs that the tree names.
            "formatter": False,
            "lsp": False,
            "mcp": {
                name: {"type": "local", "command": list(argv)}
                for name, argv in call.mcp_servers.items()
            },
        }
        if self.settings.base_url:
            options = {"baseURL": self.settings.base_url, "apiKey": "{env:OPENAI_API_KEY}"}
            config["enabled_providers"] = ["custom"]
            provider = {"npm": "@ai-sdk/openai-compatible", "options": options}
            config["provider"] = {"custom": {**provider, "models": {self.settings.model: {}}}}
        return config


class Kilo(OpenCode):
    program = "kilo"
    remedy = "install it with `npm install -g @kilocode/cli`"
    project_files = (*OpenCode.project_files, ".kilo", ".kilocode", "kilo.json", "kilo.jsonc")

    def prepare(self, call: Call, state: Path, confined: bool) -> Launch:
        launch = super().prepare(call, state, confined)
        env = {
            "KILO_NO_DAEMON": "1",
            "KILO_TELEMETRY_LEVEL": "off",
            "KILO_DISABLE_SESSION_INGEST": "1",
            "KILO_DISABLE_CODEBASE_INDEXING": "1",
        }
        return Launch(arguments=launch.arguments, env={**launch.env, **env})
