"""The real daemon as a plain user's service. The tests play systemd's part."""

import contextlib
import json
import os
import re
import shutil
import socket
import subprocess
import sys

import pytest

from tests.support.campaigns import INCREMENT, SCORE, Project, wait_until
from tests.support.hardening import hardened
from tests.support.plain_user import (
    CHECKOUT,
    NOBODY,
    as_plain_user,
    hand_over,
    open_folder,
    plain_uid,
)
from tests.support.postgres import skip_without_postgres
from tests.support.repos import git

MEMBER, OUTSIDER, OPERATORS = 60001, 60002, 60003
needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can play several users")


@pytest.fixture
def folder():
    skip_without_postgres()
    with open_folder() as folder:
        yield folder


def environment(folder, **more):
    return {"PATH": os.environ["PATH"], "HOME": str(folder), **more}


def command(campaign, *words, status=0, **user):
    done = subprocess.run(
        as_plain_user(campaign.argv(*words), **user),
        capture_output=True,
        text=True,
        env=environment(campaign.folder),
    )
    assert (done.returncode, "Traceback" in done.stderr) == (status, False), done.stderr
    return json.loads(done.stdout) if "--json" in words and not status else done.stderr


@contextlib.contextmanager
def started(argv, env, **user):
    with subprocess.Popen(as_plain_user(argv, **user), env=env) as process:
        try:
            yield process
        finally:
            process.terminate()
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(20)
            process.kill()


class Manager(socket.socket):
    """Receives what a daemon tells systemd."""

    def __init__(self, path):
        super().__init__(socket.AF_UNIX, socket.SOCK_DGRAM)
        self.bind(str(path))
        path.chmod(0o666)
        self.heard = []

    def expect(self, start, seconds=90):
        self.settimeout(seconds)
        while True:
            lines = self.recv(65536).decode().splitlines()
            self.heard += lines
            if any(line.startswith(start) for line in lines):
                return


def test_activation_readiness_credentials_watchdog_and_stop(folder):
    if not shutil.which("systemd-socket-activate"):
        pytest.skip("systemd-socket-activate is not installed")
    campaign = Project(
        folder,
        evaluate="import time\nwhile not (NOTES / 'measure').exists(): time.sleep(0.05)" + SCORE,
        coding='{ id -u; env; } > "$NOTES/env"; touch "$NOTES/busy"; sleep 600',
        campaign={"state_dir": None, "drain_seconds": 0.5},
        agent={"pass_env": ["MODEL_KEY"]},
    )
    (folder / "credentials").mkdir()
    (folder / "credentials" / "MODEL_KEY").write_text("dummy-key\n")
    hand_over(folder)
    variables = {
        "NOTIFY_SOCKET": folder / "notify",
        "WATCHDOG_USEC": 1_500_000,
        "STATE_DIRECTORY": folder / "service-state",
        "CREDENTIALS_DIRECTORY": folder / "credentials",
    }
    activate = ["systemd-socket-activate", f"--listen={folder}/admin.sock"]
    activate += [f"--setenv={name}={value}" for name, value in variables.items()]

    with (
        Manager(folder / "notify") as manager,
        started([*activate, *campaign.argv("serve")], environment(folder)) as daemon,
    ):
        wait_until((folder / "admin.sock").exists)
        assert not (folder / "service-state").exists()
        curl = ["curl", "-sf", "--retry", "3", "--retry-all-errors", "--unix-socket"]
        health = subprocess.check_output(
            [*curl, folder / "admin.sock", "http://localhost/api/v1/health"]
        )
        assert json.loads(health)["pid"] == daemon.pid
        assert (folder / "service-state").stat().st_uid == plain_uid()

        manager.expect("EXTEND_TIMEOUT_USEC=")
        manager.expect("EXTEND_TIMEOUT_USEC=")
        assert "READY=1" not in manager.heard  # the baseline is still being measured
        (campaign.notes / "measure").touch()
        manager.expect("READY=1")
        manager.expect("STATUS=running; 1 running")
        manager.expect("WATCHDOG=1")

        wait_until((campaign.notes / "busy").exists)
        seen = (campaign.notes / "env").read_text()
        assert seen.startswith(f"{plain_uid()}\n")
        assert "MODEL_KEY=dummy-key\n" in seen
        assert "NOTIFY_SOCKET" not in seen

        daemon.terminate()
        manager.expect("STOPPING=1")
        assert daemon.wait(60) == 0
    campaign.configure(campaign={"state_dir": "service-state"})
    assert [job["status"] for job in command(campaign, "jobs", "list", "--json")] == ["queued"]


