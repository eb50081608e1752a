"""GitHub and GitLab, through the `api` command of their own programs."""

import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

import msgspec

from loreleyd.domain.errors import CampaignError, UsageError
from loreleyd.domain.value import Value
from loreleyd.git.command import Git, readable, without_credentials
from loreleyd.sandbox.run import Command, run
from loreleyd.settings.campaign import is_url
from loreleyd.settings.root import Settings
from loreleyd.text.words import one_line

SECONDS = 120
_ADDRESS = re.compile(
    r"(?:\w[\w+]*://)?(?:[^@/]+@)?(?P<host>\w[\w.-]*)(?::\d+(?=/))?[:/]/?"
    r"(?P<project>[\w.-]+(?:/[\w.-]+?)+?)(?:\.git)?/?"
)


class PullRequest(Value, kw_only=True):
    head: str
    base: str
    title: str
    body: str


@dataclass(frozen=True, kw_only=True)
class Forge:
    program: str  # gh or glab
    host: str
    project: str
    clone: Path | None  # from which branches must first be pushed to its `origin`

    async def open_or_update(self, request: PullRequest) -> str:
        """Returns its address."""
        if self.program == "gh":
            path, update, number, link = (
                f"repos/{self.project}/pulls",
                "PATCH",
                "number",
                "html_url",
            )
            query = {"state": "open", "head": f"{self.project.partition('/')[0]}:{request.head}"}
            head = {"head": request.head}
            fields = {"base": request.base, "title": request.title, "body": request.body}
        else:
            path = f"projects/{quote(self.project, safe='')}/merge_requests"
            update, number, link = "PUT", "iid", "web_url"
            head = {"source_branch": request.head}
            query = {"state": "opened", **head}
            fields = {
                "target_branch": request.base,
                "title": request.title,
                "description": request.body,
            }
        if existing := await self._api("GET", f"{path}?{urlencode(query)}", {}):
            answer = await self._api(update, f"{path}/{existing[0][number]}", fields)
        else:
            answer = await self._api("POST", path, head | fields)
        return one_line(answer[link])

    async def _api(self, method: str, path: str, fields: dict[str, str]) -> Any:
        argv = [self.program, "api", "--hostname", self.host, "--method", method, path]
        argv += [f"--raw-field={name}={value}" for name, value in fields.items()]
        finished = await run(
            Command(argv=argv, cwd=Path("/"), env=dict(os.environ), timeout=SECONDS)
        )
        try:
            if finished.ok:
                return msgspec.json.decode(finished.stdout)
        except msgspec.DecodeError:
            pass
        said = one_line(readable(finished.stderr + b" " + finished.stdout), 500)
        raise CampaignError(
            f"{self.program} {finished.ending}: {said}. The branches are made; mend that, and"
            " run `loreleyd propose --pr` again"
        )


async def find_forge(settings: Settings) -> Forge:
    """Asked before any measuring, so that a missing program costs nothing."""
    url, clone = settings.remote, None
    if not is_url(url):
        clone = Path(url)
        found = await Git.as_user(clone).attempt("config", "remote.origin.url")
        url = os.fsdecode(found.stdout).strip()
        if not url:
            raise UsageError(f"--pr needs a remote named origin in {clone}")
    address = _ADDRESS.fullmatch(url) if is_url(url) else None
    if address is None:
        raise UsageError(f"--pr: {without_credentials(url)} is no project on GitHub or GitLab")
    host = address["host"]
    named = [name for word, name in (("github", "gh"), ("gitlab", "glab")) if word in host]
    programs = named or ["gh", "glab"]
    program = next(filter(shutil.which, programs), None)
    if program is None:
        raise UsageError(f"--pr needs {' or '.join(programs)}, installed and signed in to {host}")
    return Forge(program=program, host=host, project=address["project"], clone=clone)
