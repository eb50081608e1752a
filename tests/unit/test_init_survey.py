"""What `init` makes of a repository's files, before it tries anything."""

import json

import pytest

from loreleyd.cli.init.create import DEFAULT_GOAL, create_starter
from loreleyd.cli.init.draft import command_of
from loreleyd.cli.init.workload import RESULTS
from loreleyd.domain.errors import UsageError
from loreleyd.settings.load import load_settings
from tests.support.repos import make_repo

pytestmark = pytest.mark.anyio

GO = {"go.mod": "module x.org/tool/v2\n", "main.go": "package main\n"}
GO_BUILD = 'GOCACHE="$PWD/.loreleyd-go" go build -o .loreleyd-go'
CRITERION = """[dev-dependencies]\ncriterion = "0.5"\n[[bench]]\nname = "b"\nharness = false\n"""
GOOGLE = {
    "CMakeLists.txt": "option(X_BENCHMARKS B OFF)\nenable_testing()",
    "perf/CMakeLists.txt": "target_link_libraries(speed PRIVATE x benchmark::benchmark)",
}


def manifest(**keys):
    return json.dumps(keys)


async def settings_for(folder, files, bench=None, at=""):
    file = make_repo(folder, files) / at / "loreleyd.toml"
    file.parent.mkdir(exist_ok=True)
    await create_starter(file, bench=bench)
    return load_settings(file)


@pytest.mark.parametrize(
    ("files", "bench", "commands"),
    [
        ({"Makefile": "tests: a\ntest: tests\n", "a.c": ""}, None, ["make", "make test"]),
        ({"Makefile": "all:\ncheck:\nb c: a.c\n"}, "./b 1", ["make b", "make check", "./b 1"]),
        ({"configure.ac": "", "Makefile.am": ""}, None, ["autoreconf --install", "make check"]),
        ({"Cargo.toml": ""}, "target/debug/x", ["cargo build --workspace"]),
        ({"Cargo.toml": CRITERION}, None, ["cargo bench --no-run --bench b"]),
        (GO, "go run . -n 1", [f"{GO_BUILD}/workload .", ".loreleyd-go/workload -n 1"]),
        (GO, "bin/tool x", [f"{GO_BUILD}/tool ./", ".loreleyd-go/tool x"]),
        ({"package.json": manifest(scripts={"test": "t"}), "yarn.lock": ""}, None, ["yarn test"]),
        (
            {
                "package.json": manifest(
                    main="dist/a.js", scripts={"build": "b", "bench": "vitest bench"}
                )
            },
            None,
            ["npm run build", "npx --no -- vitest bench --outputJson=loreleyd-results.json"],
        ),
        (
            GOOGLE,
            None,
            [
                "cmake -B build -DCMAKE_BUILD_TYPE=Release -DX_BENCHMARKS=ON",
                "build/perf/speed --benchmark_min_time=0.2 --benchmark_out=loreleyd-results.json",
            ],
        ),
        ({"a.py": "", "test_a.py": ""}, "uv run a.py 'x y'", ["python3 a.py 'x y'"]),
        (
            {"a.py": "", "test_a.py": "def test_a(benchmark): pass"},
            None,
            [f"python3 -m pytest -q test_a.py --benchmark-only --benchmark-json={RESULTS}"],
        ),
        ({"notes.txt": ""}, None, ["./run-tests.sh"]),
    ],
)
async def test_the_steps(tmp_path, files, bench, commands):
    settings = await settings_for(tmp_path, files, bench)
    written = [command_of(step.command) for step in settings.evaluator.steps]
    assert [command for command in written if command in commands] == commands, written


@pytest.mark.parametrize(
    ("files", "tool"),
    [
        ({"pyproject.toml": "[tool.pylint.main]"}, "pylint"),
        ({"setup.cfg": "[flake8]"}, "flake8"),
        ({"pyrightconfig.json": "{}"}, "pyright"),
    ],
)
async def test_the_checks_that_are_tried(tmp_path, files, tool):
    repo = make_repo(tmp_path / "repo", {"a.py": "", "test_a.py": "", **files})
    [check] = (await create_starter(repo / "loreleyd.toml")).draft.checks
    assert tool in check.command


async def test_the_members_of_a_pnpm_workspace_are_built_in_order(tmp_path):
    scripts = {"build": "tsc", "test": "vitest"}
    files = {
        "package.json": "\ufeff{}",
        "pnpm-workspace.yaml": "packages:\r\n  - 'libs/*'  # all\r\n  - \"!libs/old\"\r\na: x",
        "libs/a/package.json": manifest(
            name="a", main="x.js", scripts=scripts, dependencies={"b": "*"}
        ),
        "libs/b/package.json": manifest(name="b", main="x.js", scripts=scripts),
        "libs/old/package.json": manifest(name="old", main="x.js", scripts=scripts),
    }
    settings = await settings_for(tmp_path, files)
    assert settings.campaign.setup[:2] == ("pnpm", "install")
    assert settings.campaign.keep == ("node_modules", "libs/a/node_modules", "libs/b/node_modules")
    assert [(step.kind, step.cwd) for step in settings.evaluator.steps] == [
        *(("compile", "libs/b"), ("compile", "libs/a")),
        *(("test", "libs/a"), ("test", "libs/b")),
    ]


@pytest.mark.parametrize("at", ["empty", "docs", "lib", "tests"])
async def test_a_folder_that_is_no_package_stands_for_the_one_around_it(tmp_path, at):
    files = dict.fromkeys(["setup.py", "docs/Makefile", "lib/__init__.py", "tests/test_a.py"], "")
    settings = await settings_for(tmp_path, files, at=at)
    assert (settings.campaign.repo, settings.scope.editable) == (str(tmp_path), ("/lib/",))
    assert "tests/" in settings.scope.protected and not settings.evaluator.steps[0].cwd


@pytest.mark.parametrize(
    ("text", "goal"),
    [
        ('\ufeff[campaign]\r\ngoal = "Mine."\r\n', "Mine."),
        ("[campaign]\ngoal = '''\nTwo\nlines.'''\nbroken = [\n", "Two\nlines."),
        ("nonsense", DEFAULT_GOAL),
    ],
)
async def test_force_keeps_the_goal(tmp_path, text, goal):
    file = make_repo(tmp_path, {"loreleyd.toml": text}) / "loreleyd.toml"
    await create_starter(file, force=True)
    assert load_settings(file).campaign.goal == goal


@pytest.mark.parametrize("rest", ["", "broken = [\n"])
async def test_force_keeps_the_campaigns_name_and_its_caps(tmp_path, rest):
    text = f'[campaign]\nname = "mine"\nmax_cost_usd = 2.5\n[judge]\nmax_tokens = 7\n{rest}'
    file = make_repo(tmp_path, {"loreleyd.toml": text}) / "loreleyd.toml"
    await create_starter(file, force=True)
    campaign = load_settings(file).campaign
    assert (campaign.name, campaign.max_cost_usd, campaign.max_tokens) == ("mine", 2.5, None)


async def test_it_replaces_nothing_and_needs_a_commit_and_a_command(tmp_path):
    file = tmp_path / "loreleyd.toml"
    with pytest.raises(UsageError, match="git init && git add"):
        await create_starter(file)
    make_repo(tmp_path, {file.name: "mine"})
    with pytest.raises(UsageError, match="--force"):
        await create_starter(file)
    for bench in (" ", "echo 'open"):
        with pytest.raises(UsageError, match="--bench takes a command"):
            await create_starter(file, bench=bench, force=True)
    assert file.read_text() == "mine"
