"""Where the bundled units keep a campaign, and how an operator's command gets at it.

A campaign is the service NAME when its file is /etc/loreleyd/NAME/loreleyd.toml, by any path.
"""

import contextlib
import os
import pwd
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

CAMPAIGNS = Path("/etc/loreleyd")


class Service(NamedTuple):
    name: str

    @property
    def unit(self) -> str:
        return f"loreleyd@{self.name}.service"

    @property
    def state_dir(self) -> Path:
        return Path("/var/lib/loreleyd", self.name)

    @property
    def runtime_dir(self) -> Path:
        """It exists only while the service runs."""
        return Path("/run/loreleyd", self.name)

    @property
    def socket(self) -> Path:
        return Path("/run/loreleyd", f"{self.name}.sock")


def service_of(file: Path) -> Service | None:
    real = os.path.realpath(file)
    for candidate in sorted(CAMPAIGNS.glob("*/loreleyd.toml")):
        if os.path.realpath(candidate) == real:
            return Service(candidate.parent.name)
    return None


def other_owner(folder: Path) -> str | None:
    """The name of the user to whom this folder belongs, unless that is us."""
    try:
        owner = folder.stat().st_uid
    except OSError:
        return None
    if owner == os.geteuid():
        return None
    try:
        return pwd.getpwuid(owner).pw_name
    except KeyError:
        return f"#{owner}"


@contextlib.contextmanager
def as_owner(folder: Path) -> Iterator[None]:
    """Root acts as the folder's owner meanwhile, and so leaves no file that the owner cannot use.

    Only the saved id stays root's, and a child loses that when it starts its program.
    """
    if os.geteuid() != 0 or other_owner(folder) is None:
        yield
        return
    owner = folder.stat()
    users, groups, memberships = os.getresuid(), os.getresgid(), os.getgroups()
    os.setgroups([])
    os.setresgid(owner.st_gid, owner.st_gid, 0)
    os.setresuid(owner.st_uid, owner.st_uid, 0)
    try:
        yield
    finally:
        os.setresuid(*users)
        os.setresgid(*groups)
        os.setgroups(memberships)
