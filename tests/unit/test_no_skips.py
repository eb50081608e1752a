import os
import subprocess
import sys
from pathlib import Path

import pytest

SKIPS = {
    "test_call.py": "def test_it(): pytest.skip('no tool')",
    "test_mark.py": "@pytest.mark.skip(reason='no tool')\ndef test_it(): pass",
    "test_module.py": "pytest.importorskip('no_such_tool')",
    "test_other.py": "def test_it(): pass",
}


@pytest.mark.parametrize(
    ("ci", "status", "summary"),
    [("", 0, "1 passed, 3 skipped"), ("true", 1, "1 failed, 1 passed, 2 errors")],
)
def test_a_skip_fails_the_run_only_in_ci(tmp_path, ci, status, summary):
    for name, source in SKIPS.items():
        (tmp_path / name).write_text(f"import pytest\n{source}\n")
    options = ["-p", "tests.support.no_skips", "--continue-on-collection-errors"]
    root = str(Path(__file__).parents[2])
    finished = subprocess.run(
        [sys.executable, "-m", "pytest", *options],
        cwd=tmp_path,
        env=os.environ | {"CI": ci, "PYTHONPATH": root, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    )
    assert summary in finished.stdout
    assert finished.returncode == status
