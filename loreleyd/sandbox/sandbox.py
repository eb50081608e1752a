"""Confines a command with bubblewrap.

The command sees the system read-only, with the home, temporary and runtime folders blank but for
toolchains. Where two paths are nested, the inner one's rule holds; for the same path, hidden wins.
"""

import contextlib
import glob
import os
import pwd
import shutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import msgspec
import structlog

from loreleyd.domain.errors import CampaignError
from loreleyd.sandbox import toolchains
from loreleyd.sandbox.run import Command, run
from loreleyd.sandbox.view import View
from loreleyd.settings.sandbox import SandboxSettings

log = structlog.get_logger()

HOW_TO_GET_IT = (
    "Install the package bubblewrap (as in `apt install bubblewrap`) and allow user namespaces"
)
_ISOLATION = ("--unshare-all", "--die-with-parent", "--cap-drop", "ALL")
_BLANK = ("/home", "/root", "/tmp", "/var/tmp", "/run", "/var/run", "/dev/shm")
_BLANK_VARIABLES = (
    *("TMPDIR", "XDG_RUNTIME_DIR"),
    *("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"),
)
_SYSTEM_SECRETS = ("/etc/credstore", "/etc/credstore.encrypted", "/etc/shadow", "/etc/ssl/private")
_GPUS = ("/dev/nvidia*", "/dev/dri", "/dev/kfd")


class Access(msgspec.Struct, frozen=True, kw_only=True):
    """What one command may reach, beyond the system's own folders and the user's toolchains."""

    writable: Sequence[Path] = ()
    readable: Sequence[Path] = ()
    shared: Mapping[Path, Path] = {}  # place inside -> real file or folder, writable (a login)
    network: bool = True


class Sandbox(msgspec.Struct, frozen=True):
    """`Sandbox()` confines nothing; `open_sandbox` makes the one that the settings ask for."""

    bubblewrap: str | None = None
    view: View = msgspec.field(default_factory=View)
    devices: Sequence[str] = ()

    def confine(self, command: Command, access: Access) -> Command:
        """Confined, a command that signal N kills exits with status 128 + N."""
        if self.bubblewrap is None:
            return command
        program = _locate(command)
        if program is None:
            # Nothing can run. Let it fail to start, which bubblewrap would report as an exit.
            return Command(argv=command.argv[:1], cwd=command.cwd, env={"PATH": "/proc/none"})

        options, seals = self._view_for(command, program, access).mounts()
        for device in self.devices:
            options += ["--dev-bind-try", device, device]
        for place, real in access.shared.items():
            options += ["--bind-try", str(real), os.path.realpath(place)]
        options += [*seals, *_ISOLATION, "--chdir", os.path.realpath(command.cwd)]
        if access.network:
            options.append("--share-net")

        env = dict(command.env)
        if "HOME" in env and (env["HOME"] == "/" or not os.path.isdir(env["HOME"])):
            env["HOME"] = "/tmp"  # a service account without a home
        # These could load a candidate's library into bubblewrap itself, before it confines.
        for name in [name for name in env if name.startswith("LD_")]:
            options += ["--setenv", name, env.pop(name)]
        argv = [self.bubblewrap, *options, "--", *command.argv]
        return msgspec.structs.replace(command, argv=argv, env=env)

    def _view_for(self, command: Command, program: Path, access: Access) -> View:
        view = self.view.copy()
        view.put("read", access.readable, unless=("hide", "blank", "write"))
        view.put("write", access.writable, unless=("hide", "blank"))
        if view.rule_for(command.cwd) in ("hide", "blank"):
            view.put("read", [command.cwd], unless=("hide", "blank"))

        def trusted(path: Path) -> bool:
            # Following a link that a candidate planted would show it whatever it liked.
            return not any(
                path.is_relative_to(folder) for folder in (command.cwd, *access.writable)
            ) and all(view.rule_for(folder) != "write" for folder in path.parents)

        view.uncover(toolchains.named_by(_unlike_the_daemons(command.env)))
        if command.env.get("PATH") != os.environ.get("PATH"):
            for folder in filter(trusted, toolchains.search_path(command.env)):
                view.uncover(toolchains.programs_in(folder))
        named = [
            Path(word) for word in command.argv[1:] if word[:1] == "/" and os.path.isfile(word)
        ]
        for file in filter(trusted, [program, *named]):
            view.uncover([*toolchains.installation(file), file])
        return view


