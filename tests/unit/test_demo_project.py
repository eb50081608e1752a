"""The demo's folder and its agent, without the daemon."""

import json
import os
import subprocess
import tomllib
from datetime import UTC, datetime

import pytest

from loreleyd.agents.prompts import Prompts
from loreleyd.cli.demo.create import create_demo
from loreleyd.domain.attempt import Attempt, Draft
from loreleyd.domain.brief import Brief, Precedent
from loreleyd.domain.errors import UsageError
from loreleyd.evaluation.capsule import rejection

BRIEF = Brief(goal="Do less work.")
SOUND = "is_prime: leave the loop at the first match"
UNSOUND = "count_vowels: leave the loop at the first match"


class Demo:
    def __init__(self, folder):
        self.file = create_demo(folder, 5)
        self.campaign = tomllib.loads(self.file.read_text())
        self.repo = folder / "repo"
        self.usage = folder / "usage.json"

    def run(self, *argv, **options):
        return subprocess.run(argv, cwd=self.repo, capture_output=True, text=True, **options)

    def step(self, index):
        return self.run(*self.campaign["evaluator"]["steps"][index]["command"])

    def cost(self):
        return int(self.step(1).stdout.removeprefix("METRIC lines_executed="))

    def agent(self, prompt, phase="coding", attempt=1):
        env = os.environ | {
            "LORELEYD_PHASE": phase,
            "LORELEYD_ATTEMPT": str(attempt),
            "LORELEYD_JOB_ID": "a job",
            "LORELEYD_USAGE_FILE": str(self.usage),
        }
        return self.run(
            *self.campaign["agent"]["command"], input=prompt, env=env, check=True
        ).stdout


@pytest.fixture
def demo(tmp_path):
    return Demo(tmp_path / 'une "démo"')


def rework_prompt(plan, output):
    failure = rejection(stage="evaluation", kind="test", summary="Tests failed.", details=output)
    draft = Draft(commit="", tree="", report="", diff_summary="", started_at=datetime.now(UTC))
    return Prompts(None).rework(BRIEF, plan, Attempt(number=1, draft=draft, evaluation=failure))


def test_the_agent_breaks_the_code_and_mends_it_only_when_shown_the_failure(demo):
    assert demo.step(0).returncode == 0
    baseline = demo.cost()
    assert demo.cost() == baseline

    plan = f"{SOUND}\n{UNSOUND}"
    demo.agent(Prompts(None).coding(BRIEF, plan))
    output = demo.step(0).stderr
    assert "FAIL: test_count_vowels" in output

    demo.agent(rework_prompt(plan, "Something failed."), attempt=2)
    assert demo.step(0).returncode == 1

    report = demo.agent(rework_prompt(plan, output), attempt=3)
    assert report.startswith("Rewrite is_prime\n")
    assert demo.step(0).returncode == 0
    assert demo.cost() < baseline
    assert json.loads(demo.usage.read_text())["cost_usd"] == 0


def test_the_agent_plans_around_what_others_are_trying(demo):
    first = demo.agent(Prompts(None).planning(BRIEF), "planning")
    brief = Brief(goal="Do less work.", under_way=(Precedent(summary=first),))
    second = demo.agent(Prompts(None).planning(brief), "planning")
    ideas = [{line for line in plan.splitlines() if line[:1] == "-"} for plan in (first, second)]
    assert all(ideas) and ideas[0].isdisjoint(ideas[1])
    assert demo.run("git", "status", "--porcelain").stdout == ""


def test_creating_it_again_changes_only_the_number_of_jobs(demo):
    edited = demo.file.read_text().replace("workers = 2", "workers = 3")
    demo.file.write_text(edited)
    (demo.repo / "notes.txt").touch()
    create_demo(demo.file.parent, 40)
    assert demo.file.read_text() == edited.replace("max_jobs = 5", "max_jobs = 40")
    assert (demo.repo / "notes.txt").exists()


def test_a_folder_or_file_of_the_users_own_is_refused_untouched(tmp_path):
    own = tmp_path / "loreleyd.toml"
    own.write_text("max_jobs = 1")
    for place in (tmp_path, own):
        with pytest.raises(UsageError):
            create_demo(place, 5)
    assert list(tmp_path.iterdir()) == [own]
    assert own.read_text() == "max_jobs = 1"


def test_the_users_git_configuration_has_no_say(tmp_path, monkeypatch):
    (tmp_path / ".gitconfig").write_text("[commit]\ngpgsign = true\n[gpg]\nprogram = false\n")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("GIT_DIR", str(tmp_path / "elsewhere"))
    create_demo(tmp_path / "demo", 5)
    assert (tmp_path / "demo/repo/.git/refs/heads/main").exists()
    assert not (tmp_path / "elsewhere").exists()
