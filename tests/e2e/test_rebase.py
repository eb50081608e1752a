"""A campaign whose branch moves on, through the real daemon."""

import json
import re

import anyio
import pytest

from loreleyd.api.client import connect
from loreleyd.domain.errors import CampaignError
from tests.support.campaigns import wait_until
from tests.support.parts import chain, parts_project, raising, steered
from tests.support.repos import commit_files, git

pytestmark = pytest.mark.anyio
BEST = "loreleyd/test/best"


async def values_in_best(daemon, project):
    await daemon.finished()
    return "".join(git(project.repo, "show", f"{BEST}:{name}") for name in "abcdef")


async def test_each_change_is_recognised_carried_dropped_or_redone(tmp_path, dsn):
    project = parts_project(tmp_path, dsn, campaign={"max_jobs": 0})
    repo, hold = project.repo, 'touch "$NOTES/held"; until [ -e "$NOTES/go" ]; do sleep 0.05; done'
    async with steered(project) as (daemon, client):
        *_, last = await chain(client, *raising("a", "b", "c", "d"))
        await client.add_hint("Mind the gap.")
        commit_files(repo, {"a": "1\n"}, "Squashed, with no trailer")
        commit_files(repo, {"a": "2\n"}, "And edited since")
        commit_files(repo, {"test.sh": "exit 1\n"})
        with pytest.raises(CampaignError, match="it fails"):
            await client.rebase()
        assert (await client.status()).behind.commits == 3
        tip = commit_files(repo, {"b": "0 \n", "test.sh": "grep -q 0 c\n"})

        await client.submit(f"Obey.\nDo: {hold}; {raising('e')[0]}", base=last.result_commit)
        await anyio.to_thread.run_sync(wait_until, (project.notes / "held").exists)
        async with anyio.create_task_group() as group:

            async def let_it_finish():
                await daemon.campaign.store.wait_until(lambda state: state.upstream.moving_to)
                (project.notes / "go").touch()

            group.start_soon(let_it_finish)
            result = await client.rebase()
        assert (result.root, result.epoch, result.is_complete) == (tip, 2, True)
        outcomes = [change.outcome for change in result.changes]
        assert outcomes == ["merged", "conflict", "failed", "carried", "carried"]
        assert await values_in_best(daemon, project) == "200110"
        assert git(repo, "log", "--format=%s", f"{tip}..{BEST}") == "Raise e\nRaise d"
        assert (await client.status()).best.gain == 2 and len(project.calls()) == 10
        assert (await client.job(last.id)).title == "Raise d"
        [agent] = (await client.status()).agents
        assert (agent.jobs, agent.gain) == (5, 5)

    project.configure(campaign={"max_jobs": 6})
    async with steered(project) as (daemon, client):
        await daemon.finished()
        [redo] = await client.jobs(kind="evolution")
    prompt = project.prompt(redo.id)
    assert "git can no longer" in prompt and "+++ b/b" in prompt
    assert prompt.endswith("- Mind the gap.\n")
    remembered = re.findall(r"earlier root or evaluator; (not )?in your code\] Raise (.)", prompt)
    assert sorted(remembered) == [("", "a"), ("", "d"), ("", "e"), ("not ", "b"), ("not ", "c")]


async def test_the_new_root_may_be_the_campaigns_own_commit(tmp_path, dsn):
    project = parts_project(tmp_path, dsn)
    async with steered(project) as (daemon, client):
        first, _ = await chain(client, *raising("a", "b"))
        await daemon.finished()
    git(project.repo, "merge", "-q", "--ff-only", first.result_commit)
    assert "the root is 1 commit behind main" in project.cli("doctor").stdout
    project.configure(campaign={"root": first.result_commit})
    assert "loreleyd rebase" in project.cli("run", status=2).stderr

    result = project.json("rebase")  # with no daemon
    assert [change["outcome"] for change in result["changes"]] == ["merged", "carried"]
    async with steered(project) as (daemon, client):
        assert await values_in_best(daemon, project) == "110000"
        assert (await client.status()).best.gain == 1


