"""A patch, file by file and coloured."""

import re
from typing import NamedTuple

from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.diff import DiffLexer

from loreleyd.text.sanitize import printable

CHARACTERS_A_LINE = 60  # allowed on average, so that a few huge lines are cut too


class Head(NamedTuple):
    text: str
    cut: bool


class FileDiff(NamedTuple):
    name: str
    added: int
    removed: int
    html: Markup


def head(patch: str, lines: int) -> Head:
    kept = "\n".join(patch[: lines * CHARACTERS_A_LINE].split("\n")[:lines])
    return Head(kept, cut=len(kept) < len(patch.rstrip("\n")))


def by_file(patch: str) -> list[FileDiff]:
    parts = re.split(r"^(?=diff --git )", printable(patch), flags=re.MULTILINE)
    return [_file(part) for part in parts if part.strip()]


def _file(part: str) -> FileDiff:
    header, *rest = re.split(r"^(?=@@ |GIT binary patch$)", part, maxsplit=1, flags=re.MULTILINE)
    body = "".join(rest)
    if body.startswith("GIT binary"):
        body = "A binary file.\n"
    notes = re.findall(r"^(?:new|deleted|old|rename|copy) .*\n", header, re.MULTILINE)
    lines = body.split("\n")
    return FileDiff(
        name=_name(header),
        added=sum(line.startswith("+") for line in lines),
        removed=sum(line.startswith("-") for line in lines),
        # A language's own lexer may take unbounded time over hostile text. This one cannot.
        html=Markup(highlight("".join([*notes, body]), DiffLexer(), HtmlFormatter(nowrap=True))),
    )


def _name(header: str) -> str:
    names = re.findall(r'^(?:\+\+\+|---) "?[ab]/(.*?)"?\t?$', header, re.MULTILINE)
    first = header.partition("\n")[0]
    return str(names[-1]) if names else first.rpartition(" b/")[2]
