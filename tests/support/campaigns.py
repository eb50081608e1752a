"""Small real campaigns: a repository, a shell agent, an evaluator, and the commands to run them.

The repository holds `value.txt`; the usual agent adds 1 to it and the usual evaluator reports it
as `score`. Scripts may write to `$NOTES`, a folder outside the repository that tests can read.
"""

import contextlib
import json
import os
import signal
import subprocess
import sys
import textwrap
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest
from typer.testing import CliRunner

from loreleyd.cli.main import commands
from loreleyd.settings.load import load_settings
from tests.support.repos import git, make_repo

INCREMENT = "echo $(( $(cat value.txt) + 1 )) > value.txt; echo 'Add one'"
SCORE = """
text = (context.worktree / "value.txt").read_text().strip()
if not text.lstrip("-").isdigit():
    return EvalFail(kind="test", summary="value.txt is no number", details=f"it holds {text}")
return EvalPass(summary="a number", metrics={"score": int(text)})
"""


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(k)} = {toml(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps(str(value) if isinstance(value, Path) else value, ensure_ascii=False)


def wait_until(condition, seconds=60):
    """For what gives no event to wait on, such as a file that a script writes."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.05)
    return result


def in_this_process(*words):
    """Runs a command without an interpreter's start, which is most of what a short one costs."""
    invoke = partial(CliRunner().invoke, commands(), [*map(str, words)], catch_exceptions=False)
    with ThreadPoolExecutor(1) as thread:  # the caller may be in an event loop
        done = thread.submit(invoke).result()
    assert done.exit_code == 0, done.output
    return done.stdout


class Project:
    """`coding` and `planning` are shell; `evaluate` is the body of a plugin. Sections are merged
    over the usual ones, and a key or section given as None is left out."""

    def __init__(
        self, folder, *, files=None, coding=INCREMENT, planning="echo 'A plan'", evaluate=SCORE,
        dsn=None, **sections,
    ):  # fmt: skip
        self.folder = Path(folder)
        self.repo = make_repo(self.folder / "repo", files or {"value.txt": "0\n"})
        self.root = git(self.repo, "rev-parse", "HEAD")
        self.notes = self.folder / "notes"
        self.notes.mkdir()
        self.file = self.folder / "loreleyd.toml"
        notes = {"NOTES": str(self.notes)}
        self.sections = {
            "campaign": {
                "name": "test", "repo": "repo", "goal": "Raise the score.", "state_dir": "state",
                "workers": 1, "max_jobs": 1, "lock_dir": "locks",
            },
            "objectives": [{"name": "score", "direction": "max"}],
            "agent": {"command": ["./agent.sh"], "env": notes},
            "evaluator": {"plugin": "evaluate.py:plugin", "env": notes, "baseline_runs": 1},
            "sandbox": {"mode": "off", "writable": [self.notes]},
            "database": {"dsn": dsn},
        }  # fmt: skip
        self.write_agent(coding, planning)
        self.write_evaluator(evaluate)
        self.configure(**sections)

    def write_agent(self, coding, planning="echo 'A plan'"):
        script = self.folder / "agent.sh"
        script.write_text(
            "#!/bin/sh\n"
            'cat > "$NOTES/prompt-$LORELEYD_JOB_ID-$LORELEYD_PHASE-$LORELEYD_ATTEMPT"\n'
            'echo "$LORELEYD_JOB_ID $LORELEYD_PHASE $LORELEYD_ATTEMPT" >> "$NOTES/calls"\n'
            f'if [ "$LORELEYD_PHASE" = planning ]; then\n{planning}\nelse\n{coding}\nfi\n'
        )
        script.chmod(0o755)

    def write_evaluator(self, body):
        (self.folder / "evaluate.py").write_text(
            "import os, pathlib\nfrom loreleyd import EvalFail, EvalPass\n"
            "NOTES = pathlib.Path(os.environ.get('NOTES', '.'))\n"
            "def plugin(context):\n" + textwrap.indent(textwrap.dedent(body), "    ") + "\n"
        )

    def configure(self, **sections):
        for name, keys in sections.items():
            merges = isinstance(keys, dict)
            self.sections[name] = {**(self.sections.get(name) or {}), **keys} if merges else keys
        self.file.write_text(
            "".join(f"{name} = {toml(keys)}\n" for name, keys in self.values.items())
        )

    @property
    def values(self):
        """The sections as `start_actors` takes them."""
        return {
            name: {k: v for k, v in keys.items() if v is not None}
            if isinstance(keys, dict)
            else keys
            for name, keys in self.sections.items()
            if keys is not None
        }

    @property
    def settings(self):
        return load_settings(self.file)

    def argv(self, *words):
        return [sys.executable, "-P", "-m", "loreleyd", *map(str, words), "-c", str(self.file)]

    def cli(self, *words, status=0, env=None):
        done = subprocess.run(
            self.argv(*words), capture_output=True, text=True, env={**os.environ, **(env or {})}
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stdout + done.stderr
        return done

    def json(self, *words):
        if words[0] in ("evaluate", "verify", "propose", "rebase"):  # these handle signals
            return json.loads(self.cli(*words, "--json").stdout)
        return json.loads(in_this_process(*words, "--json", "-c", self.file))

    @contextlib.contextmanager
    def daemon(self, *words, wrap=(), env=None):
        """Starts `serve` (or `words`) and yields its process; output goes to daemon.log."""
        with open(self.folder / "daemon.log", "ab") as log:
            process = subprocess.Popen(
                [*wrap, *self.argv(*(words or ["serve"]))],
                stdout=log,
                stderr=log,
                env={**os.environ, **(env or {})},
            )
        try:
            yield process
        finally:
            if process.poll() is None:
                process.send_signal(signal.SIGCONT)
                process.terminate()
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(2)
                process.kill()
            process.wait()

    def calls(self):
        """(job id, phase, attempt) of every agent call, by the agent's own log."""
        log = self.notes / "calls"
        return (
            [tuple(line.split()) for line in log.read_text().splitlines()] if log.exists() else []
        )

    def prompt(self, job_id, phase="coding", attempt=1):
        return (self.notes / f"prompt-{job_id}-{phase}-{attempt}").read_text()

    def branches(self):
        lines = git(self.repo, "for-each-ref", "--format=%(refname:short) %(objectname)")
        return dict(line.split() for line in lines.splitlines() if line.startswith("loreleyd/"))


@pytest.fixture
def project(tmp_path, dsn):
    """Makes a Project on the shared test cluster. Use `Project` itself for a private one."""
    return lambda **options: Project(tmp_path, **{"dsn": dsn, **options})
