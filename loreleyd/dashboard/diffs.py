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
    added: int  # these count the whole file, however much of it is shown
    removed: int
    html: Markup
    cut: bool


def head(patch: str, lines: int) -> Head:
    kept = "\n".join(patch[: lines * CHARACTERS_A_LINE].split("\n")[:lines])
    return Head(kept, cut=len(kept) < len(patch.rstrip("\n")))


def by_file(patch: str, lines: int) -> list[FileDiff]:
    """Every file is listed. They share the `lines`, so that a long one hides no other."""
    parts = re.split(r"^(?=diff --git )", printable(patch), flags=re.MULTILINE)
    texts = [_name_and_body(part) for part in parts if part.strip()]
    shown, left = {}, lines
    shortest_first = sorted(range(len(texts)), key=lambda index: _length(texts[index][1]))
    for done, index in enumerate(shortest_first):
        body, share = texts[index][1], left // (len(texts) - done)
        shown[index] = head(body, share)
        left -= min(share, _length(body))
    return [_file(name, body, shown[index]) for index, (name, body) in enumerate(texts)]


def _length(body: str) -> int:
    return max(body.count("\n"), len(body) // CHARACTERS_A_LINE) + 1


def _file(name: str, body: str, shown: Head) -> FileDiff:
    lines = body.split("\n")
    return FileDiff(
        name=name,
        added=sum(line.startswith("+") for line in lines),
        removed=sum(line.startswith("-") for line in lines),
        # A language's own lexer may take unbounded time over hostile text. This one cannot.
        html=Markup(highlight(shown.text, DiffLexer(), HtmlFormatter(nowrap=True))),
        cut=shown.cut,
    )


def _name_and_body(part: str) -> tuple[str, str]:
    header, *rest = re.split(r"^(?=@@ |GIT binary patch$)", part, maxsplit=1, flags=re.MULTILINE)
    body = "".join(rest)
    if body.startswith("GIT binary"):
        body = "A binary file.\n"
    notes = re.findall(r"^(?:new|deleted|old|rename|copy) .*\n", header, re.MULTILINE)
    return _name(header), "".join([*notes, body])


def _name(header: str) -> str:
    if renamed := re.findall(r"^rename (?:from|to) (.*)$", header, re.MULTILINE):
        return " → ".join(renamed)
    names = re.findall(r'^(?:\+\+\+|---) "?[ab]/(.*?)"?\t?$', header, re.MULTILINE)
    first = header.partition("\n")[0]
    return str(names[-1]) if names else first.rpartition(" b/")[2]
