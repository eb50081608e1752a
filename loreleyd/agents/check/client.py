"""`loreleyd-check` itself. It runs inside the agent's sandbox, on the standard library alone.

It reads the working tree and hands in a patch. The daemon must not read files that a running agent
can change: a folder swapped for a link at the right moment would lead it out of the sandbox.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

SUBMODULE_MODE = "160000"
POLL_SECONDS = 0.1
REMINDER_SECONDS = 60  # some agents end a command that stays silent


class NotChecked(Exception):
    pass


def main() -> int:
    desk = Path(sys.argv.pop(1))
    parser = argparse.ArgumentParser(
        prog="loreleyd-check",
        description="Checks the working tree as it is: scope, the evaluator, and the gain on the"
        " job's base. Exits 0 if it passes, and 1 if not.",
    )
    parser.add_argument("--json", action="store_true", help="print the answer as JSON")
    as_json = parser.parse_args().json
    try:
        answer = _ask(desk)
    except (NotChecked, OSError) as error:
        why = error if (desk / "task.json").exists() else "its job has ended"
        answer = {"passed": False, "summary": f"Nothing was checked: {why}"}
        answer |= dict.fromkeys(("gain", "interval", "checks_left"))
    text = answer["summary"]
    if answer["checks_left"] is not None:
        text += f"\nChecks left: {answer['checks_left']}"
    sys.stdout.buffer.write(f"{json.dumps(answer) if as_json else text}\n".encode(errors="replace"))
    return 0 if answer["passed"] else 1


def _ask(desk: Path) -> dict[str, Any]:
    task = json.loads((desk / "task.json").read_text())
    name = f"{time.time_ns()}-{os.urandom(4).hex()}"
    request, answer = desk / "requests" / name, desk / "answers" / name
    with tempfile.TemporaryDirectory() as git_dir:
        patch = _patch(desk, task, git_dir)
    if len(patch) > task["most_bytes"]:
        raise NotChecked("the change is far too large. Remove build output and scratch files.")
    request.with_suffix(".new").write_bytes(patch)
    request.with_suffix(".new").rename(request)
    reminded = time.monotonic()
    while not answer.exists():
        if not answer.parent.exists():
            raise NotChecked("its job has ended")
        if time.monotonic() - reminded > REMINDER_SECONDS:
            reminded = time.monotonic()
            print("The check is still running.", file=sys.stderr, flush=True)
        time.sleep(POLL_SECONDS)
    return dict(json.loads(answer.read_bytes()))


def _patch(desk: Path, task: dict[str, Any], git_dir: str) -> bytes:
    """With a repository of its own, so that what the agent did to `.git` makes no difference."""
    env = {name: value for name, value in os.environ.items() if name.startswith("LD_")}
    env |= {"GIT_DIR": git_dir, "GIT_CONFIG_NOSYSTEM": "1", "GIT_CONFIG_GLOBAL": os.devnull}
    top, start = Path(task["worktree"]), task["start"]

    def git(*arguments: str, stdin: bytes = b"") -> bytes:
        done = subprocess.run(
            [task["git"], *arguments],
            cwd=top,
            env=env,
            input=stdin,
            capture_output=True,
            check=False,
        )
        if done.returncode:
            raise NotChecked(f"git cannot read the files: {done.stderr.decode(errors='replace')}")
        return done.stdout

    def listed(*arguments: str) -> list[str]:
        return [os.fsdecode(path) for path in git(*arguments).split(b"\0") if path]

    git("init", "--quiet", "--bare", "--template=")
    env["GIT_WORK_TREE"] = str(top)
    Path(git_dir, "objects/info/alternates").write_bytes(os.fsencode(task["objects"]) + b"\n")
    Path(git_dir, "info").mkdir(exist_ok=True)
    Path(git_dir, "info/exclude").write_bytes(os.fsencode("\n".join(task["excluded"])))
    shutil.copy2(desk / "index", git_dir)
    entries = (entry.split("\t", 1) for entry in listed("ls-files", "-z", "--stage"))
    unread = [
        os.fsencode(path)
        for facts, path in entries
        if facts.startswith(SUBMODULE_MODE) or path.partition("/")[0] in task["set_aside"]
    ]
    git("update-index", "--skip-worktree", "-z", "--stdin", stdin=b"\0".join(unread))
    made_by_tools = [
        f":(exclude,literal){path}"
        for path in listed("ls-files", "-z", "--others", "--exclude-standard", "--directory")
        if any(os.path.lexists(top / path / mark) for mark in task["folder_marks"])
    ]
    git("add", "--all", "--", ".", *made_by_tools)
    return git("diff-index", "--cached", "--patch", "--binary", "--no-renames", start)


if __name__ == "__main__":
    sys.exit(main())
