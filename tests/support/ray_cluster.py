"""A real Ray cluster, in a network namespace that has only loopback.

The head runs no evaluations. Each other node has its own processes, home and /tmp, and so sees none
of a test's files; all it has of the test's is `NODE_NOTES`, which is first on its Python's path.
"""

import importlib.util
import json
import os
import secrets
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.campaigns import wait_until

CHECKOUT = Path(__file__).parents[2]
HEAD = "127.0.0.10"  # Ray takes 127.0.0.1 as a request to look for a better address
ADDRESS = f"{HEAD}:6379"
CLIENT_ADDRESS = f"ray://{HEAD}:10001"
NODE_NOTES = "/tmp/notes"
OWN_PROCESSES = ["unshare", "--pid", "--fork", "--mount-proc", "--kill-child"]
START = [sys.executable, "-m", "ray.scripts.scripts", "start", "--block", "--disable-usage-stats"]
START += ["--object-store-memory=80000000"]
# Ray's own settings take half a minute to give a node up.
IMPATIENT = {
    "health_check_initial_delay_ms": 0,
    "health_check_period_ms": 300,
    "health_check_failure_threshold": 3,
}


class Cluster:
    def __init__(self, folder):
        if not all(map(shutil.which, ["bwrap", "ip", "nsenter"])):
            pytest.skip("bubblewrap, iproute2 or util-linux is not installed")
        if not all(map(importlib.util.find_spec, ["ray", "grpc"])):
            pytest.skip("the extra loreleyd[ray] is not installed")
        self.folder = folder
        self.nodes = {}
        self.token = secrets.token_hex(16)
        (folder / "home").mkdir()
        self._env = {
            "PATH": os.environ["PATH"],
            "HOME": folder / "home",
            "RAY_AUTH_TOKEN": self.token,
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_TMPDIR": folder,
            "RAY_memory_monitor_refresh_ms": "0",  # or it kills actors on a busy machine
            "GRPC_ENABLE_FORK_SUPPORT": "0",  # with it, Ray's client server crashes as it forks
        }

    def __enter__(self):
        # Everything runs among this one's processes, and ends with it.
        as_user = ["--map-root-user"] if os.geteuid() else []
        self._holder = subprocess.Popen(
            [*OWN_PROCESSES, *as_user, "--net", "sh", "-ec", "ip link set lo up; echo; cat; true"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        assert self._holder.stdout.readline(), "the namespaces could not be made"
        self._head = self._start(
            "head",
            [],
            *("--head", f"--node-ip-address={HEAD}", "--port=6379", "--num-cpus=0"),
            *("--include-dashboard=false", "--ray-client-server-port=10001"),
            f"--system-config={json.dumps(IMPATIENT)}",
        )
        return self

    def __exit__(self, *_):
        self._holder.kill()
        self._holder.communicate()
        for process in (self._head, *self.nodes.values()):
            process.wait()

    def inside(self, **env):
        """Words that run a command on the head's host. Killing that process kills the command."""
        as_user = ["--user", "--preserve-credentials"] if os.geteuid() else []
        return [
            *("nsenter", f"--target={self._holder.pid}", *as_user, "--net", "--mount"),
            f"--pid=/proc/{self._holder.pid}/ns/pid_for_children",
            *("setpriv", "--pdeathsig=KILL", "env", "-i"),
            *(f"{name}={value}" for name, value in (self._env | env).items()),
        ]

    def add_node(self, name):
        """It claims one CPU and one GPU, which Ray takes on trust."""
        number = len(self.nodes) + 2
        self.notes(name).mkdir()
        own_files = ["bwrap", "--dev-bind", "/", "/", "--tmpfs", "/tmp", "--dir", self._env["HOME"]]
        own_files += ["--setenv", "PYTHONPATH", NODE_NOTES]
        for path in (CHECKOUT, sys.prefix, sys.base_prefix):  # which may be in /tmp
            own_files += ["--ro-bind", path, path]
        self.nodes[name] = self._start(
            name,
            [*OWN_PROCESSES, *own_files, "--bind", self.notes(name), NODE_NOTES],
            *(f"--address={ADDRESS}", f"--node-ip-address=127.0.0.{number}"),
            *(f"--min-worker-port={number}0100", f"--max-worker-port={number}0199"),
            *("--num-cpus=1", "--num-gpus=1"),
        )

    def wait_until_started(self):
        for name, process in {"head": self._head, **self.nodes}.items():
            log = self.folder / f"{name}.log"
            wait_until(lambda: "--block" in log.read_text() or process.poll() is not None, 120)  # noqa: B023
            assert process.poll() is None, log.read_text()

    def lose(self, name):
        """As if its power had failed."""
        self.nodes[name].kill()
        self.nodes[name].wait()

    def notes(self, name):
        return self.folder / f"notes-{name}"

    def _start(self, name, wrap, *options):
        with open(self.folder / f"{name}.log", "wb") as log:
            return subprocess.Popen(
                [*self.inside(PYTHONUNBUFFERED=1), *wrap, *START, *options],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
