"""Mailboxes, ask and reply, and a supervisor. Runs on asyncio and trio, and knows no domain."""

from actors.runtime.mailbox import ActorCrashed, Mailbox, Request, RequestFailed
from actors.runtime.supervisor import Actor, GaveUp, Supervisor

__all__ = ["Actor", "ActorCrashed", "GaveUp", "Mailbox", "Request", "RequestFailed", "Supervisor"]
