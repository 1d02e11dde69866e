"""Values built from the database once for each version, however many turns ask at the same time."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from typing import Any, Generic, TypeVar

from cachetools import LRUCache

T = TypeVar("T")


class VersionedCache(Generic[T]):
    def __init__(self, size: int) -> None:
        self._entries: LRUCache[Hashable, tuple[int, asyncio.Task[T]]] = LRUCache(size)

    async def get(self, key: Hashable, version: int, load: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """The value at `version` or later."""
        entry = self._entries.get(key)
        if entry is None or entry[0] < version or _failed(entry[1]):
            entry = self._entries[key] = (version, asyncio.create_task(load()))
        return await asyncio.shield(entry[1])


def _failed(task: asyncio.Task[Any]) -> bool:
    return task.done() and (task.cancelled() or task.exception() is not None)
