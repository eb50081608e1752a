"""Campaigns, in the sandbox, on a repository with a submodule, LFS files and ignored data."""

import hashlib
import os

import pytest

from tests.support.campaigns import INCREMENT
from tests.support.repos import add_submodule, commit_files, git, make_repo, use_lfs, write_files

LARGE = os.urandom(2 * 2**20)
CHECK = f"""
echo '{hashlib.sha256(LARGE).hexdigest()}  large.bin' | sha256sum -c --quiet
test "$(cat small.bin lib/lib.txt corpus/words)" = "small lib words "
git describe --dirty | grep -q ^v1
"""


@pytest.fixture
def whole(tmp_path, project):
    def whole(**options):
        files = {"value.txt": "0\n", "test.sh": CHECK, ".gitignore": "corpus/\n"}
        made = project(files=files, **options)
        use_lfs(made.repo)
        commit_files(made.repo, {"large.bin": LARGE, "small.bin": "small "})
        add_submodule(made.repo, make_repo(tmp_path / "lib", {"lib.txt": "lib "}), "lib")
        git(made.repo, "tag", "-am", "One", "v1")
        write_files(made.repo, {"corpus/words": "words "})
        steps = [
            {"kind": "test", "command": ["sh", "-e", "test.sh"]},
            {"kind": "benchmark", "command": ["sh", "-c", "echo METRIC score=$(cat value.txt)"]},
        ]
        made.configure(evaluator={"plugin": None, "steps": steps}, sandbox={"mode": "required"})
        return made

    return whole


def test_agents_can_read_them_and_results_leave_them_unchanged(whole):
    harm = """
        sh -e test.sh && touch $NOTES/saw-all
        for file in large.bin small.bin lib/lib.txt corpus/words; do
            (echo harm >> $file) && echo $file >> $NOTES/written
            sed -i 's/^/harm/' $file
        done
    """
    coding = f"{harm}\n{INCREMENT}; loreleyd-check >> $NOTES/checked"
    made = whole(coding=coding, campaign={"data": ["corpus"], "max_jobs": 2})

    made.cli("run")

    assert (made.notes / "saw-all").exists()
    assert not (made.notes / "written").exists()
    assert (made.notes / "checked").read_text().count("Passed") == 2
    assert git(made.repo, "diff", "--name-only", "main", "loreleyd/test/best") == "value.txt"
    assert [job["status"] for job in made.json("jobs", "list")] == ["succeeded"] * 2
    assert "`lib`" in made.prompt(made.calls()[0][0])
    assert git(made.repo, "status", "--porcelain") == ""
    assert (made.repo / "corpus/words").read_text() == "words "
    state = (made.folder / "state").rglob("*")
    assert sum(file.is_file() and file.stat().st_size == len(LARGE) for file in state) == 1


def test_a_change_to_what_defines_them_is_out_of_scope(whole):
    made = whole(coding=f"rm .gitattributes; {INCREMENT}", campaign={"data": ["corpus"]})

    made.cli("run")

    [job] = made.json("jobs", "list")
    assert ".gitattributes: deleted" in job["failure_summary"]


def test_doctor_points_out_the_data_and_refuses_what_cannot_be_shown(whole):
    made = whole()
    assert 'campaign.data = ["corpus"]' in made.cli("doctor", status=1).stdout

    made.configure(campaign={"data": ["corpus"]})
    assert "every checkout gets corpus" in made.cli("doctor").stdout

    for data, hidden, problem in [
        ("absent", [], "is missing or cannot be read"),
        ("value.txt", [], "git tracks"),
        ("corpus", [made.repo / "corpus/words"], "would show"),
    ]:
        made.configure(campaign={"data": [data]}, sandbox={"hidden": hidden})
        assert problem in made.cli("run", status=2).stderr
    assert made.calls() == []
