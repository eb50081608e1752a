"""`loreleyd-check`, called by a real agent process, with the real gate and evaluator."""

import json
import subprocess

import anyio
import pytest
import trio
import trio.testing
from msgspec.structs import replace

from actors import messages as m
from actors.testing import start_actors
from loreleyd.agents.check.desk import Answer, Desk, Task
from loreleyd.domain.evaluation import Evaluation
from loreleyd.git.scope import ScopeReport
from loreleyd.system.background import running
from tests.actors.test_paid_work import HANG, hanging
from tests.actors.test_rework import attempts
from tests.support.campaigns import Project
from tests.support.repos import git

pytestmark = pytest.mark.anyio

CHECK = 'loreleyd-check --json >> "$NOTES/answers"; echo $? >> "$NOTES/exits"; '
TEST = """cat value.txt >> "$NOTES/tested"
    grep -q "^-*[0-9]*$" value.txt || { echo no number; exit 1; }"""
BENCH = "echo METRIC score=$(cat value.txt)"
CONFINED = {"mode": "required"}


@pytest.fixture
def anyio_backend():
    return "asyncio"


def trying(*values):
    return "".join(f"echo {value} > value.txt; {CHECK}" for value in values)


def project_of(folder, coding, *, bench=BENCH, evaluator=None, **sections):
    steps = [
        {"kind": "lint", "command": ["sh", "-c", TEST]},
        {"kind": "benchmark", "command": ["sh", "-c", bench]},
    ]
    evaluator = {"plugin": None, "steps": steps, **(evaluator or {})}
    sections = {"files": {"value.txt": "10\n"}, "rework": {"enabled": False}, **sections}
    return Project(folder, coding=coding, evaluator=evaluator, **sections)


async def run_job(project, **known):
    scores = {"base_metrics": {"score": 10.0}, "baseline_metrics": {"score": 10.0}}
    async with start_actors(project.folder, **project.values) as rig:
        return rig, await rig.run_job(brief=replace(project.settings.brief, **scores, **known))


def run_until_time_is_up(project, *, check_seconds=0):
    """Each check takes `check_seconds` more. Once the agent hangs, 200 seconds pass."""
    clock = trio.testing.MockClock(rate=1)

    async def lose_time():
        await hanging(project)
        clock.jump(200)

    async def pass_the_gate(_):
        clock.jump(check_seconds)
        await anyio.sleep(0.1)
        return ScopeReport()

    async def scenario():
        async with (
            start_actors(project.folder, ("worker", "evaluator"), **project.values) as rig,
            running(lose_time),
        ):
            rig.scope_gate.replies[m.CheckScope] = pass_the_gate
            return rig, await rig.run_job()

    return trio.run(scenario, clock=clock)


def noted(project, name):
    return (project.notes / name).read_text().splitlines()


def answers(project):
    return [json.loads(line) for line in noted(project, "answers")]


def published(rig, ending, path="value.txt"):
    assert isinstance(ending, m.Publish), ending
    return git(rig.repository.path, "show", f"{ending.evidence.attempt.draft.commit}:{path}")


async def test_an_agent_in_the_sandbox_tries_variants_and_its_pick_is_tested_once(tmp_path):
    coding = trying("broken", 12, 15) + 'loreleyd-check > "$NOTES/words"; echo "Use 15"'
    project = project_of(
        tmp_path, coding, sandbox=CONFINED, planning="! command -v loreleyd-check && echo A plan"
    )
    rig, ending = await run_job(project)

    failed, small, large = answers(project)
    assert list(failed) == ["passed", "summary", "gain", "interval", "checks_left"]
    assert (failed["passed"], failed["gain"]) == (False, None) and "no number" in failed["summary"]
    assert (small["gain"], small["checks_left"]) == (2, 6)
    assert (large["passed"], large["gain"], large["interval"]) == (True, 5, [5, 5])
    assert noted(project, "exits") == ["1", "0", "0"]
    assert noted(project, "words")[1:] == [
        "`score`: 50% better than the base's 10.",
        "Checks left: 5",
    ]
    assert published(rig, ending) == "15"
    assert noted(project, "tested") == ["10", "broken", "12", "15"]
    assert ending.evidence.measured.metrics == {"score": 15}
    assert ending.evidence.attempt.draft.report == "Use 15"
    job = ending.lease.job_id
    assert "You have 8 checks" in project.prompt(job)
    assert "loreleyd-check" not in project.prompt(job, "planning")


