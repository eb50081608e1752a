"""Writes the campaign file, and says what is left for the user to do."""

import contextlib
import json
import os
import re
import shlex
import shutil
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import jinja2

from loreleyd.agents.agent import BACKENDS
from loreleyd.cli.init.draft import Draft, command_of
from loreleyd.cli.init.folder import folder_at
from loreleyd.cli.init.survey import NO_TESTS, survey
from loreleyd.domain.errors import CampaignError, UsageError
from loreleyd.settings.agent import Backend, CallSettings
from loreleyd.settings.load import load_settings, read_text
from loreleyd.settings.root import Settings

DEFAULT_GOAL = "Make the code faster without changing what it does."

# Without these, a campaign that has begun would be a new one, or could spend more.
_KEPT_KEYS = ("name", "state_dir", "max_cost_usd", "max_tokens", "max_hours")
# Those that need no model named come first.
_CLIS: tuple[Backend, ...] = ("claude", "codex", "gemini", "opencode", "kilo")
_GOOD_WORKLOAD = (
    "There is no benchmark. Name one with `loreleyd init --force --bench COMMAND`. A good one runs"
    " the code that you care about on real input, for 1 to 10 s, and prints its result."
)


@dataclass(frozen=True)
class Starter:
    file: Path
    draft: Draft
    goal: str
    kept: Mapping[str, object]  # of the file that it replaces
    backend: Backend | None
    agent_problem: str | None

    def save(self) -> Settings:
        text = _template().render(
            draft=self.draft,
            goal=self.goal,
            kept=self.kept,
            repo=os.path.relpath(self.draft.package.top, self.file.absolute().parent.resolve()),
            backend=self.backend,
        )
        try:
            self.file.write_text(text, encoding="utf-8", errors="replace")
        except OSError as error:
            raise CampaignError(f"{self.file} cannot be written: {error.strerror}") from None
        return load_settings(self.file)

    @property
    def has_tests(self) -> bool:
        return self.draft.steps[-1].command != (NO_TESTS,)

    def facts(self) -> list[tuple[str, str]]:
        draft = self.draft
        place = f", in {draft.package.name}" if draft.package.name else ""
        return [
            ("Project", draft.kind + place),
            ("Agent", self.backend or "none found"),
            *([("Setup", command_of(draft.setup))] if draft.setup else []),
            *((step.kind.capitalize(), command_of(step.command)) for step in draft.all_steps),
            *([("Profile", command_of(draft.profile))] if draft.profile else []),
            ("Editable", " ".join(draft.editable) or "everything that is not protected"),
            ("Protected", " ".join(draft.protected) or "nothing yet"),
        ]

    def advice(self) -> list[str]:
        lines = ["Say what the agents are to achieve: campaign.goal."] * (self.goal == DEFAULT_GOAL)
        if self.backend is None:
            lines.append(f"No agent is on PATH ({', '.join(_CLIS)}). Install one, or see [agent].")
        elif self.agent_problem:
            lines.append(f"{self.agent_problem}.")
        if not self.has_tests:
            lines.append(f"No test command was found. Put yours in place of {NO_TESTS}.")
        lines += self.draft.advice
        if self.draft.benchmark is None:
            lines.append(_GOOD_WORKLOAD)
            if self.has_tests:
                tests = shlex.quote(command_of(self.draft.steps[-1].command))
                lines.append(
                    f"Or time the test suite itself: loreleyd init --force --bench {tests}"
                )
            lines.append("If the goal is to make failing tests pass, uncomment require_baseline.")
        return lines


async def create_starter(
    file: Path, goal: str | None = None, bench: str | None = None, *, force: bool = False
) -> Starter:
    if os.path.lexists(file) and not force:
        raise UsageError(f"{file} exists already; `loreleyd init --force` replaces it")
    draft = await survey(await folder_at(file.absolute().parent), bench)
    installed = [name for name in _CLIS if shutil.which(BACKENDS[name].program)]
    problems = {name: BACKENDS[name](CallSettings(backend=name)).problem() for name in installed}
    backend = min(installed, key=lambda name: problems[name] is not None, default=None)
    earlier = _earlier_value(file, "goal")
    goal = (goal or "").strip() or (isinstance(earlier, str) and earlier.strip()) or DEFAULT_GOAL
    kept = {key: value for key in _KEPT_KEYS if (value := _earlier_value(file, key)) is not None}
    starter = Starter(file, draft, goal, kept, backend, backend and problems[backend])
    starter.save()
    return starter


def _earlier_value(file: Path, key: str) -> object:
    """Under `[campaign]`. The file may be replaced for the very reason that the rest is broken."""
    try:
        text = read_text(file)
    except UsageError:
        return None
    first_table = re.split(r"(?m)^\s*\[(?!\s*campaign\s*\])", text)[0]
    value = r"""(?:\"{3}.*?\"{3}|'{3}.*?'{3}|[^\r\n]*)"""
    alone = re.search(rf"(?ms)^\s*{key}\s*=\s*{value}", text if key == "goal" else first_table)
    for source in (text, f"[campaign]\n{alone[0] if alone else ''}"):
        with contextlib.suppress(ValueError, RecursionError):
            match tomllib.loads(source):
                case {"campaign": dict(campaign)} if isinstance(
                    campaign.get(key), str | int | float
                ):
                    return campaign[key]
    return None


def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["toml"] = _toml
    return environment.get_template("loreleyd.toml.j2")


def _toml(value: object) -> str:
    """JSON's strings and lists are TOML's too, but for one control character."""
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{key} = {_toml(each)}" for key, each in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
