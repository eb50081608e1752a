"""What is sent to a Ray cluster, and what is made of its failures. No cluster is needed."""

import os
import sys
import tomllib

import anyio
import msgspec
import pytest
from pydantic import ValidationError

from actors.components import assemble
from loreleyd.domain.errors import UsageError
from loreleyd.domain.evaluation import Subject
from loreleyd.evaluation.ray import files, node, remote
from loreleyd.evaluation.ray.driver_process import DriverProcess
from loreleyd.evaluation.ray.order import PACK_PATTERN, Reply, Shipment, Trouble
from loreleyd.git.repository import Repository
from loreleyd.settings.evaluator import RaySettings
from tests.support.campaigns import Project
from tests.support.commits import Commits, shell
from tests.support.repos import commit_files, use_lfs, write_files
from tests.unit.test_evaluator_docs import examples

pytestmark = pytest.mark.anyio

DSN = "LORELEYD_DATABASE__DSN"


class Wire:
    """Stands in for Ray alone: it hands each shipment to the node's code, in this process."""

    def __init__(self):
        self.shipments = []
        self.troubles = []

    async def carry(self, folder, errand):
        sent = files.collect(errand.order.sent, errand.withheld)
        pack = b"".join(file.read_bytes() for file in folder.glob(PACK_PATTERN))
        self.shipments.append(Shipment(errand.order, sent, pack))
        if self.troubles:
            return Reply(trouble=Trouble(self.troubles.pop(0), "It went wrong."))
        answer = await node.answer(msgspec.msgpack.encode(self.shipments[-1]))
        return msgspec.msgpack.decode(answer, type=Reply)

    def names(self):
        return sorted(os.fsdecode(os.path.basename(file.path)) for file in self.shipments[-1].files)


@pytest.fixture
def wire(monkeypatch, tmp_path):
    wire = Wire()
    monkeypatch.setattr(DriverProcess, "run", lambda trip, errand: wire.carry(trip._folder, errand))
    monkeypatch.setattr(remote, "RECONNECT_SECONDS", 0.05)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / ".node"))
    return wire


async def components_of(project, ray=None, for_test=False, **evaluator):
    project.configure(evaluator={"ray": {"address": "127.0.0.1:6379", **(ray or {})}, **evaluator})
    settings = project.settings
    repository = await Repository.open(settings.state_dir / "repository")
    root = await repository.fetch_root(settings.campaign.repo, "HEAD")
    return await assemble(settings, repository, root, for_test=for_test)


async def evaluate_root(components, evaluator=None):
    subject = Subject(commit=components.root, goal="More.")
    return await (evaluator or components.evaluator).evaluate_commit(
        components.evaluator_checkouts, subject
    )


async def test_what_a_node_would_lack_is_refused(tmp_path, wire):
    project = Project(tmp_path)
    use_lfs(project.repo)
    commit_files(project.repo, {"model.bin": "weights"})

    with pytest.raises(UsageError, match=r"would lack model\.bin"):
        await (await components_of(project)).evaluator.check()


async def test_nothing_is_sent_that_the_evaluator_would_not_get_here(tmp_path, wire, monkeypatch):
    for name in ("WANTED", "OPENAI_API_KEY", "RAY_AUTH_TOKEN"):
        monkeypatch.setenv(name, f"secret-{name}")
    monkeypatch.setenv(DSN, "postgresql://user:secret-word@127.0.0.1/db")
    project = Project(
        tmp_path,
        agent={"env": {"AGENT_KEY": "secret-of-the-agent"}},
        verify={"plugin": "held_out.py:plugin", "ray": {"address": "127.0.0.1:6379"}},
        sandbox={"hidden": ["private"]},
    )
    kept_back = dict.fromkeys(("held_out.py", ".env", "private/key"), "secret-file")
    write_files(tmp_path, {**kept_back, "link": tmp_path / ".env"})
    components = await components_of(project, {"files": ["."]}, pass_env=["WANTED", DSN])

    assert (await evaluate_root(components)).metrics == {"score": 0}

    assert wire.names() == ["agent.sh", "evaluate.py", "value.txt"]
    sent = msgspec.msgpack.encode(wire.shipments[-1])
    assert sent.count(b"secret-") == sent.count(b"secret-WANTED") == 1
    await evaluate_root(components, components.verifier)
    assert "held_out.py" in wire.names()
    assert list(tmp_path.glob(".node/**/held_out.py")) == []


@pytest.mark.parametrize(
    ("troubles", "outcome", "tries"),
    [
        (["lost", "unreachable", "unreachable", "lost"], "passed", 5),
        (["lost"] * 3, "infrastructure_failed", 3),
        (["no_room"], "infrastructure_failed", 1),
        (["unusable"], "infrastructure_failed", 1),
    ],
)
async def test_what_is_tried_again(tmp_path, wire, troubles, outcome, tries):
    wire.troubles = list(troubles)
    evaluation = await evaluate_root(await components_of(Project(tmp_path)))
    assert (evaluation.outcome, len(wire.shipments)) == (outcome, tries)


