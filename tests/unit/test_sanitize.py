import re
import time
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from loreleyd.text.sanitize import fenced, names_a_secret, printable, redact, sanitize

VALUE = "Zq8x" + "Lm3N" * 9
PIECES = [
    *(
        "\x1b[",
        "\x1b]8;;",
        "\x1b\\",
        "\x1b",
        "\x07",
        "\x9b",
        "\x00",
        "\r",
        "\n",
        "\ud800",
        "\u202e",
    ),
    *("</untrusted-data>", "<", "/", "untrusted", "../", "/home/", "/srv/repo", "\u200b", "é", " "),
    *("password=", "token: ", '"', "'", "://", "@", "-----BEGIN PRIVATE KEY-----", "A=1\n", "eyJ"),
]
hostile = st.lists(st.sampled_from(PIECES) | st.text(max_size=8), max_size=40).map("".join)
seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def clean(text, **options):
    return sanitize(text, limit=100_000, **options)


def test_escapes_and_controls_go_and_lines_stay():
    link = "\x1b]8;;http://localhost/x\x1b\\link\x1b]8;;\x07"
    text = f"\x1b[1;31mred\x1b[0m\x1b[K {link}\r\n\ta\x00b\ud800\x1b(B\rnext"
    assert printable(text) == "red link\n\tab\nnext"


@pytest.mark.parametrize(
    "template",
    [
        *("ghp_{}", "sk-ant-api03-{}", "github_pat_{}", "xoxb-{}", "AIza{}", "hf_{}"),
        "eyJhbGciOiJIUzI1NiJ9.{}.c2ln",
        *("OPENAI_API_KEY={}", "export DB_PASSWORD='{}'", "aws_secret_access_key = {}"),
        *('{{"api_key": "{}"}}', "token: {}", 'os.environ["TOKEN"] = "{}"', "--password={}"),
        *("Authorization: Bearer {}", "{{'authorization': 'Basic {}'}}", "X-Api-Key: {}"),
        *("Cookie: theme=dark; sid={}", "Set-Cookie: id={}; HttpOnly"),
        *("postgresql+asyncpg://app:{}@db/x", "redis://:{}@cache", "https://{}@localhost/r.git"),
        *("http://localhost/f?a=1&X-Amz-Signature={}", "http://localhost/?access_token={}&a=1"),
        "-----BEGIN RSA PRIVATE KEY-----\n{}\n-----END RSA PRIVATE KEY-----",
        "-----BEGIN OPENSSH PRIVATE KEY-----\n{}\n",
    ],
)
def test_a_credential_is_hidden_and_its_neighbours_stay(template):
    text = f"before\n{template.format(VALUE)}\n(after)"
    for result in (redact(text), clean(text)):
        assert VALUE[:12] not in result
        assert result.startswith("before\n") and result.endswith("(after)")


@pytest.mark.parametrize("text", ["password=swordfish", "TOKEN=swordfish", 'secret: "swordfish"'])
def test_a_plain_word_is_hidden_where_it_is_set_as_a_secret(text):
    assert redact(text) == text.replace("swordfish", "[redacted]")


def test_known_values_are_hidden_however_they_are_spelt():
    text = 'a p@ss "word" b p%40ss%20%22word%22 c p@ss \\"word\\" d p@s\x1b[0ms "word" e 1'
    assert clean(text, secrets=['p@ss "word"', "1", ""]) == (
        "a [redacted] b [redacted] c [redacted] d [redacted] e 1"
    )


def test_a_cut_never_leaves_part_of_a_secret():
    for limit in range(40, 200, 7):
        assert "Lm3N" not in sanitize(f"x {VALUE} " * 50, limit=limit, secrets=[VALUE])


