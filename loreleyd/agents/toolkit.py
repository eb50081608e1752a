"""What an agent is lent of the evaluator's environment, so that the steps' commands work for it."""

import os
import re
import shutil
from collections.abc import Collection, Mapping, Sequence

from loreleyd.domain.value import Value

# These would steer the agent's own program: send it to another server, or load code into it.
_STEERS_AGENTS = re.compile(
    r"(?:OPENAI|ANTHROPIC|CLAUDE|CODEX|GEMINI|GOOGLE|GCLOUD|CLOUD_ML|VERTEX|AWS|AZURE|OPENCODE|KILO"
    r"|BUN|XDG|LORELEYD)_.*|.*_(?:PROXY|BASE_URL|CA_BUNDLE|CA_CERTS)|SSL_CERT_.*"
    r"|HOME|SHELL|TMPDIR|NODE_OPTIONS|NODE_TLS_.*|LD_PRELOAD|LD_AUDIT|BASH_ENV|ENV|PYTHONHOME",
    re.IGNORECASE,
)
_FOUND_BY_ENV = re.compile(rb"#!\s*/usr/bin/env\s+([\w.+-]+)\s*")


class Toolkit(Value, kw_only=True):
    variables: dict[str, str] = {}  # none of them secret
    path: tuple[str, ...] = ()  # the folders that go first on PATH

    def added_to(self, env: Mapping[str, str], own: Collection[str]) -> dict[str, str]:
        """`own` names the variables that the user set for the agent, which stay as they are."""
        lent = {
            name: value
            for name, value in self.variables.items()
            if name not in own and not _STEERS_AGENTS.fullmatch(name)
        }
        if self.path:
            usual = os.get_exec_path(env)
            folders = [*usual, *self.path] if "PATH" in own else [*self.path, *usual]
            lent["PATH"] = os.pathsep.join(dict.fromkeys(folders))
        return {**env, **lent}

    def pinned(self, argv: Sequence[str], env: Mapping[str, str]) -> list[str]:
        """Keeps the agent's program, and the interpreter that it asks for, as `env` finds them."""
        program = shutil.which(argv[0], path=env.get("PATH"))
        if not (self.path and program):
            return list(argv)
        try:
            with open(program, "rb") as file:
                asked = _FOUND_BY_ENV.fullmatch(file.readline(256))
        except OSError:
            asked = None
        interpreter = asked and shutil.which(asked[1].decode(), path=env.get("PATH"))
        return [*([interpreter] if interpreter else []), program, *argv[1:]]
