"""What agents learn from the evaluator in a whole campaign: artifacts, and checked gains."""

import json

EVALUATE = """
from loreleyd import EvaluationArtifact

score = int((context.worktree / "value.txt").read_text())
def artifact(key, **options):
    options = {"visibility": "agent_visible", **options}
    content = f"content of {key} at {score}"
    return EvaluationArtifact(
        key=key, kind="log", mime_type="text/plain", inline_payload=content, **options
    )
return EvalPass(summary="a number", metrics={"score": score}, artifacts=[
    artifact("bare"),  # as OpenEvolve's are
    artifact("described", summary=f"summary at {score}"),
    artifact("listed", agent_projection="manifest"),
    artifact("private", visibility="human_only"),
])
"""


def test_jobs_are_shown_the_artifacts_of_their_base_that_are_meant_for_agents(project):
    made = project(evaluate=EVALUATE)
    made.cli("run")
    [first] = made.json("jobs", "list")
    made.cli("jobs", "submit", "--goal", "More.", "--base", first["result_commit"])
    made.configure(campaign={"max_jobs": 2})
    made.cli("run")

    *_, last = made.calls()
    prompt = made.prompt(*last)
    assert "content of bare at 1" in prompt and "summary at 1" in prompt
    assert "listed (log, text/plain)" in prompt
    assert prompt.count("content of") == 1 and "private" not in prompt


def test_a_noisy_try_is_measured_beside_its_base_and_afresh_once_published(project):
    evaluate = """
    with open(NOTES / "runs", "a") as runs:
        print(file=runs)
    noise = (NOTES / "runs").stat().st_size % 3 / 7
    score = 100 + 10 * int((context.worktree / "value.txt").read_text()) + noise
    return EvalPass(summary="a number", metrics={"score": score})
    """
    coding = "echo 1 > value.txt; loreleyd-check --json > $NOTES/answer; echo 'Add one'"
    made = project(evaluate=evaluate, coding=coding, evaluator={"baseline_runs": 3})
    made.cli("run")

    answer = json.loads((made.notes / "answer").read_text())
    low, high = answer["interval"]
    assert 9 < low < answer["gain"] < high < 11
    [job] = made.json("jobs", "list")
    assert 9 < job["gain"] < 11 and job["interval"] != answer["interval"]
