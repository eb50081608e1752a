"""The whole campaign file, and what follows from several of its sections."""

import os
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import PrivateAttr, ValidationInfo, model_validator

from loreleyd.domain.brief import Brief, StepOutline
from loreleyd.domain.objectives import MetricLimit, Objective, Objectives, is_judged
from loreleyd.settings.agent import AgentSettings, CallSettings, NamedAgentSettings
from loreleyd.settings.base import Section
from loreleyd.settings.campaign import CampaignSettings, LimitSettings, ObjectiveSettings, is_url
from loreleyd.settings.evaluator import EvaluatorSettings, VerifySettings
from loreleyd.settings.judge import JudgeSettings
from loreleyd.settings.notify import NotifySettings
from loreleyd.settings.places import default_state_dir, digest
from loreleyd.settings.rework import ReworkSettings
from loreleyd.settings.sandbox import SandboxSettings
from loreleyd.settings.scope import ScopeSettings
from loreleyd.settings.search import SearchSettings
from loreleyd.settings.service import AdminSettings, DatabaseSettings
from loreleyd.text.sanitize import names_a_secret, redact

_LONGEST_COMMAND = 2000  # as a prompt shows it


class Settings(Section):
    campaign: CampaignSettings
    objectives: tuple[ObjectiveSettings, ...] = ()
    limits: tuple[LimitSettings, ...] = ()
    scope: ScopeSettings = ScopeSettings()
    agent: AgentSettings = AgentSettings()
    agents: tuple[NamedAgentSettings, ...] = ()
    evaluator: EvaluatorSettings = EvaluatorSettings()
    rework: ReworkSettings = ReworkSettings()
    search: SearchSettings = SearchSettings()
    judge: JudgeSettings | None = None
    verify: VerifySettings | None = None
    sandbox: SandboxSettings = SandboxSettings()
    notify: NotifySettings = NotifySettings()
    admin: AdminSettings = AdminSettings()
    database: DatabaseSettings = DatabaseSettings()

    _file: Path = PrivateAttr()
    _is_named: bool = PrivateAttr(True)
    _state_folder: str | None = PrivateAttr(None)
    _flagged_caps: dict[str, float | None] = PrivateAttr({})

    @model_validator(mode="after")
    def _sections_agree(self, info: ValidationInfo) -> Self:
        context = info.context or {}
        self._file = context.get("file", Path("loreleyd.toml").absolute())
        self._is_named = context.get("is_named", True)
        self._state_folder = context.get("state_folder")
        if len(self.directions) < len(self.objectives):
            raise ValueError("objectives: a name is given twice")
        if len(self.team) < len(self.agents):
            raise ValueError("agents: two have the same name; give each its own `name`")
        for limit in self.limits:
            if not self.objectives:
                raise ValueError("limits: they need an objective to be traded against")
            if is_judged(limit.name):
                raise ValueError(f"limits: the root has no {limit.name}; set the judge's threshold")
            if limit.direction and self.directions.get(limit.name) not in (None, limit.direction):
                raise ValueError(f"limits: the objective {limit.name} has the other direction")
        if is_url(self.campaign.repo) and self.campaign.remote is None:
            raise ValueError("campaign.remote: required when campaign.repo is a URL")
        criteria = self.judge.criteria if self.judge else ()
        if not self.evaluator.configured and not criteria:
            raise ValueError("evaluator: set plugin, steps or openevolve, or give [judge] criteria")
        graded = {f"judge.{criterion.name}" for criterion in criteria}
        for name in self.directions:
            if is_judged(name) and not (criteria and name in {"judge.total", *graded}):
                raise ValueError(f"objectives: [judge] has no criterion for '{name}'")
        return self

    @property
    def file(self) -> Path:
        return self._file

    @property
    def real_file(self) -> Path:
        return self._file.parent.resolve() / self._file.name

    @property
    def project(self) -> Path:
        """The repository. For a URL, the campaign file's folder, which may be a clone of it."""
        repo = self.campaign.repo
        return (self._file.parent if is_url(repo) else Path(repo)).resolve()

    @property
    def is_named(self) -> bool:
        """Whether `campaign.name` was given."""
        return self._is_named

    @property
    def flagged_caps(self) -> dict[str, float | None]:
        """Caps from the command line. They stand apart, since they outlast this start."""
        return self._flagged_caps

    def with_flagged_caps(self, caps: dict[str, float | None]) -> Self:
        copy = self.model_copy()
        copy._flagged_caps = caps
        return copy

    @property
    def directions(self) -> dict[str, Literal["min", "max"]]:
        return {objective.name: objective.direction for objective in self.objectives}

    @property
    def ranked_by(self) -> Objectives:
        limits = (
            MetricLimit(
                Objective(each.name, each.direction or self.directions.get(each.name, "min")),
                amount=float(each.worse_by[:-1]) / 100
                if isinstance(each.worse_by, str)
                else each.worse_by,
                is_share=isinstance(each.worse_by, str),
            )
            for each in self.limits
        )
        return Objectives(self.directions, tuple(limits))

    @property
    def remote(self) -> str:
        return self.campaign.remote or self.campaign.repo

    @property
    def team(self) -> dict[str, AgentSettings]:
        """The agents that take jobs, by name: those of [[agents]], or else [agent]."""
        is_alone = len(self.agents) == 1
        named = [each.completed(self.agent, is_alone=is_alone) for each in self.agents]
        return {agent.label: agent for agent in named} or {self.agent.label: self.agent}

    @property
    def phases(self) -> list[CallSettings]:
        """Every way in which an agent or the judge is called."""
        phases = [phase for agent in self.team.values() for phase in agent.phases]
        return [*phases, self.judging] if self.judging else phases

    @property
    def judging(self) -> JudgeSettings | None:
        """[judge], completed from [agent], but for the instructions that are the coder's."""
        agent = self.agent.model_copy(update={"instructions": ""})
        return self.judge and self.judge.inheriting(agent)

    @property
    def brief(self) -> Brief:
        """What every job's agent is told, before any history."""
        criteria = self.judge.criteria if self.judge else ()
        return Brief(
            goal=self.campaign.goal,
            objectives=self.directions,
            limits=self.ranked_by.limits,
            editable=self.scope.editable,
            protected=self.scope.protected,
            criteria=tuple(criterion.as_value() for criterion in criteria),
            checks=self.evaluator.max_checks,
            steps=self._step_outlines(),
        )

    def _step_outlines(self) -> tuple[StepOutline, ...]:
        secrets = [*self.named_secrets(), *self.passed_values()] if self.evaluator.steps else []
        return tuple(
            StepOutline(
                kind=step.kind,
                command=redact(shlex.join(step.command), secrets)[:_LONGEST_COMMAND],
                measures=step.measure,
                same_output=step.compares_output,
                runs_tests=step.runs_tests,
            )
            for step in self.evaluator.steps
        )

    @property
    def state_dir(self) -> Path:
        if self.campaign.state_dir:
            return self.campaign.state_dir
        default = default_state_dir(self.campaign.name, self.campaign.repo)
        return default.parent / (self._state_folder or default.name)

    @property
    def socket(self) -> Path:
        """Where a daemon started with these settings listens, unless systemd hands it a socket."""
        runtime = os.environ.get("XDG_RUNTIME_DIR")
        folder = Path(runtime, "loreleyd") if runtime else Path(f"/tmp/loreleyd-{os.geteuid()}")
        return self.admin.socket or folder / f"{digest(str(self.state_dir))}.sock"

    def with_state_in(self, folder: Path) -> Self:
        """The same settings over another state folder. The real one stays hidden."""
        hidden = (*self.sandbox.hidden, self.state_dir, self.socket)
        return self.model_copy(
            update={
                "campaign": self.campaign.model_copy(update={"state_dir": folder}),
                "sandbox": self.sandbox.model_copy(update={"hidden": hidden}),
            }
        )

    def named_secrets(self) -> list[str]:
        """The database's address, and each variable, the daemon's or a child's, named as secret."""
        tables = [os.environ, *_values_of("env", self.model_dump(warnings=False))]
        values = [value for env in tables for name, value in env.items() if names_a_secret(name)]
        return [*values, self.database.dsn.get_secret_value()] if self.database.dsn else values

    def passed_values(self) -> list[str]:
        """What the `pass_env` of any section hands on."""
        lists = _values_of("pass_env", self.model_dump(warnings=False))
        return [os.environ[name] for names in lists for name in names if name in os.environ]


def _values_of(key: str, part: object) -> Iterator[Any]:
    """What `key` is set to, at any depth."""
    if isinstance(part, dict):
        for name, value in part.items():
            yield from [value] if name == key else _values_of(key, value)
    elif isinstance(part, list | tuple):
        for item in part:
            yield from _values_of(key, item)
