"""The parent of every child process. Standard library only.

One server lives beside the daemon and forks reapers, which is cheaper than starting interpreters.
A reaper runs one command at a time. It adopts every orphan below it, so that it can end them all
when the command exits or its control socket closes, as it does on the daemon's `kill -9`.
"""

import contextlib
import ctypes
import json
import os
import select
import signal
import socket
import subprocess
import sys
import time
from collections import defaultdict

from loreleyd.sandbox.warden.warden import Warden

PR_SET_CHILD_SUBREAPER = 36
GRACE_SECONDS = 1.0
EXIT_FILE, UNREAD_FILE = "exit", "unread"

prctl = ctypes.CDLL(None).prctl


def serve(requests: socket.socket) -> None:
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while descriptors := socket.recv_fds(requests, 1, 1)[1]:
        with socket.socket(fileno=descriptors[0]) as control:
            if os.fork() == 0:
                try:
                    requests.close()
                    reap(control)
                finally:
                    os._exit(0)


def reap(control: socket.socket) -> None:
    prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    signals = watch_signals()
    while streams := socket.recv_fds(control, 1, 4)[1]:
        report = supervise(control, signals, *streams)
        for stream in streams:
            os.close(stream)
        control.sendall(json.dumps(report).encode())


def supervise(
    control: socket.socket, signals: int, stdin: int, stdout: int, stderr: int, notes: int
) -> dict[str, object]:
    with contextlib.suppress(BlockingIOError):
        os.read(signals, 65536)  # those that were meant for an earlier command
    request = json.loads(control.makefile("rb").readline())
    argv, warden = request["argv"], None
    try:
        if request["warden"]:
            warden = Warden(request["warden"], notes, reapers_own=control.fileno())
            argv[1:1] = warden.options
        child = subprocess.Popen(
            [*request["launcher"], *argv],
            pass_fds=warden.descriptors if warden else (),
            cwd=request["cwd"],
            env=request["env"],
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            start_new_session=True,
            preexec_fn=(lambda: run_on(request["cpus"])) if request["cpus"] else None,
        )
    except (OSError, ValueError) as error:
        if warden:
            warden.dismiss()
        return {"start_error": str(error)}

    codes: dict[int, int] = {}
    while collect(codes) and child.pid not in codes:
        ready = select.select([control.fileno(), signals], [], [])[0]
        if control.fileno() in ready or signal.SIGTERM in os.read(signals, 4096):
            break
    running = descendants() if collect(codes) else []
    collect(codes)  # listing them takes long enough for the command to finish
    ended_by_itself = child.pid in codes
    if warden:
        warden.dismiss()
    end_descendants(running, codes, signals)
    if ended_by_itself and request["note_exit_in"]:
        with contextlib.suppress(OSError):
            note_exit(request["note_exit_in"], codes[child.pid], control, stdout)
    child.returncode = codes[child.pid]  # or subprocess would later wait for that id again
    return {"code": child.returncode, "ended_by_itself": ended_by_itself}


def note_exit(folder: str, code: int, control: socket.socket, stdout: int) -> None:
    """Writes down the exit code and, if the daemon has died, the output that it had not read."""
    hang_up = select.poll()
    hang_up.register(control, 0)
    with open(f"/proc/self/fd/{stdout}", "rb", buffering=0) as pipe:
        while select.select([pipe], [], [], 0)[0]:
            if hang_up.poll(2):
                with open(f"{folder}/{UNREAD_FILE}", "ab") as unread:
                    unread.write(pipe.read(65536))
    with open(f"{folder}/{EXIT_FILE}", "w") as note:
        note.write(str(code))


def run_on(cpus: list[int]) -> None:
    with contextlib.suppress(OSError):  # they have been taken from the daemon since it started
        os.sched_setaffinity(0, cpus)


def watch_signals() -> int:
    """Returns a descriptor from which each SIGCHLD and SIGTERM can be read as a byte."""
    reader, writer = os.pipe2(os.O_NONBLOCK)
    signal.set_wakeup_fd(writer, warn_on_full_buffer=False)
    for number in (signal.SIGCHLD, signal.SIGTERM):
        signal.signal(number, lambda *_: None)
    return reader


def collect(codes: dict[int, int]) -> bool:
    """Notes the exit code of each child that has ended, and says whether any is left."""
    try:
        while (ended := os.waitpid(-1, os.WNOHANG))[0]:
            codes[ended[0]] = os.waitstatus_to_exitcode(ended[1])
    except ChildProcessError:
        return False
    return True


def end_descendants(running: list[int], codes: dict[int, int], signals: int) -> None:
    send_signal(running, signal.SIGTERM)
    grace_ends = time.monotonic() + GRACE_SECONDS
    while collect(codes):
        if time.monotonic() > grace_ends:
            send_signal(descendants(), signal.SIGKILL)
        if select.select([signals], [], [], 0.05)[0]:
            os.read(signals, 4096)


def descendants() -> list[int]:
    children = defaultdict(list)
    for name in filter(str.isdigit, os.listdir("/proc")):
        with contextlib.suppress(OSError, IndexError), open(f"/proc/{name}/stat", "rb") as stat:
            children[int(stat.read().rpartition(b")")[2].split()[1])].append(int(name))
    found = children[os.getpid()]
    for pid in found:
        found += children.pop(pid, [])
    return found


def send_signal(pids: list[int], number: int) -> None:
    for pid in pids:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.kill(pid, number)


def main() -> None:
    serve(socket.socket(fileno=sys.stdin.fileno()))
