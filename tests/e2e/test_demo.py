"""`loreleyd demo`, as a newcomer runs it."""

import json
import subprocess
import sys
from pathlib import Path

from tests.support.campaigns import in_this_process
from tests.support.postgres import skip_without_postgres
from tests.support.repos import write_files

JOBS = 10  # the agent errs at random, in most jobs


def loreleyd(*arguments, status=0):
    program = Path(sys.executable).with_name("loreleyd")
    finished = subprocess.run([program, *arguments], capture_output=True, text=True)
    assert finished.returncode == status, finished.stderr
    return finished


def report(folder, *command):
    return json.loads(in_this_process(*command, "-c", folder / "loreleyd.toml", "--json"))


def agent_jobs(folder):
    return [job for job in report(folder, "jobs", "list") if job["kind"] != "merge"]


def output_of(folder, *argv):
    return subprocess.check_output(argv, cwd=folder, text=True).strip()


def test_the_demo_improves_its_repository_through_rework_and_resumes(tmp_path):
    skip_without_postgres()
    folder = tmp_path / "une démo"
    finished = loreleyd("demo", "--dir", folder, "--jobs", str(JOBS))
    assert "no language model" in (finished.stdout + finished.stderr).lower()

    status, jobs = report(folder, "status"), agent_jobs(folder)
    best = status["best"]["metrics"]["lines_executed"]
    assert best < status["baseline"]["metrics"]["lines_executed"]
    assert status["cost_usd"] == 0
    assert status["result"]["branch"] == "loreleyd/demo/verified"
    assert finished.stdout.endswith(f"The report is {folder / 'report.html'}\n")
    assert f"{best:,.0f}" in (folder / "report.html").read_text()
    assert len(jobs) == JOBS
    histories = [[attempt["outcome"] for attempt in job["attempts"]] for job in jobs]
    assert ["candidate_failed", "passed"] in [history[-2:] for history in histories]

    # The published commit bears out the figure, and the user's checkout is as it was.
    clone = tmp_path / "best"
    output_of(tmp_path, "git", "clone", "-q", "-b", "loreleyd/demo/best", folder / "repo", clone)
    assert output_of(clone, "git", "rev-parse", "HEAD") == status["best"]["commit"]
    output_of(clone, sys.executable, "-m", "unittest")
    assert output_of(clone, sys.executable, "bench.py") == f"METRIC lines_executed={best:.0f}"
    assert output_of(folder / "repo", "git", "status", "--porcelain") == ""

    loreleyd("demo", "--dir", folder, "--jobs", str(JOBS + 1))
    assert [job["id"] for job in agent_jobs(folder)][:-1] == [job["id"] for job in jobs]


def test_the_demo_runs_where_bubblewrap_cannot(tmp_path, monkeypatch):
    skip_without_postgres()
    write_files(tmp_path, {"bin/bwrap": "#!/bin/sh\necho No namespaces >&2; exit 1"})
    monkeypatch.setenv("PATH", f"{tmp_path}/bin", prepend=":")
    finished = loreleyd("demo", "--dir", tmp_path / "demo", "--jobs", "1")
    assert "run unconfined" in " ".join((finished.stdout + finished.stderr).split())
    assert len(agent_jobs(tmp_path / "demo")) == 1


def test_the_demo_refuses_a_folder_that_is_in_use(tmp_path):
    (tmp_path / "notes.txt").touch()
    finished = loreleyd("demo", "--dir", tmp_path, status=2)
    assert "not empty" in finished.stderr and "Traceback" not in finished.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]
