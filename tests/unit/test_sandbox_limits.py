"""Limits on a confined command. Each script stops by itself, a little past the limit."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from loreleyd.sandbox.limits import limits_for
from loreleyd.settings.sandbox import SandboxSettings
from tests.support.plain_user import CHECKOUT, as_plain_user, hand_over, open_folder

pytestmark = pytest.mark.skipif(not shutil.which("bwrap"), reason="bubblewrap is not installed")

LIMITS = {"memory_mb": 100, "max_processes": 20, "max_file_mb": 80}
MEMORY = "used more than 100 MB of memory (sandbox.memory_mb)"
PROCESSES = "ran more than 20 processes and threads at once (sandbox.max_processes)"
FILE = "tried to write a file of more than 80 MB (sandbox.max_file_mb)"
FINE = "exited with status 0"


def python(code):
    return f"{sys.executable} -I -S -c 'import mmap, os, threading, time; {code}'"


def holding(mb, seconds=20):
    return python(f'held = b"x" * {mb} * 2**20; time.sleep({seconds})')


def endings(scripts, become=list, **plan):
    with open_folder() as folder:
        (folder / "work").mkdir()
        if become is as_plain_user:
            hand_over(folder)
        plan = json.dumps({"worktree": f"{folder}/work", "scripts": scripts, **LIMITS, **plan})
        argv = become([sys.executable, "-m", "tests.support.confine", plan])
        env = {"PATH": "/usr/bin:/bin", "HOME": str(folder)}
        return json.loads(subprocess.check_output(argv, cwd=CHECKOUT, env=env))


@pytest.mark.parametrize("become", [list, as_plain_user], ids=["this user", "plain user"])
def test_each_limit_ends_the_command_that_passes_it_and_no_other(become):
    threads = "[threading.Thread(target=time.sleep, args=[20]).start() for _ in range(25)]"
    in_files = "head -c 60M /dev/zero | tee /tmp/a > /dev/shm/b; sleep 20"
    forks = 'held = b"x" * 50 * 2**20; os.fork(); os.fork(); time.sleep(0.5)'
    expected = {
        holding(150): MEMORY,
        f"{holding(60)} & {holding(60)}; wait": MEMORY,
        in_files: MEMORY,
        "for n in $(seq 25); do sleep 20 & done; wait": PROCESSES,
        python(threads): PROCESSES,
        "head -c 81M /dev/zero > big": FILE,
        python('open("big", "w").truncate(81 * 2**20)'): FILE,
        python(forks): FINE,
        python("reserved = mmap.mmap(-1, 2**30, mmap.MAP_PRIVATE); time.sleep(0.3)"): FINE,
        "test $(cat /proc/self/oom_score_adj) = 1000": FINE,
        "echo 'Upload refused: File too large'; exit 1": "exited with status 1",
    }
    assert endings({script: script for script in expected}, become)["endings"] == expected


def test_an_agent_loses_only_the_process_that_took_the_memory():
    scripts = {"agent": f"{holding(150)}; echo went on"}
    report = endings(scripts, access={"ends_at_limit": False})
    assert "went on" in report["output"]["agent"] and report["endings"]["agent"] == MEMORY


def test_the_defaults_leave_room_for_the_daemon(tmp_path):
    limits = limits_for(SandboxSettings(), tmp_path)
    host_mb = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**20
    assert 0 < limits["memory_mb"] <= host_mb / 2
    assert 1024 <= limits["max_file_mb"] <= 16 * 1024
