"""`propose --pr` with the real gh, cut off from every network, against a mock of GitHub."""

import json
import os
import shutil

import anyio
import pytest
from aiohttp import web

from tests.support.parts import chain, parts_project, raising, steered
from tests.support.repos import git, write_files

pytestmark = [
    pytest.mark.anyio,
    pytest.mark.skipif(not shutil.which("gh"), reason="gh is not installed"),
]
URL = "https://github.localhost/ada/parts.git"


class MockForge:
    """Like GitHub, it refuses a second request for a branch, and one for a branch it lacks."""

    def __init__(self, repo):
        self.repo, self.pulls, self.is_down = repo, [], False

    async def answer(self, request):
        if self.is_down:
            return web.json_response({"message": "Bad credentials"}, status=401)
        if request.method == "GET":
            head = request.query["head"].removeprefix("ada:")
            return web.json_response([pull for pull in self.pulls if pull["head"] == head])
        fields = await request.json()
        if number := request.match_info["number"]:
            self.pulls[int(number[1:]) - 1] |= fields
            return web.json_response(self.pulls[int(number[1:]) - 1])
        branches = git(self.repo, "branch", "--format=%(refname:short)").split()
        is_twice = any(pull["head"] == fields["head"] for pull in self.pulls)
        if is_twice or not {fields["head"], fields["base"]} <= set(branches):
            return web.json_response({"message": "Validation Failed"}, status=422)
        number = len(self.pulls) + 1
        self.pulls.append(fields | {"number": number, "html_url": f"pull/{number}"})
        return web.json_response(self.pulls[-1], status=201)


async def test_requests_are_opened_once_and_then_updated(tmp_path, dsn):
    project = parts_project(tmp_path, dsn)
    git(tmp_path, "clone", "-q", "--bare", project.repo, "forge.git")
    git(project.repo, "remote", "add", "origin", URL)
    git(project.repo, "config", f"url.{tmp_path}/forge.git.insteadOf", URL)
    forge, app = MockForge(tmp_path / "forge.git"), web.Application()
    app.router.add_route("*", "/repos/ada/parts/pulls{number:.*}", forge.answer)
    write_files(tmp_path, {"home/.config/gh/config.yml": "http_unix_socket: " + f"{tmp_path}/s\n"})
    env = {"PATH": os.environ["PATH"], "HOME": f"{tmp_path}/home", "GH_TOKEN": "dummy"}

    async def propose(*flags):
        offline = ["bwrap", "--dev-bind", "/", "/", "--unshare-net", "--die-with-parent"]
        argv = [*offline, *project.argv("propose", "--json", *flags)]
        return await anyio.run_process(argv, env=env, check=False)

    runner = web.AppRunner(app)
    await runner.setup()
    await web.UnixSite(runner, tmp_path / "s").start()
    try:
        async with steered(project) as (_, client):
            hostile = "echo 2 > a; printf '%s\\n' '@file `x`' '```' '@all Fixes #1'"
            await chain(client, *raising("a"), hostile)
            await client.propose()
            assert git(forge.repo, "branch") == "* main"

            forge.is_down = True
            failed = await propose("--pr")
            assert failed.returncode == 1 and b"Bad credentials" in failed.stderr
            forge.is_down = False
            await propose("--pr")
            again = json.loads((await propose("--pr")).stdout)
    finally:
        await runner.cleanup()
    assert again["pull_requests"] == ["pull/1", "pull/2"]
    first, second = forge.pulls
    assert (first["title"], first["base"], second["base"]) == ("Raise a", "main", first["head"])
    assert second["body"].startswith("````text\n") and "score: 100,001 -> 100,002" in second["body"]
    assert git(forge.repo, "rev-parse", second["head"]) == again["changes"][1]["commit"]


def test_without_gh_nothing_is_measured(project, tmp_path):
    campaign = project()
    git(campaign.repo, "remote", "add", "origin", "git@github.localhost:ada/parts.git")
    write_files(tmp_path, {"bin/git": tmp_path.joinpath(shutil.which("git"))})
    said = campaign.cli("propose", "--pr", status=2, env={"PATH": f"{tmp_path}/bin"}).stderr
    assert "--pr needs gh, installed and signed in to github.localhost" in said