async def test_a_cluster_that_stays_away_is_given_up(tmp_path, wire):
    wire.troubles = ["unreachable"] * 100
    evaluation = await evaluate_root(await components_of(Project(tmp_path), {"wait_seconds": 0.2}))
    assert (evaluation.outcome, evaluation.summary) == ("infrastructure_failed", "It went wrong.")


async def test_evaluations_on_one_node_do_not_share_a_checkout(tmp_path, wire):
    meet = """
    import time
    (NOTES / f"at-{os.getpid()}").write_text(str(context.worktree))
    while len(list(NOTES.glob("at-*"))) < 2:
        time.sleep(0.02)
    return EvalPass(summary="met")
    """
    project = Project(tmp_path, evaluate=meet)
    components = await components_of(project)
    async with anyio.create_task_group() as group:
        for _ in range(2):
            group.start_soon(evaluate_root, components)
    assert len({file.read_text() for file in project.notes.glob("at-*")}) == 2


async def test_a_round_is_one_order_and_finds_the_nodes_builds(tmp_path, wire):
    steps = [
        shell("compile", "cp value.txt program"),
        shell("test", "true"),
        shell("benchmark", "echo METRIC score=$(cat program)"),
    ]
    ray = {"ray": {"address": "127.0.0.1:6379"}}
    commits = await Commits(tmp_path, steps, evaluator=ray).start()
    await commits.evaluate(commits.root)
    one = await commits.passed(1)
    commits.runs()
    wire.troubles = ["lost"]
    assert await commits.scores(one, commits.root) == [1, 0]
    assert (commits.runs(), len(wire.shipments)) == (["benchmark 1", "benchmark 0"], 4)


async def test_a_checkouts_changes_are_evaluated(tmp_path, wire):
    components = await components_of(Project(tmp_path))
    async with components.evaluator_checkouts.lease() as checkout:
        await checkout.reset(components.root)
        (checkout.path / "value.txt").write_text("5\n")
        subject = Subject(commit=components.root, goal="More.")
        assert (await components.evaluator.evaluate(checkout.path, subject)).metrics == {"score": 5}


async def test_a_failed_setup_is_not_the_candidates_fault(tmp_path, wire):
    project = Project(tmp_path, campaign={"setup": ["sh", "-c", "echo no compiler; false"]})
    evaluation = await evaluate_root(await components_of(project))
    assert evaluation.outcome == "infrastructure_failed"
    assert "no compiler" in evaluation.summary


async def test_mistakes_are_found_by_the_check(tmp_path, wire, monkeypatch):
    project = Project(tmp_path)
    with pytest.raises(UsageError, match="data is to be sent to the Ray cluster, but is not there"):
        await (await components_of(project, {"files": ["data"]})).evaluator.check()
    components = await components_of(project)
    write_files(tmp_path, {"evaluate.py": "import only_on_the_daemons_host"})
    with pytest.raises(UsageError, match=r"On the Ray node .*only_on_the_daemons_host"):
        await components.evaluator.check()
    monkeypatch.setitem(sys.modules, "ray", None)
    with pytest.raises(UsageError, match=r"install loreleyd\[ray\]"):
        await components.evaluator.check()


async def test_a_node_without_bubblewrap_follows_the_sandboxs_mode(tmp_path, wire, monkeypatch):
    project = Project(tmp_path, sandbox={"mode": "auto"})
    lenient = await components_of(project, for_test=True)
    strict = await components_of(project)
    monkeypatch.setattr("shutil.which", lambda name, path=None: None)

    evaluation = await evaluate_root(lenient)
    assert evaluation.passed and "confines nothing" in evaluation.warnings[0]
    evaluation = await evaluate_root(strict)
    assert evaluation.outcome == "infrastructure_failed"
    assert "cannot be confined" in evaluation.summary


def test_too_much_to_send_is_refused_unread(tmp_path):
    with open(tmp_path / "weights", "wb") as file:
        file.truncate(files.SIZE_LIMIT + 1)
    with pytest.raises(UsageError, match=r"more than 64 MiB with .*weights"):
        files.collect([str(tmp_path)], [])


@pytest.mark.parametrize(
    "keys",
    [
        *({"address": text} for text in ("", "local", "head", "http://head:8265", "head:70000")),
        *({"num_gpus": amount} for amount in (-1, 1.5, 0.00001)),
    ],
)
def test_settings_that_ray_would_misread_are_refused(keys):
    with pytest.raises(ValidationError):
        RaySettings(**keys)


def test_the_manuals_example_is_valid():
    [example] = examples("ray.md", "toml")
    assert RaySettings(**tomllib.loads(example)["evaluator"]["ray"]).num_gpus == 1


async def test_the_profile_is_taken_on_the_node(tmp_path, wire):
    components = await components_of(Project(tmp_path), profile=["sh", "-c", "echo $PWD/hot.c"])
    subject = Subject(commit=components.root, goal="More.")
    profile = await components.evaluator.profile(components.evaluator_checkouts, subject)
    assert profile.details == "hot.c" and wire.shipments[-1].order.is_profile
