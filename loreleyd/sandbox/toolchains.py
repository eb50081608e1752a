"""Finds what a program needs beyond the system's own folders."""

import contextlib
import functools
import os
import site
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from loreleyd.sandbox.environment import TOOLCHAIN_VARIABLES

_IN_HOME = (
    *(".pyenv", ".local/share/uv/python", ".local/share/uv/tools", ".virtualenvs"),
    *(".local/pipx", ".local/share/pipx", ".local/share/pypoetry", ".cache/pypoetry/virtualenvs"),
    *("miniconda3", "anaconda3", "miniforge3", "mambaforge", "micromamba", ".conda/envs"),
    *(".nvm", ".fnm", ".local/share/fnm", ".volta", ".bun/bin", ".bun/install/global", ".deno/bin"),
    *(".local/share/pnpm", ".cache/ms-playwright", ".rustup", ".sdkman", ".rbenv", ".rvm"),
    *(".asdf", ".tool-versions", ".local/share/mise", ".config/mise/config.toml"),
    *(".ghcup", ".opam", ".elan", ".juliaup", ".julia/juliaup", ".nix-profile", "sdk"),
)
_CACHES_IN_HOME = (".m2/repository", ".cache/node/corepack")
_ELSEWHERE = (
    *("/opt/conda", "/opt/cuda", "/opt/rocm", "/opt/intel", "/opt/nvidia", "/opt/rh", "/opt/java"),
    *("/opt/google/chrome", "/opt/hostedtoolcache", "/home/linuxbrew/.linuxbrew"),
)
# Each is a list of places that a compiler or the loader looks in.
_SEARCH_VARIABLES = ("LD_LIBRARY_PATH", "LIBRARY_PATH", "CPATH", "PKG_CONFIG_PATH")
_BESIDE_BIN = ("lib", "lib64", "libexec", "include")


def toolchains(home: Path, env: Mapping[str, str]) -> Iterator[Path]:
    yield from map(Path, _ELSEWHERE)
    yield from _loader_folders()
    yield from (home / name for name in _IN_HOME)
    yield from (cargo_home(home, env) / name for name in ("bin", "config.toml", "config", "env"))
    yield from named_by(env)
    # Child runners use the daemon's own interpreter and import its package.
    yield from installation(Path(sys.executable))
    yield from map(Path, (sys.base_prefix, *site.getsitepackages(), site.getusersitepackages()))
    yield Path(__file__).parents[1]


def package_caches(home: Path, env: Mapping[str, str]) -> Iterator[Path]:
    """Folders of downloaded packages, to which a build may need to add."""
    yield from (cargo_home(home, env) / name for name in ("registry", "git"))
    yield Path(env.get("GOPATH") or home / "go", "pkg/mod")
    yield from (home / name for name in _CACHES_IN_HOME)


def cargo_home(home: Path, env: Mapping[str, str]) -> Path:
    return Path(env.get("CARGO_HOME") or home / ".cargo")


def named_by(env: Mapping[str, str]) -> list[Path]:
    paths = [env.get(name, "") for name in (*TOOLCHAIN_VARIABLES, "LOCALE_ARCHIVE")]
    paths += [path for name in _SEARCH_VARIABLES for path in env.get(name, "").split(":")]
    compilers = [Path(env[name]) for name in ("CC", "CXX") if os.path.isabs(env.get(name, ""))]
    return [
        *(Path(path) for path in paths if os.path.isabs(path)),
        *(path for compiler in compilers for path in installation(compiler)),
    ]


def search_path(env: Mapping[str, str]) -> list[Path]:
    return [Path(folder) for folder in os.get_exec_path(env) if os.path.isabs(folder)]


@functools.cache
def programs_in(folder: Path) -> tuple[Path, ...]:
    """A folder on PATH, and the installations that its links lead to."""
    found = [folder, *_around(folder)]
    with contextlib.suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            # The system's own links are many, and lead to nothing that is hidden.
            if entry.is_symlink() and not os.path.realpath(entry).startswith("/usr/"):
                found += installation(Path(entry))
    return tuple(dict.fromkeys(found))


def installation(program: Path) -> list[Path]:
    """A program with the package or environment that it belongs to, and its interpreter's."""
    if not (os.path.isfile(program) and os.access(program, os.X_OK)):
        return []
    found = []
    for path in (program, *_interpreter_of(program)):
        found += [*_around(path.parent), *_around(Path(os.path.realpath(path)).parent), path]
    return found


def _around(folder: Path) -> Iterator[Path]:
    prefix = folder.parent
    if "node_modules" in folder.parts:
        yield Path(*folder.parts[: folder.parts.index("node_modules") + 1])
    elif os.path.isfile(prefix / "pyvenv.cfg"):
        yield prefix
        base = Path(os.path.realpath(folder / "python"))
        yield from (folder / "python", *(base.parents[1] / name for name in _BESIDE_BIN))
    elif os.path.isdir(prefix / "conda-meta") or os.path.isdir(prefix / "pkg/tool"):  # conda, Go
        yield prefix
    elif os.path.isfile(prefix / "lib/jvm.cfg") or os.path.isfile(prefix / "bin/m2.conf"):
        yield prefix  # a JDK, Maven
    elif folder.name == "bin" and not os.path.exists(prefix / ".git"):
        # Not the whole prefix: ~/.local/share holds logins, and a project's bin has its source.
        yield from (prefix / name for name in _BESIDE_BIN)
        if prefix.is_relative_to("/opt"):
            yield prefix / "share"


def _loader_folders() -> Iterator[Path]:
    for file in (Path("/etc/ld.so.conf"), *Path("/etc/ld.so.conf.d").glob("*.conf")):
        with contextlib.suppress(OSError, UnicodeError):
            yield from (Path(line) for line in file.read_text().splitlines() if line[:1] == "/")


def _interpreter_of(program: Path) -> Iterator[Path]:
    with contextlib.suppress(OSError), program.open("rb") as file:
        line = file.readline(256)
        if line.startswith(b"#!") and (words := line[2:].split()) and words[0].startswith(b"/"):
            yield Path(os.fsdecode(words[0]))
