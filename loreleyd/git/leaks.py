"""Takes known secrets out of a change's files before git stores them."""

import os
import re
import stat
from collections.abc import Collection, Sequence
from pathlib import Path

import anyio.to_thread

from loreleyd.git.command import GitError, complaint, shown
from loreleyd.git.repository import Repository
from loreleyd.settings.root import Settings
from loreleyd.text.known_secrets import KnownSecrets, could_be_secret
from loreleyd.text.sanitize import REDACTED, hide_values, spellings

# The value goes on standard input, where other users cannot see it. Each of its lines must match.
_GREP = ("grep", "--quiet", "--text", "--fixed-strings", "--all-match", "-f", "-")
_PEM_LABEL = re.compile(r"-----[A-Z ]+-----")  # a line that every key of its kind has
_WHAT = "a secret (a key, a login token or a value of pass_env)"


async def campaign_secrets(settings: Settings, repository: Repository, root: str) -> KnownSecrets:
    """All but the agents' logins, which each agent adds."""
    secrets = KnownSecrets(settings.named_secrets())
    passed = set(filter(could_be_secret, settings.passed_values())) - set(secrets.values)
    # These may be as plain as a package's name, which reports and plans must be free to use.
    secrets.add(passed - await _held_by(repository, [root], passed))
    return secrets


async def _held_by(
    repository: Repository, trees: Sequence[str], values: Collection[str]
) -> set[str]:
    """Those of `values` that a file of one of the trees holds."""
    held = set()
    for value in values:
        finished = await repository.git.attempt(*_GREP, *trees, "--", stdin=value.encode())
        if finished.ok:
            held.add(value)
        elif finished.code != 1:
            raise GitError(f"git grep failed: {complaint(finished)}")
    return held


class SecretScreen:
    """What the `root` holds is no secret, and neither is what a change starts from."""

    def __init__(self, repository: Repository, secrets: KnownSecrets, root: str) -> None:
        self._repository = repository
        self._secrets = secrets
        self._root = root

    async def clear(
        self, folder: Path, paths: Sequence[str], start: str, problems: list[str]
    ) -> list[str]:
        """Redacts the files, and returns those that may be stored. Each find is a problem."""
        sought = [
            text for text in spellings(self._secrets.values) if not _PEM_LABEL.fullmatch(text)
        ]
        if not (sought and paths):
            return list(paths)
        finds = await anyio.to_thread.run_sync(_search, folder, paths, sought)
        found = {value for values in finds.values() for value in values}
        public = await _held_by(self._repository, [self._root, start], found)
        unstorable = set()
        for path, values in finds.items():
            if not (values := [value for value in values if value not in public]):
                continue
            name = shown(self.hide(path))
            if await anyio.to_thread.run_sync(_redact, folder, path, values):
                problems.append(f"{name}: held {_WHAT}, which now reads {REDACTED}")
            else:
                problems.append(f"{name}: holds {_WHAT}, and was left out")
                unstorable.add(path)
        return [path for path in paths if path not in unstorable]

    def hide(self, text: str) -> str:
        return hide_values(text, self._secrets.values)


def _as_saved(text: str) -> tuple[bytes, bytes]:
    """In UTF-8, and in UTF-16 less the last zero, which makes it fit either order of bytes."""
    return text.encode(), text.encode("utf-16-le")[:-1]


def _search(folder: Path, paths: Sequence[str], sought: Sequence[str]) -> dict[str, list[str]]:
    needles = [(value, form) for value in sought for form in _as_saved(value)]
    finds = {}
    for path in paths:
        file = folder / path
        content = os.fsencode(os.readlink(file)) if file.is_symlink() else file.read_bytes()
        name = os.fsencode(path)
        if values := [value for value, form in needles if form in content or form in name]:
            finds[path] = values
    return finds


def _redact(folder: Path, path: str, values: Sequence[str]) -> bool:
    """False for a link, a secret in the name, and a file that cannot be replaced."""
    file = folder.resolve() / path
    if file.resolve() != file or any(value in path for value in values):
        return False
    try:
        mode = stat.S_IMODE(file.stat().st_mode)
        content = file.read_bytes()
        for value in values:
            for form, mark in zip(_as_saved(value), _as_saved(REDACTED), strict=True):
                content = content.replace(form, mark)
        file.unlink()  # it may be a hard link to the very file that the secret came from
        with file.open("xb") as new:
            new.write(content)
            os.fchmod(new.fileno(), mode)
    except PermissionError:
        return False
    return True
