"""Builds, from the settings, the parts that the database-free actors work with."""

import hashlib
import os
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import msgspec

import loreleyd
from loreleyd.agents.agent import Agent
from loreleyd.agents.orientation import Orientation
from loreleyd.agents.prompts import Prompts
from loreleyd.domain.errors import UsageError
from loreleyd.domain.objectives import is_judged
from loreleyd.evaluation import cores, held_out
from loreleyd.evaluation.evaluator import Evaluator
from loreleyd.evaluation.fingerprint import EvaluatorFiles
from loreleyd.evaluation.judge.judge import Judge
from loreleyd.evaluation.lending import toolkit_of
from loreleyd.evaluation.missing_programs import require_programs
from loreleyd.evaluation.other_copy import OtherCopies
from loreleyd.evaluation.ray.remote import RayEvaluator
from loreleyd.evaluation.rehearsal import Rehearsal
from loreleyd.evaluation.root_record import Epoch
from loreleyd.evaluation.setup_command import setup_command
from loreleyd.git.checkout import CheckoutPool
from loreleyd.git.data import locate_data
from loreleyd.git.leaks import SecretScreen, campaign_secrets
from loreleyd.git.repository import Repository
from loreleyd.git.staging import Staging
from loreleyd.sandbox.environment import child_environment
from loreleyd.sandbox.mounts import Mounts
from loreleyd.sandbox.opening import open_sandbox
from loreleyd.sandbox.sandbox import Sandbox
from loreleyd.settings.agent import AgentSettings
from loreleyd.settings.campaign import is_url
from loreleyd.settings.evaluator import EvaluatorSettings
from loreleyd.settings.root import Settings

_DEMO_AGENT = Path(loreleyd.__file__).parent / "cli" / "demo" / "agent.py"


@dataclass(frozen=True, kw_only=True)
class Crew:
    """What one of the campaign's agents works with."""

    planner: Agent | None
    coder: Agent
    prompts: Prompts


@dataclass(frozen=True, kw_only=True)
class Components:
    settings: Settings
    repository: Repository
    root: str
    agent_checkouts: CheckoutPool
    evaluator_checkouts: CheckoutPool
    verifier_checkouts: CheckoutPool  # each serves one commit; `discard_idle` deletes them
    staging: Staging
    crews: dict[str, Crew]  # by the agent's name
    orientation: Orientation
    evaluator: Evaluator
    verifier: Evaluator  # the held-out evaluator, or else the campaign's
    judge: Judge | None
    sandbox: Sandbox  # the agents'
    always_protected: list[str]

    @property
    def root_is_unproven(self) -> bool:
        """Whether the root has yet to pass in this host's sandbox, as after an upgrade."""
        record = self.evaluator.epoch and self.evaluator.epoch.record
        return self.sandbox.bubblewrap is not None and not (record and record.passed)

    async def check(self) -> None:
        """Raises UsageError for whatever would fail every job. Spends nothing."""
        for crew in self.crews.values():
            crew.coder.check()
            if crew.planner:
                crew.planner.check()
        if self.judge:
            self.judge.check()
        await self.check_evaluator()
        await self.check_verifier()

    async def check_evaluator(self) -> None:
        setup, evaluator = self.settings.campaign.setup or (), self.settings.evaluator
        require_programs(setup[:1], child_environment(evaluator.pass_env, evaluator.env))
        await self.evaluator.check()

    async def check_verifier(self) -> None:
        place_of = partial(inside_repository, self.settings)
        await held_out.refuse_readable(self.settings, self.repository, self.root, place_of)
        if self.settings.verify and self.settings.verify.configured:
            await self.verifier.check()

    def rehearsal(self, settings: Settings) -> Rehearsal:
        """`settings` are the campaign's own, where ours may be a trial's."""
        assert self.evaluator.epoch
        return Rehearsal(settings, self.evaluator.epoch, self.fingerprints())

    def fingerprints(self) -> dict[str, str]:
        """What must stay the same for stored scores and cells to keep their meaning."""
        settings, judge = self.settings, self.settings.judging
        graded = judge and any(map(is_judged, settings.directions))
        return {
            "evaluator": _digest([self.evaluator.settings_fingerprint(), settings.campaign.setup]),
            "objectives": _digest({m.name: m.direction for m in settings.ranked_by.watched}),
            **self.evaluator.file_fingerprints(),
            "judge": _digest(
                [judge.backend, judge.model, [c.as_value() for c in judge.criteria]]
                if judge and graded
                else None
            ),
            "search": _digest(
                [settings.search.islands, settings.search.descriptors, *settings.ranked_by.limits]
            ),
        }


