"""Events as lines for people. One that has no wording here is shown with its fields."""

import re
from typing import Any

from rich.text import Text

from loreleyd import views
from loreleyd.cli.progress import flattened
from loreleyd.text.words import count, duration, metrics, one_line, score_and_threshold, short
from loreleyd.views.wording import gain_in_words

# The panel shows these, or another event says the same.
_ROUTINE = {"phase", "job_started", "job_queued", "archive_changed", "idle", "pushed"}
_UNTOLD = {"call_finished", "measurement_queued", "measurement_started", "measurement_finished"}
_ROUNDS_BETWEEN_LINES = 5


def event_line(event: views.Event, *, routine: bool = True) -> Text | None:
    if event.type in _UNTOLD or (event.type in _ROUTINE and not routine):
        return None
    data = dict(event.data)
    job = str(data.pop("job_id", None) or "")[:8]
    words, style = _word(event.type, data)
    if not words:
        return None
    time = event.at.astimezone().strftime("%H:%M:%S")
    return Text.assemble((f"{time}  {job:<8}  ", "dim"), (one_line(words), style))


def _word(kind: str, data: dict[str, Any]) -> tuple[str, str]:
    match kind, data:
        case "baseline", {"passed": True, "metrics": found}:
            return f"baseline: {metrics(found, 4) if found else 'passes'}", "bold"
        case "baseline", _:
            return "baseline: the starting commit fails", "yellow"
        case "best_changed", {"commit": str(commit), "metrics": found}:
            found = found | data.get("estimates", {})
            return f"best is {short(commit)} {metrics(found, 4) if found else ''}", "bold green"
        case "compared", {"gain": float(gain), "interval": [low, high], "rounds": rounds}:
            words = gain_in_words(gain, (low, high), data["base"])
            style = "green" if data["finding"] == "better" else ""
            return f"beside its base, in {count(rounds, 'round')}: {words}", style
        case "compared", _:
            return "", ""
        case "noise_found", {"metrics": names}:
            return f"{', '.join(names)} can vary, so changes are measured side by side", "yellow"
        case "verify_round", {"rounds": rounds}:
            is_told = rounds % _ROUNDS_BETWEEN_LINES == 0
            return f"verifying: {count(rounds, 'round')} so far" if is_told else "", "dim"
        case "provider_trouble", {"error": error, "backoff_seconds": seconds}:
            return (
                f"the provider is unavailable; the next call is in {duration(seconds)}: {error}",
                "yellow",
            )
        case "agent_set_aside", {"provider": provider, "reason": reason}:
            return f"{provider} gets no more jobs: {reason}", "yellow"
        case "job_queued", {"kind": job_kind, "base_commit": base}:
            return f"{job_kind} job queued, from {short(base)}", ""
        case "job_started", {"worker": worker}:
            return f"started on worker {worker}", ""
        case "phase", {"phase": phase, "attempt": attempt}:
            return f"{phase}, attempt {attempt}" if attempt else phase, "dim"
        case "attempt_finished", {"reworked": True, "attempt": attempt, "failure_kind": why}:
            return f"attempt {attempt} failed ({why}) and goes back to the agent", "yellow"
        case "attempt_finished", _:
            return "", ""  # the job's end follows
        case "job_finished", {"status": "succeeded", "commit": commit}:
            return f"passed: {short(commit)}", "green"
        case "job_finished", {"kind": "merge", "failure_reason": "merge_conflict" | "no_change"}:
            return f"not merged: {one_line(data['summary'], 120)}", "dim"  # it cost nothing
        case "job_finished", {"status": "failed", "failure_reason": reason, "summary": summary}:
            return f"failed ({reason}): {one_line(summary, 120)}", "red"
        case "job_finished", {"status": status}:
            return status, "yellow"
        case "job_requeued", {"reason": reason}:
            return f"back in the queue: {reason}", "yellow"
        case "verified", {"verdict": "improved", "commit": commit}:
            return f"verified: {short(commit)} is an improvement", "bold green"
        case "verified", {"verdict": verdict}:
            return f"not verified: {verdict.replace('_', ' ')}", "bold yellow"
        case "halted", {"reason": reason}:
            return f"spending stopped: {reason}", "bold red"
        case "eval_progress", {"status": status}:
            return _judging(data), {"passed": "green", "failed": "red"}.get(status, "")
        case "pushed", {"refs": refs}:
            return f"pushed {', '.join(refs)}", "dim"
        case "push_failed", {"ref": ref, "error": error}:
            return f"cannot push {ref}: {error}", "yellow"
        case "progress", {"doing": doing}:
            return doing, "dim"
        case "rebased", {"root": root, "changes": changes}:
            return (
                f"the root is now {short(root)}; {count(changes, 'change')} to carry over",
                "bold",
            )
        case "not_following", {"reason": reason}:
            return f"not following the branch: {reason}", "yellow"
        case "carried_over", _:
            return "no change waits to be carried over any more", ""
        case "idle", {"reason": reason}:
            return f"idle: {reason}", ""
        case "host_joined", {"host": host, "workers": workers}:
            return f"{host} joined with {count(workers, 'worker')}", ""
        case "host_left", {"host": host}:
            return f"{host} left", ""
        case "candidates_changed", {"commit": commit, "state": state, "count": changed}:
            along = f", with {count(changed - 1, 'more commit')}" if changed > 1 else ""
            return f"{short(commit)} is now {state}{along}", "yellow"
    fields = ", ".join(f"{key} {value}" for key, value in flattened(data).items())
    given = re.sub(r"\b[0-9a-f]{40,64}\b", lambda commit: short(commit[0]), fields)
    return kind.replace("_", " ") + (f": {given}" if given else ""), ""


def _judging(data: dict[str, Any]) -> str:
    words = f"judge {data.get('iteration')}/{data.get('max_iterations')}: {data['status']}"
    if data["status"] in ("passed", "failed") and (scores := data.get("scores")):
        missed = [
            f"{name} {score_and_threshold(each['score'], each['threshold'])[0]}"
            f" < {each['threshold']:g}"
            for name, each in scores.items()
            if not each["passed"]
        ]
        words += f", {len(scores) - len(missed)}/{len(scores)} criteria passed"
        words += f", total {data['weighted_total']:.2f}" + "".join(f"; {m}" for m in missed)
    if data["status"] == "failed" and data.get("fail_action"):
        words += f" (on failure: {data['fail_action']})"
    return words
