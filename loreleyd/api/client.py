"""A typed client of the admin API, over its Unix socket or TCP."""

import contextlib
from collections.abc import AsyncGenerator, AsyncIterator, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, TypeVar
from urllib.parse import quote
from uuid import UUID

import aiohttp
import anyio
import msgspec
from yarl import URL

from loreleyd import views
from loreleyd.domain.errors import CampaignError, UsageError
from loreleyd.domain.proposal import Proposal
from loreleyd.domain.verification import Verification

T = TypeVar("T")
Id = str | UUID  # whole, or a unique prefix
Query = str | int | None

PAGE = 1000
POLL_SECONDS = 0.25
SILENCE_SECONDS = 90  # longer than a transaction may take, and than the gap between heartbeats


class DaemonUnreachable(CampaignError):
    """Nothing listens there, or the connection broke."""


class Client:
    """A bad request or an unknown id raises `UsageError`; any other refusal `CampaignError`."""

    def __init__(self, session: aiohttp.ClientSession, address: str) -> None:
        self._session = session
        self._address = address

    async def health(self) -> views.Health | None:
        """None if the daemon answers but is unwell; `status` then says why."""
        try:
            return await self._get(views.Health, "health")
        except (DaemonUnreachable, UsageError):
            raise
        except CampaignError:
            return None

    async def status(self) -> views.Status:
        return await self._get(views.Status, "status")

    async def steer(self, action: Literal["pause", "resume", "drain"]) -> views.Status:
        return await self._post(views.Status, action)

    async def push(self) -> dict[str, str]:
        """Returns the branches that could not be made what they should be, and why."""
        return (await self._post(views.Pushed, "push")).failures

    async def hints(self) -> list[views.Hint]:
        return (await self._get(views.Hints, "hints")).items

    async def add_hint(self, text: str) -> list[views.Hint]:
        """Returns all the hints."""
        return (await self._post(views.Hints, "hints", {"text": text})).items

    async def clear_hints(self) -> list[views.Hint]:
        return (await self._post(views.Hints, "hints/clear")).items

    async def jobs(self, *, last: int | None = None, **filters: Query) -> list[views.Job]:
        """Filters: `status`, `kind`, `island`. With `last`, only that many of the newest."""
        return await self._list(views.Page[views.Job], "jobs", filters, last)

    async def job(self, job: Id) -> views.JobDetail:
        return await self._get(views.JobDetail, _path("jobs", job))

    async def logs(self, job: Id, *, follow: bool = False) -> AsyncGenerator[views.LogEntry]:
        """What the job's agents have said; with `follow`, until the job ends."""
        cursor: str | None = "0"
        while cursor is not None:
            page = await self._get(views.Logs, _path("jobs", job, "logs"), cursor=cursor)
            for entry in page.items:
                yield entry
            cursor = page.next
            if cursor is not None and not page.items:
                if not follow:
                    return
                await anyio.sleep(POLL_SECONDS)

    async def artifact(self, job: Id, key: str, *, attempt: int | None = None) -> bytes:
        return await self._read("GET", _path("jobs", job, "artifacts", key), {"attempt": attempt})

    async def submit(
        self, goal: str, *, base: str | None = None, criteria: Sequence[Mapping[str, Any]] = ()
    ) -> views.Job:
        body = {"goal": goal, "base": base, "criteria": list(criteria) or None}
        return await self._post(views.Job, "jobs", body)

    async def act_on_job(
        self, job: Id, action: Literal["cancel", "retry", "continue", "evaluate"]
    ) -> views.Job:
        """Returns the cancelled job, or the new one."""
        return await self._post(views.Job, _path("jobs", job, action))

    async def failed_candidates(
        self, *, last: int | None = None, **filters: Query
    ) -> list[views.FailedCandidate]:
        """Filters: `kind` (of failure), `island`, `state`."""
        page = views.Page[views.FailedCandidate]
        return await self._list(page, "failed-candidates", filters, last)

    async def act_on_failed(self, job: Id, action: views.Action) -> views.FailedCandidate:
        return await self._post(views.FailedCandidate, _path("failed-candidates", job, action))

    async def candidates(
        self, *, last: int | None = None, **filters: Query
    ) -> list[views.Candidate]:
        """Filters: `state`, `island`."""
        return await self._list(views.Page[views.Candidate], "candidates", filters, last)

    async def candidate(self, commit: str) -> views.CandidateDetail:
        return await self._get(views.CandidateDetail, _path("candidates", commit))

    async def diff(self, commit: str, *, against: str = "root") -> bytes:
        """A patch from `root`, from `parent` or from another candidate."""
        return await self._read("GET", _path("candidates", commit, "diff"), {"against": against})

    async def act_on_candidate(
        self, commit: str, action: views.Action, *, descendants: bool = True
    ) -> views.Change:
        path = _path("candidates", commit, action)
        return await self._post(views.Change, path, {"descendants": descendants})

    async def archive(self, *, island: int | None = None) -> list[views.ArchiveEntry]:
        return await self._list(views.Page[views.ArchiveEntry], "archive", {"island": island})

    async def lineage(self, mode: views.LineageMode = "viable") -> list[views.Node]:
        return await self._list(views.Page[views.Node], "lineage", {"mode": mode})

    async def usage(self, by: Literal["job", "phase", "model"]) -> list[views.UsageRow]:
        return await self._list(views.Page[views.UsageRow], "usage", {"by": by})

    async def verify(self) -> Verification:
        """Has the daemon verify the finalists, and waits for the result."""
        request = await self._post(views.VerificationRequest, "verify")
        while request.status in ("queued", "running"):
            await anyio.sleep(POLL_SECONDS)
            request = await self._get(views.VerificationRequest, _path("verify", request.id))
        if request.result is None:
            raise CampaignError(f"verification {request.status}: {request.failure or 'no result'}")
        return request.result

    async def propose(self, onto: str | None = None, without: Sequence[Id] = ()) -> Proposal:
        body = {"onto": onto, "without": list(map(str, without))}
        return await self._post_and_wait(Proposal, "proposal", body)

    async def rebase(self, onto: str | None = None) -> views.Rebase:
        return await self._post_and_wait(views.Rebase, "rebase", {"onto": onto})

    async def events(
        self, *, after: int | None = None, follow: bool = True
    ) -> AsyncGenerator[views.Event]:
        """From now, or from after that id; it ends when the daemon stops. Use `aclosing`."""
        query: dict[str, Query] = {"after": after, "follow": str(follow).lower()}
        async with self._request("GET", "events", query) as response:
            async for line in response.content:
                if line.startswith(b"data:"):
                    yield msgspec.json.decode(line.removeprefix(b"data:"), type=views.Event)

    async def report(self, form: str) -> bytes:
        """`form` is `html` or `md`."""
        return await self._read("GET", f"/ui/report.{form}", {})

    @contextlib.asynccontextmanager
    async def relay(
        self, method: str, target: str, body: bytes
    ) -> AsyncIterator[aiohttp.ClientResponse]:
        """Passes a browser's request on as it is. A refusal is an answer like any other."""
        with self._reaching():
            url = URL(target, encoded=True)
            async with self._session.request(method, url, data=body or None) as response:
                yield response

    async def _list(
        self,
        shape: type[views.Page[T]],
        path: str,
        filters: Mapping[str, Query],
        last: int | None = None,
    ) -> list[T]:
        query = {**filters, "order": None if last is None else "desc"}
        items: list[T] = []
        while last is None or len(items) < last:
            limit = PAGE if last is None else min(PAGE, last - len(items))
            page = await self._get(shape, path, limit=limit, **query)
            items += page.items
            if page.next is None:
                break
            query["cursor"] = page.next
        return items if last is None else items[::-1]

    async def _get(self, shape: type[T], path: str, /, **query: Query) -> T:
        return msgspec.json.decode(await self._read("GET", path, query), type=shape)

    async def _post(self, shape: type[T], path: str, body: object = None) -> T:
        return msgspec.json.decode(await self._read("POST", path, {}, body), type=shape)

    async def _post_and_wait(self, shape: type[T], path: str, body: object) -> T:
        """For work that may take hours."""
        with self._reaching():
            patience = aiohttp.ClientTimeout(sock_connect=10)
            async with self._session.post(path, json=body, timeout=patience) as response:
                answer = await response.read()
        if not response.ok:
            raise _refusal(response.status, answer)
        return msgspec.json.decode(answer, type=shape)

    async def _read(
        self, method: str, path: str, query: Mapping[str, Query], body: object = None
    ) -> bytes:
        async with self._request(method, path, query, body) as response:
            return await response.read()

    @contextlib.asynccontextmanager
    async def _request(
        self, method: str, path: str, query: Mapping[str, Query], body: object = None
    ) -> AsyncIterator[aiohttp.ClientResponse]:
        given = {name: value for name, value in query.items() if value is not None}
        with self._reaching():
            async with self._session.request(method, path, params=given, json=body) as response:
                if not response.ok:
                    raise _refusal(response.status, await response.read())
                yield response

    @contextlib.contextmanager
    def _reaching(self) -> Iterator[None]:
        try:
            yield
        except (aiohttp.ClientError, TimeoutError) as error:
            cause = error.strerror if isinstance(error, OSError) else None
            message = f"no answer from {self._address}: {cause or error}"
            raise DaemonUnreachable(message) from error


