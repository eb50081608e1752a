"""Writes the campaign file."""

import json
import os
import shlex
import shutil
from collections.abc import Sequence
from pathlib import Path

import jinja2

from loreleyd.agents.agent import BACKENDS
from loreleyd.cli.init.survey import survey
from loreleyd.domain.errors import CampaignError, UsageError
from loreleyd.git.command import Git, complaint, split_paths
from loreleyd.settings.agent import Backend, CallSettings

DEFAULT_GOAL = "Make the code faster without changing what it does."

# Those that need no model named come first.
_CLIS: tuple[Backend, ...] = ("claude", "codex", "gemini", "opencode", "kilo")


async def create_starter(file: Path, goal: str | None, *, force: bool) -> list[str]:
    """Returns what to tell the user: what was found, and what is left for them to do."""
    if os.path.lexists(file) and not force:
        raise UsageError(f"{file} exists already; `loreleyd init --force` replaces it")
    top, files = await _repository_at(file.absolute().parent)
    found = await survey(top, files)
    installed = [name for name in _CLIS if shutil.which(BACKENDS[name].program)]
    problems = {name: BACKENDS[name](CallSettings(backend=name)).problem() for name in installed}
    backend = min(installed, key=lambda name: problems[name] is not None, default=None)
    goal = (goal or "").strip()

    text = _template().render(
        found=found,
        goal=goal or DEFAULT_GOAL,
        repo=os.path.relpath(top, file.absolute().parent),
        backend=backend,
    )
    try:
        file.write_text(text, encoding="utf-8", errors="replace")
    except OSError as error:
        raise CampaignError(f"{file} cannot be written: {error.strerror}") from None

    to_do = [] if goal else ["Say what the agents are to achieve: campaign.goal."]
    if backend is None:
        to_do.append(f"No agent is on PATH ({', '.join(_CLIS)}). Install one, or see [agent].")
    elif problem := problems[backend]:
        to_do.append(f"{problem}.")
    to_do += found.advice
    if found.metric is None:
        to_do += [
            "Commit a bench.py or bench.sh that prints a line such as `METRIC seconds=1.25`, and"
            " run `loreleyd init --force`. Or uncomment the objective and the benchmark step.",
            "If the goal is to make failing tests pass, uncomment require_baseline instead.",
        ]
    return [
        f"Wrote {file}.",
        f"  Project    {found.kind}",
        f"  Agent      {backend or 'none found'}",
        *(f"  {step.kind.capitalize():<11}{shlex.join(step.command)}" for step in found.steps),
        f"  Editable   {' '.join(found.editable) or 'everything that is not protected'}",
        f"  Protected  {' '.join(found.protected) or 'nothing yet'}",
        "",
        "Next:",
        *(f"  - {line}" for line in to_do),
        "  - Run `loreleyd doctor`, which spends nothing, and then `loreleyd run`.",
    ]


async def _repository_at(folder: Path) -> tuple[Path, list[str]]:
    git = Git.as_user(folder)
    place = await git.attempt("rev-parse", "--show-toplevel")
    if not place.ok and b"not a git repository" not in place.stderr:
        raise UsageError(f"git cannot be used in {folder}: {complaint(place)}")
    listing = await git.attempt("ls-tree", "-r", "-z", "--name-only", "--full-tree", "HEAD")
    if not listing.ok:
        lack, start = (
            ("has no commit", "") if place.ok else ("is no git repository", "git init && ")
        )
        raise UsageError(
            f"{folder} {lack}, and a campaign starts from a commit. Make one with:"
            f" {start}git add -A && git commit -m Start"
        )
    return Path(os.fsdecode(place.stdout.removesuffix(b"\n"))), split_paths(listing.stdout)


def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["toml"] = _toml
    return environment.get_template("loreleyd.toml.j2")


def _toml(value: str | Sequence[str]) -> str:
    """JSON's strings and lists are TOML's too, but for one control character."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
