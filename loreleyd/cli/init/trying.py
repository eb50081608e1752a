"""Evaluates the root with a draft, and mends the guesses that prove wrong."""

import re
from collections.abc import Callable
from pathlib import Path

from actors.components import Components, assemble
from loreleyd.cli import trial
from loreleyd.cli.connection import override
from loreleyd.cli.doctor import data
from loreleyd.cli.doctor.evaluation import check_root, check_scope
from loreleyd.cli.doctor.findings import Finding
from loreleyd.cli.init.draft import Draft, command_of
from loreleyd.cli.init.workload import SECONDS
from loreleyd.domain.errors import CampaignError
from loreleyd.domain.evaluation import Evaluation, Subject
from loreleyd.evaluation.commit_runs import CHECKOUT_ERRORS, OUTPUT_VARIES
from loreleyd.evaluation.evaluator import Evaluator
from loreleyd.evaluation.formats.printed_benchmarks import printed_benchmarks
from loreleyd.evaluation.missing_programs import require_programs
from loreleyd.git.build import Built
from loreleyd.rules.measuring.baseline import baseline_problem
from loreleyd.sandbox.environment import child_environment
from loreleyd.settings.evaluator import Step
from loreleyd.settings.root import Settings
from loreleyd.system.waits import waiting
from loreleyd.text.words import duration, one_line

_DURATION = re.compile(r"\d ?(?:[mnu\N{MICRO SIGN}]?s|secs?|seconds)\b|ops/s")
_SHORTEST_SECONDS = 0.1
_LONGEST_SECONDS = 60
_PROFILE_SECONDS = 30


async def try_draft(draft: Draft, save: Callable[[], Settings]) -> list[Finding]:
    """`save` writes the draft as it is then. The last finding says whether the root passes."""
    try:
        require_programs(draft.programs, child_environment((), draft.env))
        async with trial.scratch_state(save()) as scratch:
            start = await trial.fetch(scratch)
            while True:
                settings = save().model_copy(update={"sandbox": scratch.sandbox})
                settings = override(settings, campaign={"state_dir": scratch.state_dir})
                components = await assemble(settings, *start)
                await components.check_evaluator()
                root = await trial.evaluate(components, components.root)
                if not _mend(draft, components, root):
                    break
            looked_at = [*await check_scope(components), await data.examine(settings, *start)]
            findings = [finding for finding in looked_at if finding and finding.status != "ok"]
            if not baseline_problem(settings, root):
                _advise_on_workload(draft, components)
                await _try_extras(draft, components)
                save()
            return [*findings, check_root(components, root)]
    except CampaignError as error:
        return [Finding("evaluator", "failed", str(error))]


def _mend(draft: Draft, components: Components, root: Evaluation) -> bool:
    """Whether the draft was changed. Each mend can happen only once."""
    benchmark = draft.benchmark
    if root.failure_kind == "test" and draft.other_tests:
        failed, draft.steps[-1] = draft.steps[-1], draft.other_tests
        draft.other_tests = None
        draft.advice.append(f"`{command_of(failed.command)}` fails, so its hooks are left out.")
        return True
    if benchmark and root.failure_kind == "benchmark" and not draft.is_workload_given:
        draft.benchmark, draft.metric, draft.profile = None, None, ()
        draft.advice.append(f"`{command_of(benchmark.command)}` fails, so it is left out.")
        return True
    if not (benchmark and benchmark.compares_output):
        return False
    printed = _printed(components) if root.passed else ""
    if OUTPUT_VARIES not in root.summary and not _DURATION.search(printed):
        return False
    if times := printed_benchmarks(printed or root.details):
        # A script that runs a benchmark tool, which takes as long as it was told to.
        names = "Benchmark*" if times[0][0].startswith("Benchmark") else "*"
        draft.benchmark = benchmark.model_copy(update={"measure": (), "geomean": {SECONDS: names}})
    else:
        draft.benchmark = benchmark.model_copy(update={"same_output": False})
        draft.advice.append(
            "The benchmark's output varies or holds times, so it is not compared with the root's."
            " If it repeats its work for a fixed time, read its own figure with `pattern` instead."
        )
    return True


def _printed(components: Components) -> str:
    record = components.evaluator.epoch and components.evaluator.epoch.record
    printed = record.steps[-1].printed if record else None
    return printed.start[: 2**20].decode(errors="replace") if printed else ""


def _advise_on_workload(draft: Draft, components: Components) -> None:
    record = components.evaluator.epoch and components.evaluator.epoch.record
    if not (record and draft.benchmark):
        return
    if draft.benchmark.compares_output and not _printed(components).strip():
        draft.advice.append("Have the benchmark print its result: a change to that then fails.")
    if (seconds := record.steps[-1].seconds) > _LONGEST_SECONDS:
        draft.advice.append(
            f"The benchmark takes {duration(seconds)}, and runs many times for each change."
            " A shorter one finds more in the same time."
        )
    elif draft.benchmark.measure and seconds < _SHORTEST_SECONDS:
        draft.advice.append(
            "The benchmark is so short that it mostly times its start. Lengthen it."
        )


async def _try_extras(draft: Draft, components: Components) -> None:
    """The checks and the profile, each alone, in the checkout that has just been built."""
    epoch = components.evaluator.epoch
    built = Built(epoch.root, epoch.name) if epoch else None
    try:
        async with components.evaluator_checkouts.lease(holding=built) as checkout:
            for check in draft.checks:
                evaluation = await _run_alone(components, checkout.path, check)
                if evaluation.passed:
                    draft.steps.insert([step.kind for step in draft.steps].index("test"), check)
                else:
                    is_missing = re.search("could not start|status 127", evaluation.summary)
                    why = "it is not installed" if is_missing else "the root fails it"
                    command = one_line(command_of(check.command))
                    draft.advice.append(f"`{command}` is left out: {why}.")
            if draft.profile:
                # One that is merely slow is kept, since a campaign gives it far longer.
                step = Step(kind="other", command=draft.profile, timeout_seconds=_PROFILE_SECONDS)
                evaluation = await _run_alone(components, checkout.path, step)
                if not evaluation.passed and "timed out" not in evaluation.summary:
                    draft.profile = ()
                    draft.advice.append("The profiler fails here, so agents get no profile.")
    except CHECKOUT_ERRORS as error:
        raise CampaignError(str(error)) from None


async def _run_alone(components: Components, checkout: Path, step: Step) -> Evaluation:
    settings = components.settings
    alone = Evaluator(
        settings.evaluator.model_copy(update={"steps": (step,)}),
        components.sandbox,
        settings.state_dir / "scratch",
        readable=[components.repository.objects],
    )
    with waiting(f"trying {one_line(command_of(step.command), 60)}"):
        return await alone.evaluate(checkout, Subject(commit=components.root, goal=""))
