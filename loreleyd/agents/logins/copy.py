"""Lends a call a copy of the user's login, and carries renewed tokens back to the user's file.

The CLI never gets the file itself. It saves by renaming, which a mounted file does not allow, and
after a failed renewal it may save a blank login.
"""

import contextlib
import json
import os
import re
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from loreleyd.agents.reading import read_file
from loreleyd.text.known_secrets import KnownSecrets

LOGIN_LIMIT = 1024 * 1024

_TOKEN_NAME = re.compile(r"(?i)(?:token|key|secret|^access|^refresh)$")


class LoginCopy:
    """A login is a JSON object. Its entries, often one for each provider, are renewed apart."""

    def __init__(self, file: Path, place: Path, secrets: KnownSecrets) -> None:
        self.file = file.resolve()
        self._place = place
        self._secrets = secrets
        self._agreed = b""  # the copy, when it was last lent or carried back
        self._had: set[str] = set()  # every token that the copy has held

    def lend(self) -> None:
        """Gives the CLI what the user's file holds now."""
        self._lend(read_file(self.file, LOGIN_LIMIT))

    def is_behind(self) -> bool:
        """Whether somebody else has renewed the login, or has signed in or out."""
        return set(tokens_in([self.file])) != set(_tokens(_parse(self._agreed)).values())

    def catch_up(self) -> bool:
        """Lends the user's file anew, unless that is blank or half written."""
        content = read_file(self.file, LOGIN_LIMIT)
        tokens = _tokens(_parse(content))
        if not tokens or tokens == _tokens(_parse(self._agreed)):
            return False
        self._lend(content)
        return True

    def has_refresh_token(self) -> bool:
        return any("refresh" in names[-1].lower() for names in _tokens(_parse(self._agreed)))

    def can_save(self) -> bool:
        return os.access(self.file, os.W_OK) or os.access(self.file.parent, os.W_OK)

    def carry_back(self, *, last: bool = False) -> bool:
        """Saves what the CLI has renewed. Returns whether the CLI had changed a token."""
        content = read_file(self._place, LOGIN_LIMIT)
        if not content or content == self._agreed:
            return False
        theirs = read_file(self.file, LOGIN_LIMIT)
        agreed, copy, users = _parse(self._agreed), _parse(content), _parse(theirs)
        if agreed is None:
            # An encrypted login cannot be checked for being whole, so it waits for the CLI's end.
            if last and theirs and theirs == self._agreed:
                _save(self.file, content)
            return False
        if copy is None or users is None:  # being written in place, or the user has signed out
            return False
        self._secrets.add(_tokens(copy).values())
        renewed = {
            name: entry
            for name, entry in copy.items()
            if entry != agreed.get(name)
            and self._succeeds({name: entry}, {name: agreed.get(name)}, {name: users.get(name)})
        }
        if _tokens(renewed):
            merged = users | renewed
            _save(self.file, content if merged == copy else json.dumps(merged, indent=2).encode())
        self._agree_on(content)
        return _tokens(copy) != _tokens(agreed)

    def _succeeds(self, new: dict[str, Any], old: dict[str, Any], users: dict[str, Any]) -> bool:
        """Whether an entry that the CLI changed from `old` to `new` should replace the user's."""
        new_tokens, old_tokens, users_tokens = _tokens(new), _tokens(old), _tokens(users)
        is_whole = all(new_tokens.get(place) for place in old_tokens)
        is_older = any(
            token != old_tokens.get(place) and token in self._had
            for place, token in new_tokens.items()
        )
        # The user's own CLI blanks the entry if it loses a race for the renewal.
        is_blanked = bool(old_tokens) and not users_tokens and None not in users.values()
        is_unchanged = users_tokens == old_tokens if old_tokens else users == old
        return is_whole and not is_older and (is_unchanged or is_blanked)

    def _lend(self, content: bytes) -> None:
        _replace(self._place, content)
        self._agree_on(content)

    def _agree_on(self, content: bytes) -> None:
        self._agreed = content
        self._had.update(tokens := _tokens(_parse(content)).values())
        self._secrets.add(tokens)


@contextlib.contextmanager
def lent(file: Path, place: Path, secrets: KnownSecrets) -> Iterator[LoginCopy]:
    """Puts a copy of `file` at `place`, for a CLI that starts and ends within the block."""
    place.parent.mkdir(parents=True, exist_ok=True)
    # The folder is reached by its descriptor, since the agent could put a link in its place.
    folder = os.open(place.parent, os.O_RDONLY | os.O_DIRECTORY)
    try:
        login = LoginCopy(file, Path(f"/proc/self/fd/{folder}", place.name), secrets)
        login.lend()
        try:
            yield login
        finally:
            login.carry_back(last=True)
    finally:
        os.close(folder)


def tokens_in(files: Iterable[Path]) -> list[str]:
    logins = (_parse(read_file(file.resolve(), LOGIN_LIMIT)) for file in files)
    return [token for login in logins for token in _tokens(login).values()]


def _parse(content: bytes) -> dict[str, Any] | None:
    try:
        login = json.loads(content)
    except (ValueError, RecursionError):
        return None
    return login if isinstance(login, dict) else None


def _tokens(login: dict[str, Any] | None) -> dict[tuple[str, ...], str]:
    """Each token that is not blank, by the names that lead to it."""
    return {
        names: value
        for names, value in _leaves(login or {}, ())
        if value and isinstance(value, str) and _TOKEN_NAME.search(names[-1])
    }


def _leaves(table: dict[str, Any], above: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Any]]:
    for name, value in table.items():
        if isinstance(value, dict) and len(above) < 8:
            yield from _leaves(value, (*above, name))
        else:
            yield (*above, name), value


def _save(file: Path, content: bytes) -> None:
    try:
        _replace(file, content, like=file.stat())
    except OSError:
        # The file is mounted by itself, as in a container, or the disk has no room for another.
        with file.open("r+b") as opened:
            opened.write(content)
            opened.truncate()


def _replace(file: Path, content: bytes, like: os.stat_result | None = None) -> None:
    """A reader finds the old content or the new, even after a power cut."""
    descriptor, name = tempfile.mkstemp(prefix=".loreleyd-", dir=file.parent)
    try:
        with open(descriptor, "wb") as new:
            new.write(content)
            if like:
                os.fchmod(descriptor, like.st_mode & 0o777)
                os.fchown(descriptor, like.st_uid, like.st_gid)
                new.flush()
                os.fsync(descriptor)
        os.replace(name, file)
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.unlink(name)