def test_a_watchdog_that_falls_due_while_the_database_stops_does_no_harm(folder):
    campaign = Project(folder, campaign={"max_jobs": 0})
    hand_over(folder)
    env = environment(folder, NOTIFY_SOCKET=str(folder / "notify"), WATCHDOG_USEC="10000")
    with started(campaign.argv("run"), env) as daemon:
        assert daemon.wait(90) == 0


# The daemon, with a Scheduler that stops answering pings once a file appears.
WEDGED = """
import os, anyio, actors.messages as m, actors.runtime as runtime, loreleyd.cli.main as cli
ask = runtime.Mailbox.ask
async def ask_unless_wedged(self, message):
    if isinstance(message, m.Ping) and os.path.exists(os.environ["HOME"] + "/wedge"):
        open(os.environ["HOME"] + "/wedged", "w").close()
        await anyio.sleep_forever()
    return await ask(self, message)
runtime.Mailbox.ask = ask_unless_wedged
cli.main()
"""


def test_the_watchdog_goes_unfed_when_the_scheduler_does_not_answer(folder):
    campaign = Project(folder, campaign={"max_jobs": 0})
    hand_over(folder)
    argv = [sys.executable, "-c", WEDGED, "serve", "-c", campaign.file]
    env = environment(folder, NOTIFY_SOCKET=str(folder / "notify"), WATCHDOG_USEC="600000")
    with Manager(folder / "notify") as manager, started(argv, env):
        manager.expect("READY=1")
        manager.expect("WATCHDOG=1")
        (folder / "wedge").touch()
        wait_until((folder / "wedged").exists)
        with pytest.raises(BlockingIOError):
            manager.expect("nothing: this empties the queue", seconds=0)
        with pytest.raises(TimeoutError):
            manager.expect("WATCHDOG=1", seconds=1.5)
        (folder / "wedge").unlink()
        manager.expect("WATCHDOG=1")


@needs_root
def test_the_sandbox_works_under_the_units_hardening(folder):
    """An emulation: no systemd runs. `hardened` says what is applied in its place."""
    campaign = Project(
        folder,
        coding=f'cat /proc/1/comm /proc/self/status > "$NOTES/inside"; {INCREMENT}',
        campaign={"lock_dir": None},
        sandbox={"mode": "required"},
    )
    hand_over(folder)

    def run(argv, **changes):
        argv = hardened(argv, folder, **changes)
        env = environment(folder, HOME="/srv/loreleyd")
        return subprocess.run(argv, capture_output=True, text=True, env=env)

    done = run(campaign.argv("run"))
    assert "score 0 -> 1" in done.stdout, done.stderr
    assert "level=warning" not in done.stderr
    inside = (campaign.notes / "inside").read_text()
    assert inside.startswith("bwrap\n")
    assert "Seccomp:\t2" in inside

    sandbox = ["bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true"]
    assert run(sandbox).returncode == 0
    for stricter in (
        {"SystemCallFilter": "@system-service"},
        {"RestrictAddressFamilies": "AF_UNIX AF_INET AF_INET6"},
        {"ProtectKernelTunables": "yes"},
    ):
        assert run(sandbox, **stricter).stderr.startswith("bwrap: "), stricter


def assert_went_on(campaign):
    """A campaign that started afresh would have needed a third job to get this far."""
    assert len({job for job, _, _ in campaign.calls()}) == 2
    show = ["-c", "safe.directory=*", "show", "loreleyd/test/best:value.txt"]
    assert git(campaign.repo, *show) == "2"


