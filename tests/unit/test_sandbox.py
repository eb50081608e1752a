import json
import os
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path

import anyio
import pytest
import structlog.testing

from loreleyd.domain.errors import CampaignError
from loreleyd.sandbox.environment import child_environment
from loreleyd.sandbox.opening import open_sandbox
from loreleyd.sandbox.run import Command, run
from loreleyd.sandbox.sandbox import Access
from loreleyd.sandbox.warden.streams import listen
from loreleyd.settings.sandbox import SandboxSettings
from tests.support.agents import Scripted
from tests.support.processes import processes_with
from tests.support.repos import write_files

pytestmark = [
    pytest.mark.anyio,
    pytest.mark.skipif(not shutil.which("bwrap"), reason="bubblewrap is not installed"),
]

HELLO = "#!/bin/sh\necho hello\n"


@pytest.fixture
def home(tmp_path, monkeypatch):
    home = tmp_path / "hôme dir"
    (home / "worktree").mkdir(parents=True)
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("PATH", f"{home}/.local/bin:/usr/bin:/bin")
    monkeypatch.delenv("CARGO_HOME", raising=False)
    return home


async def sandbox_of(hidden=(), needed=True, **settings):
    settings = SandboxSettings(**settings)
    return await open_sandbox(settings, hidden=hidden, needed=needed)


async def inside(sandbox, home, argv, env=None, **access):
    argv = ["sh", "-c", argv] if isinstance(argv, str) else argv
    command = Command(argv=argv, cwd=home / "worktree", env=child_environment(env=env))
    return await run(sandbox.confine(command, Access(**{"writable": [command.cwd], **access})))


async def readable_of(sandbox, home, names, **access):
    script = f'cd; for f in {shlex.join(names)}; do cat "$f" >/dev/null && echo "$f"; done'
    return (await inside(sandbox, home, script, **access)).stdout.decode().splitlines()


def connecting(family, address):
    code = f"import socket; socket.socket(socket.{family}).connect({address!r})"
    return shlex.join([sys.executable, "-I", "-S", "-c", code])


@pytest.mark.parametrize("uid", [0, 1000], ids=["root", "plain user"])
def test_an_agent_is_kept_from_hidden_files_other_folders_and_the_admin_socket(home, uid):
    project, state = home / "project", home / "project/state"
    files = ["notes", "held_out.py", "state/token", "state/other/a", "state/own/a", "../.ssh/key"]
    write_files(project, dict.fromkeys(files, "text"))
    (project / "run").mkdir()
    scripts = {
        "write its worktree": "echo b > a",
        "read the project": "cat ../../notes",
        "read a hidden file": "cat ../../held_out.py",
        "read the state": "cat ../token",
        "read another worktree": "cat ../other/a",
        "read the home folder": "cat ~/.ssh/key",
        "write beside its worktree": "echo b > ../b",
        "write the project": "echo b > ../../notes",
        "reach the admin socket": connecting("AF_UNIX", "../../run/admin.sock"),
    }
    # A user namespace stands in for whichever kind of user is not running the tests.
    other = (uid == 0) != (os.getuid() == 0)
    become = ["unshare", f"--map-user={uid}", f"--map-group={uid}"] if other else []

    def succeeding(mode):
        plan = {"mode": mode, "readable": [project], "worktree": state / "own", "scripts": scripts}
        plan["hidden"] = [state, project / "held_out.py", project / "run"]
        argv = [sys.executable, "-m", "tests.support.confine", json.dumps(plan, default=str)]
        report = json.loads(subprocess.check_output(become + argv, cwd=Path(__file__).parents[2]))
        assert (report["uid"] == 0) == (uid == 0)
        return report["succeeded"]

    folder = os.open(project / "run", os.O_PATH)
    with socket.create_server(f"/proc/self/fd/{folder}/admin.sock", family=socket.AF_UNIX):
        os.close(folder)
        assert succeeding("required") == ["write its worktree", "read the project"]
        assert (state / "own/a").read_text() == "b\n"
        assert (project / "notes").read_text() == "text"
        assert succeeding("off") == list(scripts)


