"""The allow-listed environment of agents, evaluators and set-up commands."""

import os
from collections.abc import Iterable, Mapping

# Each names a file or folder that the sandbox has to show.
TOOLCHAIN_VARIABLES = (
    *("PYENV_ROOT", "UV_PYTHON_INSTALL_DIR", "UV_TOOL_DIR", "CONDA_PREFIX", "MAMBA_ROOT_PREFIX"),
    *("RUSTUP_HOME", "NVM_DIR", "FNM_DIR", "VOLTA_HOME", "ASDF_DIR", "ASDF_DATA_DIR"),
    *("MISE_DATA_DIR", "RBENV_ROOT", "GEM_HOME", "GOROOT", "JAVA_HOME", "SDKMAN_DIR"),
    *("DOTNET_ROOT", "ANDROID_HOME", "CUDA_HOME", "PLAYWRIGHT_BROWSERS_PATH"),
    *("SSL_CERT_FILE", "SSL_CERT_DIR", "NIX_SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"),
    *("NODE_EXTRA_CA_CERTS", "GIT_SSL_CAINFO", "PIP_CERT", "CARGO_HTTP_CAINFO", "AWS_CA_BUNDLE"),
)
PROXIES = ("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY")
_ALLOWED = (
    *("PATH", "HOME", "USER", "LOGNAME", "SHELL", "TZ", "TMPDIR"),
    *("LANG", "LC_ALL", "LC_CTYPE", "LOCALE_ARCHIVE"),
    *("PYENV_VERSION", "RUSTUP_TOOLCHAIN", "CARGO_HOME", "GOPATH", "CUDA_VISIBLE_DEVICES"),
    *("CC", "CXX", "CPATH", "LIBRARY_PATH", "LD_LIBRARY_PATH", "PKG_CONFIG_PATH"),
    *TOOLCHAIN_VARIABLES,
    *PROXIES,
    *map(str.lower, PROXIES),
)
_MIRRORS = ("PIP_INDEX_URL", "UV_INDEX_URL", "UV_DEFAULT_INDEX", "NPM_CONFIG_REGISTRY", "GOPROXY")
_FROM_SYSTEMD = ("CREDENTIALS_DIRECTORY", "NOTIFY_SOCKET")
_OWN_SECRETS = ("LORELEYD_DATABASE__DSN", "LORELEYD_ADMIN__TOKEN")


def child_environment(
    pass_env: Iterable[str] = (), env: Mapping[str, str] | None = None
) -> dict[str, str]:
    """The daemon's own variables stay behind even if `pass_env` names them. `env` is set as is."""
    # A mirror's address with an @ in it holds a login.
    mirrors = [name for name in _MIRRORS if "@" not in os.environ.get(name, "")]
    secrets = {value for name in _OWN_SECRETS if (value := os.environ.get(name))}
    inherited = {
        name: os.environ[name]
        for name in (*_ALLOWED, *mirrors, *pass_env)
        if name in os.environ
        and not name.upper().startswith("LORELEYD_")
        and name not in _FROM_SYSTEMD
        and os.environ[name] not in secrets
    }
    return inherited | dict(env or {})
