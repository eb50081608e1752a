"""Tells a provider's trouble from an agent's own failure.

Only a backend's error events are read this way, never what the model or its tools said.
"""

import re
from typing import Literal

from loreleyd.agents.reset_time import states_a_reset

ErrorKind = Literal["failed", "refused", "unavailable"]

# Providers report an empty account as 400 or 429, and waiting does not mend it.
_NO_CREDIT = re.compile(
    r"insufficient[_ ](quota|credits?|balance|funds)|credit balance|quota exceeded\. check"
    r"|exceeded your current quota(?!.*(retry in|rate-limits))|billing_(error|hard_limit)"
    r"|specified (workspace )?api usage limit",
    re.IGNORECASE | re.DOTALL,
)
# A subscription's paid extra is used up. Only if the message gives a time does the plan come back.
_NO_EXTRA_CREDIT = re.compile(
    r"out of (usage )?credits|out of extra usage|spend(ing)? (cap|limit)|credit limit",
    re.IGNORECASE,
)
_NO_LOGIN = re.compile(
    r"api[_ -]?key (is )?(not valid|invalid|missing|expired)|(invalid|incorrect|missing)"
    r"[_ ](x-)?api[_ -]?key|not logged in|(log|sign) in again|run /login|unauthorized"
    r"|authentication[_ ](failed|error)|invalid_grant|failed to authenticate"
    r"|(session|token)( has)? (expired|been revoked|revoked)|token could not be refreshed"
    r"|token refresh failed: 40[01]",
    re.IGNORECASE,
)
_PASSING = re.compile(
    r"rate[_ -]?limit|usage limit|too[_ ]many[_ ]requests|overloaded|high demand|at capacity"
    r"|connection (refused|reset|error|failed)|econn(refused|reset)|enotfound|eai_again"
    r"|(unable to|cannot) connect|fetch failed|error sending request|stream disconnected"
    r"|waiting for network|request timed out|internal server error|service unavailable|bad gateway"
    r"|hit your [\w' ]{0,30}limit|exhausted your|resource[_ ]exhausted"
    r"|routing discovery (failed|timed out)",
    re.IGNORECASE,
)
# Claude Code, when it gave up waiting for another's renewal, advises to sign in again.
_RENEWAL_BUSY = "another Claude Code process is refreshing it"
_STATUS = re.compile(r"\b(?:status|status[_ ]code|code|http)\W{1,4}([45]\d\d)\b", re.IGNORECASE)


def classify(message: str, status: int | None = None) -> ErrorKind:
    """`status` is the HTTP status, if the backend gave it apart from the message."""
    message = message[:4000]
    if status is None and (named := _STATUS.search(message)):
        status = int(named[1])
    if status == 401 or _NO_CREDIT.search(message):
        return "refused"
    if states_a_reset(message) or _RENEWAL_BUSY in message:
        return "unavailable"
    if status in (402, 403) or _NO_EXTRA_CREDIT.search(message):
        return "refused"
    if status is not None and (status in (408, 429) or status >= 500):
        return "unavailable"
    if _NO_LOGIN.search(message):
        return "refused"
    return "unavailable" if status is None and _PASSING.search(message) else "failed"
