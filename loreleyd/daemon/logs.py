"""Logs: one `key=value` line for each record, on standard error, with no secret and no escape."""

import contextlib
import logging
import os
import sys
from collections.abc import Callable
from datetime import UTC, datetime

import structlog
from structlog.typing import EventDict

from loreleyd.daemon.systemd import logs_to_journal
from loreleyd.text.sanitize import names_a_secret, printable, redact

_PRIORITIES = {"critical": 2, "error": 3, "warning": 4, "info": 6, "debug": 7}
_logfmt = structlog.processors.LogfmtRenderer(bool_as_flag=False)


def configure_logs(level: int = logging.INFO, write: Callable[[str], None] | None = None) -> None:
    """Libraries' warnings take the same way. `write` gets each line instead of standard error."""
    handler = _Handler(write or _to_stderr)
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            processors=[
                structlog.stdlib.add_log_level,
                structlog.stdlib.ProcessorFormatter.remove_processors_meta,
                structlog.processors.format_exc_info,
                _Renderer(),
            ]
        )
    )
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    ours = logging.getLogger("loreleyd")
    ours.setLevel(level)
    structlog.configure(
        processors=[
            structlog.contextvars.merge_contextvars,
            structlog.stdlib.ProcessorFormatter.wrap_for_formatter,
        ],
        logger_factory=lambda *_: ours,
        wrapper_class=structlog.make_filtering_bound_logger(level),
    )


class _Renderer:
    def __init__(self) -> None:
        self._journal = logs_to_journal()
        self._secrets = [value for name, value in os.environ.items() if names_a_secret(name)]

    def __call__(self, _logger: object, _method: str, record: EventDict) -> str:
        level, event = record.pop("level"), self._clean(record.pop("event", ""))
        fields = {key: self._clean(value) for key, value in record.items() if value is not None}
        if self._journal:  # which keeps the time itself, and reads the level from the prefix
            rest = _logfmt(None, "", fields)
            return f"<{_PRIORITIES[level]}>{' '.join(str(event).split())} {rest}".rstrip()
        time = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        return _logfmt(None, "", {"time": time, "level": level, "event": event} | fields)

    def _clean(self, value: object) -> object:
        if isinstance(value, int | float):
            return value
        return redact(printable(str(value)), self._secrets)


class _Handler(logging.Handler):
    def __init__(self, write: Callable[[str], None]) -> None:
        super().__init__()
        self._write = write

    def emit(self, record: logging.LogRecord) -> None:
        # A closed pipe or terminal must not end a campaign.
        with contextlib.suppress(OSError):
            self._write(self.format(record))


def _to_stderr(line: str) -> None:
    sys.stderr.write(line + "\n")
    sys.stderr.flush()
