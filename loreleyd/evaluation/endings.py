"""Tells how an evaluator's process ended, in the same words with and without the sandbox."""

import signal

import msgspec

from loreleyd.sandbox.run import Finished
from loreleyd.sandbox.sandbox import Sandbox


def start_problem(finished: Finished) -> str | None:
    """Why the program never ran, which is not the candidate's fault."""
    if finished.code is None:
        return finished.ending
    said = finished.stderr.decode(errors="replace").strip()
    if (
        finished.code == 1
        and not finished.stdout
        and said.startswith("bwrap: ")
        and "\n" not in said
    ):
        return f"could not start: {said}"
    return None


def ending_of(finished: Finished, sandbox: Sandbox, *, measured: bool = False) -> str:
    is_wrapped = sandbox.bubblewrap or measured  # then signal N shows as the status 128 + N
    if is_wrapped and finished.code and 128 < finished.code < 128 + signal.SIGRTMIN:
        finished = msgspec.structs.replace(finished, code=128 - finished.code)
    return finished.ending
