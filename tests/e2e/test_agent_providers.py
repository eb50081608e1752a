"""Where the real CLIs send their calls for a user of a cloud, and `doctor --live`."""

import json

import pytest

from tests.support.agent_clis import Installation
from tests.support.campaigns import Project
from tests.support.model_server import Handler, ModelServer, Turn
from tests.support.offline_model import run_offline
from tests.support.repos import write_files
from tests.support.subscription import HOSTS, Subscription

CLOUD_KEY = "dummy-key-of-a-cloud"
# The clouds' libraries would otherwise ask whether this machine is one of their own.
NO_PROBES = {"AWS_EC2_METADATA_DISABLED": "true", "METADATA_SERVER_DETECTION": "none"}
KEY_FILE = {"type": "authorized_user", "client_id": "a", "client_secret": "b"}


class Cloud(Handler):
    """Notes each call, and ends it with an error that no CLI retries."""

    def do_POST(self):
        self.read_body()
        if self.path == "/token":
            token = {"access_token": CLOUD_KEY, "expires_in": 3600}
            return self.send(200, "application/json", json.dumps(token))
        self.server.model.requests.append((self.headers["Host"], CLOUD_KEY in str(self.headers)))
        return self.refuse(400)


@pytest.mark.parametrize(
    ("backend", "users", "host"),
    [
        (
            "claude",
            {"CLAUDE_CODE_USE_BEDROCK": "1", "AWS_REGION": "eu-west-1"}
            | {"AWS_BEARER_TOKEN_BEDROCK": CLOUD_KEY},
            "bedrock-runtime.eu-west-1.amazonaws.com",
        ),
        (
            "claude",
            {"CLAUDE_CODE_USE_VERTEX": "1", "CLOUD_ML_REGION": "europe-west1"}
            | {"ANTHROPIC_VERTEX_PROJECT_ID": "ours", "GOOGLE_CLOUD_PROJECT": "ours"},
            "europe-west1-aiplatform.googleapis.com",
        ),
        (
            "claude",
            {"CLAUDE_CODE_USE_FOUNDRY": "1", "ANTHROPIC_FOUNDRY_RESOURCE": "ours"}
            | {"ANTHROPIC_FOUNDRY_API_KEY": CLOUD_KEY},
            "ours.services.ai.azure.com",
        ),
        ("gemini", {"GOOGLE_API_KEY": CLOUD_KEY}, "aiplatform.googleapis.com"),
    ],
    ids=["bedrock", "vertex", "foundry", "gemini-vertex"],
)
def test_calls_go_to_the_users_cloud_and_not_to_the_maker(tmp_path, backend, users, host):
    user = Installation(backend, tmp_path)
    provider = Subscription(None, tmp_path, [*HOSTS, host, "oauth2.googleapis.com"], Cloud)
    provider.sign_in("claude", user.home)
    files = {
        ".claude/settings.json": {"env": users},
        ".gemini/settings.json": {"security": {"auth": {"selectedType": "vertex-ai"}}},
        "key.json": KEY_FILE | {"refresh_token": "dummy-token-of-a-key-file"},
    }
    write_files(user.home, {name: json.dumps(content) for name, content in files.items()})
    user.env |= provider.env | (users if backend == "gemini" else {})
    user.settings |= {"base_url": None, "env": NO_PROBES}
    if "CLAUDE_CODE_USE_VERTEX" in users:
        user.env["GOOGLE_APPLICATION_CREDENTIALS"] = str(user.home / "key.json")
        user.settings["pass_env"] = ["GOOGLE_APPLICATION_CREDENTIALS"]

    reply, _ = user.call(provider)

    assert set(provider.requests) == {(host, True)}, reply
    assert not set(provider.tunnels) & set(HOSTS)


@pytest.mark.parametrize(
    ("answer", "status", "said"),
    [(Turn("OK"), "ok", "codex answered a call; it cost $0.0015"), (401, "failed", "was refused")],
)
def test_doctor_live_proves_the_key_with_one_call(tmp_path, dsn, answer, status, said):
    user = Installation("codex", tmp_path)
    agent = {"command": None, **user.settings, "planning": {"timeout_seconds": 100}}
    project = Project(tmp_path, dsn=dsn, agent=agent, sandbox={"mode": "required"})
    model = ModelServer(lambda request: answer)

    def findings(*flags):
        finished = run_offline(project.argv("doctor", "--json", *flags), model, env=user.env)
        return {finding["check"]: finding for finding in json.loads(finished.stdout)}

    if status == "ok":
        assert (findings()["agent"]["status"], model.requests) == ("ok", [])
    found = findings("--live")

    assert (found["agent"]["status"], found["planner"]["status"]) == (status, status)
    assert said in found["agent"]["message"]
    assert model.answered == (status == "ok")
