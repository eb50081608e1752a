"""Opens sockets in a sandbox's network, for a process that stays outside it.

A socket belongs for good to the network in which it was made. So a short-lived child enters the
sandbox's, makes them there and hands them back. No helper has to run inside the sandbox.
"""

import contextlib
import ctypes
import fcntl
import os
import socket
import struct
from collections.abc import Callable

_NS_GET_USERNS = 0xB701
_SIOCSIFADDR, _SIOCSIFNETMASK = 0x8916, 0x891C
_IP_FREEBIND = 15

_libc = ctypes.CDLL(None, use_errno=True)


def made_inside(pid: int, make: Callable[[], list[socket.socket]]) -> list[socket.socket]:
    """Calls `make` with all rights over the network of process `pid`. Raises OSError."""
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    if (child := os.fork()) == 0:
        try:
            _enter(pid)
            for made in make():
                socket.send_fds(theirs, [b"."], [made.fileno()])
            theirs.send(b"done")
        except OSError as error:
            theirs.send(str(error).encode())
        finally:
            os._exit(0)
    theirs.close()
    sockets = []
    with ours:
        while (message := socket.recv_fds(ours, 1024, 1))[1]:
            sockets.append(socket.socket(fileno=message[1][0]))
    os.waitpid(child, 0)
    if message[0] != b"done":
        raise OSError(f"its network cannot be set up: {message[0].decode()}")
    return sockets


def bound(address: str, port: int, kind: int = socket.SOCK_STREAM) -> socket.socket:
    made = socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET, kind)
    # bubblewrap may not have brought the loopback up yet.
    made.setsockopt(socket.IPPROTO_IP, _IP_FREEBIND, 1)
    made.bind((address, port))
    if kind == socket.SOCK_STREAM:
        made.listen(128)
    return made


def add_to_loopback(address: str, number: int) -> None:
    """Makes an IPv4 address one of the network's own."""
    with socket.socket() as handle:
        for request, value in ((_SIOCSIFADDR, address), (_SIOCSIFNETMASK, "255.255.255.255")):
            fields = (f"lo:{number}".encode(), socket.AF_INET, socket.inet_aton(value))
            fcntl.ioctl(handle, request, struct.pack("16sH2x4s16x", *fields))


def _enter(pid: int) -> None:
    network = os.open(f"/proc/{pid}/ns/net", os.O_RDONLY)
    if os.path.samestat(os.fstat(network), os.stat("/proc/self/ns/net")):
        raise OSError("it has none of its own")
    # Root may have made the sandbox with no user namespace, and then needs none to enter it.
    with contextlib.suppress(OSError):
        _join(fcntl.ioctl(network, _NS_GET_USERNS))
    _join(network)


def _join(namespace: int) -> None:
    if _libc.setns(namespace, 0):
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
