"""Finds the files of a repository that a command runs, so that agents cannot rewrite them.

It reads the command line only: what those files run in turn is not followed.
"""

import posixpath
import re
import shlex
from collections.abc import Iterator, Sequence

_SHELLS = ("sh", "bash", "dash", "zsh", "ksh")
_INTERPRETER = re.compile(
    r"(?:python|pypy|node|ruby|perl|php|lua|luajit|julia|Rscript|tsx|ts-node|deno|bun)[\d.]*"
)
# Words that run the rest of the line, and those of their options that take a value.
_WRAPPERS = {
    "env": "-u --unset",
    "timeout": "-k -s --kill-after --signal",
    "nice": "-n",
    "time": "-f -o",
    "taskset": "",
    "stdbuf": "-i -o -e",
    "xvfb-run": "-s -n",
    "valgrind": "",
    "npx": "-p --package",
    "uv": "--with --python -p --extra --group --project --package",
    "poetry": "",
    "pipenv": "",
    "pdm": "",
    "conda": "-n -p --name --prefix",
    "micromamba": "-n -p --name --prefix",
    "coverage": "--source --rcfile",
    **dict.fromkeys(
        ("exec", "command", "if", "then", "else", "do", "while", "until", "!", "{"), ""
    ),
}
_WRAPPER_ARGUMENT = re.compile(r"run|-.*|\w+=.*|(?:0x[\da-f]+|[\d.,-]+[smhd]?)", re.DOTALL)
_MAKEFILES = ("GNUmakefile", "makefile", "Makefile")
_TASK_FILES = {
    **dict.fromkeys(("npm", "yarn", "pnpm"), ("package.json",)),
    "just": ("justfile", "Justfile", ".justfile"),
    "tox": ("tox.ini", "tox.toml"),
    "nox": ("noxfile.py",),
    "rake": ("Rakefile",),
}
_HYPERFINE_VALUES = re.compile(
    r"-[wmMrnuSD]|--(?:warmup|runs|m..-runs|command-name|time-unit|shell|style|sort|output|input"
    r"|export-[a-z]+|parameter-step-size)"
)
_DEEPEST = 16


def programs_of(argv: Sequence[str], cwd: str | None = None) -> list[str]:
    """Relative paths, which need not exist: `make` gives each name that a makefile may have."""
    paths = (posixpath.normpath(posixpath.join(cwd or "", p)) for p in paths_run_by(argv))
    return sorted({path for path in paths if path.split("/")[0] not in ("", ".", "..")})


def paths_run_by(argv: Sequence[str]) -> list[str]:
    """Those outside the repository too."""
    return [posixpath.normpath(path) for path in _programs(list(argv), 0)]


def _programs(words: list[str], depth: int) -> Iterator[str]:
    words = _after(words, re.compile(r"\w+=.*", re.DOTALL))
    if not words or depth > _DEEPEST:
        return
    program, *arguments = words
    name = posixpath.basename(program)
    if "/" in program:
        yield program
    if name in _WRAPPERS:
        rest = _after(arguments, _WRAPPER_ARGUMENT, _WRAPPERS[name].split())
        if name != "coverage" and not (rest and rest[0].endswith(".py")):
            yield from _programs(rest, depth + 1)
        elif "-m" not in arguments[: len(arguments) - len(rest)]:
            yield from rest[:1]
    elif name in (*_SHELLS, ".", "source"):
        rest = _after(arguments, re.compile(r"[-+].*|pipefail|errexit|nounset"))
        options = arguments[: len(arguments) - len(rest)]
        inline = any(re.fullmatch(r"-[a-z]+", option) and "c" in option for option in options)
        yield from _script(rest[0], depth) if inline and rest else rest[:1]
    elif _INTERPRETER.fullmatch(name):
        yield from _interpreted(arguments, depth)
    elif name in ("make", "gmake"):
        folder = posixpath.join("", *_values(arguments, "-C", "--directory"))
        files = _values(arguments, "-f", "--file") or _MAKEFILES
        yield from (posixpath.join(folder, file) for file in files)
    elif name == "hyperfine":
        for previous, word in zip(words, arguments, strict=False):
            if not (word.startswith("-") or _HYPERFINE_VALUES.fullmatch(previous)):
                yield from _script(word, depth)
    else:
        yield from _TASK_FILES.get(name, ())


def _interpreted(arguments: list[str], depth: int) -> Iterator[str]:
    rest = _after(arguments, re.compile(r"run|-(?![mce]$).*"), ("-W", "-X", "-r", "--require"))
    if rest[:1] == ["-m"] and len(rest) > 1:
        module = rest[1].replace(".", "/")
        yield from (f"{module}.py", f"{module}/__main__.py")
        yield from _programs(rest[1:], depth + 1)
    elif rest and not rest[0].startswith("-"):
        yield rest[0]


def _script(text: str, depth: int) -> Iterator[str]:
    lexer = shlex.shlex(text.replace("\\\n", ""), posix=True, punctuation_chars="();&|\n`")
    lexer.whitespace, lexer.whitespace_split, lexer.commenters = " \t\r", True, ""
    try:
        tokens = list(lexer)
    except ValueError:  # an open quote, which the shell will refuse too
        return
    folders = [""]  # one for each open parenthesis
    words: list[str] = []
    for token in [*tokens, ";"]:
        if token.strip("();&|\n`") or not token:
            words.append(token)
            continue
        if words[:1] == ["cd"]:
            folders[-1] = posixpath.join(folders[-1], words[-1])
        else:
            yield from (posixpath.join(folders[-1], path) for path in _programs(words, depth + 1))
        words = []
        for sign in token:
            if sign == "(":
                folders.append(folders[-1])
            elif sign == ")" and len(folders) > 1:
                folders.pop()


def _after(words: list[str], skipped: re.Pattern[str], with_value: Sequence[str] = ()) -> list[str]:
    index = 0
    while index < len(words) and skipped.fullmatch(words[index]):
        index += 2 if words[index] in with_value else 1
    return words[index:]


def _values(arguments: list[str], short: str, long: str) -> list[str]:
    values = []
    for previous, word in zip(["", *arguments], arguments, strict=False):
        if previous in (short, long):
            values.append(word)
        elif word.startswith(f"{long}="):
            values.append(word.partition("=")[2])
        elif word.startswith(short) and word != short:
            values.append(word.removeprefix(short))
    return values
