"""Says, before anything is spent, that a program is not installed and how to get it."""

import os
import shutil
from collections.abc import Iterable, Mapping

from loreleyd.domain.errors import UsageError

_FROM_APT = {
    **{name: name for name in ("make", "cmake", "meson", "hyperfine", "npm", "python3", "gcc")},
    "ctest": "cmake",
    "cc": "gcc",
    "g++": "g++",
    "go": "golang-go",
    "node": "nodejs",
    "autoreconf": "autoconf automake libtool",
    "ninja": "ninja-build",
    "mvn": "maven",
}
_INSTALLED_BY = {
    **{name: f"sudo apt install {package}" for name, package in _FROM_APT.items()},
    **{name: f"pipx install {name}" for name in ("uv", "poetry", "tox", "nox")},
    **{name: f"npm install -g {name}" for name in ("pnpm", "yarn", "bun")},
    "cargo": "rustup default stable",
    "pytest": "python3 -m pip install pytest",
}


def not_installed(program: str) -> str:
    command = _INSTALLED_BY.get(program)
    remedy = f"Install it, as with `{command}`" if command else "Install it, or give its whole path"
    return f"{program} is not on PATH. {remedy}"


def require_programs(programs: Iterable[str], env: Mapping[str, str]) -> None:
    """Raises UsageError. What may be found in a checkout is left for the baseline to try."""
    folders = os.get_exec_path(env)
    if all(map(os.path.isabs, folders)):
        for program in programs:
            if "/" not in program and not shutil.which(program, path=os.pathsep.join(folders)):
                raise UsageError(not_installed(program))
