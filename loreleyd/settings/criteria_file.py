"""Reads the criteria that come with a submitted job."""

import json
import re
import tomllib
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from loreleyd.domain.errors import UsageError
from loreleyd.settings.base import Section
from loreleyd.settings.judge import Criteria, CriterionSettings
from loreleyd.settings.load import explain, read_text

_LOOKS_LIKE_JSON = re.compile(r"\s*(\{|\[\s*[{\]])")


class _CriteriaFile(Section):
    criteria: Criteria


def load_criteria(path: Path) -> tuple[CriterionSettings, ...]:
    """Reads a JSON list, or `criteria` from TOML or JSON, at the top or under `judge`."""
    document = _parse(path)
    if isinstance(document, dict) and isinstance(document.get("judge"), dict):
        document = document["judge"]
    listed = document.get("criteria") if isinstance(document, dict) else document
    if not listed:
        raise UsageError(f"{path}: no criteria; expected [[criteria]] tables, or a JSON list")
    try:
        return _CriteriaFile.model_validate({"criteria": listed}).criteria
    except ValidationError as error:
        raise UsageError(f"{path}: {explain(error, _CriteriaFile)}") from None


def _parse(path: Path) -> Any:
    text = read_text(path)
    is_json = _LOOKS_LIKE_JSON.match(text) or path.suffix.lower() == ".json"
    try:
        return json.loads(text) if is_json else tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path}: not valid {'JSON' if is_json else 'TOML'}: {error}") from None
