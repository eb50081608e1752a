import os
import random
import shutil
import time
from pathlib import Path

import pytest

from loreleyd.domain.errors import UsageError
from loreleyd.git.checkout import CheckoutPool
from loreleyd.git.combining import Conflict, with_step
from loreleyd.git.command import GitError, readable
from loreleyd.git.remote import Remote
from loreleyd.git.repository import Repository
from tests.support.repos import commit_files, git, make_repo

pytestmark = pytest.mark.anyio

LINES = "".join(f"line {number}\n" for number in range(30))


@pytest.fixture
def user(tmp_path):
    return make_repo(tmp_path / "my répo", {"a.txt": LINES, "dir/b.txt": "b\n"})


@pytest.fixture
async def repository(tmp_path):
    return await Repository.open(tmp_path / "état privé")


@pytest.fixture
def step(user, repository):
    async def commit(parent, files):
        git(user, "checkout", "-q", "--detach", parent)
        return await repository.fetch_root(str(user), commit_files(user, files))

    return commit


def everything_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("as_url", [False, True])
async def test_a_root_is_found_by_any_name_without_touching_the_source(user, repository, as_url):
    first = git(user, "rev-parse", "HEAD")
    git(user, "tag", "-a", "v1", "-m", "One")
    middle = commit_files(user, {"c": "1"})
    last = commit_files(user, {"c": "2"})
    before = everything_in(user)
    names = {"v1": first, middle: middle, middle[:9]: middle, "HEAD": last, "main": last}
    if not as_url:
        names |= {"main~2": first, ":/Start": first}
    for rev, commit in names.items():
        assert await repository.fetch_root(user.as_uri() if as_url else str(user), rev) == commit
        assert await repository.has(commit)
    assert everything_in(user) == before
    assert await repository.fetch_root("/gone", last) == last


@pytest.mark.parametrize("as_url", [False, True])
async def test_unusable_sources_are_refused_with_the_reason(tmp_path, user, repository, as_url):
    git(tmp_path, "init", "-q", "empty")
    git(tmp_path, "init", "-q", "--object-format=sha256", "wide")
    commit_files(tmp_path / "wide", {"a": "a"})
    locked = make_repo(tmp_path / "locked", {"d/.gitattributes": "x filter=git-crypt", "d/x": "x"})
    nested = make_repo(tmp_path / "nested", {"a": "a"})
    make_repo(nested / "lib", {"b": "b"})
    with_submodule = commit_files(nested, {})
    shutil.rmtree(nested / "lib")
    for source, rev, reason in [
        (tmp_path / "absent", "HEAD", "does not exist|cannot be read"),
        (user / "dir", "HEAD", "folder inside one|cannot be read"),
        (tmp_path / "empty", "HEAD", "has no commits"),
        (user, "nope", "'nope' names no commit"),
        (user, "--all", "names no commit"),
        (user, "HEAD:a.txt", "names no commit"),
        (user, "1" * 40, "names no commit"),
        (tmp_path / "wide", "HEAD", "SHA-256"),
        (locked, "HEAD", "d/x is stored with git-crypt"),
        (nested, "HEAD", "lib in .* is a submodule with no address"),
        (nested, with_submodule, "lib in .* is a submodule with no address"),
    ]:
        with pytest.raises(UsageError, match=reason):
            await repository.fetch_root(source.as_uri() if as_url else str(source), rev)


async def test_an_lfs_rule_that_matches_no_file_is_no_obstacle(user, repository):
    commit = commit_files(user, {".gitattributes": "*.psd filter=lfs"})
    assert await repository.fetch_root(str(user), "HEAD") == commit


async def test_a_shallow_clone_is_checked_out_and_pushed_to(tmp_path, user, repository):
    commit_files(user, {"c": "1"})
    git(tmp_path, "clone", "-q", "--depth=1", user.as_uri(), "shallow")
    root = await repository.fetch_root(str(tmp_path / "shallow"), "HEAD")
    child = await repository.commit(await repository.tree_of(root), root, "Child")
    async with CheckoutPool(repository, tmp_path / "pool").lease() as checkout:
        await checkout.reset(child)
        assert git(checkout.path, "log", "--format=%H").split() == [child, root]
    assert await Remote(repository, str(tmp_path / "shallow")).push({"x": child}) == {}
    await repository.unpack(await repository.pack(root, child))
    await repository.tidy()


async def test_a_partial_clone_that_lacks_objects_is_refused(tmp_path, user, repository):
    commit_files(user, {"a.txt": "later"})
    git(user, "config", "uploadpack.allowFilter", "true")
    git(tmp_path, "clone", "-q", "--filter=blob:none", user.as_uri(), "partial")
    user.rename(tmp_path / "out of reach")
    with pytest.raises(UsageError, match="partial clone"):
        await repository.fetch_root(str(tmp_path / "partial"), "HEAD")


async def test_git_variables_of_the_daemon_are_not_followed(monkeypatch, tmp_path, user):
    head, blob = git(user, "rev-parse", "HEAD", "HEAD:dir/b.txt").split()
    for name in ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY"):
        monkeypatch.setenv(name, str(tmp_path / "elsewhere"))
    repository = await Repository.open(tmp_path / "private")
    assert await repository.fetch_root(str(user), "HEAD") == head
    assert list(repository.read_blobs([blob], 10)) == [b"b\n"]


async def test_opening_clears_the_locks_of_a_crash(user, repository):
    head = git(user, "rev-parse", "HEAD")
    (repository.path / "refs/roots").mkdir()
    (repository.path / f"refs/roots/{head}.lock").touch()
    reopened = await Repository.open(repository.path)
    assert await reopened.fetch_root(str(user), "HEAD") == head


