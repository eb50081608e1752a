import os
import random
import re
import shutil
import subprocess
from pathlib import Path

import anyio
import pytest

from loreleyd.git.checkout import CheckoutPool
from loreleyd.git.repository import Repository
from loreleyd.settings.scope import ScopeSettings
from tests.support.repos import commit_files, git, make_repo, write_files

pytestmark = pytest.mark.anyio

FILES = {".gitignore": "*.log\n", "a.txt": "a\n", "src/b.txt": "b\n", "src/deep/c": "#!c\n"}
LIMITS = ScopeSettings()


@pytest.fixture
def user(tmp_path):
    return make_repo(tmp_path / "user", FILES)


@pytest.fixture
async def repository(tmp_path):
    return await Repository.open(tmp_path / "état privé")


@pytest.fixture
async def base(user, repository):
    return await repository.fetch_root(str(user), "HEAD")


@pytest.fixture
def pool(tmp_path, repository):
    return CheckoutPool(repository, tmp_path / "the pool", keep=["web/node modules/"])


@pytest.fixture
async def checkout(pool, base):
    async with pool.lease() as checkout:
        await checkout.reset(base)
        yield checkout


def contents(folder):
    def describe(path):
        if path.is_symlink():
            return path.readlink()
        return "folder" if path.is_dir() else (path.read_bytes(), path.stat().st_mode & 0o700)

    paths = {path.relative_to(folder): path for path in folder.rglob("*")}
    return {str(name): describe(path) for name, path in paths.items() if name.parts[0] != ".git"}


def shell(checkout, script):
    subprocess.run(["sh", "-ec", script], cwd=checkout.path, check=True, capture_output=True)


async def changed(repository, base, snapshot):
    return sorted(change.path for change in await repository.changes(base, snapshot.tree))


@pytest.mark.parametrize(
    "mess",
    [
        "cp -p a.txt t; echo z > a.txt; touch -r t a.txt; rm t",
        "echo x > x.log; mkdir -p e/f src/__pycache__; chmod +x a.txt; chmod -x src/deep/c",
        "mkdir -p ro/ro; touch ro/ro/f; chmod 0 ro/ro ro src/deep a.txt; chmod 500 src .",
        "git init -q src; git init -q new; rm -rf .git; echo 'gitdir: /nowhere' > .git",
        "rm -r src a.txt; touch src; mkdir a.txt; touch a.txt/f",
        "rm a.txt; mkfifo a.txt src/.gitignore",
        "mv src/deep d; mv src d/deep; mv d src",
        "mkdir -p $(printf 'd/%.0s' $(seq 1500))",
        'rm -rf "$PWD"',
    ],
)
async def test_reset_undoes_anything(user, base, checkout, mess):
    shell(checkout, mess)
    await checkout.reset(base)
    assert contents(checkout.path) == contents(user)
    assert git(checkout.path, "status", "--porcelain") == ""


async def test_a_quick_reset_clears_all_that_the_snapshot_saw(user, base, checkout):
    shell(checkout, "mkdir -p new/a new/empty; touch new/a/f new/a/x.log src/deep/x.log; rm a.txt")
    await checkout.snapshot(LIMITS)
    await checkout.reset(base, quick=True)
    assert contents(checkout.path) == contents(user)
    shell(checkout, "echo unseen > src/deep/c")
    await checkout.reset(base, quick=True)  # with no snapshot to go by, it looks everywhere
    assert contents(checkout.path) == contents(user)


@pytest.mark.parametrize("name", ["src", ".git", "web", "web/node modules", "a.txt"])
async def test_reset_never_follows_a_link(tmp_path, user, base, checkout, name):
    outside = tmp_path / "outside"
    write_files(outside, {"b.txt": "mine", "node modules/x": "mine"})
    before = contents(outside)
    shell(checkout, f"mkdir web; rm -rf '{name}'; ln -s '{outside}' '{name}'")
    checkout.mark_interrupted()
    await checkout.reset(base)
    assert contents(outside) == before
    assert contents(checkout.path).items() - {("web", "folder")} == contents(user).items()


@pytest.mark.parametrize("anyio_backend", ["asyncio", "trio"])
async def test_random_edits_survive_the_round_trip(tmp_path, repository, base, anyio_backend):
    rng = random.Random(anyio_backend)
    names = ["a.txt", "src", "deep", "-f", ":(top)*", "new\nline", os.fsdecode(b"\xff")]
    pool = CheckoutPool(repository, tmp_path / "pool")
    history = [(await repository.tree_of(base), None)]
    async with pool.lease() as agent, pool.lease() as evaluator:
        for _ in range(15):
            tree, expected = rng.choice(history)
            await agent.reset(base, tree, quick=rng.random() < 0.5)
            assert expected is None or contents(agent.path) == expected
            for _ in range(2):
                edit_at_random(rng, agent.path, rng.choices(names, k=rng.randint(1, 3)))
                snapshot = await agent.snapshot(LIMITS)
                assert snapshot.problems == ()
            await evaluator.reset(await repository.commit(snapshot.tree, base, "Edit"))
            written = contents(evaluator.path)
            assert files_only(written) == files_only(contents(agent.path))
            assert git(evaluator.path, "status", "--porcelain") == ""
            history.append((snapshot.tree, written))


def files_only(described):
    return {name: what for name, what in described.items() if what != "folder"}


