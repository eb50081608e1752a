"""[evaluator] and [verify]"""

import re
import shlex
from pathlib import PurePosixPath
from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveInt,
    ValidationInfo,
    field_validator,
    model_validator,
)

from loreleyd.contract import failure_kind_named
from loreleyd.settings.base import (
    AnyCase,
    Argv,
    FilePath,
    Seconds,
    Section,
    beside_file,
    program_beside_file,
)


def _plugin_reference(reference: str, info: ValidationInfo) -> str:
    """Gives `/absolute/file.py:name` or `package.module:name`."""
    reference = reference.strip()
    source, _, name = reference.rpartition(":" if ":" in reference else ".")
    in_file = source.endswith(".py")
    words = name.split(".") + ([] if in_file else source.split("."))
    if reference.endswith(".py") or not all(word.isidentifier() for word in words):
        raise ValueError('write "file.py:callable" or "package.module:callable"')
    return f"{beside_file(source, info) if in_file else source}:{name}"


def _in_checkout(path: str) -> str:
    pure = PurePosixPath(path)
    if pure.is_absolute() or ".." in pure.parts or not pure.parts or "\0" in path:
        raise ValueError("must be a file's path inside the repository, relative to its top")
    return str(pure)


def _ray_address(address: str) -> str:
    # Given `local`, or nothing, Ray would start a cluster of its own.
    named = re.fullmatch(r"(?:ray://)?(?:[\w.-]+|\[[\da-fA-F:]+\]):(\d{1,5})", address)
    if address != "auto" and not (named and 0 < int(named[1]) < 65536):
        raise ValueError('write "ray://host:port", "host:port" or "auto"')
    return address


def _metric_pattern(pattern: str) -> str:
    try:
        groups = re.compile(pattern).groups
    except (re.error, OverflowError) as error:
        raise ValueError(f"this is no regular expression: {error}") from None
    if groups not in (1, 2):
        raise ValueError(
            "put one group around the number, as in 'took ([\\d.]+) ms', and at most one more,"
            " around its unit of time; (?:...) does not count"
        )
    return pattern


def _kind(value: object) -> object:
    return (failure_kind_named(value) or value) if isinstance(value, str) else value


def _distinct(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))


Measure = Annotated[Literal["seconds", "cpu_seconds", "peak_mb", "instructions"], AnyCase]
CheckoutPath = Annotated[str, AfterValidator(_in_checkout)]
StepKind = Literal["compile", "typecheck", "lint", "test", "validation", "benchmark", "other"]


class Step(Section):
    kind: Annotated[StepKind, BeforeValidator(_kind)]
    """The kind of failure that a non-zero exit is."""
    command: Argv
    """What to run in the checkout."""
    cwd: CheckoutPath | None = None
    """The folder to run it in. This and the paths below start at the top of the repository."""
    hyperfine: CheckoutPath | None = None
    """The file that the command writes with hyperfine's `--export-json`, to read metrics from."""
    pytest_benchmark: CheckoutPath | None = None
    """The file that the command writes with pytest's `--benchmark-json`, to read metrics from."""
    junit: CheckoutPath | None = None
    """The JUnit XML that the command writes: a file, a folder, or a pattern with `*`."""
    results: CheckoutPath | None = None
    """The JSON file that Google Benchmark, pyperf, JMH or vitest writes, to read metrics from."""
    pattern: dict[str, Annotated[str, AfterValidator(_metric_pattern)]] = {}
    """For each metric, a regular expression whose group finds its value in the output."""
    geomean: dict[str, str] = {}
    """For each metric, the step's metrics whose geometric mean it is, as in `Benchmark*`."""
    measure: Annotated[tuple[Measure, ...], AfterValidator(_distinct)] = ()
    """Metrics to take from outside: `seconds`, `cpu_seconds`, `peak_mb`, `instructions`."""
    same_output: bool | None = None
    """Whether standard output must equal the root's; by default, if `measure` is set."""
    timeout_seconds: Seconds | None = None
    """How long it may take; by default ten times the root's time, and at least 60 s."""

    @field_validator("junit")
    @classmethod
    def _usable_wildcards(cls, path: str | None) -> str | None:
        if any("**" in part and part != "**" for part in (path or "").split("/")):
            raise ValueError('** stands for whole folders, as in "reports/**/*.xml"')
        return path

    @property
    def title(self) -> str:
        program, *arguments = self.command
        # A capsule hides absolute paths, which would leave an agent no name for the program.
        program = PurePosixPath(program).name if program.startswith("/") else program
        return f"{self.kind} step `{shlex.join([program, *arguments])}`"

    @property
    def compares_output(self) -> bool:
        return bool(self.measure) if self.same_output is None else self.same_output

    @property
    def result_files(self) -> list[str]:
        """Where the command writes the results of benchmarks."""
        return [path for path in (self.hyperfine, self.pytest_benchmark, self.results) if path]

    @property
    def runs_tests(self) -> bool:
        return self.kind in ("test", "validation") or self.junit is not None


