"""An evaluator, a checkout and a scratch folder, for tests of evaluation."""

import textwrap
from dataclasses import dataclass, field
from pathlib import Path

from loreleyd.domain.evaluation import Subject
from loreleyd.evaluation.evaluator import Evaluator
from loreleyd.sandbox.sandbox import Sandbox
from loreleyd.settings.evaluator import EvaluatorSettings

SUBJECT = Subject(commit="c" * 40, goal="Go faster.", diff_summary="main.c | 2 +-")


@dataclass
class Bench:
    home: Path
    sandbox: Sandbox = field(default_factory=Sandbox)

    def __post_init__(self):
        self.checkout = self.home / "the chéckout"
        self.campaign = self.home / "campaign föld"
        self.scratch = self.home / "scratch"
        for folder in (self.checkout, self.campaign, self.scratch):
            folder.mkdir(parents=True)

    def write(self, path, text):
        """A relative path is in the checkout."""
        file = self.checkout / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(textwrap.dedent(text).lstrip("\n"))
        return file

    def evaluator(self, **settings):
        section = EvaluatorSettings.model_validate(settings, context={"folder": self.campaign})
        return Evaluator(section, self.sandbox, self.scratch)

    def plugin(self, body, **settings):
        """An evaluator whose function has the given body."""
        head = "import os, subprocess, sys\nfrom loreleyd import *\ndef plugin(context):\n"
        source = head + textwrap.indent(textwrap.dedent(body), "    ")
        self.write(self.campaign / "evaluate.py", source)
        return self.evaluator(plugin="evaluate.py:plugin", **settings)

    async def run(self, evaluator):
        evaluation = await evaluator.evaluate(self.checkout, SUBJECT)
        assert list(self.scratch.iterdir()) == []
        return evaluation

    async def returning(self, expression, **settings):
        return await self.run(self.plugin(f"return {expression}", **settings))

    async def step(self, command, kind="test", **step):
        command = ["sh", "-c", command] if isinstance(command, str) else command
        return await self.run(self.evaluator(steps=[{"kind": kind, "command": command, **step}]))
