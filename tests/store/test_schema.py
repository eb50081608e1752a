"""What the database itself refuses, and how its schema moves on."""

import shutil

import anyio
import asyncpg
import pytest

from loreleyd.campaign import recovery, results
from loreleyd.domain.errors import CampaignError
from loreleyd.store.database import open_database
from loreleyd.store.migrate import MIGRATIONS, migrate
from tests.support.staged import passing

pytestmark = pytest.mark.anyio

FAILED = "(select commit from attempts where campaign_id = $1 and outcome <> 'passed')"
FORBIDDEN = {
    "a ledger row for a failed attempt": """
        insert into candidates (campaign_id, commit, number, tree, parent, island, job_id, attempt,
            pack)
        select $1, commit, 9, 't', 'p', 0, job_id, number, '' from attempts
        where campaign_id = $1 and outcome <> 'passed'""",
    "a ledger row without a job": """
        insert into candidates (campaign_id, commit, number, tree, island)
        values ($1, 'c', 9, 't', 0)""",
    "a card for a failed attempt": f"insert into cards values ($1, {FAILED}, '', '', '')",
    "a cell for a failed attempt": f"insert into archive_cells values ($1, {FAILED}, 0, 0)",
    "a branch for a failed attempt": f"insert into refs values ($1, 'branch', {FAILED})",
    "a quarantined member": """
        update candidates set lifecycle = 'quarantined' where campaign_id = $1""",
    "a leader without a cell": "delete from archive_cells where campaign_id = $1",
    "a score that is no number": "update scores set scores = '{NaN}' where campaign_id = $1",
    "a failure without a reason": "update jobs set failure_reason = null where campaign_id = $1",
}


async def test_the_invariants_are_constraints(stage):
    await stage.passed(1)
    await stage.failed()
    allowed = []
    for name, statement in FORBIDDEN.items():
        try:
            await stage.sql(statement)
        except (asyncpg.CheckViolationError, asyncpg.ForeignKeyViolationError):
            continue
        allowed.append(name)
    assert allowed == []


async def test_only_the_holder_of_the_run_token_records_a_result(stage):
    stale = await stage.start()
    late = await stage.evidence(stale, passing(9))
    await stage.write(recovery.reclaim_worker, stage.host, 1)
    current = await stage.start(job_id=stale.job_id)

    assert not await stage.write(results.publish, stage.campaign, stale, late, None, flagged=False)
    commit = await stage.publish(current, await stage.evidence(current, passing(1)))
    assert not await stage.write(results.publish, stage.campaign, stale, late, None, flagged=False)
    assert await stage.sql("select commit from attempts where campaign_id = $1") == [commit]


async def test_daemons_that_start_together_migrate_once(dsn):
    async def start():
        async with open_database(dsn) as database:
            assert await database.find("nothing") is None

    async with anyio.create_task_group() as group:
        for _ in range(3):
            group.start_soon(start)


async def test_a_failed_migration_changes_nothing_and_a_newer_schema_is_refused(dsn, tmp_path):
    later = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
    newest = len(list(later.iterdir())) + 1
    file, connection = later / f"{newest:04}_more.sql", await asyncpg.connect(dsn)
    try:
        await migrate(connection)
        file.write_text("create table more (); select 1 / 0;")
        with pytest.raises(asyncpg.DivisionByZeroError):
            await migrate(connection, later)
        file.write_text("create table more ();")
        await migrate(connection, later)

        with pytest.raises(CampaignError, match=f"has schema {newest}.*upgrade loreleyd"):
            async with open_database(dsn):
                pass
        assert await connection.fetchval("select max(number) from migrations") == newest
    finally:
        await connection.close()