async def open_sandbox(
    settings: SandboxSettings, *, hidden: Sequence[Path], needed: bool
) -> Sandbox:
    """`needed` makes mode `auto` refuse to go on without bubblewrap, rather than warn."""
    if settings.mode == "off":
        return Sandbox()
    problem = "bubblewrap (bwrap) is not on PATH"
    if bubblewrap := shutil.which("bwrap"):
        view = _common_view(settings, hidden)
        devices = [device for pattern in _GPUS for device in glob.glob(pattern)]
        # Overlays need bubblewrap 0.11 and a file system that allows them.
        for rule in ("cache", "read"):
            sandbox = Sandbox(os.path.abspath(bubblewrap), view.copy(), devices)
            sandbox.view.uncover(toolchains.package_caches(_home(), os.environ), rule)
            probe = Command(
                argv=[sys.executable, "-I", "-S", "-c", ""], cwd=Path("/"), env={}, timeout=30
            )
            finished = await run(sandbox.confine(probe, Access()))
            if finished.ok:
                return sandbox
        cause = finished.stderr.decode(errors="replace").strip() or f"it {finished.ending}"
        problem = f"bubblewrap does not work here ({cause})"

    if needed or settings.mode == "required":
        raise CampaignError(
            f"Agents and evaluators cannot be confined: {problem}. {HOW_TO_GET_IT}, "
            'or set sandbox.mode = "off" to run them with all of your own rights.'
        )
    log.warning(
        f"Agents and evaluators run unconfined: {problem}. {HOW_TO_GET_IT}, "
        'or set sandbox.mode = "off" to silence this.'
    )
    return Sandbox()


def _common_view(settings: SandboxSettings, hidden: Sequence[Path]) -> View:
    view = View()
    view.put("blank", _blank_folders())
    view.put("read", settings.readable)
    view.put("write", settings.writable)
    view.put("hide", [*hidden, *settings.hidden, *_secrets()])
    view.uncover(toolchains.toolchains(_home(), os.environ))
    for folder in toolchains.search_path(os.environ):
        if view.rule_for(folder) != "write":
            view.uncover(toolchains.programs_in(folder))
    return view


def _home() -> Path:
    return Path(os.path.expanduser("~"))


def _blank_folders() -> list[str]:
    folders = [*_BLANK, str(_home()), *(os.environ.get(name, "") for name in _BLANK_VARIABLES)]
    with contextlib.suppress(KeyError):  # a container's user may have no entry
        account = pwd.getpwuid(os.getuid())
        # The "home" of a system account may be a folder of programs, such as /usr/sbin.
        if account.pw_uid >= 1000:
            folders.append(account.pw_dir)
    return [folder for folder in folders if os.path.isabs(folder) and os.path.isdir(folder)]


def _secrets() -> Iterator[str | Path]:
    yield from _SYSTEM_SECRETS
    cargo = toolchains.cargo_home(_home(), os.environ)
    yield from (cargo / "credentials", cargo / "credentials.toml")
    if credentials := os.environ.get("CREDENTIALS_DIRECTORY"):
        yield credentials


def _unlike_the_daemons(env: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in env.items() if os.environ.get(name) != value}


def _locate(command: Command) -> Path | None:
    name = command.argv[0]
    folders = [""] if "/" in name else os.get_exec_path(command.env)
    paths = (Path(command.cwd, folder, name) for folder in folders)
    return next((path for path in paths if os.path.isfile(path) and os.access(path, os.X_OK)), None)
