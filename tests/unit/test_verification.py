"""The choice of finalists, the host's lock, and what makes an evaluator held out."""

import anyio
import pytest

from actors.components import assemble
from loreleyd.cli.trial import fetch
from loreleyd.domain.candidate import Candidate
from loreleyd.domain.errors import UsageError
from loreleyd.domain.lineage import Lineage
from loreleyd.evaluation.held_out import secret_files
from loreleyd.evaluation.host_lock import HostLock
from loreleyd.rules.search.finalists import choose_finalists
from tests.support.campaigns import Project
from tests.support.repos import commit_files, git, write_files


def contender(commit, tree, parent, donor, scores):
    return Candidate(
        commit=commit, tree=tree, parent=parent, donor=donor, scores=scores, archive_status="member"
    )


@pytest.mark.parametrize(
    ("ledger", "finalists"),
    [
        # Each is `name parent score`, then a merge's donor. The root scores 0.
        ("honest root 5, cheat root 100, a cheat 101, b a 102, c b 103", "c honest b"),
        ("honest root 50, cheat honest 60, a cheat 61, b a 62", "b honest a"),
        ("honest root 50, other root 5, cheat honest 60, a cheat 61", "a other honest"),
        ("honest root 5, x root 100, y root 90, x1 x 101, y1 y 91, x2 x1 102", "x2 y1 honest"),
        ("honest root 5, cheat root 100, merge honest 105 cheat", "merge honest cheat"),
        ("honest root 5, x root 100, y root 90, z root 80", "x y honest"),
        ("a root 1, b a 2, c b 3, d c 4, worse root -1", "d c b"),
        ("worse root -2, bad root -1", "bad worse"),
        ("out root None", ""),
    ],
)
def test_no_one_step_fills_every_place(ledger, finalists):
    rows = [contender("root", "root", None, None, (0,))]
    for name, parent, score, *donor in map(str.split, ledger.split(",")):
        scores = None if score == "None" else (int(score),)
        rows.append(contender(name, name, parent, donor[0] if donor else None, scores))
    assert choose_finalists(Lineage(rows), root="root", leader=None, places=3) == finalists.split()


def test_the_leader_comes_first_and_a_tree_is_measured_once():
    trees = {
        "root": ("r", 0),
        "leader": ("a", 1),
        "twin": ("a", 3),
        "undo": ("r", 4),
        "b": ("b", 2),
    }
    rows = [contender(name, tree, None, None, (score,)) for name, (tree, score) in trees.items()]
    assert choose_finalists(Lineage(rows), root="root", leader="leader", places=5) == [
        "leader",
        "b",
    ]


@pytest.mark.anyio
async def test_a_verification_waits_for_evaluations_and_later_ones_wait_for_it(tmp_path):
    order = []

    async def hold(name, lock):
        async with lock:
            order.append(f"{name} starts")
            await anyio.sleep(0.25)  # long enough for one that is not kept out to get in
            order.append(f"{name} ends")

    lock = HostLock(tmp_path)
    async with anyio.create_task_group() as group, lock.shared(), lock.shared():
        group.start_soon(hold, "verification", lock.alone())
        await anyio.wait_all_tasks_blocked()
        group.start_soon(hold, "evaluation", lock.shared())
        await anyio.wait_all_tasks_blocked()
        assert order == []
    assert [step.split()[0] for step in order] == ["verification"] * 2 + ["evaluation"] * 2


def benchmark(command):
    return {"steps": [{"kind": "benchmark", "command": command}]}


@pytest.mark.anyio
async def test_a_held_out_evaluator_that_git_has_is_refused(tmp_path):
    plugin = "def plugin(context): pass\n"
    project = Project(
        tmp_path, files={"gone.py": plugin, "now.py": plugin, "bench.sh": "#!/bin/sh"}
    )
    commit_files(
        project.repo, {"gone.py": None, "data/a": "1", "Makefile": "", "loreleyd.toml": ""}
    )
    write_files(project.repo, {"gone.py": plugin, "never.py": plugin})
    repository, root = await fetch(project.settings)
    write_files(project.repo, {"later.py": plugin})
    git(project.repo, "add", "later.py")

    async def check(verify):
        project.configure(verify=None)
        project.configure(verify=verify)
        await (await assemble(project.settings, repository, root)).check_verifier()

    for verify, named in [
        ({"plugin": "repo/now.py:plugin"}, "now.py"),
        ({"plugin": "repo/gone.py:plugin"}, "gone.py"),
        ({"plugin": "repo/later.py:plugin"}, "later.py"),
        ({"plugin": "repo/never.py:plugin", "files": ["repo/data"]}, "data"),
        (benchmark("./bench.sh"), "bench.sh"),
        (benchmark(["sh", "-c", f"python3 {project.repo}/now.py"]), "now.py"),
    ]:
        with pytest.raises(UsageError, match=f"{named}.* tracked in the repository"):
            await check(verify)
    await check({"plugin": "repo/never.py:plugin"})
    await check({"steps": [{"kind": "compile", "command": "make"}]})

    project.file = project.repo / "loreleyd.toml"
    project.configure(campaign={"repo": "."})
    with pytest.raises(UsageError, match=r"loreleyd\.toml is tracked"):
        await check(benchmark("echo METRIC score=1"))


def test_the_files_that_only_the_held_out_steps_name_are_secret(tmp_path):
    write_files(tmp_path, dict.fromkeys(("held.sh", "input", "common.sh", "venv/bin/python"), ""))
    script = f"{tmp_path}/venv/bin/python {tmp_path}/common.sh </etc/absent --in={tmp_path}/input"
    project = Project(
        tmp_path,
        evaluator={"plugin": None, **benchmark([f"{tmp_path}/common.sh"])},
        verify=benchmark(["/bin/sh", f"{tmp_path}/held.sh", script]),
    )
    assert secret_files(project.settings) == [tmp_path / "held.sh", tmp_path / "input"]


def test_without_an_evaluator_of_its_own_verify_changes_the_campaigns(tmp_path):
    settings = Project(tmp_path, verify={"env": {"SEED": "2"}, "repeats": 4}).settings
    used = settings.verify.completing(settings.evaluator)
    assert (used.plugin, used.repeats) == (settings.evaluator.plugin, 4)
    assert used.env == {**settings.evaluator.env, "SEED": "2"}
