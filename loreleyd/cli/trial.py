"""Evaluates commits outside any campaign: in a temporary folder, and with no database."""

import contextlib
import tempfile
from collections.abc import AsyncIterator, Mapping
from pathlib import Path

import anyio
from msgspec.structs import replace

from actors.components import Components, assemble
from loreleyd.domain.evaluation import Evaluation, Subject
from loreleyd.evaluation.held_out import sources_of
from loreleyd.evaluation.host_lock import HostLock
from loreleyd.git.command import Git
from loreleyd.git.files import remove
from loreleyd.git.repository import Repository
from loreleyd.settings.campaign import is_url
from loreleyd.settings.root import Settings
from loreleyd.system.waits import waiting
from loreleyd.text.words import short


@contextlib.asynccontextmanager
async def scratch_state(settings: Settings) -> AsyncIterator[Settings]:
    """The same settings over a state folder that lasts for the block. The real one stays hidden."""
    folder = Path(tempfile.mkdtemp(prefix="loreleyd-trial-"))
    try:
        yield settings.with_state_in(folder)
    finally:
        with anyio.CancelScope(shield=True):
            await remove([folder])


async def fetch(settings: Settings) -> tuple[Repository, str]:
    """A private repository, and the root in it."""
    repository = await Repository.open(settings.state_dir / "repository")
    return repository, await repository.fetch_root(settings.campaign.repo, settings.campaign.root)


async def evaluate_revision(
    settings: Settings, rev: str | None, *, held_out: bool
) -> tuple[str, Evaluation]:
    """`best` and `verified` name the campaign's branches."""
    async with scratch_state(settings) as scratch:
        repository, commit = await fetch(scratch)
        components = await assemble(scratch, repository, commit)
        await (components.check_verifier() if held_out else components.check_evaluator())
        if rev in ("best", "verified"):
            branch = f"loreleyd/{settings.campaign.name}/{rev}"
            commit = await repository.fetch_root(settings.remote, branch)
        elif rev is not None:
            commit = await repository.fetch_root(settings.campaign.repo, rev)
        return commit, await evaluate(components, commit, held_out=held_out)


async def evaluate(
    components: Components,
    commit: str,
    *,
    held_out: bool = False,
    overwriting: Mapping[str, str] = {},
) -> Evaluation:
    """`overwriting` gives plain files of the commit another text first."""
    campaign = components.settings.campaign
    subject = Subject(commit=commit, goal=campaign.goal, kind="verify" if held_out else "baseline")
    if commit != components.root and not held_out:
        summary = (await components.repository.diff(components.root, commit)).summary
        subject = replace(subject, kind="manual", base_commit=components.root, diff_summary=summary)
    evaluator = components.verifier if held_out else components.evaluator
    what = "with changed sources" if overwriting else short(commit)
    async with contextlib.AsyncExitStack() as stack:
        stack.enter_context(waiting(f"evaluating {what}{' for verify' * held_out}"))
        await stack.enter_async_context(HostLock(campaign.lock_dir).shared())
        if not overwriting:
            checkouts = components.evaluator_checkouts
            return await evaluator.evaluate_commit(checkouts, subject, fresh=held_out)
        async with components.evaluator_checkouts.lease() as checkout:
            await checkout.reset(commit)
            for path, text in overwriting.items():
                (checkout.path / path).write_bytes(text.encode(errors="surrogateescape"))
            return await evaluator.evaluate(checkout.path, subject)


async def uncommitted(settings: Settings) -> list[str]:
    """Tracked files that the user has changed since HEAD. The index is left untouched."""
    repo = settings.campaign.repo
    if is_url(repo) or settings.campaign.root != "HEAD":
        return []
    found = await Git.as_user(Path(repo)).attempt(
        "--no-optional-locks", "status", "--porcelain", "--untracked-files=no", "--no-renames"
    )
    own = {file.name for file in (settings.file, *sources_of(settings.evaluator))}
    paths = [line[3:] for line in found.stdout.decode(errors="replace").splitlines()]
    return [path for path in paths if Path(path).name not in own]
