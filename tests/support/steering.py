"""An operator at the command line."""

import json

from tests.support.campaigns import in_this_process, wait_until


class Operator:
    """Runs the commands in this process, which spares each an interpreter's start."""

    def __init__(self, project):
        self.project = project

    def __call__(self, *words):
        return in_this_process(*words, "-c", self.project.file)

    def json(self, *words):
        return json.loads(self(*words, "--json"))

    def submit(self, goal):
        return self.json("jobs", "submit", "--goal", f"Goal: {goal}")["id"]

    def ended(self, job):
        wait_until(lambda: self.json("jobs", "show", job)["finished_at"])
        return self.json("jobs", "show", job)
