"""Google's Gemini CLI."""

import os
from collections.abc import Mapping
from pathlib import Path

from loreleyd.agents.backends.base import (
    Backend,
    Event,
    Launch,
    Listener,
    events_to,
    option,
    read_json,
    write_json,
)
from loreleyd.agents.call import Call
from loreleyd.agents.clouds import GEMINI_ON_VERTEX
from loreleyd.agents.pricing import Spend
from loreleyd.agents.provider_errors import classify
from loreleyd.agents.reading import Follower
from loreleyd.agents.record import Record
from loreleyd.sandbox.run import Finished
from loreleyd.text.excerpts import HeadAndTail

EXIT_NO_LOGIN = 41
HTTP_EXITS = {status % 256: status for status in (401, 402, 403, 429, 500, 502, 503, 504)}
# How stack traces and the notices of every start begin.
CHATTER = (b" ", b"}", b"YOLO mode", b"Warning: 256-color", b"Ripgrep is not")

# Leaving plan mode approves itself and unlocks the shell. Sub-agents report usage late.
POLICY = """
[[rule]]
toolName = ["enter_plan_mode", "exit_plan_mode", "invoke_agent"]
decision = "deny"
priority = 999
"""


class GeminiListener(Listener):
    """Gemini prints usage only at the end, but its session files have it for each request."""

    def __init__(self, record: Record, state: Path) -> None:
        super().__init__(record, state)
        self._chats = Follower(state, ".gemini/tmp/*/chats/*.jsonl", events_to(self._on_entry))
        self._counted: set[str] = set()
        self._totals: list[Spend] = []
        self._answer = HeadAndTail()

    def on_event(self, event: Event) -> None:
        match event:
            case {"type": "message", "role": "assistant", "content": str(text)}:
                self._answer.add(text.encode(errors="replace"))
            case {"type": "tool_use"}:
                self._end_answer()
                self.record.tool(event["tool_name"], event.get("parameters"))
            case {"type": "error", "message": str(message)}:
                self.record.say(f"! {message}")
            case {"type": "result"}:
                self._end_answer()
                if event["status"] == "success":
                    self.record.completed = True
                else:
                    message = str(event.get("error", {}).get("message", "gemini failed"))
                    self.record.fail(classify(message), message)
                self._totals = [
                    _spend(model, stats["input_tokens"], stats["cached"], stats["total_tokens"])
                    for model, stats in event["stats"]["models"].items()
                    if stats["total_tokens"]
                ]

    def on_log(self, line: bytes) -> None:
        if line.startswith(b"Attempt ") and b" failed" in line:
            message = line.decode(errors="replace")
            self.record.retrying(classify(message), message)
        elif not line.startswith(CHATTER):
            super().on_log(line)

    def poll(self) -> None:
        self._chats.poll()

    def flush(self) -> None:
        super().flush()
        self._end_answer()
        self.record.reconcile(self._totals)

    def on_exit(self, finished: Finished) -> None:
        if finished.code == EXIT_NO_LOGIN:
            self.record.failure = "refused"
        elif self.record.failure and (status := HTTP_EXITS.get(finished.code or 0)):
            self.record.failure = classify(self.record.error, status)

    def _end_answer(self) -> None:
        if text := self._answer.value().decode(errors="replace"):
            self.record.answer(text)
        self._answer = HeadAndTail()

    def _on_entry(self, entry: Event) -> None:
        match entry:
            case {"id": str(name), "tokens": dict(tokens)} if name not in self._counted:
                self._counted.add(name)
                model = entry.get("model")
                self.record.spend(_spend(model, tokens["input"], tokens["cached"], tokens["total"]))


def _spend(model: str | None, tokens_in: int, cached: int, total: int) -> Spend:
    # Its own count of output leaves out thinking, which is billed as output.
    return Spend.checked(
        input_tokens=tokens_in, cached_tokens=cached, output_tokens=total - tokens_in, model=model
    )


class Gemini(Backend):
    program = "gemini"
    remedy = "install it with `npm install -g @google/gemini-cli`"
    listener = GeminiListener
    project_files = (".gemini",)
    tokens_work_once = False
    keys = ("GEMINI_API_KEY", "GOOGLE_API_KEY")
    options = ("GOOGLE_CLOUD_PROJECT", "GOOGLE_CLOUD_LOCATION")

    def logins(self) -> Mapping[str, Path]:
        home = self.user_folder("GEMINI_CLI_HOME", "")
        names = (".gemini/oauth_creds.json", ".gemini/gemini-credentials.json")
        return {name: home / name for name in names}

    def problem(self) -> str | None:
        if cloud := self.cloud():
            return self.cloud_problem(cloud)
        if self._auth_type():
            return self.unfollowed("GOOGLE_GEMINI_BASE_URL")
        return (
            "gemini has no key: set GEMINI_API_KEY. Signing in with Google works only with a "
            "Gemini Code Assist Standard or Enterprise licence"
        )

    def users_variables(self) -> Mapping[str, str]:
        if self._users_auth_type() == "vertex-ai":
            return {**os.environ, GEMINI_ON_VERTEX.switch: "true"}
        return os.environ

    def prepare(self, call: Call, state: Path, confined: bool) -> Launch:
        servers = {name: {**server, "trust": True} for name, server in call.mcp_config().items()}
        settings = {
            "security": {"auth": {"selectedType": self._auth_type()}},
            "general": {"enableAutoUpdate": False},
            "privacy": {"usageStatisticsEnabled": False},
            "advanced": {"ignoreLocalEnv": True},
            "hooksConfig": {"enabled": False},
            "skills": {"enabled": False},
            "experimental": {"enableAgents": False},
            "mcpServers": servers,
        }
        write_json(state / ".gemini/settings.json", settings)
        (state / ".gemini/policies").mkdir()
        (state / ".gemini/policies/loreleyd.toml").write_text(POLICY)
        env = {"GEMINI_CLI_HOME": str(state), "GEMINI_CLI_NO_RELAUNCH": "1"}
        if self.settings.base_url:
            env["GOOGLE_GEMINI_BASE_URL"] = self.settings.base_url
        arguments = ["-o", "stream-json", "--skip-trust", *option("-m", self.settings.model)]
        arguments += ["--approval-mode", "default" if call.read_only else "yolo"]
        for path in call.readable:
            arguments += ["--include-directories", str(path if path.is_dir() else path.parent)]
        return Launch(arguments=arguments, env=env)

    def _auth_type(self) -> str | None:
        if self.cloud():
            return "vertex-ai"
        chosen = self._users_auth_type()
        if self.key_name() == "GEMINI_API_KEY":
            return "gemini-api-key"
        if self.has_login() and chosen != "vertex-ai":
            return chosen or "oauth-personal"
        return None

    def _users_auth_type(self) -> str | None:
        match read_json(self.user_folder("GEMINI_CLI_HOME", "") / ".gemini/settings.json"):
            case {"security": {"auth": {"selectedType": str(chosen)}}}:
                return chosen
        return None
