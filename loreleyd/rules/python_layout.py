"""Finds the folders of a repository from which its Python code is meant to be imported."""

import posixpath
from collections.abc import Sequence

from loreleyd.rules.test_files import TEST_PATTERNS, matching

PROJECT_FILES = ("pyproject.toml", "setup.py", "setup.cfg")
_NOT_ITS_OWN = ("examples/", "docs/", "vendor/", "_vendor/", "third_party/", "templates/")


def importable(files: Sequence[str]) -> list[str]:
    """The top-level packages, and the `src` folders that hold Python, each ending in a slash."""
    python = [file for file in files if file.endswith(".py")]
    python = sorted(set(python) - set(matching([*TEST_PATTERNS, *_NOT_ITS_OWN], python)))
    projects = {posixpath.dirname(f) for f in files if posixpath.basename(f) in PROJECT_FILES}
    packages = {posixpath.dirname(file) for file in python if file.endswith("/__init__.py")}

    sources = {file[: f"/{file}".index("/src/") + 3] for file in python if "/src/" in f"/{file}"}
    with_packages = {posixpath.dirname(package) for package in packages}
    sources = {
        folder
        for folder in sources
        if (parent := posixpath.dirname(folder)) not in packages
        and (parent in {"", *projects} or folder in with_packages)
    }
    homes = {"", "lib", "python", *projects} - {posixpath.dirname(folder) for folder in sources}
    flat = {package for package in packages if posixpath.dirname(package) in homes - packages}
    return sorted(f"{folder}/" for folder in sources | flat)


def import_path(folder: str) -> str:
    """What `sys.path` has to hold for one of the folders that `importable` gives."""
    parent, name = posixpath.split(folder.rstrip("/"))
    return folder.rstrip("/") if name == "src" else parent or "."
