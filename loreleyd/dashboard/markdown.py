"""Keeps untrusted text as text in Markdown: no markup, no link, no image, and nobody mentioned."""

import re

from loreleyd.text.sanitize import printable

# Forges find mentions and links even in escaped text, but never in code.
_PLAIN_WORD = re.compile(r"""[("']*[^\W_]+(?:[-_'.,][^\W_]+)*(?:\(\))?[)"'.,;:!?%]*""")
_LINKED_ANYWAY = re.compile(r"www\.|gh-\d|^\d+[.)]$", re.IGNORECASE)


def prose(text: str) -> str:
    """One line. Runs of words that could mean something to Markdown become code."""
    parts: list[str] = []
    risky: list[str] = []
    for word in printable(text).split():
        if _PLAIN_WORD.fullmatch(word) and not _LINKED_ANYWAY.search(word):
            parts += [code(" ".join(risky)), word] if risky else [word]
            risky = []
        else:
            risky.append(word)
    return " ".join([*parts, code(" ".join(risky))] if risky else parts)


def cell(text: str) -> str:
    return prose(text).replace("|", "\\|")


def code(text: str) -> str:
    line = " ".join(printable(text).split())
    ticks = _longer_than_any(line, at_least=1)
    padding = " " if "`" in line else ""
    return f"{ticks}{padding}{line}{padding}{ticks}"


def fenced(text: str, language: str) -> str:
    text = printable(text).removesuffix("\n")
    fence = _longer_than_any(text, at_least=3)
    return f"{fence}{language}\n{text}\n{fence}"


def _longer_than_any(text: str, at_least: int) -> str:
    return "`" * max([at_least, *(len(run) + 1 for run in re.findall("`+", text))])
