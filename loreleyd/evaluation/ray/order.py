"""What passes between the daemon, the driver and a node."""

from typing import Any, Literal

from loreleyd.domain.evaluation import Evaluation, Subject
from loreleyd.domain.value import Value

# In the driver's folder: the daemon writes the first two, the driver the third.
PACK_PATTERN = "*.pack"
STOP_FILE = "stop"
REPLY_FILE = "reply"
# What the driver prints as it goes.
CONNECTED = "loreleyd: connected"
QUEUED = "loreleyd: queued"


class Order(Value, kw_only=True):
    """All that a node is told. The dictionaries are sections of the settings."""

    campaign: str  # names the folder that a node keeps for it
    root: str
    evaluator: dict[str, Any]
    setup: tuple[str, ...] | None
    setup_with: dict[str, Any]  # the campaign's evaluator, even under a held-out one
    keep: tuple[str, ...]
    sandbox: dict[str, Any]
    sandbox_needed: bool
    passed_env: dict[str, str] = {}
    sent: tuple[str, ...] = ()  # files and folders of the daemon's host
    epoch: str = ""  # its name
    subjects: tuple[Subject, ...] = ()  # none asks only whether the evaluator can be used
    is_round: bool = False
    is_profile: bool = False
    shallow: tuple[str, ...] = ()  # the commits whose parents the pack leaves out
    fresh: bool = False  # in checkouts that were never used, and that do not stay on the node


class Errand(Value, kw_only=True):
    """What the driver is told."""

    address: str
    num_cpus: float
    num_gpus: float
    wait_seconds: float
    withheld: tuple[str, ...]  # never sent, even from inside a folder that is
    order: Order


class File(Value):
    path: bytes
    content: bytes
    executable: bool


class Shipment(Value):
    order: Order
    files: list[File]
    pack: bytes


class Trouble(Value):
    """Why there is no evaluation. The message is a whole sentence."""

    kind: Literal["unreachable", "lost", "no_room", "unusable"]
    message: str


class Reply(Value):
    evaluations: tuple[Evaluation, ...] = ()  # one for each subject
    trouble: Trouble | None = None