async def assemble(
    settings: Settings, repository: Repository, root: str, *, for_test: bool = False
) -> Components:
    """A test's scripted agents may run unconfined where there is no sandbox to be had."""
    needed = needs_sandbox(settings, for_test=for_test)
    mounts = Mounts()
    open_box = partial(_open_sandbox, needed=needed, mounts=mounts)
    agent, verify = settings.agent, settings.verify
    scratch, objects = settings.state_dir / "scratch", [repository.objects]
    known = await campaign_secrets(settings, repository, root)
    secret = held_out.secret_files(settings)
    sandbox = evaluating = await open_box(settings, secret)
    if shared := set(secret) & set(held_out.sources_of(settings.evaluator)):
        evaluating = await open_box(settings, [file for file in secret if file not in shared])

    def build(
        section: EvaluatorSettings, box: Sandbox, own: list[Path], withheld: list[Path]
    ) -> Evaluator:
        if section.ray is None:
            return Evaluator(section, box, scratch, readable=[*objects, *own])
        withheld = [*withheld, *_showing(settings, own).sandbox.hidden, *_private(settings)]
        return RayEvaluator(
            section, settings, repository, root, own=own, withheld=withheld, sandbox_needed=needed
        )

    verifier = evaluator = build(settings.evaluator, evaluating, [], [*set(secret) - shared])
    evaluator.files = EvaluatorFiles(settings.evaluator, settings)
    if verify:
        verifying = await open_box(_showing(settings, secret), []) if secret else sandbox
        verifier = build(verify.completing(settings.evaluator), verifying, secret, [])
        verifier.files = EvaluatorFiles(verify.completing(settings.evaluator), settings)
    argv = settings.campaign.setup
    for each in (evaluator, verifier):
        name = _digest(
            [root, each.fingerprint(), argv, settings.campaign.keep, settings.campaign.data]
        )
        each.epoch = Epoch(root, name, settings.state_dir / "roots")
        each.known_secrets = known
    judging = settings.judging
    sandbox = msgspec.structs.replace(sandbox, cpus=_cpus_for_agents(settings))
    pool = partial(
        CheckoutPool,
        repository,
        setup=partial(setup_command, argv, settings.evaluator, sandbox, objects) if argv else None,
        keep=settings.campaign.keep,
        setup_at=root,
        screen=SecretScreen(repository, known, root),
        data=await _data(settings, repository, root, secret),
        mounts=mounts if sandbox.bubblewrap else None,
    )
    own_files = inside_repository(settings, [settings.file, *evaluator.own_files()])
    editable = settings.scope.editable
    programs = {*evaluator.step_programs(editable), *verifier.step_programs(editable)}
    elsewhere = await repository.held_elsewhere(root)
    always_protected = [*own_files, *await repository.tracked(root, sorted(programs))]
    always_protected += [*elsewhere.submodules, *elsewhere.declared_in, *settings.campaign.data]
    other_copies = partial(OtherCopies, _working_copy(settings), settings.scope, always_protected)
    evaluator.other_copies = other_copies(settings.evaluator)
    if verify and verify.configured:
        verifier.other_copies = other_copies(verify, held_out=True)

    def crew(own: AgentSettings) -> Crew:
        hire = partial(
            Agent,
            sandbox=sandbox,
            scratch=scratch,
            readable=objects,
            known_secrets=known,
            toolkit=toolkit_of(settings.evaluator, known.values),
        )
        return Crew(
            planner=hire(own.for_planning) if own.planning.enabled else None,
            coder=hire(own),
            prompts=Prompts(
                own.templates,
                planning_instructions=own.for_planning.instructions,
                coding_instructions=own.instructions,
                read_only=[*settings.campaign.data, *elsewhere.submodules, *elsewhere.lfs_files],
            ),
        )

    # Not `always_protected`, which would name the held-out evaluator's programs.
    named = [*own_files, *evaluator.step_programs(editable)]
    return Components(
        settings=settings,
        repository=repository,
        root=root,
        agent_checkouts=pool(settings.state_dir / "checkouts" / "agents", guarded=True),
        evaluator_checkouts=pool(settings.state_dir / "checkouts" / "evaluators", isolates=True),
        verifier_checkouts=pool(settings.state_dir / "checkouts" / "verifiers", single_use=True),
        staging=Staging(
            pool(settings.state_dir / "checkouts" / "checks", setup=None, keep=(), data={}),
            sandbox,
            settings.scope,
        ),
        crews={name: crew(own) for name, own in settings.team.items()},
        orientation=Orientation(repository, root, settings.scope, named),
        evaluator=evaluator,
        verifier=verifier,
        sandbox=sandbox,
        judge=Judge(
            judging,
            sandbox,
            scratch,
            readable=objects,
            templates=agent.templates,
            known_secrets=known,
        )
        if judging
        else None,
        always_protected=always_protected,
    )


