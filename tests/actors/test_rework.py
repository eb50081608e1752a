"""The attempt loop, with a real agent process, gate and evaluator, and no database."""

import uuid

import anyio
import pytest
import trio
import trio.testing

from actors import messages as m
from actors.testing import start_actors
from loreleyd.domain.attempt import Progress
from loreleyd.evaluation.capsule import rejection
from loreleyd.system.background import running
from tests.support.campaigns import SCORE, Project
from tests.support.processes import processes_with
from tests.support.repos import git

pytestmark = pytest.mark.anyio
on_asyncio = pytest.mark.parametrize("anyio_backend", ["asyncio"])

BREAK = "echo broken$LORELEYD_ATTEMPT > value.txt"
STUBBORN = "trap '' TERM; setsid sh -c 'sleep 600; :' {marker} & wait"


def attempts(first, second):
    return f'if [ "$LORELEYD_ATTEMPT" = 1 ]; then {first}; else {second}; fi'


async def run_job(project):
    async with start_actors(project.folder, **project.values) as rig:
        return rig, await rig.run_job()


async def files_of(rig, commit):
    return [change.path for change in await rig.repository.changes(None, commit)]


async def test_a_failure_is_reworked_once_and_the_pass_is_published(tmp_path):
    mend = 'git status --short > "$NOTES/status"; cat value.txt > "$NOTES/seen"; echo 7 > value.txt'
    project = Project(
        tmp_path,
        planning="echo junk > planned.txt; echo 'Use a seven'",
        coding=attempts(f"{BREAK}; echo new > new.txt; git add -A; git commit -qm mine", mend),
        evaluate='(context.worktree / "litter.txt").write_text("x")' + SCORE,
    )
    rig, ending = await run_job(project)

    assert isinstance(ending, m.Publish)
    passed, job = ending.evidence.attempt, ending.lease.job_id
    assert (passed.number, passed.evaluation.metrics) == (2, {"score": 7})
    assert [call[1:] for call in project.calls()] == [
        ("planning", "1"),
        ("coding", "1"),
        ("coding", "2"),
    ]
    [failed] = rig.scheduler.requests(m.SaveAttempt)
    prompt = project.prompt(job, attempt=2)
    assert failed.evidence.attempt.evaluation.capsule.text in prompt
    assert all(part in prompt for part in ("Use a seven", "it holds broken1", "new.txt"))
    # The failed change is dirty on the base, with nothing that planning or the evaluator wrote.
    assert (project.notes / "seen").read_text() == "broken1\n"
    assert (project.notes / "status").read_text().split()[1::2] == ["new.txt", "value.txt"]
    assert await files_of(rig, passed.draft.commit) == ["new.txt", "value.txt"]
    assert git(rig.repository.path, "log", "--format=%P", "-1", passed.draft.commit) == rig.root


@on_asyncio
@pytest.mark.parametrize(
    ("options", "reason", "passes", "decision"),
    [
        ({}, "candidate_failed", 2, "max_attempts (1) is spent"),
        ({"evaluate": "raise RuntimeError('no disk')"}, "evaluator_failed", 1, "not the candidate"),
        ({"coding": "true"}, "no_change", 1, "not in rework.failure_kinds"),
        ({"coding": attempts(BREAK, "true")}, "candidate_failed", 2, "changed nothing"),
        ({"scope": {"protected": ["value.txt"]}}, "scope_violation", 1, "not in"),
    ],
)
async def test_what_ends_a_job_without_a_candidate(tmp_path, options, reason, passes, decision):
    project = Project(tmp_path, **{"coding": BREAK, **options})
    rig, ending = await run_job(project)
    assert (ending.failure.reason, len(project.calls()) - 1) == (reason, passes)
    assert decision in ending.evidence.attempt.decision
    assert not rig.publisher.received


@on_asyncio
async def test_the_gate_checks_every_attempt_over_the_whole_diff(tmp_path):
    project = Project(
        tmp_path,
        coding=attempts(BREAK, "echo 1 > value.txt; mkdir tests; echo x > tests/test.py"),
        evaluate='print(1, file=open(NOTES / "evaluations", "a"))' + SCORE,
        scope={"protected": ["tests/"]},
    )
    _, ending = await run_job(project)
    assert (ending.failure.reason, ending.evidence.attempt.number) == ("scope_violation", 2)
    assert "tests/test.py" in ending.failure.summary
    assert (project.notes / "evaluations").read_text() == "1\n1\n"  # a failed test is confirmed


@on_asyncio
async def test_scope_and_no_change_are_reworked_on_request(tmp_path):
    coding = """case $LORELEYD_ATTEMPT in
        1) ;; 2) echo 1 > value.txt; echo x > secret ;; 3) rm secret ;; esac"""
    rework = {"failure_kinds": ["scope", "no_change"], "max_attempts": 2}
    project = Project(tmp_path, coding=coding, rework=rework, scope={"editable": ["value.txt"]})
    _, ending = await run_job(project)
    assert isinstance(ending, m.Publish)
    assert "secret" in project.prompt(ending.lease.job_id, attempt=3)


