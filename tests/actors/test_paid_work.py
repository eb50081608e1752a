"""What becomes of an edit when its call or its job does not end as it should."""

import contextlib
import shutil

import anyio
import pytest
import trio
import trio.testing
from msgspec.structs import replace
from structlog.testing import capture_logs

from actors import messages as m
from actors.testing import start_actors
from actors.worker.paid_calls import hand_in
from loreleyd.domain.attempt import Progress
from loreleyd.evaluation.host_lock import HostLock
from loreleyd.system.background import running
from tests.actors.test_rework import BREAK, attempts, files_of, run_job
from tests.support.campaigns import Project

pytestmark = pytest.mark.anyio

EDIT = "echo 4 > value.txt"
HANG = 'touch "$NOTES/hanging"; sleep 600'
GO_ON = "sed -i s/4/42/ value.txt"


@pytest.fixture
def anyio_backend():
    return "asyncio"


def at_first(first, later):
    return f'if mkdir "$NOTES/once" 2> /dev/null; then {first}; else {later}; fi'


def score_of(ending):
    return ending.evidence.attempt.evaluation.metrics["score"]


async def hanging(project):
    while not (project.notes / "hanging").exists():
        await anyio.sleep(0.05)


@pytest.mark.parametrize(("ending", "said"), [("exit 1", "status 1"), (HANG, "timed out")])
async def test_what_a_failed_agent_left_is_evaluated(tmp_path, ending, said):
    project = Project(tmp_path, coding=f"{EDIT}; {ending}", agent={"timeout_seconds": 3})
    _, ending = await run_job(project)
    assert isinstance(ending, m.Publish) and score_of(ending) == 4
    assert said in ending.evidence.attempt.evaluation.warnings[0]
    assert len(project.calls()) == 2


async def test_an_agent_that_fails_and_leaves_nothing_fails_its_job(tmp_path):
    _, ending = await run_job(Project(tmp_path, coding="exit 1"))
    assert ending.failure.reason == "agent_failed"


async def test_after_a_usage_limit_the_agent_goes_on_from_its_files_and_is_told(tmp_path):
    project = Project(tmp_path, coding=at_first(f"{EDIT}; exit 75", GO_ON))
    rig, ending = await run_job(project)
    assert (score_of(ending), ending.evidence.attempt.number) == (42, 1)
    assert "You were interrupted" in project.prompt(ending.lease.job_id)
    assert [r.edit.draft.unfinished for r in rig.scheduler.requests(m.SaveDraft)] == [True, False]


async def test_a_call_that_passes_the_cap_is_stopped_and_its_edit_kept(tmp_path):
    usage = """echo '{"cost_usd": 9}' > "$LORELEYD_USAGE_FILE\""""
    project = Project(tmp_path, coding=f"{EDIT}; {usage}; {HANG}")
    async with start_actors(tmp_path, **project.values) as rig:
        rig.scheduler.replies[m.ReportUsage] = lambda report: report.usage.cost_usd < 5
        rig.scheduler.replies[m.Reserve] = lambda _: "no room" if len(project.calls()) > 1 else None
        ending = await rig.run_job()
    assert (ending.reason, ending.needs_agent) == ("no room", True)
    settled = rig.scheduler.requests(m.Settle)[-1]
    assert (settled.reply.status, settled.usage.cost_usd) == ("capped", 9)
    assert b"+4" in rig.scheduler.requests(m.SaveDraft)[0].edit.patch


async def test_after_a_lost_lease_another_host_goes_on_from_the_files(tmp_path):
    project = Project(tmp_path, coding=at_first(f"{EDIT}; {HANG}", GO_ON))
    async with start_actors(tmp_path, **project.values) as rig:
        rig.scheduler.replies[m.Hold] = lambda _: hanging(project)
        with pytest.raises(AssertionError, match="interrupted"):
            await rig.run_job()
    [edit] = [request.leftover.edit for request in rig.scheduler.requests(m.HandIn)]

    project.configure(campaign={"state_dir": "another host"})
    async with start_actors(tmp_path, **project.values) as rig:
        progress = Progress(plan="A plan", draft=edit.draft)
        ending = await rig.run_job(progress=progress, pack=edit.pack)
    assert score_of(ending) == 42
    assert "You were interrupted" in project.prompt(ending.lease.job_id)


async def test_an_edit_that_the_deadline_cuts_off_is_handed_in_before_the_failure(tmp_path):
    coding = attempts(BREAK, f"{EDIT}; {HANG}")
    rig, ending = await run_job(Project(tmp_path, coding=coding, rework={"max_seconds": 3}))
    assert ending.failure.reason == "rework_deadline"
    handed_in, _ = rig.scheduler.requests(m.HandIn | m.Fail)
    assert b"+4" in handed_in.leftover.edit.patch


