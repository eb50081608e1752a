"""Makes the sandbox that the settings ask for, and proves that it works on this host."""

import contextlib
import os
import pwd
import shutil
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import structlog

from loreleyd.domain.errors import CampaignError
from loreleyd.sandbox import system, toolchains
from loreleyd.sandbox.run import Command, run
from loreleyd.sandbox.sandbox import Access, Sandbox
from loreleyd.sandbox.view import View
from loreleyd.settings.sandbox import SandboxSettings

log = structlog.get_logger()

HOW_TO_GET_IT = (
    "Install the package bubblewrap (as in `apt install bubblewrap`) and allow user namespaces"
)
_HOW_TO_GET_PAST_APPARMOR = (
    "AppArmor keeps user namespaces from it. Load its profile with `sudo apt install"
    " apparmor-profiles && sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict"
    " /etc/apparmor.d/ && sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict`"
)
APPARMOR_SWITCH = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
_BLANK = ("/tmp", "/var/tmp", "/dev/shm")
_BLANK_VARIABLES = (
    *("TMPDIR", "XDG_RUNTIME_DIR"),
    *("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"),
)
_SYSTEM_SECRETS = ("/etc/credstore", "/etc/credstore.encrypted", "/etc/shadow", "/etc/ssl/private")


async def open_sandbox(
    settings: SandboxSettings,
    *,
    hidden: Sequence[Path],
    needed: bool = True,
    users_checkout: Path | None = None,
) -> Sandbox:
    """Without `needed`, mode `auto` goes on unconfined where bubblewrap cannot work.

    That is only for code that is no model's: the demo's, or a test's.
    """
    if settings.mode == "off":
        return Sandbox()
    problem, remedy = "bubblewrap (bwrap) is not on PATH", HOW_TO_GET_IT
    if bubblewrap := shutil.which("bwrap"):
        view, bubblewrap = (
            _common_view(settings, hidden, users_checkout),
            os.path.abspath(bubblewrap),
        )
        # Overlays need bubblewrap 0.11 and a file system that allows them.
        for rule in ("cache", "read"):
            sandbox = Sandbox(bubblewrap, view.copy(), system.devices(), settings, users_checkout)
            sandbox.view.uncover(toolchains.package_caches(_home(), os.environ), rule)
            probe = Command(
                argv=[sys.executable, "-I", "-S", "-c", ""], cwd=Path("/"), env={}, timeout=30
            )
            finished = await run(sandbox.confine(probe, Access()))
            if finished.ok:
                return sandbox
        cause = finished.stderr.decode(errors="replace").strip() or f"it {finished.ending}"
        problem = f"bubblewrap does not work here ({cause})"
        if _apparmor_restricts():
            remedy = _HOW_TO_GET_PAST_APPARMOR

    if needed or settings.mode == "required":
        raise CampaignError(
            f"Agents and evaluators cannot be confined: {problem}. {remedy}, "
            'or set sandbox.mode = "off" to run them with all of your own rights.'
        )
    log.warning(
        f"Agents and evaluators run unconfined: {problem}. {remedy}, "
        'or set sandbox.mode = "off" to silence this.'
    )
    return Sandbox()


def _apparmor_restricts() -> bool:
    try:
        return APPARMOR_SWITCH.read_text().strip() == "1"
    except OSError:
        return False


def _common_view(settings: SandboxSettings, hidden: Sequence[Path], checkout: Path | None) -> View:
    view = View()
    view.put("read", system.shown())
    if os.geteuid() == 0:
        view.put("absent", system.for_root_alone())
    view.put("blank", _blank_folders())
    named = [os.path.realpath(path) for path in (*settings.readable, *settings.writable)]
    if checkout and not any(checkout.resolve().is_relative_to(path) for path in named):
        view.put("absent", [checkout], unless=("blank",))
    view.put("read", _whole_if_root(settings.readable))
    view.put("write", settings.writable)
    view.put("hide", [*hidden, *settings.hidden, *_secrets()])
    view.uncover(toolchains.toolchains(_home(), os.environ))
    for folder in toolchains.search_path(os.environ):
        if view.rule_for(folder) != "write":
            view.uncover(toolchains.programs_in(folder))
    return view


def _whole_if_root(paths: Sequence[Path]) -> Iterator[Path]:
    """`/` is the sandbox's own, so it stands for what is in it, less what has a rule already."""
    for path in paths:
        if path == Path("/"):
            own = {"/dev", "/proc", "/run", "/home", "/root", *_blank_folders()}
            yield from (each for each in path.iterdir() if str(each) not in own)
        else:
            yield path


def _home() -> Path:
    return Path(os.path.expanduser("~"))


def _blank_folders() -> list[str]:
    folders = [*_BLANK, str(_home()), *(os.environ.get(name, "") for name in _BLANK_VARIABLES)]
    with contextlib.suppress(KeyError):  # a container's user may have no entry
        account = pwd.getpwuid(os.getuid())
        # The "home" of a system account may be a folder of programs, such as /usr/sbin.
        if account.pw_uid == 0 or account.pw_uid >= 1000:
            folders.append(account.pw_dir)
    return [folder for folder in folders if os.path.isabs(folder) and os.path.isdir(folder)]


def _secrets() -> Iterator[str | Path]:
    yield from _SYSTEM_SECRETS
    cargo = toolchains.cargo_home(_home(), os.environ)
    yield from (cargo / "credentials", cargo / "credentials.toml")
    if credentials := os.environ.get("CREDENTIALS_DIRECTORY"):
        yield credentials
