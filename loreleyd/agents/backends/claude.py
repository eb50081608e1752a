"""Anthropic's Claude Code."""

import contextlib
import os
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path

from loreleyd.agents.backends.base import (
    MALFORMED,
    Backend,
    Event,
    Launch,
    Listener,
    option,
    read_json,
    write_json,
)
from loreleyd.agents.call import Call
from loreleyd.agents.clouds import is_on
from loreleyd.agents.pricing import Spend
from loreleyd.agents.provider_errors import classify
from loreleyd.agents.record import Record
from loreleyd.agents.reset_time import after

READING_TOOLS = ("Read", "Grep", "Glob")
CODING_TOOLS = (*READING_TOOLS, "Edit", "Write", "NotebookEdit", "Bash")
MANAGED = Path("/etc/claude-code")  # an organisation's settings, which win over the user's
# These choose a provider too, but one whose variables and hosts loreleyd does not know.
OTHER_SWITCHES = tuple(
    f"CLAUDE_CODE_USE_{name}"
    for name in ("ANTHROPIC_AWS", "ANTHROPIC_GOOGLE_CLOUD", "GATEWAY", "MANTLE")
)


class ClaudeListener(Listener):
    def __init__(self, record: Record, state: Path) -> None:
        super().__init__(record, state)
        self._request: Event | None = None  # the message being streamed

    def on_event(self, event: Event) -> None:
        match event:
            case {"type": "stream_event", "event": {"type": "message_start", "message": message}}:
                self._count_request()
                self._request = message
            case {"type": "stream_event", "event": {"type": "message_delta", "usage": usage}}:
                if self._request:
                    self._request["usage"] |= {key: count for key, count in usage.items() if count}
                self._count_request()
            case {"type": "assistant", "message": {"content": blocks}} if not event.get("error"):
                for block in blocks:
                    match block:
                        case {"type": "text", "text": str(text)}:
                            self.record.answer(text)
                        case {"type": "tool_use"}:
                            self.record.tool(block["name"], block["input"])
            case {"subtype": "api_retry"}:
                status = event.get("error_status")
                message = f"HTTP {status}: {event.get('error')}" if status else "connection error"
                self.record.retrying(classify(message, status), message)
            case {"type": "rate_limit_event", "rate_limit_info": dict(limit)}:
                self.record.retry_at = _end_of(limit)
            case {"type": "result"}:
                self._on_result(event)

    def flush(self) -> None:
        super().flush()
        with contextlib.suppress(*MALFORMED):
            self._count_request()

    def _count_request(self) -> None:
        request, self._request = self._request, None
        if request:
            usage = request["usage"]
            self.record.spend(
                Spend.from_parts(
                    fresh=usage["input_tokens"],
                    cached=usage.get("cache_read_input_tokens"),
                    written=usage.get("cache_creation_input_tokens"),
                    output=usage["output_tokens"],
                    model=request.get("model"),
                )
            )

    def _on_result(self, event: Event) -> None:
        if event.get("is_error"):  # its subtype says "success" even then
            message = str(event.get("result") or event.get("errors") or event.get("subtype"))
            self.record.fail(classify(message, event.get("api_error_status")), message)
        else:
            self.record.completed = True
            self.record.report = str(event.get("result") or self.record.report)
        self._count_request()
        if models := event.get("modelUsage"):
            self.record.restate([_total(model, usage) for model, usage in models.items()])


def _end_of(limit: Event) -> datetime | None:
    """The event also comes for a limit that is only near, or that paid extra usage covers."""
    if limit["status"] != "rejected" or limit.get("isUsingOverage"):
        return None
    now = datetime.now(UTC)
    return after(limit["resetsAt"] - now.timestamp(), now)


def _total(model: str, usage: Event) -> Spend:
    return Spend.from_parts(
        fresh=usage["inputTokens"],
        cached=usage.get("cacheReadInputTokens"),
        written=usage.get("cacheCreationInputTokens"),
        output=usage["outputTokens"],
        # It puts a price on any model, but knows only its own.
        cost_usd=usage.get("costUSD") if "claude" in model else None,
        model=model,
    )


class Claude(Backend):
    program = "claude"
    remedy = "install it with `npm install -g @anthropic-ai/claude-code`"
    listener = ClaudeListener
    keys = ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN")
    options = ("ANTHROPIC_BASE_URL", "ANTHROPIC_MODEL")

    def logins(self) -> Mapping[str, Path]:
        folder = self.user_folder("CLAUDE_CONFIG_DIR", ".claude")
        return {} if self.cloud() else {"claude/.credentials.json": folder / ".credentials.json"}

    def renewal_lock(self) -> Path | None:
        return self.user_folder("CLAUDE_CONFIG_DIR", ".claude") / ".oauth_refresh.lock"

    def users_variables(self) -> Mapping[str, str]:
        variables = dict(os.environ)
        folder = self.user_folder("CLAUDE_CONFIG_DIR", ".claude")
        managed = sorted(MANAGED.glob("managed-settings.d/*.json"))
        for file in (folder / "settings.json", MANAGED / "managed-settings.json", *managed):
            match read_json(file):
                case {"env": dict(table)}:
                    variables |= {name: str(value) for name, value in table.items()}
        return variables

    def problem(self) -> str | None:
        if cloud := self.cloud():
            return self.cloud_problem(cloud)
        environment, users = self.environment(), self.users_variables()
        for switch in OTHER_SWITCHES:
            if is_on(environment.get(switch)):
                return None
            if is_on(users.get(switch)) and not (switch in environment or self.settings.base_url):
                return (
                    f"{switch} sends your own calls to another provider than Anthropic: give it, "
                    "with the variables that go with it, in env, and its hosts in "
                    f'sandbox.allow_hosts. For Anthropic, set env = {{{switch} = "false"}}'
                )
        if problem := self.unfollowed("ANTHROPIC_BASE_URL"):
            return problem
        if self.key_name() or self.has_login():
            return None
        return "claude has no key and no login: set ANTHROPIC_API_KEY, or run `claude auth login`"

    def environment(self) -> dict[str, str]:
        environment = super().environment()
        if not any(map(environment.get, self.keys)) and (key := self._console_key()):
            environment["ANTHROPIC_API_KEY"] = key
        return environment

    def _console_key(self) -> str | None:
        """A login to the Console leaves a key among the user's settings and history."""
        folder = self.user_folder("CLAUDE_CONFIG_DIR", "")
        match read_json(folder / ".claude.json"):
            case {"primaryApiKey": str(key)} if not (self.has_login() or self.cloud()):
                return key
        return None

    def prepare(self, call: Call, state: Path, confined: bool) -> Launch:
        tools = READING_TOOLS if call.read_only else CODING_TOOLS
        allowed = [*tools, *(f"mcp__{name}" for name in call.mcp_servers)]
        servers = write_json(state / "mcp.json", {"mcpServers": call.mcp_config()})
        arguments = [
            *("-p", "--output-format", "stream-json", "--verbose", "--include-partial-messages"),
            *("--permission-mode", "dontAsk" if call.read_only else "acceptEdits"),
            *("--tools", ",".join(tools), "--allowedTools", ",".join(allowed)),
            *("--setting-sources", "user", "--mcp-config", servers, "--strict-mcp-config"),
            *("--disable-slash-commands", "--no-session-persistence"),
            *option("--model", self.settings.model),
        ]
        env = {
            "CLAUDE_CONFIG_DIR": str(state / "claude"),
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        }
        if self.settings.base_url:
            env["ANTHROPIC_BASE_URL"] = self.settings.base_url
        return Launch(arguments=arguments, env=env)
