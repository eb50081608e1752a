"""Decides whether a candidate's whole change from its base is one that it was allowed to make."""

import functools
import posixpath
from collections.abc import Iterable, Iterator, Mapping, Sequence

import anyio.to_thread
import msgspec
from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

from loreleyd.git.command import shown
from loreleyd.git.repository import SUBMODULE_MODE, FileChange, Repository
from loreleyd.settings.scope import ScopeSettings

CI_CONFIGURATION = (
    ".appveyor.yml",
    ".buildkite",
    ".ci",
    ".circleci",
    ".cirrus.yml",
    ".drone.yml",
    ".forgejo/workflows",
    ".gitea/workflows",
    ".github/actions",
    ".github/workflows",
    ".gitlab-ci.yml",
    ".gitlab/ci",
    ".travis.yml",
    ".woodpecker",
    ".woodpecker.yml",
    "Jenkinsfile",
    "appveyor.yml",
    "azure-pipelines.yml",
    "bitbucket-pipelines.yml",
)

_MOST_VIOLATIONS = 20
_MOST_STEPS = 256  # names followed to resolve one link

_compiled = functools.cache(GitIgnoreSpecPattern)


class ScopeReport(msgspec.Struct, frozen=True):
    violations: tuple[str, ...] = ()
    oversized: bool = False


class _Route(msgspec.Struct, frozen=True):
    """The links that a path leads through, then where it ends; or why it ends nowhere."""

    stops: tuple[str, ...]
    fault: str | None = None


async def check_scope(
    repository: Repository,
    settings: ScopeSettings,
    always_protected: Sequence[str],
    base: str,
    tree: str,
) -> ScopeReport:
    if excess := await excess_of(repository, settings, base, tree):
        return ScopeReport((excess,), oversized=True)
    changes = await repository.changes(base, tree)
    old_links = await repository.links(base)
    new_links = await repository.links(tree, near=base)
    violations = await anyio.to_thread.run_sync(
        find_violations, settings, always_protected, changes, old_links, new_links
    )
    if (more := len(violations) - _MOST_VIOLATIONS) > 0:
        violations[_MOST_VIOLATIONS:] = [f"and {more} more"]
    return ScopeReport(tuple(violations))


async def excess_of(
    repository: Repository, settings: ScopeSettings, base: str, tree: str
) -> str | None:
    """How the change is too large, if it is."""
    changes = await repository.changes(base, tree)
    blobs = [c.new_blob for c in changes if c.new_blob and c.new_mode != SUBMODULE_MODE]
    return settings.excess(len(changes), 0) or settings.excess(
        0, await repository.total_size(blobs)
    )


def find_violations(
    settings: ScopeSettings,
    always_protected: Sequence[str],
    changes: Sequence[FileChange],
    old_links: Mapping[str, str],
    new_links: Mapping[str, str],
) -> list[str]:
    # A protected program that is a link is only as safe as what it leads to.
    fixed = [stop for path in always_protected for stop in _follow(path, old_links).stops if stop]
    rules = _Rules(settings, fixed)
    violations = []
    for change in changes:
        if rule := rules.broken_by(change, is_link=change.path in new_links):
            verb = "added" if not change.old_mode else "changed" if change.new_mode else "deleted"
            violations.append(f"{shown(change.path)}: {verb}, but {rule}")
    if new_links != old_links:
        violations += _link_violations(rules, old_links, new_links)
    return violations


class _Rules:
    def __init__(self, settings: ScopeSettings, fixed: Sequence[str]) -> None:
        self._settings = settings
        self._fixed = fixed

    def broken_by(self, change: FileChange, *, is_link: bool) -> str | None:
        if change.new_mode == SUBMODULE_MODE:
            return "a nested repository is not allowed"
        if change.old_mode == SUBMODULE_MODE:
            return "it is a submodule"
        if _in_git_folder(change.path):
            return "nothing may be named .git"
        if protection := self.protection(change.path, may_be_folder=is_link):
            return f"it is {protection}"
        if is_link and any(path.startswith(change.path + "/") for path in self._fixed):
            return "it is a link in place of a folder that the campaign depends on"
        if not self._is_editable(change.path):
            return "it is outside scope.editable"
        return None

    def protection(self, path: str, *, may_be_folder: bool) -> str | None:
        if any(_is_within(path, fixed) for fixed in self._fixed):
            return "always protected, as part of the campaign or its evaluator"
        for form in (path, path + "/") if may_be_folder else (path,):
            if pattern := _deciding_pattern(self._settings.protected, form):
                return f"protected by {shown(pattern)!r} in scope.protected"
        for place in CI_CONFIGURATION:
            top = place.partition("/")[0]
            if _is_within(path, place) or (may_be_folder and path == top):
                naming = [pattern for pattern in self._settings.editable if top in pattern]
                if not _deciding_pattern(naming, path):
                    return "protected as CI configuration, which scope.editable does not name"
        return None

    def _is_editable(self, path: str) -> bool:
        patterns = self._settings.editable
        if all(pattern.startswith("!") for pattern in patterns):
            patterns = ("**", *patterns)
        return _deciding_pattern(patterns, path) is not None


def _deciding_pattern(patterns: Sequence[str], path: str) -> str | None:
    """The last pattern that matches, unless it is a negation."""
    # The patterns' regular expressions would take a line break for the end of the name.
    path = path.replace("\n", "\0")
    for pattern in reversed(patterns):
        if _compiled(pattern).match_file(path):
            return pattern if _compiled(pattern).include else None
    return None


def _link_violations(
    rules: _Rules, old_links: Mapping[str, str], new_links: Mapping[str, str]
) -> Iterator[str]:
    for path, target in new_links.items():
        route = _follow(path, new_links)
        if old_links.get(path) == target and route == _follow(path, old_links):
            continue
        if fault := route.fault or _protected_stop(rules, route.stops[1:]):
            yield f"{shown(path)}: the link to {shown(target)} {fault}"


def _protected_stop(rules: _Rules, stops: Iterable[str]) -> str | None:
    for stop in stops:
        if stop and (protection := rules.protection(stop, may_be_folder=True)):
            return f"leads to {shown(stop)}, which is {protection}"
    return None


def _follow(path: str, links: Mapping[str, str]) -> _Route:
    """Resolves a path as the kernel would, taking every other name to be a folder."""
    here = ""
    stops: list[str] = []
    pending = path.split("/")[::-1]
    for _ in range(_MOST_STEPS):
        if not pending:
            return _Route((*stops, here))
        name = pending.pop()
        if name == "..":
            if not here:
                return _Route(tuple(stops), "leads out of the repository")
            here = posixpath.dirname(here)
        elif _in_git_folder(name):
            return _Route(tuple(stops), "leads into .git")
        elif name not in ("", "."):
            step = posixpath.join(here, name)
            if step not in links:
                here = step
                continue
            stops.append(step)
            if links[step].startswith("/"):
                return _Route(tuple(stops), "leads to an absolute path")
            pending += links[step].split("/")[::-1]
    return _Route(tuple(stops[:1]), "is a loop, or too long a chain")


def _in_git_folder(path: str) -> bool:
    return ".git" in path.lower().split("/")


def _is_within(path: str, place: str) -> bool:
    return path == place or path.startswith(place + "/")
