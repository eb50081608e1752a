"""The demo's agent. It is no language model: it rewrites Python by a few patterns, at random.

A pattern goes by the code's shape alone, so many of its rewrites are wrong, and the agent never
runs the code. When its prompt names failing tests, it takes back its rewrites of the functions
that those tests are named after.

This is a script for the `command` backend, in one file and on the standard library alone.
"""

import ast
import json
import os
import random
import re
import subprocess
import sys
import textwrap
from ast import unparse
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

REWRITES_PER_JOB = 2

Edit = tuple[str, ast.stmt, str]  # what it does, the statement that it replaces, and with what


class Rewrite(NamedTuple):
    path: str
    function: str
    what: str
    before: str  # the function's whole text
    after: str

    @property
    def title(self) -> str:
        return f"{self.function}: {self.what}"


# Patterns


def stop_early(loop: ast.For) -> Iterator[Edit]:
    match loop.body[-1]:
        case ast.If(body=[*_, last], orelse=[]) if not isinstance(last, ast.Break | ast.Return):
            yield "leave the loop at the first match", last, f"{unparse(last)}\nbreak"


def hoist(loop: ast.For) -> Iterator[Edit]:
    for statement in loop.body:
        if isinstance(statement, ast.Assign) and len(loop.body) > 1:
            rest = "\n".join(unparse(other) for other in loop.body if other is not statement)
            code = f"{unparse(statement)}\n{_header(loop)}:\n{textwrap.indent(rest, '    ')}"
            yield f"compute {unparse(statement.targets[0])} once, before the loop", loop, code


def shorten_range(loop: ast.For) -> Iterator[Edit]:
    match loop.iter:
        case ast.Call(ast.Name("range"), [start, stop]):
            whole = re.sub(r"(?: // 2)? \+ 1$", "", unparse(stop))
            ends = {"halfway": f"{whole} // 2", "at the square root": f"int({whole} ** 0.5)"}
            for where, end in ends.items():
                if "**" not in whole and f"{end} + 1" != unparse(stop):
                    shorter = f"range({unparse(start)}, {end} + 1)"
                    yield f"stop the loop {where}", loop, _over(loop, shorter)


def start_after_outer(loop: ast.For) -> Iterator[Edit]:
    match loop.body:
        case [ast.For(iter=ast.Call(ast.Name("range"), [stop])) as inner]:
            later = f"range({unparse(loop.target)} + 1, {unparse(stop)})"
            yield "start the inner loop after the outer index", inner, _over(inner, later)


def use_generator(loop: ast.For) -> Iterator[Edit]:
    body, clauses = loop.body, _header(loop)
    match body:
        case [ast.If(test, inside, [])]:
            body, clauses = inside, f"{clauses} if {unparse(test)}"
    match body:
        case [ast.AugAssign(total, ast.Add(), term)]:
            code = f"{unparse(total)} += sum({unparse(term)} {clauses})"
            yield "replace the loop with sum()", loop, code
        case [ast.Expr(ast.Call(ast.Attribute(items, "append"), [item]))]:
            code = f"{unparse(items)} += [{unparse(item)} {clauses}]"
            yield "replace the loop with a comprehension", loop, code


def edits_of(function: ast.FunctionDef) -> Iterator[Edit]:
    for loop in (node for node in ast.walk(function) if isinstance(node, ast.For)):
        for pattern in (stop_early, hoist, shorten_range, start_after_outer, use_generator):
            yield from pattern(loop)
    if not function.decorator_list:
        yield "cache its results", function, f"@functools.cache\n{unparse(function)}"
    match function.body:
        case [ast.If(orelse=[]) as guard, _, *_]:
            yield "drop the special case", guard, ""


def _header(loop: ast.For, iterable: str | None = None) -> str:
    return f"for {unparse(loop.target)} in {iterable or unparse(loop.iter)}"


def _over(loop: ast.For, iterable: str) -> str:
    return unparse(loop).replace(_header(loop), _header(loop, iterable), 1)


# Files


