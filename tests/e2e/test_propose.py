"""`propose`, through the real daemon, and compared with git."""

import subprocess
import sys

import anyio
import pytest

from loreleyd.domain.errors import CampaignError
from tests.support.campaigns import Project
from tests.support.parts import OBEY, chain, parts_project, raising, steered
from tests.support.pathspec import pathspec_files
from tests.support.repos import commit_files, git, write_files

pytestmark = pytest.mark.anyio

COUNT_LINES = """
import sys
sys.path.insert(0, ".")
import pathspec
from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern
spec = pathspec.PathSpec.from_lines("gitignore", ["*.o", "build/", "!keep.o"], backend="simple")
names, lines = [f"src/{n}/file*{n}.o" for n in range(500)], 0
def trace(frame, event, argument):
    global lines
    lines += event == "line"
    return trace
sys.settrace(trace)
found = list(spec.match_files(names))
for name in names:
    GitIgnoreSpecPattern.escape(name)
sys.settrace(None)
print(f"METRIC lines={lines}")
"""
BASE, UTIL = "pathspec/patterns/gitignore/base.py", "pathspec/util.py"
TABLE = r"""_ESCAPES = {ord(x): "\\" + x for x in "\\[]!*#?"}"""
EDITS = {
    "Drop an assertion": f"sed -i '/assert separators is not None/d' {UTIL}",
    "Escape by table": "sed -i \"s/out_string = ''.join.*/out_string ="
    f' string.translate(_ESCAPES)/" {BASE} && cat "$NOTES/table" >> {BASE}',
    "Add a remark": "echo '# Nothing changes.' >> pathspec/_backends/_utils.py",
    "Escape text at once": f"sed -i 's/return_type = str$/return s.translate(_ESCAPES)/' {BASE}",
    "Search in one line": "sed -i '/^\\t\\tif ($/,/^\\t\\t):/c\\\\t\\tif match := self.regex"
    " and self.regex.search(file):' pathspec/pattern.py",
    "Match without a name": "sed -i '/norm_file = normalize_file(orig_file, separators)/"
    "{N;s/norm_file = \\(.*\\)\\n\\t*\\(.*\\)norm_file/\\2\\1/}' pathspec/pathspec.py"
    f" && sed -i 's/str_path += os.sep/str_path = str_path + os.sep/' {UTIL}"
    " && echo 'Matching is faster.' >> CHANGES.rst",
}


async def test_on_a_real_project_exactly_the_paying_edits_are_proposed(tmp_path, dsn):
    suite = [sys.executable, "-m", "unittest"]
    steps = [
        {"kind": "test", "command": suite},
        {"kind": "benchmark", "command": [sys.executable, "-I", "-c", COUNT_LINES]},
    ]
    project = Project(
        tmp_path,
        dsn=dsn,
        files=pathspec_files() | {".gitignore": "__pycache__/\n"},
        coding=OBEY,
        campaign={"max_jobs": 0},
        objectives=[{"name": "lines", "direction": "min"}],
        evaluator={"plugin": None, "steps": steps, "baseline_runs": 2},
    )
    repo, scripts = (
        project.repo,
        {str(n): f"{e}; echo {t}" for n, (t, e) in enumerate(EDITS.items())},
    )
    write_files(project.notes, scripts | {"table": f"\n{TABLE}\n"})
    async with steered(project) as (_, client):
        await chain(client, *(f'sh "$NOTES/{name}"' for name in scripts))
    text = (repo / UTIL).read_text().replace("is not None, separators", "is not None, 'none'")
    commit_files(repo, {"NOTICE": "Later.\n"})
    commit_files(repo, {UTIL: text})
    tip = commit_files(repo, {"pathspec/_later.py": "LATER = 1\n"})
    git(repo, "config", "user.name", "Ada")

    proposal = await anyio.to_thread.run_sync(project.json, "propose")
    changes = {change["title"]: change for change in proposal["changes"]}
    dropped = {each["title"]: each["reason"] for each in proposal["dropped"]}
    assert dropped.keys() == {"Drop an assertion", "Add a remark"}
    assert "conflicts" in dropped["Drop an assertion"] and UTIL in dropped["Drop an assertion"]
    assert dropped["Add a remark"] == "it does not pay (no change)"
    needs = {title: change["needs"] for title, change in changes.items() if change["needs"]}
    assert needs == {"Escape text at once": [changes["Escape by table"]["branch"]]}

    whole = proposal["branch"]
    log = git(repo, "log", "--reverse", "--format=%an: %s", f"{tip}..{whole}").splitlines()
    assert log == [f"Ada: {title}" for title in EDITS if title not in dropped]
    assert git(repo, "diff", "--name-only", tip, whole).split() == [
        *("CHANGES.rst", "pathspec/pathspec.py", "pathspec/pattern.py", BASE)
    ]

    def lines_at(rev):
        git(repo, "checkout", "-q", "--detach", rev)
        return int(subprocess.check_output(steps[1]["command"], cwd=repo).split(b"=")[1])

    assert (proposal["onto"], proposal["gain"]) == (tip, lines_at(tip) - lines_at(whole))
    for change in changes.values():
        assert change["base"] == lines_at(f"{change['branch']}^")
        assert change["gain"] == change["base"] - lines_at(change["branch"]) > 0
        subprocess.run(suite, cwd=repo, check=True, capture_output=True)
    assert len(project.calls()) == 2 * len(EDITS)


