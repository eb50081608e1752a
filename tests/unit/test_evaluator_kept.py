"""Nothing that one candidate leaves in a kept folder reaches another's evaluation."""

import pytest

from loreleyd.git import checkout
from tests.support.commits import Commits, shell
from tests.support.repos import commit_files, git

pytestmark = pytest.mark.anyio

SETUP = """
echo "setup $(cat value.txt)" >> "$NOTES/runs"
mkdir -p vendor/deps/lib; echo 45 > vendor/deps/lib/index; ln -s lib/index vendor/deps/link
test ! -e install.sh || sh install.sh
"""
LOOK = 'find vendor -printf "%p %y %m %l\\n" | sort > "$NOTES/seen"; cat vendor/deps/link'
MAKEFILE = """\
build/all: $(patsubst %.c,build/%.o,$(wildcard *.c))
\t@cat build/*.o > $@
build/%.o: %.c
\t@mkdir -p build; cp $< $@; echo "compiled $<" >> "$$NOTES/runs"
"""
BUILT = [
    {"kind": "compile", "command": ["make"]},
    {"kind": "benchmark", "command": ["sh", "-c", "echo METRIC score=$(cat build/all)"]},
]


@pytest.fixture
def one_checkout(monkeypatch):
    monkeypatch.setattr(checkout, "MOST_CHECKOUTS", 1)


async def with_dependencies(tmp_path):
    step = shell("benchmark", f"echo METRIC score=$({LOOK}); sh ./candidate.sh")
    files = {"value.txt": "0\n", "candidate.sh": "", "spare": ""}
    campaign = {"setup": ["sh", "-ec", SETUP], "keep": ["vendor/deps"]}
    return await Commits(tmp_path, [step], files=files, campaign=campaign).start()


def setups(commits):
    return [run for run in commits.runs() if run.startswith("setup")]


@pytest.mark.parametrize(
    ("harm", "more_setups"),
    [
        ("cp -p lib/index was; echo 99 > lib/index; touch -r was lib/index", 1),
        ("mkdir lib/empty; echo 1 > lib/more; chmod 500 lib", 0),
        ("chmod 711 lib", 0),
        ("chmod 755 lib/index; ln -sf /dev/null link", 1),
        ('rm -r lib; ln -s "$NOTES" lib', 1),
        ("rm lib/index; mkdir -p lib/index/below", 1),
        ("cd ..; rm -r deps", 1),
    ],
)
async def test_harm_to_dependencies_is_undone(tmp_path, one_checkout, harm, more_setups):
    commits = await with_dependencies(tmp_path)
    await commits.evaluate(commits.root)
    seen = commits.project.notes / "seen"
    installed = seen.read_text()
    for value in (1, 2, 3):
        subject = await commits.candidate(value, {"candidate.sh": f"cd vendor/deps; {harm}"})
        assert (await commits.evaluate(subject)).metrics == {"score": 45}
        assert seen.read_text() == installed
    assert setups(commits) == ["setup 0"] * (1 + more_setups)
    assert not (commits.project.notes / "index").exists()


async def test_a_file_that_a_candidate_commits_there_is_its_alone(tmp_path, one_checkout):
    commits = await with_dependencies(tmp_path)
    for value in (1, 2):
        patched = await commits.candidate(value, {"vendor/deps/lib/index": "7"})
        assert (await commits.evaluate(patched)).metrics == {"score": 7}
        assert (await commits.evaluate(commits.root)).metrics == {"score": 45}


async def test_nothing_is_restored_through_a_link_that_a_candidate_commits(tmp_path, one_checkout):
    commits = await with_dependencies(tmp_path)
    for value in (1, 2):  # from here on there are copies to restore
        await commits.passed(value, {"candidate.sh": "rm vendor/deps/link"})
    repo, outside = commits.project.repo, tmp_path / "outside"
    outside.mkdir()
    (repo / "vendor").symlink_to(outside)
    linked = commit_files(repo, {})
    assert git(repo, "ls-tree", linked, "vendor").startswith("120000")
    await commits.repository.fetch_root(str(repo), linked)
    async with commits.components.evaluator_checkouts.lease() as leased:
        await leased.reset(linked)
    assert list(outside.iterdir()) == []
    assert (await commits.evaluate(commits.root)).metrics == {"score": 45}


async def test_set_up_on_a_candidate_serves_only_its_descendants(tmp_path, one_checkout):
    commits = await with_dependencies(tmp_path)
    install = {"install.sh": "echo 7 > vendor/deps/lib/index"}
    deleting = await commits.candidate(1, {"spare": None, **install})
    child = await commits.candidate(2, base=deleting)
    other = await commits.candidate(3, {"spare": None, "install.sh": ""})
    scores = [(await commits.evaluate(each)).metrics["score"] for each in (deleting, child, other)]
    assert scores == [7, 7, 45]
    assert setups(commits) == ["setup 0", "setup 1", "setup 3"]


async def with_a_build(tmp_path):
    files = {"value.txt": "0\n", "Makefile": MAKEFILE, "a.c": "1", "b.c": "2", "c.c": "3"}
    commits = await Commits(tmp_path, BUILT, files=files, campaign={"keep": ["build"]}).start()
    assert (await commits.evaluate(commits.root)).metrics == {"score": 123}
    assert len(commits.runs()) == 3
    return commits


async def test_each_candidate_starts_from_the_roots_build(tmp_path, one_checkout):
    commits = await with_a_build(tmp_path)
    tampering = {"a.c": "4", "Makefile": f"{MAKEFILE}\t@printf 9 > build/c.o\n"}
    assert (await commits.evaluate(await commits.candidate(1, tampering))).metrics["score"] == 429
    assert commits.runs() == ["compiled a.c"]
    assert (await commits.evaluate(await commits.candidate(2, {"a.c": "5"}))).metrics[
        "score"
    ] == 523
    assert commits.runs() == ["compiled a.c"]


async def test_a_new_checkout_builds_the_root_first(tmp_path):
    commits = await with_a_build(tmp_path)
    candidate = await commits.passed(1, {"b.c": "7"})
    assert commits.runs() == ["compiled a.c", "compiled b.c", "compiled c.c", "compiled b.c"]
    assert await commits.scores(candidate, commits.root, candidate) == [173, 123, 173]
    assert commits.runs() == []


async def test_a_steps_limit_allows_for_the_time_of_set_up(tmp_path):
    campaign = {"setup": ["sleep", "0.2"]}
    commits = await Commits(tmp_path, [shell("other", "true")], campaign=campaign).start()
    await commits.evaluate(commits.root)
    assert commits.components.evaluator.epoch.record.setup_seconds >= 0.2
