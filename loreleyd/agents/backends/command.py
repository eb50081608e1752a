"""Any program: the prompt on standard input, the report on standard output."""

import codecs
import os
from pathlib import Path

import msgspec

from loreleyd.agents.backends.base import Backend, Launch, Listener, write_json
from loreleyd.agents.call import Call
from loreleyd.agents.pricing import Spend
from loreleyd.agents.provider_errors import ErrorKind
from loreleyd.agents.reading import Lines, read_file
from loreleyd.agents.record import Record
from loreleyd.sandbox.run import Finished

USAGE_FILE = "usage.json"
USAGE_LIMIT = 64 * 1024
TROUBLE: dict[int | None, ErrorKind] = {os.EX_TEMPFAIL: "unavailable", os.EX_NOPERM: "refused"}


class CommandListener(Listener):
    def __init__(self, record: Record, state: Path) -> None:
        super().__init__(record, state)
        self._stdout = Lines(self.on_log, 64 * 1024)
        self._complaint = ""

    def on_stdout(self, chunk: bytes) -> None:
        if not self.record.transcript_is_full:
            super().on_stdout(chunk)

    def poll(self) -> None:
        content = read_file(self.state / USAGE_FILE, USAGE_LIMIT).removeprefix(codecs.BOM_UTF8)
        if not content:
            return
        try:
            spend = msgspec.json.decode(content, type=Spend, strict=False)
        except (ValueError, RecursionError) as error:
            # It may be half written, so the last good figures stand.
            self._complaint = f"! LORELEYD_USAGE_FILE was not understood: {error}"
        else:
            self._complaint = ""
            self.record.restate([spend])

    def on_exit(self, finished: Finished) -> None:
        self.record.say(self._complaint)
        self.record.report = finished.stdout.decode(errors="replace")
        self.record.completed = finished.ok
        self.record.failure = TROUBLE.get(finished.code)


class CommandBackend(Backend):
    program = "command"
    remedy = "check `command`; a path is taken from the campaign file's folder"
    listener = CommandListener

    def problem(self) -> str | None:
        if self.settings.command:
            return None
        return (
            'no agent is set: under [agent], give command = ["./my-agent"], or set backend to '
            "codex, claude, opencode, kilo, gemini or api"
        )

    def may_write(self, call: Call) -> bool:
        # A script need not tell planning from coding: what it writes then is discarded.
        return call.phase != "judging"

    def prepare(self, call: Call, state: Path, confined: bool) -> Launch:
        env = {
            "LORELEYD_MODEL": self.settings.model or "",
            "LORELEYD_USAGE_FILE": str(state / USAGE_FILE),
        }
        if self.settings.base_url:
            env["LORELEYD_BASE_URL"] = self.settings.base_url
        if call.mcp_servers:
            servers = {"mcpServers": call.mcp_config()}
            env["LORELEYD_MCP_CONFIG"] = write_json(state / "mcp.json", servers)
        return Launch(env=env)
