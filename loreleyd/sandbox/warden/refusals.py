"""Notices connections that the sandbox's own loopback refuses.

A test that wants the host's database on localhost gets only "connection refused". The user should
learn that the sandbox was the cause.
"""

import contextlib
import ctypes
import socket
import struct

_SO_ATTACH_FILTER = 26
_LISTENING = "0A"
# A packet filter, so that the kernel passes on nothing else: a reset with sequence number 0 is
# the answer to a connection that nobody listens for. Each row is code, jumps and operand.
_ONLY_REFUSALS = (
    (0xB1, 0, 0, 0),  # find the TCP header
    (0x50, 0, 0, 13),  # load its flags
    (0x45, 0, 3, 0x04),  # drop it unless RST is set
    (0x40, 0, 0, 4),  # load its sequence number
    (0x15, 0, 1, 0),  # drop it unless that is 0
    (0x06, 0, 0, 128),  # keep
    (0x06, 0, 0, 0),  # drop
)


def watcher() -> socket.socket:
    """To be called inside the sandbox's network."""
    raw = socket.socket(socket.AF_INET, socket.SOCK_RAW, socket.IPPROTO_TCP)
    rows = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *r) for r in _ONLY_REFUSALS))
    program = struct.pack("HP", len(_ONLY_REFUSALS), ctypes.addressof(rows))
    raw.setsockopt(socket.SOL_SOCKET, _SO_ATTACH_FILTER, program)
    return raw


def refused_by(packet: bytes) -> tuple[str, int]:
    """The address and the port that sent a refusal."""
    tcp = (packet[0] & 0x0F) * 4
    return socket.inet_ntoa(packet[12:16]), int.from_bytes(packet[tcp : tcp + 2])


def host_listens_on(port: int) -> bool:
    for table in ("/proc/self/net/tcp", "/proc/self/net/tcp6"):
        with contextlib.suppress(OSError), open(table) as lines:
            for _, local, _, state, *_ in map(str.split, lines):
                if state == _LISTENING and local.endswith(f":{port:04X}"):
                    return True
    return False