@pytest.mark.parametrize(
    ("then", "kept", "is_replaced"),
    [
        ("echo 11 > value.txt", "15", True),
        ("echo broken > value.txt", "15", True),
        ("git checkout -q value.txt", "15", True),
        ("git checkout -q value.txt; exit 3", "15", True),
        ("echo broken > value.txt; exit 75", "15", True),
        ("echo 20 > value.txt", "20", False),
        ("echo 20 > value.txt; exit 3", "20", False),
    ],
)
async def test_the_best_tree_is_kept(tmp_path, then, kept, is_replaced):
    project = project_of(tmp_path, trying(15, 12) + then)
    rig, ending = await run_job(project)

    assert published(rig, ending) == kept
    assert noted(project, "tested").count(kept) == 1
    assert ("passed check 1" in str(ending.evidence.attempt.evaluation.warnings)) == is_replaced
    assert [call[1] for call in project.calls()] == ["planning", "coding"]


async def test_the_best_tree_is_handed_in_when_the_run_is_stopped(tmp_path):
    project = project_of(tmp_path, f"{trying(15, 12)} echo half > value.txt; {HANG}")
    async with start_actors(tmp_path, **project.values) as rig:
        rig.scheduler.replies[m.Hold] = lambda _: hanging(project)
        with pytest.raises(AssertionError, match="interrupted"):
            await rig.run_job()

    [edit] = [request.leftover.edit for request in rig.scheduler.requests(m.HandIn)]
    assert b"+15" in edit.patch and not edit.draft.unfinished


def test_a_tree_that_passed_before_the_rework_deadline_is_published(tmp_path):
    coding = attempts("echo broken > value.txt", f"{trying(15)} echo half > value.txt; {HANG}")
    project = project_of(tmp_path, coding, rework={"max_seconds": 100})
    rig, ending = run_until_time_is_up(project, check_seconds=1000)

    assert published(rig, ending) == "15" and ending.evidence.attempt.number == 2
    assert noted(project, "tested") == ["10", "broken", "15"]
    assert len(rig.scheduler.requests(m.HandIn)) == 1  # which charges the call


async def test_a_loss_that_the_agent_undid_is_not_brought_back(tmp_path):
    _, ending = await run_job(project_of(tmp_path, trying(5) + "git checkout -q value.txt"))
    assert ending.failure.reason == "no_change"


async def test_checks_in_a_loop_or_in_parallel_are_bounded(tmp_path):
    parallel = f"echo 11 > value.txt; for i in 1 2 3 4 5; do ({CHECK}) & done; wait; "
    coding = CHECK + parallel + trying(12, 13, 14, 12)
    project = project_of(tmp_path, coding, evaluator={"max_checks": 2})
    rig, ending = await run_job(project)

    assert [(each["passed"], each["checks_left"]) for each in answers(project)] == [
        (False, 2),
        *[(True, 1)] * 5,
        *[(True, 0), (False, 0), (False, 0), (True, 0)],
    ]
    assert noted(project, "tested") == ["10", "11", "12"]
    assert published(rig, ending) == "12"


async def test_a_check_sees_the_files_as_the_attempt_will(tmp_path):
    files = {
        "value.txt": "10\n",
        "old.txt": "old\n",
        "dos.txt": "a\r\nb\r\n",
        ".gitignore": "ignored\n",
    }
    coding = (
        "rm old.txt; printf 'a\\r\\nc\\r\\n' > dos.txt; printf '\\0\\1' > 'é b'; chmod +x 'é b';"
        "ln -s value.txt link; touch ignored; mkdir env; touch env/pyvenv.cfg; rm -rf .git;"
    )
    project = project_of(tmp_path, coding + trying(11), files=files)
    rig, ending = await run_job(project)

    assert published(rig, ending, "link") == "value.txt"
    assert noted(project, "tested") == ["10", "11"]


