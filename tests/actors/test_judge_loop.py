"""The judge in a worker's attempt loop."""

import anyio
import pytest

from actors import messages as m
from actors.testing import start_actors
from tests.support.campaigns import INCREMENT, Project
from tests.support.judging import judge_prompts, scored, scripted_judge
from tests.support.processes import processes_with

pytestmark = pytest.mark.anyio

PASS, FAIL = scored(0.9), scored(0.2, passed=True)
SPOIL_FIRST = (
    """case $LORELEYD_ATTEMPT in 1) echo junk;; *) echo $LORELEYD_ATTEMPT;; esac > value.txt"""
)


async def run_job(project):
    async with start_actors(project.folder, **project.values) as rig:
        return await rig.run_job(), rig.scheduler


def coding_passes(project):
    return sum(phase == "coding" for _, phase, _ in project.calls())


def progress(scheduler):
    events = scheduler.requests(m.Announce)
    return [event.data for event in events if event.event == "eval_progress"]


@pytest.mark.parametrize("anyio_backend", ["asyncio", "trio"])
async def test_a_critique_goes_to_the_coder_and_a_pass_ends_the_loop(tmp_path):
    project = Project(
        tmp_path,
        planning="echo THE-PLAN",
        coding=f"{INCREMENT}; echo THE-REPORT; echo THE-TRANSCRIPT >&2",
        judge=scripted_judge([FAIL, PASS]),
        rework={"max_attempts": 0},
    )
    ending, scheduler = await run_job(project)

    assert isinstance(ending, m.Publish) and not ending.flagged
    attempt = ending.evidence.attempt
    assert attempt.evaluation.metrics == {"score": 2, "judge.total": 0.9, "judge.clarity": 0.9}
    assert attempt.verdict.iteration == coding_passes(project) == 2
    rework = project.prompt(ending.lease.job_id, attempt=2)
    assert "clarity: scored 0.2, needs 0.6" in rework and "Worth 0.2." in rework

    first, second = judge_prompts(project)
    assert "-0\n+1" in first and "-0\n+2" in second and "a number" in second
    for hidden in ("THE-PLAN", "THE-REPORT", "THE-TRANSCRIPT", "Worth 0.2"):
        assert hidden not in first + second
    assert [(event["iteration"], event["status"]) for event in progress(scheduler)] == [
        *[(1, status) for status in ("generating", "evaluating", "critiquing", "failed")],
        *[(2, status) for status in ("generating", "evaluating", "passed")],
    ]


@pytest.mark.parametrize(
    ("judge", "rework", "verdicts"),
    [
        ({}, {}, 3),
        ({"max_iterations": 2}, {}, 2),
        ({"fail_action": "stop"}, {}, 1),
        ({}, {"enabled": False}, 1),
    ],
)
async def test_a_judge_that_is_never_content_fails_the_job(tmp_path, judge, rework, verdicts):
    project = Project(tmp_path, judge=scripted_judge([FAIL], **judge), rework=rework)
    ending, _ = await run_job(project)
    assert (ending.failure.reason, ending.failure.stage) == ("candidate_failed", "judge")
    assert ending.evidence.attempt.verdict.iteration == verdicts
    assert len(judge_prompts(project)) == coding_passes(project) == verdicts


async def test_the_checkouts_history_does_not_give_the_coders_report_away(tmp_path):
    look = '{ git log --all; git diff HEAD; } > "$NOTES/seen"'
    coding = "echo 1 > value.txt; echo THE-REPORT"
    await run_job(project := Project(tmp_path, coding=coding, judge=scripted_judge([PASS], look)))
    seen = (project.notes / "seen").read_text()
    assert "THE-REPORT" not in seen and "-0\n+1" in seen


async def test_flag_publishes_without_a_retry(tmp_path):
    project = Project(tmp_path, judge=scripted_judge([FAIL], fail_action="flag"))
    ending, _ = await run_job(project)
    assert ending.flagged and not ending.evidence.attempt.verdict.passed
    assert coding_passes(project) == 1


