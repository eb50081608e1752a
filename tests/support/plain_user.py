"""Runs commands as an unprivileged user, also when the tests run as root.

Root's interpreter or checkout may lie below a folder that nobody else can enter. In a mount
namespace of the command's own, such a folder is covered by an empty one, and only what the command
needs is mounted back at its old path. No permission on the machine changes.
"""

import contextlib
import functools
import json
import os
import shutil
import stat
import subprocess
import sys
import tempfile
from pathlib import Path

NOBODY = 65534
CHECKOUT = Path(__file__).parents[2]
NEEDED = sorted({os.path.realpath(path) for path in (sys.prefix, sys.base_prefix, CHECKOUT)})


def plain_uid():
    return os.geteuid() or NOBODY


def as_plain_user(argv, *, uid=NOBODY, groups=(), mounts=None, needed=()):
    """The command line that runs `argv` so. It ends in an exec, so the process keeps its id.

    For root alone: `uid` and `groups` say who it is (0 stays root), and `mounts` maps existing
    folders to those that are to appear in their place. `needed` are more folders to keep in reach.
    """
    argv = [str(word) for word in argv]
    if os.geteuid() != 0:
        return argv
    if not _can_unshare():
        import pytest  # not at the top: this module is also the first step of each such command

        pytest.skip("root cannot make a mount namespace here (unshare --mount)")
    plan = {
        "needed": [*NEEDED, *map(str, needed)],
        "mounts": {str(place): str(folder) for place, folder in (mounts or {}).items()},
        "uid": uid,
        "groups": list(groups),
    }
    entry = f"from {__name__} import _enter; _enter()"
    start = f"import sys; sys.path.insert(0, {str(CHECKOUT)!r}); {entry}"
    return ["unshare", "--mount", sys.executable, "-I", "-c", start, json.dumps(plan), *argv]


@contextlib.contextmanager
def open_folder():
    """A temporary folder with a short path that any user can reach, unlike pytest's own."""
    with tempfile.TemporaryDirectory(prefix="loreleyd-", dir="/tmp") as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)


def hand_over(folder):
    """Makes a folder and all in it the plain user's."""
    if os.geteuid() == 0:
        subprocess.run(["chown", "-hR", f"{NOBODY}:{NOBODY}", folder], check=True)


@functools.cache
def _can_unshare():
    trial = ["unshare", "--mount", "true"]
    return shutil.which("unshare") and subprocess.run(trial, capture_output=True).returncode == 0


def _enter():
    plan, argv = json.loads(sys.argv[1]), sys.argv[2:]
    mounts = plan["mounts"] | {path: path for path in plan["needed"] if _closed_ancestor(path)}
    sources = {place: os.open(folder, os.O_PATH) for place, folder in mounts.items()}
    os.umask(0o022)
    for closed in set(filter(None, map(_closed_ancestor, plan["needed"]))):
        subprocess.run(["mount", "-t", "tmpfs", "-o", "mode=755", "tmpfs", closed], check=True)
    for place, source in sorted(sources.items()):
        if place in plan["needed"]:
            os.makedirs(place, exist_ok=True)
        bind = ["mount", "--no-mtab", "--no-canonicalize", "--bind", f"/proc/self/fd/{source}"]
        subprocess.run([*bind, place], pass_fds=[source], check=True)
    os.setgroups(plan["groups"])
    os.setgid(plan["uid"])
    os.setuid(plan["uid"])
    os.execvp(argv[0], argv)


def _closed_ancestor(path):
    ancestors = reversed(Path(path).parents)
    return next((folder for folder in ancestors if not folder.stat().st_mode & stat.S_IXOTH), None)
