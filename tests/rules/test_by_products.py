"""Which files are left out of a change."""

import pytest

from loreleyd.rules.by_products import by_products


@pytest.mark.parametrize(
    ("old", "new", "editable", "text", "left_out"),
    [
        ("a.py", "perf.data x/run.prof a.py.orig", "", "", "a.py.orig perf.data x/run.prof"),
        (
            "a.py",
            "_debug.py x/scratch2.sh tmp_out.txt",
            "",
            "",
            "_debug.py tmp_out.txt x/scratch2.sh",
        ),
        ("a.py", "_debug.py", "", "import _debug", ""),
        ("a.go", "debug_linux.go x/debug.py temperature.py core.py", "", "", ""),
        ("a.py", "tests/sample.log", "", "open sample.log", ""),
        ("a.py tests/old.log", "", "", "", ""),
        ("", "debug.py", "", "", ""),
        ("a.py uv.lock", "", "src/", "", "uv.lock"),
        ("a.rs", "Cargo.lock", "", "", "Cargo.lock"),
        ("a.rs Cargo.lock x/Cargo.toml", "", "", "", ""),
        ("a.py uv.lock", "", "/uv.lock", "", ""),
        ("uv.lock", "", "", "", ""),
    ],
)
def test_only_what_is_plainly_a_by_product_is_left_out(old, new, editable, text, left_out):
    def named_in(words, _):
        return set(words) & set(text.split())

    changed = old.split() + new.split()
    assert by_products(changed, new.split(), editable.split(), named_in) == left_out.split()
