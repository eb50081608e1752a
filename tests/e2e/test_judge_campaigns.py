"""The judge through the real daemon, its database and its commands."""

import json
import subprocess

from tests.support.campaigns import INCREMENT, wait_until
from tests.support.judging import judge_prompts, scored, scripted_judge

PASS, FAIL = scored(0.9), scored(0.2)
A_DOLLAR = (
    """echo '{"input_tokens": 9, "output_tokens": 1, "cost_usd": 1}' > "$LORELEYD_USAGE_FILE\""""
)


def events(project):
    """What the event stream has carried so far."""
    url = "http://localhost/api/v1/events?after=0&follow=false"
    argv = ["curl", "--silent", "--noproxy", "*", "--unix-socket", project.settings.socket, url]
    lines = subprocess.run(argv, capture_output=True, text=True).stdout.splitlines()
    return [json.loads(line.removeprefix("data:")) for line in lines if line.startswith("data:")]


def ended_jobs(project, count):
    wait_until(lambda: sum(each["type"] == "job_finished" for each in events(project)) == count)
    return project.json("jobs", "list")


def test_verdicts_are_streamed_stored_shown_and_paid_for(project):
    project = project(
        planning=A_DOLLAR + "; echo A plan",
        coding=f'{A_DOLLAR}; {INCREMENT}; echo "$LORELEYD_MODEL" > "$NOTES/coder"',
        agent={"model": "small"},
        judge=scripted_judge([FAIL, PASS], A_DOLLAR, model="large"),
    )
    with project.daemon():
        [job] = ended_jobs(project, 1)
        progress = [each["data"] for each in events(project) if each["type"] == "eval_progress"]

    statuses = ["generating", "evaluating", "critiquing", "failed"]
    assert [each["status"] for each in progress] == [*statuses, *statuses[:2], "passed"]
    assert progress[3] == {
        "job_id": job["id"],
        "iteration": 1,
        "max_iterations": 3,
        "status": "failed",
        "scores": {"clarity": {"score": 0.2, "weight": 1, "passed": False, "threshold": 0.6}},
        "weighted_total": 0.2,
        "overall_passed": False,
        "fail_action": "retry",
    }
    assert [attempt["verdict"]["passed"] for attempt in job["attempts"]] == [False, True]
    assert (job["status"], job["metrics"]["judge.total"], job["cost_usd"]) == ("succeeded", 0.9, 5)
    assert (project.notes / "coder").read_text() == "small\n"
    assert (project.notes / "judged").read_text() == "large 1\nlarge 2\n"
    shown = project.cli("jobs", "show", job["id"]).stdout
    for text in ("0/1 criteria passed", "Worth 0.2.", "1/1 criteria passed", "Worth 0.9."):
        assert text in shown


def test_a_flagged_candidate_is_published_but_not_best_until_restored(project):
    project = project(judge=scripted_judge([FAIL], fail_action="flag"))
    project.cli("run")
    [job] = project.json("jobs", "list")
    assert project.branches()[f"loreleyd/test/job/{job['id']}"] == job["result_commit"]
    assert project.json("status")["best"]["commit"] == project.root
    assert job["result_commit"] not in [cell["commit"] for cell in project.json("archive", "list")]

    project.cli("candidates", "restore", job["result_commit"])
    assert project.json("status")["best"]["commit"] == job["result_commit"]


def test_a_campaign_runs_on_a_judge_alone_which_grades_the_change_from_the_root(project):
    project = project(
        evaluator=None,
        objectives=[{"name": "judge.total", "direction": "max"}],
        judge=scripted_judge([scored(0.7), scored(0.8)]),
        campaign={"max_jobs": 2},
        search={"policy": "champion"},
    )
    project.cli("run")
    first, second = project.json("jobs", "list")
    assert second["base_commit"] == first["result_commit"]
    assert "-0\n+2" in judge_prompts(project)[1] and len(judge_prompts(project)) == 2
    best = project.json("status")["best"]
    assert (best["commit"], best["metrics"]["judge.total"]) == (second["result_commit"], 0.8)


def test_the_spending_cap_stops_the_loop_before_a_verdict_and_a_higher_one_resumes_it(project):
    project = project(
        planning=A_DOLLAR + "; echo A plan",
        coding=f"{A_DOLLAR}; {INCREMENT}",
        judge=scripted_judge([FAIL, PASS], A_DOLLAR),
        campaign={"max_cost_usd": 4},
    )
    project.cli("run")
    status = project.json("status")
    assert status["cost_usd"] == 4 and "max_cost_usd" in status["stop_reason"]
    assert len(judge_prompts(project)) == 1 and status["best"]["commit"] == project.root

    project.configure(campaign={"max_cost_usd": 5})
    project.cli("run")
    [job] = project.json("jobs", "list")
    assert (job["status"], job["cost_usd"]) == ("succeeded", 5)
    assert job["attempts"][-1]["verdict"]["iteration"] == 2


def test_a_job_submitted_during_a_verdict_is_graded_beside_it_by_its_own_criteria(project):
    # The first verdict cannot end before the second has begun.
    meet = 'until [ -e "$NOTES/judged-2" ]; do sleep 0.05; done'
    replies = [PASS, json.dumps({"scores": {"has_tests": True}})]
    project = project(
        judge=scripted_judge(replies, meet), campaign={"workers": 2}, search={"merge": False}
    )
    criteria = project.folder / "criteria.toml"
    criteria.write_text(
        '[[criteria]]\nname = "has_tests"\ndescription = "Tested."\nbinary = true\n'
    )
    with project.daemon():
        wait_until(lambda: judge_prompts(project))
        project.cli("jobs", "submit", "--goal", "Add tests.", "--criteria", criteria)
        sampled, submitted = ended_jobs(project, 2)

    assert sampled["attempts"][0]["verdict"]["scores"] == {"clarity": 0.9}
    assert submitted["attempts"][0]["verdict"]["scores"] == {"has_tests": 1}
    first, second = judge_prompts(project)
    assert "Add tests." in second and "clarity" not in second and "has_tests" not in first