async def test_the_system_is_read_only_and_home_and_tmp_are_thrown_away(home):
    name = f"loreleyd-{uuid.uuid4()}"
    sandbox = await sandbox_of()
    assert (await inside(sandbox, home, f"touch ~/{name} /tmp/{name} /var/tmp/{name}")).ok
    assert not any(Path(folder, name).exists() for folder in (home, "/tmp", "/var/tmp"))
    mounts = (await inside(sandbox, home, "cat /proc/self/mounts")).stdout.decode().splitlines()
    assert [line.split()[3][:2] for line in mounts if line.split()[1] == "/"] == ["ro"]


async def test_of_the_system_only_programs_and_their_settings_are_there(home):
    places = ["/usr/bin", "/etc/passwd", "/etc/ssl/certs", "/srv", "/mnt", "/var/log", "/etc/fstab"]
    script = f'for place in {shlex.join(places)}; do [ -e "$place" ] && echo "$place"; done'
    assert all(map(os.path.exists, places[:-1]))
    assert (await inside(await sandbox_of(), home, script)).stdout.decode().split() == places[:3]
    opened = await inside(await sandbox_of(readable=["/srv"]), home, script)
    assert opened.stdout.decode().split() == places[:4]


def test_root_cannot_read_the_systems_files_that_are_closed_to_others(home):
    write_files(home, dict.fromkeys(["etc/open", "etc/closed", "etc/folder/key"], "dummy"))
    for name, mode in {"": 0o755, "open": 0o644, "closed": 0o600, "folder": 0o700}.items():
        (home / "etc" / name).chmod(mode)
    scripts = {name: f"cat /usr/local/etc/{name}" for name in ("open", "closed", "folder/key")}
    as_root = ["unshare", "--map-root-user", "--mount", "sh", "-ec"]
    as_root += ['mount --bind "$0" /usr/local/etc; exec "$@"', home / "etc"]

    def succeeding(mode):
        plan = json.dumps({"mode": mode, "worktree": f"{home}/worktree", "scripts": scripts})
        argv = [*as_root, sys.executable, "-m", "tests.support.confine", plan]
        return json.loads(subprocess.check_output(argv, cwd=Path(__file__).parents[2]))["succeeded"]

    assert succeeding("required") == ["open"]
    assert succeeding("off") == list(scripts)


async def test_there_are_no_capabilities_and_no_other_processes(home):
    sandbox = await sandbox_of()
    status = (await inside(sandbox, home, "cat /proc/self/status")).stdout
    assert b"CapEff:\t0000000000000000" in status and b"NoNewPrivs:\t1" in status
    assert (await inside(sandbox, home, "echo /proc/[0-9]*")).stdout == b"/proc/1 /proc/2\n"


async def test_the_inner_path_wins_and_hidden_wins_a_tie(home):
    names = ["a/file", "a/b/file", "a/b/c/file", "tie/file", "asked/file", "file"]
    write_files(home, dict.fromkeys(names, ""))
    sandbox = await sandbox_of(
        hidden=[home / "a/b", home / "tie", home / "asked"],
        readable=[home / "a", home / "a/b/c"],
        writable=[home / "tie"],
    )
    seen = await readable_of(sandbox, home, names, readable=[home / "asked"])
    assert seen == ["a/file", "a/b/c/file"]


async def test_the_users_own_paths_are_honoured(home):
    write_files(home, {"data/file": "", "data/private": "", "out/file": ""})
    settings = SandboxSettings(
        readable=[home], writable=[home / "out"], hidden=[home / "data/private"]
    )
    sandbox = await open_sandbox(settings, hidden=[], needed=True)
    assert await readable_of(sandbox, home, ["data/file", "data/private"]) == ["data/file"]
    await inside(sandbox, home, "echo new > ~/out/file; echo new > ~/data/file")
    assert [(home / name).read_text() for name in ("out/file", "data/file")] == ["new\n", ""]


