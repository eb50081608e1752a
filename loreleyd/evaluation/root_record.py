"""What an evaluator has learnt about the root on this host. It is a cache: it can be relearnt."""

import contextlib
import uuid
from pathlib import Path

import msgspec

from loreleyd.domain.step_result import StepResult
from loreleyd.domain.value import Value


class RootRecord(Value, kw_only=True):
    steps: tuple[StepResult, ...]  # up to the first that failed

    @property
    def passed(self) -> bool:
        return all(step.passed for step in self.steps)


class Epoch:
    """A root and an evaluator. `name` changes with either, and is the same on every host."""

    def __init__(self, root: str, name: str, folder: Path) -> None:
        self.root = root
        self.name = name
        self._file = folder / f"{name}.msgpack"
        self._record: RootRecord | None = None

    @property
    def record(self) -> RootRecord | None:
        if self._record is None:
            with contextlib.suppress(OSError, msgspec.DecodeError):
                self._record = msgspec.msgpack.decode(self._file.read_bytes(), type=RootRecord)
        return self._record

    def save(self, record: RootRecord) -> None:
        self._record = record
        # Evaluations on one Ray node share the file, so none may see half of it.
        draft = self._file.with_name(f"draft-{uuid.uuid4().hex}")
        with contextlib.suppress(OSError):
            draft.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(msgspec.msgpack.encode(record))
            draft.replace(self._file)
