import os

from loreleyd.sandbox.environment import child_environment

FOR_TOOLS = {
    "PATH": "/bin",
    "https_proxy": "http://proxy.example:3128",
    "SSL_CERT_FILE": "/etc/ca.pem",
    "PYENV_ROOT": "/opt/pyenv",
    "PIP_INDEX_URL": "https://mirror.example/simple",
}
DAEMONS_OWN = {
    "LORELEYD_DATABASE__DSN": "postgresql://db.example/campaigns",
    "DATABASE_URL": "postgresql://db.example/campaigns",
    "LORELEYD_ADMIN__TOKEN_FILE": "/etc/token",
    "CREDENTIALS_DIRECTORY": "/run/credentials/loreleyd",
    "NOTIFY_SOCKET": "/run/notify",
}
SECRETS = {
    "OPENAI_API_KEY": "dummy",
    "PGPASSWORD": "dummy",
    "SSH_AUTH_SOCK": "/tmp/agent",
    "GOPROXY": "https://me:dummy@mirror.example",
}


def test_tools_get_what_they_need_and_no_secret(monkeypatch):
    monkeypatch.setattr(os, "environ", FOR_TOOLS | DAEMONS_OWN | SECRETS)
    assert child_environment() == FOR_TOOLS


def test_pass_env_hands_on_anything_but_the_daemons_own(monkeypatch):
    monkeypatch.setattr(os, "environ", DAEMONS_OWN | SECRETS)
    assert child_environment([*DAEMONS_OWN, *SECRETS, "UNSET"]) == SECRETS


def test_env_wins(monkeypatch):
    monkeypatch.setattr(os, "environ", {"PATH": "/bin"})
    assert child_environment(env={"PATH": "/opt", "A": "b"}) == {"PATH": "/opt", "A": "b"}
