"""Runs a command in a network namespace where a scripted model is all there is to reach.

Run as a script, it is the namespace's first process: it opens the model's port, hands the socket
out to the test, which serves it, and then becomes the command.
"""

import os
import socket
import subprocess
import sys

PORT = 8471
ADDRESS = f"http://127.0.0.1:{PORT}"


def run_offline(argv, model, *, env, cwd=None, timeout=170):
    ours, theirs = socket.socketpair()
    namespace = ["bwrap", "--dev-bind", "/", "/", "--unshare-net", "--die-with-parent"]
    with (
        ours,
        subprocess.Popen(
            [*namespace, sys.executable, "-I", __file__, str(theirs.fileno()), *map(str, argv)],
            pass_fds=[theirs.fileno()],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env=env,
            cwd=cwd,
        ) as child,
    ):
        try:
            theirs.close()
            descriptors = socket.recv_fds(ours, 1, 1)[1]
            assert descriptors, child.stderr.read()
            with model.serving(socket.socket(fileno=descriptors[0])):
                stdout, stderr = child.communicate(timeout=timeout)
        finally:
            child.kill()
    return subprocess.CompletedProcess(argv, child.returncode, stdout, stderr)


if __name__ == "__main__":
    with (
        socket.socket(fileno=int(sys.argv[1])) as test,
        socket.create_server(("127.0.0.1", PORT)) as listener,
    ):
        socket.send_fds(test, [b"."], [listener.fileno()])
    os.execvp(sys.argv[2], sys.argv[2:])
