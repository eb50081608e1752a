"""Agent settings, the check before the first call, prices, and whose trouble an error is."""

import json

import pytest
from pydantic import ValidationError

from loreleyd.agents.agent import Agent
from loreleyd.agents.pricing import Spend, price
from loreleyd.agents.provider_errors import classify
from loreleyd.domain.errors import UsageError
from loreleyd.sandbox.sandbox import Sandbox
from loreleyd.settings.agent import AgentSettings, CallSettings, Prices
from tests.support.agents import make_empty_home

INSTALLED = {"command": ["true"]}


@pytest.fixture
def home(tmp_path, monkeypatch):
    return make_empty_home(tmp_path, monkeypatch)


def agent_in(home, **settings):
    return Agent(CallSettings(**settings), Sandbox(), home)


@pytest.mark.parametrize(
    ("settings", "remedy"),
    [
        ({}, "no agent is set"),
        ({"command": ["./gone.sh"]}, "gone.sh was not found"),
        ({"command": [__file__]}, "chmod"),
        ({"backend": "codex", "env": {"PATH": "/none"}}, "npm install -g @openai/codex"),
        ({"backend": "codex", **INSTALLED}, "OPENAI_API_KEY"),
        ({"backend": "claude", **INSTALLED}, "ANTHROPIC_API_KEY"),
        ({"backend": "gemini", **INSTALLED}, "GEMINI_API_KEY"),
        ({"backend": "kilo", "model": "gpt-5", **INSTALLED}, "provider/model"),
        ({"backend": "api"}, "needs a model"),
        ({"backend": "api", "model": "claude-sonnet-4-5"}, "ANTHROPIC_API_KEY"),
        ({"backend": "api", "model": "openai:gpt-5"}, "OPENAI_API_KEY"),
    ],
)
def test_the_check_says_what_to_mend(home, settings, remedy):
    with pytest.raises(UsageError, match=remedy):
        agent_in(home, **settings).check()


@pytest.mark.parametrize(
    ("settings", "secrets"),
    [
        ({"backend": "api", "model": "qwen3:8b", "base_url": "http://localhost:1/v1"}, []),
        ({"backend": "codex", "env": {"OPENAI_API_KEY": "given-key"}, **INSTALLED}, ["given-key"]),
        ({"backend": "claude", **INSTALLED}, ["console-key"]),
    ],
)
def test_the_check_accepts_each_way_to_a_model(home, settings, secrets):
    (home / ".claude.json").write_text(json.dumps({"primaryApiKey": "console-key"}))
    agent = agent_in(home, **settings)
    agent.check()
    assert agent.secrets() == secrets


def test_planning_inherits_what_still_applies():
    coding = {"backend": "claude", "model": "big", "prices": {"input": 1, "output": 2}}
    coding["timeout_seconds"] = 5

    def planning(**overrides):
        settings = AgentSettings(**coding, planning=overrides).for_planning
        return settings.backend, settings.model, bool(settings.prices), settings.timeout_seconds

    assert planning() == ("claude", "big", True, 5)
    assert planning(model="small") == ("claude", "small", False, 5)
    assert planning(backend="codex") == ("codex", None, False, 5)


def test_another_backend_is_not_handed_the_coders_keys():
    keys = {"env": {"A_KEY": "secret"}, "pass_env": ["OPENAI_API_KEY"]}
    planning = AgentSettings(**keys, planning={"backend": "claude"}).for_planning
    assert (planning.env, planning.pass_env) == ({}, ())


def test_an_interpreters_script_is_found_beside_the_file_but_other_arguments_are_not(tmp_path):
    (tmp_path / "a.py").touch()

    def command(*argv):
        return CallSettings.model_validate({"command": argv}, context={"folder": tmp_path}).command

    assert command("python3", "a.py", "a.py") == ("python3", str(tmp_path / "a.py"), "a.py")
    assert command("./fix", "a.py") == (str(tmp_path / "fix"), "a.py")


def test_a_base_url_needs_its_scheme():
    with pytest.raises(ValidationError, match="http://localhost"):
        CallSettings(base_url="localhost:11434")


def test_own_prices_come_before_a_reported_cost_and_that_before_the_list():
    tokens = {"input_tokens": 1000, "cached_tokens": 300, "cache_write_tokens": 200}
    reported = Spend(**tokens, output_tokens=10, cost_usd=9)
    own = Prices(input=2, cached=1, cache_write=4, output=10)

    assert price(reported, "gpt-5", own) == pytest.approx((1000 + 300 + 800 + 100) / 1e6)
    assert price(reported, "gpt-5", Prices(input=0, output=0)) == 0
    assert price(reported, "gpt-5", None) == 9


@pytest.mark.parametrize("model", ["gpt-5", "openai:gpt-5", "openai/gpt-5", "openai-chat:gpt-5"])
def test_a_listed_model_is_priced_under_any_backends_name_for_it(model):
    spend = Spend(input_tokens=1000, cached_tokens=200, output_tokens=50)
    assert price(spend, model, None) == pytest.approx((800 * 1.25 + 200 * 0.125 + 50 * 10) / 1e6)


@pytest.mark.parametrize("model", [None, "my-own-model", "nobody/my-own-model", ":", "/"])
def test_an_unlisted_model_has_an_unknown_cost(model):
    assert price(Spend(input_tokens=1, output_tokens=1), model, None) is None


@pytest.mark.parametrize(
    ("message", "status", "failure"),
    [
        ("", 403, "refused"),
        ("", 529, "unavailable"),
        ("Your credit balance is too low", 400, "refused"),
        ("You exceeded your current quota, please check your plan", 429, "refused"),
        ("You exceeded your current quota. Please retry in 20s.", 429, "unavailable"),
        ("API key not valid. Please pass a valid API key.", 400, "refused"),
        ("Not logged in · Please run /login", None, "refused"),
        ("unexpected status 503 Service Unavailable", None, "unavailable"),
        ("connect ECONNREFUSED 127.0.0.1:1", None, "unavailable"),
        ("You've hit your usage limit.", None, "unavailable"),
        ("prompt is too long: 401500 tokens > 200000", 400, "failed"),
        ("the model wrote 429 lines", None, "failed"),
        ("no such model", 404, "failed"),
    ],
)
def test_errors_are_told_apart(message, status, failure):
    assert classify(message, status) == failure
