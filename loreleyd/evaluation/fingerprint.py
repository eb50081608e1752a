"""Digests of the files that an evaluator depends on, which are outside the commits it is given."""

import hashlib
import os
from pathlib import Path

from loreleyd.evaluation.held_out import sources_of
from loreleyd.evaluation.named_files import inputs_of
from loreleyd.evaluation.plugin_imports import imported_modules
from loreleyd.settings.evaluator import EvaluatorSettings
from loreleyd.settings.root import Settings
from loreleyd.text.sanitize import names_a_secret

# Every start reads these files, so of a larger one only the size and both ends are taken.
_MOST_BYTES = 64 * 2**20


class EvaluatorFiles:
    """The files as they were when this process started."""

    def __init__(self, evaluator: EvaluatorSettings, settings: Settings) -> None:
        named, sources = _named_files(evaluator, settings), sources_of(evaluator)
        modules = _modules(evaluator, sources)
        # By a name for messages. Each file stands alone, so one that appears has not changed.
        self.fingerprints = {
            f"evaluator's {name}": _digest(path) for name, path in sorted((named | modules).items())
        }
        # Unconfined, a step may itself be what writes to a file that it names.
        steady = () if settings.sandbox.mode == "off" else named.values()
        self._watched = [*sources, *modules.values(), *steady]
        self.accept_edits()

    def accept_edits(self) -> None:
        self._known = {path: (_change_time(path), _digest(path)) for path in self._watched}

    def edited(self) -> Path | None:
        """One that is gone is not named: the run that needs it says so."""
        for path, (then, digest) in self._known.items():
            if (now := _change_time(path)) not in (then, None):
                if _digest(path) != digest:
                    return path
                self._known[path] = (now, digest)
        return None


def _named_files(evaluator: EvaluatorSettings, settings: Settings) -> dict[str, Path]:
    env = {name: value for name, value in evaluator.env.items() if not names_a_secret(name)}
    commands = [*(step.command for step in evaluator.steps), settings.campaign.setup or ()]
    return {
        f"file {path}": path
        for argv in commands
        for path in inputs_of(argv, env, settings.sandbox.writable)
        if path != settings.file
    }


def _modules(evaluator: EvaluatorSettings, sources: list[Path]) -> dict[str, Path]:
    is_file = evaluator.openevolve or ".py:" in (evaluator.plugin or "")
    folders = [*evaluator.python_paths, *([sources[0].parent] if is_file else [])]
    return {f"module {name}": path for name, path in imported_modules(sources, folders).items()}


def _change_time(path: Path) -> int | None:
    try:
        return path.stat().st_ctime_ns
    except OSError:
        return None


def _digest(path: Path) -> str:
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            digest = hashlib.sha256(b"%d " % size + file.read(_MOST_BYTES // 2))
            file.seek(max(file.tell(), size - _MOST_BYTES // 2))
            digest.update(file.read(_MOST_BYTES // 2))
    except OSError:
        return "unreadable"
    return digest.hexdigest()
