"""Tells a provider's trouble from an agent's own failure.

Only a backend's error events are read this way, never what the model or its tools said.
"""

import re
from typing import Literal

ErrorKind = Literal["failed", "refused", "unavailable"]

# Providers report an empty account as 400 or 429, and waiting does not mend it.
_NO_CREDIT = re.compile(
    r"insufficient[_ ](quota|credits?|balance|funds)|credit balance|quota exceeded\. check"
    r"|exceeded your current quota(?!.*(retry in|rate-limits))|billing_(error|hard_limit)",
    re.IGNORECASE | re.DOTALL,
)
_NO_LOGIN = re.compile(
    r"api[_ -]?key (is )?(not valid|invalid|missing|expired)|(invalid|incorrect|missing)"
    r"[_ ](x-)?api[_ -]?key|not logged in|(log|sign) in again|run /login|unauthorized"
    r"|authentication[_ ](failed|error)|invalid_grant",
    re.IGNORECASE,
)
_PASSING = re.compile(
    r"rate[_ -]?limit|usage limit|too[_ ]many[_ ]requests|overloaded|high demand|at capacity"
    r"|connection (refused|reset|error|failed)|econn(refused|reset)|enotfound|eai_again"
    r"|(unable to|cannot) connect|fetch failed|error sending request|stream disconnected"
    r"|waiting for network|request timed out|internal server error|service unavailable|bad gateway",
    re.IGNORECASE,
)
_STATUS = re.compile(r"\b(?:status|status[_ ]code|code|http)\W{1,4}([45]\d\d)\b", re.IGNORECASE)


def classify(message: str, status: int | None = None) -> ErrorKind:
    """`status` is the HTTP status, if the backend gave it apart from the message."""
    message = message[:4000]
    if status is None and (named := _STATUS.search(message)):
        status = int(named[1])
    if status in (401, 402, 403) or _NO_CREDIT.search(message):
        return "refused"
    if status is not None and (status in (408, 429) or status >= 500):
        return "unavailable"
    if _NO_LOGIN.search(message):
        return "refused"
    return "unavailable" if status is None and _PASSING.search(message) else "failed"
