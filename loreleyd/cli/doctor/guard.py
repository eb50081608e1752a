"""How well the tests guard the editable code: they are given one deliberate fault at a time."""

import random
from collections.abc import Sequence

import anyio
import anyio.to_thread

from actors.components import Components
from loreleyd.cli import trial
from loreleyd.cli.doctor.findings import Finding
from loreleyd.domain.evaluation import Evaluation
from loreleyd.rules.mutations import Mutation, mutations
from loreleyd.rules.test_files import matching
from loreleyd.text.words import count, duration, some_of

BUDGET_SECONDS = 60
MOST_FAULTS = 12
_FEWEST_FAULTS = 4
_WELL_GUARDED = 0.75
_MOST_FILES = 20
_LONGEST_SOURCE = 200_000  # a longer one is generated
_NOT_THE_PRODUCT = ("example*/", "doc/", "docs/", "tools/", "scripts/", "fuzz*/", "vendor/")
# A fault that these stop was never put to the tests.
_STATIC = ("compile", "typecheck", "lint")


async def check_guard(
    components: Components, root: Evaluation, sources: Sequence[str]
) -> Finding | None:
    """None if there is nothing to try it on. A plugin may cost money, so only steps are tried."""
    if not any(
        step.runs_tests or step.compares_output for step in components.settings.evaluator.steps
    ):
        return None
    texts = await _sample(components, sources)
    faults = await anyio.to_thread.run_sync(mutations, texts, components.root)
    if not faults:
        return None
    if not components.sandbox.bubblewrap:
        return Finding("tests", "skipped", "code with faults put in is run only in the sandbox")
    if root.seconds * _FEWEST_FAULTS > BUDGET_SECONDS:
        message = f"at {duration(root.seconds)} a run, trying them on faulty code would take long"
        return Finding("tests", "skipped", message)

    caught: list[Mutation] = []
    missed: list[Mutation] = []
    deadline = anyio.current_time() + BUDGET_SECONDS
    for fault in faults:
        if len(caught) + len(missed) == MOST_FAULTS or anyio.current_time() > deadline:
            break
        with anyio.move_on_after(3 * root.seconds + 5):  # many faults make a loop endless
            changed = {fault.path: fault.applied_to(texts[fault.path])}
            evaluation = await trial.evaluate(components, components.root, overwriting=changed)
            if evaluation.passed:
                missed.append(fault)
            elif (
                evaluation.outcome == "candidate_failed" and evaluation.failure_kind not in _STATIC
            ):
                caught.append(fault)
    return _finding(len(caught), missed)


async def _sample(components: Components, sources: Sequence[str]) -> dict[str, str]:
    paths = sorted(set(sources) - set(matching(_NOT_THE_PRODUCT, sources)))
    chosen = set(random.Random(components.root).sample(paths, min(len(paths), _MOST_FILES)))
    files = await components.repository.changes(None, components.root)
    blobs = {file.path: file.new_blob for file in files if file.path in chosen and file.new_blob}
    contents = components.repository.read_blobs(list(blobs.values()), _LONGEST_SOURCE)
    return {
        path: content.decode(errors="surrogateescape")
        for path, content in zip(blobs, contents, strict=True)
        if len(content) < _LONGEST_SOURCE
    }


def _finding(caught: int, missed: Sequence[Mutation]) -> Finding:
    tried = caught + len(missed)
    if not tried:
        return Finding(
            "tests", "skipped", "no fault that was put in got as far as a test's verdict"
        )
    message = f"they catch {caught} of {count(tried, 'fault')} put into the editable code at random"
    message += f"; not {some_of(list(map(str, missed)))}" if missed else ""
    if caught >= _WELL_GUARDED * tried:
        return Finding("tests", "ok", message)
    remedy = "An agent's mistake there would pass too. Add tests, or narrow scope.editable."
    return Finding("tests", "warning", message, remedy)
