"""The checks of scope and evaluator: does it pass the root, and does it look at the candidate?"""

import re
from collections.abc import AsyncIterator, Iterator, Sequence
from pathlib import Path

from actors.components import Components, assemble
from loreleyd.cli import trial
from loreleyd.cli.connection import override
from loreleyd.cli.doctor.findings import Finding
from loreleyd.cli.doctor.guard import check_guard
from loreleyd.cli.doctor.noise import measure_noise
from loreleyd.domain.errors import CampaignError
from loreleyd.domain.evaluation import Evaluation
from loreleyd.domain.objectives import is_judged
from loreleyd.evaluation.missing_programs import not_installed
from loreleyd.evaluation.rehearsal import Rehearsal
from loreleyd.git.build import Built
from loreleyd.git.repository import LINK_MODE
from loreleyd.git.scope import find_violations
from loreleyd.rules.measuring.baseline import baseline_problem
from loreleyd.rules.test_files import TEST_PATTERNS, matching
from loreleyd.settings.root import Settings
from loreleyd.text.words import count, duration, metrics, some_of

_SOURCE = re.compile(
    r".*\.(py|pyx|c|h|cc|cpp|cxx|hpp|cu|rs|go|[cm]?js|[jt]sx|ts|java|kt|scala|cs|swift|zig|rb|php"
    r"|pl|lua|jl|hs|ml|exs?|f90|sh)",
    re.DOTALL,
)
# Broken, these would fail the evaluation whether or not it looks at the rest.
_MACHINERY = (*TEST_PATTERNS, "setup.py", "noxfile.py", "build.rs", "*.config.*")
_NONSENSE = ")))) loreleyd doctor broke this file on purpose ((((\n"
_LINES_SHOWN = 12


async def examine(components: Components, rehearsal: Rehearsal) -> AsyncIterator[Finding]:
    settings = components.settings
    editable, blocked = await _editable(components)
    for finding in _scope(components, editable, blocked):
        yield finding
    await components.check_evaluator()
    root = await trial.evaluate(components, components.root)
    rehearsal.save(root)
    verdict = check_root(components, root)
    yield verdict
    if verdict.status == "failed":
        return
    for warning in root.warnings:
        yield Finding("evaluator", "warning", warning)
    if root.outcome in ("passed", "candidate_failed") and (left := await _left_behind(components)):
        yield Finding(
            "evaluator",
            "warning",
            f"it leaves files that git does not ignore: {left}",
            "Add them to .gitignore and commit it, or they become part of the change of every"
            " agent that builds or tests its work.",
        )
    if root.passed and not settings.objectives and not settings.judge:
        yield Finding(
            "objective",
            "warning",
            "there is none and the root passes, so any change that passes ends the campaign",
            "Add [[objectives]] and a benchmark that measures it, or commit tests that fail.",
        )
    primary = settings.ranked_by.primary
    if root.passed and primary and primary.name in root.metrics:
        yield await measure_noise(components, primary.name, root)
    if settings.evaluator.configured:
        yield await _broken_sources(components, root, editable)
    if root.passed and (guard := await check_guard(components, root, _sources(editable))):
        yield guard
    if settings.verify:
        yield await _held_out(components, root)


def check_root(components: Components, root: Evaluation) -> Finding:
    if problem := baseline_problem(components.settings, root):
        return Finding("evaluator", "failed", problem, _remedy(components, root), _last_lines(root))
    found = "passes" if root.passed else "fails, which require_baseline allows,"
    measured = f": {metrics(root.metrics, 6)}" if root.metrics else ""
    return Finding("evaluator", "ok", f"the root {found} in {duration(root.seconds)}{measured}")


async def check_scope(components: Components) -> list[Finding]:
    return list(_scope(components, *await _editable(components)))


