"""Branches, artifacts, transcripts and events go with age, unless they are still needed."""

import pytest

from loreleyd.campaign.housekeeping import keep_house
from loreleyd.domain.errors import UsageError
from loreleyd.domain.evaluation import Artifact
from loreleyd.domain.usage import Usage
from loreleyd.store import archive, calls, retention

pytestmark = pytest.mark.anyio


async def age(stage, table, days, column="created_at"):
    await stage.sql(
        f"update {table} set {column} = {column} - make_interval(days => $2)"
        " where campaign_id = $1",
        days,
    )


async def test_old_branches_are_pruned_unless_the_ledger_needs_them(stage):
    best, beaten, base, suspect, dropped = [await stage.passed(n) for n in (9, 1, 2, 3, 4)]
    await stage.client.act_on_candidate(suspect, "quarantine")
    await stage.client.act_on_candidate(dropped, "discard")
    await stage.write(archive.unseat, [beaten, base], "superseded", "it lost its cell")
    await stage.start(base)
    await stage.push()

    await age(stage, "candidates", 6)
    await keep_house(stage.campaign)
    assert await stage.push() == {best, beaten, base, suspect}
    await age(stage, "candidates", 2)
    await keep_house(stage.campaign)
    assert await stage.push() == {best, base, suspect}
    assert (await stage.client.candidate(beaten)).branch is None
    assert await stage.client.diff(beaten)

    await stage.client.act_on_candidate(dropped, "restore")
    assert dropped in await stage.push()


async def test_old_content_is_deleted_and_the_record_of_it_stays(stage, monkeypatch):
    monkeypatch.setattr(retention, "BATCH", 2)
    log = Artifact(key="log", kind="log", mime_type="text/plain", content=b"text")
    old, running = await stage.failed(artifacts=(log,)), await stage.start()
    call = await stage.call(running, Usage())
    for _ in range(5):
        await stage.write(calls.transcribe, call, "old")
    await age(stage, "artifacts", 31)
    await age(stage, "transcripts", 31)
    await age(stage, "events", 31, "at")
    last_old_event = (await stage.state()).last_event
    new = await stage.failed(artifacts=(log,))
    await stage.write(calls.transcribe, call, "new")

    await keep_house(stage.campaign)
    with pytest.raises(UsageError, match="past its retention"):
        await stage.client.artifact(old, "log")
    assert [(a.key, a.size) for a in (await stage.client.job(old)).attempts[0].artifacts] == [
        ("log", None)
    ]
    assert await stage.client.artifact(new, "log") == b"text"
    assert [entry.text async for entry in stage.client.logs(running.job_id)] == ["new"]
    events = [event.id async for event in stage.client.events(after=0, follow=False)]
    assert events[0] == last_old_event + 1
    assert (await stage.client.act_on_job(old, "continue")).continues == old
