"""Starts actors inside a test, on asyncio or trio, with no database.

    async with start_actors(tmp_path, campaign={...}, agent={...}, evaluator={...}) as rig:
        ending = await rig.run_job()

Git, the agent and the evaluator are real. Probes stand in for the Scheduler, the Publisher and any
other actor that is left out: they record what they are asked, and agree to it.
"""

import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from pathlib import Path
from typing import Any, TypeVar
from uuid import uuid4

import anyio

from actors import messages as m
from actors.building import build_evaluator, build_journal, build_scope_gate, build_workers
from actors.components import Components, assemble
from actors.runtime import Actor, Mailbox, Request, Supervisor
from loreleyd.domain.assignment import Assignment
from loreleyd.domain.evaluation import Evaluation
from loreleyd.domain.job import Lease
from loreleyd.git.repository import Repository
from loreleyd.git.scope import ScopeReport
from loreleyd.settings.load import make_settings
from loreleyd.system.background import running
from loreleyd.system.wakeup import Wakeup

__all__ = ["Ending", "Probe", "Rig", "start_actors"]

Ending = m.Publish | m.Fail | m.Park
R = TypeVar("R")


class Probe:
    """Set `replies[MessageType]` to a function of the request, plain or async, to answer it."""

    def __init__(self, mailbox: Mailbox) -> None:
        self.name = mailbox.name
        self.received: list[Request[Any]] = []
        self.replies: dict[type, Callable[[Any], object]] = {
            m.Hold: lambda _: anyio.sleep_forever(),
            m.Publish: lambda _: True,
            m.ReportUsage: lambda _: True,
            m.CheckScope: lambda _: ScopeReport(),
            m.Evaluate: lambda _: Evaluation(outcome="passed"),
        }
        self._mailbox = mailbox
        self._arrived = Wakeup()

    def requests(self, kind: type[R]) -> list[R]:
        return [request for request in self.received if isinstance(request, kind)]

    async def wait_for(self, kind: type[R], count: int = 1) -> R:
        """Returns the `count`th request of that kind, once it has come."""
        while len(found := self.requests(kind)) < count:
            await self._arrived.next().wait()
        return found[count - 1]

    async def run(self) -> None:
        await self._mailbox.serve(self._answer)

    async def _answer(self, request: Request[Any]) -> object:
        self.received.append(request)
        self._arrived.ring()
        reply = self.replies.get(type(request), lambda _: None)(request)
        return await reply if isinstance(reply, Awaitable) else reply


class Rig:
    def __init__(self, components: Components, mailboxes: m.Mailboxes) -> None:
        self.root = components.root
        self.repository = components.repository
        self.journal = build_journal(components)
        self.mailboxes = mailboxes
        self.scheduler, self.publisher, self.scope_gate, self.evaluator = map(Probe, mailboxes)
        self._settings = components.settings
        self._waiting: list[Assignment] = []
        self._given: dict[int, Assignment] = {}
        self._changed = Wakeup()
        self.scheduler.replies[m.NextTask] = self._next_job

    async def run_job(self, **fields: Any) -> Ending:
        """Has a worker run one job from the root, and returns the message that ended it.

        `fields` replace those of the `Assignment`, as in `base=` or `progress=`.
        """
        lease, brief = Lease(uuid4(), uuid4()), self._settings.brief
        usual = {"lease": lease, "kind": "seed", "base": self.root, "brief": brief}
        job = Assignment(**usual | fields)  # type: ignore[arg-type]
        self._waiting.append(job)
        self._changed.ring()
        while job in (*self._waiting, *self._given.values()):
            await self._changed.next().wait()
        for request in (*self.publisher.received, *self.scheduler.received):
            if isinstance(request, Ending) and request.lease == job.lease:
                return request
        raise AssertionError("the job was interrupted before it ended")

    async def _next_job(self, request: m.NextTask) -> Assignment:
        self._given.pop(request.worker, None)
        self._changed.ring()
        while not self._waiting:
            await self._changed.next().wait()
        self._given[request.worker] = self._waiting.pop(0)
        return self._given[request.worker]


@contextlib.asynccontextmanager
async def start_actors(
    folder: Path,
    actors: Collection[str] = ("worker", "scope_gate", "evaluator"),
    **sections: Any,
) -> AsyncIterator[Rig]:
    """`sections` are those of a campaign file in `folder`, which also takes the state."""
    campaign = {"state_dir": "loreleyd-state", **sections.pop("campaign", {})}
    settings = make_settings({"campaign": campaign, **sections}, folder / "loreleyd.toml")
    repository = await Repository.open(settings.state_dir / "repository")
    root = await repository.fetch_root(settings.campaign.repo, settings.campaign.root)
    components = await assemble(settings, repository, root, for_test=True)
    count = settings.campaign.workers
    with m.open_mailboxes(count) as mailboxes:
        rig = Rig(components, mailboxes)
        services: list[Actor] = [
            rig.scheduler,
            rig.publisher,
            build_scope_gate(components, mailboxes) if "scope_gate" in actors else rig.scope_gate,
            build_evaluator(components, mailboxes) if "evaluator" in actors else rig.evaluator,
        ]
        workers = (
            build_workers(components, mailboxes, rig.journal, count) if "worker" in actors else []
        )
        # In a test a crash should fail it, not be restarted.
        async with running(Supervisor(services, workers, max_restarts=0).run):
            yield rig
