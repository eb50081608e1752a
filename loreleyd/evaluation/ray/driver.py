"""The Ray driver: a child of the daemon that runs one errand, given on standard input.

Ray ends an actor when its driver goes, so even a killed daemon leaves nothing running on a node.
"""

import importlib.metadata
import logging
import socket
import sys
import time
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import msgspec
import ray
from ray.exceptions import RayActorError, RayError, RayTaskError

from loreleyd.domain.errors import UsageError
from loreleyd.evaluation.ray.actor import Node
from loreleyd.evaluation.ray.files import collect
from loreleyd.evaluation.ray.order import (
    CONNECTED,
    PACK_PATTERN,
    QUEUED,
    REPLY_FILE,
    STOP_FILE,
    Errand,
    Reply,
    Shipment,
    Trouble,
)

POLL_SECONDS = 0.1
QUIET_SECONDS = 15  # of waiting for a node, before the daemon is told


def main() -> None:
    errand = msgspec.msgpack.decode(sys.stdin.buffer.read(), type=Errand)
    reply = _run(errand)
    if isinstance(reply, Trouble):
        reply = msgspec.msgpack.encode(Reply(trouble=reply))
    Path("draft").write_bytes(reply)
    Path("draft").rename(REPLY_FILE)


def _run(errand: Errand) -> bytes | Trouble:
    try:
        files = collect(errand.order.sent, errand.withheld)
    except UsageError as error:
        return Trouble("unusable", str(error))
    if trouble := _connect(errand.address):
        return trouble
    print(CONNECTED, flush=True)
    pack = b"".join(file.read_bytes() for file in Path().glob(PACK_PATTERN))
    try:
        actor: Any = ray.remote(Node)
        node = actor.options(num_cpus=errand.num_cpus, num_gpus=errand.num_gpus).remote()
        return _wait_for(node, errand) or _evaluate(node, Shipment(errand.order, files, pack))
    except (RayError, ConnectionError) as error:
        never_ran = isinstance(error, RayActorError) and error.actor_init_failed
        if never_ran or isinstance(error, RayTaskError):
            message = "A Ray node could not run loreleyd; install it beside Ray on every node"
            return Trouble("unusable", f"{message} ({_last_line(error)}).")
        return Trouble("lost", f"The Ray node was lost: {' '.join(str(error).split())}")


def _connect(address: str) -> Trouble | None:
    try:
        if address != "auto":  # Ray itself would go on trying for minutes
            place = urlsplit(f"//{address.removeprefix('ray://')}")
            socket.create_connection((place.hostname, place.port or 0), timeout=10).close()
        ray.init(address, log_to_driver=False, logging_level=logging.ERROR)
    except (OSError, RayError, RuntimeError, ValueError) as error:
        # Ray's client server answers with a whole traceback.
        said = _last_line(error) if "Traceback" in str(error) else str(error)
        reason = " ".join(said.split()).rstrip(".")
        return Trouble("unreachable", f"The Ray cluster at {address} cannot be reached: {reason}.")
    return None


def _wait_for(node: Any, errand: Errand) -> Trouble | None:
    """Until Ray has found the actor a place, and it has answered."""
    answer, started, told = node.version.remote(), time.monotonic(), False
    while not _is_ready(answer):
        waited = time.monotonic() - started
        if waited > errand.wait_seconds or Path(STOP_FILE).exists():
            return Trouble(
                "no_room",
                f"No Ray node had {errand.num_cpus:g} CPUs and {errand.num_gpus:g} GPUs free "
                f"within {errand.wait_seconds:g} s. Add one, ask for less, or raise "
                "ray.wait_seconds.",
            )
        if waited > QUIET_SECONDS and not told:
            print(QUEUED, flush=True)
            told = True
    theirs, ours = ray.get(answer), importlib.metadata.version("loreleyd")
    if theirs != ours:
        return Trouble("unusable", f"A Ray node has loreleyd {theirs}; install {ours} on it.")
    return None


def _evaluate(node: Any, shipment: Shipment) -> bytes:
    answer = node.evaluate.remote(msgspec.msgpack.encode(shipment))
    while not _is_ready(answer):
        if Path(STOP_FILE).exists():
            node.stop.remote()
            break
    return bytes(ray.get(answer))


def _is_ready(answer: Any) -> bool:
    return bool(ray.wait([answer], timeout=POLL_SECONDS)[0])


def _last_line(error: Exception) -> str:
    return str(error).strip().rpartition("\n")[2]