def committed_sources() -> dict[str, str]:
    def git(*arguments: str) -> str:
        return subprocess.check_output(["git", *arguments], encoding="utf-8")

    paths = git("ls-tree", "-z", "--name-only", "HEAD", "toolbox/").split("\0")
    return {path: git("show", f"HEAD:{path}") for path in paths if path.endswith(".py")}


def rewrites_of(sources: dict[str, str]) -> Iterator[Rewrite]:
    for path, source in sources.items():
        lines = source.splitlines(keepends=True)
        for function in ast.parse(source).body:
            if isinstance(function, ast.FunctionDef):
                start = function.lineno - len(function.decorator_list) - 1
                end = function.end_lineno
                before = "".join(lines[start:end])
                for what, old, code in edits_of(function):
                    new = textwrap.indent(code + "\n", " " * old.col_offset) if code else ""
                    after = [*lines[start : old.lineno - 1], new, *lines[old.end_lineno : end]]
                    yield Rewrite(path, function.name, what, before, "".join(after))


def rewritten(sources: dict[str, str], rewrites: list[Rewrite]) -> dict[str, str]:
    sources = dict(sources)
    for rewrite in rewrites:
        source = sources[rewrite.path].replace(rewrite.before, rewrite.after)
        if "functools." in source and "import functools" not in source:
            source = source.replace("\n\n\n", "\n\nimport functools\n\n\n", 1)
        sources[rewrite.path] = source
    return sources


# Decisions


def choose(options: list[Rewrite], count: int, prompt: str, dice: random.Random) -> list[Rewrite]:
    """In different functions, and if possible none that the prompt says was or is being tried."""
    tried = "".join(re.findall(r"(?ms)^## (?:Already|Being) tried.*?(?=^## )", prompt))
    chosen: dict[str, Rewrite] = {}
    for rewrite in sorted(options, key=lambda option: (option.title in tried, dice.random())):
        chosen.setdefault(rewrite.function, rewrite)
    return list(chosen.values())[:count]


def mend(options: list[Rewrite], prompt: str, dice: random.Random) -> tuple[list[Rewrite], str]:
    made = [option for option in options if option.after in Path(option.path).read_text("utf-8")]
    failing = set(re.findall(r"(?:FAIL|ERROR): test_(\w+)", prompt))
    wrong = [rewrite for rewrite in made if rewrite.function in failing]
    kept = [rewrite for rewrite in made if rewrite not in wrong]
    untried = [option for option in options if option.title not in prompt and option not in wrong]
    note = "".join(f"\nTook back, since its test failed: {rewrite.title}" for rewrite in wrong)
    return kept or choose(untried, REWRITES_PER_JOB, prompt, dice), note


def respond(prompt: str, phase: str, attempt: int, dice: random.Random) -> str:
    sources = committed_sources()
    options = list(rewrites_of(sources))
    if phase == "planning":
        return describe(choose(options, REWRITES_PER_JOB, prompt, dice))
    if attempt == 1:
        plan = prompt.rpartition("## The plan")[2]
        planned = [option for option in options if option.title in plan]
        rewrites, note = choose(planned or options, REWRITES_PER_JOB, "", dice), ""
    else:
        rewrites, note = mend(options, prompt, dice)
    for path, source in rewritten(sources, rewrites).items():
        Path(path).write_text(source, "utf-8")
    return describe(rewrites) + note


def describe(rewrites: list[Rewrite]) -> str:
    subject = "Rewrite " + (", ".join(rewrite.function for rewrite in rewrites) or "nothing")
    return f"{subject}\n\n" + "".join(f"- {rewrite.title}\n" for rewrite in rewrites)


def main() -> None:
    usage = {"input_tokens": 0, "output_tokens": 0, "cost_usd": 0.0}
    Path(os.environ["LORELEYD_USAGE_FILE"]).write_text(json.dumps(usage))
    attempt = int(os.environ["LORELEYD_ATTEMPT"])
    dice = random.Random(f"{os.environ['LORELEYD_JOB_ID']}:{attempt}")
    prompt = sys.stdin.buffer.read().decode()
    print(respond(prompt, os.environ["LORELEYD_PHASE"], attempt, dice))


if __name__ == "__main__":
    main()
