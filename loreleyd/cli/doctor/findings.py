"""What a check comes to."""

from typing import Literal

from loreleyd.domain.value import Value


class Finding(Value):
    check: str
    status: Literal["ok", "warning", "failed", "skipped"]
    message: str
    remedy: str | None = None  # unless the message holds it
    output: str | None = None
