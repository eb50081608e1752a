"""The operator's commands, against a daemon and without one."""

import json
import os
import subprocess
import sys

import pytest

from loreleyd.domain.errors import CampaignError, UsageError
from tests.support.campaigns import INCREMENT, Project, wait_until
from tests.support.judging import scored, scripted_judge
from tests.support.repos import git
from tests.support.steering import Operator

# What the job's goal names decides what the agent does.
AGENT = f"""
prompt="$NOTES/prompt-$LORELEYD_JOB_ID-coding-$LORELEYD_ATTEMPT"
printf '\\033]0;title\\007\\033[2J[bold red]said[/] :smile:\\n'
if grep -q 'Goal: linger' "$prompt"; then while [ ! -e "$NOTES/go" ]; do sleep 0.05; done; fi
if grep -q 'Goal: break' "$prompt"; then echo "broken $LORELEYD_ATTEMPT" > value.txt; exit; fi
{INCREMENT}
"""


@pytest.fixture(scope="module")
def operator(tmp_path_factory, postgres):
    folder = tmp_path_factory.mktemp("opé rator")
    project = Project(folder, coding=AGENT, campaign={"max_jobs": 0, "patience": 99})
    with project.daemon():
        wait_until(lambda: "event=ready" in (folder / "daemon.log").read_text())
        yield Operator(project)


def test_a_failed_job_tells_its_story_and_can_be_audited_continued_and_retried(operator):
    job = operator.ended(operator.submit("break"))
    prefix = job["id"][:8]

    story = operator("jobs", "show", prefix)
    capsule = job["attempts"][0]["capsule"]["text"]
    assert "\n".join(f"    {line}" for line in capsule.strip("\n").split("\n")) in story
    for expected in ("A plan", "+broken 1", "+broken 2", "Reworked", "Not reworked", "Cost"):
        assert expected in story
    for text in (story, operator("jobs", "logs", prefix)):
        assert "[bold red]said[/] :smile:" in text
        assert "\x1b" not in text
    assert "candidate_failed (test)" in operator("jobs", "list", "--status", "failed")

    assert prefix in operator("failed-candidates", "list", "--kind", "test", "--island", 0)
    assert "jobs list --status failed" in operator("failed-candidates", "list", "--kind", "lint")
    assert operator.json("failed-candidates", "list", "--kind", "lint") == []
    assert "quarantined" in operator("failed-candidates", "quarantine", prefix)
    with pytest.raises(CampaignError, match="quarantined"):
        operator("jobs", "continue", prefix)
    assert operator.json("failed-candidates", "restore", prefix)["state"] == "active"

    operator("pause")
    for action, link in (("continue", "continues"), ("retry", "retries")):
        new = operator.json("jobs", action, prefix)
        assert (new[link], new["status"]) == (job["id"], "queued")
        assert operator("jobs", "cancel", new["id"]) == f"Cancelled job {new['id']}.\n"
    assert "paused" in operator("status")
    assert operator("resume") == "No longer paused, but no job can start: max_jobs (0) is spent.\n"
    assert operator.json("failed-candidates", "discard", prefix)["state"] == "discarded"


def test_a_candidate_can_be_seen_applied_quarantined_and_restored(operator):
    commit = operator.ended(operator.submit("add"))["result_commit"]
    wait_until(lambda: operator.json("status")["best"]["commit"] == commit)

    assert commit in operator("candidates", "show", "best")
    for listing in ("candidates", "archive"):
        assert commit[:10] in operator(listing, "list")
    project = operator.project
    expected = git(project.repo, "show", f"{project.root}:value.txt")
    patch = operator("candidates", "diff", commit[:8])
    assert f"\n-{expected}\n" in patch
    subprocess.run(["git", "apply", "--check"], cwd=project.repo, input=patch.encode(), check=True)

    assert "Quarantined 1 commit" in operator("candidates", "quarantine", commit[:8])
    assert commit not in [entry["commit"] for entry in operator.json("archive", "list")]
    assert operator.json("candidates", "restore", commit[:8])["best"] == commit


