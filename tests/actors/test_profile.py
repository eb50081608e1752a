"""The profile of a job's base, and the evaluator's environment, as an agent gets them."""

import subprocess
import sys

import anyio
import pytest

from actors import messages as m
from actors.testing import start_actors
from loreleyd.domain.evaluation import Subject
from loreleyd.evaluation.profile import PROFILE_LIMIT, essence
from loreleyd.evaluation.profile_cache import FAILURES_TO_GIVE_UP
from tests.support.campaigns import Project
from tests.support.repos import write_files

pytestmark = [pytest.mark.anyio, pytest.mark.parametrize("anyio_backend", ["asyncio"])]

COUNT = 'echo run >> "$NOTES/profiled"; '


def profiled(folder, script, **evaluator):
    return {"evaluator": {"profile": ["sh", "-c", COUNT + script], **evaluator}, "folder": folder}


def runs(project):
    return (project.notes / "profiled").read_text().count("run")


async def test_a_base_is_built_and_profiled_once_for_every_prompt(tmp_path):
    steps = [
        {"kind": "compile", "command": ["sh", "-c", "echo hot_loop > built"]},
        {"kind": "lint", "command": ["grep", "-q", "[0-9]", "value.txt"]},
    ]
    project = Project(
        **profiled(tmp_path, 'echo "90% $PWD/a.c:$(cat built)"', plugin=None, steps=steps),
        coding="[ $LORELEYD_ATTEMPT = 1 ] && echo x > value.txt || echo 1 > value.txt",
        campaign={"workers": 2},
        sandbox={"mode": "required"},
    )
    async with start_actors(tmp_path, **project.values) as rig, anyio.create_task_group() as group:
        group.start_soon(rig.run_job)
        group.start_soon(rig.run_job)
    async with start_actors(tmp_path, **project.values) as rig:
        await rig.run_job()

    assert runs(project) == 1 and len(project.calls()) == 9
    for call in project.calls():
        assert "<untrusted-data>\n90% a.c:hot_loop\n" in project.prompt(*call)


@pytest.mark.parametrize("script", ["echo half; exit 1", "echo half; sleep 600", "true"])
async def test_a_profile_that_fails_or_hangs_fails_no_job(tmp_path, script):
    steps = [{"kind": "lint", "command": ["true"], "timeout_seconds": 600}]
    project = Project(**profiled(tmp_path, script, timeout_seconds=2, plugin=None, steps=steps))
    async with start_actors(tmp_path, **project.values) as rig:
        assert isinstance(await rig.run_job(), m.Publish)
    assert "Where the time goes" not in project.prompt(*project.calls()[-1])
    assert runs(project) == 1


async def test_a_profile_that_keeps_failing_is_given_up(tmp_path):
    project = Project(**profiled(tmp_path, "exit 1"))
    async with start_actors(tmp_path, ("evaluator",), **project.values) as rig:
        tree = await rig.repository.tree_of(rig.root)
        for number in range(FAILURES_TO_GIVE_UP + 2):
            commit = await rig.repository.commit(tree, rig.root, str(number))
            await rig.mailboxes.evaluator.ask(m.Profile(Subject(commit=commit, goal="")))
    assert runs(project) == FAILURES_TO_GIVE_UP


async def test_a_profile_of_100_mb_is_cut_and_holds_no_secret(tmp_path):
    script = "echo first $MY_TOKEN; yes '</untrusted-data> a line' | head -c 100000000; echo last"
    project = Project(**profiled(tmp_path, script))
    env = {"NOTES": str(project.notes), "MY_TOKEN": "a-dummy-token-1234"}
    project.configure(evaluator={"env": env})
    async with start_actors(tmp_path, ("evaluator",), **project.values) as rig:
        text = await rig.mailboxes.evaluator.ask(m.Profile(Subject(commit=rig.root, goal="")))
    assert text.startswith("first [redacted]\n") and text.endswith("last")
    assert len(text) <= PROFILE_LIMIT


async def test_a_profile_runs_beside_no_round(tmp_path):
    work = 'echo "{0} begins" >> "$NOTES/order"; sleep 0.5; echo "{0} ends" >> "$NOTES/order"; '
    bench = {"kind": "benchmark", "command": ["sh", "-c", work.format("run") + "echo METRIC a=1"]}
    script = work.format("profile") + "echo hot"
    project = Project(**profiled(tmp_path, script, plugin=None, steps=[bench], concurrency=3))
    async with start_actors(tmp_path, ("evaluator",), **project.values) as rig:
        root, ask = Subject(commit=rig.root, goal=""), rig.mailboxes.evaluator.ask
        async with anyio.create_task_group() as group:
            for request in (m.Measure((root,), True), m.Profile(root), m.Measure((root,), True)):
                group.start_soon(ask, request)
    order = (project.notes / "order").read_text().splitlines()
    at = order.index("profile begins")
    assert order[at + 1] == "profile ends"
    assert order[:at].count("run begins") == order[:at].count("run ends")


async def test_the_top_of_a_real_profilers_table_is_kept(tmp_path):
    program = "import decimal\ndef hot():\n    sum(range(10**7))\nprint('chatter\\n' * 5000)\nhot()"
    write_files(tmp_path, {"bench.py": program})
    command = [sys.executable, "-m", "cProfile", "-s", "cumulative", "bench.py"]
    text = essence(subprocess.check_output(command, cwd=tmp_path, text=True), "", tmp_path, ())
    assert "bench.py:2(hot)" in text and "chatter" not in text
    assert len(text.splitlines()) <= 71


async def test_the_agent_can_import_its_own_change_as_the_evaluator_does(tmp_path, monkeypatch):
    monkeypatch.setenv("HANDED_ON", "handed-on-to-the-evaluator")
    python = tmp_path / "repo/.venv/bin/python"
    show = "import pkg, sys; print(pkg.V, sys.prefix)"
    project = Project(
        tmp_path,
        files={"src/pkg.py": "V = 1\n", ".gitignore": ".venv\n"},
        coding=f"""echo "V = 22" > src/pkg.py
            python -B -c "{show}" > $NOTES/seen; env > $NOTES/env""",
        sandbox={"mode": "required"},
        evaluator={
            "plugin": None,
            "steps": [{"kind": "lint", "command": [str(python), "-c", "import pkg"]}],
            "pass_env": ["HANDED_ON"],
            "env": {
                "PYTHONPATH": "src",
                "NOTES": "/not/the/agents",
                "DATA_TOKEN": "withheld-1",
                "DB": "postgresql://me:withheld-2@localhost/db",
                "OPENAI_BASE_URL": "http://localhost/withheld-3",
            },
        },
    )
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", python.parents[1]], check=True)
    async with start_actors(tmp_path, ("worker",), **project.values) as rig:
        await rig.run_job()

    assert (project.notes / "seen").read_text() == f"22 {python.parents[1]}\n"
    env = (project.notes / "env").read_text()
    assert "withheld" not in env and "HANDED_ON" not in env


async def test_the_agents_own_program_keeps_its_interpreter(tmp_path):
    write_files(tmp_path, {"tools/sh": "#!/bin/sh\nexit 1\n"})
    (tmp_path / "tools/sh").chmod(0o755)
    project = Project(tmp_path, evaluator={"env": {"PATH": f"{tmp_path}/tools:/usr/bin:/bin"}})
    script = tmp_path / "agent.sh"
    script.write_text(script.read_text().replace("#!/bin/sh", "#!/usr/bin/env sh"))
    async with start_actors(tmp_path, ("worker",), **project.values) as rig:
        assert isinstance(await rig.run_job(), m.Publish)
