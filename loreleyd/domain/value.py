"""The base of every value that is handed on or stored."""

from typing import dataclass_transform

import msgspec

Metrics = dict[str, float]


@dataclass_transform(frozen_default=True)
class Value(msgspec.Struct, frozen=True):
    """Subclasses are frozen too; the decorator tells the type checker so."""
