"""Small faults to put into source code of any language, to see whether its tests notice."""

import random
import re
from collections.abc import Iterator, Mapping

from pygments.lexers import find_lexer_class_for_filename

from loreleyd.domain.value import Value
from loreleyd.rules.test_files import text_of_tests

_OPPOSITES = {
    "==": "!=",
    "!=": "==",
    "===": "!==",
    "!==": "===",
    "&&": "||",
    "||": "&&",
    "<": ">=",
    ">": "<=",
    "<=": ">",
    ">=": "<",
    "+": "-",
    "-": "+",
    "+=": "-=",
    "-=": "+=",
}
# The spaces tell an operator from a sign, and from the brackets of a generic type.
_OPERATOR = re.compile(r"(?<=\S )[=!&|<>+-]{1,3}(?= )")
_NOT_CODE = ("Token.Comment", "Token.Literal.String")
_REDIRECTING = (".sh",)  # where < and > would open other files


class Mutation(Value):
    path: str
    offset: int
    line: int
    old: str

    def applied_to(self, text: str) -> str:
        return text[: self.offset] + _OPPOSITES[self.old] + text[self.offset + len(self.old) :]

    def __str__(self) -> str:
        return f"{self.path}:{self.line} ({self.old} to {_OPPOSITES[self.old]})"


def mutations(sources: Mapping[str, str], seed: str) -> list[Mutation]:
    """All of them, in an order in which any first few are a fair sample."""
    found = [each for path, text in sorted(sources.items()) for each in _in_file(path, text)]
    random.Random(seed).shuffle(found)
    return found


def _in_file(path: str, text: str) -> Iterator[Mutation]:
    lexer = find_lexer_class_for_filename(path)
    if lexer is None or path.endswith(_REDIRECTING):
        return
    text = text.removesuffix(text_of_tests(text, is_test_file=False))
    tokens = lexer().get_tokens_unprocessed(text)
    code = "".join(
        re.sub(r"[^\n]", "x", token) if str(kind).startswith(_NOT_CODE) else token
        for _, kind, token in tokens
    )
    for found in _OPERATOR.finditer(code):
        if found[0] in _OPPOSITES and text.startswith(found[0], found.start()):
            yield Mutation(path, found.start(), text.count("\n", 0, found.start()) + 1, found[0])
