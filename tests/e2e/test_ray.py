"""Evaluation on a real Ray cluster: a head, and two nodes that share no files with the daemon."""

import contextlib
import json
import shutil
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path

import anyio
import pytest

from loreleyd.api.client import DaemonUnreachable, connect
from tests.support.campaigns import Project, wait_until
from tests.support.processes import processes_with
from tests.support.ray_cluster import ADDRESS, CLIENT_ADDRESS, HEAD, NODE_NOTES, Cluster
from tests.support.repos import commit_files, git, write_files

pytestmark = [pytest.mark.timeout(400), pytest.mark.xdist_group("one Ray cluster")]

# While the file `hold` is in its node's notes, a job's evaluation waits on a process that has left
# its session. Rounds belong to no job, and are not held.
EVALUATE = """
import json, subprocess, helper
from loreleyd import EvaluationArtifact
text = (context.worktree / "value.txt").read_text().strip()
if context.job_id and (NOTES / "hold").exists():
    script = 'touch "$NOTES/held"; sleep 300; true'
    subprocess.run(["setsid", "-w", "sh", "-c", script, (NOTES / "hold").read_text()])
if not text.isdigit():
    return EvalFail(kind="test", summary="no number", details=f"it holds {text}")
here = pathlib.Path(__file__).parent
seen = {
    "env": dict(os.environ),
    "key_length": len(os.environ["DATA_KEY"]),
    "files": sorted(str(path.relative_to(here)) for path in here.rglob("*") if path.is_file()),
    "history": subprocess.check_output(["git", "log", "--format=%H"], text=True).split(),
    "built": (context.worktree / "built/by-setup").read_text().strip(),
    "confined": not os.access("/etc", os.W_OK) and not os.access(here, os.W_OK),
}
pathlib.Path("seen.json").write_text(json.dumps(seen))
artifact = EvaluationArtifact(key="seen", kind="log", mime_type="text/plain", path="seen.json")
score = int(text) * helper.FACTOR * int((here / "data/weight").read_text())
return EvalPass(summary="a number", metrics={"score": score}, artifacts=[artifact])
"""
# Each call leaves a tree that has not been evaluated before; the very first leaves a bad one.
CODING = """
calls=$(grep -c coding "$NOTES/calls")
if [ "$calls" = 1 ]; then echo oops; else echo "$calls"; fi > value.txt
"""
SETUP = """
mkdir built; cp value.txt built/by-setup
if [ -d "$NOTES" ]; then pwd >> "$NOTES/setup"; fi
"""
SECRETS = {"DATA_KEY": "a-key-for-the-evaluator", "OPENAI_API_KEY": "a-key-for-the-agent"}


@pytest.fixture(scope="module")
def cluster():
    folder = Path(tempfile.mkdtemp(prefix="ray-", dir="/tmp"))  # short enough for a socket
    with Cluster(folder) as cluster:
        cluster.add_node("one")
        cluster.add_node("two")
        cluster.wait_until_started()
        yield cluster
    shutil.rmtree(folder)


@pytest.fixture
def marker():
    return f"evaluator-{uuid.uuid4()}"


def run_inside(cluster, project, *words):
    argv = [*cluster.inside(), *project.argv(*words)]
    return subprocess.run(argv, capture_output=True, text=True, stdin=subprocess.DEVNULL)


@pytest.mark.anyio
async def test_a_campaign_is_evaluated_cancelled_and_outlives_a_node(cluster, project, marker):
    project = project(coding=CODING, evaluate=EVALUATE)
    git(project.repo, "commit", "--allow-empty", "-m", "The root, which has a parent")
    root = git(project.repo, "rev-parse", "HEAD")
    write_files(project.folder, {"helper.py": "FACTOR = 2", "data/weight": "10", "data/.env": ""})
    project.configure(
        campaign={"setup": ["sh", "-c", SETUP], "keep": ["built"]},
        evaluator={
            "ray": {"address": ADDRESS, "num_cpus": 1, "num_gpus": 1, "files": ["data"]},
            "env": {"NOTES": NODE_NOTES},
            "pass_env": ["DATA_KEY"],
        },
        sandbox={"mode": "required", "writable": [project.notes, NODE_NOTES]},
        admin={"socket": cluster.folder / "admin.sock"},
    )
    notes = {name: cluster.notes(name) for name in cluster.nodes}

    async def ended(number):
        while True:
            assert daemon.poll() is None, (project.folder / "daemon.log").read_text()
            with contextlib.suppress(DaemonUnreachable):  # until it has checked the cluster
                jobs = await client.jobs()
                if len(jobs) >= number and jobs[number - 1].finished_at:
                    return await client.job(jobs[number - 1].id)
            await anyio.sleep(0.1)

    async def start_a_job_that_hangs():
        """Returns it, and the node that it hangs on."""
        for folder in notes.values():
            write_files(folder, {"hold": marker, "held": None})
        job = await client.submit("Once more.")
        [node] = wait_until(lambda: [n for n in notes if (notes[n] / "held").exists()], 200)
        for folder in notes.values():
            (folder / "hold").unlink()
        assert processes_with(marker)
        return job, node

    with project.daemon(wrap=cluster.inside(**SECRETS)) as daemon:
        async with connect(project.settings.socket) as client:
            job = await ended(1)
            assert [attempt.outcome for attempt in job.attempts] == ["candidate_failed", "passed"]
            assert "it holds oops" in project.prompt(job.id, attempt=2)
            assert job.metrics == {"score": 40}
            seen = json.loads(await client.artifact(job.id, "seen"))
            assert seen["files"] == ["data/weight", "evaluate.py", "helper.py"]
            assert seen["history"] == [job.result_commit, root]
            assert seen["built"] == "0"
            assert seen["confined"]
            assert seen["env"]["CUDA_VISIBLE_DEVICES"] == "0"
            assert seen["env"]["DATA_KEY"] == "[redacted]"
            assert seen["key_length"] == len(SECRETS["DATA_KEY"])
            assert not {"OPENAI_API_KEY", "RAY_AUTH_TOKEN"} & set(seen["env"])
            # Set-up ran once in each checkout that the three evaluations used.
            setups = [file.read_text().split() for file in cluster.folder.glob("notes-*/setup")]
            assert setups and all(len(set(places)) == len(places) for places in setups)
            daemons = processes_with(project.file)
            assert not any("_raylet" in Path(f"/proc/{pid}/maps").read_text() for pid in daemons)

            job, _ = await start_a_job_that_hangs()
            await client.act_on_job(job.id, "cancel")
            wait_until(lambda: not processes_with("loreleyd.evaluation.ray.driver"))
            assert processes_with(marker) == []
            assert (await ended(2)).status == "cancelled"

            _, node = await start_a_job_that_hangs()
            cluster.lose(node)
            [attempt] = (await ended(3)).attempts
            assert attempt.outcome == "passed"
            assert "The Ray node was lost" in attempt.warnings[0]

            await start_a_job_that_hangs()
            daemon.kill()
            wait_until(lambda: not processes_with(marker))


