"""Finds the modules that a plugin imports from its own folders, by reading its source."""

import ast
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path


def imported_modules(files: Sequence[Path], folders: Sequence[Path]) -> dict[str, Path]:
    """By path from the first of `folders` that has each. Imports of imports are followed."""
    found: dict[str, Path] = {}
    pending = [(file, _folder_of(file, folders)) for file in files]
    while pending:
        for module in _imports_in(*pending.pop()):
            for file, folder in _files_of(module, folders):
                name = str(file.relative_to(folder))
                if name not in found and file not in files:
                    found[name] = file
                    pending.append((file, folder))
    return found


def _folder_of(file: Path, folders: Sequence[Path]) -> Path:
    return next((folder for folder in folders if file.is_relative_to(folder)), file.parent)


def _files_of(module: Sequence[str], folders: Sequence[Path]) -> Iterator[tuple[Path, Path]]:
    """The module's own file, and those of the packages around it."""
    for length in range(1, len(module) + 1):
        path = "/".join(module[:length])
        places = (
            (folder / name, folder)
            for folder in folders
            for name in (f"{path}/__init__.py", f"{path}.py")
        )
        if first := next((place for place in places if place[0].is_file()), None):
            yield first


def _imports_in(file: Path, folder: Path) -> Iterator[Sequence[str]]:
    try:
        source = file.read_bytes()
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except (OSError, SyntaxError, ValueError, RecursionError):  # loading it will say why
        return
    # In a repository, a function that imports after a change of sys.path is after the
    # candidate's code. The user's copy of that, beside the plugin, is free to change.
    in_repository = any((place / ".git").exists() for place in (folder, *folder.parents))
    package = file.relative_to(folder).parts[:-1]
    for node in _nodes(tree, in_functions=not (in_repository and b"sys.path" in source)):
        match node:
            case ast.Import(names):
                yield from (alias.name.split(".") for alias in names)
            case ast.ImportFrom(module, names, level):
                above = package[: len(package) - level + 1] if level else ()
                start = [*above, *(module.split(".") if module else ())]
                yield from ([*start, alias.name] for alias in names)
            case ast.Call(
                ast.Name("import_module" | "__import__") | ast.Attribute(_, "import_module"),
                [ast.Constant(str(name)), *_],
            ) if all(map(str.isidentifier, name.split("."))):
                yield name.split(".")


def _nodes(tree: ast.AST, *, in_functions: bool) -> Iterator[ast.AST]:
    pending = [tree]
    while pending:
        yield (node := pending.pop())
        if in_functions or not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            pending += ast.iter_child_nodes(node)
