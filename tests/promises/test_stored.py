import json
import shutil

import anyio
import pytest

from loreleyd.store.migrate import MIGRATIONS
from tests.promises.stored import HERE, loreleyd, postgres_tool
from tests.support.campaigns import in_this_process
from tests.support.postgres import skip_without_postgres
from tests.support.repos import git


def cut_to(old, new):
    """`new` without the keys that later releases have added."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: cut_to(old[key], value) for key, value in new.items() if key in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(cut_to, old, new))
    return new


def test_the_present_schema_has_a_stored_campaign():
    assert (HERE / f"schema-{len(list(MIGRATIONS.glob('*.sql')))}" / "database.sql").exists()


def unpack(kept, tmp_path):
    skip_without_postgres()
    folder = shutil.copytree(kept, tmp_path / "campaign")
    git(folder, "clone", "-q", "-b", "main", "root.bundle", "repo")
    restore = ["--set=ON_ERROR_STOP=1", "--file", kept / "database.sql"]
    anyio.run(postgres_tool, folder / "state", "psql", *restore)
    assert (folder / "state/postgres/data/PG_VERSION").exists()  # where every release looks
    return folder


@pytest.mark.parametrize("kept", sorted(HERE.glob("schema-*")), ids=lambda kept: kept.name)
def test_a_stored_campaign_opens_whole_and_goes_on(tmp_path, kept):
    folder = unpack(kept, tmp_path)
    answers = json.loads((kept / "answers.json").read_text())
    for words, old in answers.items():
        answer = in_this_process(*words.split(), "--json", "-c", folder / "loreleyd.toml")
        assert cut_to(old, json.loads(answer)) == old, words

    loreleyd(folder, "run", "--max-jobs", "6")
    assert git(folder / "repo", "show", "loreleyd/stored/best:number") == "5"
    assert git(folder / "repo", "rev-list", "--count", "loreleyd/stored/best") == "6"


def test_a_job_that_the_first_release_left_in_flight_is_finished(tmp_path):
    """Its daemon was killed while the second job's agent was reworking its first attempt."""
    folder = unpack(HERE / "killed-schema-1", tmp_path)
    shutil.copy(folder / "host", folder / "state")
    before = loreleyd(folder, "jobs", "list", "--json")
    assert [len(job["attempts"]) for job in before] == [2, 1]
    assert (before[1]["status"], before[1]["waits_for"]) == ("queued", "a daemon to start")

    loreleyd(folder, "run")
    jobs = loreleyd(folder, "jobs", "list", "--json")
    assert [(job["status"], len(job["attempts"])) for job in jobs] == [("succeeded", 2)] * 3
    assert jobs[1]["id"] == before[1]["id"]
    calls = loreleyd(folder, "jobs", "show", jobs[1]["id"], "--json")["calls"]
    assert [call["phase"] for call in calls].count("planning") == 1
    assert git(folder / "repo", "show", "loreleyd/stored/best:number") == "3"
