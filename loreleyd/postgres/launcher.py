"""A script that becomes a PostgreSQL program: as the given user, and ending with its parent.

Usage: launcher.py PARENT_PID UID PROGRAM [ARGUMENT...]. Standard library only, for a quick start.
"""

import ctypes
import os
import signal
import sys

_PR_SET_PDEATHSIG = 1


def main(parent: str, user: str, *argv: str) -> None:
    # A shell's background jobs inherit an ignored SIGINT, which is PostgreSQL's "fast shutdown".
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, ())
    uid = int(user)
    if uid != os.geteuid():
        os.setgroups([])
        os.setgid(uid)
        os.setuid(uid)
    # A change of user clears this request, so it comes second.
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGINT))
    if os.getppid() == int(parent):
        os.execv(argv[0], argv)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except OSError as error:
        sys.exit(f"Cannot run {sys.argv[3]} as user {sys.argv[2]}: {error.strerror}")