async def _editable(components: Components) -> tuple[list[str], list[str]]:
    """The root's files that agents may change, and those in scope that are always protected."""
    files = [
        c
        for c in await components.repository.changes(None, components.root)
        if c.new_mode != LINK_MODE and not components.repository.is_held_elsewhere(c)
    ]
    scope, fixed = components.settings.scope, components.always_protected
    in_scope = [file for file in files if not find_violations(scope, (), [file], {}, {})]
    blocked = [file.path for file in in_scope if file.path in fixed]
    return [file.path for file in in_scope if file.path not in blocked], blocked


def _scope(
    components: Components, editable: Sequence[str], blocked: Sequence[str]
) -> Iterator[Finding]:
    programs = {*components.evaluator.step_programs(), *components.verifier.step_programs()}
    run_by_steps = [path for path in blocked if path in programs]
    if run_by_steps and (components.settings.scope.editable or not _sources(editable)):
        yield Finding(
            "scope",
            "warning",
            f"agents cannot change {some_of(run_by_steps)}, though scope.editable allows it:"
            " a step's command runs it, so it counts as part of the evaluator",
            "If it is the code to improve, have the step run a small script that runs it; or, for"
            ' a step with `measure`, name the file itself in scope.editable, as in "/main.py".'
            " If not, list it in scope.protected.",
        )
    if tests := matching(TEST_PATTERNS, editable):
        message = f"agents may change tests or benchmarks: {some_of(tests)}"
        yield Finding("scope", "warning", message, "Unless that is meant, add to scope.protected.")
    if editable:
        but = f", but not {some_of(run_by_steps)}, which steps run" if run_by_steps else ""
        yield Finding("scope", "ok", f"agents may change {count(len(editable), 'file')}{but}")
    else:
        remedy = "Patterns are gitignore's, from the top of the repository. Commit new files."
        yield Finding("scope", "warning", "agents may change no file of the root", remedy)


async def _left_behind(components: Components) -> str | None:
    """What the evaluation that has just ended added to its checkout, but for its steps' results."""
    epoch = components.evaluator.epoch
    built = Built(epoch.root, epoch.name) if epoch else None
    async with components.evaluator_checkouts.lease(holding=built) as checkout:
        snapshot = await checkout.snapshot(components.settings.scope)
    if snapshot.problems:
        return snapshot.problems[0]
    steps = components.settings.evaluator.steps
    reports = [f"/{name}" for step in steps for name in (*step.result_files, step.junit) if name]
    changes = await components.repository.changes(components.root, snapshot.tree)
    new = [each.path for each in changes if each.old_mode is None]
    added = sorted(set(new) - set(matching(reports, new)))
    return some_of(added) if added else None


def _remedy(components: Components, root: Evaluation) -> str | None:
    said = f"{root.summary}\n{root.details}"
    if module := re.search(r"No module named '?(\w+)", said):
        return (
            f"Install {module[1]} for the Python that the evaluator runs. If it is the project's"
            " own, commit it and have evaluator.env point PYTHONPATH at its folder in the checkout."
        )
    if program := re.search(r"sh: (?:\d+: |line \d+: )?([\w+-]+): (?:command )?not found", said):
        return f"{not_installed(program[1])}."
    if "offline mode" in said or "attempting to make an HTTP request, but --offline" in said:
        return "Run `cargo fetch`: the evaluator uses the crates that you have downloaded."
    if re.search(r"go: downloading|missing go.sum entry", said):
        return "Run `go mod download`: the evaluator uses the modules that you have downloaded."
    if re.search(r"could not start: .*Permission denied", said):
        return "Make the step's program executable with chmod +x, and commit that."
    confined = components.sandbox.bubblewrap is not None
    if confined and not root.blocked_hosts and "etwork is unreachable" in said:
        return "The network is closed: name the address in sandbox.allow_hosts."
    if not re.search(r"No such file|not found|could not start|Read-only", said):
        return None
    remedy = "It runs in a new checkout, which has only committed files"
    if confined:
        remedy += ", and it sees only the system's programs: sandbox.readable shows more"
    return f"{remedy}. campaign.setup can install what it needs."