@contextlib.asynccontextmanager
async def connect(address: Path | str, *, token: str | None = None) -> AsyncIterator[Client]:
    """`address` is the socket's path, or `http://host:port`. The first request connects."""
    on_socket = isinstance(address, Path)
    async with aiohttp.ClientSession(
        f"{'http://localhost' if on_socket else address}/api/v1/",
        connector=aiohttp.UnixConnector(str(address)) if on_socket else None,
        headers={"Authorization": f"Bearer {token}"} if token else None,
        timeout=aiohttp.ClientTimeout(sock_connect=10, sock_read=SILENCE_SECONDS),
        read_bufsize=2**20,  # an event is one line
    ) as session:
        yield Client(session, str(address))


def _path(*parts: Id) -> str:
    """An empty or dotted part would silently name another route."""
    for part in parts:
        if part in ("", ".", ".."):
            raise UsageError(f"'{part}' is not an id")
    return "/".join(quote(str(part), safe="", errors="replace") for part in parts)


def _refusal(status: int, body: bytes) -> CampaignError:
    try:
        message = msgspec.json.decode(body, type=views.ErrorBody).error.message
    except msgspec.DecodeError:
        message = f"the admin API answered with status {status}"
    return UsageError(message) if status < 500 and status != 409 else CampaignError(message)
