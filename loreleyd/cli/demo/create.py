"""Lays out the demo: a small git repository, and a campaign file beside it."""

import json
import os
import re
import shutil
import string
import subprocess
import sys
from pathlib import Path

from loreleyd.domain.errors import CampaignError, UsageError

DEFAULT_JOBS = 20

_HERE = Path(__file__).parent
_MARKER = ".loreleyd-demo"


def create_demo(folder: Path, jobs: int) -> Path:
    """Returns the campaign file. In an earlier demo's folder, only the number of jobs changes."""
    campaign = folder / "loreleyd.toml"
    try:
        _claim(folder)
        if not (folder / "repo").exists():
            _create_repository(folder / "repo")
        if campaign.exists():
            text = _with_jobs(campaign, jobs)
        else:
            text = string.Template((_HERE / "loreleyd.toml.in").read_text("utf-8")).substitute(
                jobs=jobs, python=_quoted(sys.executable), agent=_quoted(_HERE / "agent.py")
            )
        unfinished = campaign.with_suffix(".new")
        unfinished.write_text(text, "utf-8")
        unfinished.replace(campaign)
    except (OSError, UnicodeError) as error:
        raise UsageError(f"Cannot set up the demo in {folder}: {error}") from error
    return campaign


def _claim(folder: Path) -> None:
    if (folder / _MARKER).exists():
        return
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.iterdir()):
        raise UsageError(f"{folder} is not empty and holds no demo. Name a new folder with --dir.")
    (folder / _MARKER).touch()


def _create_repository(repo: Path) -> None:
    unfinished = repo.with_suffix(".new")
    shutil.rmtree(unfinished, ignore_errors=True)
    # The suffix keeps the project's own checks away from code that is poor on purpose.
    for source in (_HERE / "project").rglob("*.in"):
        target = unfinished / source.relative_to(_HERE / "project").with_suffix("")
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
    _git(unfinished, "init", "--initial-branch=main")
    _git(unfinished, "add", ".")
    _git(unfinished, "commit", "--message=Add the toolbox, its tests and its benchmark")
    unfinished.rename(repo)


def _git(repo: Path, *arguments: str) -> None:
    """Without the user's configuration, which may ask for hooks or signing, or lack a name."""
    author = ("-c", "user.name=loreleyd demo", "-c", "user.email=demo@loreleyd.invalid")
    env = {"PATH": os.environ.get("PATH", os.defpath), "GIT_CONFIG_NOSYSTEM": "1"}
    try:
        subprocess.run(
            ["git", *author, *arguments], cwd=repo, env=env, check=True, capture_output=True
        )
    except FileNotFoundError as error:
        raise CampaignError("The demo needs git, which is not on PATH.") from error
    except subprocess.CalledProcessError as error:
        said = error.stderr.decode(errors="replace").strip()
        raise CampaignError(f"git could not create the demo's repository: {said}") from error


def _with_jobs(campaign: Path, jobs: int) -> str:
    text = campaign.read_text("utf-8-sig")
    text, found = re.subn(r"(?m)^([ \t]*max_jobs[ \t]*=[ \t]*)[\d_]+", rf"\g<1>{jobs}", text)
    if not found:
        raise UsageError(f"{campaign} no longer sets max_jobs. Run it with `loreleyd run`.")
    return text


def _quoted(path: str | Path) -> str:
    return json.dumps(str(path), ensure_ascii=False)  # a JSON string is a TOML string too
