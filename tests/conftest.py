import os
import signal

import pytest

# A run in the background or under nohup ignores these, and so would the daemons that tests signal.
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command line does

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
