"""`run` and `serve` as processes: flags, signals, the terminal and the last words."""

import contextlib
import os
import shlex
import signal
import subprocess

from tests.support.campaigns import INCREMENT, wait_until
from tests.support.processes import processes_with
from tests.support.repos import git
from tests.support.steering import Operator

LINGER = f'touch "$NOTES/busy"; while [ ! -e "$NOTES/go" ]; do sleep 0.05; done; {INCREMENT}'


def log_of(campaign):
    return (campaign.folder / "daemon.log").read_text()


def statuses(campaign):
    return [job["status"] for job in Operator(campaign).json("jobs", "list")]


@contextlib.contextmanager
def at_work(campaign, *words):
    with campaign.daemon(*words) as daemon:
        wait_until((campaign.notes / "busy").exists)
        yield daemon
    assert "Traceback" not in log_of(campaign)


def test_a_flag_beats_the_environment_and_the_summary_shows_the_change(project):
    campaign = project()
    done = campaign.cli("run", "--max-jobs", 2, env={"LORELEYD_CAMPAIGN__MAX_JOBS": "5"})

    assert "score 0 -> 2" in done.stdout
    assert all(line.startswith("time=") for line in done.stderr.splitlines())
    assert done.stderr.count("event=job_finished") == 2
    (command,) = [line for line in done.stdout.splitlines() if line.startswith("  git ")]
    assert "+2" in subprocess.check_output(shlex.split(command), text=True)

    git(campaign.repo, "checkout", "-q", "loreleyd/test/best")
    again = campaign.cli("run", "--max-jobs", 3).stdout
    assert "checked out" in again
    (command,) = [line for line in again.splitlines() if line.startswith("  git ")]
    assert "+3" in subprocess.check_output(shlex.split(command), text=True)


def test_a_halt_ends_run_with_its_reason_but_only_pauses_serve(project):
    campaign = project(coding="echo no > value.txt", campaign={"patience": 1, "max_jobs": 9})
    assert "patience" in campaign.cli("run", status=1).stderr.splitlines()[-1]
    calls = campaign.calls()

    with campaign.daemon() as daemon:
        wait_until(lambda: "event=ready" in log_of(campaign))
        assert Operator(campaign).json("drain")["state"] == "draining"
        assert daemon.wait(60) == 0
    assert campaign.calls() == calls


def test_a_signal_lets_the_running_job_finish_and_starts_no_other(project):
    campaign = project(coding=LINGER, campaign={"max_jobs": 5, "drain_seconds": 120})
    with at_work(campaign, "run") as daemon:
        daemon.send_signal(signal.SIGHUP)
        wait_until(lambda: "event=draining" in log_of(campaign))
        daemon.send_signal(signal.SIGHUP)  # which does not count as a second signal
        (campaign.notes / "go").touch()
        assert daemon.wait(60) == 0
    assert statuses(campaign) == ["succeeded"]
    assert "loreleyd/test/best" in campaign.branches()


def test_a_second_signal_cancels_and_requeues_at_once(project):
    campaign = project(coding=LINGER, campaign={"drain_seconds": 600})
    with at_work(campaign, "run") as daemon:
        daemon.send_signal(signal.SIGINT)
        wait_until(lambda: "event=draining" in log_of(campaign))
        daemon.send_signal(signal.SIGTERM)
        assert daemon.wait(30) == 0
    assert processes_with(campaign.folder / "agent.sh") == []
    assert statuses(campaign) == ["queued"]
    assert "Jobs      1 queued" in log_of(campaign)


def test_drain_waits_past_the_time_that_a_signal_would_give(project):
    campaign = project(coding=LINGER, campaign={"max_jobs": 5, "drain_seconds": 0})
    with at_work(campaign) as daemon:
        assert "1 running job" in Operator(campaign)("drain")
        assert Operator(campaign).json("status")["state"] == "draining"
        (campaign.notes / "go").touch()
        assert daemon.wait(60) == 0
    assert statuses(campaign) == ["succeeded"]


def test_a_signal_during_the_start_is_a_clean_stop(project):
    campaign = project(dsn=None)
    with campaign.daemon("run") as daemon:
        wait_until((campaign.settings.state_dir / "postgres").exists)
        daemon.send_signal(signal.SIGINT)
        assert daemon.wait(60) == 0
    assert "Traceback" not in log_of(campaign)
    assert "score 0 -> 1" in campaign.cli("run").stdout


def test_a_terminal_shows_each_worker_and_may_be_closed(project):
    campaign = project(coding=LINGER, campaign={"max_jobs": 5})
    ours, theirs = os.openpty()
    argv = ["setsid", "--ctty", *campaign.argv("run")]
    env = os.environ | {"TERM": "xterm", "COLUMNS": "100"}
    with subprocess.Popen(argv, stdin=theirs, stdout=theirs, stderr=theirs, env=env) as daemon:
        try:
            os.close(theirs)
            shown = b""
            while b"coding, attempt 1" not in shown or b"score=0" not in shown:
                shown += os.read(ours, 65536)
            assert b"event=" not in shown
            os.close(ours)
            wait_until(lambda: Operator(campaign).json("status")["state"] == "draining")
            (campaign.notes / "go").touch()
            assert daemon.wait(60) == 0
        finally:
            daemon.kill()
    assert statuses(campaign) == ["succeeded"]
