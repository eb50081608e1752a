"""OpenAI's Codex CLI."""

import json
import tomllib
from collections.abc import Mapping
from pathlib import Path

import msgspec

from loreleyd.agents.backends.base import (
    MALFORMED,
    Backend,
    Event,
    Launch,
    Listener,
    events_to,
    option,
    other_server,
)
from loreleyd.agents.call import Call
from loreleyd.agents.pricing import Spend
from loreleyd.agents.provider_errors import classify
from loreleyd.agents.reading import Follower
from loreleyd.agents.record import Record

SWITCHED_OFF = ("apps", "goals", "hooks", "multi_agent", "plugins", "unbounded_connection_retries")


class CodexListener(Listener):
    """Codex prints usage only when a turn ends, but its session files have it for each request."""

    def __init__(self, record: Record, state: Path) -> None:
        super().__init__(record, state)
        self._sessions = Follower(state, "codex/sessions/*/*/*/*.jsonl", events_to(self._on_entry))
        self._model: str | None = None
        self._totals_seen: set[str] = set()
        self._turn_usage: Spend | None = None

    def on_event(self, event: Event) -> None:
        match event:
            case {"type": "item.completed", "item": {"type": "agent_message", "text": str(text)}}:
                self.record.answer(text)
            case {"type": "item.started", "item": {"command": command}}:
                self.record.tool("shell", command)
            case {"type": "item.started", "item": {"tool": tool, "arguments": arguments}}:
                self.record.tool(tool, arguments)
            case {"type": "item.completed", "item": {"changes": changes}}:
                self.record.tool("edit", " ".join(change["path"] for change in changes))
            case {"type": "error", "message": str(message)}:
                # Its other retries are brief, and end in a fall-back from WebSockets to HTTP.
                if classify(message) == "refused":
                    self.record.retrying("refused", message)
                else:
                    self.record.say(f"! {message}")
            case {"type": "turn.failed", "error": {"message": str(message)}}:
                self.record.fail(classify(message), message)
            case {"type": "turn.completed"}:
                self.record.completed = True
                self._turn_usage = self._spend(event["usage"])

    def poll(self) -> None:
        self._sessions.poll()

    def flush(self) -> None:
        super().flush()
        if self._turn_usage:
            self.record.reconcile([msgspec.structs.replace(self._turn_usage, model=self._model)])

    def _on_entry(self, entry: Event) -> None:
        match entry:
            case {"type": "turn_context", "payload": {"model": str(model)}}:
                self._model = model
            case {"payload": {"type": "token_count", "info": dict(info)}}:
                # The count is repeated whenever the rate limits change.
                if (total := str(info["total_token_usage"])) not in self._totals_seen:
                    self._totals_seen.add(total)
                    self.record.spend(self._spend(info["last_token_usage"]))

    def _spend(self, usage: Event) -> Spend:
        return Spend.checked(
            input_tokens=usage["input_tokens"],
            cached_tokens=usage.get("cached_input_tokens", 0),
            cache_write_tokens=usage.get("cache_write_input_tokens", 0),
            output_tokens=usage["output_tokens"],
            model=self._model,
        )


class Codex(Backend):
    program = "codex"
    remedy = "install it with `npm install -g @openai/codex`"
    listener = CodexListener
    keys = ("CODEX_API_KEY", "OPENAI_API_KEY")

    def logins(self) -> Mapping[str, Path]:
        return {"codex/auth.json": self.user_folder("CODEX_HOME", ".codex") / "auth.json"}

    def problem(self) -> str | None:
        if self.settings.base_url:
            return None
        # `command` may choose the provider with Codex's own flags.
        chosen = any(word == "--oss" or "model_provider=" in word for word in self.argv)
        if not chosen and (problem := self._other_provider()):
            return problem
        if self.has_login():
            return None
        if self.key_name():
            return None if chosen else self.unfollowed("OPENAI_BASE_URL")
        return "codex has no key and no login: set OPENAI_API_KEY, or run `codex login`"

    def _other_provider(self) -> str | None:
        """Calls do without the user's configuration, which may keep their code from OpenAI."""
        file = self.user_folder("CODEX_HOME", ".codex") / "config.toml"
        try:
            config = tomllib.loads(file.read_text(encoding="utf-8-sig"))
            config |= config.get("profiles", {}).get(config.get("profile"), {})
            name = config.get("model_provider", "openai")
            url = config.get("model_providers", {}).get(name, {}).get("base_url")
        except FileNotFoundError:
            return None
        except (OSError, *MALFORMED) as error:
            return (
                f"{file} does not show which provider you use ({error}): mend it, or set base_url"
            )
        if name == "openai" and not (url := config.get("openai_base_url")):
            return None
        return (
            f"{other_server(file, str(url or name))}, and CODEX_API_KEY to its key. For OpenAI, "
            'set command = ["codex", "-c", "model_provider=openai"]'
        )

    def prepare(self, call: Call, state: Path, confined: bool) -> Launch:
        home = state / "codex"
        home.mkdir()
        (home / "config.toml").write_text(self._config(call), encoding="utf-8")
        env = {"CODEX_HOME": str(home)}
        # `codex exec` takes a key only from CODEX_API_KEY, which would override a login.
        if self.key_name() == "OPENAI_API_KEY" and not self.has_login():
            env["CODEX_API_KEY"] = self.environment()["OPENAI_API_KEY"]
        if confined:
            sandbox = "danger-full-access"  # its own sandbox cannot always nest in ours
        else:
            sandbox = "read-only" if call.read_only else "workspace-write"
        arguments = ["exec", "--json", "--skip-git-repo-check", "--ignore-rules", "-s", sandbox]
        return Launch(arguments=[*arguments, *option("-m", self.settings.model), "-"], env=env)

    def _config(self, call: Call) -> str:
        config: dict[str, object] = {
            "approval_policy": "never",
            "allow_login_shell": False,  # which would reset PATH
            "check_for_update_on_startup": False,
            "sandbox_workspace_write": {"writable_roots": list(map(str, call.writable))},
            "analytics": {"enabled": False},
            "features": dict.fromkeys(SWITCHED_OFF, False),
            "projects": {str(call.worktree.resolve()): {"trust_level": "untrusted"}},
            "mcp_servers": {
                name: {**server, "required": True, "default_tools_approval_mode": "approve"}
                for name, server in call.mcp_config().items()
            },
        }
        if self.settings.base_url:
            provider = {"name": "custom", "base_url": self.settings.base_url}
            if key_name := self.key_name():
                provider["env_key"] = key_name
            config |= {"model_provider": "custom", "model_providers": {"custom": provider}}
        return "".join(f"{key} = {_toml(value)}\n" for key, value in config.items())


def _toml(value: object) -> str:
    """JSON's strings, booleans and arrays are TOML's too; only tables differ."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_toml(k)} = {_toml(v)}" for k, v in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False)
