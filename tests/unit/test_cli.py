"""The command line's own parts: errors, logs, wording, and what systemd hands over."""

import os
import shutil
import subprocess
import sys
from datetime import UTC, datetime

import pytest

from loreleyd import views
from loreleyd.cli import main
from loreleyd.cli.connection import load
from loreleyd.cli.terminal.events import event_line
from loreleyd.cli.terminal.text import block
from loreleyd.daemon import systemd
from loreleyd.domain.errors import CampaignError, UsageError
from loreleyd.text import words

CAMPAIGN = """
campaign.goal = "Go."
agent.command = ["true"]
evaluator.steps = [{kind = "test", command = ["true"]}]
"""


def python(code, **env):
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, env=os.environ | env
    )


def failing_with(monkeypatch, error):
    def commands():
        raise error

    monkeypatch.setattr(main, "commands", commands)
    monkeypatch.setattr(sys, "argv", ["loreleyd", "run"])


@pytest.mark.parametrize(
    ("error", "status"),
    [
        (CampaignError("no\x1b[2J"), 1),
        (UsageError("no"), 2),
        (ExceptionGroup("", [ExceptionGroup("", [UsageError("no"), CampaignError("too")])]), 2),
    ],
)
def test_an_expected_error_is_one_line_and_its_status(monkeypatch, capsys, error, status):
    failing_with(monkeypatch, error)
    with pytest.raises(SystemExit) as ended:
        main.main()
    assert (ended.value.code, capsys.readouterr().err) == (status, "error: no\n")


def test_a_bug_beside_an_expected_error_keeps_its_traceback(monkeypatch):
    failing_with(monkeypatch, ExceptionGroup("", [UsageError("no"), KeyError("bug")]))
    with pytest.raises(ExceptionGroup):
        main.main()