def edit_at_random(rng, path, parts):
    for part in parts:
        if path.is_symlink() or not path.is_dir():
            path.unlink(missing_ok=True)
            path.mkdir()
        path /= part
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    write_files(path.parent, {path.name: rng.choice([None, "1", "2", "#!", Path("src")])})


async def test_an_attempt_shows_as_a_dirty_diff_on_its_base(base, checkout):
    write_files(checkout.path, {"a.txt": "edited\n", "new": "n\n", "src/b.txt": None})
    attempt = await checkout.snapshot(LIMITS)
    await checkout.reset(base, attempt.tree)
    assert git(checkout.path, "log", "--format=%H") == base
    assert git(checkout.path, "diff", "--name-only").split() == ["a.txt", "new", "src/b.txt"]
    assert await checkout.snapshot(LIMITS) == attempt


async def test_a_snapshot_ignores_the_agents_git_and_its_litter(repository, base, checkout):
    commit_files(checkout.path, {"committed": "c"})
    git(checkout.path, "update-index", "--skip-worktree", "a.txt")
    git(checkout.path, "config", "filter.x.clean", "echo filtered")
    litter = ["x.log", "src/__pycache__/b.pyc", "p/.pytest_cache/v", "web/node modules/m"]
    files = {"a.txt": "z\n", ".gitattributes": "* filter=x", ".git/info/exclude": "hid", "hid": ""}
    write_files(checkout.path, files | dict.fromkeys(litter, "x"))
    snapshot = await checkout.snapshot(LIMITS)
    expected = [".gitattributes", "a.txt", "committed", "hid"]
    assert await changed(repository, base, snapshot) == expected
    assert git(repository.path, "show", f"{snapshot.tree}:a.txt") == "z"


@pytest.mark.parametrize(
    ("mess", "problem"),
    [
        ("git init -q new/lib", "new/lib/: a nested repository"),
        ("git init -q src", "src/.git: a nested repository"),
        ("mkdir .GIT; touch .GIT/config", ".GIT/config"),
        ("touch git~1", "git~1"),
        ("ln -s a.txt .gitmodules", ".gitmodules"),
        ("rm a.txt; mkfifo a.txt", "a.txt: git stores only files"),
        ("echo 'u working-tree-encoding=UTF-16' > .gitattributes; echo x > u", "BOM"),
        ("d=$(printf 'd/%.0s' $(seq 600)); mkdir -p $d; touch $d/f", "longer than"),
    ],
)
async def test_what_git_cannot_hold_is_named(user, base, checkout, mess, problem):
    shell(checkout, mess)
    for _ in range(2):
        snapshot = await checkout.snapshot(LIMITS)
        assert problem in "\n".join(snapshot.problems)
    await checkout.reset(base)
    assert contents(checkout.path) == contents(user)


async def test_what_makes_a_change_too_large_is_named_unread_and_the_rest_is_kept(
    repository, base, checkout
):
    for mess, limits, problem in [
        ("truncate -s 500G huge", LIMITS, r"scope.max_bytes .* left out: huge$"),
        ("rm huge; touch 1 2 3", ScopeSettings(max_files=2), r"scope.max_files .* out: 1, 2, 3$"),
    ]:
        shell(checkout, f"echo more >> a.txt; {mess}")
        snapshot = await checkout.snapshot(limits)
        assert re.search(problem, snapshot.problems[0]) and not snapshot.oversized
        assert [each.path for each in await repository.changes(base, snapshot.tree)] == ["a.txt"]


async def test_touching_files_is_no_change(repository, base, checkout):
    shell(checkout, "touch a.txt src/b.txt")
    snapshot = await checkout.snapshot(ScopeSettings(max_files=1, max_bytes=1))
    assert not snapshot.oversized and snapshot.tree == await repository.tree_of(base)


async def test_line_endings_follow_the_attributes(user, repository, checkout):
    commit_files(user, {"legacy.c": b"committed with crlf\r\n"})
    write_files(user, {".gitattributes": "*.txt text eol=crlf\n*.c text\n"})
    git(user, "add", ".gitattributes")
    git(user, "commit", "-qm", "Attributes")
    base = await repository.fetch_root(str(user), "HEAD")
    await checkout.reset(base)
    assert (checkout.path / "src/b.txt").read_bytes() == b"b\r\n"
    write_files(checkout.path, {"a.txt": b"one\r\ntwo\n"})
    snapshot = await checkout.snapshot(LIMITS)
    assert await changed(repository, base, snapshot) == ["a.txt"]
    assert git(repository.path, "show", f"{snapshot.tree}:a.txt") == "one\ntwo"
    await checkout.reset(base, snapshot.tree)
    assert (checkout.path / "a.txt").read_bytes() == b"one\r\ntwo\r\n"


async def test_a_reset_cancelled_at_any_moment_is_mended_by_the_next(user, base, checkout):
    for delay in range(0, 40, 4):
        shell(checkout, "rm -r src; echo z > a.txt")
        with anyio.move_on_after(delay / 1000):
            await checkout.reset(base)
        await checkout.reset(base)
        assert contents(checkout.path) == contents(user)


async def test_the_pool_lends_the_warmest_and_removes_fresh_ones(pool, base):
    async with pool.lease() as first, pool.lease() as second:
        assert first.path != second.path
    async with pool.lease() as again, pool.lease(fresh=True) as fresh:
        await fresh.reset(base)
        assert again is first and (fresh.path / "a.txt").exists()
    assert not fresh.path.parent.exists()