async def test_scope_and_secrets_are_checked_before_the_evaluator(tmp_path):
    key = "a-dummy-key-of-the-agent-1234"
    coding = f"""touch guarded; {CHECK} rm guarded
        echo $MY_API_KEY > k; {CHECK} rm k; echo 11 > value.txt"""
    project = project_of(tmp_path, coding, scope={"protected": ["guarded"]})
    project.configure(agent={"env": {"NOTES": str(project.notes), "MY_API_KEY": key}})
    rig, ending = await run_job(project)

    guarded, leaked = answers(project)
    assert "out of scope: guarded" in guarded["summary"] and "held a secret" in leaked["summary"]
    assert published(rig, ending) == "11" and noted(project, "tested") == ["10", "11"]
    stored = ["git", "-C", rig.repository.path, "cat-file", "--batch-all-objects", "--batch"]
    assert key.encode() not in subprocess.check_output(stored)


async def test_a_noisy_gain_comes_from_rounds_beside_the_base(tmp_path):
    bench = """echo >> "$NOTES/runs"
        echo METRIC score=$(( $(cat value.txt) * 100 + $(wc -l < "$NOTES/runs") % 3 ))"""
    project = project_of(tmp_path, trying(12), bench=bench)
    await run_job(project, noisy=("score",))

    [answer] = answers(project)
    low, high = answer["interval"]
    assert 1.9 < low < answer["gain"] < high < 2.1
    assert noted(project, "tested") == ["10", "12"]


def test_waiting_for_a_check_is_not_the_agents_time_but_its_own_work_is(tmp_path):
    project = project_of(tmp_path, trying(12) + HANG, agent={"timeout_seconds": 100})
    rig, ending = run_until_time_is_up(project, check_seconds=1000)

    assert answers(project)[0]["passed"] and published(rig, ending) == "12"
    assert "timed out after 100 s" in str(ending.evidence.attempt.evaluation.warnings)


async def test_a_check_ends_with_its_call_and_trouble_fails_no_job(tmp_path):
    waiting = 'until [ -e "$NOTES/asked" ]; do sleep 0.1; done'
    project = project_of(tmp_path, f"{trying(11)} echo 12 > value.txt; loreleyd-check & {waiting}")
    cancelled = anyio.Event()

    async def evaluate(request):
        number = len(rig.evaluator.requests(m.Evaluate))
        if number == 1:
            return Evaluation(outcome="evaluator_failed", summary="for people only")
        if number == 2:
            (project.notes / "asked").touch()
            try:
                await anyio.sleep_forever()
            finally:
                cancelled.set()
        return Evaluation(outcome="passed")

    async with start_actors(tmp_path, ("worker", "scope_gate"), **project.values) as rig:
        rig.evaluator.replies[m.Evaluate] = evaluate
        ending = await rig.run_job()

    [answer] = answers(project)
    assert "no result" in answer["summary"] and "people" not in answer["summary"]
    assert cancelled.is_set() and published(rig, ending) == "12"


async def test_a_check_after_its_job_has_ended_says_so(tmp_path):
    async def answer(patch):
        return Answer(passed=True, summary="", checks_left=1)

    desk = Desk(tmp_path / "desk", answer)
    task = Task(worktree="", start="", objects="", excluded=(), set_aside=(), folder_marks=())
    (tmp_path / "index").touch()
    async with desk.open(task, tmp_path / "index"):
        pass
    done = await anyio.run_process([desk.folder / "loreleyd-check"], check=False)
    assert (done.returncode, done.stdout) == (1, b"Nothing was checked: its job has ended\n")


async def test_with_no_checks_there_is_no_program(tmp_path):
    coding = "! command -v loreleyd-check && echo 11 > value.txt"
    project = project_of(tmp_path, coding, evaluator={"max_checks": 0})
    rig, ending = await run_job(project)
    assert published(rig, ending) == "11"
    assert "loreleyd-check" not in project.prompt(ending.lease.job_id)
