"""A campaign with a real store, repository and admin API, whose jobs the test plays itself."""

import contextlib
import tempfile
import uuid
from datetime import UTC, datetime
from pathlib import Path

import aiohttp
import anyio
from msgspec.structs import asdict, replace

from loreleyd.api.client import connect
from loreleyd.api.server import serve_admin
from loreleyd.campaign import dispatch, queue, results, spending, startup
from loreleyd.campaign.campaign import Campaign
from loreleyd.campaign.measuring import measurements
from loreleyd.dashboard.routes import PAGES
from loreleyd.domain.attempt import Attempt, AttemptRecord, Draft, Edit
from loreleyd.domain.evaluation import Capsule, Evaluation
from loreleyd.domain.job import Failure, Job
from loreleyd.domain.usage import AgentReply, CallRequest
from loreleyd.git.repository import Repository
from loreleyd.settings.load import make_settings
from loreleyd.store import candidates, hosts, jobs, refs
from loreleyd.store.database import open_database
from tests.support.repos import git, make_repo


class Controls:
    draining = False
    restarts = 0

    def drain(self):
        self.draining = True

    async def ping(self):
        pass


def passing(score):
    return Evaluation(outcome="passed", summary="fine", metrics={"score": score}, evaluator="test")


def failing(kind="test", *, safe=True, outcome="candidate_failed"):
    capsule = Capsule(text="test_sum failed", safe=safe, decisions={"secret": 2})
    return Evaluation(
        outcome=outcome,
        summary="1 test failed",
        failure_kind=kind if outcome == "candidate_failed" else None,
        capsule=capsule if outcome == "candidate_failed" else None,
        evaluator="test",
    )


class Stage:
    def __init__(self, campaign, root):
        self.campaign, self.settings, self.root = campaign, campaign.settings, root
        self.write = campaign.store.write
        self.controls = Controls()
        self.host = hosts.Host(id=uuid.uuid4(), name="here", pid=1, workers=2, lease_seconds=600)
        self.client = self.http = None

    async def sql(self, statement, *values):
        return await self.write(lambda tx: tx.column(statement, *values))

    async def state(self):
        return await self.campaign.store.state()

    async def change_state(self, **fields):
        """Each field is looked for in the state, and then in its parts."""

        async def change(tx):
            for name, value in fields.items():
                if name in tx.state.__struct_fields__:
                    tx.update(**{name: value})
                    continue
                parts = asdict(tx.state).items()
                part, old = next(
                    (k, v) for k, v in parts if name in getattr(v, "__struct_fields__", ())
                )
                tx.update(**{part: replace(old, **{name: value})})

        await self.write(change)

    async def emit(self, event, count=1, **data):
        async def emit(tx):
            for _ in range(count):
                tx.emit(event, **data)

        await self.write(emit)

    async def measure(self, job_id, score_of):
        """Plays a queued measurement to its end."""
        job = await self.write(jobs.get, job_id)
        task = await self.write(measurements.start, self.settings, job, self.host, 1)
        await self.play(task, score_of)

    async def play(self, task, score_of):
        while task:
            task = await self._record(task, score_of)

    async def rounds(self, score_of, most=1000):
        """Plays side-by-side rounds while any is due. Returns the commits of each."""
        played, lane = [], self.host.workers + 1
        while len(played) < most and (
            task := await self.write(dispatch.claim, self.campaign, self.host, lane)
        ):
            played.append([subject.commit for subject in task.subjects])
            await self._record(task, score_of)
        return played

    async def _record(self, task, score_of):
        """`score_of` gives a commit's score, or a whole evaluation."""
        given = [score_of(subject.commit) for subject in task.subjects]
        runs = [each if isinstance(each, Evaluation) else passing(each) for each in given]
        return await self.write(measurements.record, self.campaign, self.host, task, runs)

    async def start(self, base=None, *, job_id=None, donor=None):
        """Starts a queued job, or a new one, on worker 1. Returns its lease."""
        kind = "merge" if donor else "evolution"
        new = Job(kind=kind, base_commit=base or self.root, donor_commit=donor)

        async def start(tx):
            job = await (jobs.get(tx, job_id) if job_id else queue.add(tx, new))
            return (await queue.start(tx, job, self.host, 1))[0]

        return await self.write(start)

    async def call(self, lease, usage, *, phase="coding", model="large"):
        call = CallRequest(id=uuid.uuid4(), phase=phase, attempt=1, backend="command", model=model)
        assert await self.write(spending.reserve, lease, call) is None
        await self.write(spending.settle, call, usage, AgentReply(status="ok"))
        return call.id

    async def evidence(
        self,
        lease,
        evaluation,
        *,
        number=1,
        text=None,
        reworked=False,
        report="I added a file.",
        **more,
    ):
        """An attempt that adds one file."""
        repository, base = self.campaign.repository, await self._base(lease)
        text = text or uuid.uuid4().hex
        patch = f"--- /dev/null\n+++ b/{text[:8]}.txt\n@@ -0,0 +1 @@\n+{text}\n".encode()
        tree = await repository.apply(base, patch)
        commit = await repository.commit(tree, base, str(lease.job_id))
        draft = Draft(
            commit=commit,
            tree=tree,
            report=report,
            diff_summary="1 file changed",
            started_at=datetime.now(UTC),
        )
        edit = Edit(draft=draft, pack=await repository.pack(base, commit))
        await self.write(jobs.save_draft, lease.job_id, edit, None)
        attempt = Attempt(
            number=number, draft=draft, evaluation=evaluation, reworked=reworked, decision="why"
        )
        return AttemptRecord(**{"attempt": attempt, "patch": patch} | more)

    async def publish(self, lease, evidence, *, flagged=False):
        commit = evidence.attempt.draft.commit
        embedding = await self.campaign.embed(commit, await self._base(lease))
        assert await self.write(
            results.publish, self.campaign, lease, evidence, embedding, flagged=flagged
        )
        return commit

    async def passed(self, score, base=None, *, donor=None, text=None, flagged=False, **more):
        lease = await self.start(base, donor=donor)
        evidence = await self.evidence(lease, passing(score), text=text, **more)
        return await self.publish(lease, evidence, flagged=flagged)

    async def failed(self, evaluation=None, base=None, **more):
        lease, evaluation = await self.start(base), evaluation or failing()
        failure = Failure(
            reason=evaluation.outcome,
            stage="evaluation",
            summary=evaluation.summary,
            kind=evaluation.failure_kind,
        )
        evidence = await self.evidence(lease, evaluation, **more)
        await self.write(results.fail, lease, failure, evidence)
        return lease.job_id

    async def push(self):
        """Marks every branch as the Publisher would, and returns those that exist."""
        waiting = await self.write(refs.unpushed)
        await self.write(refs.mark_pushed, {ref.name: ref.wanted for ref in waiting})
        return set(await self.sql("select pushed from refs where campaign_id = $1")) - {None}

    async def _base(self, lease):
        return (await self.write(jobs.get, lease.job_id)).base_commit


