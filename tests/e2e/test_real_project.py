"""A campaign on pathspec, a project written by others, with its own tests as the evaluator."""

import subprocess
import sys

from tests.support.campaigns import Project
from tests.support.pathspec import pathspec_files
from tests.support.repos import git

# The first pass breaks the code. The second mends it only if the prompt names the failing test.
CODING = """
prompt="$NOTES/prompt-$LORELEYD_JOB_ID-coding-$LORELEYD_ATTEMPT"
if [ "$LORELEYD_ATTEMPT" = 1 ]; then
    sed -i "s|norm_file = norm_file\\[1:\\]|norm_file = norm_file[2:]  # $LORELEYD_JOB_ID|" \
        pathspec/util.py
elif grep -q 'PathSpecTest::test_01_absolute_dir_paths_1' "$prompt"; then
    sed -i "s|norm_file\\[2:\\]  #|norm_file.removeprefix('/')  #|" pathspec/util.py
fi
echo 'Strip the leading slash by name'
"""


def everything_in(repo):
    files = {path: path.read_bytes() for path in repo.rglob("*") if path.is_file()}
    ours = [repo / ".git" / name for name in ("objects", "refs", "logs", "loreleyd")]
    return {path: data for path, data in files.items() if not any(map(path.is_relative_to, ours))}


def test_an_agent_breaks_it_is_shown_the_failing_test_and_mends_it(tmp_path, dsn):
    tests = [sys.executable, "-m", "pytest", "-q", "--disable-plugin-autoload", "tests"]
    project = Project(
        tmp_path,
        dsn=dsn,
        files=pathspec_files(),
        coding=CODING,
        objectives=None,
        campaign={"workers": 2, "max_jobs": 2},
        scope={"protected": ["tests/"]},
        evaluator={"plugin": None, "steps": [{"kind": "test", "command": tests}]},
    )
    (project.repo / "README.rst").write_text("An edit that the user has not committed.\n")
    before = everything_in(project.repo)
    project.cli("run")

    jobs = project.json("jobs", "list")
    assert [job["status"] for job in jobs] == ["succeeded"] * 2
    assert jobs[1]["started_at"] < jobs[0]["finished_at"]
    for job in jobs:
        failed, passed = project.json("jobs", "show", job["id"])["attempts"]
        assert (failed["failure_kind"], passed["outcome"]) == ("test", "passed")
        commit = project.branches()[f"loreleyd/test/job/{job['id']}"]
        assert commit == job["result_commit"]
        assert git(project.repo, "log", "-1", "--format=%P", commit) == project.root
        # The project ignores nothing, so pytest's caches would show here.
        assert git(project.repo, "diff", "--name-only", project.root, commit) == "pathspec/util.py"
        lookup = subprocess.run(["git", "cat-file", "-e", failed["commit"]], cwd=project.repo)
        assert lookup.returncode == 1
    assert everything_in(project.repo) == before
    assert git(project.repo, "rev-parse", "main") == project.root
