"""`status` against a running daemon, without the libraries that take most of a start.

It guesses the state folder from the bare TOML. Whatever it is not sure of, and every error, it
leaves to the full command.
"""

import os
import socket
import tomllib
from pathlib import Path

import msgspec

from loreleyd import views
from loreleyd.cli.terminal.status import print_status
from loreleyd.daemon.service import service_of
from loreleyd.daemon.state_folder import running_daemon
from loreleyd.domain.errors import CampaignError
from loreleyd.settings.places import default_name, default_state_dir

_TIMEOUT_SECONDS = 10


def quick_status(arguments: list[str]) -> bool:
    """Whether it has printed the status."""
    match [argument for argument in arguments if argument != "--json"]:
        case []:
            file = Path("loreleyd.toml")
        case ["-c" | "--config", name]:
            file = Path(name)
        case _:
            return False
    try:
        address = _socket_of(Path(os.path.abspath(file)))
        status = _fetch(address) if address else None
    except (OSError, ValueError, TypeError, KeyError, RecursionError, CampaignError):
        return False
    if status:
        print_status(status, "--json" in arguments)
    return status is not None


def _socket_of(file: Path) -> Path | None:
    if service := service_of(file):
        return service.socket if service.runtime_dir.exists() else None
    if "STATE_DIRECTORY" in os.environ or not 0 < file.stat().st_size < 2**20:
        return None
    campaign = dict(tomllib.loads(file.read_text("utf-8-sig"))["campaign"])
    for key in ("name", "repo", "state_dir"):
        campaign[key] = os.environ.get(f"LORELEYD_CAMPAIGN__{key.upper()}", campaign.get(key))

    def beside_file(path: str) -> str:
        return os.path.abspath(file.parent / os.path.expanduser(path))

    if campaign["state_dir"]:
        folders = [Path(beside_file(campaign["state_dir"]))]
    else:
        name, repo = campaign["name"] or default_name(file.parent), campaign["repo"] or "."
        path_or_url = (beside_file(repo), repo)
        folders = [default_state_dir(name, location) for location in path_or_url]
    holder = next(filter(None, map(running_daemon, folders)), None)
    return Path(holder.socket) if holder else None


def _fetch(address: Path) -> views.Status | None:
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(_TIMEOUT_SECONDS)
        connection.connect(str(address))
        connection.sendall(b"GET /api/v1/status HTTP/1.0\r\nHost: localhost\r\n\r\n")
        with connection.makefile("rb") as answer:
            head, _, body = answer.read().partition(b"\r\n\r\n")
    return msgspec.json.decode(body, type=views.Status) if head[9:12] == b"200" else None
