"""Puts changes on another base, and tells which of them a base has already."""

from collections.abc import Sequence

from loreleyd.domain.candidate import Change
from loreleyd.domain.value import Value
from loreleyd.git.command import GitError, complaint, join_paths, shown, split_paths
from loreleyd.git.repository import Repository
from loreleyd.text.commit_message import named_in

MOST_COMMITS_READ = 5000
MOST_COMMITS_TRIED = 30
# `merge-tree -X theirs` does the same, but only since git 2.43.
_STEP_WINS = (
    *("-c", "merge.default=theirs"),
    *("-c", "merge.theirs.driver=git merge-file --theirs %A %O %B"),
)


class Conflict(Value):
    files: tuple[str, ...]


async def with_step(
    repository: Repository, onto: str, step: str, *, overwriting: bool = False
) -> str | Conflict:
    """The tree of `onto`, with what `step` did to its parent done to it too.

    With `overwriting`, lines that conflict become what they are in `step`.
    """
    # Making that tree a sibling of the step forces the merge base.
    sibling = await repository.commit(await repository.tree_of(onto), f"{step}^", "Merge base")
    options = ("--write-tree", "--name-only", "--no-messages", "-z")
    config = _STEP_WINS if overwriting else ()
    merged = await repository.git.attempt(*config, "merge-tree", *options, sibling, step)
    if merged.code not in (0, 1) or not merged.stdout:
        raise GitError(f"git merge-tree failed: {complaint(merged)}")
    tree, *files = split_paths(merged.stdout)
    return tree if merged.ok else Conflict(tuple(map(shown, filter(None, files))))


async def squashed(repository: Repository, base: str, commit: str) -> str:
    """One step that does all that lies between the two."""
    return await repository.commit(await repository.tree_of(commit), base, "Squashed")


async def are_related(repository: Repository, root: str, tip: str) -> bool:
    """Rewritten history may share no commit with the old, and still most of its files."""
    if (await repository.git.attempt("merge-base", root, tip)).ok:
        return True
    gone = [each for each in await repository.changes(root, tip) if each.new_mode is None]
    return 2 * len(gone) < len(await repository.changes(None, root))


async def merged_changes(
    repository: Repository, root: str, tip: str, changes: Sequence[Change]
) -> set[str]:
    """Those that the user has merged, even if by squash, and has edited or reverted since."""
    log = await repository.git.text(
        "log", f"--max-count={MOST_COMMITS_READ}", "--format=%B", f"{root}..{tip}"
    )
    named, merged = named_in(log), list[Change]()
    for change in reversed(changes):
        is_named = {str(change.job_id), change.commit} & named
        if is_named or await _was_applied(repository, root, tip, change, merged[::-1]):
            merged.append(change)
    return {change.commit for change in merged}


async def _was_applied(
    repository: Repository, root: str, tip: str, change: Change, later: Sequence[Change]
) -> bool:
    on_tip = await with_step(repository, tip, change.commit)
    if not isinstance(on_tip, Conflict):
        return on_tip == await repository.tree_of(tip)
    # Its lines may have been written over: since the merge, or by a change that came with it.
    steps, together = [change.commit], change.commit
    for each in later:
        if isinstance(tree := await with_step(repository, together, each.commit), str):
            together = await repository.commit(tree, change.base, "Squashed")
    steps += [together] * (together != change.commit)
    paths = [each.path for each in await repository.changes(change.base, change.commit)]
    request = f"{root}..{tip}\n--\n".encode() + join_paths(paths).replace(b"\0", b"\n")
    touching = await repository.git.text(
        "rev-list", f"--max-count={MOST_COMMITS_TRIED}", "--stdin", stdin=request
    )
    for commit in touching.split():
        for step in steps:
            if await with_step(repository, commit, step) == await repository.tree_of(commit):
                return True
    return False
