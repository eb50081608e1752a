import os
import subprocess
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from loreleyd.git.repository import FileChange, Repository
from loreleyd.git.scope import check_scope, find_violations
from loreleyd.settings.scope import ScopeSettings
from tests.support.repos import commit_files, git, make_repo, write_files

pytestmark = pytest.mark.anyio
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)

FILES = {
    "src/a.py": "a",
    "tests/t.py": "t",
    "tools/real.sh": "#!real",
    "bench": Path("tools/real.sh"),
    "src/old": Path("d/e/../../../x"),
    "src/system": Path("/usr/share"),
    ".github/workflows/ci.yml": "ci",
}


@pytest.fixture
def user(tmp_path):
    return make_repo(tmp_path / "user", FILES)


@pytest.fixture
async def check(tmp_path, user):
    repository = await Repository.open(tmp_path / "private")
    base = await repository.fetch_root(str(user), "HEAD")

    async def report(files, **scope):
        commit = commit_files(user, files)
        git(repository.path, "fetch", "-q", user, "HEAD")
        rules = ScopeSettings(**{"protected": ["tests/"], **scope})
        return await check_scope(repository, rules, ["bench", "run[1].toml"], base, commit)

    return report


def violations(path, **scope):
    change = FileChange(path, None, "100644", None, "1")
    return find_violations(ScopeSettings(**scope), [], [change], {}, {})


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"src/a.py": "b", "run1.toml": "", "src/l": Path("../src/a.py")}, None),
        ({"tests/new.py": ""}, "tests/new.py: added, but it is protected by 'tests/'"),
        ({"tests/t.py": None, "src/t.py": "t"}, "tests/t.py: deleted"),
        ({"src/a.py": None, "tests/a.py": "a"}, "tests/a.py: added"),
        ({"tests/a\nb\x1b\udcff": ""}, r"'tests/a\nb\x1b\udcff': added"),
        ({"run[1].toml": ""}, "always protected"),
        ({"tools/real.sh": "#!fake"}, "tools/real.sh: changed, but it is always protected"),
        ({".github/workflows/ci.yml": "x"}, "CI configuration"),
        ({".gitlab": Path("src")}, "CI configuration"),
        ({"l": Path("/etc/hostname")}, "absolute"),
        ({"l": Path("src/system/x")}, "absolute"),
        ({"src/l": Path("../../x")}, "out of the repository"),
        ({"src/up": Path(".."), "l": Path("src/up/..")}, "l: the link to src/up/.. leads out"),
        ({"src/d/e": Path("..")}, "src/old: the link to d/e/../../../x leads out"),
        ({"l": Path(".git/config")}, "into .git"),
        ({"l": Path("tests")}, "leads to tests, which is protected"),
        ({"top": Path("."), "l": Path("top/tests/t.py")}, "leads to tests/t.py"),
        ({"l": Path("l")}, "loop"),
    ],
)
async def test_each_rule_names_the_path(check, files, expected):
    report = await check(files)
    assert not report.oversized
    assert [expected in line for line in report.violations] == ([True] if expected else [])


async def test_a_mode_change_and_a_nested_repository_are_changes(user, check):
    (user / "tests/t.py").chmod(0o755)
    make_repo(user / "lib", {"x": "x"})
    first, second = (await check({})).violations
    assert "lib: added, but a nested repository" in first and "tests/t.py: changed" in second


async def test_size_limits_are_exact(check):
    files = {"one": "12345", "two": "12345", "src/a.py": None}
    assert not (await check(files, max_files=3, max_bytes=10)).violations
    for limit, value in (("max_files", 2), ("max_bytes", 9)):
        report = await check({}, **{limit: value})
        assert report.oversized and f"scope.{limit}" in report.violations[0]


async def test_the_report_is_bounded(check):
    report = await check({f"tests/{'n' * 240}{number}": "" for number in range(100)})
    assert report.violations[-1] == "and 80 more"
    assert len("".join(report.violations)) < 8000


