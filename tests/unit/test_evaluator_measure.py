"""`measure` and `same_output`, through real processes, with and without the sandbox."""

import shutil
import sys
from pathlib import Path

import pytest
from pydantic import ValidationError

from loreleyd.domain.errors import UsageError
from loreleyd.evaluation import same_output
from loreleyd.evaluation.meter import metered
from tests.support.commits import Commits, shell
from tests.support.evaluators import Bench

pytestmark = pytest.mark.anyio
needs_valgrind = pytest.mark.skipif(
    not (shutil.which("valgrind") and shutil.which("gcc")), reason="valgrind or gcc is missing"
)

MODES = pytest.mark.parametrize("mode", ["required", "off"])
PYTHON = [sys.executable, "-S", "main.py"]
BURN = """
import os, signal, time
def burn(seconds):
    while time.process_time() < seconds: pass
"""


async def measuring(folder, command, *names, mode="required", files=None, before=()):
    step = {"kind": "benchmark", "command": command, "measure": names}
    return await Commits(folder, [*before, step], sandbox={"mode": mode}, files=files).start()


async def metrics_of(commits, files):
    evaluation = await commits.evaluate(await commits.candidate(1, files))
    assert evaluation.passed, evaluation
    return evaluation.metrics


@MODES
async def test_time_is_taken_of_children_that_nobody_waits_for(tmp_path, mode):
    commits = await measuring(
        tmp_path, PYTHON, "seconds", "cpu_seconds", mode=mode, files={"main.py": ""}
    )
    sleeps = await metrics_of(commits, {"main.py": "import time; time.sleep(0.5)"})
    assert sleeps["seconds"] >= 0.5 and sleeps["cpu_seconds"] < 0.3

    # With SIGCHLD ignored, the kernel adds a child's time to nobody's account.
    hides = f"""{BURN}
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
reader, writer = os.pipe()
if os.fork() == 0:
    burn(0.6)
    os._exit(0)
os.close(writer)
os.read(reader, 1)
"""
    assert 0.4 < (await metrics_of(commits, {"main.py": hides}))["cpu_seconds"] < 1.1


@MODES
async def test_memory_is_that_of_all_processes_together(tmp_path, mode):
    commits = await measuring(tmp_path, PYTHON, "peak_mb", mode=mode, files={"main.py": ""})
    brief = await metrics_of(commits, {"main.py": "b'x' * (100 * 2**20)"})
    assert 100 < brief["peak_mb"] < 125

    # 60 MB that the three share, and 40 of each one's own.
    forks = """
import os, time
shared = b'x' * (60 * 2**20)
children = os.fork() and os.fork()
own = b'y' * (40 * 2**20)
open(f'ready-{os.getpid()}', 'w')
while sum(name.startswith('ready') for name in os.listdir()) < 3: time.sleep(0.01)
time.sleep(1.5)
"""
    assert 180 < (await metrics_of(commits, {"main.py": forks}))["peak_mb"] < 215


async def test_the_sandbox_and_the_watcher_are_not_measured(tmp_path):
    commits = await measuring(tmp_path, ["true"], "peak_mb")
    assert (await commits.evaluate(commits.root)).metrics["peak_mb"] < 5


async def test_a_candidate_cannot_print_its_own_reading(tmp_path):
    commits = await measuring(tmp_path, PYTHON, "seconds", files={"main.py": ""})
    forged = await commits.candidate(1, {"main.py": "print('METRIC seconds=0')"})
    evaluation = await commits.evaluate(forged)
    assert (evaluation.outcome, evaluation.metrics) == ("evaluator_failed", {})


PROGRAM = """
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
void work(void) { for (volatile int i = 0; i < 1000000; i++); }
int main(void) { int ends[2]; pipe(ends); %s; return 0; }
"""
COMPILE = [{"kind": "compile", "command": "gcc -O1 -w main.c -o main"}]


@needs_valgrind
@pytest.mark.parametrize("counters", sorted({False, metered.has_instruction_counters()}))
async def test_instructions_are_counted_once_each(tmp_path, monkeypatch, counters):
    monkeypatch.setattr(metered, "has_instruction_counters", lambda: counters)
    files = {"main.c": PROGRAM % "work()", ".valgrindrc": "--instr-atstart=no"}
    commits = await measuring(tmp_path, ["./main"], "instructions", files=files, before=COMPILE)
    once = (await commits.evaluate(commits.root)).metrics["instructions"]
    assert 3e6 < once < 9e6
    for body, times in [
        ("work(); work()", 2),
        ("work(); if (fork()) wait(0); else work()", 2),
        ('work(); execl("/bin/true", "true", NULL)', 1),
        ('work(); system("true")', 1),
        (
            "if (fork()) read(*ends, ends, 1); else work(), write(ends[1], ends, 1), pause()",
            1,
        ),
    ]:
        counted = await metrics_of(commits, {"main.c": PROGRAM % body})
        assert counted["instructions"] / once == pytest.approx(times, abs=0.15), body


