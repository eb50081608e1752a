"""The real Playwright MCP server and Chromium, driven by a scripted model through the daemon."""

import json
import os
import re
import select
import socket
import sys
from pathlib import Path

import pytest

from tests.support.agent_clis import KEY, PROGRAMS
from tests.support.judging import needs_bubblewrap
from tests.support.model_server import ModelServer
from tests.support.model_wire import Turn

pytestmark = [
    needs_bubblewrap,
    pytest.mark.skipif(not Path("/usr/bin/chromium").exists(), reason="chromium is not installed"),
    pytest.mark.skipif(
        not (PROGRAMS / "playwright-mcp").exists(), reason="run tests/tools/install"
    ),
]

APP = """
import http.server, os

class Handler(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path != "/away":
            return super().do_GET()
        self.send_response(302)
        self.send_header("Location", os.environ["ELSEWHERE"])
        self.end_headers()

http.server.ThreadingHTTPServer(("127.0.0.1", int(os.environ["PORT"])), Handler).serve_forever()
"""
# The button works only once the coder has been told that it does not.
CODING = """
id=cuont
grep -q 'Add does nothing' "$NOTES/prompt-$LORELEYD_JOB_ID-coding-$LORELEYD_ATTEMPT" && id=count
echo "<p id=count>Items 0</p>" > index.html
echo "<button onclick=\\"$id.textContent='Items 1'\\">Add</button>" >> index.html
"""


def click_and_look(request):
    [url] = re.findall(r"running at (http://\S+/)", request.text)
    match request.results:
        case []:
            return request.call("browser_navigate", url=url)
        case [_] | [_, _, _]:
            return request.call("browser_snapshot")
        case [_, page]:
            [button] = re.findall(r"button \W+Add\W+ref=(\w+)", page)
            return request.call("browser_click", target=button)
        case [_, _, _, _]:
            return request.call("browser_navigate", url=f"{url}away")
    works = "Items 1" in request.results[3]
    critique = "It counts." if works else "Add does nothing."
    return Turn(text=json.dumps({"scores": {"button": works}, "critique": critique}))


def test_a_broken_button_is_failed_reworked_and_passed_and_a_redirect_leads_nowhere(project):
    model = ModelServer(click_and_look)
    with model.serving() as address, socket.create_server(("127.0.0.1", 0)) as second_port:
        elsewhere = f"http://127.0.0.1:{second_port.getsockname()[1]}/"
        project = project(
            files={"app.py": APP},
            coding=CODING,
            evaluator=None,
            objectives=None,
            sandbox={"mode": "required"},
            judge={
                "backend": "api",
                "model": "gpt-5",
                "base_url": f"{address}/v1",
                "preset": "frontend-design",
                "criteria": [{"name": "button", "description": "Add counts up.", "binary": True}],
                "app": {"command": [sys.executable, "app.py"], "env": {"ELSEWHERE": elsewhere}},
            },
        )
        path = f"{PROGRAMS}:{os.environ['PATH']}"
        project.cli("run", env={"PATH": path, "OPENAI_API_KEY": KEY, "no_proxy": "127.0.0.1"})
        assert select.select([second_port], [], [], 0)[0] == []

    [job] = project.json("jobs", "list")
    verdicts = [attempt["verdict"] for attempt in job["attempts"]]
    assert [(each["passed"], each["critique"]) for each in verdicts] == [
        (False, "Add does nothing."),
        (True, "It counts."),
    ]
    assert job["status"] == "succeeded"
    last = model.requests[-1]
    assert "ERR_CONNECTION_REFUSED" in last.results[-1]
    assert not any(re.search("evaluate|run_code|upload|screenshot", tool) for tool in last.tools)
