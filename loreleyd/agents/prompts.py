"""The planning, coding and rework prompts, from the built-in templates or the user's own.

Templates are read and tried once, at the start, so that a mistake in one costs no agent call.
"""

import difflib
import traceback
from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from pathlib import Path
from uuid import uuid4

import jinja2

from loreleyd.agents.base_values import base_values
from loreleyd.agents.prompt_values import Values, attempt_values, brief_values, plan_values
from loreleyd.domain.attempt import Attempt, Draft
from loreleyd.domain.brief import Brief, Guide, Precedent, StepOutline
from loreleyd.domain.errors import UsageError
from loreleyd.domain.evaluation import Artifact, Capsule, Evaluation
from loreleyd.domain.memory import Idea, Notes
from loreleyd.domain.verdict import Criterion
from loreleyd.text.words import one_line, some_of

_BUILT_IN = Path(__file__).with_name("templates")
_NOT_OURS = (".", "judge", "README")  # what else may lie in the user's folder
# A template is a program, so it can fail as Python does.
TEMPLATE_ERRORS = (
    *(jinja2.TemplateError, ArithmeticError, AttributeError, LookupError),
    *(OSError, RecursionError, TypeError, ValueError),
)


class Prompts:
    def __init__(
        self,
        templates: Path | None,
        *,
        planning_instructions: str = "",
        coding_instructions: str = "",
        read_only: Sequence[str] = (),
    ) -> None:
        self._read_only = some_of([f"`{one_line(path)}`" for path in read_only], 12)
        self._planning_instructions = planning_instructions.strip()
        self._coding_instructions = coding_instructions.strip()
        built_in = {path.name: path for path in _files(_BUILT_IN)}
        self._own = _own_templates(templates, built_in) if templates else {}
        paths = built_in | {f"builtin/{name}": path for name, path in built_in.items()} | self._own
        sources = {name: (_read(path), str(path), None) for name, path in paths.items()}
        self._environment = jinja2.Environment(
            loader=jinja2.FunctionLoader(sources.get),
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
        if self._own:
            self._try_samples()

    def planning(self, brief: Brief) -> str:
        return self._render("planning", brief, {"instructions": self._planning_instructions})

    def coding(self, brief: Brief, plan: str) -> str:
        values = {"instructions": self._coding_instructions, **plan_values(plan)}
        return self._render("coding", brief, values)

    def rework(self, brief: Brief, plan: str, attempt: Attempt) -> str:
        values = {"instructions": self._coding_instructions, **plan_values(plan)}
        return self._render("rework", brief, values | attempt_values(attempt))

    def _render(self, prompt: str, brief: Brief, values: Values) -> str:
        name = f"{prompt}.md.j2"
        values = brief_values(brief) | base_values(brief) | {"read_only": self._read_only} | values
        try:
            text = self._environment.get_template(name).render(values).strip()
            # Added here, so that hints also reach a prompt that the user has replaced whole.
            hints = self._environment.get_template("hints.md.j2").render(values).strip()
        except TEMPLATE_ERRORS as error:
            place = self._place_of(error) or name
            problem = f"{type(error).__name__}: {error}"
            raise UsageError(f"The prompt template {place} is broken. {problem}") from error
        if not text:
            raise UsageError(f"The prompt template {self._own[name]} gives an empty prompt.")
        return "\n\n".join(filter(None, [text, hints])) + "\n"

    def _place_of(self, error: Exception) -> str | None:
        own = {str(path) for path in self._own.values()}
        for frame in reversed(traceback.extract_tb(error.__traceback__)):
            if frame.filename in own:
                return f"{frame.filename}, line {frame.lineno},"
        return None

    def _try_samples(self) -> None:
        capsule = Capsule(text="A test failed.", safe=True)
        job = Precedent(summary="A change.", diff_summary="a.py", patch="+a", metrics={"ms": 1})
        full = Brief(
            goal="A goal.",
            objectives={"ms": "min"},
            editable=("src/",),
            protected=("tests/",),
            baseline_metrics={"ms": 3},
            base_metrics={"ms": 2, "bytes": 1},
            inspirations=(job,),
            tried=(job,),
            under_way=(job,),
            criteria=(Criterion(name="clarity", description="Easy to read."),),
            capsule=capsule,
            continued=True,
            always_protected=("bench.py",),
            guides=(Guide(name="AGENTS.md", text="Use tabs."),),
            steps=(StepOutline(kind="test", command="make test"),),
            smallest_gain=0.1,
            hints=("A hint.",),
            ideas=(Idea(job_id=uuid4(), notes=Notes(title="A", lessons=("B",), untried=("C",))),),
            memory_file="memory.txt",
            rank=2,
            profile="90% main",
            artifacts=(Artifact(key="log", kind="log", mime_type="text/plain"),),
            checks=8,
        )
        draft = Draft(
            commit="", tree="", report="", diff_summary="a.py", started_at=datetime.now(UTC)
        )
        failure = Evaluation(outcome="candidate_failed", failure_kind="test", capsule=capsule)
        for brief in (full, Brief(goal="A goal.")):
            self.planning(brief)
            self.coding(brief, "A plan.")
            self.rework(brief, "A plan.", Attempt(number=1, draft=draft, evaluation=failure))


def _files(folder: Path) -> list[Path]:
    return [
        path
        for path in sorted(folder.iterdir())
        if not (path.is_dir() or path.name.startswith(_NOT_OURS) or path.name.endswith("~"))
    ]


def _own_templates(folder: Path, known: Collection[str]) -> dict[str, Path]:
    try:
        paths = _files(folder)
    except OSError as error:
        raise UsageError(f"agent.templates: cannot read {folder}: {error.strerror}.") from error
    for path in paths:
        if path.name not in known:
            nearest = difflib.get_close_matches(path.name, known, n=1)
            hint = f"Did you mean {nearest[0]}?" if nearest else f"They are {', '.join(known)}."
            raise UsageError(f"agent.templates: {path} is not one of the templates. {hint}")
    return {path.name: path for path in paths}


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise UsageError(f"The prompt template {path} must be saved as UTF-8.") from error
    except OSError as error:
        raise UsageError(f"Cannot read the prompt template {path}: {error.strerror}.") from error
