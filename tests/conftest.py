import pytest


@pytest.fixture
def anyio_backend():
    """Modules that must also hold on trio override this with both backends."""
    return "asyncio"
