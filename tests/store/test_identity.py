"""A project finds its own campaign, wherever it is moved, and no other project's."""

import shutil

import pytest

from loreleyd.campaign import epochs
from loreleyd.daemon.opening import open_campaign
from loreleyd.domain.campaign import Baseline
from loreleyd.domain.errors import UsageError
from loreleyd.settings.load import load_settings
from loreleyd.store.transaction import Tx
from tests.support.repos import git, make_repo
from tests.support.staged import passing

pytestmark = pytest.mark.anyio


@pytest.fixture(autouse=True)
def places(tmp_path, dsn, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "states"))
    monkeypatch.setenv("LORELEYD_DATABASE__DSN", dsn)


@pytest.fixture
def repo(tmp_path):
    return make_repo(tmp_path / "proj", {"a": "client A"})


def campaign_file(folder, goal="Goal A", *, file="loreleyd.toml", **keys):
    more = "".join(f'campaign.{key} = "{value}"\n' for key, value in keys.items())
    steps = 'evaluator.steps = [{kind = "test", command = ["true"]}]\n'
    (folder / file).write_text(f'campaign.goal = "{goal}"\n{steps}{more}')
    return folder / file


async def opened(file):
    """The campaign's identity, name and state folder, once it has a baseline."""

    async def begin(tx):
        epochs.set_baseline(tx, Baseline(evaluation=passing(0)))

    settings = load_settings(file)
    async with open_campaign(settings, create=True) as campaign:
        await campaign.store.write(begin)
        identity = await campaign.store.unlocked(Tx.identity)
    return identity, settings.campaign.name, settings.state_dir


@pytest.mark.parametrize("target", ["code/proj", "renamed"])
async def test_a_moved_project_finds_its_campaign(tmp_path, repo, target):
    before = await opened(campaign_file(repo))
    (tmp_path / "code").mkdir()
    moved = repo.rename(tmp_path / target)
    assert await opened(campaign_file(moved, "An edited goal")) == before

    git(tmp_path, "clone", "-q", moved, repo)
    with pytest.raises(UsageError, match=f"has moved to {moved}"):
        await opened(campaign_file(repo))


async def test_a_copy_of_a_project_gets_a_campaign_of_its_own(tmp_path, repo):
    original = await opened(campaign_file(repo))
    copy = await opened(shutil.copytree(repo, tmp_path / "copy") / "loreleyd.toml")
    assert all(ours != theirs for ours, theirs in zip(copy, original, strict=True))
    assert await opened(repo / "loreleyd.toml") == original


@pytest.mark.parametrize("place", ["proj", "elsewhere/proj"])
async def test_another_project_of_the_same_name_is_refused(tmp_path, repo, place):
    first, *_ = await opened(campaign_file(repo))
    shutil.rmtree(repo)
    other = make_repo(tmp_path / place, {"b": "client B"})
    with pytest.raises(UsageError, match=r"belongs to another repository.*campaign\.name"):
        await opened(campaign_file(other))
    assert (await opened(campaign_file(other, name="b")))[0] != first


async def test_a_fresh_clone_and_a_campaign_without_marks_go_on(tmp_path, repo):
    before = await opened(campaign_file(repo))
    shutil.rmtree(before[2] / "marks")
    git(tmp_path, "clone", "-q", "--bare", repo, "origin.git")
    shutil.rmtree(repo)
    git(tmp_path, "clone", "-q", "origin.git", repo)
    assert await opened(campaign_file(repo)) == before
    assert await opened(repo.rename(tmp_path / "moved") / "loreleyd.toml") == before


@pytest.mark.parametrize("keys", [{}, {"state_dir": "../other-host"}])
async def test_a_second_file_joins_only_with_the_same_goal(repo, keys):
    first, *_ = await opened(campaign_file(repo))
    with pytest.raises(UsageError, match=r'whose goal is "Goal A".*campaign\.name in \S+b\.toml'):
        await opened(campaign_file(repo, "Goal B", file="b.toml", **keys))
    assert (await opened(campaign_file(repo, file="b.toml", **keys)))[0] == first
    assert (await opened(campaign_file(repo, "Goal C")))[0] == first
    assert (await opened(campaign_file(repo, "Goal B", file="b.toml", name="b")))[0] != first


async def test_a_campaign_that_is_stored_elsewhere_is_not_begun_again(repo, postgres):
    file = campaign_file(repo)
    *_, state_dir = await opened(file)
    git(repo, "branch", "loreleyd/proj/best")
    postgres.execute(f"CREATE DATABASE empty_{state_dir.name[-12:]}")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LORELEYD_DATABASE__DSN", postgres.dsn(f"empty_{state_dir.name[-12:]}"))
        with pytest.raises(UsageError, match="is not in this database"):
            await opened(file)
        shutil.rmtree(state_dir)
        with pytest.raises(UsageError, match="has loreleyd/proj/best from a campaign"):
            await opened(file)
        git(repo, "branch", "-D", "loreleyd/proj/best")
        await opened(file)
    with pytest.raises(UsageError, match="belongs to another campaign named proj"):
        await opened(file)
