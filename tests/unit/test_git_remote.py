import socket

import pytest

from loreleyd.git.remote import Remote
from loreleyd.git.repository import Repository
from tests.support.repos import git, make_repo, write_files

pytestmark = pytest.mark.anyio


@pytest.fixture
def user(tmp_path):
    return make_repo(tmp_path / "my répo", {"a": "a"})


@pytest.fixture
async def repository(tmp_path):
    return await Repository.open(tmp_path / "private")


@pytest.fixture
async def commits(user, repository):
    root = await repository.fetch_root(str(user), "HEAD")
    tree = await repository.apply(root, b"")
    return [await repository.commit(tree, root, name) for name in ("One", "Two")]


def branches(repo):
    listing = git(repo, "for-each-ref", "--format=%(refname:short) %(objectname)", "refs/heads/l/")
    return dict(line.split() for line in listing.splitlines())


async def test_branches_are_made_forced_and_deleted(user, repository, commits):
    one, two = commits
    remote = Remote(repository, str(user))
    assert await remote.push({"l/bést": one, "l/job": one}) == {}
    assert await remote.push({"l/bést": two, "l/job": None, "l/never": None}) == {}
    assert await remote.push({"l/bést": two}) == {}
    assert branches(user) == {"l/bést": two}


async def test_one_failure_does_not_fail_the_others(user, repository, commits):
    one = commits[0]
    write_files(user, {".git/hooks/update": '#!/bin/sh\necho no way\n[ "$1" != refs/heads/l/no ]'})
    refs = {"l/no": one, "l/a b": one, "l/lost": "1" * 40, "main/below": one, "l/ok": one}
    failures = await Remote(repository, str(user)).push(refs)
    assert failures.keys() == refs.keys() - {"l/ok"}
    assert "no way" in failures["l/no"].reason
    assert not any(failure.checked_out for failure in failures.values())
    assert branches(user) == {"l/ok": one}


@pytest.mark.parametrize("policy", ["refuse", "ignore", "updateInstead"])
async def test_a_checked_out_branch_is_never_moved(tmp_path, user, repository, commits, policy):
    one, two = commits
    remote = Remote(repository, user.as_uri() if policy == "ignore" else str(user))
    await remote.push({"l/best": one, "l/linked": one})
    git(user, "config", "receive.denyCurrentBranch", policy)
    git(user, "config", "receive.denyDeleteCurrent", "ignore")
    git(user, "checkout", "-q", "l/best")
    git(user, "worktree", "add", "-q", tmp_path / "linked", "l/linked")
    for target in (two, None):
        failures = await remote.push({"l/best": target, "l/linked": target, "l/job": two})
        assert {name: f.checked_out for name, f in failures.items()} == {
            "l/best": True,
            "l/linked": True,
        }
    assert branches(user) == {"l/best": one, "l/linked": one, "l/job": two}


async def test_check_changes_nothing_and_says_what_is_wrong(tmp_path, user, repository, commits):
    before = git(user, "for-each-ref")
    assert await Remote(repository, str(user)).check(commits[0]) is None
    assert git(user, "for-each-ref") == before
    assert "absent" in await Remote(repository, str(tmp_path / "absent")).check(commits[0])
    git(user, "branch", "loreleyd")
    assert "rename it" in await Remote(repository, str(user)).check(commits[0])


async def test_a_silent_server_times_out_and_no_password_shows(monkeypatch, repository, commits):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://me:hunter2@127.0.0.1:{server.getsockname()[1]}/r.git"
        failures = await Remote(repository, url, timeout=0.5).push({"l/best": commits[0]})
    assert "timed out" in failures["l/best"].reason
    assert "hunter2" not in failures["l/best"].reason