def test_other_systems_are_refused(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(SystemExit, match="Linux only"):
        main.main()


def test_listing_the_commands_imports_nothing_heavy():
    done = python("import sys, loreleyd.cli.main as cli; cli.commands(); print(*sys.modules)")
    heavy = {"aiohttp", "asyncpg", "numpy", "scipy", "git", "jinja2", "structlog", "pydantic_ai"}
    assert "typer" in done.stdout.split(), done.stderr
    assert not heavy & set(done.stdout.split())


LOGGING = """
import logging, os, structlog
from loreleyd.daemon.logs import configure_logs
{before}
configure_logs()
said = "one\\ntwo \\x1b[31m" + os.environ["MY_TOKEN"]
structlog.get_logger().warning("it failed", said=said, n=2)
logging.getLogger("library").info("chatter")
"""


def test_a_log_record_is_one_line_without_secrets_or_escapes():
    done = python(LOGGING.format(before=""), MY_TOKEN="opensesame")
    time, _, rest = done.stderr.partition(" ")
    assert datetime.fromisoformat(time.removeprefix("time="))
    assert rest == 'level=warning event="it failed" said="one\\ntwo [redacted]" n=2\n'


def test_the_journal_gets_a_priority_and_no_time():
    before = "s = os.fstat(2); os.environ['JOURNAL_STREAM'] = f'{s.st_dev}:{s.st_ino}'"
    done = python(LOGGING.format(before=before), MY_TOKEN="opensesame")
    assert done.stderr == '<4>it failed said="one\\ntwo [redacted]" n=2\n'


def test_credentials_named_like_variables_become_variables(tmp_path, monkeypatch):
    (tmp_path / "SOME_API_KEY").write_text("\ufeffsecret\r\n")
    (tmp_path / "admin.token").write_text("other")
    monkeypatch.setattr(os, "environ", {"CREDENTIALS_DIRECTORY": str(tmp_path)})
    systemd.adopt_credentials()
    assert os.environ == {"CREDENTIALS_DIRECTORY": str(tmp_path), "SOME_API_KEY": "secret"}

    (tmp_path / "BINARY").write_bytes(b"\xff\xfe")
    with pytest.raises(UsageError, match="BINARY is not UTF-8"):
        systemd.adopt_credentials()


def test_systemds_folders_count_only_for_the_process_that_it_started(tmp_path, monkeypatch):
    file = tmp_path / "loreleyd.toml"
    file.write_text(CAMPAIGN)
    monkeypatch.setenv("STATE_DIRECTORY", f"{tmp_path}/state:/another")
    monkeypatch.setenv("RUNTIME_DIRECTORY", f"{tmp_path}/run")
    monkeypatch.setenv("SYSTEMD_EXEC_PID", str(os.getpid()))
    settings = load(file)
    assert (settings.state_dir, settings.socket) == (
        tmp_path / "state",
        tmp_path / "run/admin.sock",
    )

    monkeypatch.setenv("SYSTEMD_EXEC_PID", "1")  # as in a shell below some other service
    assert not load(file).state_dir.is_relative_to(tmp_path)

    monkeypatch.delenv("SYSTEMD_EXEC_PID")
    file.write_text(CAMPAIGN + 'campaign.state_dir = "own"')
    assert load(file).state_dir == tmp_path / "own"


@pytest.fixture(scope="module")
def unit(tmp_path_factory):
    if not shutil.which("systemd-analyze"):
        pytest.skip("systemd-analyze is not installed")
    folder = tmp_path_factory.mktemp("units")
    subprocess.run([sys.executable, "-m", "loreleyd", "units", folder], check=True)
    return folder / "loreleyd@.service"


def analyze(*arguments):
    return subprocess.run(["systemd-analyze", *arguments], capture_output=True, text=True)


def test_the_units_start_this_installation_and_verify(unit):
    assert f'ExecStart="{sys.executable}" -I -m loreleyd serve' in unit.read_text()
    done = analyze("verify", "--recursive-errors=no", unit, unit.with_suffix(".socket"))
    assert (done.returncode, done.stderr) == (0, "")


def test_the_service_scores_4_or_less(unit):
    done = analyze("security", "--offline=true", "--threshold=40", unit)
    assert done.returncode == 0, done.stdout + done.stderr


def line_for(kind, /, **data):
    return event_line(views.Event(1, datetime.now(UTC), kind, data)).plain.split(None, 1)[1]


def test_the_judges_progress_names_what_fell_short():
    scores = {
        "clarity": {"score": 0.4, "weight": 1, "passed": False, "threshold": 0.6},
        "honesty": {"score": 1.0, "weight": 1, "passed": True, "threshold": 0.6},
    }
    progress = {"iteration": 2, "max_iterations": 3, "fail_action": "retry"}
    assert line_for("eval_progress", status="evaluating", scores={}, **progress) == (
        "judge 2/3: evaluating"
    )
    ended = line_for(
        "eval_progress", status="failed", scores=scores, weighted_total=0.7, **progress
    )
    assert ended == (
        "judge 2/3: failed, 1/2 criteria passed, total 0.70; clarity 0.40 < 0.6 (on failure: retry)"
    )


def test_a_merge_that_came_to_nothing_is_not_called_a_failure():
    ending = {"status": "failed", "failure_reason": "no_change", "summary": "Nothing new."}
    assert line_for("job_finished", kind="merge", **ending) == "not merged: Nothing new."
    assert line_for("job_finished", kind="seed", **ending) == "failed (no_change): Nothing new."
    crash = {**ending, "failure_reason": "evaluator_failed"}
    assert line_for("job_finished", kind="merge", **crash).startswith("failed (evaluator_failed)")


def test_a_quarantine_says_how_much_it_took_along():
    change = {"commit": "a" * 40, "state": "quarantined"}
    assert line_for("candidates_changed", count=1, **change) == "aaaaaaaaaa is now quarantined"
    assert line_for("candidates_changed", count=3, **change).endswith(", with 2 more commits")


def test_an_event_without_a_wording_shows_its_fields_as_text():
    assert line_for("new_thing", said="[bold]a\x1b]0;title\x07\nb") == "new thing: said [bold]a b"


@pytest.mark.parametrize(
    ("seconds", "expected"), [(-1, "0.0s"), (59.99, "1m00s"), (3599.7, "1h00m"), (90000, "25h00m")]
)
def test_durations(seconds, expected):
    assert words.duration(seconds) == expected


def test_a_diff_names_a_binary_file_without_its_bytes():
    binary = "diff --git a/a.o b/a.o\nGIT binary patch\nliteral 2\nJcmZQz0ssI600RI3\n\n"
    text = "diff --git a/a.c b/a.c\n+GIT binary patch\n+kept\n"
    named = "diff --git a/a.o b/a.o\nA binary file."
    assert block(binary + text + binary, diff=True, indent=0).plain == f"{named}\n{text}{named}"
