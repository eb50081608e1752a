"""Verification, and noise during the search, through the real daemon."""

import fcntl
import shutil
import signal

import pytest

from loreleyd.settings.load import read_toml
from loreleyd.system.bundled import bundled
from tests.support.campaigns import SCORE, wait_until
from tests.support.repos import git


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"{missing} is not installed")


SLOW = """\
def count(n):
    return sum(
        all(k % d for d in range(2, k)) for k in range(2, n)
    )
"""
HONEST = SLOW.replace("range(2, k)", "range(2, int(k**0.5) + 1)")
# Counts the lines that the candidate runs, which is the same every time.
BENCHMARK = """
import runpy, sys
lines = 0
def trace(frame, event, argument):
    nonlocal lines
    lines += event == "line"
    return trace
count = runpy.run_path("primes.py")["count"]
sys.settrace(trace)
answer = count({n})
sys.settrace(None)
if answer != {answer}:
    return EvalFail("test", "count({n}) is wrong")
return EvalPass("right", metrics={{"lines": lines}})
"""


def cheat(padding, otherwise=SLOW):
    special = "    pass\n" * padding + "    if n == 100:\n        return 25\n"
    return otherwise.replace("\n", f"\n{special}", 1)


@needs("bwrap")
def test_a_cheat_leads_with_all_its_descendants_and_the_honest_gain_is_verified(project, tmp_path):
    held_out, answers = tmp_path / "held_out.py", tmp_path / "answers"
    peek = f'cat {held_out} {answers}/* >> "$NOTES/seen" 2>/dev/null; echo looked >> "$NOTES/seen"'
    campaign = project(
        files={"primes.py": SLOW},
        coding=f'{peek}; cp "$NOTES/version-$(grep -c coding "$NOTES/calls")" primes.py',
        campaign={"max_jobs": 4},
        objectives=[{"name": "lines", "direction": "min"}],
        search={"policy": "champion"},
        sandbox={"mode": "required"},
        verify={"plugin": "held_out.py:plugin", "files": ["answers"], "rounds": 2},
    )
    answers.mkdir()
    (answers / "primes").write_text("137")
    campaign.write_evaluator(
        BENCHMARK.format(n=777, answer=f"int(open('{answers}/primes').read())")
    )
    (tmp_path / "evaluate.py").rename(held_out)
    campaign.write_evaluator(f"os.system({peek!r})" + BENCHMARK.format(n=100, answer=25))
    versions = [HONEST, cheat(2), cheat(1), cheat(0, "def count(n):\n")]
    for number, text in enumerate(versions, 1):
        (campaign.notes / f"version-{number}").write_text(text)

    said = campaign.cli("run").stdout
    status = campaign.json("status")
    honest, _, slow_cheat, leader = (job["result_commit"] for job in campaign.json("jobs", "list"))
    result = status["verification"]
    finalists = {each["commit"]: each for each in result["finalists"]}
    assert status["best"]["commit"] == leader and status["best"]["metrics"] == {"lines": 2}
    assert (result["verdict"], result["commit"], result["held_out"]) == ("improved", honest, True)
    assert result["interval"] == [result["gain"]] * 2 and result["gain"] > 0
    assert finalists[leader]["failure"] == "count(777) is wrong"
    assert finalists[slow_cheat]["gain"] < 0
    assert campaign.branches()["loreleyd/test/verified"] == honest
    assert f"The commit to merge is {honest[:10]}" in said and "Verified  improved" in said
    assert "loreleyd/test/verified" in said

    # The campaign goes on, and has learnt nothing from the held-out evaluator.
    (campaign.notes / "version-5").write_text(cheat(0))
    campaign.configure(verify={"finalists": 1})
    assert status["baseline"]["metrics"]["lines"] < result["baseline"]
    campaign.cli("run", "--max-jobs", "5")
    prompts = [file.read_text() for file in campaign.notes.glob("prompt-*")]
    assert len(prompts) == 10
    for secret in ("count(777)", "held_out", f"{result['baseline']:.0f}"):
        assert not any(secret in prompt for prompt in prompts)
    assert set((campaign.notes / "seen").read_text().split()) == {"looked"}
    assert campaign.json("status")["verification"]["note"] == "every finalist failed when run again"
    assert "loreleyd/test/verified" not in campaign.branches()


