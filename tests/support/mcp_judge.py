"""A judge for backend `command`. It makes the MCP requests in its argument, and passes the
candidate with their answers as its critique."""

import json
import os
import subprocess
import sys
from pathlib import Path

HELLO = {
    "protocolVersion": "2025-06-18",
    "capabilities": {},
    "clientInfo": {"name": "test", "version": "1"},
}

if __name__ == "__main__":
    [config] = json.loads(Path(os.environ["LORELEYD_MCP_CONFIG"]).read_text())[
        "mcpServers"
    ].values()
    argv = [config["command"], *config["args"]]
    answers = []
    with subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        for number, (method, params) in enumerate(
            [("initialize", HELLO), *json.loads(sys.argv[1])]
        ):
            request = {"jsonrpc": "2.0", "id": number, "method": method, "params": params}
            print(json.dumps(request), file=server.stdin, flush=True)
            replies = map(json.loads, server.stdout)
            answers.append(next(reply for reply in replies if "method" not in reply))
    print(json.dumps({"scores": {"clarity": 1}, "critique": json.dumps(answers[1:])}))
