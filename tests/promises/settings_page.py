"""Writes the manual's page of settings from the models that validate them."""

import json
import typing
from pathlib import Path

from loreleyd.settings.agent import AgentSettings, CallSettings
from loreleyd.settings.evaluator import EvaluatorSettings
from loreleyd.settings.load import models_in
from loreleyd.settings.root import Settings

PAGE = Path(__file__).parents[2] / "docs" / "settings.md"
OPENING = """\
# Settings

A campaign is one TOML file in UTF-8, of at most 1 MiB. Relative paths start at the file's folder,
but `setup` and `steps` run in a checkout. An unknown key is an error, and a choice may be in any
letter case.

A flag wins over the environment, and the environment over the file. Any key can be set as
`LORELEYD_SECTION__KEY`, with lists and tables as JSON: `LORELEYD_CAMPAIGN__MAX_JOBS=50`,
`LORELEYD_SCOPE__EDITABLE='["src/"]'`.

`config/` has worked examples.
"""
SHARED = {CallSettings: "agent", EvaluatorSettings: "evaluator"}


def default_of(field):
    """As TOML; empty if there is none, or if it depends on other things."""
    if field.is_required():
        return "" if "Default:" in (field.description or "") else "required"
    has_value = field.default not in (None, "", (), {}) and not models_in(field.annotation)
    return f"`{json.dumps(field.default)}`" if has_value else ""


def choices_of(annotation):
    if typing.get_origin(annotation) is typing.Literal:
        return list(typing.get_args(annotation))
    return [choice for inner in typing.get_args(annotation) for choice in choices_of(inner)]


def rows(model, prefix="", skipped=()):
    for name, field in model.model_fields.items():
        if name in skipped:
            continue
        meaning = " ".join((field.description or "").split())
        if not all(str(choice) in meaning for choice in choices_of(field.annotation)):
            meaning += f" Choices: {', '.join(f'`{c}`' for c in choices_of(field.annotation))}."
        yield f"| `{prefix}{name}` | {default_of(field)} | {meaning} |"
        origin = typing.get_origin(field.annotation)
        joint = {tuple: "[].", dict: ".NAME."}.get(origin, ".")
        for inner in set(models_in(field.annotation)) - SHARED.keys():
            inherited = CallSettings.model_fields if issubclass(inner, CallSettings) else ()
            yield from rows(inner, prefix + name + joint, inherited)


def section(name, annotation):
    [model] = models_in(annotation)
    yield f"\n## `[[{name}]]`\n" if typing.get_origin(annotation) is tuple else f"\n## `[{name}]`\n"
    skipped = ()
    for shared, owner in SHARED.items():
        if issubclass(model, shared) and name != owner:
            skipped = (AgentSettings if issubclass(model, AgentSettings) else shared).model_fields
            yield f"Takes the keys of `[{owner}]`, and these.\n"
    yield "| Key | Default | Meaning |\n|---|---|---|"
    yield from rows(model, skipped=skipped)


def page():
    fields = Settings.model_fields.items()
    lines = [line for name, field in fields for line in section(name, field.annotation)]
    return OPENING + "\n".join(lines) + "\n"