async def test_a_path_is_hidden_though_it_comes_later_or_is_named_through_a_link(home):
    write_files(home, {"project/notes": "", "link": Path("project")})
    sandbox = await sandbox_of(hidden=[home / "link/token"], readable=[home / "link"])
    assert await readable_of(sandbox, home, ["link/notes"]) == ["link/notes"]
    write_files(home, {"project/token": "secret"})
    assert await readable_of(sandbox, home, ["link/token", "project/token"]) == []


async def test_a_folder_in_shared_memory_can_be_shown(home):
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        write_files(folder, {"shown": "", "other": ""})
        names = [f"{folder}/shown", f"{folder}/other"]
        assert await readable_of(await sandbox_of(readable=names[:1]), home, names) == names[:1]


async def test_runtime_folders_and_credentials_are_hidden(home, monkeypatch):
    names = ["all/runtime/file", "all/credentials/file", "all/file"]
    write_files(home, dict.fromkeys(names, ""))
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(home / "all/runtime"))
    monkeypatch.setenv("CREDENTIALS_DIRECTORY", str(home / "all/credentials"))
    sandbox = await sandbox_of(readable=[home / "all"])
    assert await readable_of(sandbox, home, names) == ["all/file"]
    resolver = await inside(sandbox, home, "cat /etc/resolv.conf", network=True)
    assert resolver.stdout == Path("/etc/resolv.conf").read_bytes()


async def test_toolchains_are_shown_without_the_logins_beside_them(home, monkeypatch):
    shown = [".pyenv/version", ".rustup/settings.toml", ".cargo/registry/crate", ".nvm/nvm.sh"]
    shown += [".local/share/uv/python/cpython/lib", ".local/lib/site.py", "certificates/ca.pem"]
    kept = [".cargo/credentials.toml", ".local/share/opencode/auth.json", "certificates/key.pem"]
    write_files(home, dict.fromkeys([*shown, *kept, ".npmrc", ".local/bin/tool"], ""))
    monkeypatch.setenv("SSL_CERT_FILE", str(home / "certificates/ca.pem"))
    sandbox = await sandbox_of()
    assert await readable_of(sandbox, home, [*shown, *kept, ".npmrc"]) == shown
    await inside(sandbox, home, "echo changed | tee ~/.cargo/registry/crate ~/.pyenv/version")
    assert (home / shown[0]).read_text() == (home / shown[2]).read_text() == ""


async def test_a_program_linked_from_path_finds_its_package_and_its_environment(home):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", home / "env"], check=True)
    package = "npm/lib/node_modules"
    write_files(home, {
        f"{package}/tool/bin/tool": '#!/bin/sh\ncat "$(dirname "$(realpath "$0")")/../../dep/word"',
        f"{package}/dep/word": "node\n",
        "npm/bin/tool": Path("../lib/node_modules/tool/bin/tool"),
        ".local/bin/tool": home / "npm/bin/tool",
        "env/bin/script": '#!/bin/sh\n"$(dirname "$(realpath "$0")")/python" -c "print(1)"',
        ".local/bin/script": home / "env/bin/script",
    })  # fmt: skip
    assert (await inside(await sandbox_of(), home, "tool && script")).stdout == b"node\n1\n"


async def test_the_program_the_files_it_names_and_the_daemons_package_are_shown(home):
    write_files(
        home, {"agent/run": '#!/bin/sh\ncat "$1"; ls ~/agent', "agent/key": "", "in": "a\n"}
    )
    sandbox = await sandbox_of()
    finished = await inside(sandbox, home, [str(home / "agent/run"), str(home / "in")])
    assert finished.stdout == b"a\nrun\n"
    assert (await inside(sandbox, home, [sys.executable, "-I", "-c", "import loreleyd, anyio"])).ok


async def test_neither_a_command_line_nor_a_planted_link_shows_what_is_hidden(home):
    write_files(home, {"private": HELLO, "state/tool": HELLO, "worktree/bin/x": home / "private"})
    sandbox = await sandbox_of(hidden=[home / "state"])
    path = {"PATH": f"{home}/worktree/bin:{home}/state:/usr/bin"}
    for argv in (["bin/x"], ["x"], ["tool"], ["cat", str(home / "state/tool")]):
        finished = await inside(sandbox, home, argv, env=path)
        assert not finished.ok and finished.stdout == b""