@on_asyncio
@pytest.mark.parametrize("target", ["loreleyd.toml", "judge/evaluate.py", "check.sh"])
async def test_the_campaigns_own_files_are_always_protected(tmp_path, target):
    files = {"loreleyd.toml": "", "judge/evaluate.py": "", "check.sh": "#!/bin/sh\n"}
    project = Project(tmp_path, files=files, coding=f"echo '#' >> {target}")
    by_steps = {"steps": [{"kind": "test", "command": ["./check.sh"]}]}
    values = project.values | {
        "campaign": {"goal": "Cheat.", "state_dir": tmp_path / "state"},
        "agent": {**project.values["agent"], "command": [str(tmp_path / "agent.sh")]},
        "evaluator": by_steps if target == "check.sh" else {"plugin": "judge/evaluate.py:plugin"},
    }
    async with start_actors(project.repo, **values) as rig:
        assert (await rig.run_job()).failure.reason == "scope_violation"


@on_asyncio
async def test_a_change_of_too_many_files_is_neither_stored_nor_reworked(tmp_path):
    project = Project(
        tmp_path,
        files={"value.txt": "0\n", "other.txt": "0\n"},
        coding="echo 10 | tee value.txt other.txt",
        scope={"max_files": 1},
        rework={"failure_kinds": ["scope"]},
    )
    rig, ending = await run_job(project)
    assert (ending.failure.reason, ending.evidence.patch) == ("scope_violation", b"")
    assert [request.edit.pack for request in rig.scheduler.requests(m.SaveDraft)] == [None]


@pytest.mark.parametrize("during", ["coding", "evaluation"])
async def test_the_deadline_ends_work_in_flight_and_leaves_no_process(tmp_path, during):
    marker, budget = uuid.uuid4(), 2
    hang = f'touch "$NOTES/hanging"; {STUBBORN.format(marker=marker)}'
    project = Project(
        tmp_path,
        coding=attempts(BREAK, hang if during == "coding" else "echo hang > value.txt"),
        evaluate=f'if open("value.txt").read() == "hang\\n": os.system({hang!r})' + SCORE,
        rework={"max_seconds": budget},
    )
    async with start_actors(tmp_path, **project.values) as rig:
        began = []
        rig.scheduler.replies[m.SaveAttempt] = lambda _: began.append(anyio.current_time())
        ending = await rig.run_job()
        assert anyio.current_time() - began[0] < budget + 3
    assert ending.failure.reason == "rework_deadline"
    assert (project.notes / "hanging").exists()
    assert not processes_with(marker)
    assert len(rig.scheduler.requests(m.Settle) + rig.scheduler.requests(m.HandIn)) == 3


@pytest.mark.parametrize("anyio_backend", [None])
def test_the_default_deadline_is_1800_seconds_on_a_mock_clock(tmp_path, anyio_backend):
    project, clock = Project(tmp_path, coding=BREAK), trio.testing.MockClock()

    async def scenario():
        async with start_actors(tmp_path, ["worker"], **project.values) as rig:

            async def evaluate(_):
                if len(rig.evaluator.received) == 1:
                    clock.jump(5000)  # the first attempt does not count
                    return rejection(stage="evaluation", kind="test", summary="it fails")
                return await anyio.sleep_forever()

            rig.evaluator.replies[m.Evaluate] = evaluate
            async with running(rig.run_job):
                await rig.evaluator.wait_for(m.Evaluate, 2)
                clock.jump(1799)
                await anyio.wait_all_tasks_blocked()
                assert not rig.scheduler.requests(m.Fail)
                clock.jump(1)
                return await rig.scheduler.wait_for(m.Fail)

    assert trio.run(scenario, clock=clock).failure.reason == "rework_deadline"


@on_asyncio
async def test_a_checkpoint_resumes_elsewhere_with_its_attempts_and_deadline(tmp_path):
    project = Project(tmp_path, coding=attempts(BREAK, "sed -i s/broken/4/ value.txt"))
    rig, _ = await run_job(project)
    first_draft = rig.scheduler.requests(m.SaveDraft)[0]
    failed = rig.scheduler.requests(m.SaveAttempt)[0].evidence.attempt
    (project.notes / "calls").unlink()

    project.configure(campaign={"state_dir": "another host"})
    async with start_actors(tmp_path, **project.values) as rig:
        progress = Progress(plan="A plan", attempts=(failed,), rework_seconds_left=600)
        ending = await rig.run_job(progress=progress, pack=first_draft.edit.pack)
    assert ending.evidence.attempt.evaluation.metrics == {"score": 41}
    assert [call[1:] for call in project.calls()] == [("coding", "2")]
    assert 500 < rig.scheduler.requests(m.SaveDraft)[0].rework_seconds_left < 600
