"""Which of a change's edits can be tried without, and which of them go only together.

Tests cannot show that an edit is needless: one that empties a new cache may gain nothing, and
break no test when it is left out. So edits that use the same new name are one piece.
"""

import functools
import re
from collections.abc import Sequence

from pygments.lexers import find_lexer_class_for_filename

from loreleyd.domain.edit import EditedFile
from loreleyd.domain.value import Value
from loreleyd.rules.test_files import TEST_PATTERNS, matching, text_of_tests

_DOCUMENTS = ("docs/", "doc/", "*.md", "*.rst", "*.adoc", "README*", "CHANGE*", "NEWS*")
_REMARK = re.compile(r"Token\.(Comment\.(?!Preproc)|Literal\.String\.Doc\.)")

Place = tuple[str, int | None]  # a file's path, and one of its hunks or else all of it


class Piece(Value):
    places: frozenset[Place]
    new_names: frozenset[str] = frozenset()


def pieces_of(files: Sequence[EditedFile]) -> list[Piece]:
    """Documentation, comments and tests are in none, and so stay as long as the change does."""
    spared = matching((*_DOCUMENTS, *TEST_PATTERNS), [file.path for file in files])
    known = {name for file in files for name in _names(file.path, file.old)}
    pieces: list[Piece] = []
    for file in files:
        for hunk in () if file.path in spared else _hunks_of_code(file):
            added = file.new if hunk is None else file.hunks[hunk].text
            piece = Piece(frozenset({(file.path, hunk)}), _names(file.path, added) - known)
            related = [piece, *(each for each in pieces if each.new_names & piece.new_names)]
            joined = Piece(
                frozenset().union(*(each.places for each in related)),
                frozenset().union(*(each.new_names for each in related)),
            )
            pieces = [*(each for each in pieces if each not in related), joined]
    return pieces


def _hunks_of_code(file: EditedFile) -> list[int | None]:
    if not file.hunks:
        return [None]

    def does_something(hunk: int) -> bool:
        without = file.without({hunk})
        tests = (text_of_tests(_text(each), is_test_file=False) for each in (without, file.new))
        return _code(file.path, without) != _code(file.path, file.new) and len(set(tests)) == 1

    return [hunk for hunk in range(len(file.hunks)) if does_something(hunk)]


def _names(path: str, content: bytes) -> frozenset[str]:
    return frozenset(word for is_name, word in _code(path, content) if is_name)


@functools.lru_cache(maxsize=4)
def _code(path: str, content: bytes) -> list[tuple[bool, str]]:
    """Its words without comments and docstrings, each with whether it is a name."""
    lexer = find_lexer_class_for_filename(path)
    if lexer is None:
        return [(False, _text(content))]
    tokens = ((f"{kind}.", word.strip()) for kind, word in lexer().get_tokens(_text(content)))
    return [
        (kind.startswith("Token.Name.") and ".Builtin." not in kind, word)
        for kind, word in tokens
        if word and not _REMARK.match(kind)
    ]


def _text(content: bytes) -> str:
    return content.decode(errors="replace")