async def test_a_test_that_the_user_commits_withdraws_the_verdict(tmp_path, dsn):
    project = parts_project(tmp_path, dsn)
    async with steered(project) as (daemon, client):
        await chain(client, *raising("a"))
        assert (await client.verify()).verdict == "improved"
        commit_files(project.repo, {"test.sh": "grep -q 0 a\n"})
        result = await client.verify()
        await daemon.finished()
    assert result.verdict == "no_evidence"
    assert "it fails on the tip of main" in result.finalists[0].failure
    assert "loreleyd/test/verified" not in project.branches()


async def test_a_quarantine_keeps_the_later_changes_that_do_not_need_it(tmp_path, dsn):
    project = parts_project(tmp_path, dsn)
    async with steered(project) as (daemon, client):
        orders = [*raising("a", "b"), *raising("b", to=2), *raising("c")]
        _, cheat, _, _ = await chain(client, *orders)
        await client.act_on_candidate(cheat.result_commit, "quarantine")
        assert await values_in_best(daemon, project) == "101000"
        await client.act_on_candidate(cheat.result_commit, "restore")
        assert await values_in_best(daemon, project) == "121000"


async def test_a_served_campaign_follows_twenty_commits_and_proposes_nothing_twice(tmp_path, dsn):
    project = parts_project(tmp_path, dsn, campaign={"follow": "main", "follow_seconds": 0.1})
    repo, merged = project.repo, []

    def commit_others(count, **files):
        return [commit_files(repo, {"log": f"{n}"} | files) for n in range(count)][-1]

    async def until(holds):
        with anyio.fail_after(300):
            while not holds(await client.status()):
                await anyio.sleep(0.2)

    with project.daemon():
        wait_until(lambda: "event=ready" in (project.folder / "daemon.log").read_text())
        async with connect(project.settings.socket) as client:
            await chain(client, *raising("a", "b", "c", "d"))
            for left in (4, 3, 2):
                proposal = await client.propose()
                titles = [change.title for change in proposal.changes]
                assert len(titles) == left and not set(titles) & set(merged)
                git(repo, "merge", "-q", "--squash", proposal.changes[0].branch)
                git(repo, "commit", "-q", "--no-edit" if left % 2 else "-mSquashed")
                merged.append(titles[0])
                tip = commit_others(4)
                await until(lambda s: s.root == tip and s.best and s.best.gain == left - 1)  # noqa: B023

            commit_others(2, **{"test.sh": "exit 1\n"})
            await until(lambda status: any("it fails" in each for each in status.warnings))
            assert (await client.status()).root == tip
            tip = commit_others(3, **{"test.sh": "exit 0\n"})
            await until(lambda s: s.root == tip and s.best and s.best.gain == 1)
            assert [change.title for change in (await client.propose()).changes] == ["Raise d"]
    assert git(repo, "rev-list", "--count", f"{project.root}..main") == "20"
    assert len(project.calls()) == 8


async def test_a_rebase_that_is_killed_goes_on_at_the_next_start(tmp_path, dsn):
    project = parts_project(tmp_path, dsn)
    async with steered(project) as (_, client):
        await chain(client, *raising("a", "b"))
    hang = 'grep -q 1 b && [ ! -e "$NOTES/held" ] && touch "$NOTES/held" && sleep 600; true\n'
    tip = commit_files(project.repo, {"test.sh": hang})
    with project.daemon("rebase") as command:
        wait_until((project.notes / "held").exists, 200)
        command.kill()
    async with steered(project) as (daemon, client):
        assert await values_in_best(daemon, project) == "110000"
    assert git(project.repo, "rev-parse", f"{BEST}~2") == tip


def test_the_user_is_told_of_a_verified_gain_and_the_end_even_by_a_command_that_hangs(project):
    campaign = project(verify={"rounds": 2})
    tell = ["sh", "-c", "cat >> notes/told; sleep 600"]
    campaign.configure(notify={"command": tell, "timeout_seconds": 2})
    assert "loreleyd propose" in campaign.cli("run").stdout.splitlines()[-1]
    told = [json.loads(line) for line in (campaign.notes / "told").read_text().splitlines()]
    assert [(each["campaign"], each["type"]) for each in told] == [
        *(("test", "verified"), ("test", "idle"))
    ]
