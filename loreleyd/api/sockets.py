"""Binds the admin socket so that only its owner, or one group, can reach it."""

import contextlib
import grp
import os
import socket
import stat
from collections.abc import Iterator
from pathlib import Path

from loreleyd.domain.errors import CampaignError, UsageError

PATH_LIMIT = 107


@contextlib.contextmanager
def unix_socket(path: Path, group: str | None) -> Iterator[socket.socket]:
    """Bound but not yet listening, so nobody can connect before the permissions are right."""
    if len(os.fsencode(path)) > PATH_LIMIT:
        raise UsageError(f"{path} is too long for a socket (107 bytes); set admin.socket")
    gid = None if group is None else _group_id(group)
    with socket.socket(socket.AF_UNIX) as listener:
        try:
            _prepare_folder(path.parent, gid)
            _remove_stale(path)
            listener.bind(str(path))
            path.chmod(0o600 if gid is None else 0o660)
            if gid is not None:
                os.chown(path, -1, gid)
            bound = path.lstat()
        except OSError as error:
            hint = "admin.socket" if gid is None else "admin.socket and admin.group"
            raise UsageError(f"cannot listen on {path}: {error.strerror}; check {hint}") from None
        try:
            yield listener
        finally:
            with contextlib.suppress(OSError):
                if os.path.samestat(bound, path.lstat()):  # and not a successor's
                    path.unlink()


@contextlib.contextmanager
def tcp_socket(host: str, port: int) -> Iterator[socket.socket]:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, UnicodeError) as error:
        raise CampaignError(f"admin.listen: cannot listen on {host}:{port}: {error}") from None
    with listener:
        yield listener


def _group_id(name: str) -> int:
    try:
        return grp.getgrnam(name).gr_gid
    except (KeyError, ValueError):
        raise UsageError(f"admin.group: there is no group {name!r}") from None


def _prepare_folder(folder: Path, gid: int | None) -> None:
    """Whoever can write to the folder can put a socket of their own in place of ours."""
    is_new = not os.path.lexists(folder)
    if is_new:
        folder.mkdir(0o700, parents=True, exist_ok=True)
    found = folder.stat()
    if not {found.st_uid, folder.lstat().st_uid} <= {0, os.geteuid()}:
        raise UsageError(f"{folder} belongs to another user; set admin.socket to a safe place")
    if found.st_mode & stat.S_IWOTH and not found.st_mode & stat.S_ISVTX:
        raise UsageError(f"anyone can write to {folder}; set admin.socket to a safe place")
    if is_new and gid is not None:
        os.chown(folder, -1, gid)
        folder.chmod(0o710)


def _remove_stale(path: Path) -> None:
    if not os.path.lexists(path):
        return
    if not stat.S_ISSOCK(path.lstat().st_mode):
        raise UsageError(f"{path} exists and is not a socket; move it, or set admin.socket")
    with socket.socket(socket.AF_UNIX) as probe:
        probe.setblocking(False)
        try:
            probe.connect(str(path))
        except ConnectionRefusedError:
            path.unlink()
            return
        except BlockingIOError:
            pass  # alive, with a full queue
    raise CampaignError(f"another process is listening on {path}; stop it, or set admin.socket")