def test_a_backup_of_the_state_folder_restores_the_campaign(folder):
    campaign = Project(folder, campaign={"state_dir": "lib/parser"})
    hand_over(folder)
    page = (CHECKOUT / "docs/service.md").read_text().partition("## Backup and restore")[2]
    backup, restore = re.findall(r"```sh\n(.*?)```", page, re.DOTALL)

    def follow(example):
        script = "systemctl() { :; }\n" + example.replace("/var/lib/loreleyd", "./lib")
        assert " /" not in script  # it deletes a folder, so it must stay within ours
        subprocess.run(["sh", "-ec", script], cwd=folder, check=True)

    command(campaign, "run")
    follow(backup)
    (folder / "lib/parser/postgres").rename(folder / "lost")
    follow(restore)
    command(campaign, "run", "--max-jobs", 2)
    assert_went_on(campaign)


def test_a_dump_of_the_database_alone_restores_the_campaign(project, postgres, dsn):
    from loreleyd.postgres.binaries import find_binaries

    programs = find_binaries().folder
    campaign = project()
    campaign.cli("run")
    dump = subprocess.check_output([programs / "pg_dump", dsn])
    shutil.rmtree(campaign.settings.state_dir)
    restored = f"restored_{os.getpid()}"
    postgres.execute(f"CREATE DATABASE {restored}")
    psql = [programs / "psql", "-q", "-v", "ON_ERROR_STOP=1", postgres.dsn(restored)]
    subprocess.run(psql, input=dump, check=True, stdout=subprocess.DEVNULL)

    campaign.configure(database={"dsn": postgres.dsn(restored)})
    campaign.cli("run", "--max-jobs", 2)
    assert_went_on(campaign)


@needs_root
def test_root_and_a_group_reach_a_bundled_service_by_its_file_alone(folder):
    (folder / "campaign").mkdir()
    campaign = Project(folder / "campaign", campaign={"state_dir": None, "max_jobs": 0})
    state, runtime = folder / "lib/loreleyd/parser", folder / "run/loreleyd/parser"
    for place in (state, runtime, folder / "etc/loreleyd"):
        place.mkdir(parents=True)
    state.chmod(0o700)
    for name in ("passwd", "group"):
        shutil.copy(f"/etc/{name}", folder / "etc")
    (folder / "etc/loreleyd/parser").symlink_to(campaign.folder)
    hand_over(folder)
    machine = {"/etc": folder / "etc", "/var/lib": folder / "lib", "/run": folder / "run"}
    root = {"uid": 0, "mounts": machine}
    member = {"uid": MEMBER, "groups": [OPERATORS], "mounts": machine}
    serve = [sys.executable, "-m", "loreleyd", "serve", "-c", "/etc/loreleyd/parser/loreleyd.toml"]
    env = environment(
        folder, STATE_DIRECTORY="/var/lib/loreleyd/parser", NOTIFY_SOCKET=str(folder / "notify")
    )

    with Manager(folder / "notify") as manager, started(serve, env, mounts=machine):
        manager.expect("READY=1")
        os.chown(folder / "run/loreleyd/parser.sock", NOBODY, OPERATORS)  # as SocketGroup= would
        os.chmod(folder / "run/loreleyd/parser.sock", 0o660)
        assert command(campaign, "status", "--json", **root)["hosts"]
        assert command(campaign, "pause", "--json", **member)["state"] == "paused"
        refusal = command(campaign, "resume", status=1, uid=OUTSIDER, mounts=machine)
        assert "Permission denied" in refusal
    runtime.rmdir()

    assert "only nobody or root" in command(campaign, "status", status=1, **member)
    assert "belongs to nobody" in command(campaign, "run", status=2, **root)
    assert command(campaign, "jobs", "submit", "--goal", "Add one.", "--json", **root)["id"]
    assert {path.lstat().st_uid for path in state.rglob("*")} == {NOBODY}
