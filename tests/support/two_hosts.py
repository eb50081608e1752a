"""A network of two hosts in namespaces of their own, with no way out of it.

Commands run on the near host. Both hosts answer HTTP with what they were asked, and the far one is
a proxy as well. Run as a script, this file is one of the hosts.
"""

import contextlib
import json
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

NEAR, FAR, FAR_LINK_LOCAL = "198.51.100.1", "198.51.100.2", "169.254.7.2"
PORTS = (80, 443, 5432, 8080)
HTTP_PROXY_PORT, SOCKS_PORT = 3128, 1080
NAMES = f"""
127.0.0.1 localhost loopback.test
{NEAR} near.test
{FAR} far.test other.test a.wild.test wild.test
{FAR_LINK_LOCAL} link.test
"""


@contextlib.contextmanager
def two_hosts(folder):
    """Gives the start of a command line that runs on the near host."""
    (folder / "hosts").write_text(NAMES)
    (folder / "resolv.conf").write_text("nameserver 127.0.0.1\n")
    namespaces = ["--user", "--net", "--mount"]
    with _host(["unshare", "--map-root-user", *namespaces], "near", folder) as near:
        yield ["nsenter", f"--target={near.pid}", "--preserve-credentials", "--wd=.", *namespaces]


@contextlib.contextmanager
def _host(unshare, name, folder):
    argv = [*unshare, sys.executable, "-I", __file__, name, str(folder)]
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as host:
        assert host.stdout.readline() == b"ready\n"
        yield host  # it ends when its input is closed


class Echo(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    tunnel = None  # what it was asked for as a proxy; it then plays that host itself

    def do_CONNECT(self):
        self.tunnel = [self.path, self.headers["Proxy-Authorization"]]
        self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")

    def do_GET(self):
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        while self.headers["Transfer-Encoding"] and (size := int(self.rfile.readline(), 16)):
            body += self.rfile.read(size + 2)[:-2]
        said = {"host": sys.argv[1], "path": self.path, "tunnel": self.tunnel, "body": len(body)}
        answer = json.dumps(said | {"login": self.headers["Proxy-Authorization"]}).encode()
        self.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%s" % (len(answer), answer))

    do_POST = do_GET


class Socks(Echo):
    def handle(self):
        def counted():
            return self.rfile.read(self.rfile.read(1)[0]).decode()

        assert self.rfile.read(3) == b"\5\1\2"
        self.wfile.write(b"\5\2")
        self.rfile.read(1)
        login = f"{counted()}:{counted()}"
        self.wfile.write(b"\1\0")
        assert self.rfile.read(4) == b"\5\1\0\3"
        self.tunnel = [f"{counted()}:{int.from_bytes(self.rfile.read(2))}", login]
        self.wfile.write(b"\5\0\0\1" + bytes(6))
        super().handle()


class Server(ThreadingHTTPServer):
    def server_bind(self):  # without looking its own name up
        self.socket.bind(self.server_address)


def _ip(*commands, inside=()):
    subprocess.run([*inside, "ip", "-batch", "-"], input="\n".join(commands).encode(), check=True)


def _main(name, folder):
    _ip("link set lo up")
    handlers = dict.fromkeys((*PORTS, HTTP_PROXY_PORT), Echo) | {SOCKS_PORT: Socks}
    for port, handler in handlers.items():
        threading.Thread(target=Server(("", port), handler).serve_forever, daemon=True).start()
    with contextlib.ExitStack() as stack:
        if name == "near":
            for file in ("hosts", "resolv.conf"):
                subprocess.run(["mount", "--bind", Path(folder, file), f"/etc/{file}"], check=True)
            stack.enter_context(socket.create_server("\0abstract", family=socket.AF_UNIX))
            far = stack.enter_context(_host(["unshare", "--net"], "far", folder))
            _ip(f"link add near type veth peer name far netns {far.pid}", "link set near up")
            _ip(f"address add {NEAR}/24 dev near", "address add 169.254.7.1/24 dev near")
            addresses = [f"address add {address}/24 dev far" for address in (FAR, FAR_LINK_LOCAL)]
            _ip(*addresses, "link set far up", inside=["nsenter", f"--target={far.pid}", "--net"])
        print("ready", flush=True)
        sys.stdin.read()


if __name__ == "__main__":
    _main(*sys.argv[1:])