@pytest.mark.parametrize("judge", [None, scripted_judge([FAIL], criteria=[])])
async def test_with_no_judge_or_no_criteria_nothing_changes(tmp_path, judge):
    project = Project(tmp_path, judge=judge)
    ending, scheduler = await run_job(project)
    attempt = ending.evidence.attempt
    assert (attempt.verdict, attempt.evaluation.metrics) == (None, {"score": 1})
    assert judge_prompts(project) == progress(scheduler) == []


async def test_evaluator_failures_are_not_judged_and_spend_no_iteration(tmp_path):
    judge = scripted_judge([FAIL, PASS], max_iterations=2, model="large")
    project = Project(tmp_path, coding=SPOIL_FIRST, judge=judge)
    ending, _ = await run_job(project)
    assert (ending.evidence.attempt.number, ending.evidence.attempt.verdict.iteration) == (3, 2)
    assert (project.notes / "judged").read_text() == "large 2\nlarge 3\n"


async def test_a_malformed_reply_is_asked_for_once_more(tmp_path):
    project = Project(tmp_path, judge=scripted_judge([scored(7), f"So: ```json {PASS} ```"]))
    ending, scheduler = await run_job(project)
    assert isinstance(ending, m.Publish) and ending.evidence.attempt.verdict.iteration == 1
    assert "clarity must be a number from 0 to 1" in judge_prompts(project)[1]
    phases = [request.call.phase for request in scheduler.requests(m.Reserve)]
    assert phases == ["planning", "coding", "judging", "judging"]


@pytest.mark.parametrize("action", ["retry", "flag"])
async def test_a_second_malformed_reply_is_neither_a_pass_nor_a_rework(tmp_path, action):
    replies = ["It passes!", '{"scores": {}, "passed": true}', PASS]
    project = Project(tmp_path, judge=scripted_judge(replies, fail_action=action))
    ending, _ = await run_job(project)
    assert ending.failure.reason == "evaluator_failed" and "clarity" in ending.failure.summary
    assert (len(judge_prompts(project)), coding_passes(project)) == (2, 1)


async def test_the_token_cap_interrupts_a_verdict_and_what_it_spent_is_settled(tmp_path):
    spend = """echo '{"input_tokens": 5000}' > "$LORELEYD_USAGE_FILE"; sleep 1000"""
    project = Project(tmp_path, judge=scripted_judge([PASS], spend, max_tokens=1000))
    ending, scheduler = await run_job(project)
    assert ending.failure.reason == "evaluator_failed" and "limit" in ending.failure.summary
    assert scheduler.requests(m.Settle)[-1].usage.input_tokens == 5000


async def test_the_rework_deadline_covers_the_judge(tmp_path):
    marker = f"1000.{abs(hash(tmp_path))}"
    judge = scripted_judge([FAIL], f'[ "$n" = 1 ] || sleep {marker}')
    project = Project(tmp_path, judge=judge, rework={"max_seconds": 2})
    with anyio.fail_after(60):
        ending, _ = await run_job(project)
    assert ending.failure.reason == "rework_deadline" and processes_with(marker) == []


@pytest.mark.parametrize("anyio_backend", ["asyncio"])
async def test_a_mistake_in_the_judges_template_halts_and_keeps_the_edit(tmp_path):
    project = Project(tmp_path, judge=scripted_judge([PASS]), agent={"templates": "own"})
    (tmp_path / "own").mkdir()
    (tmp_path / "own/judge.md.j2").write_text("{{ '{typo}'.format() if 'Raise' in goal else '' }}")
    ending, scheduler = await run_job(project)
    assert ending.halts and "KeyError: 'typo'" in ending.reason
    assert scheduler.requests(m.SaveDraft)[0].edit.has_change