@pytest.mark.parametrize("anyio_backend", [None])
@pytest.mark.parametrize("waits_for", ["provider", "evaluator"])
def test_the_deadline_stands_still_while_the_job_waits(tmp_path, anyio_backend, waits_for):
    project, clock = Project(tmp_path, coding=attempts(BREAK, EDIT)), trio.testing.MockClock(rate=1)

    async def an_hour_passes():
        clock.jump(3600)
        await anyio.sleep(0.1)

    async def scenario():
        async with start_actors(tmp_path, **project.values) as rig:
            if waits_for == "provider":
                rig.scheduler.replies[m.Reserve] = lambda _: an_hour_passes()
                return await rig.run_job()

            async def take_the_evaluator():
                await rig.scheduler.wait_for(m.SaveAttempt)
                async with HostLock(tmp_path / "locks").alone():
                    is_taken.set()
                    with capture_logs() as logs:
                        while not any("waiting for" in line["event"] for line in logs):
                            await anyio.sleep(0.05)
                    await an_hour_passes()

            is_taken = anyio.Event()
            rig.scheduler.replies[m.SaveAttempt] = lambda _: is_taken.wait()
            async with running(take_the_evaluator):
                return await rig.run_job()

    assert score_of(trio.run(scenario, clock=clock)) == 4


async def test_by_products_are_left_out_and_named(tmp_path):
    litter = """truncate -s 60M perf.data; echo x > _debug.py; echo new > uv.lock
        mkdir -p env/bin; touch env/pyvenv.cfg; ln -s /usr/bin/python3 env/bin/python"""
    project = Project(
        tmp_path,
        files={"value.txt": "0\n", "uv.lock": "old\n"},
        coding=f"{litter}; {attempts(BREAK, EDIT)}; echo x > helper.py",
        scope={"protected": ["uv.lock"]},
    )
    rig, ending = await run_job(project)
    attempt = ending.evidence.attempt
    assert await files_of(rig, attempt.draft.commit) == ["helper.py", "uv.lock", "value.txt"]
    assert b"uv.lock" not in ending.evidence.patch
    names = "env/, _debug.py, perf.data, uv.lock"
    assert attempt.evaluation.warnings == (f"Left out as by-products: {names}",)
    assert names in project.prompt(ending.lease.job_id, attempt=2)


async def test_a_file_that_is_too_large_is_named_to_the_agent_and_the_diff_is_kept(tmp_path):
    coding = attempts(f"{EDIT}; truncate -s 60M input.bin", GO_ON)
    project = Project(tmp_path, coding=coding, rework={"failure_kinds": ["scope"]})
    _, ending = await run_job(project)
    assert score_of(ending) == 42
    assert "left out: input.bin" in project.prompt(ending.lease.job_id, attempt=2)


@pytest.mark.parametrize("name", ["coding.md.j2", "planning.md.j2"])
async def test_a_template_that_fails_only_on_real_values_halts_before_spending(tmp_path, name):
    project = Project(tmp_path, agent={"templates": "own"})
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / name).write_text("{{ goal }} {{ typo if 'Raise' in goal else '' }}")
    _, ending = await run_job(project)
    assert ending.halts and f"{name}, line 1" in ending.reason and "typo" in ending.reason
    assert not project.calls()


async def test_a_kept_change_is_evaluated_again_with_no_call(tmp_path):
    project = Project(tmp_path, coding=EDIT)
    async with start_actors(tmp_path, **project.values) as rig:
        await rig.run_job()
        edit = replace(rig.scheduler.requests(m.SaveDraft)[0].edit, pack=None)
        ending = await rig.run_job(kind="manual", continued=edit, only_evaluates=True)
    assert (score_of(ending), len(project.calls())) == (4, 2)


@pytest.mark.parametrize(("rest", "report"), [(HANG, None), ("echo Done", "Done")])
async def test_the_next_daemon_collects_what_a_killed_one_left(tmp_path, rest, report):
    project = Project(
        tmp_path,
        files={"value.txt": "0\n", "same.txt": "0\n", "gone.txt": "0\n"},
        coding=f"{EDIT}; rm gone.txt; echo x > new.txt; {rest}",
        scope={"max_files": 3},
    )

    async def copy_the_disk(request):
        if getattr(request, "call", None) and request.call.phase == "planning":
            return
        await (anyio.sleep(0) if report else hanging(project))
        shutil.copytree(tmp_path / "state", tmp_path / "killed", symlinks=True)

    async with start_actors(tmp_path, **project.values) as rig:
        rig.scheduler.replies[m.Settle if report else m.Hold] = copy_the_disk
        with contextlib.suppress(AssertionError):
            await rig.run_job()

    project.configure(campaign={"state_dir": "killed"})
    async with start_actors(tmp_path, [], **project.values) as rig:
        await rig.journal.collect_after_crash()
        await hand_in(rig.journal, rig.mailboxes.scheduler)
        [left] = [request.leftover for request in rig.scheduler.requests(m.HandIn)]
        changes = await rig.repository.changes(rig.root, left.edit.draft.tree)
    assert [change.path for change in changes] == ["gone.txt", "new.txt", "value.txt"]
    assert (left.reply and left.reply.report, left.edit.draft.unfinished) == (report, not report)
    assert not list((tmp_path / "killed/calls").iterdir())
