"""Runs the checks in order, and those that are about the host. One failure hides no other."""

import os
from collections.abc import Awaitable, Callable
from pathlib import Path

from actors.components import assemble, needs_sandbox
from loreleyd.campaign import identity
from loreleyd.cli import trial
from loreleyd.cli.connection import override
from loreleyd.cli.doctor import data, evaluation
from loreleyd.cli.doctor.agents import AgentChecks
from loreleyd.cli.doctor.findings import Finding
from loreleyd.cli.doctor.lag import examine_lag
from loreleyd.domain.errors import CampaignError
from loreleyd.git.command import without_credentials
from loreleyd.git.remote import Remote
from loreleyd.git.repository import Repository
from loreleyd.postgres.cluster import binaries_for, private_cluster
from loreleyd.sandbox.opening import open_sandbox
from loreleyd.sandbox.sandbox import Sandbox
from loreleyd.settings.agent import CallSettings
from loreleyd.settings.root import Settings
from loreleyd.store.probe import probe
from loreleyd.system import disk
from loreleyd.system.waits import waiting
from loreleyd.text.words import short, some_of

Tell = Callable[[Finding], None]


async def examine(settings: Settings, tell: Tell, *, live: bool = False) -> None:
    """`live` pays for one tiny call of each agent."""
    async with trial.scratch_state(settings) as scratch:
        start = await _git(scratch, tell)
        tell(await _attempt("database", _database(settings, scratch.state_dir)))
        tell(_state_folder(settings.state_dir))
        if start and (mismatch := await _mismatch(settings, start[0])):
            tell(Finding("campaign", "failed", mismatch))
        elif identity.state_mark(settings) and (lag := await examine_lag(settings)):
            tell(lag)
        confinement, sandbox = await _sandbox(scratch)
        tell(confinement)
        # Without the sandbox that the campaign would have, no agent is let loose.
        agents = AgentChecks(
            sandbox, scratch.state_dir, live=live and confinement.status != "failed"
        )
        for name, phase in _phases(settings).items():
            tell(await _attempt(name, agents.examine(name, phase)))
        if start:
            tell(await _attempt("push", _push(settings, *start)))
            if untracked := await data.examine(settings, *start):
                tell(untracked)
        if start is None or confinement.status == "failed":
            return tell(Finding("evaluator", "skipped", "it needs git and the sandbox"))
        if sandbox.bubblewrap is None:  # which has been said once
            scratch = override(scratch, sandbox={"mode": "off"})
        try:
            components = await assemble(scratch, *start)
            async for finding in evaluation.examine(components, components.rehearsal(settings)):
                tell(finding)
        except CampaignError as error:
            tell(Finding("evaluator", "failed", str(error)))
    return None


async def _attempt(check: str, work: Awaitable[Finding]) -> Finding:
    try:
        with waiting(f"checking the {check}"):
            return await work
    except CampaignError as error:
        return Finding(check, "failed", str(error))


async def _git(settings: Settings, tell: Tell) -> tuple[Repository, str] | None:
    try:
        repository, root = await trial.fetch(settings)
    except CampaignError as error:
        tell(Finding("git", "failed", str(error)))
        return None
    found = f"{settings.campaign.root} is {short(root)}"
    if changed := await trial.uncommitted(settings):
        message = f"{found}, which lacks your changes to {some_of(changed)}"
        tell(Finding("git", "warning", message, "Commit them, if the campaign is to have them."))
    else:
        tell(Finding("git", "ok", found))
    return repository, root


async def _database(settings: Settings, scratch: Path) -> Finding:
    if dsn := settings.database.dsn:
        try:
            return Finding("database", "ok", f"PostgreSQL {await probe(dsn.get_secret_value())}")
        except CampaignError as error:
            remedy = "Mend database.dsn, or leave it out to have a private server."
            return Finding("database", "failed", str(error), remedy)
    if os.access(settings.state_dir, os.X_OK):
        binaries_for(settings.state_dir)  # stored data needs the version that wrote it
    async with private_cluster(scratch) as address:
        return Finding("database", "ok", f"a private PostgreSQL {await probe(address)} starts")


def _state_folder(folder: Path) -> Finding:
    nearest = next(path for path in (folder, *folder.parents) if os.path.exists(path))
    remedy = "Set campaign.state_dir to another folder."
    if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
        return Finding("state", "failed", f"{nearest} is no folder that you can write", remedy)
    if shortage := disk.shortage(nearest):
        return Finding("state", "failed", shortage, remedy)
    return Finding("state", "ok", f"kept in {folder}")


async def _mismatch(settings: Settings, repository: Repository) -> str | None:
    """Why `run` would refuse this project, as far as can be told without opening the database."""
    try:
        if seen := identity.state_mark(settings):
            await identity.refuse_another_project(settings, seen, has_begun=True)
            identity.refuse_another_file(settings)
        elif not (settings.database.dsn or os.path.exists(settings.state_dir)):
            return await identity.obstacle_to_creating(settings, repository)
    except CampaignError as error:
        return str(error)
    return None


async def _sandbox(settings: Settings) -> tuple[Finding, Sandbox]:
    if settings.sandbox.mode == "off":
        message = "it is off, so agents and evaluators have all your rights and can read every file"
        return Finding("sandbox", "warning", message, "Remove sandbox.mode."), Sandbox()
    try:
        sandbox = await open_sandbox(settings.sandbox, hidden=[], needed=True)
    except CampaignError as error:
        tolerated = settings.sandbox.mode == "auto" and not needs_sandbox(settings)
        return Finding("sandbox", "warning" if tolerated else "failed", str(error)), Sandbox()
    return Finding("sandbox", "ok", "bubblewrap confines agents and evaluators"), sandbox


def _phases(settings: Settings) -> dict[str, CallSettings]:
    phases: dict[str, CallSettings] = {}
    for name, agent in settings.team.items():
        suffix = f" {name}" if settings.agents else ""
        phases[f"agent{suffix}"] = agent
        if agent.planning.enabled and agent.planning.model_fields_set - {"enabled"}:
            phases[f"planner{suffix}"] = agent.for_planning
    if settings.judging:
        phases["judge"] = settings.judging
    return phases


async def _push(settings: Settings, repository: Repository, root: str) -> Finding:
    remote = without_credentials(settings.remote)
    if problem := await Remote(repository, settings.remote).check(root):
        remedy = "Set campaign.remote to a repository that git can push to without asking."
        return Finding("push", "failed", f"{remote}: {problem}", remedy)
    return Finding("push", "ok", f"results go to loreleyd/{settings.campaign.name}/* in {remote}")
