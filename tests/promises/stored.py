"""Campaigns as releases stored them. A release with a new schema adds a folder, and edits none.

Copy the three campaign files of the last folder into the new one, then:

    python -m tests.promises.stored schema-2
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import anyio

from loreleyd.postgres.cluster import binaries_for, private_cluster
from tests.support.repos import git, make_repo

HERE = Path(__file__).parent


def loreleyd(folder, *words):
    argv = [sys.executable, "-P", "-m", "loreleyd", *words]
    done = subprocess.run(argv, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout) if "--json" in words else done.stdout


async def postgres_tool(state, program, *arguments):
    """Runs one of PostgreSQL's programs on a state folder's private cluster."""
    async with private_cluster(state) as dsn:
        done = await anyio.run_process([binaries_for(state).folder / program, *arguments, dsn])
    return done.stdout.decode()


def record(kept):
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(shutil.copytree(kept, Path(temporary, "campaign")))
        git(
            make_repo(folder / "repo", {"number": "0\n"}),
            "bundle",
            "create",
            kept / "root.bundle",
            "main",
        )
        loreleyd(folder, "run")
        loreleyd(folder, "jobs", "submit", "--goal", "This one is hopeless.")
        loreleyd(folder, "run")
        loreleyd(folder, "jobs", "submit", "--goal", "This one waits.")

        asked = ["status", "jobs list", "candidates list", "archive list", "failed-candidates list"]
        first, *_, failed, _ = (job["id"] for job in loreleyd(folder, "jobs", "list", "--json"))
        asked += [f"jobs show {first}", f"jobs show {failed}", f"jobs logs {first}"]
        answers = {words: loreleyd(folder, *words.split(), "--json") for words in asked}
        del answers["status"]["disk"]
        (kept / "answers.json").write_text(json.dumps(answers, indent=1) + "\n")

        dump = anyio.run(postgres_tool, folder / "state", "pg_dump", "--no-owner")
        without_remarks = re.sub(r"(?m)^(--.*|\\(un)?restrict .*)?\n", "", dump)
        (kept / "database.sql").write_text(without_remarks)


if __name__ == "__main__":
    record(HERE / sys.argv[1])
