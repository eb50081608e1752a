"""Joins sandboxes that have no network, by Unix sockets. Standard library only.

    judge -> client -> socket -> host -> MCP server -> the relay -> socket -> app -> the app

The client runs in the judge's sandbox, a host in each server's, and `app` in the candidate's. A
host and `app` write one line to standard output when they are ready, and exit if they cannot be.
"""

import contextlib
import fnmatch
import json
import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from typing import IO, Any

from loreleyd.sandbox.warden.streams import CHUNK, connect, copy, join, listen, start

LINE_LIMIT = 32 * 1024 * 1024
INVALID_PARAMS = -32602
HELLO = {
    "protocolVersion": "2025-06-18",
    "capabilities": {},
    "clientInfo": {"name": "loreleyd", "version": "1"},
}

Message = dict[str, Any]


def client(address: str) -> None:
    with connect(address) as server:
        start(copy, lambda: os.read(sys.stdin.fileno(), CHUNK), server)
        while chunk := server.recv(CHUNK):
            sys.stdout.buffer.write(chunk)
            sys.stdout.buffer.flush()


def app(address: str, argv: list[str], port: int, copy_to: str) -> None:
    subprocess.run(["cp", "-RPp", ".", copy_to], check=True)
    os.chdir(copy_to)
    os.environ["PWD"] = copy_to
    child = subprocess.Popen(argv, stdin=subprocess.DEVNULL, stdout=sys.stderr)

    def dial() -> socket.socket:
        return socket.create_connection(("localhost", port))

    def forward(near: socket.socket) -> None:
        with near, dial() as far:
            join(near, far)

    while True:
        with contextlib.suppress(OSError), dial():
            break
        # Status 0 may come from a launcher that left the app running.
        if child.poll() or (child.returncode == 0 and is_alone()):
            sys.exit(f"{argv[0]} exited with status {child.returncode}")
        time.sleep(0.03)
    listener = listen(address)
    print("ready", flush=True)
    while True:
        start(forward, listener.accept()[0])


def is_alone() -> bool:
    """Whether the sandbox holds no process but its first and this one."""
    return sum(name.isdigit() for name in os.listdir("/proc")) <= 2


def host(address: str, argv: list[str], tools: list[str]) -> None:
    def allowed(name: object) -> bool:
        return isinstance(name, str) and any(fnmatch.fnmatchcase(name, tool) for tool in tools)

    offered = list_tools(argv)
    if not any(map(allowed, offered)):
        sys.exit(f"`tools` allows none of those it has: {', '.join(offered)}")
    listener = listen(address)
    print("ready", flush=True)
    while True:
        start(serve, listener.accept()[0], argv, allowed)


def list_tools(argv: list[str]) -> list[str]:
    """Shows that the server works, before a model is paid to find out."""
    with speak_to(argv) as (requests, replies):
        answers = (message for message in messages(replies) if "method" not in message)

        def ask(number: int, method: str, params: Message) -> Message:
            send(requests, {"id": number, "method": method, "params": params})
            answer = next(answers, None) or sys.exit(f"{argv[0]} ended without answering")
            return dict(answer.get("result") or sys.exit(f"{method} failed: {answer.get('error')}"))

        ask(0, "initialize", HELLO)
        send(requests, {"method": "notifications/initialized"})
        pages = [ask(1, "tools/list", {})]
        while cursor := pages[-1].get("nextCursor"):
            pages.append(ask(len(pages) + 1, "tools/list", {"cursor": cursor}))
        return [tool["name"] for page in pages for tool in page["tools"]]


def serve(client: socket.socket, argv: list[str], allowed: Callable[[object], bool]) -> None:
    """Gives one client a server of its own, less the tools that are not allowed."""
    with client, speak_to(argv) as (requests, replies):
        to_client = client.makefile("wb")  # buffered, so two threads' messages do not mix

        def pass_replies() -> None:
            for message in messages(replies):
                result = message.get("result")
                if isinstance(result, dict) and isinstance(result.get("tools"), list):
                    result["tools"] = [tool for tool in result["tools"] if allowed(tool["name"])]
                send(to_client, message)
            client.shutdown(socket.SHUT_RDWR)

        passing = start(pass_replies)
        for message in messages(client.makefile("rb")):
            params = message.get("params")
            name = params.get("name") if isinstance(params, dict) else None
            if message.get("method") == "tools/call" and not allowed(name):
                error = {"code": INVALID_PARAMS, "message": f"The tool {name} is not allowed."}
                send(to_client, {"id": message.get("id"), "error": error})
            else:
                send(requests, message)
        requests.close()
        passing.join()


@contextlib.contextmanager
def speak_to(argv: list[str]) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdin and server.stdout
        try:
            yield server.stdin, server.stdout
        finally:
            server.kill()


def messages(stream: IO[bytes]) -> Iterator[Message]:
    while line := stream.readline(LINE_LIMIT):
        with contextlib.suppress(ValueError, RecursionError):
            if isinstance(message := json.loads(line), dict):
                yield message


def send(stream: IO[bytes], message: Message) -> None:
    stream.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
    stream.flush()


def main() -> None:
    try:
        if sys.argv[1] == "client":
            client(sys.argv[2])
        elif sys.argv[1] == "app":
            app(**json.load(sys.stdin))
        else:
            host(**json.load(sys.stdin))
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(str(error))