async def test_proposing_again_follows_the_user_and_harms_nothing_of_theirs(tmp_path, dsn):
    project = parts_project(tmp_path, dsn)
    repo, key = project.repo, tmp_path / "key"
    subprocess.run(["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", key], check=True)
    for name, value in {
        "gpg.format": "ssh",
        "user.signingkey": key,
        "commit.gpgsign": "yes",
    }.items():
        git(repo, "config", name, value)

    async with steered(project) as (_, client):
        with pytest.raises(CampaignError, match="nothing to propose"):
            await client.propose()
        a, _, _ = await chain(client, *raising("a", "b", "c"))
        first = await client.propose(without=[a.id])
        assert [change.title for change in first.changes] == ["Raise b", "Raise c"]
        assert "BEGIN SSH SIGNATURE" in git(repo, "cat-file", "commit", first.branch)
        git(repo, "config", "commit.gpgsign", "no")

        commit_files(repo, {"test.sh": "exit 1\n"})
        with pytest.raises(CampaignError, match="cannot be built on, since it fails"):
            await client.propose()
        commit_files(repo, {"test.sh": "grep -q 0 c\n", "b": "1\n"})
        second = await client.propose()
        assert [change.title for change in second.changes] == ["Raise a"]
        assert [each.reason[:19] for each in second.dropped] == [
            *("the tip has it alre", "it fails on the tip")
        ]
        assert {b for b in project.branches() if "/change/" in b} == {second.changes[0].branch}

        git(repo, "branch", "-f", second.branch, "main")
        with pytest.raises(CampaignError, match="commits that loreleyd did not put there"):
            await client.propose()
        assert git(repo, "rev-parse", second.branch) == git(repo, "rev-parse", "main")

        git(repo, "checkout", "-q", "--orphan", "other")
        commit_files(repo, dict.fromkeys([*"abcdef", "test.sh"]) | {"other": ""})
        with pytest.raises(CampaignError, match="shares no history"):
            await client.propose("other")


async def test_a_useless_change_is_dropped_even_if_a_later_one_rewrote_its_lines(tmp_path, dsn):
    project = parts_project(tmp_path, dsn)
    useless = "echo 00 > a; echo 00 > b; echo Pad a and b"
    async with steered(project) as (_, client):
        await chain(client, useless, *raising("a", to=2), *raising("a", to=5))
    proposal = await anyio.to_thread.run_sync(project.json, "propose")
    assert [each["title"] for each in proposal["dropped"]] == ["Pad a and b"]
    first, second = proposal["changes"]
    assert (first["gain"], second["gain"], second["needs"]) == (2, 3, [first["branch"]])
    assert git(project.repo, "diff", "--name-only", "HEAD", proposal["branch"]) == "a"
