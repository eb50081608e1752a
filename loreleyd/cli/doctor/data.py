"""Points out data in the user's checkout that the tests seem to need, and that ours would lack."""

import json
import os
from pathlib import Path, PurePosixPath

import anyio.to_thread

from loreleyd.cli.doctor.findings import Finding
from loreleyd.git.command import Git, shown, split_paths
from loreleyd.git.repository import SUBMODULE_MODE, Repository
from loreleyd.rules.test_files import TEST_PATTERNS, matching
from loreleyd.rules.untracked_data import may_be_data, needed_by
from loreleyd.settings.campaign import is_url
from loreleyd.settings.root import Settings
from loreleyd.text.words import some_of

_MOST_PATHS = 200
_MOST_SOURCES = 2000
_LONGEST_SOURCE = 64 * 1024


async def examine(settings: Settings, repository: Repository, root: str) -> Finding | None:
    campaign = settings.campaign
    paths = [] if is_url(campaign.repo) else await _untracked(settings)
    needed = paths and needed_by(await _text_of_tests(settings, repository, root), paths)
    if needed:
        setting = json.dumps([*campaign.data, *needed], ensure_ascii=False)
        return Finding(
            "data",
            "warning",
            f"git does not track {some_of([*map(shown, needed)])}, which the tests or the "
            "benchmark seem to use, and a campaign's checkouts lack",
            f"If they only read it, set campaign.data = {shown(setting)}.",
        )
    if campaign.data:
        return Finding("data", "ok", f"every checkout gets {some_of(campaign.data)}")
    return None


async def _untracked(settings: Settings) -> list[str]:
    """Ignored or not, but without programs, and what the settings account for."""
    campaign, top = settings.campaign, Path(settings.campaign.repo)
    options = ("-z", "--others", "--directory", "--no-empty-directory")
    listing = await Git.as_user(top).attempt("ls-files", *options)
    known = [*campaign.data, *campaign.keep]

    def is_open(path: str) -> bool:
        place = top / path
        is_program = place.is_file() and os.access(place, os.X_OK)
        is_named = any(
            PurePosixPath(path).is_relative_to(other) or other.startswith(path.rstrip("/") + "/")
            for other in known
        )
        return not (is_program or is_named or os.path.exists(place / "pyvenv.cfg"))

    return list(filter(is_open, may_be_data(split_paths(listing.stdout))))[:_MOST_PATHS]


async def _text_of_tests(settings: Settings, repository: Repository, root: str) -> str:
    """Of the steps' commands, of the files that they name, and of the tests and benchmarks."""
    words = [word for step in settings.evaluator.steps for word in step.command]
    blobs = {
        file.path: file.new_blob
        for file in await repository.changes(None, root)
        if file.new_blob and file.new_mode != SUBMODULE_MODE
    }
    named = [path for path in map(os.path.normpath, " ".join(words).split()) if path in blobs]
    paths = [*named, *matching(TEST_PATTERNS, list(blobs))][:_MOST_SOURCES]
    sources = repository.read_blobs([blobs[path] for path in paths], _LONGEST_SOURCE)
    text = await anyio.to_thread.run_sync(b"\n".join, sources)
    return "\n".join([*(f'"{word}"' for word in words), os.fsdecode(text)])
