import shutil
import subprocess

import pytest

from loreleyd.git.checkout import CheckoutPool, SetupError
from loreleyd.git.repository import Repository
from loreleyd.sandbox.environment import child_environment
from loreleyd.sandbox.run import Command
from tests.support.repos import commit_files, git, make_repo, write_files

pytestmark = pytest.mark.anyio
needs_make = pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")

# Like a careless real one, this links every object that it finds.
MAKEFILE = """\
build/all: $(patsubst %.c,build/%.o,$(wildcard *.c))
\t@cat build/*.o > $@
build/%.o: %.c
\t@cp $< $@; echo $<
"""


@pytest.fixture
def user(tmp_path):
    files = {"Makefile": MAKEFILE, "a.c": "a", "b.c": "b", "build/.gitkeep": ""}
    return make_repo(tmp_path / "user", files)


@pytest.fixture
async def repository(tmp_path):
    return await Repository.open(tmp_path / "private")


@pytest.fixture
def step(user, repository):
    async def commit(files):
        git(user, "checkout", "-q", "--detach", "main")
        return await repository.fetch_root(str(user), commit_files(user, files))

    return commit


@pytest.fixture
def make_pool(tmp_path, repository):
    def pool(script="echo dep > build/dep; touch outside", **options):
        def setup(path):
            argv = ["sh", "-ec", f"echo run >> '{tmp_path}/setups'; {script}"]
            return Command(argv=argv, cwd=path, env=child_environment())

        return CheckoutPool(repository, tmp_path / "pool", setup=setup, keep=["build"], **options)

    return pool


def setups(tmp_path):
    return len((tmp_path / "setups").read_text().split())


async def build(pool, commit):
    """What was compiled, and the program."""
    async with pool.lease() as checkout:
        await checkout.reset(commit)
        made = subprocess.check_output(["make", "-s"], cwd=checkout.path, text=True)
        return made.split(), (checkout.path / "build/all").read_text()


async def test_setup_runs_once_even_across_restarts(tmp_path, make_pool, step):
    base, child = await step({}), await step({"a.c": "A"})
    for pool in (make_pool(), make_pool()):
        for commit in (base, child):
            async with pool.lease() as checkout:
                await checkout.reset(commit)
                assert (checkout.path / "build/dep").exists()
                assert not (checkout.path / "outside").exists()
    assert setups(tmp_path) == 1
    async with make_pool("touch build/other").lease() as checkout:
        await checkout.reset(base)
        assert {path.name for path in checkout.path.glob("build/*")} == {".gitkeep", "other"}


async def test_setup_runs_on_the_commit_named_for_it(make_pool, step):
    pool = make_pool("cp a.c build/seen", setup_at=await step({}))
    async with pool.lease() as checkout:
        await checkout.reset(await step({"a.c": "A"}))
        assert [(checkout.path / name).read_text() for name in ("build/seen", "a.c")] == ["a", "A"]


async def test_a_failed_setup_is_quoted_and_tried_again_from_nothing(tmp_path, make_pool, step):
    base = await step({})
    script = f"mkdir build/once; seq 9999; test -e '{tmp_path}/ok' || {{ echo gone >&2; exit 3; }}"
    async with make_pool(script).lease() as checkout:
        with pytest.raises(SetupError, match=r"(?s)status 3.*9999\ngone$"):
            await checkout.reset(base)
        (tmp_path / "ok").touch()
        await checkout.reset(base)
    assert setups(tmp_path) == 2


@needs_make
async def test_builds_are_warm_but_never_stale(tmp_path, make_pool, step):
    pool = make_pool()
    base, edited, added = await step({}), await step({"a.c": "A"}), await step({"c.c": "c"})
    assert await build(pool, base) == (["a.c", "b.c"], "ab")
    for _ in range(5):
        assert await build(pool, edited) == (["a.c"], "Ab")
        assert await build(pool, base) == (["a.c"], "ab")
    assert await build(pool, added) == (["c.c"], "abc")
    assert (await build(pool, base))[1] == "ab"
    assert setups(tmp_path) == 1


@needs_make
async def test_what_setup_built_from_a_deleted_source_is_not_linked(make_pool, step):
    base = await step({})
    pool = make_pool("make", setup_at=base)
    assert await build(pool, base) == ([], "ab")
    assert (await build(pool, await step({"b.c": None})))[1] == "a"
    assert (await build(pool, base))[1] == "ab"


@needs_make
@pytest.mark.parametrize("script", ["true", "make"])
@pytest.mark.parametrize("ending", ["marked", "raised", "crashed"])
async def test_the_output_of_a_killed_build_is_not_reused(make_pool, step, script, ending):
    base, pool = await step({}), make_pool(script)
    await build(pool, base)
    try:
        async with pool.lease() as checkout:
            write_files(checkout.path, {"build/a.o": "half", "build/all": None})
            if ending == "marked":
                checkout.mark_interrupted()
            if ending == "raised":
                raise TimeoutError
    except TimeoutError:
        pass
    assert (await build(make_pool(script) if ending == "crashed" else pool, base))[1] == "ab"


async def test_tracked_files_in_a_kept_folder_are_reset(make_pool, step):
    base = await step({})
    async with make_pool().lease() as checkout:
        await checkout.reset(base)
        write_files(checkout.path, {"build/.gitkeep": "edited", "build/new": "kept"})
        await checkout.reset(base)
        assert (checkout.path / "build/.gitkeep").read_text() == ""
        assert (checkout.path / "build/new").read_text() == "kept"
