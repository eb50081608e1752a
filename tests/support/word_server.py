"""An MCP server over standard input and output, with one tool that returns a word."""

import json
import sys

TOOL = {
    "name": "tell_word",
    "description": "Tells the word.",
    "inputSchema": {"type": "object", "properties": {}},
}


def answer(request):
    match request["method"]:
        case "initialize":
            server = {"serverInfo": {"name": "words", "version": "1"}}
            version = {"protocolVersion": request["params"]["protocolVersion"]}
            return {"result": server | version | {"capabilities": {"tools": {}}}}
        case "tools/list":
            return {"result": {"tools": [TOOL]}}
        case "tools/call":
            return {"result": {"content": [{"type": "text", "text": sys.argv[1]}]}}
    return {"error": {"code": -32601, "message": "no such method"}}


if __name__ == "__main__":
    for request in map(json.loads, sys.stdin):
        if "id" in request:
            print(json.dumps({"jsonrpc": "2.0", "id": request["id"]} | answer(request)), flush=True)
