"""The tools of backend `api`."""

import os

import pytest
from pydantic_ai.exceptions import ToolFailed

from loreleyd.agents.builtin.tools import RESULT_LIMIT, Tools


@pytest.fixture
def tree(tmp_path):
    (tmp_path / "tree").mkdir()
    return tmp_path / "tree"


@pytest.fixture
def tools(tree):
    return Tools(tree, {"PATH": os.environ["PATH"]})


def test_an_edit_keeps_the_files_line_endings_and_other_bytes(tree, tools):
    (tree / "a").write_bytes(b"\xef\xbb\xbfone\r\ntwo\r\ncaf\xe9\r\n")
    tools.edit("a", "one\ntwo", "1\n2")
    assert (tree / "a").read_bytes() == b"\xef\xbb\xbf1\r\n2\r\ncaf\xe9\r\n"


@pytest.mark.parametrize(("old", "count"), [("x", 2), ("y", 0)])
def test_an_edit_must_match_once(tree, tools, old, count):
    (tree / "a").write_text("x x")
    with pytest.raises(ToolFailed, match=f"occurs {count} times"):
        tools.edit("a", old, "z")
    assert (tree / "a").read_text() == "x x"


@pytest.mark.parametrize("path", ["../outside", "link", "gone", "pipe", "a\0b"])
def test_what_cannot_be_read_is_told_to_the_model(tree, tools, path):
    (tree.parent / "outside").write_text("private")
    (tree / "link").symlink_to("../outside")
    os.mkfifo(tree / "pipe")
    with pytest.raises(ToolFailed):
        tools.read(path)


def test_a_long_file_is_read_in_pieces(tree, tools):
    tools.write("new/long", "".join(f"{number}\n" for number in range(1, 100_001)))
    assert tools.read(".") == "new/"
    assert tools.read("new/long", 7, 2) == "7\n8\n[lines 7 to 8 of 100000]"
    assert len(tools.read("new/long", 1, 100_000)) < RESULT_LIMIT + 100


@pytest.mark.anyio
async def test_search_and_shell_say_how_they_ended(tree, tools):
    (tree / "a").write_text("one\n-two\n")
    assert await tools.search("-t.o") == "./a:2:-two\n[grep exited with status 0]"
    assert await tools.shell("echo no >&2; exit 3") == "no\n[sh exited with status 3]"
    assert await tools.shell("sleep 60", timeout_seconds=1) == "[sh timed out]"
