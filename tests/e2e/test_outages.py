"""A real daemon waits out a database that is away, a full disk and a remote that refuses."""

import contextlib
import shutil
import subprocess
import time
import uuid
from collections import Counter
from pathlib import Path

import pytest

from tests.support.campaigns import INCREMENT, SCORE, Project, wait_until
from tests.support.hosts import Host, is_finished, lay_traps, trap
from tests.support.processes import processes_with
from tests.support.repos import write_files
from tests.support.server import CRASH

LEASE_SECONDS = 6
THREE_ROLES = """
await() {{ until [ -e "$NOTES/$1" ]; do sleep 0.05; done; }}
echo 1 > value.txt; echo $LORELEYD_JOB_ID > job
if mkdir "$NOTES/first"; then await publish
elif mkdir "$NOTES/second"; then await finish
elif mkdir "$NOTES/third"; then sh -c 'sleep 600; :' {marker}
fi
"""
FAIL_WHEN_FULL = """
import time
if context.job_id:
    (NOTES / "evaluating").touch()
    while not (NOTES / "go").exists():
        time.sleep(0.05)
    if os.system("head -c 100000 /dev/zero > built"):
        return EvalFail(kind="compile", summary="the build failed")
"""
FILL_ONCE = """[ $(cat value.txt) = 1 ] && mkdir "$NOTES/filled" && cat /dev/zero > huge
"""


def test_a_database_that_is_away_for_longer_than_the_lease_costs_only_the_call_in_flight(
    tmp_path, server
):
    database, marker = server.new_database(), uuid.uuid4()
    project = Project(
        tmp_path,
        dsn=database.dsn,
        coding=THREE_ROLES.format(marker=marker),
        evaluate='print(context.job_id, file=open(NOTES / "evaluated", "a"))' + SCORE,
        campaign={"workers": 3, "max_jobs": 3, "lease_seconds": LEASE_SECONDS},
        search={"merge": False},
    )
    host = Host(project, "host")
    with contextlib.ExitStack() as stack:
        with server.away():
            stack.enter_context(host)
            wait_until(lambda: "waiting for the database" in host.log.read_text())
        lay_traps(database)
        wait_until(lambda: processes_with(marker))
        with trap(database, "ledger", "before commit") as is_held:
            (project.notes / "publish").touch()
            wait_until(is_held)
            (project.notes / "finish").touch()
            with server.away(CRASH):
                lapses_at = time.monotonic() + LEASE_SECONDS
                assert "unavailable" in host.outages()["database"]
                wait_until(lambda: not processes_with(marker))
                time.sleep(max(0, lapses_at - time.monotonic()))
        wait_until(lambda: is_finished(database))
        host.stop()

    assert database.column("select status from jobs where listed") == ["succeeded"] * 3
    [requeued] = database.events("job_requeued")
    again = [call for call, count in Counter(project.calls()).items() if count > 1]
    assert again == [(requeued["job_id"], "coding", "1")]
    evaluated = Counter((project.notes / "evaluated").read_text().split())
    del evaluated["None"]  # the baseline and the rounds, which belong to no job
    assert list(evaluated.values()) == [1, 1, 1]


def test_a_full_disk_and_a_refusing_remote_fail_no_job(tmp_path, server):
    database, state = server.new_database(), tmp_path / "host"
    project = Project(
        tmp_path,
        dsn=database.dsn,
        coding=FILL_ONCE + INCREMENT,
        evaluate=FAIL_WHEN_FULL + SCORE,
        campaign={"max_jobs": 2, "lease_seconds": LEASE_SECONDS},
    )
    refuse = project.repo / ".git/hooks/pre-receive"
    write_files(refuse.parent, {refuse.name: "#!/bin/sh\necho closed for repairs; exit 1\n"})
    state.mkdir()
    mount = 'mount -t tmpfs -o size=48m,mode=700 none "$0" && exec "$@"'
    on_small_disk = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, state]
    if not shutil.which("unshare") or subprocess.run([*on_small_disk, "true"]).returncode:
        pytest.skip("no mount namespace can be made here (unshare --map-root-user --mount)")

    no_room = ["sh", "-c", 'cat /dev/zero > "$0/ballast"; exec "$@"', state]
    with Host(project, "host", wrap=on_small_disk + no_room) as host:
        assert host.process.wait() == 1
        assert host.log.read_text().endswith("is full; make room on it\n")

    with Host(project, "host", wrap=on_small_disk) as host:
        wait_until((project.notes / "evaluating").exists)
        ballast = Path(f"/proc/{host.process.pid}/root{state}/ballast")
        with pytest.raises(OSError, match="No space"):
            ballast.write_bytes(bytes(64 * 2**20))
        (project.notes / "go").touch()
        wait_until(lambda: database.events("job_requeued") and host.row(database)["outage"])
        assert "MiB free" in host.outages()["host"]
        assert len(project.calls()) == 2
        ballast.unlink()

        # The second job's agent fills the disk itself, and nobody comes to help.
        wait_until(lambda: database.column("select state #>> '{health,idle}' from campaigns")[0])
        wait_until(lambda: database.events("push_failed"))
        assert "closed for repairs" in host.outages()["push"]
        assert project.branches() == {}
        refuse.unlink()
        wait_until(lambda: is_finished(database), 90)
        host.stop()

    assert database.column("select outcome from attempts") == ["passed"] * 2
    phases = [phase for _, phase, _ in project.calls()]
    assert phases == ["planning", "coding", "planning", "coding", "coding"]
    assert len(project.branches()) == 3