@contextlib.asynccontextmanager
async def open_stage(folder, dsn, *, root_score=lambda _: 0.0, **sections):
    """With a baseline of 0, on a `score` that is to rise. The API is not yet served."""
    repo = make_repo(folder / "repo", {"README": "hello\n"})
    with tempfile.TemporaryDirectory(dir="/tmp") as sockets:  # short enough for a socket
        values = {
            "campaign": {"name": "c", "repo": "repo", "goal": "Rise.", "state_dir": "state"}
            | {"patience": 1000},
            "objectives": [{"name": "score", "direction": "max"}],
            "agent": {"backend": "command", "command": ["true"]},
            "evaluator": {"steps": [{"kind": "test", "command": ["true"]}]},
            "admin": {"socket": Path(sockets, "admin.sock")},
        }
        for name, keys in sections.items():
            values[name] = values.get(name, {}) | keys if isinstance(keys, dict) else keys
        settings = make_settings(values, folder / "loreleyd.toml")
        repository = await Repository.open(settings.state_dir / "repository.git")
        async with open_database(dsn) as database, anyio.create_task_group() as tasks:
            store = await startup.find_or_create(database, repository, settings)
            tasks.start_soon(store.listen)
            stage = Stage(Campaign(settings, store, repository), git(repo, "rev-parse", "HEAD"))
            embedding = await stage.campaign.embed(stage.root, None)
            await store.write(candidates.save_root_embedding, embedding)
            await store.write(hosts.join, stage.host)
            baseline = await store.write(queue.add, Job(kind="baseline", base_commit=stage.root))
            await stage.measure(baseline.id, root_score)
            yield stage
            tasks.cancel_scope.cancel()


@contextlib.asynccontextmanager
async def serving(stage):
    connector = aiohttp.UnixConnector(str(stage.settings.socket))
    async with (
        serve_admin(stage.campaign, stage.controls, pages=PAGES),
        connect(stage.settings.socket) as stage.client,
        aiohttp.ClientSession("http://localhost/api/v1/", connector=connector) as stage.http,
    ):
        yield stage
