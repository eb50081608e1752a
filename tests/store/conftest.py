import pytest

from tests.support.staged import open_stage, serving


@pytest.fixture
async def stage(tmp_path, dsn):
    async with open_stage(tmp_path, dsn) as opened, serving(opened):
        yield opened
