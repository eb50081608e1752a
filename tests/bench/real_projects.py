"""`init --bench` and a one-job `run` on projects written by others, in the default sandbox.

The only edit to the campaign file names the agent. That is a script: its first attempt breaks the
project's main function, which the tests must catch, and its second only adds a comment, which must
pass. The projects are downloaded with pip, npm and apt, so this needs Debian or Ubuntu.
"""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.bench.real_project_list import PROJECTS
from tests.support.repos import git

CACHE = Path(__file__).parents[2] / ".tools" / "real-projects"
TOOLS = {
    "uv": f"{sys.executable} -m venv . && bin/pip install uv",
    "poetry": f"{sys.executable} -m venv . && bin/pip install poetry",
    "pnpm": "npm install --global --prefix . pnpm@9",
    "yarn": "npm install --global --prefix . yarn@1",
}
IGNORED = ".venv/\nnode_modules/\ntarget/\nbuild/\n__pycache__/\n*.egg-info/\n*.so\n"
AGENT = """#!/bin/sh
[ "$LORELEYD_PHASE" = planning ] && echo "A plan." && exit
[ "$LORELEYD_ATTEMPT" = 1 ] && edit={broken} || edit={harmless}
git checkout -q -- {file} && printf %s "$edit" | git apply - && echo "An edit."
"""


class Failed(Exception):
    pass


def shell(command, folder, env=None):
    done = subprocess.run(
        command, shell=True, cwd=folder, env=env, capture_output=True, text=True, timeout=1800
    )
    if done.returncode:
        raise Failed(f"`{command}` exited with {done.returncode}\n{done.stdout}{done.stderr}")
    return done.stdout


def cached(name, command):
    """The folder in which the command has once succeeded."""
    folder = CACHE / re.sub(r"[^\w.]", "-", name)
    if not (folder / ".done").exists():
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        shell(command, folder)
        (folder / ".done").touch()
    return folder


def apt():
    """With lists of its own, for binary and source packages, so that it needs no root."""
    listed = shell("apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE)'", "/")
    release = shell(". /etc/os-release && echo $VERSION_CODENAME", "/").strip()
    place = next(line for line in listed.splitlines() if line.endswith(f" {release}"))
    parts = "main universe" if "ubuntu" in place else "main"
    folder = CACHE / "apt"
    command = (
        f"apt-get -qq -o Dir::Etc::SourceList={folder}/sources.list -o Dir::Etc::SourceParts=-"
        f" -o Dir::State::Lists={folder}/lists -o Dir::Cache={folder}"
    )
    lines = shlex.quote(f"deb {place} {parts}\ndeb-src {place} {parts}")
    cached("apt", f"mkdir -p lists/partial && echo {lines} > sources.list && {command} update")
    return command


def download(project):
    origin, package = project.source.split()
    if origin == "pypi":
        name = package.partition("=")[0]
        get = f"{sys.executable} -m pip download --no-deps --no-binary {name} {package}"
        unpack = "tar xf *.tar.gz -C files"
    elif origin == "npm":
        get, unpack = f"npm pack {package}", "tar xf *.tgz -C files"
    elif origin == "deb":
        get, unpack = f"{apt()} download {package}", "dpkg-deb -x *.deb files"
    else:
        get, unpack = (
            f"{apt()} source --download-only --tar-only {package}",
            "tar xf *.orig.tar.* -C files",
        )
    folder = cached(project.source, f"mkdir files && {get} && {unpack}")
    return next((folder / "files").glob(project.folder))


def environment(project, folder):
    tools = [cached(name, how) / "bin" for name, how in TOOLS.items() if name in project.install]
    return os.environ | {
        "PATH": os.pathsep.join([*map(str, tools), os.environ["PATH"]]),
        "XDG_STATE_HOME": str(folder / "state"),
        "LORELEYD_CAMPAIGN__LOCK_DIR": str(folder),
        "POETRY_VIRTUALENVS_PATH": str(folder / "virtualenvs"),
    }


def check_out(project, repo, env):
    shutil.copytree(download(project), repo)
    with (repo / ".gitignore").open("a") as ignored:  # which packages seldom carry
        ignored.write(f"\n{IGNORED}")
    git(repo, "init", "-q", "-b", "main")
    git(repo, "add", "-A")
    git(repo, "commit", "-qm", "Start")
    shell(project.install, repo, env)
    shell("git ls-files --others --exclude-standard '*lock*' | xargs -r git add", repo)
    git(repo, "commit", "--allow-empty", "-qm", "Lock")
    for name, text in project.own_files.items():
        (repo / name).write_text(text)


def write_agent(project, repo, script):
    file = repo / project.file
    text = file.read_text()
    if project.fault[0] not in text:
        raise Failed(f"{project.file} no longer holds {project.fault[0]!r}")
    edits = {"broken": text.replace(*project.fault), "harmless": f"{text}\n{project.comment}\n"}
    patches = {}
    for name, edited in edits.items():
        file.write_text(edited)
        patches[name] = shlex.quote(shell("git diff", repo))
    file.write_text(text)
    script.write_text(AGENT.format(file=project.file, **patches))
    script.chmod(0o755)


def try_project(project, folder):
    if missing := [program for program in project.needs if not shutil.which(program)]:
        raise Failed(f"{missing[0]} is not on PATH")
    repo, env = folder / project.name, environment(project, folder)
    loreleyd = f"{sys.executable} -P -m loreleyd"
    check_out(project, repo, env)
    write_agent(project, repo, folder / "agent.sh")

    said = shell(f"{loreleyd} init --bench {shlex.quote(project.bench)}", repo, env)
    (folder / "init.txt").write_text(said)
    if not re.search(r"(?m)^ok +evaluator .* seconds=", said):
        raise Failed(said)
    file = repo / "loreleyd.toml"
    agent = f"command = {json.dumps([str(folder / 'agent.sh')])}"
    # A script has no price, so a cap in dollars belongs to the agent that it replaces.
    text = re.sub(r"(?m)^max_cost_usd.*\n", "", file.read_text())
    file.write_text(re.sub(r"(?m)^backend = .*", agent, text))

    shell(f"{loreleyd} run --max-jobs 1", repo, env)
    [job] = json.loads(shell(f"{loreleyd} jobs list --json", repo, env))
    attempts = [each["failure_kind"] or each["outcome"] for each in job["attempts"]]
    if attempts != ["test", "passed"] or job["status"] != "succeeded":
        raise Failed(shell(f"{loreleyd} jobs show {job['id']}", repo, env))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only these projects")
    parser.add_argument("--fast", action="store_true", help="only the quickest few")
    parser.add_argument("--keep", action="store_true", help="leave their folders in place")
    options = parser.parse_args()
    if unknown := set(options.names) - {project.name for project in PROJECTS}:
        parser.error(f"no project is named {min(unknown)}")
    chosen = [p for p in PROJECTS if p.name in options.names] or PROJECTS
    chosen = [project for project in chosen if project.is_fast or not options.fast]
    failures = 0
    for project in chosen:
        folder, started = Path(tempfile.mkdtemp(prefix="real-project-")), time.monotonic()
        try:
            try_project(project, folder)
            result = "ok"
        except (Failed, subprocess.TimeoutExpired) as error:
            failures, result = failures + 1, f"FAILED: {error}"
        finally:
            if not options.keep:
                shutil.rmtree(folder, ignore_errors=True)
        seconds, place = time.monotonic() - started, f" in {folder}" if options.keep else ""
        print(f"{project.name} ({project.kind}), {seconds:.0f} s{place}: {result}", flush=True)
    print(f"{len(chosen) - failures} passed, {failures} failed")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
