"""The judge's prompt. It is given nothing that the coder said, and no earlier verdict."""

import json
from collections.abc import Sequence
from pathlib import Path

import jinja2

from loreleyd.agents.prompts import TEMPLATE_ERRORS
from loreleyd.domain.errors import UsageError
from loreleyd.domain.evaluation import Evaluation
from loreleyd.domain.verdict import Criterion
from loreleyd.settings.judge import JudgeSettings
from loreleyd.text.excerpts import HeadAndTail
from loreleyd.text.sanitize import fenced, redact, sanitize

DIFF_LIMIT = 64 * 1024
EVALUATION_LIMIT = 8 * 1024
_BUILT_IN = Path(__file__).with_name("templates")


class JudgePrompt:
    def __init__(self, settings: JudgeSettings, templates: Path | None) -> None:
        self._settings = settings
        self._folder = templates or _BUILT_IN
        loaders = [
            jinja2.FileSystemLoader([self._folder, _BUILT_IN], encoding="utf-8-sig"),
            jinja2.PrefixLoader({"builtin": jinja2.FileSystemLoader(_BUILT_IN)}),
        ]
        self._environment = jinja2.Environment(
            loader=jinja2.ChoiceLoader(loaders),
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )

    def check(self) -> None:
        known = sorted(path.name for path in _BUILT_IN.iterdir())
        for path in self._folder.glob("judge*"):
            if path.is_file() and path.name not in known and not path.name.endswith("~"):
                raise UsageError(f"{path} is not one of the judge's templates: {', '.join(known)}.")
        self.render(
            goal="A goal.",
            diff=b"+a line",
            evaluation=Evaluation(outcome="passed", summary="All passed."),
            criteria=[Criterion(name="clarity", description="Easy to read.")],
            complaint="it was empty",
        )

    def render(
        self,
        *,
        goal: str,
        diff: bytes,
        evaluation: Evaluation,
        criteria: Sequence[Criterion],
        complaint: str | None,
        whole_diff: Path | None = None,
    ) -> str:
        settings = self._settings
        values = {
            "system_prompt": (settings.system_prompt or "").strip(),
            "instructions": settings.instructions.strip(),
            "goal": goal.strip(),
            "criteria": criteria,
            "evaluation": _evaluation(evaluation),
            "diff": _diff(diff),
            "whole_diff": whole_diff,
            "app_url": settings.app and f"http://127.0.0.1:{settings.app.port}/",
            "servers": list(settings.mcp_servers),
            "form": _form(criteria),
            "complaint": complaint,
        }
        try:
            return self._environment.get_template("judge.md.j2").render(values).strip() + "\n"
        except TEMPLATE_ERRORS as error:
            problem = f"{type(error).__name__}: {error}"
            raise UsageError(f"A judge's template in {self._folder} is broken. {problem}") from None


def _diff(diff: bytes) -> str:
    """Paths and encoded blobs stay, since they are how stored answers give themselves away."""
    kept = HeadAndTail(DIFF_LIMIT)
    kept.add(diff)
    return fenced(redact(kept.value().decode(errors="replace")))


def _evaluation(evaluation: Evaluation) -> str:
    metrics = (f"{name} = {value:.6g}" for name, value in evaluation.metrics.items())
    text = "\n".join([evaluation.summary, *metrics]).strip()
    return text and fenced(sanitize(text, limit=EVALUATION_LIMIT))


def _form(criteria: Sequence[Criterion]) -> str:
    """Not valid JSON, so that a model which repeats it has not given a verdict."""
    names = [json.dumps(criterion.name, ensure_ascii=False) for criterion in criteria]
    scores = ", ".join(
        f"{name}: <{'true or false' if criterion.binary else 'number from 0 to 1'}>"
        for name, criterion in zip(names, criteria, strict=True)
    )
    notes = ", ".join(f"{name}: <text>" for name in names)
    return f'{{"notes": {{{notes}}}, "scores": {{{scores}}}, "critique": <text>}}'
