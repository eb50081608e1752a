"""Runs a plugin, or an evaluator written for OpenEvolve, in a child interpreter."""

import json
import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import anyio
import anyio.to_thread
import msgspec

from loreleyd.domain.errors import UsageError
from loreleyd.domain.evaluation import Subject
from loreleyd.domain.step_result import StepResult
from loreleyd.evaluation.endings import ending_of, over_limit, start_problem
from loreleyd.evaluation.files import UnreadableFile, read_inside
from loreleyd.evaluation.plugin_code import code_of
from loreleyd.evaluation.report import Report, RunPlan, Workplace
from loreleyd.sandbox.environment import child_environment
from loreleyd.sandbox.notes import says_too_large
from loreleyd.sandbox.run import Command, Finished, run
from loreleyd.sandbox.sandbox import Access, Sandbox
from loreleyd.settings.evaluator import EvaluatorSettings
from loreleyd.system.waits import waiting
from loreleyd.text.excerpts import head_and_tail
from loreleyd.text.sanitize import printable

RESULT_LIMIT = 8 * 1024 * 1024
OLDEST_PYTHON = (3, 10)

_PACKAGE = Path(__file__).parents[1]
_RUNNER = _PACKAGE / "evaluation" / "child" / "runner.py"
_ANSWER = "answer.json"
# Any Python can run this, so that an old one can be told from a broken one.
_INTRODUCTION = (
    "import json, sys; print(json.dumps([sys.version_info[:2], "
    "[sys.prefix, getattr(sys, 'base_prefix', '')] + sys.path]))"
)


class Plugin:
    def __init__(
        self, settings: EvaluatorSettings, sandbox: Sandbox, readable: Sequence[Path]
    ) -> None:
        self._settings = settings
        self._sandbox = sandbox
        self._readable = readable
        self._installation: list[Path] | None = None
        self._own: list[Path] | None = None
        if settings.openevolve:
            self.source, self._name = str(settings.openevolve.evaluator), "evaluate"
        else:
            self.source, _, self._name = (settings.plugin or "").rpartition(":")
        self._in_file = settings.openevolve is not None or self.source.endswith(".py")

    @property
    def name(self) -> str:
        """The same on every host."""
        return f"{Path(self.source).name}:{self._name}"

    def files(self) -> list[Path]:
        """The files that importing it runs, as far as they can be found without importing it."""
        if self._in_file:
            return [Path(self.source)]
        parts = self.source.split(".")
        for folder in self._settings.python_paths:
            packages = [folder.joinpath(*parts[: n + 1], "__init__.py") for n in range(len(parts))]
            module = folder.joinpath(*parts).with_suffix(".py")
            if packages[-1].is_file() or module.is_file():
                return [file for file in (module, *reversed(packages)) if file.is_file()]
        return []

    async def check(self, folder: Path) -> None:
        if self._in_file and not (self.source.endswith(".py") and os.path.isfile(self.source)):
            raise UsageError(f"The evaluator {self.source} is not there, or is no Python file.")
        for path in self._settings.python_paths:
            if not path.exists():
                raise UsageError(f"The evaluator's python_paths names {path}, which is not there.")
        report = await self._ask(Workplace(folder, folder), context=None)
        if report.outcome != "passed":
            cause = head_and_tail(printable(report.summary), 1024).rstrip(".")
            raise UsageError(f"The evaluator {self.name} cannot be used: {cause}.")

    async def run(self, place: Workplace, subject: Subject, plan: RunPlan) -> Report:
        report = await self._ask(place, _context(place.checkout, subject))
        return msgspec.structs.replace(report, evaluator=report.evaluator or self.name)

    async def _ask(self, place: Workplace, context: dict[str, Any] | None) -> Report:
        settings = self._settings
        env = child_environment(settings.pass_env, settings.env)
        python = settings.python or sys.executable
        python = shutil.which(python, path=env.get("PATH")) or python
        try:
            self._installation = self._installation or await _installation_of(python, env)
        except UsageError as error:
            return Report(outcome="infrastructure_failed", summary=str(error))

        openevolve = settings.openevolve and {
            "program": settings.openevolve.program,
            "thresholds": settings.openevolve.cascade_thresholds,
        }
        request = {
            "source": self.source,
            "name": self._name,
            "python_paths": [str(path) for path in settings.python_paths],
            "openevolve": openevolve,
            "context": context,
            "answer": str(place.folder / _ANSWER),
        }
        command = Command(
            argv=[python, "-I", "-u", str(_RUNNER)],
            cwd=place.checkout,
            env=env,
            stdin=json.dumps(request).encode(),
            timeout=settings.timeout_seconds,
        )
        if self._own is None:
            self._own = await anyio.to_thread.run_sync(self._own_paths, self._installation)
        access = Access(
            writable=[place.checkout, place.folder],
            readable=[*self._readable, _PACKAGE, *self._own],
            hidden=[private for folder in self._own for private in _private_in(folder)],
            network=settings.network,
        )
        (place.folder / _ANSWER).unlink(missing_ok=True)  # an earlier repeat's
        started = anyio.current_time()
        with waiting("running the evaluator"):
            finished = await run(self._sandbox.confine(command, access))
        output = (finished.stdout + finished.stderr).decode(errors="replace")
        report = self._report_of(finished, place.folder)
        details = report.details or ("" if report.outcome == "candidate_failed" else output)
        result = StepResult(
            index=0,
            seconds=anyio.current_time() - started,
            passed=report.outcome == "passed",
            timed_out=finished.timed_out,
            metrics=tuple(report.metrics),
        )
        return msgspec.structs.replace(
            report,
            output=output,
            details="" if result.passed else details,
            steps=(result,),
            blocked_hosts=finished.blocked_hosts,
        )

    def _own_paths(self, installation: list[Path]) -> list[Path]:
        """What it is shown. In the user's checkout that is the virtualenv and its code alone."""
        beside = [Path(self.source).parent] if self._in_file else []
        folders = [*beside, *self._settings.python_paths, *installation]
        top = self._sandbox.users_checkout
        in_checkout = [
            folder
            for folder in folders
            if top and folder.resolve().is_relative_to(top) and not _is_installed(folder, top)
        ]
        whole = [folder for folder in folders if folder not in in_checkout]
        package = [] if self._in_file else [self.source.partition(".")[0]]
        return [*whole, *code_of(self.files(), package, in_checkout)]

    def _report_of(self, finished: Finished, folder: Path) -> Report:
        if finished.exceeded:
            return over_limit(f"The evaluation {finished.exceeded}", {})
        if finished.timed_out:
            summary = f"it timed out after {self._settings.timeout_seconds:g} s"
            return Report(outcome="infrastructure_failed", summary=summary)
        if problem := start_problem(finished):
            return Report(outcome="infrastructure_failed", summary=f"it {problem}")
        if not (finished.ok and os.path.lexists(folder / _ANSWER)):
            summary = f"it {ending_of(finished, self._sandbox)} without returning a result"
            return Report(outcome="evaluator_failed", summary=summary)
        try:
            report = msgspec.json.decode(read_inside(folder, _ANSWER, RESULT_LIMIT), type=Report)
        except UnreadableFile as error:
            return Report(outcome="evaluator_failed", summary=f"its result {error}")
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            return Report(outcome="evaluator_failed", summary=f"its result is unusable: {error}")
        raised = report.summary.encode() if report.outcome == "evaluator_failed" else b""
        if self._sandbox.bubblewrap and says_too_large(raised):
            summary = "The evaluation tried to write too large a file (sandbox.max_file_mb)"
            return over_limit(summary, {})
        return report


