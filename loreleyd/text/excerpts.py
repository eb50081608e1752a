"""Keeps the two ends of an output of any length."""

OUTPUT_LIMIT = 1024 * 1024


class HeadAndTail:
    """Holds at most `limit` bytes, the mark of the cut included. None holds everything."""

    def __init__(self, limit: int | None = OUTPUT_LIMIT) -> None:
        self._limit = limit
        self._kept = bytearray()
        self._total = 0

    def add(self, chunk: bytes) -> None:
        self._kept += chunk
        self._total += len(chunk)
        if self._limit is not None and len(self._kept) > 2 * self._limit:
            del self._kept[self._limit // 2 : -self._limit]

    def value(self) -> bytes:
        if self._limit is None or self._total <= self._limit:
            return bytes(self._kept)
        mark = f"\n[... cut from {self._total} bytes ...]\n".encode()
        half = max(1, (self._limit - len(mark)) // 2)
        return bytes(self._kept[:half] + mark + self._kept[-half:])


def head_and_tail(text: str, limit: int) -> str:
    """Cuts the middle out of a text whose UTF-8 form is longer than `limit` bytes."""
    kept = HeadAndTail(limit)
    kept.add(text.encode(errors="replace"))
    return kept.value().decode(errors="ignore")