def inside_repository(settings: Settings, files: list[Path]) -> list[str]:
    """Where those files are in the user's repository."""
    top = _working_copy(settings)
    places = {
        place for file in files for place in (file.resolve(), file.parent.resolve() / file.name)
    }
    return sorted(str(place.relative_to(top)) for place in places if place.is_relative_to(top))


def _working_copy(settings: Settings) -> Path:
    """For a URL, the campaign file's folder is taken to be a clone of it."""
    repo = settings.campaign.repo
    top = (settings.file.parent if is_url(repo) else Path(repo)).resolve()
    return next((folder for folder in (top, *top.parents) if (folder / ".git").exists()), top)


def _cpus_for_agents(settings: Settings) -> tuple[int, ...]:
    evaluator = settings.evaluator
    if not (evaluator.configured and settings.objectives) or evaluator.ray:
        return ()
    return cores.cpus_for_agents(cores.physical_cores(), evaluator.concurrency)


async def _data(
    settings: Settings, repository: Repository, root: str, secret: list[Path]
) -> dict[str, Path]:
    for path in await repository.tracked(root, settings.campaign.data):
        raise UsageError(
            f"campaign.data names {path}, which git tracks already. If it is a link to data "
            "elsewhere, name its target in sandbox.readable instead."
        )
    hidden = [*_private(settings), *settings.sandbox.hidden, *secret]
    return locate_data(_working_copy(settings), settings.campaign.data, hidden)


def _showing(settings: Settings, secret: list[Path]) -> Settings:
    """To list the held-out evaluator in `sandbox.hidden` is not to hide it from itself."""
    own = {*secret, *(file.parent for file in secret)}
    hidden = tuple(path for path in settings.sandbox.hidden if path not in own)
    return settings.model_copy(
        update={"sandbox": settings.sandbox.model_copy(update={"hidden": hidden})}
    )


async def _open_sandbox(
    settings: Settings, more_hidden: list[Path], *, needed: bool, mounts: Mounts
) -> Sandbox:
    sandbox = await open_sandbox(
        settings.sandbox,
        hidden=[*_private(settings), *more_hidden],
        needed=needed,
        users_checkout=_working_copy(settings),
    )
    return msgspec.structs.replace(sandbox, mounts=mounts)


def needs_sandbox(settings: Settings, *, for_test: bool = False) -> bool:
    """Whether mode `auto` must refuse to run unconfined: always, but for the demo and tests."""
    return not all(
        phase.backend == "command" and (for_test or str(_DEMO_AGENT) in (phase.command or ()))
        for phase in settings.phases
    )


def _private(settings: Settings) -> list[Path]:
    """What no agent or evaluator may see."""
    hidden = [settings.state_dir, settings.socket, settings.admin.token_file, settings.file]
    ray_token = os.environ.get("RAY_AUTH_TOKEN_PATH")
    return [Path(path) for path in (*hidden, *settings.database.sockets, ray_token) if path]


def _digest(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value)).hexdigest()
