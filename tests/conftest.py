import signal

import pytest

# A run started in the background ignores Ctrl-C, and so would the daemons that tests send it to.
signal.signal(signal.SIGINT, signal.default_int_handler)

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
