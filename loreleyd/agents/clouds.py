"""The clouds through which Claude Code and Gemini CLI can reach their models."""

from collections.abc import Callable, Mapping

import msgspec

Environment = Mapping[str, str]

GOOGLE_KEY_FILE = "GOOGLE_APPLICATION_CREDENTIALS"


class Cloud(msgspec.Struct, frozen=True, kw_only=True):
    name: str
    switch: str  # the variable that sends the CLI there
    # How the names begin of the variables that go along with the switch. A key that opens more
    # than the models is not among them: an agent gets it only if the campaign file names it.
    options: tuple[str, ...]
    keys: tuple[str, ...]  # any one of these signs a call in
    remedy: str  # what to do if there is none
    hosts: Callable[[Environment], list[str]]

    def variables_in(self, env: Environment) -> dict[str, str]:
        chosen = {name: value for name, value in env.items() if name.startswith(self.options)}
        return chosen | {self.switch: "true"}


def is_on(value: str | None) -> bool:
    return (value or "").strip().lower() in ("1", "true", "yes", "on")


def cloud_of(backend: str, env: Environment) -> Cloud | None:
    return next((cloud for cloud in _CLOUDS.get(backend, ()) if is_on(env.get(cloud.switch))), None)


def _bedrock_hosts(env: Environment) -> list[str]:
    main = env.get("AWS_REGION") or env.get("AWS_DEFAULT_REGION") or "us-east-1"
    regions = {main, env.get("ANTHROPIC_SMALL_FAST_MODEL_AWS_REGION") or main}
    services = ("bedrock-runtime", "bedrock", "sts")
    return [f"{service}.{region}.amazonaws.com" for service in services for region in regions]


def _vertex_hosts(env: Environment) -> list[str]:
    names = ("CLOUD_ML_REGION", "VERTEX_REGION_", "GOOGLE_CLOUD_LOCATION")
    regions = {value for name, value in env.items() if name.startswith(names)} | {"us-east5"}
    hosts = ["aiplatform", "oauth2", "www"]  # a service account gets its token from the last
    for region in regions - {"global", ""}:
        hosts.append(f"{region}-aiplatform" if "-" in region else f"aiplatform.{region}.rep")
    return [f"{host}.googleapis.com" for host in hosts]


def _foundry_hosts(env: Environment) -> list[str]:
    hosts = ["login.microsoftonline.com"]
    if resource := env.get("ANTHROPIC_FOUNDRY_RESOURCE"):
        hosts.append(f"{resource}.services.ai.azure.com")
    return hosts


_CLAUDE_MODELS = ("ANTHROPIC_MODEL", "ANTHROPIC_DEFAULT_", "ANTHROPIC_SMALL_FAST_MODEL")
BEDROCK = Cloud(
    name="Amazon Bedrock",
    switch="CLAUDE_CODE_USE_BEDROCK",
    options=(
        *("AWS_REGION", "AWS_DEFAULT_REGION", "ANTHROPIC_BEDROCK_", "AWS_BEARER_TOKEN_BEDROCK"),
        *("CLAUDE_CODE_SKIP_BEDROCK_AUTH", *_CLAUDE_MODELS),
    ),
    keys=(
        *("AWS_BEARER_TOKEN_BEDROCK", "AWS_ACCESS_KEY_ID", "AWS_PROFILE"),
        "CLAUDE_CODE_SKIP_BEDROCK_AUTH",
    ),
    remedy=(
        "set AWS_BEARER_TOKEN_BEDROCK, or name AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY in "
        "pass_env"
    ),
    hosts=_bedrock_hosts,
)
CLAUDE_ON_VERTEX = Cloud(
    name="Vertex AI",
    switch="CLAUDE_CODE_USE_VERTEX",
    options=(
        *("CLOUD_ML_REGION", "VERTEX_REGION_", "ANTHROPIC_VERTEX_", "GOOGLE_CLOUD_PROJECT"),
        *("CLAUDE_CODE_SKIP_VERTEX_AUTH", *_CLAUDE_MODELS),
    ),
    keys=(GOOGLE_KEY_FILE, "CLAUDE_CODE_SKIP_VERTEX_AUTH"),
    remedy=f"name {GOOGLE_KEY_FILE} in pass_env",
    hosts=_vertex_hosts,
)
FOUNDRY = Cloud(
    name="Microsoft Foundry on Azure",
    switch="CLAUDE_CODE_USE_FOUNDRY",
    options=("ANTHROPIC_FOUNDRY_", "CLAUDE_CODE_SKIP_FOUNDRY_AUTH", *_CLAUDE_MODELS),
    keys=(
        *("ANTHROPIC_FOUNDRY_API_KEY", "ANTHROPIC_FOUNDRY_AUTH_TOKEN", "AZURE_CLIENT_SECRET"),
        "CLAUDE_CODE_SKIP_FOUNDRY_AUTH",
    ),
    remedy="set ANTHROPIC_FOUNDRY_API_KEY",
    hosts=_foundry_hosts,
)
GEMINI_ON_VERTEX = Cloud(
    name="Vertex AI",
    switch="GOOGLE_GENAI_USE_VERTEXAI",
    options=("GOOGLE_VERTEX_BASE_URL",),
    keys=("GOOGLE_API_KEY", GOOGLE_KEY_FILE),
    remedy=f"set GOOGLE_API_KEY, or name {GOOGLE_KEY_FILE} in pass_env",
    hosts=_vertex_hosts,
)
_CLOUDS = {"claude": (BEDROCK, CLAUDE_ON_VERTEX, FOUNDRY), "gemini": (GEMINI_ON_VERTEX,)}