def test_logs_and_watch_follow_a_job_at_work(operator):
    def follow(*words):
        # A shell's background job ignores SIGINT, and so would its children.
        argv = ["env", "--default-signal=INT", *operator.project.argv(*words)]
        return subprocess.Popen(argv, stdout=subprocess.PIPE, text=True)

    after = operator.json("status")["last_event"]
    job = operator.submit("linger")
    with follow("jobs", "logs", job, "-f") as logs, follow("watch", "--after", after) as watch:
        try:
            assert any("said" in line for line in logs.stdout)
            assert any("coding, attempt 1" in line for line in watch.stdout)
            assert f"job {job[:8]}, coding, attempt 1" in operator("status")
            (operator.project.notes / "go").touch()
            assert "Add one" in logs.stdout.read()
            assert any("passed" in line for line in watch.stdout)
        finally:
            watch.send_signal(2)
            (operator.project.notes / "go").touch()
    assert (logs.returncode, watch.returncode) == (0, 0)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.toml", "[[criteria]\n", "not valid TOML"),
        ("a.toml", "name = 'x'\n", "no criteria"),
        ("a.json", "[{", "JSON"),
        ("a.json", '[{"name": "x", "description": "y", "threshold": 7}]', "threshold"),
    ],
)
def test_bad_criteria_are_refused(operator, tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(UsageError, match=message):
        operator("jobs", "submit", "--goal", "x", "--criteria", tmp_path / name)


def test_watch_shows_how_the_judge_grades_a_job_by_its_own_criteria(project, tmp_path):
    campaign = project(campaign={"max_jobs": 0}, judge=scripted_judge([scored(0.7), scored(0.9)]))
    criteria = tmp_path / "criteria.toml"
    criteria.write_text('[[criteria]]\nname = "clarity"\ndescription = "Clear."\nthreshold = 0.8')
    operator = Operator(campaign)
    operator("jobs", "submit", "--goal", "Add one.", "--criteria", criteria)
    campaign.cli("run")

    events = map(json.loads, operator("watch", "--json", "--after", 0).splitlines())
    assert "job_finished" in [event["type"] for event in events]
    lines = operator("watch", "--after", 0).splitlines()
    assert [line.partition("judge ")[2] for line in lines if "judge " in line] == [
        "1/3: generating",
        "1/3: evaluating",
        "1/3: critiquing",
        "1/3: failed, 0/1 criteria passed, total 0.70; clarity 0.70 < 0.8 (on failure: retry)",
        "2/3: generating",
        "2/3: evaluating",
        "2/3: passed, 1/1 criteria passed, total 0.90",
    ]


def test_a_submitted_job_goes_first_but_never_past_a_spending_cap(project):
    a_dollar = """echo '{"cost_usd": 1}' > "$LORELEYD_USAGE_FILE"; """
    campaign = project(
        planning=a_dollar + "echo A plan",
        coding=a_dollar + INCREMENT,
        campaign={"max_jobs": 5, "max_cost_usd": 2},
    )
    operator = Operator(campaign)
    first, _ = operator.submit("add"), operator.submit("add more")
    campaign.cli("run")
    assert [job["status"] for job in operator.json("jobs", "list")] == ["succeeded", "queued"]
    assert {job for job, _, _ in campaign.calls()} == {first}


def test_a_second_daemon_refuses_to_start_and_names_the_first(operator):
    [first] = operator.json("status")["hosts"]
    assert f"pid {first['pid']}" in operator.project.cli("serve", status=1).stderr
    assert operator.json("status")["hosts"] == [first]


def test_an_unknown_id_is_a_usage_error(operator):
    assert operator.project.cli("jobs", "show", "zzz", status=2).stderr.count("\n") == 1


def test_status_against_a_daemon_needs_none_of_the_slow_libraries(operator):
    argv = [sys.executable, "-X", "importtime", *operator.project.argv("status", "--json")[1:]]
    done = subprocess.run(argv, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "msgspec" in imported
    assert not imported & {"typer", "pydantic", "aiohttp", "rich"}
    assert json.loads(done.stdout).keys() == operator.json("status").keys()


def test_a_reader_that_leaves_causes_no_traceback(operator):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(operator.project.argv("status"), stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""


def test_looking_before_the_first_run_creates_nothing(tmp_path):
    project = Project(tmp_path)
    assert Operator(project).json("status")["state"] == "stopped"
    assert Operator(project).json("jobs", "list") == []
    assert not project.settings.state_dir.exists()
