"""The evolution loop, through the real daemon, git and PostgreSQL."""

import itertools
import uuid

import pytest

from actors.evaluator import EvaluatorActor
from actors.publisher import Publisher
from actors.scheduler.actor import Scheduler
from actors.scope_gate import ScopeGate
from actors.worker.actor import WorkerActor
from loreleyd.cli.serving import start_daemon
from tests.support.campaigns import INCREMENT, SCORE, Project
from tests.support.processes import processes_with
from tests.support.repos import commit_files, git


def test_a_campaign_climbs_and_resumes_on_a_private_cluster(tmp_path):
    project = Project(tmp_path, campaign={"max_jobs": 3})
    project.cli("run")
    status, jobs = project.json("status"), project.json("jobs", "list")
    assert status["state"] == "stopped"
    assert status["baseline"]["metrics"] == {"score": 0}
    assert status["best"]["metrics"] == {"score": 3}
    assert [job["kind"] for job in jobs] == ["seed", "evolution", "evolution"]
    assert project.branches() == {
        "loreleyd/test/best": jobs[-1]["result_commit"],
        **{f"loreleyd/test/job/{job['id']}": job["result_commit"] for job in jobs},
    }

    project.cli("run")
    assert len(project.calls()) == 6
    project.cli("run", env={"LORELEYD_CAMPAIGN__MAX_JOBS": "4"})
    assert git(project.repo, "show", "loreleyd/test/best:value.txt") == "4"


def test_a_bad_candidate_costs_one_job_whatever_it_does_to_the_evaluator(project):
    marker = uuid.uuid4()
    detach = f"setsid sh -c 'trap \"\" TERM; sleep 600; :' {marker} &"
    troubles = [
        ("raise RuntimeError('boom')", "evaluator_failed"),
        ("raise SystemExit(0)", "evaluator_failed"),
        ("import ctypes; ctypes.string_at(0)", "evaluator_failed"),
        (f"os.system({detach!r}); os._exit(3)", "evaluator_failed"),
        (
            "import signal; signal.signal(15, signal.SIG_IGN); signal.pause()",
            "infrastructure_failed",
        ),
        ("os.system('head -c 200000000 /dev/zero'); os._exit(1)", "evaluator_failed"),
        *(
            (f"return EvalPass('odd', metrics={{'score': {value}}})", "evaluator_failed")
            for value in ("float('nan')", "float('inf')", "True", "'high'")
        ),
    ]
    branches = "".join(f"if n == {n}:\n    {code}\n" for n, (code, _) in enumerate(troubles, 1))
    campaign = project(
        coding='grep -c coding "$NOTES/calls" > value.txt',
        evaluate="n = int(open('value.txt').read())\n" + branches + SCORE,
        campaign={"max_jobs": len(troubles) + 1, "patience": 20},
        evaluator={"timeout_seconds": 6},
    )
    campaign.cli("run")
    jobs = campaign.json("jobs", "list")
    assert [job["failure_reason"] for job in jobs] == [reason for _, reason in troubles] + [None]
    assert all(len(job["attempts"]) == 1 for job in jobs)
    assert campaign.json("status")["best"]["commit"] == jobs[-1]["result_commit"]
    assert not processes_with(marker)


def test_five_agent_failures_stop_the_spending_until_the_next_run(project):
    marker = uuid.uuid4()
    hang_once = f"""[ $(grep -c coding "$NOTES/calls") = 1 ] && sh -c 'sleep 600; :' {marker}"""
    campaign = project(
        coding=f"{hang_once}\necho 'out of cheese' >&2; exit 3",
        campaign={"max_jobs": 6},
        agent={"timeout_seconds": 2},
    )
    assert "out of cheese" in campaign.cli("run", status=1).stderr.splitlines()[-1]
    assert [job["failure_reason"] for job in campaign.json("jobs", "list")] == ["agent_failed"] * 5
    assert not processes_with(marker)

    campaign.write_agent(INCREMENT)
    campaign.cli("run")
    assert campaign.json("status")["best"]["metrics"] == {"score": 1}


def test_an_evaluator_that_breaks_on_the_root_too_stops_the_run(project):
    campaign = project(
        evaluate="assert not (NOTES / 'calls').exists(), 'licence expired'" + SCORE,
        campaign={"max_jobs": 9},
    )
    last_line = campaign.cli("run", status=1).stderr.splitlines()[-1]
    assert "on the root too" in last_line
    assert "licence expired" in last_line
    assert len(campaign.json("jobs", "list")) == 5