async def test_an_agent_can_be_given_a_program_and_a_socket(home):
    folder = home / "state/call"
    write_files(folder, {"ask": f"#!/bin/sh\n{connecting('AF_UNIX', '../state/call/socket')}"})
    agent = Scripted(home, "ask", await sandbox_of(hidden=[home / "state"]))
    with listen(str(folder / "socket")):
        assert (await agent.call(programs=folder)).status == "ok"
        assert "not found" in (await agent.call()).error


async def test_loader_variables_reach_the_command_but_not_bubblewrap(home):
    sandbox, env = await sandbox_of(), {"LD_LIBRARY_PATH": "build"}
    confined = sandbox.confine(Command(argv=["/bin/true"], cwd=home, env=env), Access())
    assert "LD_LIBRARY_PATH" not in confined.env
    assert (await inside(sandbox, home, "echo $LD_LIBRARY_PATH", env)).stdout == b"build\n"


@pytest.mark.parametrize("program", ["no-such-program", "./no-such-program", "./plain"])
async def test_a_program_that_cannot_run_fails_to_start(home, program):
    write_files(home, {"worktree/plain": "text"})
    finished = await inside(await sandbox_of(), home, [program])
    assert finished.code is None and program in finished.start_error


@pytest.mark.parametrize("folder", ["/", "/nonexistent"])
async def test_an_account_without_a_home_gets_one(home, monkeypatch, folder):
    monkeypatch.setenv("HOME", folder)
    assert (await inside(await sandbox_of(), home, "mkdir ~/.cache")).ok


@pytest.mark.parametrize("anyio_backend", ["asyncio", "trio"])
async def test_cancelling_leaves_no_process(home):
    marker = f"1000.{uuid.uuid4().int % 10**9}"
    script = f"setsid sleep {marker} & echo started; sleep {marker}"
    command = Command(argv=["sh", "-c", script], cwd=home / "worktree", env=child_environment())
    confined = (await sandbox_of()).confine(command, Access())
    with anyio.CancelScope() as scope:
        await run(confined, on_stdout=lambda _: scope.cancel())
    assert scope.cancelled_caught and processes_with(marker) == []


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "not on PATH"),
        ({"bwrap": "#!/bin/sh\necho No namespaces >&2; exit 1"}, "No namespaces"),
    ],
)
async def test_without_a_working_bubblewrap_it_refuses_or_warns(home, monkeypatch, files, cause):
    write_files(home, files)
    monkeypatch.setenv("PATH", str(home))
    for mode, needed in [("required", False), ("auto", True)]:
        with pytest.raises(CampaignError, match=f'{cause}.*install bubblewrap.*mode = "off"'):
            await sandbox_of(mode=mode, needed=needed)
    with structlog.testing.capture_logs() as logs:
        assert (await sandbox_of(mode="off")).bubblewrap is None
        assert logs == []
        assert (await sandbox_of(mode="auto", needed=False)).bubblewrap is None
    assert [log["log_level"] for log in logs] == ["warning"] and cause in logs[0]["event"]


@pytest.mark.parametrize("restricts", [True, False])
async def test_apparmors_profile_is_advised_where_it_restricts(home, monkeypatch, restricts):
    denied = "#!/bin/sh\necho bwrap: setting up uid map: Permission denied >&2; exit 1"
    write_files(home, {"bwrap": denied, "switch": f"{restricts:d}\n"})
    monkeypatch.setenv("PATH", str(home))
    monkeypatch.setattr("loreleyd.sandbox.opening.APPARMOR_SWITCH", home / "switch")
    with pytest.raises(CampaignError, match="uid map") as refusal:
        await sandbox_of()
    for words in ("install apparmor-profiles", "-r /etc/apparmor.d/bwrap-userns-restrict"):
        assert (words in str(refusal.value)) == restricts
