"""What spares the user a wait, or explains one."""

import contextlib
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.campaigns import wait_until
from tests.support.commits import shell
from tests.support.repos import commit_files

SCORE = shell("benchmark", "echo METRIC score=$(cat value.txt)")
HELD = shell("test", "until [ -e $NOTES/go ]; do sleep 0.05; done")


@pytest.fixture
def with_steps(project, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))

    def with_steps(test):
        made = project()
        made.configure(evaluator={"plugin": None, "steps": [test, SCORE], "baseline_runs": None})
        return made

    return with_steps


@pytest.mark.parametrize("command", ["doctor", "evaluate", "run"])
def test_a_terminal_is_told_what_takes_so_long(with_steps, command):
    made = with_steps(HELD)
    ours, theirs = os.openpty()
    env = os.environ | {"TERM": "xterm", "COLUMNS": "120"}
    with subprocess.Popen(made.argv(command), stdout=theirs, stderr=theirs, env=env) as process:
        os.close(theirs)
        shown = b""
        while not re.search(rb"\d+s  .*the test step \(sh\)", shown):
            shown += os.read(ours, 65536)
        (made.notes / "go").touch()
        with contextlib.suppress(OSError):  # which is how a terminal ends
            while chunk := os.read(ours, 65536):
                shown += chunk
    os.close(ours)

    assert process.returncode == 0
    if command != "run":  # whose display moves the cursor in other ways
        left = [line.rpartition(b"\r\x1b[K")[2] for line in shown.split(b"\r\n")]
        assert not any(b"..." in line for line in left)


def test_a_log_is_told_too(with_steps):
    made = with_steps(HELD)
    with made.daemon("run"):
        wait_until(lambda: "the test step (sh)" in (made.folder / "daemon.log").read_text())


@pytest.mark.parametrize("change", [None, "the root", "a setting", "the time"])
def test_run_repeats_doctors_evaluation_only_if_something_has_changed(with_steps, change):
    made = with_steps(shell("test", "true"))
    made.cli("doctor")
    (made.notes / "runs").unlink()
    if change == "the root":
        commit_files(made.repo, {"other.txt": ""})
    elif change == "a setting":
        made.configure(evaluator={"timeout_seconds": 500})
    elif change == "the time":
        [file] = made.folder.glob("cache/loreleyd/rehearsals/*")
        os.utime(file, (0, 0))

    assert "score 0 -> 1" in made.cli("run").stdout

    runs = (made.notes / "runs").read_text().splitlines()
    assert runs.count("test 0") == bool(change)
    assert "test 1" in runs


def test_bash_completes_commands_and_options():
    script = """
        eval "$(loreleyd --show-completion)"
        offer() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _loreleyd_completion loreleyd; }
        offer loreleyd doc; echo "${COMPREPLY[@]}"
        offer loreleyd run --max-j; echo "${COMPREPLY[@]}"
    """
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    done = subprocess.run(["bash", "-c", script], env=env, capture_output=True, text=True)
    assert done.stdout.split() == ["doctor", "--max-jobs"], done.stderr
