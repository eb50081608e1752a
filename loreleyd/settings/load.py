"""Reads a campaign file and the environment, and words every mistake as file, key and cause."""

import contextlib
import difflib
import json
import os
import tomllib
import typing
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from loreleyd.domain.errors import UsageError
from loreleyd.settings import marks
from loreleyd.settings.base import merged
from loreleyd.settings.marks import Mark
from loreleyd.settings.places import default_name
from loreleyd.settings.root import Settings

FILE_LIMIT = 1024 * 1024
PREFIX = "LORELEYD_"
REWORK_PREFIX = "WORKER_EVALUATOR_REWORK_"


def load_settings(file: Path) -> Settings:
    """A project that has moved keeps the name and the state folder that its mark gives."""
    file = Path(os.path.abspath(file))
    values = merged(read_toml(file), _from_environment())
    settings = make_settings(values, file)
    found = marks.own_marks(settings.project)
    mark = next((each for each in found if each.name == settings.campaign.name), None)
    if mark is None and not settings.is_named:
        ours = (each for each in found if each.file_in(settings.project) == settings.real_file)
        mark = next((each for each in ours if not each.is_named), None)
    return make_settings(values, file, mark) if mark else settings


def make_settings(values: Mapping[str, Any], file: Path, mark: Mark | None = None) -> Settings:
    """Validates `values` as though `file` held them. The file need not exist."""
    campaign = values.get("campaign")
    context = {
        "folder": file.parent,
        "file": file,
        "is_named": isinstance(campaign, Mapping) and "name" in campaign,
        "state_folder": mark.state_folder if mark else None,
    }
    name = mark.name if mark else default_name(file.parent)
    try:
        return Settings.model_validate(
            merged({"campaign": {"name": name}}, values), context=context
        )
    except ValidationError as error:
        raise UsageError(f"{file}: {explain(error, Settings)}") from None


def read_toml(file: Path) -> dict[str, Any]:
    text = read_text(file, if_missing="does not exist; `loreleyd init` writes one")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{file}: not valid TOML: {error}") from None


def read_text(file: Path, if_missing: str = "does not exist") -> str:
    try:
        with file.open("rb") as opened:
            content = opened.read(FILE_LIMIT + 1)
        if len(content) > FILE_LIMIT:
            raise UsageError(f"{file}: larger than 1 MiB")
        return content.decode("utf-8-sig")
    except FileNotFoundError:
        raise UsageError(f"{file}: {if_missing}") from None
    except OSError as error:
        raise UsageError(f"{file}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise UsageError(f"{file}: not UTF-8 text; save it as UTF-8") from None


def explain(error: ValidationError, model: type[BaseModel]) -> str:
    """The first mistake. An unknown key goes first, since a typo also makes a key go missing."""
    first = min(error.errors(), key=lambda mistake: mistake["type"] != "extra_forbidden")
    place = first["loc"]
    key = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in place)[1:]
    cause = first["msg"].removeprefix("Value error, ")
    if first["type"] == "extra_forbidden":
        cause = f"unknown key; the nearest known one is {_nearest_key(model, place)}"
    elif first["type"] == "missing":
        cause = "required"
    elif first["type"] in ("tuple_type", "list_type"):
        cause = "should be a list, as in [...] or [[...]]"
    elif first["type"] == "model_type":
        cause = "should be a table of keys"
    return f"{key}: {cause}" if key else cause


def known_keys(model: type[BaseModel], prefix: str = "") -> list[str]:
    keys = []
    for name, field in model.model_fields.items():
        keys.append(prefix + name)
        for inner in models_in(field.annotation):
            keys += known_keys(inner, f"{prefix}{name}.")
    return keys


def models_in(annotation: object) -> list[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return [annotation]
    return [model for argument in typing.get_args(annotation) for model in models_in(argument)]


def _nearest_key(model: type[BaseModel], place: Sequence[int | str]) -> str:
    parts = [part.lower()[:80] for part in place if isinstance(part, str)]
    keys = known_keys(model)
    misplaced = [key for key in keys if key.rpartition(".")[2] == parts[-1]]
    return difflib.get_close_matches(".".join(parts), misplaced or keys, n=1, cutoff=0)[0]


def _from_environment() -> dict[str, Any]:
    rework = {
        key: value
        for key in ("enabled", "max_attempts", "failure_kinds", "max_seconds")
        if (value := os.environ.get(REWORK_PREFIX + key.upper())) is not None
    }
    values: dict[str, Any] = {"rework": rework}
    for variable, text in os.environ.items():
        if variable.startswith(PREFIX) and ("__" in variable or variable == f"{PREFIX}OBJECTIVES"):
            values = merged(values, _nested(variable, text))
    return values


def _nested(variable: str, text: str) -> dict[str, Any]:
    """Lists and tables are written as JSON; anything else is left to validation."""
    parts = variable.removeprefix(PREFIX).split("__")
    # What follows `env` is the name of a variable, whose case matters.
    keys = [
        part if before == "ENV" else part.lower()
        for before, part in zip(["", *parts], parts, strict=False)
    ]
    if ".".join(keys) not in known_keys(Settings) and "ENV" not in parts[:-1]:
        nearest = _nearest_key(Settings, keys).upper().replace(".", "__")
        raise UsageError(f"{variable}: unknown key; the nearest known one is {PREFIX}{nearest}")
    value: Any = text
    if text.startswith(("[", "{")):
        with contextlib.suppress(ValueError, RecursionError):
            value = json.loads(text)
    for key in reversed(keys):
        value = {key: value}
    return dict(value)
