"""The query strings and bodies that routes accept. An unknown key is an error."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, StrictBool

from loreleyd.domain.job import JobKind
from loreleyd.settings.base import Section
from loreleyd.settings.campaign import Text
from loreleyd.settings.judge import Criteria
from loreleyd.store.read_models.paging import Window
from loreleyd.views import JobStatus, Lifecycle, LineageMode

Number = Annotated[int, Field(ge=0, le=2**31 - 1)]
Cursor = Annotated[str, Field(pattern=r"^[0-9]{1,18}$")]
FailureKind = Annotated[Text, BeforeValidator(lambda kind: kind.removesuffix("_failed"))]


class Paged(Section):
    cursor: Cursor | None = None
    """The `next` of the page before."""
    limit: int = Field(100, ge=1, le=10_000)
    """The most items on one page."""
    order: Literal["asc", "desc"] = "asc"
    """Oldest first, or newest first."""

    @property
    def window(self) -> Window:
        after = None if self.cursor is None else int(self.cursor)
        return Window(self.limit, after, descending=self.order == "desc")


class IslandQuery(Paged):
    island: Number | None = None


class JobsQuery(IslandQuery):
    status: JobStatus | None = None
    kind: JobKind | None = None


class CandidatesQuery(IslandQuery):
    state: Lifecycle | None = None


class FailedQuery(CandidatesQuery):
    kind: FailureKind | None = None
    """The kind of failure, such as `test`."""


class LineageQuery(Paged):
    mode: LineageMode = "viable"


class UsageQuery(Paged):
    by: Literal["job", "phase", "model"] = "phase"


class LogsQuery(Section):
    cursor: Cursor = "0"
    """The `next` of the answer before."""


class ArtifactQuery(Section):
    attempt: Number | None = None
    """Default: the last attempt that has this artifact."""


class DiffQuery(Section):
    against: str = "root"
    """`root`, `parent`, or another candidate."""


class EventsQuery(Section):
    after: Cursor | None = None
    """Starts after this event; `Last-Event-ID` overrides it. Default: from now on."""
    follow: bool = True
    """False ends the stream once it has caught up."""


class Submission(Section):
    goal: Annotated[Text, Field(max_length=65_536)]
    """What the agent is to achieve."""
    base: Annotated[Text, Field(max_length=1024)] | None = None
    """The root or an active candidate. Default: the best one, or else the root."""
    criteria: Criteria | None = None
    """Replaces the criteria of `[judge]` for this job."""


class Reach(Section):
    descendants: StrictBool = True
    """Whether a quarantine or a discarding takes along all that is built on the commit."""


Revision = Annotated[Text, Field(max_length=1024)]


class ProposalRequest(Section):
    onto: Revision | None = None
    """Default: the tip of the branch that the campaign started from."""
    without: Annotated[tuple[Text, ...], Field(max_length=1000)] = ()
    """Jobs whose changes are left out."""


class RebaseRequest(Section):
    onto: Revision | None = None
    """Default: the tip of the branch that the campaign started from."""
