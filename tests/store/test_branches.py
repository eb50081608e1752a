"""The remote's branches follow the ledger, and never at the cost of what the user did there."""

from pathlib import Path

import pytest

from loreleyd.campaign import branches, epochs
from loreleyd.domain.errors import CampaignError
from loreleyd.git import history
from loreleyd.store import refs
from tests.support.repos import commit_files, git

pytestmark = pytest.mark.anyio
BEST, VERIFIED = "loreleyd/c/best", "loreleyd/c/verified"


@pytest.fixture
def repo(stage):
    return Path(stage.settings.campaign.repo)


def tips(repo):
    listing = git(repo, "for-each-ref", "--format=%(refname:short) %(objectname)")
    return dict(line.split() for line in listing.splitlines() if line.startswith("loreleyd/"))


def commit_on(repo, branch):
    git(repo, "switch", "-q", branch)
    mine = commit_files(repo, {"mine": "my own work"})
    git(repo, "switch", "-q", "main")
    return mine


def purge_root(repo, *, collect):
    git(repo, "commit", "-q", "--amend", "-m", "Without the secret")
    for branch in tips(repo):
        git(repo, "branch", "-D", branch)
    if collect:
        git(repo, "reflog", "expire", "--expire=now", "--all")
        git(repo, "gc", "-q", "--prune=now")


async def test_best_never_moves_back_by_a_stale_push_and_is_mended_after_an_unrecorded_one(
    stage, repo
):
    campaign, first = stage.campaign, await stage.passed(1)
    stale = await stage.write(refs.unpushed)
    second = await stage.passed(2)
    assert await branches.push(campaign) == {}
    assert BEST in await branches.send(campaign, stale)
    assert tips(repo)[BEST] == second

    for newest in (second, await stage.passed(3)):
        await stage.write(refs.want, BEST, first)
        assert not await branches.send(campaign, await stage.write(refs.unpushed))  # and a crash
        await stage.write(refs.want, BEST, newest)
        assert await branches.push(campaign) == {}
        assert tips(repo)[BEST] == newest


@pytest.mark.parametrize("deed", ["commit", "reset"])
async def test_a_branch_that_the_user_moved_stays_until_it_is_renamed(stage, repo, deed):
    mine = await stage.passed(1)
    await branches.push(stage.campaign)
    await stage.passed(2)
    await branches.push(stage.campaign)
    if deed == "commit":
        mine = commit_on(repo, BEST)
    else:
        git(repo, "branch", "-f", BEST, mine)

    best = await stage.passed(3)
    assert list(await branches.push(stage.campaign)) == [BEST]
    assert tips(repo)[BEST] == mine and best in tips(repo).values()
    [outage] = (await stage.client.status()).outages
    assert f"git branch -m {BEST}" in outage.message

    git(repo, "branch", "-m", BEST, "mine")
    assert await branches.push(stage.campaign) == {}
    assert (tips(repo)[BEST], (await stage.client.status()).outages) == (best, [])


async def test_a_jobs_branch_with_the_users_commit_is_not_pruned(stage, repo):
    await stage.passed(1)
    await branches.push(stage.campaign)
    [branch] = tips(repo).keys() - {BEST}
    mine = commit_on(repo, branch)
    await stage.write(refs.want, branch, None)
    assert await branches.push(stage.campaign) == {}
    assert tips(repo)[branch] == mine


@pytest.mark.parametrize(("pushed", "collect"), [(True, True), (True, False), (False, True)])
async def test_purged_history_is_not_pushed_back(stage, repo, pushed, collect):
    if pushed:
        await stage.passed(1)
        await branches.push(stage.campaign)
    purge_root(repo, collect=collect)
    best = await stage.passed(2)
    assert BEST in await branches.push(stage.campaign)
    assert tips(repo) == {}
    assert "no longer holds the campaign's root" in (await stage.state()).health.halt

    git(
        repo, "fetch", "-q", stage.campaign.repository.path, f"refs/roots/{stage.root}:refs/heads/a"
    )
    assert await branches.push(stage.campaign) == {}
    assert tips(repo)[BEST] == best


async def test_an_amended_root_is_no_purge(stage, repo):
    git(repo, "commit", "-q", "--amend", "-m", "A better message")
    for score in (1, 2):
        best = await stage.passed(score)
        assert await branches.push(stage.campaign) == {}
    assert tips(repo)[BEST] == best


async def test_what_is_built_on_an_earlier_purged_root_is_dropped(stage, repo):
    await stage.passed(1)
    purge_root(repo, collect=True)
    await stage.write(epochs.begin_next)
    await stage.change_state(root=await stage.campaign.repository.fetch_root(str(repo), "main"))
    assert await branches.push(stage.campaign) == {}
    assert (tips(repo), (await stage.state()).health.halt) == ({}, None)


async def test_a_repository_at_a_url_is_asked_for_the_root(stage, repo):
    async def answers(url):
        asked = (stage.campaign.repository, url, stage.root)
        return await history.has(*asked), await history.reaches(*asked)

    commit_files(repo, {"later": "unknown to the campaign"})
    assert await answers(repo.as_uri()) == (True, True)
    git(repo, "reset", "-q", "--hard", stage.root)
    purge_root(repo, collect=False)
    assert await answers(repo.as_uri()) == (True, False)
    purge_root(repo, collect=True)
    assert await answers(repo.as_uri()) == (False, False)
    assert await answers((repo / "absent").as_uri()) == (None, None)


async def test_quarantine_and_restore_answer_only_once_the_branches_are_true(stage, repo):
    winner, equal = await stage.passed(4), await stage.passed(4)
    request = await (await stage.http.post("verify")).json()
    await stage.measure(request["id"], lambda measured: 4.0 * (measured == winner))
    assert await stage.client.push() == {}
    before, verdict = tips(repo), (await stage.client.status()).verification
    assert before[BEST] == before[VERIFIED] == winner

    await stage.client.act_on_candidate(winner, "quarantine")
    assert (tips(repo)[BEST], tips(repo).get(VERIFIED)) == (equal, None)
    await stage.client.act_on_candidate(winner, "restore")
    assert (tips(repo), (await stage.client.status()).verification) == (before, verdict)

    git(repo, "switch", "-q", BEST)
    with pytest.raises(CampaignError, match=f"is now quarantined, but {BEST} .* checked out"):
        await stage.client.act_on_candidate(winner, "quarantine")
