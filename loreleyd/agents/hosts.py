"""Which hosts an agent may reach from inside the sandbox, besides `sandbox.allow_hosts`.

Entries are written as in `sandbox.allow_hosts`.
"""

from collections.abc import Mapping
from urllib.parse import urlsplit

from loreleyd.agents.clouds import cloud_of
from loreleyd.settings.agent import CallSettings

# For each provider, where its models answer and where its logins are renewed. The names are
# OpenCode's, which are the first half of its `provider/model`.
_PROVIDERS = {
    "anthropic": ("api.anthropic.com", "platform.claude.com", "console.anthropic.com"),
    "openai": ("api.openai.com", "chatgpt.com", "auth.openai.com"),
    "google": (
        *("generativelanguage.googleapis.com", "cloudcode-pa.googleapis.com"),
        "oauth2.googleapis.com",
    ),
    "opencode": ("opencode.ai",),
    "opencode-go": ("opencode.ai",),
    "kilo": ("api.kilo.ai",),
    "alibaba": ("dashscope-intl.aliyuncs.com",),
    "cerebras": ("api.cerebras.ai",),
    "deepinfra": ("api.deepinfra.com",),
    "deepseek": ("api.deepseek.com",),
    "fireworks-ai": ("api.fireworks.ai",),
    "github-copilot": ("api.githubcopilot.com",),
    "groq": ("api.groq.com",),
    "huggingface": ("router.huggingface.co",),
    "minimax": ("api.minimax.io",),
    "mistral": ("api.mistral.ai",),
    "moonshotai": ("api.moonshot.ai",),
    "nvidia": ("integrate.api.nvidia.com",),
    "ollama-cloud": ("ollama.com",),
    "openrouter": ("openrouter.ai",),
    "togetherai": ("api.together.xyz",),
    "vercel": ("ai-gateway.vercel.sh",),
    "xai": ("api.x.ai",),
    "zai": ("api.z.ai",),
    "zai-coding-plan": ("api.z.ai",),
}
# These do nothing for a CLI but renew its login, with refresh tokens that work once.
RENEWAL_HOSTS = ("auth.openai.com", "platform.claude.com", "console.anthropic.com")
_PROVIDER_OF_CLI = {"claude": "anthropic", "codex": "openai", "gemini": "google"}
# Where OpenCode and Kilo learn of the models that are newer than they are.
_MODEL_LISTS = {"opencode": ("models.opencode.ai",), "kilo": ("models.dev", "api.kilo.ai")}
# Variables by which a user points a CLI or a provider's library at another server.
_ADDRESS_VARIABLES = (
    *("ANTHROPIC_BASE_URL", "OPENAI_BASE_URL", "OPENAI_API_BASE", "GOOGLE_GEMINI_BASE_URL"),
    *("ANTHROPIC_BEDROCK_BASE_URL", "ANTHROPIC_VERTEX_BASE_URL", "ANTHROPIC_FOUNDRY_BASE_URL"),
    "GOOGLE_VERTEX_BASE_URL",
    "CODEX_REFRESH_TOKEN_URL_OVERRIDE",
)


def provider_hosts(settings: CallSettings, env: Mapping[str, str]) -> list[str]:
    """The public hosts of the agent's provider. `env` is the agent's environment."""
    if settings.backend == "command":  # it may wrap any of the others
        groups = [*_PROVIDERS.values(), *_MODEL_LISTS.values()]
    elif cloud := cloud_of(settings.backend, env):
        groups = [tuple(cloud.hosts(env))]
    else:
        groups = [_PROVIDERS.get(_provider(settings), ()), _MODEL_LISTS.get(settings.backend, ())]
    return sorted({f"{host}:443" for group in groups for host in group})


def own_servers(settings: CallSettings, env: Mapping[str, str]) -> list[str]:
    """The servers whose address the user gave, which may well be on this host."""
    urls = [settings.base_url, *map(env.get, _ADDRESS_VARIABLES)]
    return sorted({server for url in urls if url and (server := _host_and_port(url))})


def _provider(settings: CallSettings) -> str:
    model = settings.model or ""
    if settings.backend == "api":
        return "anthropic" if model.startswith(("anthropic:", "claude")) else "openai"
    return _PROVIDER_OF_CLI.get(settings.backend) or model.partition("/")[0]


def _host_and_port(url: str) -> str | None:
    try:
        parts = urlsplit(url)
        port = parts.port or (80 if parts.scheme == "http" else 443)
    except ValueError:
        return None
    if not parts.hostname:
        return None
    return f"[{parts.hostname}]:{port}" if ":" in parts.hostname else f"{parts.hostname}:{port}"
