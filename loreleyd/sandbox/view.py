"""What a confined command sees of the file system, and the bubblewrap options that build it.

A view is a set of rules on real paths. The nearest rule at or above a path decides.
"""

import os
from collections.abc import Container, Iterable, Iterator
from typing import Literal, NamedTuple

# blank: an empty folder whose writes are thrown away. cache: the real one, with writes thrown away.
# absent and hide: nothing is there, but only in an absent folder can a toolchain be uncovered.
Rule = Literal["read", "write", "cache", "blank", "absent", "hide"]
StrPath = str | os.PathLike[str]

_SHOWN = ("read", "write", "cache")
_MOUNT = {"read": "--ro-bind", "write": "--bind"}


class Mounts(NamedTuple):
    options: list[str]
    seals: list[str]  # to follow once all else is mounted
    in_memory: list[str]  # the folders whose files take memory


class View:
    def __init__(self) -> None:
        self._rules: dict[str, Rule] = {"/": "absent"}
        self._links: dict[str, str] = {}

    def copy(self) -> "View":
        view = View()
        view._rules, view._links = dict(self._rules), dict(self._links)
        return view

    def rule_for(self, path: StrPath) -> Rule:
        return self._nearest(os.path.realpath(path))

    def put(self, rule: Rule, paths: Iterable[StrPath], *, unless: Container[Rule] = ()) -> None:
        """Replaces the rule that the very same path has, unless it is one of those listed."""
        for path in paths:
            real = os.path.realpath(path)
            if real != "/" and self._rules.get(real) not in unless:
                self._rules[real] = rule
                if rule not in ("absent", "hide"):
                    self._links.update(_links_on_the_way(path))

    def uncover(self, paths: Iterable[StrPath], rule: Rule = "read") -> None:
        """Shows what lies inside a blank or absent folder, but never what was hidden by name."""
        for path in paths:
            if os.path.exists(path):
                real = os.path.realpath(path)
                self._links.update(_links_on_the_way(path))
                if self._nearest(real) in ("blank", "absent"):
                    self._rules.setdefault(real, rule)

    def mounts(self) -> Mounts:
        options, seals, in_memory = ["--dev", "/dev", "--proc", "/proc"], [], ["/", "/dev"]
        # A parent sorts before its children, and so is mounted before them.
        for path, rule in sorted(self._rules.items())[1:]:
            above = self._nearest(os.path.dirname(path))
            if not os.path.exists(path) or (rule == above and rule in _MOUNT):
                continue
            if rule in _MOUNT:
                options += [_MOUNT[rule], path, path]
            elif rule == "cache":
                options += ["--overlay-src", path, "--tmp-overlay", path]
            elif rule == above == "blank":
                options += ["--dir", path]
            elif rule == "blank":
                options += ["--tmpfs", path]
                in_memory.append(path)
            elif not os.path.isdir(path):
                options += ["--ro-bind", "/dev/null", path] if above in _SHOWN else []
            elif above in _SHOWN or (above == "blank" and self._has_rules_below(path)):
                options += ["--tmpfs", path]
                seals += ["--remount-ro", path]
        for place, target in self._links.items():
            if self._nearest(place) not in _SHOWN:
                options += ["--symlink", target, place]
        return Mounts(options, [*seals, "--remount-ro", "/"], in_memory)

    def _nearest(self, real: str) -> Rule:
        while real not in self._rules:
            real = os.path.dirname(real)
        return self._rules[real]

    def _has_rules_below(self, folder: str) -> bool:
        return any(path.startswith(folder + "/") for path in self._rules)


def _links_on_the_way(path: StrPath) -> Iterator[tuple[str, str]]:
    """Each link by which `path` is reached, and where it ends, so that the name works inside."""
    if not os.path.exists(path):  # which also rules out a loop
        return
    folder = "/"
    for name in os.path.join(os.getcwd() if not os.path.isabs(path) else "", path).split("/"):
        place = os.path.normpath(os.path.join(folder, name))
        if os.path.islink(place):
            yield from _links_on_the_way(os.path.join(folder, os.readlink(place)))
            folder = os.path.realpath(place)
            yield place, folder
        else:
            folder = place
