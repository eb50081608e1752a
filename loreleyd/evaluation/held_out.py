"""What the held-out evaluator of [verify] is made of, and whether agents could read it."""

import os
from collections.abc import Callable
from pathlib import Path

from loreleyd.domain.errors import UsageError
from loreleyd.evaluation.named_files import files_in
from loreleyd.evaluation.plugin import Plugin
from loreleyd.evaluation.programs import programs_of
from loreleyd.git.command import Git, shown
from loreleyd.git.repository import Repository
from loreleyd.sandbox.sandbox import Sandbox
from loreleyd.settings.campaign import is_url
from loreleyd.settings.evaluator import EvaluatorSettings, VerifySettings
from loreleyd.settings.root import Settings


def secret_files(settings: Settings) -> list[Path]:
    """The files and folders that only the verifying evaluator may see."""
    verify = settings.verify
    if verify is None:
        return []
    words = [word for phase in settings.phases for word in phase.command or ()]
    common = {
        *_named_files(settings.evaluator),
        *files_in([*words, *(settings.campaign.setup or ())]),
    }
    named = [file for file in _named_files(verify) if file not in common]
    sources = sources_of(verify)
    compiled = [
        cached
        for source in sources
        for cached in source.parent.glob("__pycache__/*.pyc")
        if cached.name.startswith(f"{source.stem}.")
    ]
    return list(dict.fromkeys([*sources, *compiled, *named, *verify.files]))


def sources_of(evaluator: EvaluatorSettings) -> list[Path]:
    """A plugin's source files."""
    is_plugin = evaluator.plugin or evaluator.openevolve
    return Plugin(evaluator, Sandbox(), ()).files() if is_plugin else []


async def refuse_readable(
    settings: Settings,
    repository: Repository,
    root: str,
    place_of: Callable[[list[Path]], list[str]],
) -> None:
    """Raises if the held-out evaluator is in git. `place_of` finds files in the repository."""
    verify = settings.verify
    if verify is None:
        return
    for path in verify.files:
        if not path.exists():
            raise UsageError(f"verify.files names {path}, which is not there")
    secret = secret_files(settings)
    # An empty __init__.py gives nothing away.
    telling = [file for file in secret if not (file.is_file() and file.stat().st_size == 0)]
    for place in place_of(telling):
        in_history = await repository.git.text("rev-list", "--max-count=1", root, "--", place)
        if in_history or await _is_tracked_now(settings.campaign.repo, place):
            raise UsageError(
                f"{shown(place)} is part of the held-out evaluator, but it is tracked in the"
                " repository, or was, so agents could read it. Keep it in a file that was never"
                " committed."
            )
    if tracked := await repository.tracked(root, _own_programs(verify, settings.evaluator)):
        raise UsageError(
            f"verify.steps runs {shown(tracked[0])}, which is tracked in the repository, so agents"
            " could read it. Run a script from outside the repository, by its absolute path."
        )
    if verify.steps and not secret and await repository.tracked(root, place_of([settings.file])):
        raise UsageError(
            f"verify.steps is all there is of the held-out evaluator, and {settings.file.name} is"
            " tracked in the repository, so agents could read it. Put the steps in a script outside"
            " the repository, and run that by its absolute path."
        )


async def _is_tracked_now(repo: str, place: str) -> bool:
    """It may have been added since the root."""
    if is_url(repo) or not os.path.isdir(repo):
        return False
    listing = await Git.as_user(Path(repo)).attempt("--literal-pathspecs", "ls-files", "--", place)
    return bool(listing.stdout)


def _own_programs(verify: VerifySettings, campaigns: EvaluatorSettings) -> list[str]:
    """Building the candidate, and what the campaign's evaluator runs too, are no secret."""
    own = {p for step in verify.steps if step.kind != "compile" for p in programs_of(step.command)}
    return sorted(own - {p for step in campaigns.steps for p in programs_of(step.command)})


def _named_files(evaluator: EvaluatorSettings) -> list[Path]:
    words = [word for step in evaluator.steps for word in step.command]
    return list(files_in([*words, *evaluator.env.values()]))
