"""What all answers share: the names of states, a page, an error, an event."""

from datetime import datetime
from typing import Any, Generic, Literal, TypeVar

from loreleyd.domain.value import Value

T = TypeVar("T")

RunState = Literal["running", "paused", "draining", "idle", "stopped"]
Action = Literal["quarantine", "restore", "discard"]
OutageKind = Literal["database", "host", "provider", "push", "checked_out"]
LineageMode = Literal["viable", "provenance"]


class Page(Value, Generic[T]):
    items: list[T]
    next: str | None  # pass it as `cursor` for more; null on the last page


class Error(Value):
    code: str
    message: str


class ErrorBody(Value):
    error: Error


class Health(Value):
    daemon: bool  # false when a command is answering in its place
    pid: int
    version: str


class Event(Value):
    id: int
    at: datetime
    type: str
    data: dict[str, Any]