def test_a_time_limit_ends_a_step_that_was_sent_through_rays_client(cluster, tmp_path, marker):
    project = Project(tmp_path)
    write_files(tmp_path, {"bench.sh": '#!/bin/sh\necho "on $(cat value.txt)"; sleep 300; true\n'})
    project.configure(
        evaluator={
            "plugin": None,
            "steps": [{"kind": "benchmark", "command": [tmp_path / "bench.sh", marker]}],
            "timeout_seconds": 2,
            "ray": {"address": CLIENT_ADDRESS, "files": ["bench.sh"]},
        }
    )

    result = json.loads(run_inside(cluster, project, "evaluate", "--json").stdout)

    assert result["outcome"] == "infrastructure_failed"
    assert "timed out after 2 s" in result["summary"]
    assert result["details"].strip() == "on 0"
    assert processes_with(marker) == []


def test_a_node_measures_a_step_and_compares_its_output(cluster, tmp_path):
    main = "print(len(b'x' * {megabytes} * 2**20) > 0)"
    project = Project(tmp_path, files={"main.py": main.format(megabytes=200)})
    step = {
        "kind": "benchmark",
        "command": [sys.executable, "main.py"],
        "measure": ["seconds", "cpu_seconds", "peak_mb"],
    }
    project.configure(
        objectives=[{"name": "peak_mb", "direction": "min"}],
        evaluator={"plugin": None, "steps": [step], "ray": {"address": ADDRESS}},
        campaign={"root": project.root},
        sandbox={"mode": "required", "writable": None},
    )

    def evaluate(source):
        commit = commit_files(project.repo, {"main.py": source})
        return json.loads(run_inside(cluster, project, "evaluate", commit, "--json").stdout)

    metrics = evaluate(main.format(megabytes=100))["metrics"]
    assert 100 < metrics["peak_mb"] < 150
    assert metrics["seconds"] > 0 and metrics["cpu_seconds"] > 0
    wrong = evaluate("print(False)")
    assert (wrong["outcome"], wrong["failure_kind"]) == ("candidate_failed", "validation")
    assert "-True\n+False" in wrong["details"]


@pytest.mark.parametrize(
    ("ray", "message"),
    [
        ({"address": f"{HEAD}:6380"}, f"The Ray cluster at {HEAD}:6380 cannot be reached"),
        ({"address": ADDRESS, "num_gpus": 8, "wait_seconds": 0.5}, "had 1 CPUs and 8 GPUs free"),
    ],
)
def test_no_agent_is_paid_while_the_cluster_cannot_evaluate(cluster, project, ray, message):
    project = project(evaluator={"ray": ray})

    finished = run_inside(cluster, project, "run")

    assert finished.returncode == 1
    assert message in finished.stderr.splitlines()[-1] and "Traceback" not in finished.stderr
    assert project.calls() == []


def test_nodes_that_lack_loreleyd_are_named_as_the_cause(cluster, tmp_path, request):
    for name in cluster.nodes:
        stand_in = cluster.notes(name) / "loreleyd.py"
        stand_in.write_text("raise ModuleNotFoundError('No module named loreleyd')")
        request.addfinalizer(stand_in.unlink)
    project = Project(tmp_path, evaluator={"ray": {"address": ADDRESS}})

    finished = run_inside(cluster, project, "evaluate")

    assert finished.returncode == 2
    assert finished.stderr.endswith(
        "install it beside Ray on every node (ModuleNotFoundError: No module named loreleyd).\n"
    )