@pytest.mark.parametrize(
    ("path", "scope", "allowed"),
    [
        ("src/a.py", {"editable": ["src/"], "protected": ["*.py"]}, False),
        ("doc/a.md", {"editable": ["src/"]}, False),
        ("tests/a.py", {"editable": ["*.py", "!tests/"]}, False),
        ("src/a.py", {"editable": ["!tests/"]}, True),
        ("tests/data/x", {"protected": ["tests/", "!tests/data/"]}, True),
        ("a.py\n", {"editable": ["*.py"]}, False),
        ("x\ny/conftest.py", {"protected": ["conftest.py"]}, False),
        (".github/workflows/ci.yml", {"editable": ["**", "*.yml"]}, False),
        (".github/workflows/ci.yml", {"editable": [".github/"]}, True),
        (".github/workflows/ci.yml", {"editable": ["**", ".github/workflows/docs.yml"]}, False),
        (".github/CODEOWNERS", {}, True),
    ],
)
def test_patterns(path, scope, allowed):
    assert (violations(path, **scope) == []) == allowed


@pytest.mark.parametrize(
    "pattern", ["", " ", "!", "/", "#x", "./src", "a/../b", "a//b", "x\\", "[z-a]", "[a", "a\nb"]
)
def test_a_pattern_that_can_match_nothing_is_a_configuration_error(pattern):
    with pytest.raises(ValidationError, match="protected"):
        ScopeSettings(protected=[pattern])


def joined(names, most=3):
    return st.lists(st.sampled_from(names), min_size=1, max_size=most).map("/".join)


PATHS = joined(["a", "b", "a.py", "b c", "x\ny", "a\n", "-", "*"])
PATTERNS = st.tuples(
    st.sampled_from(["", "/"]),
    joined(["a", "b", "*", "**", "*.py", "?", "[ab]", "b c", "\\*"]),
    st.sampled_from(["", "/"]),
).map("".join)


@pytest.fixture(scope="module")
def oracle(tmp_path_factory):
    return make_repo(tmp_path_factory.mktemp("oracle"), {})


@seeded
@given(patterns=st.lists(PATTERNS, min_size=1, max_size=2), paths=st.lists(PATHS, min_size=10))
def test_patterns_mean_what_they_mean_to_git(oracle, patterns, paths):
    (oracle / ".gitignore").write_text("\n".join(patterns))
    command = ["git", "-c", "core.excludesFile=", "check-ignore", "-z", "--stdin"]
    asked = "".join(f"{path}\0" for path in paths)
    found = subprocess.run(command, cwd=oracle, input=asked, capture_output=True, text=True)
    for path in paths:
        matched = path in found.stdout.split("\0")
        assert bool(violations(path, protected=patterns)) == matched
        assert bool(violations(path, editable=patterns)) != matched
        assert violations(path, editable=patterns, protected=patterns)


@seeded
@given(
    links=st.dictionaries(
        st.sampled_from(["l", "m", "d/l", "d/m"]),
        joined(["..", ".", "d", "l", "m", "secret", ".git"], most=4),
        min_size=1,
    ),
    old=st.integers(0, 3),
)
def test_no_accepted_change_makes_a_link_lead_anywhere_forbidden(links, old):
    old_links = dict(list(links.items())[:old])
    if find_violations(ScopeSettings(protected=["/secret/"]), [], [], old_links, links):
        return
    with tempfile.TemporaryDirectory() as folder:
        top = Path(folder, "top").resolve()
        write_files(top, {"d/f": "", "secret/f": "", ".git/f": ""})
        write_files(top, {path: Path(target) for path, target in old_links.items()})
        before = {path: os.path.realpath(top / path) for path in old_links}
        write_files(top, {path: Path(target) for path, target in links.items()})
        for path in links:
            end = os.path.realpath(top / path)
            if os.path.exists(top / path) and end != before.get(path):
                assert Path(end) in (top, top / "d")


@seeded
@given(name=st.binary(min_size=1, max_size=400).map(os.fsdecode))
def test_any_name_is_reported_on_one_short_printable_line(name):
    (line,) = violations(f"tests/{name}", protected=["/tests/"])
    assert line.isprintable() and len(line) < 2500
