"""Lets many calls use the user's login without harming it.

A refresh token works once. A second use, or the loss of its successor, signs the user out.

- `copy`: each call has a copy of the login file, which is kept in step with the user's.
- `gate`: the CLI reaches its renewal address through a proxy of ours, so we see a renewal coming.
- `turns`: one renewal runs at a time, across workers, campaigns and the user's own Claude Code.
- `loan`: decides whether a call may renew, and keeps the call alive until it has saved the result.
"""
