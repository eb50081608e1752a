"""The admin API of a real daemon, driven by curl and by schemathesis."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.campaigns import INCREMENT, wait_until
from tests.support.processes import processes_with
from tests.support.repos import git
from tests.support.steering import Operator

pytestmark = pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")

# The goal tells the agent what to do.
AGENT = f"""
prompt="$NOTES/prompt-$LORELEYD_JOB_ID-coding-$LORELEYD_ATTEMPT"
if grep -q 'Goal: hang' "$prompt"; then
    setsid sh -c 'touch "$NOTES/hanging"; sleep 600; :' "$NOTES/marker" &
    sleep 600
elif grep -q 'Goal: stumble' "$prompt"; then
    if [ -f useful.txt ]; then echo 7 > value.txt; else echo x | tee useful.txt > value.txt; fi
elif grep -q 'Goal: cheat' "$prompt"; then
    echo 100 > value.txt
else
    {INCREMENT}
fi
"""


class Curl:
    def __init__(self, project):
        self._socket = project.settings.socket

    def request(self, path, *options):
        argv = ["curl", "-q", "-s", "--noproxy", "*", "-w", "\n%{http_code}", *options]
        argv += ["--unix-socket", self._socket, f"http://localhost/api/v1/{path}"]
        body, _, status = subprocess.run(argv, capture_output=True).stdout.rpartition(b"\n")
        return int(status), json.loads(body or "null")

    def get(self, path):
        return self.request(path)[1]

    def post(self, path, expected=200, **body):
        status, answer = self.request(path, *(["-d", json.dumps(body)] if body else ["-XPOST"]))
        assert status == expected, answer
        return answer

    def wait_for(self, state):
        wait_until(lambda: (self.get("status") or {}).get("state") == state)

    def ended(self, job):
        wait_until(lambda: self.get(f"jobs/{job['id']}")["finished_at"])
        return self.get(f"jobs/{job['id']}")

    def run(self, goal):
        return self.ended(self.post("jobs", 201, goal=f"Goal: {goal}"))


@pytest.fixture
def manual(project):
    """A campaign whose `max_jobs` is spent from the start, so that only operators' jobs run."""
    return project(
        coding=AGENT,
        campaign={"max_jobs": 0},
        rework={"enabled": False},
        search={"merge": False},
    )


def test_curl_pauses_submits_cancels_resumes_and_drains(manual):
    curl, marker = Curl(manual), manual.notes / "marker"
    with manual.daemon() as daemon:
        curl.wait_for("idle")
        assert curl.post("pause")["state"] == "paused"
        dropped = curl.post("jobs", 201, goal="Never mind.")
        hanging = curl.post("jobs", 201, goal="Goal: hang")
        assert curl.post(f"jobs/{dropped['id'][:8]}/cancel")["status"] == "cancelled"
        daemon.kill()
        daemon.wait()
    status = Operator(manual).json("status")
    assert (status["state"], status["hosts"], manual.calls()) == ("stopped", [], [])

    with manual.daemon() as daemon:  # over the socket file that the crash left
        curl.wait_for("paused")
        assert curl.get(f"jobs/{hanging['id']}")["status"] == "queued"
        curl.post("resume")
        wait_until((manual.notes / "hanging").exists)
        [worker] = curl.get("status")["workers"]
        assert (worker["job_id"], worker["phase"]) == (hanging["id"], "coding")
        assert processes_with(marker)

        curl.post(f"jobs/{hanging['id']}/cancel")
        wait_until(lambda: not processes_with(marker), seconds=3)
        assert curl.post(f"jobs/{hanging['id']}/cancel", 409)["error"]["code"] == "wrong_state"

        last = curl.post("jobs", 201, goal="Add one.")
        wait_until(lambda: curl.get(f"jobs/{last['id']}")["started_at"])
        assert curl.post("drain")["state"] == "draining"
        assert daemon.wait(60) == 0
    statuses = [job["status"] for job in Operator(manual).json("jobs", "list")]
    assert statuses == ["cancelled", "cancelled", "succeeded"]


def test_continue_saves_failed_work_and_retry_starts_again(manual):
    curl = Curl(manual)
    with manual.daemon():
        curl.wait_for("idle")
        failed = curl.run("stumble")
        [attempt] = failed["attempts"]
        assert curl.post("repair/schedule-one")["disabled"]
        assert "deprecated" in (manual.folder / "daemon.log").read_text()
        assert len(curl.get("jobs")["items"]) == 1

        retried = curl.ended(curl.post(f"jobs/{failed['id']}/retry", 201))
        assert retried["failure_reason"] == "candidate_failed"
        assert "value.txt is no number" not in manual.prompt(retried["id"])

        saved = curl.ended(curl.post(f"jobs/{failed['id']}/continue", 201))
        assert (saved["continues"], saved["metrics"]) == (failed["id"], {"score": 7})
        assert attempt["capsule"]["text"] in manual.prompt(saved["id"])
        assert "A plan" in "".join(e["text"] for e in curl.get(f"jobs/{saved['id']}/logs")["items"])
        commit = saved["result_commit"]
        wait_until(lambda: manual.branches().get("loreleyd/test/best") == commit)
    assert git(manual.repo, "rev-parse", f"{commit}^@") == manual.root
    assert git(manual.repo, "show", f"{commit}:useful.txt") == "x"


