"""npm, pnpm and Yarn, with their workspaces."""

import contextlib
import graphlib
import posixpath
import re

from loreleyd.cli.init.draft import Draft
from loreleyd.cli.init.folder import Folder
from loreleyd.rules.test_files import TEST_PATTERNS
from loreleyd.settings.evaluator import StepKind

_MANIFEST = "package.json"
_LOCKS = {
    "pnpm-lock.yaml": "pnpm",
    "yarn.lock": "yarn",
    "package-lock.json": "npm",
    "npm-shrinkwrap.json": "npm",
}
_CHECKS: dict[StepKind, tuple[str, ...]] = {
    "typecheck": ("typecheck", "type-check", "check-types", "types", "tsc"),
    "lint": ("lint",),
}
_OF_YARN_2 = (".yarn", ".pnp.cjs", ".pnp.loader.mjs")


async def describe(draft: Draft) -> None:
    package = draft.package
    root = next((each for each in package.upwards() if package in _members(each)), package)
    members = _members(root)
    manager = _install(draft, root, members)
    draft.kind = f"JavaScript ({manager})"
    draft.programs.append("node")
    draft.protect(_MANIFEST, "*.config.*", "tsconfig*.json", ".*rc", ".*rc.*", ".eslintignore")
    draft.env["CI"] = "true"  # so that no runner watches, or writes new snapshots

    if "build" in _scripts(root) and any(map(_needs_build, [root, *members])):
        draft.add("compile", f"{manager} run build", root)
    else:
        for member in _in_order(members):
            if "build" in _scripts(member) and _needs_build(member):
                draft.add("compile", f"{manager} run build", member)

    tested = members if package == root and not _has_test_script(root) else [package]
    for folder in filter(_has_test_script, tested):
        draft.add("test", f"{manager} test", folder)
    if not any(step.kind == "test" for step in draft.steps):
        if _has_test_script(root):
            draft.add("test", f"{manager} test", root)
        elif any("node:test" in text for text in package.texts(*TEST_PATTERNS).values()):
            draft.add("test", "node --test")
    if _has_test_script(package) and {"pretest", "posttest"} & _scripts(package).keys():
        # These often audit the dependencies, which needs the network.
        draft.other_tests = draft.step("test", "npm test --ignore-scripts")
    _add_checks(draft, manager)
    draft.workload = draft.workload or _suite(draft, manager)


def has_tests(package: Folder) -> bool:
    return any(map(_has_test_script, [package, *_members(package)]))


def _scripts(folder: Folder) -> dict[str, str]:
    return {name: str(line) for name, line in folder.table(_MANIFEST, "scripts").items()}


def _has_test_script(folder: Folder) -> bool:
    return "no test specified" not in _scripts(folder).get("test", "no test specified")


def _members(root: Folder) -> list[Folder]:
    patterns = root.table(_MANIFEST).get("workspaces") or []
    if isinstance(patterns, dict):
        patterns = patterns.get("packages", [])
    if listed := re.search(r"(?m)^packages:(.*(?:\n[\s#-].*)*)", root.text("pnpm-workspace.yaml")):
        patterns = re.findall(r"""[^\s'",\[\]-][^\s'",\]]*""", re.sub("#.*", "", listed[1]))
    manifests = [
        f"{'!' * each.startswith('!')}/{posixpath.normpath(each.lstrip('!') + '/' + _MANIFEST)}"
        for each in map(str, patterns)
    ]
    return [root.at(posixpath.dirname(name)) for name in root.matching(*manifests) if "/" in name]


def _install(draft: Draft, root: Folder, members: list[Folder]) -> str:
    lock = root.first(*_LOCKS)
    named = str(root.table(_MANIFEST).get("packageManager", "")).partition("@")[0]
    if root.first("pnpm-workspace.yaml") or (not lock and (root.path / "pnpm-lock.yaml").exists()):
        named = "pnpm"
    manager = named if named in _LOCKS.values() else _LOCKS.get(lock or "", "npm")
    # A member whose version of a dependency is not the hoisted one has it in its own folder.
    draft.keep = [folder.from_top("node_modules") for folder in (root, *members)]
    if manager == "npm":
        command = f"npm {'ci' if lock else 'install'} --no-audit --no-fund"
    elif manager == "pnpm":
        command = f"pnpm install --{'' if lock else 'no-'}frozen-lockfile --store-dir /tmp/pnpm"
    elif root.first(".yarnrc.yml") or "__metadata:" in root.text("yarn.lock"):
        command = "yarn install"
        draft.keep += map(root.from_top, _OF_YARN_2)
        draft.env["YARN_ENABLE_GLOBAL_CACHE"] = "false"
    else:
        command = f"yarn install{' --frozen-lockfile' if lock else ''}"
    draft.set_up(command, root)
    return manager


def _needs_build(folder: Folder) -> bool:
    """Not if what other code loads of it is committed source."""
    manifest = folder.table(_MANIFEST)
    entries = str([manifest.get(key) for key in ("main", "module", "exports", "bin")])
    paths = map(posixpath.normpath, re.findall(r"'([^']+\.[cm]?js)'", entries))
    return "tsconfig.json" in folder.files or any(path not in folder.files for path in paths)


def _in_order(members: list[Folder]) -> list[Folder]:
    """Each after those that it depends on."""
    by_name = {member.table(_MANIFEST).get("name", member.name): member for member in members}
    needs = {
        name: [
            *member.table(_MANIFEST, "dependencies"),
            *member.table(_MANIFEST, "devDependencies"),
        ]
        for name, member in by_name.items()
    }
    with contextlib.suppress(graphlib.CycleError):
        names = list(graphlib.TopologicalSorter(needs).static_order())
        return [by_name[name] for name in names if name in by_name]
    return members


def _add_checks(draft: Draft, manager: str) -> None:
    scripts = _scripts(draft.package)
    for kind, names in _CHECKS.items():
        name = next((name for name in names if name in scripts), None)
        # One that mends the files would have something else tested than what is committed.
        if name and not re.search(r"--(?:fix|write)\b", scripts[name]):
            draft.checks.append(draft.step(kind, f"{manager} run {name}"))


def _suite(draft: Draft, manager: str) -> str | None:
    scripts = _scripts(draft.package)
    name = next((name for name in ("bench", "benchmark") if name in scripts), None)
    if name and re.fullmatch(r"vitest bench[^&|;]*", scripts[name]):
        runner = {"npm": "npx --no --", "pnpm": "pnpm exec", "yarn": "yarn run"}[manager]
        return f"{runner} {scripts[name]}"
    if name:
        draft.advice.append(
            f"`{manager} run {name}` may be a benchmark. If it does a fixed amount of work, give it"
            " to --bench. If it prints a rate, read that with a step's `pattern`."
        )
    return None
