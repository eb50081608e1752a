"""Which of the files that an agent left are plainly no part of its change."""

import posixpath
import re
from collections.abc import Callable, Collection, Sequence
from fnmatch import fnmatchcase

# A new folder that holds one of these was made by a tool: a virtualenv, a cache, a build.
FOLDER_MARKS = ("pyvenv.cfg", "conda-meta", "CACHEDIR.TAG", "CMakeCache.txt")
_FOLDERS = ("node_modules", "*.egg-info", "htmlcov", ".tox", ".nox", ".benchmarks", ".gradle")
_FILES = (
    *("perf.data", "perf.data.old", "gmon.out", "callgrind.out*", "cachegrind.out*", "massif.out*"),
    *("*.prof", "*.pstats", "*.lprof", "*.pprof", "*.cpuprofile", "*.heapsnapshot", "*.jfr"),
    *("*.profraw", "*.gcda", "*.gcno", "flamegraph*.svg", ".coverage", ".coverage.*"),
    *("core.[0-9]*", "nohup.out", "a.out", "*.pyc", "*.o", "*.log", ".DS_Store"),
    *("*.orig", "*.rej", "*.bak", "*.tmp", "*.swp", "*~"),
)
# Only kinds of file that are used by name. A compiler may pick up `debug_linux.go` unasked.
_SCRATCH = re.compile(
    r"(?:(?:.*/)?_+|(?:.*/)?(?=scratch)|\.?)(?:debug|scratch|tmp|temp)(?:[_-][^/]*|\d*)"
    r"\.(?:py|sh|js|mjs|txt|out|json|csv)"
)
_MANIFESTS_OF_LOCK = {
    "uv.lock": ("pyproject.toml",),
    "poetry.lock": ("pyproject.toml",),
    "pdm.lock": ("pyproject.toml",),
    "pixi.lock": ("pixi.toml", "pyproject.toml"),
    "Pipfile.lock": ("Pipfile",),
    "Cargo.lock": ("Cargo.toml",),
    "go.sum": ("go.mod",),
    "package-lock.json": ("package.json",),
    "yarn.lock": ("package.json",),
    "pnpm-lock.yaml": ("package.json",),
    "bun.lock": ("package.json",),
    "Gemfile.lock": ("Gemfile",),
    "composer.lock": ("composer.json",),
}


def is_tools_folder(path: str) -> bool:
    return _matches(path, _FOLDERS)


def by_products(
    changed: Collection[str],
    new: Collection[str],
    editable: Sequence[str],
    named_in: Callable[[Collection[str], Collection[str]], Collection[str]],
) -> list[str]:
    """`changed` is the whole change, and `new` the part of it that has never been stored.

    `named_in(words, paths)` gives the words that one of those files holds.
    """
    names = {posixpath.basename(path) for path in changed}
    locks = {
        path
        for path in changed
        if (manifests := _MANIFESTS_OF_LOCK.get(name := posixpath.basename(path)))
        and names.isdisjoint(manifests)
        and not any(name in pattern for pattern in editable)
    }
    word_of = {path: posixpath.basename(path) for path in new if _matches(path, _FILES)}
    word_of |= {
        path: posixpath.splitext(posixpath.basename(path))[0]
        for path in new
        if _SCRATCH.fullmatch(path)
    }
    rest = set(changed) - locks - word_of.keys()
    if not rest:  # then they are the change
        return []
    used = named_in(set(word_of.values()), rest) if word_of else ()
    return sorted(locks | {path for path, word in word_of.items() if word not in used})


def _matches(path: str, patterns: Sequence[str]) -> bool:
    name = posixpath.basename(path)
    return any(fnmatchcase(name, pattern) for pattern in patterns)
