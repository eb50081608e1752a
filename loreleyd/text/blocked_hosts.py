"""Tells the user what the sandbox blocked, and which setting allows it."""

import json
from collections.abc import Sequence


def blocked_advice(who: str, hosts: Sequence[str]) -> str:
    return (
        f"The sandbox kept {who} from {', '.join(hosts)}. To allow that, add"
        f" {', '.join(map(json.dumps, hosts))} to sandbox.allow_hosts"
    )
