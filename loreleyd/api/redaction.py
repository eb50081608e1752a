"""The last guard on answers: an agent can copy its key into a plan, a diff or a file."""

import os
from typing import Any

import msgspec

from loreleyd.settings.root import Settings
from loreleyd.text.sanitize import REDACTED

SHORTEST = 12  # a shorter value could as well be an ordinary word of the answer


class Secrets:
    def __init__(self, settings: Settings, token: str | None) -> None:
        values = {*settings.named_secrets(), token or ""}
        # A path says where a secret is kept, as in CREDENTIALS_DIRECTORY, and is none itself.
        kept = [v for v in values if len(v) >= SHORTEST and v.isascii() and not os.path.exists(v)]
        self._values = sorted(kept, key=len, reverse=True)
        self._escaped = [msgspec.json.encode(value)[1:-1] for value in self._values]

    def json(self, answer: object) -> bytes:
        encoded = msgspec.json.encode(answer)
        if any(secret in encoded for secret in self._escaped):
            return msgspec.json.encode(self._hide(msgspec.json.decode(encoded)))
        return encoded

    def content(self, content: bytes) -> bytes:
        for value in self._values:
            content = content.replace(value.encode(), REDACTED.encode())
        return content

    def _hide(self, part: Any) -> Any:
        if isinstance(part, dict):
            return {self._hide(key): self._hide(value) for key, value in part.items()}
        if isinstance(part, list):
            return [self._hide(item) for item in part]
        return self.content(part.encode()).decode() if isinstance(part, str) else part
