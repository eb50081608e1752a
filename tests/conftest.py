import pytest

pytest_plugins = [
    "tests.support.campaigns",
    "tests.support.no_skips",
    "tests.support.postgres",
    "tests.support.server",
]


@pytest.fixture
def anyio_backend():
    """Modules that must also hold on trio override this with both backends."""
    return "asyncio"
