"""Small projects in four languages build and pass their tests in the default sandbox."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.hardening import hardened
from tests.support.plain_user import CHECKOUT, as_plain_user, hand_over, open_folder
from tests.support.repos import write_files

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ("bwrap", "cargo", "npm", "make", "gcc"))), reason="tools missing"
)

FILES = {
    "python/test_it.py": """
import getpass, multiprocessing, socket, ssl, zoneinfo

def test_it():
    with multiprocessing.Pool(2) as pool:
        assert pool.map(abs, [-1, -2]) == [1, 2]
    with socket.create_server(("localhost", 0)) as server:
        socket.create_connection(("localhost", server.getsockname()[1])).close()
    assert getpass.getuser() and ssl.create_default_context() and zoneinfo.ZoneInfo("UTC")
""",
    "js/package.json": json.dumps(
        {"scripts": {"test": "node --test"}, "dependencies": {"word": "file:word"}}
    ),
    "js/word/package.json": '{"name": "word", "version": "1.0.0"}',
    "js/word/index.js": "module.exports = 'hello'",
    "js/it.test.js": """
require('node:test')('it', async () => {
  const server = require('http').createServer((_, reply) => reply.end(require('word')))
  await new Promise(listening => server.listen(0, '127.0.0.1', listening))
  const reply = await fetch(`http://127.0.0.1:${server.address().port}`)
  console.log('it said', await reply.text())
  server.close()
})
""",
    "rust/Cargo.toml": '[package]\nname = "it"\nversion = "0.1.0"\nedition = "2021"\n',
    "rust/src/lib.rs": "#[test]\nfn it() { assert!(std::thread::spawn(|| true).join().unwrap()) }",
    "c/Makefile": "test: it\n\t./it\nit: it.c\n\tgcc -o it it.c -lm\n",
    "c/it.c": """
#include <math.h>
#include <stdio.h>
int main(int count, char **words) { printf("root %g\\n", sqrt(count * 49)); }
""",
}
SCRIPTS = {
    "python": "cd python && python -m pytest -q --disable-plugin-autoload",
    "js": "cd js && npm install --offline --no-audit --no-update-notifier && npm test",
    "rust": "cd rust && cargo test --lib",
    "c": "cd c && make test",
}
PROOF = {"python": "1 passed", "js": "it said hello", "rust": "1 passed", "c": "root 7"}


@pytest.mark.parametrize("who", ["this user", "plain user", "hardened service"])
def test_they_build_and_test(who):
    rust = subprocess.check_output(["rustc", "--print", "sysroot"], text=True).strip()
    node = str(Path(shutil.which("node")).resolve().parents[1])
    with open_folder() as folder:
        write_files(folder / "work", FILES)
        plan = json.dumps({"worktree": f"{folder}/work", "scripts": SCRIPTS})
        argv = [sys.executable, CHECKOUT / "tests/support/confine.py", plan]
        env = {"HOME": str(Path.home()), "PATH": f"{sys.prefix}/bin:{os.environ['PATH']}"}
        env |= {name: os.environ[name] for name in {"RUSTUP_HOME", "CARGO_HOME"} & set(os.environ)}
        if who != "this user" and os.geteuid() == 0:
            hand_over(folder)
            path = [f"{prefix}/bin" for prefix in (sys.prefix, rust, node, "/usr", "/usr/local")]
            env = {"HOME": str(folder), "PATH": ":".join([*path, "/usr/sbin"])}
            own = sorted({rust, node} - {"/usr"})
            if who == "plain user":
                argv = as_plain_user(argv, needed=own)
            else:
                argv = hardened(argv, folder, own)
        elif who == "hardened service":
            pytest.skip("only root can emulate the unit")
        report = json.loads(subprocess.check_output(argv, env=env))

    assert report["succeeded"] == list(SCRIPTS), report["output"]
    assert [name for name, words in PROOF.items() if words not in report["output"][name]] == []
    assert who == "this user" or report["uid"] != 0
