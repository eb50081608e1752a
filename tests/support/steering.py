"""An operator at the command line."""

import json

from typer.testing import CliRunner

from loreleyd.cli.main import commands
from tests.support.campaigns import wait_until


class Operator:
    """Runs the commands in this process, which spares each an interpreter's start."""

    def __init__(self, project):
        self.project = project

    def __call__(self, *words):
        argv = [*map(str, words), "-c", str(self.project.file)]
        done = CliRunner().invoke(commands(), argv, catch_exceptions=False)
        assert done.exit_code == 0, done.output
        return done.stdout

    def json(self, *words):
        return json.loads(self(*words, "--json"))

    def submit(self, goal):
        return self.json("jobs", "submit", "--goal", f"Goal: {goal}")["id"]

    def ended(self, job):
        wait_until(lambda: self.json("jobs", "show", job)["finished_at"])
        return self.json("jobs", "show", job)