async def test_changes_blobs_and_tracked_files(repository, step):
    base = await step("main", {})
    odd = os.fsdecode(b"new\n\xff")
    child = await step(base, {"dir/b.txt": None, odd: "#!x", "link": Path("a.txt")})
    changes = await repository.changes(base, child)
    assert [(c.path, c.old_mode, c.new_mode) for c in changes] == [
        ("dir/b.txt", "100644", None),
        ("link", None, "120000"),
        (odd, None, "100755"),
    ]
    blobs = [change.new_blob or change.old_blob for change in changes]
    assert list(repository.read_blobs(blobs, 3)) == [b"b\n", b"a.t", b"#!x"]
    assert await repository.total_size(blobs) == 10
    assert await repository.tracked(base, ["dir", "dir/b.txt", "*", "../x"]) == ["dir/b.txt"]
    with pytest.raises(GitError):
        list(repository.read_blobs(["1" * 40], 3))


async def test_cached_changes_are_those_that_git_gives(repository, step):
    base = await step("main", {})
    one = await step(base, {"a.txt": "1", "same": "s", "dir/b.txt": None, "x": "1"})
    two = await step(base, {"a.txt": "#!2", "same": "s", "x/y": "2"})
    for old, new in [(base, one), (base, two), (one, base), (one, two), (two, one)]:
        uncached = await Repository(repository.path).changes(old, new)
        assert await repository.changes(old, new) == uncached


async def test_sizes_are_the_same_loose_or_packed(repository, step):
    (repository.path / "new").write_bytes(random.Random(0).randbytes(100_000))
    loose = git(repository.path, "hash-object", "-w", "new")
    packed = git(repository.path, "rev-parse", f"{await step('main', {})}:dir/b.txt")
    assert await repository.total_size([loose, loose]) == 200_000
    assert await repository.total_size([loose, packed]) == 100_002


async def test_a_pack_restores_exactly_that_commit_elsewhere(tmp_path, user, repository, step):
    base = await step("main", {})
    other = await Repository.open(tmp_path / "other")
    await other.fetch_root(str(user), base)
    tree = await repository.tree_of(await step(base, {"a.txt": LINES + "more\n"}))
    commit = await repository.commit(tree, base, "--amend \0 $(x) \udcff")
    assert not await other.has(commit)
    await other.unpack(await repository.pack(base, commit))
    assert git(other.path, "show", f"{commit}:a.txt") == LINES + "more"
    assert git(other.path, "log", "-1", "--format=%an|%s", commit) == "loreleyd|--amend  $(x) ?"
    with pytest.raises(GitError):
        await other.unpack(b"PACK nonsense")


async def test_a_patch_gives_back_the_same_tree(repository, step):
    base = await step("main", {})
    files = {"a.txt": "crlf \r\nno end", "dir/b.txt": None, "é\n": b"\0\1", "l": Path("x"), "e": ""}
    child = await step(base, files)
    diff = await repository.diff(base, child)
    assert diff.complete and "5 files changed" in diff.summary
    assert await repository.apply(base, diff.patch) == await repository.tree_of(child)
    assert await repository.apply(base, b"") == await repository.tree_of(base)
    with pytest.raises(GitError, match=r"a\.txt"):
        await repository.apply(child, diff.patch)


async def test_a_long_diff_is_cut_and_says_so(repository, step):
    base = await step("main", {})
    noise = random.Random(0).randbytes
    child = await step(base, {f"{'n' * 200}{number}": noise(1000) for number in range(120)})
    diff = await repository.diff(base, child, limit=2000)
    assert not diff.complete and len(diff.patch) == 2000 and diff.patch.startswith(b"diff --git")
    assert len(diff.summary) < 8000 and "120 files changed" in diff.summary


async def test_only_the_donors_last_step_is_merged(repository, step):
    base = await step("main", {})
    leader = await step(base, {"a.txt": LINES.replace("line 1\n", "leader\n")})
    ancestor = await step(base, {"regression": "x"})
    donor = await step(ancestor, {"a.txt": LINES.replace("line 25\n", "donor\n")})
    tree = await with_step(repository, leader, donor)
    assert [change.path for change in await repository.changes(leader, tree)] == ["a.txt"]
    assert {"leader", "donor"} <= set(git(repository.path, "show", f"{tree}:a.txt").split())
    rival = await step(base, {"a.txt": LINES.replace("line 1\n", "rival\n")})
    assert isinstance(await with_step(repository, leader, rival), Conflict)
    with pytest.raises(GitError):
        await with_step(repository, leader, "1" * 40)


async def test_tidy_drops_only_what_is_old_and_not_kept(repository, step):
    base = await step("main", {})
    tree = await repository.tree_of(base)
    kept, dropped = [await repository.commit(tree, base, name) for name in ("kept", "dropped")]
    await repository.keep(kept)
    long_ago = time.time() - 30 * 86400
    for path in repository.objects.rglob("*"):
        os.utime(path, (long_ago, long_ago))
    recent = await repository.commit(tree, base, "recent")
    await repository.tidy()
    reopened = await Repository.open(repository.path)
    found = [await reopened.has(commit) for commit in (base, kept, recent, dropped)]
    assert found == [True, True, True, False]


def test_credentials_and_control_characters_are_removed_from_messages():
    output = b"unable\0to\x1baccess 'https://me:p@ss@example.com/a@b.git'"
    assert readable(output) == "unable to access 'https://example.com/a@b.git'"
