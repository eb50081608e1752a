import ast
from collections import defaultdict
from pathlib import Path

import loreleyd


def test_each_part_of_the_campaigns_state_has_one_writer():
    package, writers = Path(loreleyd.__file__).parent, defaultdict(set)
    for file in [*package.rglob("*.py"), *(package.parent / "actors").rglob("*.py")]:
        if "tx.update(" not in (text := file.read_text()):
            continue
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "tx.update":
                for part in node.keywords:
                    writers[part.arg].add(file.stem)
    assert {"budget", "health", "standing", "counters", "epoch"} <= writers.keys()
    assert {part: files for part, files in writers.items() if len(files) > 1} == {}