def test_patience_runs_out_and_nothing_failed_is_published(project):
    campaign = project(coding="echo $$x > value.txt", campaign={"max_jobs": 9, "patience": 2})
    assert "patience" in campaign.cli("run", status=1).stderr.splitlines()[-1]
    assert [(job["kind"], job["status"]) for job in campaign.json("jobs", "list")] == [
        ("seed", "failed")
    ] * 2
    assert [entry["commit"] for entry in campaign.json("archive", "list")] == [campaign.root]
    assert campaign.branches() == {}


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        ({"evaluator": {"plugin": "evaluate.py:plugn"}}, 2, "plugn"),
        ({"campaign": {"repo": "nowhere"}}, 2, "nowhere"),
        ({"campaign": {"worker": 2}}, 2, "campaign.workers"),
        ({"agent": {"command": ["./missing.sh"]}}, 2, "missing.sh"),
        ({"objectives": [{"name": "scor", "direction": "max"}]}, 1, "no metric named scor"),
    ],
)
def test_a_mistake_stops_the_run_before_any_agent_is_called(project, options, status, cause):
    campaign = project(**options)
    assert cause in campaign.cli("run", status=status).stderr.splitlines()[-1]
    assert campaign.calls() == []


def test_a_failing_baseline_stops_the_run_and_can_be_mended(project):
    campaign = project(files={"value.txt": "oops"})
    assert "the baseline fails" in campaign.cli("run", status=1).stderr.splitlines()[-1]
    assert campaign.calls() == []
    mended = commit_files(campaign.repo, {"value.txt": "5"})
    campaign.cli("run")
    assert campaign.json("status")["baseline"]["commit"] == mended


def test_making_the_tests_pass_ends_at_the_first_pass(project):
    campaign = project(
        files={"value.txt": "oops"},
        coding="echo 1 > value.txt",
        objectives=None,
        campaign={"require_baseline": False, "max_jobs": 5},
    )
    campaign.cli("run")
    [job] = campaign.json("jobs", "list")
    assert "it holds oops" in campaign.prompt(job["id"], "planning")
    assert campaign.branches()["loreleyd/test/best"] == job["result_commit"]


def test_a_pass_without_the_objective_is_published_but_not_archived(project):
    campaign = project(evaluate="if context.job_id: return EvalPass('no figure')" + SCORE)
    campaign.cli("run")
    [job] = campaign.json("jobs", "list")
    assert list(campaign.branches().values()) == [job["result_commit"]]
    assert campaign.json("status")["best"]["commit"] == campaign.root
    assert "no value for score" in campaign.cli("candidates", "show", job["result_commit"]).stdout


def test_a_checked_out_best_is_reported_and_fails_no_job(project):
    campaign = project()
    campaign.cli("run")
    git(campaign.repo, "checkout", "-q", "loreleyd/test/best")
    done = campaign.cli("run", "--max-jobs", "2")
    assert "checked out" in done.stdout + done.stderr
    assert [job["status"] for job in campaign.json("jobs", "list")] == ["succeeded"] * 2
    assert (campaign.repo / "value.txt").read_text() == "1\n"
    assert git(campaign.repo, "status", "--porcelain") == ""

    git(campaign.repo, "checkout", "-q", "main")
    assert campaign.json("status")["outages"] == []
    assert git(campaign.repo, "show", "loreleyd/test/best:value.txt") == "2"

    campaign.cli("candidates", "quarantine", "best")
    assert git(campaign.repo, "show", "loreleyd/test/best:value.txt") == "1"


@pytest.mark.anyio
@pytest.mark.parametrize(
    ("actor", "method"),
    [
        (Scheduler, "_reserve"),
        (Publisher, "_publish"),
        (ScopeGate, "_check"),
        (EvaluatorActor, "_handle"),
        (WorkerActor, "_work_on"),
    ],
)
async def test_a_crashed_actor_restarts_and_the_campaign_finishes(
    project, monkeypatch, actor, method
):
    real, count = getattr(actor, method), itertools.count(1)

    async def crash_once(*args, **kwargs):
        if next(count) == 2:
            raise RuntimeError("a bug")
        return await real(*args, **kwargs)

    monkeypatch.setattr(actor, method, crash_once)
    campaign = project(campaign={"max_jobs": 3})
    async with start_daemon(campaign.settings) as daemon:
        assert await daemon.finished() is None
        assert daemon.restarts == 1
    assert git(campaign.repo, "show", "loreleyd/test/best:value.txt") == "3"
    assert sorted(campaign.calls()) == sorted(set(campaign.calls()))
