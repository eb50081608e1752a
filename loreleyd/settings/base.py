"""What every section shares: strict keys, paths relative to the file, choices in any case."""

import os
import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationInfo


class Section(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        use_attribute_docstrings=True,
        defer_build=True,
    )


def beside_file(path: str | Path, info: ValidationInfo) -> Path:
    """Makes a path absolute without following links, which would lead out of a virtualenv."""
    folder = (info.context or {}).get("folder", ".")
    return Path(os.path.abspath(Path(folder, os.path.expanduser(path))))


def program_beside_file(program: str, info: ValidationInfo) -> str:
    """A bare name is left for PATH to find, as a shell would leave it."""
    return str(beside_file(program, info)) if "/" in program else program


def merged(lower: Mapping[str, Any], upper: Mapping[str, Any]) -> dict[str, Any]:
    """`upper` wins, key by key through nested tables."""
    tables = {
        key: merged(lower[key], value)
        for key, value in upper.items()
        if isinstance(value, Mapping) and isinstance(lower.get(key), Mapping)
    }
    return {**lower, **upper, **tables}


def _lowercase(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _split_words(value: object) -> object:
    if not isinstance(value, str):
        return value
    words = shlex.split(value)
    if {"&&", "||", "|", ">", "<", ";"} & set(words):
        raise ValueError('no shell runs this; for one, write ["sh", "-c", "..."]')
    return words


AnyCase = BeforeValidator(_lowercase)
FilePath = Annotated[Path, AfterValidator(beside_file)]
Seconds = Annotated[float, Field(gt=0)]
Argv = Annotated[tuple[str, ...], BeforeValidator(_split_words), Field(min_length=1)]
