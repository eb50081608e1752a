"""Picks the evaluator's interpreters and variables that an agent may have too."""

import os
import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from loreleyd.agents.toolkit import Toolkit
from loreleyd.evaluation.programs import paths_run_by
from loreleyd.settings.evaluator import EvaluatorSettings
from loreleyd.text.sanitize import names_a_secret, redact

_INTERPRETER = re.compile(r"(?:python|pypy|node|ruby|perl|php|lua|julia|Rscript|deno|bun)[\d.]*")


def toolkit_of(settings: EvaluatorSettings, secrets: Sequence[str]) -> Toolkit:
    """Nothing of `pass_env` is lent, and no script of the evaluator's from outside the checkout."""
    variables = {
        name: value
        for name, value in settings.env.items()
        if not (names_a_secret(name) or name.upper().endswith("_KEY"))
        and redact(value, secrets) == value
    }
    own_path = variables.pop("PATH", None)
    programs = [path for step in settings.steps for path in paths_run_by(step.command)]
    if settings.python:
        programs.insert(0, shutil.which(settings.python, path=own_path) or settings.python)
    folders = [str(Path(path).parent) for path in programs if _brings_interpreter(Path(path))]
    folders += filter(None, (own_path or "").split(os.pathsep))
    return Toolkit(variables=variables, path=tuple(dict.fromkeys(folders)))


def _brings_interpreter(program: Path) -> bool:
    if not (program.is_absolute() and os.path.isfile(program)):
        return False
    prefix = program.parent.parent
    if any(os.path.exists(prefix / mark) for mark in ("pyvenv.cfg", "conda-meta")):
        return True
    is_on_path = str(program.parent) in os.get_exec_path()
    return _INTERPRETER.fullmatch(program.name) is not None and not is_on_path