class OpenEvolveSettings(Section):
    evaluator: FilePath
    """The file that defines `evaluate(program_path)`."""
    program: CheckoutPath
    """The file in the repository that it is given."""
    cascade_thresholds: tuple[float, ...] = (0.5, 0.75)
    """The scores that admit to stages 2 and 3; `[]` calls `evaluate` instead of the stages."""


class RaySettings(Section):
    address: Annotated[str, AfterValidator(_ray_address)] = "auto"
    """`ray://host:port` from any host; `host:port` or `auto` from a node of the cluster."""
    num_cpus: NonNegativeFloat = 1
    """The CPUs that one evaluation holds."""
    num_gpus: NonNegativeFloat = 0
    """The GPUs that one evaluation holds."""
    files: tuple[FilePath, ...] = ()
    """More files and folders to send with the evaluator."""
    wait_seconds: Seconds = 600
    """How long an evaluation waits for a free node, or for the cluster to come back."""

    @field_validator("num_cpus", "num_gpus")
    @classmethod
    def _as_ray_counts(cls, amount: float) -> float:
        if (amount > 1 and amount != int(amount)) or 0 < amount < 0.0001:
            raise ValueError("must be a whole number, or a fraction of one such as 0.5")
        return amount


class EvaluatorSettings(Section):
    plugin: Annotated[str, AfterValidator(_plugin_reference)] | None = None
    """`file.py:callable` or `package.module:callable`."""
    steps: tuple[Step, ...] = ()
    """Commands to run in order, instead of a plugin."""
    openevolve: OpenEvolveSettings | None = None
    """An evaluator written for OpenEvolve, instead of a plugin."""
    python: Annotated[str, AfterValidator(program_beside_file)] | None = None
    """The interpreter for plugins, 3.10 or later; by default the daemon's."""
    python_paths: tuple[FilePath, ...] = ()
    """Folders that a plugin imports from; the first wins."""
    env: dict[str, str] = {}
    """Variables to set for the evaluator."""
    pass_env: tuple[str, ...] = ()
    """Variables to hand on from the daemon's environment; their values are treated as secrets."""
    network: bool = False
    """Whether the evaluator has the host's whole network, and not just `sandbox.allow_hosts`."""
    timeout_seconds: Seconds = 900
    """How long one run may take."""
    concurrency: PositiveInt = 1
    """How many evaluations may run at once on each host."""
    repeats: PositiveInt = 1
    """Runs in one evaluation; each metric is their mean."""
    baseline_runs: PositiveInt = 3
    """Measurements of the root, from which the noise is estimated."""
    ray: RaySettings | None = None
    """Evaluate on a Ray cluster instead of this host."""
    profile: Argv | None = None
    """A command whose output tells agents where the time goes. It runs once for each base."""
    max_checks: NonNegativeInt = 8
    """How many trees an agent may try with `loreleyd-check` in one attempt; 0 turns it off."""

    @model_validator(mode="after")
    def _one_thing_to_run(self) -> Self:
        named = [name for name in ("plugin", "steps", "openevolve") if getattr(self, name)]
        if len(named) > 1:
            raise ValueError(f"set only one of {' and '.join(named)}")
        return self

    @field_validator("steps")
    @classmethod
    def _measured_once(cls, steps: tuple[Step, ...]) -> tuple[Step, ...]:
        names = [name for step in steps for name in (*step.measure, *step.pattern)]
        for name in (name for step in steps for name in step.measure):
            if names.count(name) > 1:
                raise ValueError(f"the metric {name} would be given twice; measure it on one step")
        return steps

    @property
    def configured(self) -> bool:
        """Whether the section names something to run."""
        return bool(self.plugin or self.steps or self.openevolve)


class VerifySettings(EvaluatorSettings):
    finalists: PositiveInt = 3
    """How many of the best candidates are measured again."""
    rounds: int | None = Field(None, ge=2)
    """How often each finalist and the root are measured. Default: until the answer is clear."""
    max_seconds: Seconds = 3600
    """How long a verification may go on, if `rounds` is not set."""
    confidence: float = Field(0.95, gt=0.5, lt=1)
    """The confidence of the interval."""
    files: tuple[FilePath, ...] = ()
    """More files and folders of the held-out evaluator, which nothing else may see."""

    @field_validator("profile", "max_checks")
    @classmethod
    def _tells_agents_nothing(cls, value: object, info: ValidationInfo) -> object:
        if value != cls.model_fields[str(info.field_name)].default:
            raise ValueError("this is for agents, so it belongs under [evaluator]")
        return value

    @property
    def differs_from_campaigns(self) -> bool:
        """Whether it may read other values than the campaign's evaluator does."""
        return bool(self.model_fields_set & EvaluatorSettings.model_fields.keys())

    def completing(self, campaigns: EvaluatorSettings) -> EvaluatorSettings:
        """The held-out evaluator; or else the campaign's, with the keys that are set here."""
        if self.configured:
            return self
        keys = self.model_fields_set & EvaluatorSettings.model_fields.keys()
        changed = {key: getattr(self, key) for key in keys - {"plugin", "steps", "openevolve"}}
        return campaigns.model_copy(update=changed | {"env": campaigns.env | self.env})
