"""Builds, from the settings, the parts that the database-free actors work with."""

import hashlib
import os
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import msgspec

from loreleyd.agents.agent import Agent
from loreleyd.agents.prompts import Prompts
from loreleyd.evaluation.evaluator import Evaluator
from loreleyd.evaluation.judge.judge import Judge
from loreleyd.git.checkout import CheckoutPool
from loreleyd.git.repository import Repository
from loreleyd.process.environment import child_environment
from loreleyd.process.run import Command
from loreleyd.process.sandbox import Access, Sandbox, open_sandbox
from loreleyd.settings.campaign import is_url
from loreleyd.settings.root import Settings, is_judged


@dataclass(frozen=True, kw_only=True)
class Parts:
    settings: Settings
    repository: Repository
    root: str
    agent_checkouts: CheckoutPool
    evaluator_checkouts: CheckoutPool
    planner: Agent
    coder: Agent
    prompts: Prompts
    evaluator: Evaluator
    verifier: Evaluator  # the held-out evaluator, or else the campaign's
    judge: Judge | None
    always_protected: list[str]

    async def check(self) -> None:
        """Raises UsageError for whatever would fail every job. Spends nothing."""
        self.coder.check()
        self.planner.check()
        if self.judge:
            self.judge.check()
        await self.evaluator.check()
        if self.verifier is not self.evaluator:
            await self.verifier.check()

    def fingerprints(self) -> dict[str, str]:
        """What must stay the same for stored scores and cells to keep their meaning."""
        settings, judge = self.settings, self.settings.judging
        graded = judge and any(map(is_judged, settings.directions))
        return {
            "evaluator": _digest([self.evaluator.fingerprint(), settings.campaign.setup]),
            "objectives": _digest(settings.directions),
            "judge": _digest(
                [judge.backend, judge.model, [c.as_value() for c in judge.criteria]]
                if judge and graded
                else None
            ),
            "search": _digest([settings.search.islands, settings.search.descriptors]),
        }


async def assemble(settings: Settings, repository: Repository, root: str) -> Parts:
    agent, verify = settings.agent, settings.verify
    scratch, objects = settings.state_dir / "scratch", [repository.objects]
    held_out = verify if verify and verify.configured else None
    secret = Evaluator(held_out, Sandbox(), scratch).own_files() if held_out else []
    sandbox = await _open_sandbox(settings, secret)

    verifier = evaluator = Evaluator(settings.evaluator, sandbox, scratch, readable=objects)
    if held_out:
        verifier = Evaluator(held_out, await _open_sandbox(settings, []), scratch, readable=objects)
    judging = settings.judging
    pool = partial(
        CheckoutPool,
        repository,
        setup=partial(_setup, settings, sandbox, objects) if settings.campaign.setup else None,
        keep=settings.campaign.keep,
        setup_at=root,
    )
    own_files = inside_repository(settings, [settings.file, *evaluator.own_files()])
    programs = {*evaluator.step_programs(), *verifier.step_programs()}
    return Parts(
        settings=settings,
        repository=repository,
        root=root,
        agent_checkouts=pool(settings.state_dir / "checkouts" / "agents"),
        evaluator_checkouts=pool(settings.state_dir / "checkouts" / "evaluators"),
        planner=Agent(agent.for_planning, sandbox, scratch, readable=objects),
        coder=Agent(agent, sandbox, scratch, readable=objects),
        prompts=Prompts(
            agent.templates,
            planning_instructions=agent.for_planning.instructions,
            coding_instructions=agent.instructions,
        ),
        evaluator=evaluator,
        verifier=verifier,
        judge=Judge(judging, sandbox, scratch, readable=objects, templates=agent.templates)
        if judging
        else None,
        always_protected=[*own_files, *await repository.tracked(root, sorted(programs))],
    )


def inside_repository(settings: Settings, files: list[Path]) -> list[str]:
    """Where those files are in the user's repository.

    For a URL, the campaign file's folder is taken to be a clone of it.
    """
    repo = settings.campaign.repo
    top = (settings.file.parent if is_url(repo) else Path(repo)).resolve()
    top = next((folder for folder in (top, *top.parents) if (folder / ".git").exists()), top)
    places = {
        place for file in files for place in (file.resolve(), file.parent.resolve() / file.name)
    }
    return sorted(str(place.relative_to(top)) for place in places if place.is_relative_to(top))


async def _open_sandbox(settings: Settings, more_hidden: list[Path]) -> Sandbox:
    phases = (settings.agent, settings.agent.for_planning, settings.judging)
    dsn = settings.database.dsn
    query = parse_qs(urlsplit(dsn.get_secret_value()).query) if dsn else {}
    database_sockets = [
        Path(host, f".s.PGSQL.{query.get('port', ['5432'])[0]}")
        for host in query.get("host", [])
        if os.path.isabs(host)
    ]
    hidden = [settings.state_dir, settings.socket, settings.admin.token_file, settings.file]
    return await open_sandbox(
        settings.sandbox,
        hidden=[*filter(None, hidden), *database_sockets, *more_hidden],
        readable=[],
        needed=any(phase.backend != "command" for phase in phases if phase),
    )


def _setup(settings: Settings, sandbox: Sandbox, readable: list[Path], checkout: Path) -> Command:
    command = Command(
        argv=settings.campaign.setup or (),
        cwd=checkout,
        env=child_environment(settings.evaluator.pass_env, settings.evaluator.env),
        timeout=settings.evaluator.timeout_seconds,
    )
    return sandbox.confine(command, Access(writable=[checkout], readable=readable))


def _digest(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value)).hexdigest()
