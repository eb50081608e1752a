"""Confines a command with bubblewrap: its files, its network and what it may use up.

Everything is closed but what is named. Where two paths are nested, the inner one's rule holds; for
the same path, hidden wins.
"""

import contextlib
import os
import socket
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import msgspec

from loreleyd.sandbox import system, toolchains
from loreleyd.sandbox.environment import PROXIES
from loreleyd.sandbox.limits import limits_for
from loreleyd.sandbox.mounts import Mounts
from loreleyd.sandbox.run import Command
from loreleyd.sandbox.view import View
from loreleyd.sandbox.warden.orders import PROXY_PORT, HostRule, Network, Orders
from loreleyd.settings.sandbox import SandboxSettings, host_and_port

_ISOLATION = ("--unshare-all", "--die-with-parent", "--cap-drop", "ALL")
# In place of the host's, which would lead an allowed name past the relay, to nowhere.
_NAME_SERVICE = {name: Path(__file__).parent / "etc" / name for name in ("hosts", "resolv.conf")}


class Access(msgspec.Struct, frozen=True, kw_only=True):
    """What one command may reach, beyond the system's own folders and the user's toolchains."""

    writable: Sequence[Path] = ()
    readable: Sequence[Path] = ()  # a Unix socket among them can be connected to
    hidden: Sequence[Path] = ()
    network: bool = False  # the host's whole network, in place of all that follows
    hosts: Sequence[str] = ()  # written as, and added to, `sandbox.allow_hosts`
    servers: Sequence[str] = ()  # likewise, but their names may lead to this host
    ports: Mapping[int, Path] = {}  # of its own loopback, each leading to a Unix socket outside
    proxies: Mapping[str, str] = {}  # for an allowed host, a proxy in place of the host's own
    offline: bool = False  # `ports` alone, whatever is allowed to others
    ends_at_limit: bool = True  # otherwise it loses only the processes that take too much memory


class Sandbox(msgspec.Struct, frozen=True):
    """`Sandbox()` confines nothing; `open_sandbox` makes the one that the settings ask for."""

    bubblewrap: str | None = None
    view: View = msgspec.field(default_factory=View)
    devices: Sequence[str] = ()
    settings: SandboxSettings = msgspec.field(default_factory=SandboxSettings)
    users_checkout: Path | None = None
    cpus: Sequence[int] = ()  # that its commands run on, confined or not; by default all
    mounts: Mounts = msgspec.field(default_factory=Mounts)

    def confine(self, command: Command, access: Access) -> Command:
        """Confined, a command that signal N kills exits with status 128 + N."""
        command = msgspec.structs.replace(command, cpus=self.cpus)
        if self.bubblewrap is None:
            return command
        program = _locate(command)
        if program is None:
            # Nothing can run. Let it fail to start, which bubblewrap would report as an exit.
            return Command(argv=command.argv[:1], cwd=command.cwd, env={"PATH": "/proc/none"})

        view = self._view_for(command, program, access)
        options, seals, in_memory = view.mounts()
        options += self.mounts.options([*access.writable, *access.readable])
        for device in self.devices:
            options += ["--dev-bind-try", device, device]
        env, network = dict(command.env), None
        if access.network:
            options += [*seals, *_ISOLATION, "--share-net"]
        else:
            for name, file in _NAME_SERVICE.items():
                place = Path("/etc", name)
                place = place.resolve() if view.rule_for("/etc") == "read" else place
                options += ["--ro-bind", str(file), str(place)]
            options += [*seals, *_ISOLATION]
            network = self._network(command.env, access)
            env = {name: value for name, value in env.items() if name.upper() not in PROXIES}
            env |= {} if access.offline else _relay_variables()
        options += ["--chdir", os.path.realpath(command.cwd)]

        if "HOME" in env and (env["HOME"] == "/" or not os.path.isdir(env["HOME"])):
            env["HOME"] = "/tmp"  # a service account without a home
        # Before version 10, .NET maps its code from a 2 TB file, which the size limit forbids.
        env.setdefault("DOTNET_EnableWriteXorExecute", "0")
        # These could load a candidate's library into bubblewrap itself, before it confines.
        for name in [name for name in env if name.startswith("LD_")]:
            options += ["--setenv", name, env.pop(name)]
        orders = Orders(
            network=network,
            limits=limits_for(self.settings, command.cwd),
            in_memory=in_memory,
            ends_at_limit=access.ends_at_limit,
        )
        argv = [self.bubblewrap, *options, "--", *command.argv]
        return msgspec.structs.replace(command, argv=argv, env=env, warden=orders)

    def _network(self, env: Mapping[str, str], access: Access) -> Network:
        allowed = () if access.offline else (*self.settings.allow_hosts, *access.hosts)
        return Network(
            allowed=list(_rules(allowed)),
            servers=list(_rules(access.servers)),
            sockets=[(port, str(path)) for port, path in access.ports.items()],
            proxies={name.lower(): env.get(name.lower()) or env.get(name, "") for name in PROXIES},
            proxy_by_host=access.proxies,
        )

    def _view_for(self, command: Command, program: Path, access: Access) -> View:
        view = self.view.copy()
        view.put("read", access.readable, unless=("hide", "blank", "absent", "write"))
        view.put("write", access.writable, unless=("hide", "blank"))
        view.put("hide", access.hidden, unless=("read", "write"))
        if view.rule_for(command.cwd) in ("hide", "blank", "absent"):
            view.put("read", [command.cwd], unless=("hide", "blank", "absent"))
        if access.network:
            view.uncover(system.for_the_hosts_network())

        def trusted(path: Path) -> bool:
            # Following a link that a candidate planted would show it whatever it liked.
            return not any(
                path.is_relative_to(folder) for folder in (command.cwd, *access.writable)
            ) and all(view.rule_for(folder) != "write" for folder in path.parents)

        named_in_env = toolchains.named_by(_unlike_the_daemons(command.env))
        view.uncover(path for path in named_in_env if trusted(path))
        if command.env.get("PATH") != os.environ.get("PATH"):
            for folder in filter(trusted, toolchains.search_path(command.env)):
                view.uncover(toolchains.programs_in(folder))
        named = [
            Path(word) for word in command.argv[1:] if word[:1] == "/" and os.path.isfile(word)
        ]
        for file in filter(trusted, [program, *named]):
            view.uncover([*toolchains.installation(file), file])
        return view


def _rules(entries: Sequence[str]) -> Iterator[HostRule]:
    for entry in entries:
        with contextlib.suppress(ValueError):  # from an address that the agent will fail on anyway
            yield host_and_port(entry)


def _relay_variables() -> dict[str, str]:
    relay = f"http://127.0.0.1:{PROXY_PORT}"
    itself = f"localhost,.localhost,127.0.0.1,::1,0.0.0.0,{socket.gethostname()}"
    variables = {"HTTP_PROXY": relay, "HTTPS_PROXY": relay, "NO_PROXY": itself}
    return variables | {name.lower(): value for name, value in variables.items()}


def _unlike_the_daemons(env: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in env.items() if os.environ.get(name) != value}


def _locate(command: Command) -> Path | None:
    name = command.argv[0]
    folders = [""] if "/" in name else os.get_exec_path(command.env)
    paths = (Path(command.cwd, folder, name) for folder in folders)
    return next((path for path in paths if os.path.isfile(path) and os.access(path, os.X_OK)), None)
