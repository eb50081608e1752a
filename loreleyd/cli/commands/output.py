"""The two forms of an answer: JSON for scripts, or something for people."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from rich.console import RenderableType

T = TypeVar("T")


def print_list(
    items: Sequence[T], as_json: bool, table: "Callable[[Sequence[T]], RenderableType]", empty: str
) -> None:
    from loreleyd.cli.terminal.text import show
    from loreleyd.text.words import print_json

    if as_json:
        print_json(items)
    elif items:
        show([table(items)])
    else:
        print(empty)


def print_answer(value: object, as_json: bool, words: str) -> None:
    from loreleyd.text.words import one_line, print_json

    if as_json:
        print_json(value)
    else:
        print(one_line(words))
