"""Building blocks. Each takes plain strings, drops their escapes and reads no markup in them."""

import re
import sys
from collections.abc import Iterable, Sequence

from rich.console import Console, RenderableType
from rich.table import Column, Table
from rich.text import Text

from loreleyd.text.sanitize import printable

_COLOURS = {
    "green": ("running", "succeeded", "passed", "improved", "active", "member", "ok"),
    "yellow": ("paused", "draining", "queued", "cancelled", "quarantined", "no_evidence"),
    "red": ("failed", "regressed", "discarded", "candidate_failed"),
}
_COLOUR_OF = {word: colour for colour, words in _COLOURS.items() for word in words}
_DIFF_STYLES = {"+": "green", "-": "red", "@": "cyan", "d": "bold"}
_BINARY_PATCH = re.compile(r"^GIT binary patch\n(?:(?!diff --git ).*\n?)*+", re.MULTILINE)

Cell = str | Text


def console() -> Console:
    """A pipe or a file has no edge to cut lines at."""
    width = None if sys.stdout.isatty() else 4096
    return Console(markup=False, emoji=False, highlight=False, width=width)


def show(parts: Iterable[RenderableType]) -> None:
    """Lines are left for the terminal to wrap, so that a command or a diff can be copied whole."""
    screen = console()
    for part in parts:
        if isinstance(part, Text):
            screen.print(part, soft_wrap=True)
        elif screen.is_terminal:
            screen.print(part)
        else:
            for line in screen.render_lines(part, pad=False):
                print("".join(segment.text for segment in line).rstrip())


def plain(text: Cell, style: str = "") -> Text:
    return text if isinstance(text, Text) else Text(printable(text), style)


def state(word: str) -> Text:
    return plain(word, _COLOUR_OF.get(word, ""))


def block(text: str, *, diff: bool = False, indent: int = 4) -> Text:
    """Indented, so that nothing in it can pass for one of our own lines."""
    if diff:
        text = _BINARY_PATCH.sub("A binary file.\n", text)
    lines = printable(text).strip("\n").split("\n")
    styles = _DIFF_STYLES if diff else {}
    return Text("\n").join(Text(" " * indent + line, styles.get(line[:1], "")) for line in lines)


def facts(rows: Iterable[tuple[str, Cell | None]]) -> Table:
    """Labels and values. A row whose value is None or empty is left out."""
    grid = Table.grid(Column(style="dim", no_wrap=True), Column(overflow="fold"), padding=(0, 2))
    for label, value in rows:
        if value:
            grid.add_row(plain(label), plain(value))
    return grid


def table(headers: Sequence[str], rows: Iterable[Sequence[Cell]]) -> Table:
    """On a narrow screen the last column wraps, and the others keep their width."""
    grid = Table(box=None, pad_edge=False, header_style="dim")
    for position, header in enumerate(headers, start=1):
        grid.add_column(header.upper(), no_wrap=position < len(headers), overflow="fold")
    for row in rows:
        grid.add_row(*map(plain, row))
    return grid
