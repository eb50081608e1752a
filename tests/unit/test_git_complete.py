"""Checkouts hold all that the user's own does: tags, submodules, LFS files and named data."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from loreleyd.domain.errors import UsageError
from loreleyd.git.checkout import CheckoutPool
from loreleyd.git.repository import Repository
from loreleyd.git.submodules import beside
from loreleyd.rules.untracked_data import may_be_data, needed_by
from loreleyd.settings.scope import ScopeSettings
from tests.support.repos import (
    add_submodule,
    commit_files,
    git,
    make_lfs_repo,
    make_repo,
    write_files,
)

pytestmark = pytest.mark.anyio

CONTENT = {
    "a.txt": b"a\n",
    "pics/logo.bin": b"logo\0",
    "pics/tool.bin": b"#!tool",
    "vendor/lib/lib.txt": b"lib\n",
    "vendor/lib/deep/model.bin": b"model\0",
}


@pytest.fixture
def user(tmp_path, monkeypatch):
    """It has LFS files, and a submodule whose own submodule has one too."""
    monkeypatch.setenv("HOME", str(tmp_path))
    deep = make_lfs_repo(tmp_path / "deep", {"model.bin": CONTENT["vendor/lib/deep/model.bin"]})
    lib = make_repo(tmp_path / "lib", {"lib.txt": "lib\n"})
    add_submodule(lib, deep, "deep")
    git(lib, "tag", "-am", "Seven", "v7")
    own = {name: data for name, data in CONTENT.items() if not name.startswith("vendor")}
    user = make_lfs_repo(tmp_path / "user", own)
    add_submodule(user, lib, "vendor/lib")
    git(user, "tag", "-am", "Two", "v2.3.0")
    return user


@pytest.fixture
async def repository(tmp_path):
    return await Repository.open(tmp_path / "private")


@pytest.fixture
def checked_out(tmp_path, repository):
    async def checked_out(source, rev="HEAD", **options):
        root = await repository.fetch_root(str(source), rev)
        async with CheckoutPool(repository, tmp_path / "pool", **options).lease() as checkout:
            await checkout.reset(root)
            return checkout, root

    return checked_out


def content(folder):
    files = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {str(f): (folder / f).read_bytes() for f in files if ".git" not in str(f)}


def shell(folder, script):
    env = {"PATH": os.environ["PATH"], "HOME": os.environ["HOME"]}
    subprocess.run(["sh", "-ec", script], cwd=folder, check=True, env=env)


@pytest.mark.parametrize("kind", ["clone", "worktree", "url", "bare", "deinitialised", "pruned"])
async def test_a_checkout_has_everything_and_git_finds_it_clean(tmp_path, user, checked_out, kind):
    source = user.as_uri() if kind == "url" else user
    if kind == "worktree":
        git(user, "worktree", "add", "-q", source := tmp_path / "linked")
        shell(source, "git -c protocol.file.allow=always submodule -q update --init --recursive")
        shell(source, "git submodule -q foreach --recursive 'git lfs fetch'")
    elif kind == "bare":
        git(tmp_path, "clone", "-q", "--bare", user, source := tmp_path / "bare.git")
        shutil.copytree(user / ".git/lfs", source / "lfs")
    elif kind == "deinitialised":
        git(user / "vendor/lib", "submodule", "-q", "deinit", "-f", "--all")
    elif kind == "pruned":
        shutil.rmtree(user / ".git/lfs")
    if kind not in ("url", "bare"):  # the clone is all that is needed
        shutil.rmtree(tmp_path / "lib")
        shutil.rmtree(tmp_path / "deep")

    checkout, _ = await checked_out(source)

    assert content(checkout.path) == CONTENT
    assert os.access(checkout.path / "pics/tool.bin", os.X_OK)
    assert git(checkout.path, "status", "--porcelain") == ""
    assert git(checkout.path, "describe", "--dirty") == "v2.3.0"
    assert git(checkout.path / "vendor/lib", "describe", "--dirty") == "v7"
    git(checkout.path, "submodule", "update", "--init", "--recursive")  # as build scripts do
    assert content(checkout.path) == CONTENT


async def test_only_the_tags_of_the_roots_history_are_there(tmp_path, checked_out):
    user = make_repo(tmp_path / "plain", {"a": "1"})
    git(user, "tag", "light")
    root = commit_files(user, {"a": "2"})
    commit_files(user, {"a": "the future"})
    git(user, "tag", "-am", "Later", "later")

    checkout, _ = await checked_out(user, root)

    assert git(checkout.path, "tag") == "light"
    assert git(checkout.path, "describe", "--tags").startswith("light-1-g")


@pytest.mark.parametrize(
    "script",
    [
        "echo x > pics/logo.bin; echo x > vendor/lib/lib.txt; echo x > vendor/lib/deep/model.bin",
        "rm -rf pics vendor",
        "echo new > vendor/lib/new.txt; echo new > pics/new.bin",
        "cd vendor/lib; echo x > lib.txt; git commit -qam Mine; cd ../..; git commit -qam Bump",
        "rm -rf vendor/lib; ln -s ../pics vendor/lib",
        "for n in $(seq 60); do touch vendor/lib/$n; done; git stash -qu; git reset -q --hard",
    ],
)
async def test_what_a_child_does_to_them_is_in_no_result(user, repository, checked_out, script):
    checkout, root = await checked_out(user)
    shell(checkout.path, f"({script}); echo b > a.txt")

    snapshot = await checkout.snapshot(ScopeSettings())

    assert snapshot.problems == ()
    assert [change.path for change in await repository.changes(root, snapshot.tree)] == ["a.txt"]
    await checkout.reset(root, snapshot.tree)
    assert content(checkout.path) == CONTENT | {"a.txt": b"b\n"}
    assert git(checkout.path, "status", "--porcelain") == "M a.txt"
    assert content(user) == CONTENT


@pytest.mark.parametrize(
    "script",
    [
        "rm -r vendor; touch vendor",
        "rm -r pics; ln -s vendor pics",
        "rm pics/logo.bin; mkdir pics/logo.bin; touch pics/logo.bin/x",
    ],
)
async def test_nothing_may_take_their_place(user, checked_out, script):
    checkout, root = await checked_out(user)
    shell(checkout.path, script)

    [problem] = (await checkout.snapshot(ScopeSettings())).problems

    assert "in the way of a submodule or LFS file" in problem
    await checkout.reset(root)
    assert content(checkout.path) == CONTENT


async def test_a_checkout_moves_between_roots_that_differ_in_them(user, repository, checked_out):
    checkout, old = await checked_out(user)
    commit_files(user / "vendor/lib", {"lib.txt": "newer\n"})
    commit_files(user, {"pics/logo.bin": "newer", "pics/tool.bin": None})
    newer = content(user)
    new = await repository.fetch_root(str(user), "HEAD")
    git(user, "rm", "-qrf", "vendor/lib", "pics")
    without = await repository.fetch_root(str(user), commit_files(user, {"vendor/lib/x": "x"}))

    for commit, expected in [(new, newer), (without, content(user)), (old, CONTENT)]:
        await checkout.reset(commit)
        assert content(checkout.path) == expected


async def test_a_restart_needs_no_clone(tmp_path, user, repository):
    root = await repository.fetch_root(str(user), "HEAD")
    shutil.rmtree(user)
    await repository.tidy()

    reopened = await Repository.open(repository.path)
    await reopened.fetch_root(str(user), root)
    async with CheckoutPool(reopened, tmp_path / "pool").lease() as checkout:
        await checkout.reset(root)
        assert content(checkout.path) == CONTENT
        assert git(checkout.path, "describe") == "v2.3.0"


@pytest.mark.parametrize("kept", ["vendor", "vendor/lib", "vendor/lib/build"])
async def test_a_build_in_a_submodule_can_be_kept(user, checked_out, kept):
    checkout, root = await checked_out(user, keep=[kept])
    write_files(checkout.path, {"vendor/lib/build/lib.o": "built", "vendor/lib/lib.txt": "x"})

    await checkout.reset(root)
    assert content(checkout.path) == CONTENT | {"vendor/lib/build/lib.o": b"built"}

    checkout.mark_interrupted()
    await checkout.reset(root)
    assert content(checkout.path) == CONTENT
    assert git(checkout.path / "vendor/lib", "describe") == "v7"


@pytest.mark.parametrize(
    ("harm", "named"),
    [
        ("git clone -q user clone; cd clone; git lfs fetch", "submodule vendor/lib of .* never"),
        (
            "cp -a user clone; cd clone/vendor/lib; git submodule -q deinit -f deep;"
            " rm -r ../../.git/modules/vendor/lib/modules",
            "submodule deep of .* never",
        ),
        (
            "cp -a user clone; cd lib; git commit -q --allow-empty -m On; on=$(git rev-parse HEAD);"
            " cd ../clone; git update-index --cacheinfo 160000,$on,vendor/lib; git commit -qm Bump",
            "submodule vendor/lib of .* lacks the commit",
        ),
        ("git clone -q --recurse-submodules user clone", "pics/logo.bin, pics/tool.bin is missing"),
    ],
)
async def test_what_is_missing_is_named_with_the_command_that_mends_it(
    tmp_path, user, repository, harm, named
):
    config = "[protocol.file]\nallow = always\n[user]\nname = U\nemail = u@example.com\n"
    (tmp_path / ".gitconfig").write_text(config.replace("[protocol.file]", '[protocol "file"]'))
    shell(tmp_path, f"export GIT_LFS_SKIP_SMUDGE=1; {harm}")
    clone = str(tmp_path / "clone")

    with pytest.raises(UsageError, match=named):
        await repository.fetch_root(clone, "HEAD")

    for _ in range(3):  # each command mends one thing
        try:
            await repository.fetch_root(clone, "HEAD")
            break
        except UsageError as error:
            shell(tmp_path, re.findall("`(.*)`", str(error))[0])
    else:
        pytest.fail("the commands did not mend it")


async def test_a_damaged_lfs_object_is_not_used(user, repository):
    for file in [user / "pics/logo.bin", *user.glob(".git/lfs/objects/*/*/*")]:
        if file.read_bytes() == b"logo\0":
            file.write_bytes(b"lego\0")

    with pytest.raises(UsageError, match=r"pics/logo\.bin is missing from .*, or damaged"):
        await repository.fetch_root(str(user), "HEAD")


async def test_a_url_needs_git_lfs_and_a_clone_does_not(tmp_path, user, repository, monkeypatch):
    write_files(tmp_path, {"bin/git": Path(shutil.which("git")), "bin/sh": Path("/bin/sh")})
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))

    with pytest.raises(UsageError, match="git-lfs is not installed"):
        await repository.fetch_root(user.as_uri(), "HEAD")
    await repository.fetch_root(str(user), "HEAD")


@pytest.mark.parametrize(
    ("source", "relative", "address"),
    [
        ("https://example.org/us/app.git", "../lib.git", "https://example.org/us/lib.git"),
        ("https://example.org/us/app/", "../../them/lib", "https://example.org/them/lib"),
        ("git@example.org:app.git", "../lib.git", "git@example.org:lib.git"),
        ("/srv/app.git", "./lib", "/srv/app.git/lib"),
    ],
)
def test_a_relative_address_is_read_as_git_reads_it(source, relative, address):
    assert beside(source, relative) == address


async def test_without_a_sandbox_data_is_a_copy_that_each_reset_restores(tmp_path, checked_out):
    user = make_repo(tmp_path / "plain", {"data/README": "tracked"})
    write_files(user, {"data/sets/one": "1", "data/two": "2", "more/model": "3"})
    before = content(user)
    data = {path: user / path for path in ("data", "more/model")}
    checkout, root = await checked_out(user, data=data)
    assert content(checkout.path) == before

    shell(checkout.path, "echo x > data/two; rm -r data/sets more; touch data/new")

    assert (await checkout.snapshot(ScopeSettings())).tree == git(user, "rev-parse", "HEAD^{tree}")
    await checkout.reset(root)
    assert content(checkout.path) == content(user) == before


def test_untracked_data_is_told_from_litter():
    untracked = ["corpus/", "data/", "big.txt", "notes.txt", "tests/golden/", "tests/__pycache__/"]
    untracked += [".env", "build/", "tests/run.o", "server.key"]
    text = 'data = load("corpus/a", ".env", "server.key", "build/x")\n"python bench.py big.txt"'

    assert needed_by(text, may_be_data(untracked)) == ["big.txt", "corpus", "tests/golden"]
