"""Several daemons, each with its own state folder, on one database over TCP."""

import contextlib
import uuid

from tests.support.campaigns import Project, wait_until
from tests.support.hosts import Host, is_finished
from tests.support.processes import processes_with
from tests.support.repos import git

# The first attempt fails. The second mends it when told to, and signs with its host's name.
MEND_ON_CUE = """
if [ $LORELEYD_ATTEMPT = 1 ]; then echo "broken $LORELEYD_JOB_ID" > value.txt; exit; fi
echo $LORELEYD_JOB_ID > "$NOTES/mending-$HOST"
sh -c 'until [ -e "$NOTES/go" ]; do sleep 0.1; done' {marker}-$HOST
mv value.txt seen; echo 1 > value.txt; echo $HOST > host; touch "$NOTES/mended-$HOST"
"""
RECORDS = ("jobs", "attempts", "candidates", "calls", "transcripts", "refs", "events")


def test_three_hosts_share_a_campaign_and_outlive_a_kill_and_a_freeze(tmp_path, server):
    database, marker = server.new_database(), uuid.uuid4()
    project = Project(
        tmp_path,
        dsn=database.dsn,
        coding=MEND_ON_CUE.format(marker=marker),
        campaign={"max_jobs": 3, "lease_seconds": 6},
        rework={"max_seconds": 600},
        search={"merge": False},
    )
    killed, frozen, steady = hosts = [
        Host(project, name, agent={"env": {"NOTES": str(project.notes), "HOST": name}})
        for name in ("killed", "frozen", "steady")
    ]

    def records():
        return {table: database.rows(f"select * from {table}") for table in RECORDS}

    with killed, frozen, steady:
        wait_until(lambda: len(list(project.notes.glob("mending-*"))) == 3, 120)
        listed = steady.project.json("status")["hosts"]
        assert {host["pid"] for host in listed} == {host.process.pid for host in hosts}
        odd = Host(project, "odd", objectives=[{"name": "score", "direction": "min"}])
        assert "objectives settings differ" in odd.project.cli("serve", status=2).stderr
        ran = """
            select min(awake_seconds - rework_clocked) > 3
            from jobs join hosts on hosts.id = host_id where status = 'running'
        """
        wait_until(lambda: database.column(ran)[0])

        killed.kill()
        wait_until(lambda: not processes_with(f"{marker}-killed"))
        with frozen.frozen():
            (project.notes / "go").touch()
            wait_until((project.notes / "mended-frozen").exists)  # a result, in a stale hand
            wait_until(lambda: is_finished(database), 120)
            before, branches = records(), project.branches()
            lapsed = frozen.row(database)["lease_until"]
        wait_until(lambda: frozen.row(database)["lease_until"] > lapsed)
        frozen.stop()
        assert project.branches() == branches
        after = records()
        changed = {name for name in RECORDS if any(row not in after[name] for row in before[name])}
        # All that the woken host hands in is its call, with the edit that was paid for.
        assert changed == {"calls"}
        assert all(
            len(after[name]) == len(before[name]) for name in ("candidates", "calls", "refs")
        )
        [kept] = [job for job in after["jobs"] if job not in before["jobs"]]
        [attempt] = [row for row in after["attempts"] if row not in before["attempts"]]
        assert (kept["status"], kept["failure_stage"]) == ("failed", "taken_over")
        assert attempt["job_id"] == kept["id"] and b"+frozen" in attempt["patch"]

        jobs = database.rows("select *, id::text as name from jobs where kind = 'seed'")
        assert [job["status"] for job in jobs] == ["succeeded"] * 3
        for job in jobs:
            calls = [call[1:] for call in project.calls() if call[0] == job["name"]]
            assert calls[:2] == [("planning", "1"), ("coding", "1")]
            assert set(calls[2:]) == {("coding", "2")}
            assert 400 < job["rework_seconds_left"] < 598
            shown = [f"{job['result_commit']}:{file}" for file in ("host", "seen")]
            assert git(project.repo, "show", *shown).split() == ["steady", "broken", job["name"]]

        # The killed host never saw the others' commits, and the remote no longer shows them.
        best = branches["loreleyd/test/best"]
        for branch in branches:
            git(project.repo, "branch", "-D", branch)
        git(project.repo, "gc", "--quiet", "--prune=now")
        steady.stop()
        killed.project.configure(search={"policy": "champion"})
        killed.project.cli("run", "--max-jobs", 4)
        [newest] = project.branches().values()
        assert git(project.repo, "rev-parse", f"{newest}^") == best


def test_two_campaigns_in_one_database_keep_apart(tmp_path, dsn):
    projects = [
        Project(
            tmp_path / name,
            dsn=dsn,
            files={"value.txt": f"{start}\n"},
            campaign={"name": name, "max_jobs": jobs},
        )
        for name, start, jobs in (("one", 0, 3), ("other", 100, 2))
    ]
    with contextlib.ExitStack() as stack:
        daemons = [stack.enter_context(project.daemon("run")) for project in projects]
        assert [daemon.wait() for daemon in daemons] == [0, 0]
    for project, name, best, jobs in zip(projects, ("one", "other"), (3, 102), (3, 2), strict=True):
        status = project.json("status")
        assert (status["best"]["metrics"], status["jobs"]["succeeded"]) == ({"score": best}, jobs)
        assert [branch.split("/")[1] for branch in project.branches()] == [name] * (jobs + 1)
