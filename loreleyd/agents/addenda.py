"""What a coding agent is told about the state of its files, whichever template is in use."""

from loreleyd.text.sanitize import fenced, sanitize

_INTERRUPTED = """
## You were interrupted

An earlier call on this same task was interrupted before it could finish. The files are as it left \
them, uncommitted: `git status` and `git diff HEAD` show its edits, which may be incomplete. Go on \
from there; do not start over. Your report is to cover the whole change.
"""
_LEFT_OUT = """
## Left out of the last attempt

These were taken for by-products, so they were not evaluated and are no longer as you left them. \
If the change needs one, give it an ordinary name; a lock file counts only together with its \
manifest.

{}
"""


def with_addenda(prompt: str, *, interrupted: bool, left_out: str) -> str:
    if left_out:
        prompt += _LEFT_OUT.format(fenced(sanitize(left_out, limit=1200)))
    return prompt + _INTERRUPTED if interrupted else prompt
