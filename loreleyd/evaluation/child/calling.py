"""Finds the plugin that a request names, calls it, and says what came of it."""

from __future__ import annotations

import importlib
import importlib.util
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType

from loreleyd.contract import EvaluationContext, EvaluationPlugin
from loreleyd.evaluation.child import openevolve
from loreleyd.evaluation.child.results import describe, ends_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Unusable(Exception):
    """The plugin cannot be used. The message is all that the user needs."""


def answer(request: dict[str, Any]) -> dict[str, Any]:
    """A request without a context only asks whether the plugin can be loaded."""
    checking = request["context"] is None
    libraries = list(sys.path)
    try:
        plugin = _load(request)
        if checking:
            return {"outcome": "passed"}
        returned = plugin(EvaluationContext(**request["context"]))
        try:
            report = describe(returned, Path(request["answer"]).parent)
        except ValueError as error:
            raise Unusable(f"its result is unusable: {error}") from None
    except Unusable as error:
        return {"outcome": "evaluator_failed", "summary": ends_of(error)}
    except BaseException as error:  # noqa: BLE001  (sys.exit is one more way for a plugin to fail)
        if checking and _may_need_a_checkout(error):
            return {"outcome": "passed"}
        sys.path[:] = libraries  # the plugin may have put a checkout with a traceback.py first
        return _raised(error)
    for path in _imports_from_the_wrong_copy(request):
        problem = (
            f"{path} was imported from the plugin's folder, but the candidate's differs. "
            "To measure the candidate, put context.worktree first in sys.path"
        )
        if _is_part_of_the_change(path, request["context"]):  # so the change was not evaluated
            return {"outcome": "evaluator_failed", "summary": problem}
        report["warnings"].append(problem)
    return report


def _load(request: dict[str, Any]) -> EvaluationPlugin:
    source, name = request["source"], request["name"]
    sys.path[:0] = request["python_paths"]
    module = _import_file(Path(source)) if source.endswith(".py") else _import_module(source)
    if request["openevolve"]:
        _attribute(module, "evaluate")
        return lambda context: openevolve.evaluate(module, context, **request["openevolve"])

    target = _attribute(module, name)
    _refuse_phases(target)
    if isinstance(target, type):
        target = target()
        _refuse_phases(target)
    method = getattr(target, "evaluate", None)
    plugin: Callable[..., object] = method if callable(method) else target
    if not callable(plugin):
        raise Unusable(f"{name} is not callable, and has no method evaluate")
    return plugin


def _import_file(path: Path) -> ModuleType:
    # Last, since the folder is often a repository, whose files must not hide a library.
    sys.path.append(str(path.parent))
    found = None if "." in path.stem or path.stem in sys.modules else _find(path.stem)
    # Under its own name, multiprocessing can import it again; but it must not displace another.
    name = path.stem if found == str(path) else "_loreleyd_plugin"
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _find(name: str) -> str | None:
    spec = importlib.util.find_spec(name)
    return spec.origin if spec else None


def _import_module(name: str) -> ModuleType:
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        if not f"{name}.".startswith(f"{error.name}."):
            raise
        raise Unusable(
            f"{sys.executable} finds no module {name}. Name its folder in python_paths, "
            "or set python to the interpreter that has it"
        ) from None


def _attribute(module: ModuleType, name: str) -> Any:
    target: object = module
    for part in name.split("."):
        if not hasattr(target, part):
            raise Unusable(f"{module.__file__ or module.__name__} does not define {name}")
        target = getattr(target, part)
    return target


def _refuse_phases(target: object) -> None:
    protocol = str(getattr(target, "evaluation_protocol", ""))
    if protocol.startswith("phased"):
        raise _phased(protocol)


def _phased(protocol: str) -> Unusable:
    return Unusable(
        f"it is a phased evaluator ({protocol}), and only the one-shot protocol is supported. "
        "Do the work of prepare, measure and finalize in one function"
    )


def _may_need_a_checkout(error: BaseException) -> bool:
    """A check runs in an empty folder, where a plugin that reads its checkout on import fails."""
    if isinstance(error, ModuleNotFoundError):
        return any(Path(folder).resolve().is_relative_to(Path.cwd()) for folder in sys.path)
    return isinstance(error, FileNotFoundError)


def _raised(error: BaseException) -> dict[str, Any]:
    import traceback

    summary = f"it raised {type(error).__name__}: {error}"
    phase_types = ("EvaluationPreparation", "EvaluationMeasurement", "Measurement", "Phased")
    if isinstance(error, ImportError) and any(f"name '{name}" in summary for name in phase_types):
        summary = str(_phased("phased-v1"))
    details = "".join(traceback.format_exception(error))
    return {"outcome": "evaluator_failed", "summary": ends_of(summary), "details": ends_of(details)}


def _imports_from_the_wrong_copy(request: dict[str, Any]) -> Iterator[Path]:
    """A plugin in the user's repository easily imports the user's code for the candidate's."""
    plugin = Path(request["source"])
    checkout = Path(request["context"]["worktree"])
    if plugin.suffix != ".py":
        return
    for module in list(sys.modules.values()):
        file = vars(module).get("__file__") if isinstance(module, ModuleType) else None
        if not (isinstance(file, str) and file.startswith(f"{plugin.parent}{os.sep}")):
            continue
        relative = Path(file).relative_to(plugin.parent)
        theirs = checkout / relative
        both = file != str(plugin) and os.path.isfile(file) and os.path.isfile(theirs)
        if both and theirs.read_bytes() != Path(file).read_bytes():
            yield relative


def _is_part_of_the_change(path: Path, context: dict[str, Any]) -> bool:
    """Otherwise it is the user's copy that has moved on."""
    import subprocess

    if not (base := context["base_commit_hash"]):
        return False
    diff = ["git", "--literal-pathspecs", "diff-tree", "-r", "--quiet", base, "HEAD", "--", path]
    try:
        return subprocess.run(diff, cwd=context["worktree"], capture_output=True).returncode == 1
    except OSError:
        return False