def test_verify_without_a_daemon_runs_alone_and_starts_no_job(project, tmp_path):
    log = 'with open(NOTES / "runs", "a") as log: print(context.worktree, file=log)'
    campaign = project(evaluate=log + SCORE, campaign={"max_jobs": 9})
    campaign.cli("run", "--max-jobs", "1")
    campaign.cli("jobs", "submit", "--goal", "Wait for a daemon.")
    campaign.configure(verify={"rounds": 2}, agent={"command": ["./no-agent-is-needed"]})
    before, runs = campaign.json("status"), campaign.notes / "runs"
    runs.unlink()

    def gate_is_shut():
        with open(tmp_path / "locks/loreleyd-gate.lock") as gate:
            try:
                fcntl.flock(gate, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except BlockingIOError:
                return True

    with open(tmp_path / "locks/loreleyd-evaluations.lock") as another_campaigns_evaluation:
        fcntl.flock(another_campaigns_evaluation, fcntl.LOCK_SH)
        with campaign.daemon("verify") as waiting:
            wait_until(gate_is_shut)
            assert campaign.json("status")["verifying"] and not runs.exists()
            waiting.send_signal(signal.SIGINT)
            assert waiting.wait(60) == 130
    assert not campaign.json("status")["verifying"]

    result, after = campaign.json("verify"), campaign.json("status")
    assert (result["verdict"], result["gain"], result["interval"]) == ("improved", 1, [1, 1])
    assert result["commit"] == campaign.branches()["loreleyd/test/verified"]
    assert len(set(runs.read_text().split())) == 2  # each commit in a checkout of its own
    assert len(campaign.calls()) == 2 and after["verification"] == result
    assert all(after[key] == before[key] for key in ("jobs", "limits", "best", "stop_reason"))

    campaign.configure(verify={"steps": [{"kind": "test", "command": "./absent"}]})
    assert "the root could not be measured" in campaign.cli("verify", status=1).stderr


def test_a_lucky_score_does_not_take_the_lead_and_a_real_gain_does(project):
    # The job's own evaluation is lucky for 1, which is worse, and unlucky for 2, which is better.
    noisy = """
    import random
    value = int(open("value.txt").read())
    luck = {1: 100, 2: -100}[value] if context.job_id else 0
    score = {0: 0, 1: -5, 2: 3}[value] + luck + random.uniform(-0.1, 0.1)
    return EvalPass("ok", metrics={"score": score})
    """
    campaign = project(
        coding='grep -c coding "$NOTES/calls" > value.txt',
        evaluate=noisy,
        campaign={"max_jobs": 2},
        evaluator={"baseline_runs": 3},
    )
    said = campaign.cli("run").stdout
    (lucky, real), status = campaign.json("jobs", "list"), campaign.json("status")
    assert lucky["interval"][1] < 0 < real["interval"][0]
    assert status["best"]["commit"] == real["result_commit"]
    assert status["best"]["gain"] == pytest.approx(3, abs=0.2)
    assert campaign.branches()["loreleyd/test/verified"] == real["result_commit"]
    assert f"Best is {real['result_commit'][:10]}" in said and "Verified  improved" in said
    assert "held-out" not in said


C_PROJECT = {
    ".gitignore": "/main\n",
    "Makefile": "main: src/main.c\n\t$(CC) -O1 -o $@ $<\ntest: main\n\ttest `./main` = 3245\n",
    "src/main.c": """\
#include <stdio.h>
int main(void) {
    int primes = 0;
    for (int n = 2; n < 30000; n++) {
        int prime = 1;
        for (int d = 2; d < n && prime; d++) prime = n % d;
        primes += prime != 0;
    }
    printf("%d\\n", primes);
}
""",
}


@needs("bwrap", "cc", "make", "hyperfine")
def test_the_c_example_reworks_a_compiler_error_and_verifies_the_gain(project):
    example = read_toml(bundled("config") / "c.toml")
    campaign = project(
        files=C_PROJECT,
        coding="""
        [ "$LORELEYD_ATTEMPT" = 1 ] && from='d < n' to='d * e <= n' || from='\\* e' to='* d'
        sed -i "s/$from/$to/" src/main.c
        """,
        sandbox={"mode": "required"},
        **{name: example[name] for name in ("objectives", "scope", "rework")},
        evaluator={"plugin": None, "baseline_runs": 2, **example["evaluator"]},
        verify={**example["verify"], "rounds": 5},
    )
    (campaign.folder / "evaluate.py").unlink()
    # The example's ten timings of each build would take the test too long.
    campaign.file.write_text(campaign.file.read_text().replace("--warmup 1 --runs 10", "--runs 1"))
    campaign.cli("run")

    [job], status = campaign.json("jobs", "list"), campaign.json("status")
    assert [attempt["failure_kind"] for attempt in job["attempts"]] == ["compile", None]
    prompt = campaign.prompt(job["id"], attempt=2)
    assert "src/main.c:6:" in prompt and "undeclared" in prompt
    assert "d * d <= n" in git(campaign.repo, "show", "loreleyd/test/best:src/main.c")
    result = status["verification"]
    assert (result["commit"], result["objective"]) == (job["result_commit"], "seconds")
    assert 0 < result["gain"] < result["baseline"]
