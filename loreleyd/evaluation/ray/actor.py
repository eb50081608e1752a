"""The Ray actor. The driver imports it too, so it leaves the heavy imports until it is at work."""

import importlib.metadata

import anyio


class Node:
    """Lives for one evaluation. If it is killed, the reaper ends its children."""

    def __init__(self) -> None:
        self._work: anyio.CancelScope | None = None
        self._stopped = False

    async def version(self) -> str:
        return importlib.metadata.version("loreleyd")

    async def evaluate(self, shipment: bytes) -> bytes:
        """After `stop`, it returns nothing, once every process has ended."""
        from loreleyd.evaluation.ray.node import answer

        with anyio.CancelScope() as self._work:
            if not self._stopped:
                return await answer(shipment)
        return b""

    async def stop(self) -> None:
        self._stopped = True
        if self._work:
            self._work.cancel()
