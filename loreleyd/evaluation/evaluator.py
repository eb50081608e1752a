"""Evaluates one checkout as the settings say, and turns whatever happens into an Evaluation."""

import hashlib
import os
import statistics
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import anyio
import anyio.to_thread
import msgspec

from loreleyd.contract import failure_kind_named
from loreleyd.domain.errors import UsageError
from loreleyd.domain.evaluation import Evaluation, Subject
from loreleyd.domain.step_result import StepResult
from loreleyd.evaluation.artifacts import capture
from loreleyd.evaluation.capsule import (
    DETAILS_LIMIT,
    SUMMARY_LIMIT,
    ReportedFailure,
    build_capsule,
    storable,
)
from loreleyd.evaluation.commit_runs import CommitRuns
from loreleyd.evaluation.examination import examine, know_root
from loreleyd.evaluation.fingerprint import EvaluatorFiles
from loreleyd.evaluation.other_copy import OtherCopies
from loreleyd.evaluation.plugin import Plugin
from loreleyd.evaluation.profile import take_profile
from loreleyd.evaluation.programs import programs_of
from loreleyd.evaluation.report import Report, Run, RunPlan, Workplace, infrastructure_failure
from loreleyd.evaluation.root_record import Epoch
from loreleyd.evaluation.rounds import measure_round
from loreleyd.evaluation.steps import Steps
from loreleyd.git.checkout import CheckoutPool
from loreleyd.sandbox.sandbox import Sandbox
from loreleyd.settings.evaluator import EvaluatorSettings
from loreleyd.text.blocked_hosts import blocked_advice
from loreleyd.text.known_secrets import KnownSecrets
from loreleyd.text.sanitize import names_a_secret, printable, redact

__all__ = ["MOST_METRICS", "Evaluator", "infrastructure_failure"]

MOST_METRICS = 64
_LONGEST_NAME = 256
_MOST_WARNINGS = 20
_MOST_TESTS = 200


