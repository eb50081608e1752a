"""Stands in for the servers behind a ChatGPT or Claude subscription, and for the user's login.

The CLIs have those servers' names built in, so this one poses as the host's HTTPS proxy and answers
every tunnel itself, with a certificate that the test makes. Like the real token endpoints, it
accepts each refresh token once. It is stricter in one way: a second use ends the login for good.
"""

import base64
import contextlib
import json
import secrets
import ssl
import subprocess
import threading
import time
from datetime import UTC, datetime
from urllib.parse import parse_qsl

from tests.support.model_server import Handler, ModelServer
from tests.support.offline_model import ADDRESS

HOSTS = (
    *("chatgpt.com", "auth.openai.com", "api.openai.com"),
    *("api.anthropic.com", "platform.claude.com", "console.anthropic.com"),
)
LOGIN_FILES = {"codex": ".codex/auth.json", "claude": ".claude/.credentials.json"}
LOGIN_FILES |= {name: f".local/share/{name}/auth.json" for name in ("opencode", "kilo")}
CLAUDE_SCOPES = ["user:inference", "user:profile"]
ACCOUNT = "dummy-account"


class Subscription(ModelServer):
    most_requests = 2000

    def __init__(self, script, folder, hosts=HOSTS, inside=None):
        super().__init__(script)
        self.handler = Tunnel
        self.inside = inside or Provider  # what answers within a tunnel
        self.tunnels = []  # the hosts that were asked for
        self.renewals = 0
        self.reuses = 0
        self.renewal_seconds = 0.0
        self.refresh_token = _random("refresh")
        self.access_token = None
        self.lock = threading.Lock()
        self.tls, authority = certificates(folder, hosts)
        self.env = {"HTTPS_PROXY": ADDRESS}
        self.env |= dict.fromkeys(["SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS"], str(authority))

    def sign_in(self, backend, home, lifetime=3600):
        """Writes the login as the CLI would have. A negative lifetime makes it an expired one."""
        token = _jwt(lifetime)
        self.access_token = token if lifetime > 0 else None
        if backend == "codex":
            tokens = {"id_token": _jwt(lifetime), "access_token": token, "account_id": ACCOUNT}
            login = {
                "auth_mode": "chatgpt",
                "tokens": tokens | {"refresh_token": self.refresh_token},
                "last_refresh": datetime.now(UTC).isoformat(),
            }
        elif backend in ("opencode", "kilo"):
            tokens = {"type": "oauth", "access": token, "refresh": self.refresh_token}
            expires = int(time.time() + lifetime) * 1000
            login = {"openai": tokens | {"expires": expires, "accountId": ACCOUNT}}
        else:
            tokens = {"accessToken": token, "refreshToken": self.refresh_token}
            tokens |= {"expiresAt": int(time.time() + lifetime) * 1000, "scopes": CLAUDE_SCOPES}
            login = {"claudeAiOauth": tokens | {"subscriptionType": "max"}}
        file = home / LOGIN_FILES[backend]
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(login))
        file.chmod(0o600)
        return file

    def expire(self):
        self.access_token = None

    def renew(self, refresh_token):
        """The status and body of the token endpoint's answer."""
        with self.lock:
            if refresh_token != self.refresh_token:
                self.reuses += 1
                self.refresh_token = self.access_token = None
                return 400, {"error": "invalid_grant", "code": "refresh_token_reused"}
            self.renewals += 1
            self.refresh_token, self.access_token = _random("refresh"), _jwt(3600)
            answer = {"access_token": self.access_token, "refresh_token": self.refresh_token}
        time.sleep(self.renewal_seconds)
        answer |= {"id_token": _jwt(3600), "expires_in": 3600, "scope": " ".join(CLAUDE_SCOPES)}
        return 200, answer


class Tunnel(Handler):
    def do_CONNECT(self):
        self.server.model.tunnels.append(self.path.rpartition(":")[0])
        self.send_response(200)
        self.end_headers()
        self.close_connection = True
        with (
            contextlib.suppress(OSError),
            self.server.model.tls.wrap_socket(self.connection, server_side=True) as secured,
        ):
            self.server.model.inside(secured, self.client_address, self.server)


class Provider(Handler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        provider = self.server.model
        if self.path.endswith("/oauth/token"):
            text = self.read_body().decode()
            form = json.loads(text) if text.startswith("{") else dict(parse_qsl(text))
            status, answer = provider.renew(form["refresh_token"])
            return self.send(status, "application/json", json.dumps(answer))
        if not self.is_signed_in():
            self.read_body()
            return self.refuse(401)
        return super().do_POST()

    def do_GET(self):
        if not self.is_signed_in():
            return self.refuse(401)
        if self.path.endswith("/accounts/check"):  # Codex asks where its account is served
            account = {"id": ACCOUNT, "workspace_backend_origin": "https://chatgpt.com"}
            account["account_routing_override"] = "NO_CONSTRAINT"
            return self.send(200, "application/json", json.dumps({"accounts": [account]}))
        return self.refuse(426 if self.headers.get("Upgrade") else 404)  # it falls back to HTTP

    def is_signed_in(self):
        return self.headers.get("Authorization") == f"Bearer {self.server.model.access_token}"


def _random(kind):
    return f"dummy-{kind}-{secrets.token_hex(16)}"


def _jwt(lifetime):
    account = {"chatgpt_account_id": ACCOUNT, "chatgpt_plan_type": "plus"}
    claims = {"exp": int(time.time() + lifetime), "https://api.openai.com/auth": account}
    parts = [json.dumps({"alg": "none"}), json.dumps(claims), _random("signature")]
    return ".".join(base64.urlsafe_b64encode(part.encode()).decode().rstrip("=") for part in parts)


def certificates(folder, hosts):
    """A server context for `hosts`, and the file of the authority that vouches for it."""
    folder = folder / "certificates"
    folder.mkdir()

    def issue(name, *options):
        key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"]
        files = ["-keyout", f"{name}.key", "-out", f"{name}.pem"]
        request = ["openssl", "req", "-x509", "-subj", f"/CN=test {name}", *key, *files, *options]
        subprocess.run(request, cwd=folder, check=True, capture_output=True)

    issue("authority")
    names = ",".join(f"DNS:{host}" for host in hosts)
    issue(
        "server",
        *("-CA", "authority.pem", "-CAkey", "authority.key"),
        *("-addext", f"subjectAltName={names}", "-addext", "basicConstraints=CA:FALSE"),
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "server.pem", folder / "server.key")
    return context, folder / "authority.pem"
