"""The real agent CLIs, as tests/tools/install puts them in place, set up for a scripted model."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from loreleyd.domain.usage import AgentReply, Meter
from tests.support.offline_model import ADDRESS, run_offline

CHECKOUT = Path(__file__).parents[2]
PROGRAMS = CHECKOUT / ".tools/node_modules/.bin"
CLIS = ["codex", "claude", "opencode", "kilo", "gemini"]
KEY = "dummy-key-for-a-scripted-model"
SETUPS = {
    "codex": ("OPENAI_API_KEY", "gpt-5", f"{ADDRESS}/v1"),
    "claude": ("ANTHROPIC_API_KEY", "claude-sonnet-4-5", ADDRESS),
    "opencode": ("OPENAI_API_KEY", "gpt-5", f"{ADDRESS}/v1"),
    "kilo": ("OPENAI_API_KEY", "gpt-5", f"{ADDRESS}/v1"),
    "gemini": ("GEMINI_API_KEY", "gemini-2.5-pro", ADDRESS),
    "api": ("OPENAI_API_KEY", "gpt-5", f"{ADDRESS}/v1"),
}


class Installation:
    """One backend on the machine of a user whose home is empty and whose key is a dummy."""

    def __init__(self, backend, folder):
        if not shutil.which("bwrap"):
            pytest.skip("bubblewrap is not installed")
        if backend in CLIS and not (PROGRAMS / backend).exists():
            pytest.skip(f"{backend} is not installed: run tests/tools/install")
        key_name, model, base_url = SETUPS[backend]
        self.settings = {"backend": backend, "model": model, "base_url": base_url}
        self.home = folder / "home"
        self.scratch = folder / "scratch"
        self.worktree = folder / "work trée"
        self.home.mkdir()
        self.env = {
            "PATH": f"{PROGRAMS}:{os.environ['PATH']}",
            "HOME": str(self.home),
            key_name: KEY,
        }

    def make_worktree(self):
        self.worktree.mkdir()
        (self.worktree / "value.txt").write_text("1\n")
        self.git("init", "-q")
        self.git("add", "-A")
        self.git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-qm", "A")

    def git(self, *arguments):
        command = ["git", *arguments]
        return subprocess.check_output(command, cwd=self.worktree, env=self.env, text=True)

    def call(self, model, phase="coding", **call):
        """Returns the reply and the meter."""
        self.make_worktree()
        call |= {"phase": phase, "prompt": "Do the task.", "worktree": str(self.worktree)}
        call |= {"settings": self.settings, "scratch": str(self.scratch)}
        argv = [sys.executable, "-m", "tests.support.call_agent", json.dumps(call)]
        finished = run_offline(argv, model, env=self.env, cwd=CHECKOUT)
        assert finished.returncode == 0, finished.stderr
        return msgspec.json.decode(finished.stdout.splitlines()[-1], type=tuple[AgentReply, Meter])