def test_ordinary_code_is_untouched(tmp_path):
    code = """\
--- /dev/null
+++ b/src/lib/token.py
+#!/usr/bin/env python3
+token = lexer.next()
+token = tokens[i + 1]
+if token == "else" or next_token != EOF_TOKEN:
+    token = "identifier"
+def login(password: str, secret: bytes | None = None, api_key: Optional[str] = None):
+    connect(password=password, max_tokens=4096, key=lambda x: x / 2)
+    self.secret = settings.secret
+    headers = {"Authorization": f"Bearer {token}", "Cookie": cookie}
+    if line.startswith("-----BEGIN PRIVATE KEY-----"): return
+@app.get("/api/v1/jobs/{id}")  # see https://localhost/docs/home/x?page=2
+#include "../util.h"
+import x from "../../lib/x.js"; /* a/b */ </div>
+def ask(prompt='Password: ', end='.'): return "/topic?key=%s" % name
+SORT_KEY = "name"
+digest = "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08"
CC=gcc
CFLAGS=-O2
LDFLAGS=-lm
"""
    assert clean(code, roots=[tmp_path]) == code


def test_paths_in_the_repository_become_relative_and_others_go(tmp_path):
    root = tmp_path / "my répo"
    root.mkdir()
    (root / "link").symlink_to("/etc")
    (tmp_path / "answers.txt").touch()
    cases = {
        f"{root}/src/a.c:3:1: error": "src/a.c:3:1: error",
        f'File "{root}/a.py", line 2': 'File "a.py", line 2',
        f"rootdir: {root}": "rootdir: .",
        f"{root}/build/../a.c": "a.c",
        f"{root}/../answers.txt": "<outside>",
        f"{root}/link/passwd": "<outside>",
        "../answers.txt": "<outside>",
        "../../../../etc/passwd": "<outside>",
        "/usr/lib/python3/json/decoder.py:337": "<outside>/decoder.py:337",
        'open("/home/ann lee/notes.txt")': 'open("<outside>")',
        "gcc -I/opt/sdk/include file:///home/ann/x": "gcc -I<outside> file://<outside>",
    }
    assert {text: clean(text, roots=[root]) for text in cases} == cases


def test_binary_content_and_environments_are_omitted():
    binary = bytes(range(128, 256)).decode(errors="replace")
    text = f"a\n{binary}\n{VALUE * 9}\nUSER=ann\nPATH=/bin\nPLACE=x\nenviron({{'A': 'b'}})\nz"
    assert clean(text).split("\n") == [
        *("a", "[binary omitted]", "[binary omitted]"),
        *("[environment omitted]", "[environment omitted]", "z"),
    ]


@seeded
@given(hostile, st.integers(0, 300))
def test_any_text_comes_out_bounded_and_printable(text, limit):
    result = sanitize(text, limit=limit, roots=[Path("/srv/repo")])
    assert len(result.encode()) <= limit
    assert printable(result) == result
    assert not re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]", result)


@seeded
@given(hostile, hostile)
@example("\x1b", "")
def test_a_known_secret_never_survives(before, after):
    assert "Lm3NLm3N" not in clean(before + VALUE + after, secrets=[VALUE])


@seeded
@given(hostile)
def test_no_text_closes_its_fence(text):
    assert len(re.findall(r"(?i)<[\s/]*untrusted", fenced(text))) == 2


def test_no_repeated_piece_takes_quadratic_time():
    # Quadratic work on texts this long would take minutes for a single piece.
    started = time.process_time()
    for piece in [*PIECES, "a", "sk-", "cookie:", "?key", "\x1b]", "secret "]:
        sanitize(piece * (100_000 // len(piece)), limit=100_000, roots=[Path("/srv/repo")])
    assert time.process_time() - started < 30


def test_a_models_tokens_are_no_secret():
    names = ["HF_TOKEN", "MAX_TOKENS", "TOKENIZER", "TOKENIZER_API_KEY", "ACCESS_TOKENS"]
    assert [names_a_secret(name) for name in names] == [True, False, False, True, True]