async def _broken_sources(
    components: Components, root: Evaluation, editable: Sequence[str]
) -> Finding:
    """With an editable install, for one, the evaluator measures the user's copy every time."""
    sources = _sources(editable)
    if not sources:
        return Finding("sources", "skipped", "no editable file is source code that could be broken")
    broken = dict.fromkeys(sources, _NONSENSE)
    what = f"with {count(len(sources), 'editable source file')} broken"
    remedy = (
        "It may be running another copy of the code, as after `pip install -e`. Have it use the"
        ' checkout, its working directory: for Python, evaluator.env = { PYTHONPATH = "src" }.'
    )
    evaluation = await trial.evaluate(components, components.root, overwriting=broken)
    if evaluation.passed or (not root.passed and _gist(evaluation) == _gist(root)):
        outcome = "still passes" if evaluation.passed else "fails just as before"
        return Finding("sources", "warning", f"the evaluator {outcome} {what}", remedy)
    # The tests may see the checkout, and stop the run before a benchmark that does not.
    if root.passed and (untested := _without_tests(components.settings)):
        alone = await assemble(untested, components.repository, components.root)
        if (await trial.evaluate(alone, components.root, overwriting=broken)).passed:
            return Finding("sources", "warning", f"the benchmark still runs {what}", remedy)
    return Finding("sources", "ok", f"the evaluator fails {what}, as it should")


def _sources(files: Sequence[str]) -> list[str]:
    return sorted(filter(_SOURCE.fullmatch, set(files) - set(matching(_MACHINERY, files))))


def _without_tests(settings: Settings) -> Settings | None:
    steps = settings.evaluator.steps
    kept = tuple(step for step in steps if step.kind in ("compile", "benchmark", "other"))
    if kept == steps or all(step.kind != "benchmark" for step in kept):
        return None
    folder = Path(settings.state_dir, "benchmark")
    return override(settings, evaluator={"steps": kept}, campaign={"state_dir": folder})


def _gist(evaluation: Evaluation) -> str:
    """Without the times and addresses that differ from run to run."""
    return re.sub(r"0x\w+|\d+", "", evaluation.summary + evaluation.details)


async def _held_out(components: Components, root: Evaluation) -> Finding:
    settings = components.settings
    try:
        await components.check_verifier()
    except CampaignError as error:
        return Finding("verify", "failed", str(error))
    primary = next(iter(settings.directions), None)
    if root.passed and (primary is None or is_judged(primary)):
        return Finding(
            "verify", "skipped", "it needs a first objective that the evaluator measures"
        )
    if not (settings.verify and settings.verify.configured):
        return Finding("verify", "ok", "it will use the campaign's evaluator; none is held out")
    held_out = await trial.evaluate(components, components.root, held_out=True)
    if held_out.outcome == root.outcome == "candidate_failed":
        return Finding("verify", "ok", "the root fails the held-out evaluator too")
    if not held_out.passed:
        message = f"the root does not pass the held-out evaluator: {held_out.summary}"
        remedy = "Steps run in a checkout, so name a held-out script by its absolute path."
        steps = settings.verify.steps
        return Finding(
            "verify", "failed", message, remedy if steps else None, _last_lines(held_out)
        )
    if primary and not is_judged(primary) and primary not in held_out.metrics:
        message = f"the held-out evaluator reports no metric named {primary}"
        return Finding("verify", "failed", message, "It must measure the first objective.")
    return Finding(
        "verify", "ok", f"the root passes the held-out one: {metrics(held_out.metrics, 6)}"
    )


def _last_lines(evaluation: Evaluation) -> str | None:
    lines = evaluation.details.strip().splitlines()[-_LINES_SHOWN:]
    return "\n".join(line[:300] for line in lines) or None
