"""[rework]"""

from typing import Annotated, Literal

from pydantic import BeforeValidator, NonNegativeFloat, NonNegativeInt

from loreleyd.settings.base import Section


def _kind(value: object) -> object:
    return value.strip().lower().removesuffix("_failed") if isinstance(value, str) else value


def _comma_list(value: object) -> object:
    return [kind for kind in value.split(",") if kind.strip()] if isinstance(value, str) else value


FailureKind = Annotated[
    Literal[
        "compile",
        "typecheck",
        "lint",
        "test",
        "validation",
        "benchmark",
        "other",
        "scope",
        "no_change",
        "no_gain",
    ],
    BeforeValidator(_kind),
]


class ReworkSettings(Section):
    enabled: bool = True
    """Whether failures go back to the agent."""
    max_attempts: NonNegativeInt = 1
    """Extra coding passes after failed evaluations."""
    failure_kinds: Annotated[tuple[FailureKind, ...], BeforeValidator(_comma_list)] = (
        "compile",
        "typecheck",
        "lint",
        "test",
        "validation",
    )
    """Which failures are reworked."""
    max_seconds: NonNegativeFloat = 1800
    """One deadline over all rework, from the first reworkable failure. 0 turns rework off."""