@needs_valgrind
async def test_under_valgrind_a_killed_process_fails_and_time_has_its_own_run(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(metered, "has_instruction_counters", lambda: False)
    files = {"main.c": PROGRAM % 'if (mkdir("made", 0777)) abort()'}
    commits = await measuring(
        tmp_path, ["./main"], "instructions", "peak_mb", files=files, before=COMPILE
    )
    metrics = (await commits.evaluate(commits.root)).metrics
    assert metrics["instructions"] > 1e4 and metrics["peak_mb"] < 5

    body = """int child = fork();
    if (!child) { work(); write(ends[1], ends, 1); pause(); }
    read(ends[0], ends, 1); kill(child, SIGKILL)"""
    evaluation = await commits.evaluate(await commits.candidate(1, {"main.c": PROGRAM % body}))
    assert evaluation.outcome == "candidate_failed" and "SIGKILL" in evaluation.summary


async def test_with_nothing_to_count_instructions_the_start_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(metered, "has_instruction_counters", lambda: False)
    step = {"kind": "benchmark", "command": "/bin/true", "measure": ["instructions"]}
    evaluator = Bench(tmp_path).evaluator(steps=[step], env={"PATH": str(tmp_path)})
    with pytest.raises(UsageError, match="apt install valgrind"):
        await evaluator.check()


async def test_a_measured_command_fails_as_any_other(tmp_path):
    bench = Bench(tmp_path)
    killed = await bench.step("kill -SEGV $$", measure=["seconds"])
    assert killed.outcome == "candidate_failed" and "signal 11" in killed.summary
    assert "exited with status 3" in (await bench.step("exit 3", measure=["seconds"])).summary
    assert "could not start" in (await bench.step(["./absent"], measure=["seconds"])).summary


def test_a_name_is_measured_on_one_step(tmp_path):
    step = {"kind": "benchmark", "command": "true", "measure": ["seconds"]}
    with pytest.raises(ValidationError, match="seconds would be given twice"):
        Bench(tmp_path).evaluator(steps=[step, step])


async def test_other_output_fails_validation_and_is_shown(tmp_path):
    source = (
        "import os\nprint(os.getcwd(), set('abcdefgh'))\nprint('METRIC pid=%d' % os.getpid())\n"
    )
    files = {"main.py": source + "print('total', 45)"}
    commits = await measuring(tmp_path, PYTHON, "seconds", mode="off", files=files)
    same = await commits.passed(1, {"main.py": source + "print('total 45')"})
    assert all(evaluation.passed for evaluation in await commits.round(same, commits.root))

    wrong = await commits.candidate(2, {"main.py": source + "print('total 44')"})
    for evaluation in (await commits.evaluate(wrong), *await commits.round(wrong)):
        assert (evaluation.outcome, evaluation.failure_kind) == ("candidate_failed", "validation")
        assert evaluation.repairable and "\n-total 45\n+total 44" in evaluation.capsule.text


async def test_a_root_whose_output_varies_is_refused_with_the_way_out(tmp_path):
    varying = shell("benchmark", 'wc -l < "$NOTES/runs"', measure=["seconds"])
    commits = await Commits(tmp_path, [varying]).start()
    for subject in (commits.root, await commits.candidate(1)):
        evaluation = await commits.evaluate(subject)
        assert evaluation.outcome == "evaluator_failed"
        assert "same_output = false" in evaluation.summary
    commits.project.configure(evaluator={"steps": [varying | {"same_output": False}]})
    await (await commits.start()).passed(1)


async def test_a_change_of_the_roots_own_output_is_not_held_against_a_candidate(tmp_path):
    step = shell("validation", 'cat "$NOTES/input"', same_output=True)
    commits = await Commits(tmp_path, [step]).start()
    for value in (1, 2):
        (commits.project.notes / "input").write_text(f"input {value}")
        await commits.passed(value)
    (commits.project.notes / "input").write_text("input 3")
    assert (await commits.evaluate(commits.root)).passed


def printed(*chunks):
    digest = same_output.OutputDigest(Path("/the/checkout"))
    for chunk in chunks:
        digest.feed(chunk)
    return digest.finish()


def test_the_digest_does_not_depend_on_how_output_arrives():
    text = b"METRIC a=1\nin /the/checkout/x\nMETRIC b=2\n" + b"y" * 70_000 + b"/the/checkout"
    whole = printed(text)
    assert whole.start == b"in <checkout>/x\n" + b"y" * 70_000 + b"<checkout>"
    assert printed(*(text[i : i + 7] for i in range(0, len(text), 7))) == whole


@pytest.mark.parametrize(
    ("expected", "found", "shown"),
    [
        (b"a\n", b"a", "-a\n+a[no line break]"),
        (b"a\n", b"a\r\n", "-a\n+a\\r"),
        (b"a\n", b"a \n", "+a [end of line]"),
        (b"a\n", b"", "line 1, column 1"),
        (b"\xff\n", b"\xfe\n", "-\\xff\n+\\xfe"),
        (b"a\n" * 999 + b"x" * 5000 + b"1\n", b"a\n" * 999 + b"x" * 5000 + b"2\n", "x1\n+x"),
        (b"a" * 2**23, b"a" * 2**23 + b"b", "the rest is not"),
    ],
    ids=["break", "crlf", "space", "nothing", "binary", "far", "beyond"],
)
def test_a_difference_can_be_seen(expected, found, shown):
    assert printed(expected).digest != printed(found).digest
    assert shown in same_output.difference(printed(expected), printed(found))