class Evaluator:
    """Holds no resource between calls. Set `epoch` before evaluating commits."""

    def __init__(
        self,
        settings: EvaluatorSettings,
        sandbox: Sandbox,
        scratch: Path,
        *,
        readable: Sequence[Path] = (),
    ) -> None:
        self._settings = settings
        self._scratch = scratch
        self.epoch: Epoch | None = None
        self.known_secrets = KnownSecrets()
        self.files: EvaluatorFiles | None = None
        self._has_passed = False
        self.other_copies: OtherCopies | None = None  # looked for once, on the root
        self._sandbox, self._readable = sandbox, readable
        kind = Plugin if settings.plugin or settings.openevolve else Steps
        self._runner: Plugin | Steps = kind(settings, sandbox, tuple(readable))

    async def evaluate(self, checkout: Path, subject: Subject) -> Evaluation:
        """Whatever the evaluator does is an outcome. Cancelled, it leaves no process or file."""
        plan = RunPlan(root=self.epoch.record if self.epoch else None)
        return (await self._run_in(checkout, subject, plan)).evaluation

    async def evaluate_commit(
        self, checkouts: CheckoutPool, subject: Subject, *, fresh: bool = False
    ) -> Evaluation:
        """Evaluates the subject's commit in a pooled checkout, or in one that was never used.

        It is run again, or its base or the root is, until a failure is known to be its own.
        """
        if refusal := await self._refusal_of_other_copy(checkouts, subject):
            return refusal
        return await examine(self._runs(checkouts), subject, fresh=fresh)

    async def measure_round(
        self, checkouts: CheckoutPool, subjects: Sequence[Subject]
    ) -> tuple[Evaluation, ...]:
        """Measures commits that have passed, back to back in the order given, without artifacts.

        Only what gives metrics is run, and only when every commit is checked out and built.
        A commit may be named twice. One that fails does not stop the others.
        """
        runs = self._runs(checkouts)
        if failure := await know_root(runs, subjects[0]):
            return (failure,) * len(subjects)
        return await measure_round(runs, subjects)

    async def profile(self, checkouts: CheckoutPool, subject: Subject) -> Evaluation:
        """Runs `evaluator.profile`. The `details` of a pass are what an agent may be shown."""
        return await take_profile(
            self._runs(checkouts), subject, self._sandbox, self._readable, self._secrets()
        )

    async def check(self) -> None:
        """Loads a plugin without calling it. Raises UsageError if it cannot be used."""
        if isinstance(self._runner, Plugin):
            with self._temporary_folder() as folder:
                try:
                    await self._runner.check(Path(folder))
                except UsageError as error:
                    raise UsageError(redact(str(error), self._secrets())) from None
        else:
            self._runner.check()

    def own_files(self) -> list[Path]:
        """The plugin's source files, which are outside the checkout."""
        return self._runner.files() if isinstance(self._runner, Plugin) else []

    def step_programs(self, editable: Sequence[str] = ()) -> list[str]:
        """The paths in the repository that steps would run. Not all of them need exist.

        One that is measured from outside cannot forge its figures, so `editable` may name it.
        """
        return sorted(
            {
                path
                for step in self._settings.steps
                for path in programs_of(step.command, step.cwd)
                if not (step.measure and f"/{path}" in editable)
            }
        )

    def fingerprint(self) -> str:
        """Changes with what is measured, and is the same on every host."""
        parts = [self.settings_fingerprint(), self.file_fingerprints()]
        return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()

    def file_fingerprints(self) -> dict[str, str]:
        return self.files.fingerprints if self.files else {}

    def settings_fingerprint(self) -> str:
        """Of the settings and the plugin's own source. Campaigns store it: keep its form."""
        settings, openevolve = self._settings, self._settings.openevolve
        measured = {
            "steps": [
                step.model_dump(exclude_defaults=True, exclude={"timeout_seconds"})
                for step in settings.steps
            ],
            "plugin": self._runner.name if isinstance(self._runner, Plugin) else None,
            "sources": [file.read_bytes() for file in self.own_files() if file.is_file()],
            "openevolve": openevolve and [openevolve.program, openevolve.cascade_thresholds],
            # A new key measures the same thing as the old one.
            "env": {
                name: value for name, value in settings.env.items() if not names_a_secret(name)
            },
            "repeats": settings.repeats,
            "ray": settings.ray and [settings.ray.num_cpus, settings.ray.num_gpus],
        }
        return hashlib.sha256(msgspec.json.encode(measured, order="sorted")).hexdigest()

    async def _refusal_of_other_copy(
        self, checkouts: CheckoutPool, subject: Subject
    ) -> Evaluation | None:
        is_root = self.epoch and subject.commit == self.epoch.root
        if not (self.other_copies and is_root and subject.kind == self.other_copies.occasion):
            return None
        refusal = await self.other_copies.refusal(self._evaluate_with, checkouts, subject)
        if refusal is None:
            self.other_copies = None
        return refusal

    async def _evaluate_with(
        self, env: Mapping[str, str], checkout: Path, subject: Subject
    ) -> Evaluation:
        changed = {"env": {**self._settings.env, **env}, "repeats": 1}
        settings = self._settings.model_copy(update=changed)
        other = Evaluator(settings, self._sandbox, self._scratch, readable=self._readable)
        return await other.evaluate(checkout, subject)

    def _refusal_after_edit(self) -> Evaluation | None:
        """Until something has passed there is no score to mix up, and an edit may be the cure."""
        if not (self.files and (edited := self.files.edited())):
            return None
        record = self.epoch and self.epoch.record
        if not (self._has_passed or (record and record.passed)):
            self.files.accept_edits()
            return None
        return infrastructure_failure(
            f"The evaluator's file {edited} was changed while the campaign ran, so scores would not"
            " be comparable. Undo the change, or stop the campaign and use `loreleyd run --rescore`"
        )

    def _runs(self, checkouts: CheckoutPool) -> CommitRuns:
        assert self.epoch, "commits are evaluated against a root"
        return CommitRuns(self._run_in, self._settings, self.epoch, checkouts)

    async def _run_in(self, checkout: Path, subject: Subject, plan: RunPlan) -> Run:
        if not self._settings.configured:
            return Run(Evaluation(outcome="passed", summary="No evaluator is configured"))
        if refusal := self._refusal_after_edit():
            return Run(refusal)
        started, report = anyio.current_time(), None
        try:
            with self._temporary_folder() as folder:
                place = Workplace(checkout.resolve(), Path(folder))
                report = await self._repeat(place, subject, plan)
                if plan.failure_note and report.outcome == "candidate_failed":
                    summary = f"{report.summary.rstrip('. ')}. {plan.failure_note}"
                    report = msgspec.structs.replace(report, summary=summary)
                # Sanitising megabytes would hold up the daemon.
                evaluation = await anyio.to_thread.run_sync(
                    self._conclude, report, place, subject, abandon_on_cancel=True
                )
        except OSError as error:
            evaluation = infrastructure_failure(f"The evaluator could not be run: {error}")
        evaluation = msgspec.structs.replace(evaluation, seconds=anyio.current_time() - started)
        self._has_passed |= evaluation.passed
        if report is None or evaluation.outcome != "candidate_failed":
            return Run(evaluation, report.steps if report else ())
        return Run(evaluation, report.steps, self._failed_tests(report.steps[-1]))

    def _failed_tests(self, result: StepResult) -> frozenset[str]:
        steps, secrets = self._settings.steps, self._secrets()
        whole = steps[result.index].title if steps else "the plugin's tests"
        cases = result.tests.cases if result.tests else ()
        names = {case.id for case in cases if case.status == "failed"}
        if not 0 < len(names) <= _MOST_TESTS:
            names = {whole}
        return frozenset(storable(name, _LONGEST_NAME, secrets) for name in names)

    def _temporary_folder(self) -> tempfile.TemporaryDirectory[str]:
        self._scratch.mkdir(parents=True, exist_ok=True)
        return tempfile.TemporaryDirectory(
            prefix="evaluation-", dir=self._scratch.resolve(), ignore_cleanup_errors=True
        )

    def _secrets(self) -> list[str]:
        passed = [os.environ.get(name, "") for name in self._settings.pass_env]
        return (
            passed
            + self.known_secrets.values
            + [value for name, value in self._settings.env.items() if names_a_secret(name)]
        )

    async def _repeat(self, place: Workplace, subject: Subject, plan: RunPlan) -> Report:
        """The first run that does not pass; or the last, with each metric's mean."""
        runs = []
        for _ in range(1 if plan.once else self._settings.repeats):
            report = await self._runner.run(place, subject, plan)
            if report.outcome != "passed":
                return report
            runs.append(report.metrics)
            if odd := sorted(runs[0].keys() ^ report.metrics.keys()):
                summary = f"it gave {', '.join(odd)} in only some of the repeats"
                return Report(outcome="evaluator_failed", summary=summary, output=report.output)
        means = {name: statistics.mean(run[name] for run in runs) for name in report.metrics}
        return msgspec.structs.replace(report, metrics=means)

    def _root_short_of_hosts(self, report: Report) -> Report:
        """Stops a campaign whose root may fail for want of a host, which no agent could mend.

        A user who has written `network = false` knows, and their root may be meant to fail.
        """
        if report.outcome == "passed" or not report.blocked_hosts:
            return report
        summary = f"{report.summary.strip()[:300]}. {blocked_advice('it', report.blocked_hosts)}"
        if "network" in self._settings.model_fields_set:
            return msgspec.structs.replace(report, summary=summary)
        return msgspec.structs.replace(report, summary=summary, outcome="infrastructure_failed")

    def _conclude(self, report: Report, place: Workplace, subject: Subject) -> Evaluation:
        secrets = self._secrets()
        report = _within_limits(report)
        is_root = self.epoch and subject.commit == self.epoch.root
        if subject.kind == "baseline" or (subject.kind == "recheck" and is_root):
            report = self._root_short_of_hosts(report)
        artifacts, warnings = capture(report, place, secrets)
        details = "\n".join(filter(None, (report.details, *report.excerpts.values())))
        blocked = tuple(storable(host, 512, secrets) for host in report.blocked_hosts)
        advice = [blocked_advice("the evaluator", blocked)] if blocked else []
        evaluation = Evaluation(
            outcome=report.outcome,
            blocked_hosts=blocked,
            summary=storable(_headline(report), SUMMARY_LIMIT, secrets),
            details=storable(details, DETAILS_LIMIT, secrets),
            artifacts=artifacts,
            warnings=(
                *advice,
                *(
                    storable(w, 512, secrets)
                    for w in (*report.warnings, *warnings)[:_MOST_WARNINGS]
                ),
            ),
            evaluator=report.evaluator and storable(report.evaluator, 256, secrets),
        )
        if report.outcome == "passed":
            return msgspec.structs.replace(
                evaluation, metrics=report.metrics, descriptors=report.descriptors or None
            )
        stage = storable(report.stage, 64, secrets)
        if report.outcome != "candidate_failed":
            return msgspec.structs.replace(evaluation, failure_stage=stage)

        failure = ReportedFailure(
            stage=stage,
            kind=failure_kind_named(report.kind) or "other",
            summary=report.summary,
            repairable=report.repairable,
            excerpts=report.excerpts,
            failing_tests=report.failing_tests,
        )
        capsule = build_capsule(
            failure,
            diff_summary=subject.diff_summary,
            artifacts=artifacts,
            evaluator=evaluation.evaluator,
            roots=[place.checkout],
            secrets=secrets,
        )
        return msgspec.structs.replace(
            evaluation,
            failure_stage=stage,
            failure_kind=failure.kind,
            repairable=failure.repairable,
            capsule=capsule,
        )


def _headline(report: Report) -> str:
    summary = report.summary.strip() or "no reason was given"
    return {
        "evaluator_failed": f"The evaluator failed: {summary}",
        "infrastructure_failed": f"The evaluator could not finish: {summary}",
        "inconclusive": f"The evaluation was inconclusive: {summary}",
    }.get(report.outcome, summary)


def _within_limits(report: Report) -> Report:
    for name in report.metrics:
        if len(name) > _LONGEST_NAME or printable(name) != name or "\n" in name:
            summary = f"the metric name {name[:80]!r} is too long or holds control characters"
            return Report(outcome="evaluator_failed", summary=summary, output=report.output)
    if len(report.descriptors) > MOST_METRICS:
        summary = f"it gave more than {MOST_METRICS} behaviour descriptors"
        return Report(outcome="evaluator_failed", summary=summary, output=report.output)
    if len(report.metrics) <= MOST_METRICS:
        return report
    warning = f"Only the first {MOST_METRICS} of {len(report.metrics)} metrics were kept"
    metrics = dict(list(report.metrics.items())[:MOST_METRICS])
    return msgspec.structs.replace(report, metrics=metrics, warnings=(warning, *report.warnings))
