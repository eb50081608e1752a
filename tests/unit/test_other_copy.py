"""An evaluator that would judge every candidate by another copy of the code is refused."""

import shutil
import venv

import pytest
from msgspec.structs import replace

from loreleyd.cli.init.create import create_starter
from loreleyd.rules.python_layout import import_path, importable
from loreleyd.settings.load import load_settings
from tests.support.commits import Commits
from tests.support.repos import git, make_repo

pytestmark = pytest.mark.anyio

MONOREPO = {
    "pyproject.toml": "",
    "packages/one/src/one/__init__.py": "SCORE = 1\n",
    "packages/two/pyproject.toml": "",
    "packages/two/two/__init__.py": "SCORE = 2\n",
    "bench.py": "import one, two\nprint(f'METRIC score={one.SCORE + two.SCORE}')\n",
}
FOLDERS = ("packages/one/src", "packages/two")


@pytest.mark.parametrize(
    ("files", "folders", "paths"),
    [
        ("a.py tests/__init__.py", "", ""),
        ("lib/__init__.py lib/inner/__init__.py lib/src/a.py", "lib/", "."),
        ("src/a.py tools/__init__.py", "src/", "src"),
        ("python/a/__init__.py native/src/generate.py", "python/a/", "python"),
        ("a/__init__.py examples/b/setup.py examples/b/src/b.py", "a/", "."),
        (" ".join(MONOREPO), "packages/one/src/ packages/two/two/", " ".join(FOLDERS)),
    ],
)
def test_where_a_project_is_imported_from(files, folders, paths):
    found = importable(files.split())
    assert (found, [import_path(folder) for folder in found]) == (folders.split(), paths.split())


async def test_init_has_each_package_of_a_monorepo_imported_from_the_checkout(tmp_path):
    file = make_repo(tmp_path, MONOREPO) / "loreleyd.toml"
    await create_starter(file)
    assert load_settings(file).evaluator.env == {"PYTHONPATH": ":".join(FOLDERS)}


class Installed:
    """The monorepo, and a virtualenv that has it as `pip install -e` leaves it."""

    def __init__(self, folder):
        venv.create(folder / "venv", symlinks=True)
        self.python = str(folder / "venv/bin/python")
        self.commits = Commits(folder / "project", files=MONOREPO)
        self.project = self.commits.project
        [self.packages] = folder.glob("venv/lib/*/site-packages")
        self.link = self.packages / "editable.pth"
        self.link.write_text("".join(f"{self.project.repo / each}\n" for each in FOLDERS))

    async def baseline(self, **evaluator):
        self.project.configure(evaluator=evaluator)
        await self.commits.start()
        return await self.commits.evaluate(self.commits.root)

    async def by_steps(self, path):
        steps = [{"kind": "benchmark", "command": ["sh", "-c", f"{self.python} bench.py"]}]
        return await self.baseline(plugin=None, steps=steps, env={"PYTHONPATH": path})


async def test_an_editable_install_is_refused_until_every_package_comes_from_the_checkout(tmp_path):
    installed = Installed(tmp_path)
    refused = await installed.by_steps(FOLDERS[0])
    assert refused.outcome == "evaluator_failed"
    assert "imports packages/two/two/__init__.py from your own copy" in refused.summary
    assert 'PYTHONPATH = "packages/two"' in refused.summary
    assert (await installed.by_steps(":".join(FOLDERS))).metrics == {"score": 3}


async def test_a_package_that_agents_cannot_change_may_come_from_anywhere(tmp_path):
    installed = Installed(tmp_path)
    installed.project.configure(scope={"protected": ["/packages/two/"]})
    assert (await installed.by_steps(FOLDERS[0])).passed


async def test_a_copy_that_was_installed_earlier_is_refused(tmp_path):
    installed = Installed(tmp_path)
    installed.link.unlink()
    shutil.copytree(installed.project.repo / "packages/two/two", installed.packages / "two")
    refused = await installed.by_steps(FOLDERS[0])
    assert "two/__init__.py from a copy that was installed earlier" in refused.summary
    assert (await installed.by_steps(":".join(FOLDERS))).passed


async def test_a_held_out_evaluator_that_imports_another_copy_is_refused(tmp_path):
    installed = Installed(tmp_path)
    script = shutil.copy(installed.project.repo / "bench.py", tmp_path / "held_out.py")
    steps = [{"kind": "benchmark", "command": [installed.python, script]}]
    installed.project.configure(verify={"steps": steps})
    commits = await installed.commits.start()
    parts, root = commits.components, replace(commits.root, kind="verify")
    refused = await parts.verifier.evaluate_commit(parts.evaluator_checkouts, root)
    assert "from your own copy" in refused.summary and "set verify.env" in refused.summary


async def test_a_plugin_that_imports_the_editable_install_is_refused(tmp_path):
    installed = Installed(tmp_path)
    installed.project.write_evaluator("import one\nreturn EvalPass('ok', {'score': one.SCORE})")
    refused = await installed.baseline(python=installed.python)
    assert "imports packages/one/src/one/__init__.py from your own copy" in refused.summary


async def test_a_plugin_in_the_repository_may_import_its_own_helper(tmp_path):
    plugin = "import scoring, loreleyd\nrun = lambda _: loreleyd.EvalPass('ok', scoring.METRICS)\n"
    files = {"gate.py": plugin, "scoring.py": "METRICS = {'score': 1}\n"}
    commits = Commits(tmp_path, files=files)
    commits.project.configure(evaluator={"plugin": f"{commits.project.repo}/gate.py:run"})
    await commits.start()
    assert (await commits.evaluate(commits.root)).passed


async def test_a_change_that_the_plugin_never_imported_does_not_pass(tmp_path):
    plugin = "import solver, loreleyd\nrun = lambda _: loreleyd.EvalPass('ok', {'score': 1})\n"
    commits = Commits(tmp_path, files={"gate.py": plugin, "solver.py": "N = 1\n"})
    commits.project.configure(evaluator={"plugin": f"{commits.project.repo}/gate.py:run"})
    await commits.start()
    broken = await commits.candidate(1, {"solver.py": "broken("})
    git(commits.project.repo, "checkout", "-q", commits.root.commit)
    evaluation = await commits.evaluate(broken)
    assert evaluation.outcome == "evaluator_failed"
    assert "solver.py was imported from the plugin's folder" in evaluation.summary


def test_run_refuses_before_it_calls_an_agent(tmp_path):
    installed = Installed(tmp_path)
    steps = [{"kind": "benchmark", "command": [installed.python, "bench.py"]}]
    installed.project.configure(evaluator={"plugin": None, "steps": steps})
    assert "from your own copy" in installed.project.cli("run", status=1).stderr
    assert not installed.project.calls()
