"""What every confined command sees of the system itself."""

import contextlib
import functools
import glob
import os
import stat
from collections.abc import Iterator
from pathlib import Path

_PROGRAMS = (
    *("/usr", "/bin", "/sbin", "/lib*", "/snap", "/nix/store", "/nix/var/nix/profiles"),
    *("/gnu/store", "/run/current-system", "/run/opengl-driver"),
    *("/var/lib/gems", "/var/lib/ghc", "/var/lib/texmf", "/var/lib/ca-certificates"),
    *("/var/cache/fontconfig", "/var/lib/sss/mc", "/var/lib/sss/pipes/nss"),
    # Runtimes size their pools by these, and GPU libraries look for their devices.
    *("/sys/devices", "/sys/bus", "/sys/class", "/sys/module", "/sys/kernel/mm", "/sys/fs/cgroup"),
)
_IN_ETC = (
    *("alternatives", "ld.so.*", "ld-musl-*", "passwd", "group", "nsswitch.conf", "authselect"),
    *("services", "protocols", "localtime", "timezone", "locale.alias", "os-release"),
    *("debian_version", "mime.types", "terminfo", "fonts", "static"),
    *("ssl/certs", "ssl/cert.pem", "ssl/openssl.cnf", "ca-certificates", "crypto-policies"),
    *("pki/ca-trust", "pki/tls/certs", "pki/tls/cert.pem", "pki/tls/openssl.cnf", "pki/java"),
    *("python3*", "java*", "maven", "R", "php*", "mono", "dotnet", "texmf", "clang", "openmpi"),
    *("chromium", "chromium.d", "OpenCL", "vulkan", "glvnd", "ImageMagick-*"),
)
_FOR_THE_HOSTS_NETWORK = ("/etc/hosts", "/etc/resolv.conf", "/etc/gai.conf", "/etc/host.conf")
# They name mirrors, and may hold the tokens for them.
_MIRROR_SETTINGS = ("pip.conf", "xdg/pip", "uv", "npmrc", "gitconfig", "conda")
_GPUS = ("/dev/nvidia*", "/dev/dri", "/dev/kfd")
_LEVELS_OF_USR = 2  # all of it would take seconds to look through


def shown() -> list[str]:
    return _matching((*_PROGRAMS, *(f"/etc/{name}" for name in _IN_ETC)))


def for_the_hosts_network() -> list[str]:
    return _matching(_FOR_THE_HOSTS_NETWORK)


def mirror_settings() -> list[Path]:
    return [Path("/etc", name) for name in _MIRROR_SETTINGS]


def devices() -> list[str]:
    return _matching(_GPUS)


@functools.cache
def for_root_alone() -> tuple[str, ...]:
    """What others may not read among the system's settings. Root could, even with no rights."""
    settings = [path for path in shown() if path.startswith("/etc/")]
    settings += [*map(str, mirror_settings()), "/usr/local/etc"]
    return (
        *(closed for path in settings for closed in closed_to_others(path)),
        *closed_to_others("/usr", _LEVELS_OF_USR),
        *closed_to_others("/usr/local", _LEVELS_OF_USR),
    )


def closed_to_others(path: str, levels: int = 16) -> Iterator[str]:
    with contextlib.suppress(OSError):
        mode = os.lstat(path).st_mode
        if not mode & (stat.S_IROTH | stat.S_IXOTH):
            yield path
        elif stat.S_ISDIR(mode) and levels:
            for name in os.listdir(path):
                yield from closed_to_others(os.path.join(path, name), levels - 1)


def _matching(patterns: tuple[str, ...]) -> list[str]:
    return [path for pattern in patterns for path in sorted(glob.glob(pattern))]
