"""The disposable `.git` that a child finds in a checkout, and in each of its submodules."""

import contextlib
import os
import shutil

from loreleyd.git.files import remove
from loreleyd.git.worktree import Worktree

_CONFIG = """\
[core]
repositoryFormatVersion = 0
[user]
name = loreleyd
email = loreleyd@localhost
[gc]
auto = 0
[submodule]
active = .
"""


async def write_git_dirs(files: Worktree, head: str) -> None:
    git_dir, repository = files.path / ".git", files.repository
    await remove([git_dir])
    for folder in ("", "objects", "objects/info", "refs", "info"):
        (git_dir / folder).mkdir()
    for name, text in {
        "HEAD": head,
        "config": _CONFIG,
        "objects/info/alternates": str(repository.objects),
        "info/exclude": "\n".join(files.excluded),
    }.items():
        (git_dir / name).write_bytes(os.fsencode(text + "\n"))
    # Git judges by the index's own time which of its entries it can trust.
    shutil.copy2(files.index, git_dir / "index")
    for original, name in (
        (repository.path / "shallow", "shallow"),
        (repository.tags, "packed-refs"),
    ):
        with contextlib.suppress(FileNotFoundError):
            shutil.copyfile(original, git_dir / name)
    for submodule in files.submodules.values():
        await write_git_dirs(submodule.files, submodule.commit)