def _is_installed(folder: Path, checkout: Path) -> bool:
    """Whether it belongs to a Python installation or environment that is kept in the checkout."""
    real = folder.resolve()
    prefixes = (p for p in (real, *real.parents) if checkout in p.parents)
    return any(
        (prefix / "pyvenv.cfg").exists() or (prefix / "bin/python3").exists() for prefix in prefixes
    )


def _private_in(folder: Path) -> list[Path]:
    """What a project's folder holds beside its code: keys, and git's configuration."""
    names = (".git", ".env", ".envrc", ".env.local")
    return [folder / name for name in names if _is_no_environment(folder / name)]


def _is_no_environment(path: Path) -> bool:
    return os.path.exists(path) and not os.path.exists(path / "pyvenv.cfg")


async def _installation_of(python: str, env: dict[str, str]) -> list[Path]:
    """The folders that an interpreter imports from, which the sandbox has to show."""
    argv = [python, "-E", "-s", "-c", _INTRODUCTION]
    finished = await run(Command(argv=argv, cwd=Path("/"), env=env, timeout=60))
    if not finished.ok:
        raise UsageError(f"its interpreter {python} {finished.ending}")
    try:
        last_line = finished.stdout.strip().rpartition(b"\n")[2]
        version, folders = msgspec.json.decode(last_line, type=tuple[tuple[int, int], list[str]])
    except msgspec.DecodeError:
        raise UsageError(f"{python} is not a Python interpreter") from None
    if version < OLDEST_PYTHON:
        raise UsageError(
            f"{python} is Python {version[0]}.{version[1]}, and it needs 3.10 or later"
        )
    return [Path(folder) for folder in folders if folder.strip("/") and os.path.exists(folder)]


def _context(checkout: Path, subject: Subject) -> dict[str, Any]:
    """The payload and the metadata have the keys that Loreley's evaluators read."""
    job_id = subject.job_id and str(subject.job_id)
    job = {"id": job_id, "island_id": str(subject.island), "goal": subject.goal}
    lists: dict[str, Any] = {"constraints": [], "acceptance_criteria": [], "notes": [], "tags": []}
    payload: dict[str, Any] = {
        "job": job | lists,
        "plan": {"summary": subject.plan, "focus_metrics": [], "guardrails": []},
        "campaign_program": None,
    }
    metadata: dict[str, Any] = {"kind": subject.kind, "is_seed_job": subject.kind == "seed"}
    if subject.kind == "baseline":
        payload["baseline"] = {"kind": "baseline", "root_commit_hash": subject.commit}
        metadata["root_commit_hash"] = subject.commit
    return {
        "worktree": str(checkout),
        "base_commit_hash": subject.base_commit,
        "candidate_commit_hash": subject.commit,
        "job_id": job_id,
        "goal": subject.goal,
        "payload": payload,
        "plan_summary": subject.plan,
        "metadata": metadata,
    }