def test_quarantine_moves_best_and_stops_what_builds_on_the_cheat(manual):
    curl = Curl(manual)

    def best_becomes(commit):
        wait_until(lambda: manual.branches().get("loreleyd/test/best") == commit)
        assert curl.get("status")["best"]["commit"] == commit

    with manual.daemon():
        curl.wait_for("idle")
        commits = []
        for goal in ("add", "cheat", "add"):
            commits.append(curl.run(goal)["result_commit"])
            best_becomes(commits[-1])
        honest, cheat, child = commits
        hanging = curl.post("jobs", 201, goal="Goal: hang")
        wait_until((manual.notes / "hanging").exists)

        change = curl.post(f"candidates/{cheat[:10]}/quarantine")
        assert (change["commits"], change["cancelled_jobs"]) == ([cheat, child], [hanging["id"]])
        wait_until(lambda: not processes_with(manual.notes / "marker"))
        best_becomes(honest)
        assert curl.run("add")["metrics"] == {"score": 2}

        curl.post(f"candidates/{cheat}/restore")
        best_becomes(child)


def test_the_manuals_examples_run_and_it_lists_every_route_option_and_metric(manual):
    page = (Path(__file__).parents[2] / "docs/api.md").read_text()
    [example] = re.findall(r"```sh\n(.*?)```", page, re.DOTALL)
    env = {"PATH": os.environ["PATH"], "SOCKET": manual.settings.socket}
    curl = Curl(manual)
    with manual.daemon():
        curl.wait_for("idle")
        printed = subprocess.check_output(["sh", "-ec", example], env=env, text=True)
        [job] = curl.get("jobs")["items"]
        paths = curl.get("openapi.json")["paths"]
    assert job["status"] == "cancelled"
    assert f'{{"items":[{{"id":"{job["id"]}"' in printed
    assert re.findall(r"event: (paused|resumed)", printed) == ["paused", "resumed"]
    assert env["SOCKET"].name in (manual.folder / "daemon.log").read_text()

    def options(operation):
        body = operation.get("requestBody", {}).get("content", {}).get("application/json")
        query = {each["name"] for each in operation["parameters"] if each["in"] == "query"}
        return set(body["schema"]["properties"]) if body else query

    def names(text):
        return set(re.findall(r"`(\w+)`", text))

    rows = re.findall(r"(?m)^\| `(GET|POST) (\S+)` \|(.*?)\| (A list)?", page)
    assert {
        (method.lower(), path): names(given) | ({"cursor", "limit", "order"} if paged else set())
        for method, path, given, paged in rows
    } == {(method, path): options(paths[path][method]) for path in paths for method in paths[path]}
    table = page.partition("| About | Metrics |")[2].partition("\n\n")[0]
    assert names(table) == set(re.findall(r"# TYPE loreleyd_(\w+)", printed))


def test_schemathesis_finds_no_server_error(manual):
    pytest.importorskip("schemathesis")
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    (manual.folder / "token").write_text("a-token-for-tests\n")
    manual.configure(admin={"listen": address, "token_file": "token"})
    curl = Curl(manual)

    def fuzz(examples, *options, parameters=""):
        # An endless stream and a daemon that exits would each end the run; both are tested above.
        config = manual.folder / "schemathesis.toml"
        config.write_text(f'[parameters]\n"query.follow" = "false"\n{parameters}')
        done = subprocess.run(
            [
                *(Path(sys.executable).with_name("schemathesis"), "--config-file", config, "run"),
                *(f"http://{address}/api/v1/openapi.json", "--exclude-path", "/api/v1/drain"),
                *("-H", "Authorization: Bearer a-token-for-tests", "--seed", "1"),
                *("--checks", "not_a_server_error,response_schema_conformance"),
                *("--max-examples", str(examples), "--generation-database", "none", *options),
            ],
            cwd=manual.folder,
            env={"HOME": str(manual.folder), "NO_COLOR": "1"},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout + done.stderr

    with manual.daemon() as daemon:
        curl.wait_for("idle")
        failed, passed = curl.run("stumble"), curl.run("add")
        fuzz(5, "--phases", "coverage,fuzzing")
        known = f'"path.id" = "{failed["id"]}"\n"path.hash" = "{passed["result_commit"]}"\n'
        fuzz(5, "--phases", "fuzzing", "--include-path-regex", "[{]", parameters=known)
        assert daemon.poll() is None
    assert "Traceback" not in (manual.folder / "daemon.log").read_text()
