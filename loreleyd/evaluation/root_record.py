"""What an evaluator has learnt about the root on this host. It is a cache: it can be relearnt."""

import contextlib
import uuid
from pathlib import Path

import msgspec

from loreleyd.domain.step_result import StepResult
from loreleyd.domain.value import Value


class RootRecord(Value, kw_only=True):
    steps: tuple[StepResult, ...]  # up to the first that failed
    setup_seconds: float = 0
    builds_in_kept: bool = False  # whether it writes to the kept folders

    @property
    def passed(self) -> bool:
        return all(step.passed for step in self.steps)

    def step(self, index: int) -> StepResult | None:
        return self.steps[index] if index < len(self.steps) else None


class Epoch:
    """A root and an evaluator. `name` changes with either, and is the same on every host."""

    def __init__(self, root: str, name: str, folder: Path) -> None:
        self.root = root
        self.name = name
        self._file = folder / f"{name}.msgpack"
        self._flaky_file = folder / f"{name}.flaky.msgpack"
        self._record: RootRecord | None = None

    @property
    def record(self) -> RootRecord | None:
        if self._record is None:
            with contextlib.suppress(OSError, msgspec.DecodeError):
                self._record = msgspec.msgpack.decode(self._file.read_bytes(), type=RootRecord)
        return self._record

    def save(self, record: RootRecord) -> None:
        self._record = record
        _write(self._file, record)

    def flaky_on(self, *commits: str) -> set[str]:
        """The tests that have been seen both to fail and to pass on one of these commits."""
        known = self._flaky()
        return {test for commit in commits for test in known.get(commit, ())}

    def note_flaky(self, commit: str, tests: frozenset[str]) -> None:
        known = self._flaky()
        if not tests <= known.setdefault(commit, set()):
            known[commit] |= tests
            _write(self._flaky_file, known)

    def _flaky(self) -> dict[str, set[str]]:
        with contextlib.suppress(OSError, msgspec.DecodeError):
            return msgspec.msgpack.decode(self._flaky_file.read_bytes(), type=dict[str, set[str]])
        return {}


def _write(file: Path, value: object) -> None:
    # Evaluations on one Ray node share the file, so none may see half of it.
    draft = file.with_name(f"draft-{uuid.uuid4().hex}")
    with contextlib.suppress(OSError):
        draft.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(msgspec.msgpack.encode(value))
        draft.replace(file)
