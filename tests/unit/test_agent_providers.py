"""A user who is set up for another provider is sent there or refused."""

import json

import pytest

from loreleyd.agents.agent import BACKENDS
from loreleyd.agents.backends import claude
from loreleyd.agents.hosts import provider_hosts
from loreleyd.settings.agent import CallSettings
from tests.support.agents import make_empty_home
from tests.support.repos import write_files

LOGINS = {".claude/.credentials.json": "{}", ".codex/auth.json": "{}"}
KEYS = ("ANTHROPIC_API_KEY", "OPENAI_API_KEY", "GEMINI_API_KEY")
URL = "https://models.example.org/v1"
AZURE = f'model_provider = "azure"\n[model_providers.azure]\nbase_url = "{URL}"\n'
GATEWAY = (
    f"""\ufeff{{ // ours\r\n"provider": {{"anthropic": {{"options": {{"baseURL": "{URL}",}}}}}}}}"""
)
VERTEX = json.dumps({"security": {"auth": {"selectedType": "vertex-ai"}}})


def claude_settings(**env):
    return {".claude/settings.json": json.dumps({"env": env})}


@pytest.fixture
def backend_of(tmp_path, monkeypatch):
    """The user has every maker's key and login too, so a call could go astray."""
    home = make_empty_home(tmp_path, monkeypatch)
    monkeypatch.setattr(claude, "MANAGED", home / "managed")

    def backend_of(name, files=None, variables=None, **settings):
        write_files(home, LOGINS | (files or {}))
        for variable, value in (dict.fromkeys(KEYS, "dummy") | (variables or {})).items():
            monkeypatch.setenv(variable, value)
        return BACKENDS[name](CallSettings(backend=name, **settings))

    return backend_of


@pytest.mark.parametrize(
    ("name", "model", "files", "variables", "said"),
    [
        ("claude", None, {}, {"CLAUDE_CODE_USE_BEDROCK": "1"}, "AWS_BEARER_TOKEN_BEDROCK"),
        ("claude", None, claude_settings(CLAUDE_CODE_USE_VERTEX=1), {}, "set up for Vertex AI"),
        (
            "claude",
            None,
            {"managed/managed-settings.json": '{"env": {"CLAUDE_CODE_USE_FOUNDRY": true}}'},
            {},
            "ANTHROPIC_FOUNDRY_API_KEY",
        ),
        ("claude", None, {}, {"CLAUDE_CODE_USE_ANTHROPIC_AWS": "1"}, "another provider"),
        ("claude", None, claude_settings(ANTHROPIC_BASE_URL=URL), {}, URL),
        ("codex", None, {".codex/config.toml": AZURE}, {}, URL),
        ("codex", None, {".codex/config.toml": f'openai_base_url = "{URL}"'}, {}, URL),
        (
            "codex",
            None,
            {".codex/config.toml": 'profile = "a"\nprofiles.a.model_provider = "amazon-bedrock"'},
            {},
            "amazon-bedrock",
        ),
        ("codex", None, {".codex/config.toml": "model_provider ="}, {}, "mend it"),
        ("gemini", None, {".gemini/settings.json": VERTEX}, {}, "set up for Vertex AI"),
        ("gemini", None, {}, {"GOOGLE_GENAI_USE_VERTEXAI": "True"}, "GOOGLE_API_KEY"),
        ("gemini", None, {}, {"GOOGLE_GEMINI_BASE_URL": URL}, URL),
        ("opencode", "anthropic/m", {".config/opencode/opencode.jsonc": GATEWAY}, {}, URL),
        ("kilo", "openai/m", {}, {"OPENAI_BASE_URL": URL}, URL),
        ("api", "gpt-5", {}, {"OPENAI_BASE_URL": URL}, URL),
        ("api", "bedrock:claude", {}, {}, "knows no provider bedrock"),
    ],
)
def test_a_set_up_that_calls_cannot_follow_is_refused_until_base_url_decides(
    backend_of, name, model, files, variables, said
):
    assert said in backend_of(name, files, variables, model=model).problem()
    assert backend_of(name, files, variables, model=model, base_url=URL).problem() is None


@pytest.mark.parametrize(
    ("name", "files", "settings"),
    [
        (
            "claude",
            claude_settings(CLAUDE_CODE_USE_BEDROCK="1"),
            {"env": {"CLAUDE_CODE_USE_BEDROCK": "false"}},
        ),
        ("claude", claude_settings(CLAUDE_CODE_USE_BEDROCK="0"), {}),
        (
            "gemini",
            {".gemini/settings.json": VERTEX},
            {"env": {"GOOGLE_GENAI_USE_VERTEXAI": "false"}},
        ),
        (
            "codex",
            {".codex/config.toml": AZURE},
            {"command": ["codex", "-c", "model_provider=openai"]},
        ),
        ("codex", {".codex/config.toml": AZURE.partition("\n")[2]}, {}),
        ("opencode", {".config/opencode/opencode.jsonc": GATEWAY}, {"model": "openai/gpt-5"}),
        ("api", {}, {"model": "ft:gpt-5:org::id"}),
    ],
)
def test_the_models_maker_can_still_be_chosen(backend_of, name, files, settings):
    backend = backend_of(name, files, **settings)
    assert (backend.problem(), backend.cloud()) == (None, None)


def test_on_a_cloud_the_agent_has_neither_the_login_nor_the_makers_hosts(backend_of):
    files = claude_settings(CLAUDE_CODE_USE_BEDROCK="1", AWS_REGION="eu-west-1", OTHER="x")
    variables = {"AWS_BEARER_TOKEN_BEDROCK": "dummy", "AWS_SECRET_ACCESS_KEY": "the-account's"}
    backend = backend_of("claude", files, variables)
    env = backend.environment()

    assert (backend.problem(), backend.logins()) == (None, {})
    assert not {"AWS_SECRET_ACCESS_KEY", "OTHER"} & set(env)
    assert provider_hosts(backend.settings, env) == [
        f"{service}.eu-west-1.amazonaws.com:443"
        for service in ("bedrock-runtime", "bedrock", "sts")
    ]


def test_a_campaign_that_names_the_cloud_may_sign_in_as_it_likes(backend_of):
    backend = backend_of("claude", env={"CLAUDE_CODE_USE_BEDROCK": "1"})
    assert (backend.problem(), backend.cloud().name) == (None, "Amazon Bedrock")


def test_a_password_in_an_address_is_not_shown(backend_of):
    variables = {"OPENAI_BASE_URL": "https://me:hunter22@example.org"}
    assert "hunter22" not in backend_of("api", {}, variables, model="gpt-5").problem()
