"""Emulates the service unit's hardening where no systemd runs. For root alone.

Read from the unit: the system-call filter, the address families, and whatever covers a part of
/proc. Always applied: a plain user with no new privileges, a read-only system, blank /tmp and /run,
a minimal /dev, private IPC, and a /proc that hides other users' processes.
"""

import ctypes
import errno
import os
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

UNIT = Path(__file__).parents[2] / "systemd/loreleyd@.service"
COVERED_BY = {
    "ProtectKernelTunables": "/proc/sys",
    "ProtectKernelLogs": "/proc/kmsg",
    "ProtectHostname": "/proc/sys/kernel/hostname",
}
NOT_EMULATED = {"RestrictNamespaces", "RestrictSUIDSGID", "ProcSubset"}  # each breaks bubblewrap
ALLOW, ERRNO, EQUALS = 0x7FFF0000, 0x00050000, 4  # from seccomp.h


def hardened(argv, writable, needed=(), **changes):
    """The command line that runs `argv` so. `changes` replace settings of the unit."""
    import pytest  # not at the top: this file is also the last step before `argv`

    from tests.support.plain_user import NEEDED, as_plain_user

    if not (shutil.which("systemd-analyze") and shutil.which("bwrap")):
        pytest.skip("systemd-analyze or bubblewrap is not installed")
    unit = dict(re.findall(r"(?m)^(\w+)=(.*)", UNIT.read_text())) | changes
    assert not unit.keys() & NOT_EMULATED

    system = ["bwrap", "--die-with-parent", "--unshare-ipc", "--ro-bind", "/", "/", "--dev", "/dev"]
    system += ["--bind", "/proc", "/proc", "--tmpfs", "/run"]
    shared = ["/run/lock"] if "/run/lock" in unit["ReadWritePaths"] else []
    for blank in ("/tmp", "/dev/shm", *shared):
        system += ["--perms", "1777", "--tmpfs", blank]
    for folder in (*NEEDED, *needed):  # a checkout may itself lie in /tmp
        system += ["--perms", "755", "--dir", os.path.dirname(folder), "--ro-bind", folder, folder]
    system += ["--bind", str(writable), str(writable), "--chdir", "/"]
    mounts = ["umount -l /proc", "mount -t proc -o hidepid=invisible proc /proc"]
    mounts += [f"mount --bind -r {path} {path}" for key, path in COVERED_BY.items() if key in unit]
    proc = ["unshare", "--mount", "sh", "-ec", "; ".join([*mounts, 'exec "$@"']), "sh"]
    filters = [unit["SystemCallFilter"], unit["RestrictAddressFamilies"]]
    filtered = [sys.executable, "-I", __file__, *filters, *argv]
    return [*system, *proc, *as_plain_user(filtered, needed=needed)]


def _system_calls(names):
    for name in names:
        if name.startswith("@"):
            listed = subprocess.check_output(["systemd-analyze", "syscall-filter", name], text=True)
            yield from _system_calls(re.findall(r"(?m)^ +([@\w-]+)$", listed))
        else:
            yield name


def _load_filter(default, action, rules):
    """Each rule is a system call's name, and the first argument that it must have, or None."""
    seccomp = ctypes.CDLL("libseccomp.so.2")
    seccomp.seccomp_init.restype = ctypes.c_void_p
    context = ctypes.c_void_p(seccomp.seccomp_init(default))
    for name, first in rules:
        number = seccomp.seccomp_syscall_resolve_name(name.encode())
        comparison = (ctypes.c_uint64 * 3)(EQUALS << 32, first or 0, 0)
        if number >= 0:  # this architecture has it
            count = int(first is not None)
            assert seccomp.seccomp_rule_add_array(context, action, number, count, comparison) == 0
    assert seccomp.seccomp_load(context) == 0


if __name__ == "__main__":
    _, calls, families, *command = sys.argv
    allowed = [(name, None) for name in _system_calls(calls.split())]
    refused = set(range(64)) - {getattr(socket, name) for name in families.split()}
    _load_filter(ALLOW, ERRNO | errno.EAFNOSUPPORT, [("socket", family) for family in refused])
    _load_filter(ERRNO | errno.EPERM, ALLOW, allowed)
    os.execvp(command[0], command)
