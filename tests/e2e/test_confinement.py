"""Whole campaigns in the default sandbox: what they are kept from, and what the user is told."""

import shutil
import socket
import sys

import pytest

from tests.support.campaigns import INCREMENT, SCORE
from tests.support.repos import git, write_files

pytestmark = pytest.mark.skipif(not shutil.which("bwrap"), reason="bubblewrap is not installed")

AUTO = {"mode": "auto"}
PYTHON = [sys.executable, "-I", "-S"]


@pytest.fixture
def port():
    """Of a service of the test's own, on the host's loopback."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield server.getsockname()[1]


def connecting(port):
    return f'import socket; socket.create_connection(("127.0.0.1", {port}))'


def words(done):
    return " ".join((done.stdout + done.stderr).split())


def test_of_the_users_checkout_only_the_plugins_code_can_be_read(project, tmp_path):
    names = ["helper.py", ".env", ".git/config", "notes.txt"]
    look = f'for f in {" ".join(names)}; do cat "{tmp_path}/repo/$f" >/dev/null && echo $f; done'
    plugin = f"""
import subprocess, helper
from loreleyd import EvalPass
def plugin(context):
    subprocess.run({look + ' > "$NOTES/evaluator"'!r}, shell=True)
    return EvalPass("fine", metrics={{"score": helper.score(context.worktree)}})
"""
    helper = "def score(folder): return int((folder / 'value.txt').read_text())"
    campaign = project(
        files={"value.txt": "0\n", "check.py": plugin, "helper.py": helper},
        coding=f'{look} > "$NOTES/agent"; {INCREMENT}',
        evaluator={"plugin": "repo/check.py:plugin"},
        sandbox=AUTO,
    )
    write_files(campaign.repo, {".env": "KEY=dummy", "notes.txt": "dummy"})

    campaign.cli("run")

    assert git(campaign.repo, "show", "loreleyd/test/best:value.txt") == "1"
    assert (campaign.notes / "agent").read_text() == ""
    assert (campaign.notes / "evaluator").read_text() == "helper.py\n"


def test_a_root_that_needs_a_host_stops_the_campaign_until_it_is_allowed(project, port):
    steps = [{"kind": "benchmark", "command": [*PYTHON, "bench.py"]}]
    bench = f"{connecting(port)}\nprint('METRIC score=' + open('value.txt').read())"
    campaign = project(
        files={"value.txt": "0\n", "bench.py": bench},
        campaign={"require_baseline": False},
        evaluator={"plugin": None, "steps": steps},
        scope={"editable": ["value.txt"]},
        sandbox=AUTO,
    )
    for command in ("doctor", "evaluate", "run"):
        said = words(campaign.cli(command, status=1))
        assert f'add "localhost:{port}" to sandbox.allow_hosts' in said
    assert campaign.calls() == []

    campaign.configure(sandbox={"allow_hosts": [f"localhost:{port}"]})
    campaign.cli("run")
    assert git(campaign.repo, "show", "loreleyd/test/best:value.txt") == "1"


def test_a_campaign_that_began_with_the_network_finds_out_before_it_spends(project, port):
    campaign = project(evaluate=f"{connecting(port)}\n{SCORE}")
    campaign.cli("run")
    calls = campaign.calls()
    shutil.rmtree(campaign.folder / "state/roots")  # the first release kept no such record

    campaign.configure(sandbox=AUTO, campaign={"max_jobs": 2})
    said = words(campaign.cli("run", status=1))
    assert "the root no longer" in said and f'add "localhost:{port}" to sandbox.allow_hosts' in said
    assert campaign.calls() == calls

    campaign.configure(sandbox={"allow_hosts": [f"localhost:{port}"]})
    campaign.cli("run")
    assert git(campaign.repo, "show", "loreleyd/test/best:value.txt") == "2"


def test_setup_has_the_network_and_a_job_shows_what_the_others_were_kept_from(project, port):
    campaign = project(
        campaign={"setup": [*PYTHON, "-c", connecting(port)]},
        coding=f"{' '.join(PYTHON)} -c '{connecting(port)}'; {INCREMENT}",
        evaluate=f"try: {connecting(port)}\nexcept OSError: pass\n{SCORE}",
        sandbox=AUTO,
    )

    campaign.cli("run")

    [job] = campaign.json("jobs", "list")
    said = words(campaign.cli("jobs", "show", job["id"]))
    for who in ("agent", "evaluator"):
        assert f"The sandbox kept the {who} from localhost:{port}" in said
    assert campaign.json("status")["blocked_hosts"] == [f"localhost:{port}"]


@pytest.mark.parametrize("evaluator", ["plugin", "measured step"])
def test_a_candidate_that_takes_too_much_memory_is_reworked(project, evaluator):
    greedy = 'import time; held = b"x" * 300 * 2**20; time.sleep(20)'
    step = {"kind": "benchmark", "command": ["sh", "bench.sh"], "measure": ["seconds"]}
    steps = [step | {"same_output": False}]
    bench = f"{' '.join(PYTHON)} main.py && echo METRIC score=$(cat value.txt)"
    campaign = project(
        files={"value.txt": "0\n", "main.py": "", "bench.sh": bench},
        coding=f"""
            echo 1 > value.txt; echo > main.py
            [ $LORELEYD_ATTEMPT = 2 ] || echo '{greedy}' > main.py
        """,
        evaluate=f"exec((context.worktree / 'main.py').read_text())\n{SCORE}",
        evaluator={} if evaluator == "plugin" else {"plugin": None, "steps": steps},
        sandbox=AUTO | {"memory_mb": 150},
    )

    campaign.cli("run")

    [job] = campaign.json("jobs", "list")
    assert [attempt["outcome"] for attempt in job["attempts"]] == ["candidate_failed", "passed"]
    assert "used more than 150 MB of memory" in campaign.prompt(job["id"], attempt=2)


def test_without_bubblewrap_a_users_campaign_is_refused(project, tmp_path):
    campaign = project(sandbox=AUTO)
    write_files(tmp_path, {"bin/bwrap": "#!/bin/sh\necho No namespaces >&2; exit 1"})
    env = {"PATH": f"{tmp_path}/bin:/usr/bin:/bin"}
    for command in ("doctor", "run"):
        assert "cannot be confined" in words(campaign.cli(command, status=1, env=env))
    assert campaign.calls() == []
