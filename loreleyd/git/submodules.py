"""Finds where a submodule's commit can be fetched from."""

import os
import posixpath
import shlex
from pathlib import Path

from loreleyd.domain.errors import UsageError
from loreleyd.git.command import Git, shown, split_paths, without_credentials
from loreleyd.settings.campaign import is_url


async def submodule_source(git: Git, source: str, commit: str, path: str, pinned: str) -> str:
    """For the submodule at `path`, which `commit` of the repository at `source` pins to `pinned`.

    A clone must have it already: its user then decides what is downloaded, and with which login.
    """
    name, url = await _declared(git, commit, path)
    if is_url(source):
        return _address(source, path, url)
    clone = Path(source).absolute()
    own = Git.as_user(clone)
    git_dir = Path(await own.text("rev-parse", "--path-format=absolute", "--git-common-dir"))
    places = [clone / path] if (clone / path / ".git").exists() else []
    if name and (git_dir / "modules" / name / "HEAD").exists():  # it need not be checked out
        places.append(git_dir / "modules" / name)
    for place in places:
        if (await Git.as_user(place).attempt("cat-file", "-e", f"{pinned}^{{commit}}")).ok:
            return str(place)
    if await own.text("rev-parse", "--is-bare-repository") == "true":
        return _address(source, path, url)

    what = f"The submodule {shown(path)} of {clone}"
    if places:
        fetch = shlex.join(["git", "-C", str(places[0]), "fetch", "origin", pinned])
        raise UsageError(f"{what} lacks the commit that the root needs. Run `{fetch}`.")
    if url is None:
        raise _undeclared(source, path)
    update = ["submodule", "update", "--init", "--recursive", "--checkout", "--", path]
    is_current = await own.text("rev-parse", "HEAD") == commit
    when = "Run" if is_current else f"With {commit[:12]} checked out, run"
    raise UsageError(
        f"{what} was never fetched. {when} `{shlex.join(['git', '-C', str(clone), *update])}`."
    )


def beside(source: str, relative: str) -> str:
    """As git reads `../lib.git` in .gitmodules: from the address of the repository itself."""
    base = source.rstrip("/")
    *steps, rest = relative.split("./")
    separator = "/"
    for step in steps:
        if step == ".":
            cut = max(base.rfind("/"), base.rfind(":"))  # as in git@host:project.git
            base, separator = base[:cut], base[cut]
    return f"{base}{separator}{posixpath.normpath(rest)}"


async def _declared(git: Git, commit: str, path: str) -> tuple[str | None, str | None]:
    """The submodule's name and address in .gitmodules."""
    listing = await git.attempt("config", f"--blob={commit}:.gitmodules", "--list", "-z")
    values = dict(entry.partition("\n")[::2] for entry in split_paths(listing.stdout))
    for key, value in values.items():
        if key.endswith(".path") and os.path.normpath(value) == path:
            section = key.removesuffix(".path")
            name = section.removeprefix("submodule.")
            is_plain = not os.path.isabs(name) and ".." not in name.split("/")
            return name if is_plain else None, values.get(f"{section}.url")
    return None, None


def _address(source: str, path: str, url: str | None) -> str:
    if url is None:
        raise _undeclared(source, path)
    address = beside(source, url) if url.startswith(("./", "../")) else url
    if _is_on_this_host(address) and not _is_on_this_host(source):
        # Otherwise whoever can commit there could have any repository of this host shown to agents.
        raise UsageError(
            f"The submodule {shown(path)} of {without_credentials(source)} names a folder of this "
            "host. Set campaign.repo to a clone that has the submodule."
        )
    return address


def _is_on_this_host(address: str) -> bool:
    return not is_url(address) or address.startswith("file://")


def _undeclared(source: str, path: str) -> UsageError:
    return UsageError(
        f"{shown(path)} in {without_credentials(source)} is a submodule with no address in "
        f".gitmodules, so its files cannot be had. If it was added by mistake, run "
        f"`{shlex.join(['git', 'rm', '--cached', '--', path])}` and commit that."
    )
