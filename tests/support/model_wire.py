"""A scripted turn in each provider's wire format, streamed or whole."""

import json
from dataclasses import dataclass, field

# What every answered request is billed. Input includes cached, and output includes reasoning.
INPUT, CACHED, OUTPUT, REASONING = 1000, 200, 50, 10


@dataclass
class Turn:
    text: str = ""
    tool: str | None = None
    arguments: dict = field(default_factory=dict)
    namespace: str | None = None
    cut_off: bool = False


def responses(turn, model, number):
    item = {"id": f"item_{number}", "status": "completed"}
    if turn.tool:
        item |= {"type": "function_call", "call_id": f"call_{number}", "name": turn.tool}
        item |= {"arguments": json.dumps(turn.arguments), "namespace": turn.namespace}
    else:
        content = [{"type": "output_text", "text": turn.text, "annotations": []}]
        item |= {"type": "message", "role": "assistant", "content": content}
    usage = {
        "input_tokens": INPUT,
        "input_tokens_details": {"cached_tokens": CACHED},
        "output_tokens": OUTPUT,
        "output_tokens_details": {"reasoning_tokens": REASONING},
        "total_tokens": INPUT + OUTPUT,
    }
    start = {"id": f"resp_{number}", "object": "response", "created_at": 1, "model": model}
    whole = start | {"status": "completed", "output": [item], "usage": usage}
    delta = {"type": "response.output_text.delta", "item_id": item["id"], "delta": turn.text}
    return whole, [
        {"type": "response.created", "response": start},
        {"type": "response.output_item.added", "output_index": 0, "item": item | {"content": []}},
        *([] if turn.tool else [delta | {"output_index": 0, "content_index": 0}]),
        {"type": "response.output_item.done", "output_index": 0, "item": item},
        {"type": "response.completed", "response": whole},
    ]


def messages(turn, model, number):
    if turn.tool:
        block = {"type": "tool_use", "id": f"toolu_{number}", "name": turn.tool, "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(turn.arguments)}
        full, stop = block | {"input": turn.arguments}, "tool_use"
    else:
        block = {"type": "text", "text": ""}
        delta = {"type": "text_delta", "text": turn.text}
        full, stop = block | {"text": turn.text}, "end_turn"
    usage = {"input_tokens": INPUT - CACHED, "cache_read_input_tokens": CACHED, "output_tokens": 1}
    start = {"id": f"msg_{number}", "type": "message", "role": "assistant", "model": model}
    end = {"stop_reason": "max_tokens" if turn.cut_off else stop}
    whole = start | end | {"content": [full], "usage": usage | {"output_tokens": OUTPUT}}
    return whole, [
        {"type": "message_start", "message": start | {"content": [], "usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": end, "usage": {"output_tokens": OUTPUT}},
        {"type": "message_stop"},
    ]


def chat(turn, model, number):
    message, stop = {"role": "assistant", "content": turn.text}, "stop"
    if turn.tool:
        arguments = json.dumps(turn.arguments)
        function = {"name": turn.tool, "arguments": arguments[:-3] if turn.cut_off else arguments}
        call = {"index": 0, "id": f"call_{number}", "type": "function", "function": function}
        message, stop = {"role": "assistant", "content": None, "tool_calls": [call]}, "tool_calls"
    usage = {
        "prompt_tokens": INPUT,
        "prompt_tokens_details": {"cached_tokens": CACHED},
        "completion_tokens": OUTPUT,
        "completion_tokens_details": {"reasoning_tokens": REASONING},
        "total_tokens": INPUT + OUTPUT,
    }
    start = {"id": f"chat_{number}", "created": 1, "model": model}
    end = {"index": 0, "finish_reason": "length" if turn.cut_off else stop}
    whole = start | {"object": "chat.completion", "choices": [end | {"message": message}]}
    return whole | {"usage": usage}, [
        start | {"choices": [{"index": 0, "delta": message}]},
        start | {"choices": [end | {"delta": {}}], "usage": usage},
    ]


def gemini(turn, model, number):
    call = {"functionCall": {"name": turn.tool, "args": turn.arguments}}
    content = {"role": "model", "parts": [call if turn.tool else {"text": turn.text}]}
    whole = {
        "candidates": [{"content": content, "finishReason": "STOP"}],
        "usageMetadata": {
            "promptTokenCount": INPUT,
            "cachedContentTokenCount": CACHED,
            "candidatesTokenCount": OUTPUT - REASONING,
            "thoughtsTokenCount": REASONING,
            "totalTokenCount": INPUT + OUTPUT,
        },
    }
    return whole, [whole]


def format_for(path):
    endings = {"/responses": responses, "/messages": messages, "/chat/completions": chat}
    endings |= {":generateContent": gemini, ":streamGenerateContent": gemini}
    return next((wire for end, wire in endings.items() if path.split("?")[0].endswith(end)), None)
