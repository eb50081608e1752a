"""Finds a plugin's code in the user's checkout, so that the sandbox can show nothing else of it.

Imports are read from the source, which is not run. A package is taken with all of its code.
"""

import ast
import contextlib
import os
import warnings
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

_CODE = (".py", ".pyi", ".pyc", ".so")


def code_of(files: Sequence[Path], modules: Iterable[str], folders: Sequence[Path]) -> list[Path]:
    """The files and top-level modules, and all that they import from the folders."""
    found = dict.fromkeys(files)
    pending = {*modules, *(name for file in files for name in _modules_named_in(file))}
    seen: set[str] = set()
    while pending := pending - seen:
        seen.add(name := pending.pop())
        for path in (path for folder in folders for path in _module(folder, name)):
            found[path] = None
            for file in path.rglob("*.py") if path.is_dir() else [path]:
                pending.update(_modules_named_in(file) if file.suffix == ".py" else ())
    return list(found)


def _module(folder: Path, name: str) -> Iterator[Path]:
    yield from filter(os.path.isfile, [folder / f"{name}.py", folder / f"{name}.so"])
    yield from folder.glob(f"{name}.*.so")
    if os.path.isdir(folder / name):
        yield from _code_in(folder / name)


def _code_in(folder: Path) -> list[Path]:
    """A folder that holds nothing else stands for all of it, which takes only one mount."""
    try:
        entries = sorted(folder.iterdir())
    except OSError:
        return []
    code = []
    for entry in entries:
        if entry.is_dir() and not entry.is_symlink():
            code += _code_in(entry) if entry.name.isidentifier() else []
        elif entry.suffix in _CODE:
            code.append(entry)
    return [folder] if code == entries else code


def _modules_named_in(file: Path) -> Iterator[str]:
    """Top-level names: those imported, and those of scripts, as in `HERE / "bench.py"`."""
    names = []
    with contextlib.suppress(OSError, SyntaxError, ValueError, RecursionError):
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(file.read_bytes())
        for node in ast.walk(tree):
            match node:
                case ast.Import(aliases):
                    names += [alias.name for alias in aliases]
                case ast.ImportFrom(str(module), _, 0):
                    names.append(module)
                case ast.Call(
                    ast.Name("import_module") | ast.Attribute(_, "import_module"),
                    [ast.Constant(str(module)), *_],
                ):
                    names.append(module)
                case ast.Constant(str(text)) if text.endswith(".py"):
                    names.append(text.partition("/")[0])
    return filter(str.isidentifier, (name.partition(".")[0] for name in names))
