"""A confined judge with a checkout to grade, outside any daemon."""

import shutil
import uuid

import pytest

from loreleyd.evaluation.judge.judge import Judge
from loreleyd.model import Criterion, Evaluation, Meter, Subject
from loreleyd.process.sandbox import open_sandbox
from loreleyd.settings.judge import JudgeSettings
from loreleyd.settings.sandbox import SandboxSettings

CLARITY = Criterion(name="clarity", description="Easy to read.\n\n- 0: a riddle")
needs_bubblewrap = pytest.mark.skipif(not shutil.which("bwrap"), reason="bubblewrap is missing")


class Court:
    def __init__(self, folder):
        # Longer than a socket's address may be.
        self.state = folder / ("stâte " * 20).strip()
        self.checkout = self.state / "checkout"
        self.scratch = self.state / "scratch"
        self.out = folder / "out"  # the one place where a judge can leave something
        self.meter = Meter()
        self.checkout.mkdir(parents=True)
        self.out.mkdir()

    async def judge(self, mode="required", templates=None, **settings):
        confinement = SandboxSettings(mode=mode, writable=[self.out])
        sandbox = await open_sandbox(confinement, hidden=[self.state], readable=[], needed=True)
        settings = JudgeSettings(**{"env": {"OUT": str(self.out)}, **settings})
        judge = Judge(settings, sandbox, self.scratch, templates=templates)
        judge.check()
        return judge

    async def grade(self, judge, **changes):
        subject = Subject(commit="c" * 40, goal="Add up.", job_id=uuid.uuid4(), plan="THE PLAN")
        arguments = {
            "diff": b"+total = 0\n",
            "evaluation": Evaluation(outcome="passed"),
            "criteria": [CLARITY],
            "iteration": 1,
            "complaint": None,
        }
        return await judge.grade(self.checkout, subject, meter=self.meter, **arguments | changes)
