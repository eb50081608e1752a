"""Finds the Python in which a project's tests pass, and asks it what it has."""

import os
import shutil
from pathlib import Path

import msgspec

from loreleyd.cli.init.folder import Folder
from loreleyd.sandbox.environment import child_environment
from loreleyd.sandbox.run import Command, run

_TOOLS = ("pip", "pytest", "pytest_benchmark", "ruff", "flake8", "pylint", "mypy", "pyright")
_QUESTION = f"""
import importlib.metadata, importlib.util, json, sys, urllib.parse
installed = importlib.metadata.distributions()
origins = (json.loads(each.read_text("direct_url.json") or "{{}}") for each in installed)
linked = [urllib.parse.unquote(o["url"][7:]) for o in origins if "dir_info" in o]
tools = [name for name in {_TOOLS!r} if importlib.util.find_spec(name)]
print(json.dumps({{"tools": tools, "sources": sys.path + linked}}))
"""


class Interpreter(msgspec.Struct):
    tools: list[str] = []
    sources: list[str] = []  # the folders that it imports from, or installed packages from
    environment: Path | None = None


async def find_interpreter(package: Folder) -> Interpreter:
    environment = await _environment(package)
    python = str(environment / "bin/python") if environment else "python3"
    answer = await _output([python, "-c", _QUESTION], Path("/"), child_environment())
    try:
        found = msgspec.json.decode(answer.rpartition("\n")[2], type=Interpreter)
    except msgspec.DecodeError:  # trying the campaign will show what is wrong with it
        found = Interpreter()
    found.environment = environment
    return found


async def _environment(package: Folder) -> Path | None:
    names = (os.environ.get("UV_PROJECT_ENVIRONMENT"), ".venv", "venv")
    places = [folder.path / name for folder in package.upwards() for name in names if name]
    if uses_poetry(package) and shutil.which("poetry") and not any(map(_has_python, places)):
        path = await _output(["poetry", "env", "info", "--path"], package.path, dict(os.environ))
        places += [Path(path)] if path else []
    places += [
        Path(os.environ[name]) for name in ("VIRTUAL_ENV", "CONDA_PREFIX") if os.getenv(name)
    ]
    return next(filter(_has_python, places), None)


def uses_poetry(package: Folder) -> bool:
    return bool(package.first("poetry.lock") or package.table("pyproject.toml", "tool", "poetry"))


def _has_python(environment: Path) -> bool:
    return os.path.exists(environment / "bin/python")


async def _output(argv: list[str], cwd: Path, env: dict[str, str]) -> str:
    finished = await run(Command(argv=argv, cwd=cwd, env=env, timeout=60))
    return os.fsdecode(finished.stdout).strip() if finished.ok else ""
