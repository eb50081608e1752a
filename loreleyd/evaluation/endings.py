"""Tells how an evaluator's process ended, in the same words with and without the sandbox."""

import signal

import msgspec

from loreleyd.evaluation.report import Report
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


def over_limit(summary: str, excerpts: dict[str, str]) -> Report:
    """The root kept within the sandbox's limits, so passing one is the candidate's doing.

    The kind is one that is reworked by default, which a benchmark step's own is not.
    """
    return Report(
        outcome="candidate_failed",
        summary=summary,
        kind="validation",
        repairable=True,
        excerpts=excerpts,
    )


def ending_of(finished: Finished, sandbox: Sandbox, *, measured: bool = False) -> str:
    is_wrapped = sandbox.bubblewrap or measured  # then signal N shows as the status 128 + N
    if is_wrapped and finished.code and 128 < finished.code < 128 + signal.SIGRTMIN:
        finished = msgspec.structs.replace(finished, code=128 - finished.code)
    return finished.ending
