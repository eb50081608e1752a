"""Reads a judge's reply. Whether the candidate passed is computed, never read."""

import json
import re
from collections.abc import Sequence
from typing import Any

from loreleyd.domain.verdict import Criterion, CriterionResult, Verdict
from loreleyd.evaluation.capsule import storable
from loreleyd.evaluation.judge.verdict import result_of, verdict_of

CRITIQUE_LIMIT = 8 * 1024
NOTES_LIMIT = 1024
PROPOSAL_LIMIT = 4 * 1024

_OBJECT_START = re.compile(r'\{\s*"')
_SCORES = re.compile(r'"scores"\s*:')
# Models put raw line breaks into strings. NaN and the infinities cannot be stored.
_DECODER = json.JSONDecoder(strict=False, parse_constant=str)


class MalformedReply(ValueError):
    """Its message goes back to the judge, and so repeats none of the reply."""


def read_reply(
    text: str, criteria: Sequence[Criterion], *, iteration: int, max_iterations: int
) -> Verdict:
    reply = _find_object(text)
    scores, notes = _by_name(reply["scores"]), _by_name(reply.get("notes"))
    if missing := [each.name for each in criteria if each.name.casefold() not in scores]:
        raise MalformedReply(f'"scores" has no score for {", ".join(missing)}')
    return verdict_of(
        [_result(each, scores, notes) for each in criteria],
        critique=_text(reply.get("critique"), CRITIQUE_LIMIT),
        iteration=iteration,
        max_iterations=max_iterations,
        counter_proposal=_proposal(reply.get("counter_proposal")),
    )


def _find_object(text: str) -> dict[str, Any]:
    """The judge may quote scores that the candidate planted, so place never settles a doubt."""
    found: list[dict[str, Any]] = []
    problem = 'it holds no JSON object with the key "scores"'
    position = end_of_found = 0
    while start := _OBJECT_START.search(text, position):
        try:
            value, position = _DECODER.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            position = max(error.pos, start.end())
            problem = f"its JSON is not valid ({error.msg}, line {error.lineno})"
        except (ValueError, RecursionError):
            raise MalformedReply("its JSON is nested too deeply or has too long a number") from None
        else:
            if "scores" in value:
                found.append(value)
                end_of_found = position
    if not found:
        raise MalformedReply(problem)
    differing = any(other["scores"] != found[0]["scores"] for other in found)
    if differing or _SCORES.search(text, end_of_found):
        raise MalformedReply('it gives "scores" more than once')
    return found[-1]


def _by_name(table: object) -> dict[str, object]:
    items = table.items() if isinstance(table, dict) else ()
    return {name.strip().casefold(): value for name, value in items}


def _result(
    criterion: Criterion, scores: dict[str, object], notes: dict[str, object]
) -> CriterionResult:
    score, note = scores[criterion.name.casefold()], notes.get(criterion.name.casefold())
    if isinstance(score, dict):
        note = score.get("notes", note)
        score = score.get("score")
    if criterion.binary:
        if not (isinstance(score, int | float) and score in (0, 1)):
            raise MalformedReply(f"the score of {criterion.name} must be true or false")
    elif isinstance(score, bool) or not (isinstance(score, int | float) and 0 <= score <= 1):
        raise MalformedReply(f"the score of {criterion.name} must be a number from 0 to 1")
    return result_of(criterion, float(score), _text(note, NOTES_LIMIT))


def _text(value: object, limit: int) -> str:
    if isinstance(value, list):
        value = "\n".join(map(str, value))
    return storable(str(value), limit).strip() if value else ""


def _proposal(value: object) -> dict[str, Any] | None:
    if not value:
        return None
    if isinstance(value, dict) and len(json.dumps(value)) <= PROPOSAL_LIMIT:
        return dict(_plain(value, depth=8))
    return {"text": _text(value, PROPOSAL_LIMIT)}


def _plain(value: Any, depth: int) -> Any:
    if isinstance(value, dict) and depth:
        return {_text(key, NOTES_LIMIT): _plain(item, depth - 1) for key, item in value.items()}
    if isinstance(value, list) and depth:
        return [_plain(item, depth - 1) for item in value]
    if value is None or (isinstance(value, int | float) and abs(value) < 2**63):
        return value
    return _text(value, PROPOSAL_LIMIT)
