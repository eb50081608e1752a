"""A confined judge with a checkout to grade, outside any daemon."""

import json
import shlex
import shutil
import uuid

import pytest

from loreleyd.domain.evaluation import Evaluation, Subject
from loreleyd.domain.usage import Meter
from loreleyd.domain.verdict import Criterion
from loreleyd.evaluation.judge.judge import Judge
from loreleyd.sandbox.opening import open_sandbox
from loreleyd.settings.judge import JudgeSettings
from loreleyd.settings.sandbox import SandboxSettings

CLARITY = Criterion(name="clarity", description="Easy to read.\n\n- 0: a riddle")
needs_bubblewrap = pytest.mark.skipif(not shutil.which("bwrap"), reason="bubblewrap is missing")


def scored(score, **more):
    return json.dumps({"scores": {"clarity": score}, "critique": f"Worth {score}.", **more})


def scripted_judge(replies, before=":", **settings):
    """A [judge] that gives the replies in turn, then repeats the last. It runs the shell text
    `before` first, and keeps its nth prompt in `$NOTES/judged-n`."""
    cases = "".join(
        f"{'*' if number == len(replies) else number}) echo {shlex.quote(reply)};; "
        for number, reply in enumerate(replies, 1)
    )
    script = f"""
    echo "$LORELEYD_MODEL $LORELEYD_ATTEMPT" >> "$NOTES/judged"; n=$(wc -l < "$NOTES/judged")
    cat > "$NOTES/judged-$n"
    {before}
    case $n in {cases} esac
    """
    criteria = [{"name": CLARITY.name, "description": CLARITY.description}]
    return {"command": ["sh", "-c", script], "criteria": criteria, **settings}


def judge_prompts(project):
    return [path.read_text() for path in sorted(project.notes.glob("judged-*"))]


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
        sandbox = await open_sandbox(confinement, hidden=[self.state], needed=True)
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
            "attempt": 1,
            "iteration": 1,
            "complaint": None,
        }
        return await judge.grade(self.checkout, subject, meter=self.meter, **arguments | changes)
