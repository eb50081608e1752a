"""Backend `api`, in the sandbox, against a scripted model."""

import time

import pytest

from tests.support.agent_clis import KEY, Installation
from tests.support.model_server import HANG, Error, ModelServer, Turn
from tests.support.offline_model import ADDRESS


@pytest.mark.parametrize(
    ("name", "base_url", "key_name", "path"),
    [
        ("qwen3:8b", f"{ADDRESS}/v1", None, "/v1/chat/completions"),
        ("anthropic:claude-sonnet-4-5", ADDRESS, "ANTHROPIC_API_KEY", "/v1/messages"),
    ],
)
def test_a_failed_edit_and_a_cut_off_reply_are_fed_back(tmp_path, name, base_url, key_name, path):
    user = Installation("api", tmp_path)
    del user.env["OPENAI_API_KEY"]
    user.env |= {key_name: KEY} if key_name else {}
    user.settings |= {"model": name, "base_url": base_url}
    turns = [
        Turn(tool="edit", arguments={"path": "value.txt", "old": "7", "new": "2"}),
        Turn(tool="write", arguments={"path": "half.txt", "content": "unfinished"}, cut_off=True),
        Turn("I was about to", cut_off=True),
        Turn(tool="invented"),
        Turn(tool="edit", arguments={"path": "value.txt", "old": "1", "new": "2"}),
        Turn(tool="shell", arguments={"command": "env"}),
        Turn("Raised it."),
    ]
    model = ModelServer(lambda request: turns.pop(0))

    reply, meter = user.call(model)

    assert (reply.status, reply.report) == ("ok", "Raised it."), (reply, meter)
    assert user.git("status", "--porcelain") == " M value.txt\n"
    assert model.requests[0].path.startswith(path)
    assert "occurs 0 times" in model.requests[1].text
    assert "was cut off" in model.requests[2].text
    assert "LORELEYD_PHASE=coding" in model.requests[-1].text
    assert KEY not in model.requests[-1].text
    usage = meter.usage
    assert (usage.input_tokens, usage.cached_tokens, usage.output_tokens) == model.billed


@pytest.mark.parametrize(("answer", "status"), [(401, "refused"), (429, "unavailable")])
def test_a_providers_trouble_costs_nothing(tmp_path, answer, status):
    reply, meter = Installation("api", tmp_path).call(ModelServer(lambda request: answer))
    assert reply.status == status
    assert str(answer) in reply.error
    assert meter.usage.cost_usd == 0


@pytest.mark.parametrize("name", ["gpt-5", "anthropic:claude-sonnet-4-5"])
def test_a_long_retry_after_is_reported_and_not_slept_out(tmp_path, name):
    user = Installation("api", tmp_path)
    user.settings |= {"model": name, "timeout_seconds": 100}
    before = time.time()

    reply, _ = user.call(ModelServer(lambda request: Error(429, {}, {"Retry-After": 3600})))

    assert reply.status == "unavailable"
    assert before <= reply.retry_at.timestamp() - 3600 <= time.time()


def test_a_call_is_ended_while_the_server_keeps_it_waiting(tmp_path):
    user = Installation("api", tmp_path)
    user.settings["model"] = "openai-responses:gpt-5"
    model = ModelServer(lambda request: HANG if request.results else request.shell("true"))

    reply, meter = user.call(model, max_tokens=1000)

    assert reply.status == "over_limit"
    assert model.requests[0].path == "/v1/responses"
    assert meter.usage.input_tokens == 1000
