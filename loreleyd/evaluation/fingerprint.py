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


def file_fingerprints(evaluator: EvaluatorSettings, settings: Settings) -> dict[str, str]:
    """By a name for messages. Each file stands alone, so one that appears has not changed."""
    env = {name: value for name, value in evaluator.env.items() if not names_a_secret(name)}
    commands = [*(step.command for step in evaluator.steps), settings.campaign.setup or ()]
    files = {
        f"file {path}": path
        for argv in commands
        for path in inputs_of(argv, env, settings.sandbox.writable)
        if path != settings.file
    }
    if sources := sources_of(evaluator):
        is_file = evaluator.openevolve or ".py:" in (evaluator.plugin or "")
        folders = [*evaluator.python_paths, *([sources[0].parent] if is_file else [])]
        modules = imported_modules(sources, folders)
        files |= {f"module {name}": path for name, path in modules.items()}
    return {f"evaluator's {name}": _digest(path) for name, path in sorted(files.items())}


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
