"""Whole campaigns in the sandbox, judged by what their agents were told."""

from tests.support.campaigns import INCREMENT
from tests.support.repos import git


def test_agents_hand_over_remember_and_rework_what_gained_nothing(project):
    remember = (
        'grep -o "/[^ ]*/memory.txt" "$NOTES/prompt-$LORELEYD_JOB_ID-coding-1"'
        ' | xargs -r cat >> "$NOTES/memory"'
    )
    coding = f"""
        [ "$LORELEYD_MODEL" = locked ] && exit 77
        if [ "$LORELEYD_ATTEMPT" = 1 ]; then {remember}; echo x >> idle.txt; exit; fi
        {INCREMENT}; echo 'Lesson: only value.txt counts'
    """
    campaign = project(
        files={"value.txt": "0\n", "AGENTS.md": "Count in ones.\n"},
        coding=coding,
        campaign={"max_jobs": 2},
        agent={"planning": {"enabled": False}},
        agents=[{"model": "locked"}, {"model": "open"}],
        rework={"failure_kinds": ["no_gain"]},
        sandbox={"mode": "required"},
    )
    campaign.cli("hint", "Mind the gap.")
    campaign.cli("run")

    first, second = campaign.json("jobs", "list")
    assert [call[1:] for call in campaign.calls()] == [("coding", n) for n in "11212"]
    assert [(job["status"], job["agent"]) for job in (first, second)] == [("succeeded", "open")] * 2
    rework = campaign.prompt(second["id"], attempt=2)
    assert "score against the base's 1: no change" in rework
    assert "Count in ones." in rework and rework.endswith("- Mind the gap.\n")
    assert "- only value.txt counts" in campaign.prompt(second["id"])
    assert "Lesson: only value.txt counts" in (campaign.notes / "memory").read_text()
    assert "Lesson" not in git(campaign.repo, "log", "loreleyd/test/best")
    status = campaign.cli("status").stdout
    assert "open: 2 jobs, 2 passed, cost unknown, gained 2 in score" in status


def test_a_pass_that_gains_nothing_is_published_once_no_rework_is_left(project):
    campaign = project(coding="echo x >> idle.txt", rework={"failure_kinds": ["no_gain"]})
    campaign.cli("run")
    [job] = campaign.json("jobs", "list")
    kinds = [attempt["failure_kind"] for attempt in job["attempts"]]
    assert (job["status"], kinds) == ("succeeded", ["no_gain", None])
