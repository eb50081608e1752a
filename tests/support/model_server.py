"""A model server whose every answer is scripted. It speaks four providers' protocols.

A script takes a `Request` and returns a `Turn`, an `Error`, a bare HTTP status, or `HANG`.
"""

import contextlib
import json
import socket
import threading
from dataclasses import dataclass, field
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support import model_wire
from tests.support.model_wire import CACHED, INPUT, OUTPUT, Turn

HANG = "hang"
SHELLS = {
    "exec_command": "cmd",
    "Bash": "command",
    "bash": "command",
    "run_shell_command": "command",
    "shell": "command",
}


def objects_in(value):
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from objects_in(item)


@dataclass
class Error:
    status: int
    body: dict
    headers: dict = field(default_factory=dict)


@dataclass
class Request:
    path: str
    headers: dict
    body: dict

    @property
    def text(self):
        return json.dumps(self.body, ensure_ascii=False)

    @property
    def tools(self):
        """Each tool on offer, with its namespace if it has one."""
        return {
            tool["name"]: group["name"] if group.get("type") == "namespace" else None
            for group in self.body.get("tools") or []
            for tool in objects_in(group)
            if isinstance(tool.get("name"), str)
        }

    @property
    def results(self):
        """What the tools called so far returned."""
        return [
            json.dumps(part, ensure_ascii=False)
            for part in objects_in(self.body)
            if part.get("type") in ("function_call_output", "tool_result")
            or part.get("role") == "tool"
            or "functionResponse" in part
        ]

    def call(self, ending, **arguments):
        """Calls the tool whose name ends so: each CLI has its own prefix for MCP tools."""
        name = next(name for name in self.tools if name.endswith(ending))
        return Turn(tool=name, arguments=arguments, namespace=self.tools[name])

    def shell(self, command):
        name = next(name for name in SHELLS if name in self.tools)
        described = {"description": "a command"} if name == "bash" else {}
        return self.call(name, **{SHELLS[name]: command}, **described)


class ModelServer:
    most_requests = 60

    def __init__(self, script):
        self.handler = Handler
        self.script = script
        self.requests = []
        self.answered = 0
        self.stopped = threading.Event()

    @property
    def billed(self):
        """Input, cached and output tokens."""
        return INPUT * self.answered, CACHED * self.answered, OUTPUT * self.answered

    @contextlib.contextmanager
    def serving(self, listener=None):
        """Serves on a listening socket, by default a free loopback port. Yields the address."""
        listener = listener or socket.create_server(("127.0.0.1", 0))
        with ThreadingHTTPServer(("127.0.0.1", 0), self.handler, bind_and_activate=False) as server:
            server.socket.close()
            server.socket, server.model = listener, self
            self.stopped.clear()
            threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
            try:
                yield f"http://127.0.0.1:{listener.getsockname()[1]}"
            finally:
                self.stopped.set()
                server.shutdown()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        model = self.server.model
        body = self.read_body()
        wire = model_wire.format_for(self.path)
        if wire is None or len(model.requests) >= model.most_requests:
            return self.refuse(404)
        request = Request(self.path, dict(self.headers), json.loads(body))
        model.requests.append(request)
        turn = model.script(request)
        if turn == HANG:
            return model.stopped.wait()
        if isinstance(turn, int):
            return self.refuse(turn)
        if isinstance(turn, Error):
            return self.send(turn.status, "application/json", json.dumps(turn.body), turn.headers)
        model.answered += 1
        whole, events = wire(turn, request.body.get("model"), model.answered)
        if not (request.body.get("stream") or "alt=sse" in self.path):
            return self.send(200, "application/json", json.dumps(whole))
        stream = "".join(
            (f"event: {event['type']}\n" if "type" in event else "")
            + f"data: {json.dumps(event)}\n\n"
            for event in events
        )
        ending = "data: [DONE]\n\n" if wire is model_wire.chat else ""
        return self.send(200, "text/event-stream", stream + ending)

    def read_body(self):
        return self.rfile.read(int(self.headers.get("Content-Length", 0)))

    def do_GET(self):
        self.refuse(404)

    def refuse(self, status):
        error = {
            "code": status,
            "type": "scripted",
            "message": f"scripted {HTTPStatus(status).name}",
        }
        self.send(status, "application/json", json.dumps({"type": "error", "error": error}))

    def send(self, status, content_type, text, headers=None):
        with contextlib.suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", content_type)
            self.send_header("Content-Length", str(len(text.encode())))
            for name, value in (headers or {}).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(text.encode())

    def log_message(self, *_):
        pass
