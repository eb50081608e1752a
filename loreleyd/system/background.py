"""Runs tasks for as long as a block lasts."""

import contextlib
from collections.abc import AsyncIterator, Callable, Coroutine
from typing import Any

import anyio


@contextlib.asynccontextmanager
async def running(*tasks: Callable[[], Coroutine[Any, Any, object]]) -> AsyncIterator[None]:
    """A lone exception, the block's or a task's, comes out as itself and not in a group."""
    try:
        async with anyio.create_task_group() as group:
            for task in tasks:
                group.start_soon(task)
            yield
            group.cancel_scope.cancel()
    except BaseExceptionGroup as errors:
        if len(errors.exceptions) > 1:
            raise
        error = errors.exceptions[0]
        raise error from error.__cause__
