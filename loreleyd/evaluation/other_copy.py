"""Notices an evaluator that imports the project's Python from somewhere other than its checkout.

After `pip install -e`, for one, every candidate is judged by the user's own working copy. Told to
keep its compiled files in a folder of ours, Python leaves there the path of each module that it
imports, through whatever scripts and tools it was started.
"""

import os
import posixpath
import re
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import anyio.to_thread

from loreleyd.domain.evaluation import Evaluation, Subject
from loreleyd.evaluation.commit_runs import CHECKOUT_ERRORS
from loreleyd.evaluation.report import infrastructure_failure
from loreleyd.git.checkout import CheckoutPool
from loreleyd.git.files import remove
from loreleyd.git.repository import LINK_MODE, Repository
from loreleyd.git.scope import find_violations
from loreleyd.rules.python_layout import import_path, importable
from loreleyd.rules.test_files import TEST_PATTERNS, matching
from loreleyd.settings.evaluator import EvaluatorSettings
from loreleyd.settings.scope import ScopeSettings
from loreleyd.text.words import some_of

EvaluateWith = Callable[[Mapping[str, str], Path, Subject], Awaitable[Evaluation]]

_COMPILED = ".loreleyd-imports"
_INSTALLED = re.compile(r".*/(?:site|dist)-packages/(.+)", re.DOTALL)


@dataclass(frozen=True)
class OtherCopies:
    top: Path  # of the user's working copy
    scope: ScopeSettings
    always_protected: Sequence[str]
    settings: EvaluatorSettings
    held_out: bool = False

    @property
    def occasion(self) -> str:
        """The kind of evaluation of the root before which to look."""
        return "verify" if self.held_out else "baseline"

    async def refusal(
        self, evaluate_with: EvaluateWith, checkouts: CheckoutPool, root: Subject
    ) -> Evaluation | None:
        """Costs a run of the evaluator, if agents may change any Python."""
        try:
            return await self._look(evaluate_with, checkouts, root)
        except CHECKOUT_ERRORS as error:
            return infrastructure_failure(str(error))

    async def _look(
        self, evaluate_with: EvaluateWith, checkouts: CheckoutPool, root: Subject
    ) -> Evaluation | None:
        files, editable = await self._files(checkouts.repository, root.commit)
        if not (editable and self.settings.configured):
            return None
        async with checkouts.lease() as checkout:
            await checkout.reset(root.commit)
            compiled, started = checkout.path.resolve() / _COMPILED, time.time()
            env = {"PYTHONPYCACHEPREFIX": str(compiled), "PYTHONDONTWRITEBYTECODE": ""}
            outcome = (await evaluate_with(env, checkout.path, root)).outcome
            if outcome not in ("passed", "candidate_failed"):
                checkout.mark_interrupted()
            imported = await anyio.to_thread.run_sync(lambda: set(_sources(compiled)))
            await remove([compiled])
        cwd = next((step.cwd for step in self.settings.steps if step.cwd), ".")
        section = "verify" if self.held_out else "evaluator"
        if own := self._from_working_copy(imported, editable):
            return _refused(own, f"your own copy in {self.top}", files, cwd, section)
        if stale := _from_installation(imported, compiled.parent, files, editable, started):
            return _refused(stale, "a copy that was installed earlier", files, cwd, section)
        return None

    async def _files(self, repository: Repository, root: str) -> tuple[list[str], list[str]]:
        """All of the root's files, and the Python sources among them that agents may change."""
        changes = [c for c in await repository.changes(None, root) if c.new_mode != LINK_MODE]

        def editable() -> list[str]:
            python = [change for change in changes if change.path.endswith(".py")]
            tests = set(matching(TEST_PATTERNS, [change.path for change in python]))
            return [
                change.path
                for change in python
                if change.path not in tests
                and change.path not in self.always_protected
                and not find_violations(self.scope, (), [change], {}, {})
            ]

        return [change.path for change in changes], await anyio.to_thread.run_sync(editable)

    def _from_working_copy(self, imported: set[Path], editable: Sequence[str]) -> list[str]:
        found = [path for path in editable if self.top / path in imported]
        if self.scope.editable:
            return found
        # With no scope to tell them apart, what lies beside the evaluator is taken for its own.
        own = self._evaluators_folders()
        return [path for path in found if _imported_through(self.top / path) not in own]

    def _evaluators_folders(self) -> set[Path]:
        settings = self.settings
        scripts = [word for step in settings.steps for word in step.command]
        scripts += [(settings.plugin or "").rpartition(":")[0]]
        scripts += [str(settings.openevolve.evaluator)] if settings.openevolve else []
        beside = [Path(s).parent for s in scripts if s.startswith("/") and s.endswith(".py")]
        return {folder.resolve() for folder in (*beside, *settings.python_paths)}


def _sources(compiled: Path) -> Iterator[Path]:
    """`compiled/a/b/c.cpython-311.pyc` was made from `/a/b/c.py`."""
    for folder, _, names in os.walk(compiled):
        real = Path(os.path.realpath("/" + os.path.relpath(folder, compiled)))
        yield from (real / f"{name.partition('.')[0]}.py" for name in names)


def _imported_through(file: Path) -> Path:
    return next(folder for folder in file.parents if not (folder / "__init__.py").exists())


def _from_installation(
    imported: set[Path], checkout: Path, files: Sequence[str], editable: Sequence[str], since: float
) -> list[str]:
    """One that this very run installed, as tox does, was made from the checkout."""
    installed = {
        name[1]
        for file in imported
        if (name := _INSTALLED.fullmatch(str(file)))
        and file.exists()
        and file.stat().st_ctime < since
    }
    stale = []
    for folder in importable(files):
        own = [path for path in editable if path.startswith(folder)]
        if not any(checkout / path in imported for path in own):
            stale += [p for p in own if posixpath.relpath(p, import_path(folder)) in installed]
    return stale


def _refused(
    paths: Sequence[str], source: str, files: Sequence[str], cwd: str, section: str
) -> Evaluation:
    folders = [f for f in importable(files) if any(path.startswith(f) for path in paths)]
    entries = list(dict.fromkeys(map(import_path, folders))) or ["."]
    python_path = ":".join(posixpath.relpath(entry, cwd) for entry in entries)
    summary = (
        f"The evaluator failed: it imports {some_of(paths)} from {source}, and so would never see"
        " a candidate's change. Have it import from the checkout, its working directory: set"
        f' {section}.env = {{ PYTHONPATH = "{python_path}" }}, or in a plugin put that folder of'
        " context.worktree first in sys.path. If this is not code to improve, list it in"
        " scope.protected"
    )
    return Evaluation(outcome="evaluator_failed", failure_stage="evaluation", summary=summary)
