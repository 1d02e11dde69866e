"""Values built from the database once for each version, however many turns ask at the same time."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from typing import Any, Generic, TypeVar

from cachetools import LRUCache

T = TypeVar("T")


class VersionedCache(Generic[T]):
    def __init__(self, size: int, weigh: Callable[[T], int] = lambda _value: 1) -> None:
        """No value counts for more than half of `size`, so that the largest still leaves room for others."""

        def weight(entry: tuple[int, asyncio.Task[T]]) -> int:
            task = entry[1]
            return min(weigh(task.result()), max(1, size // 2)) if task.done() and not _failed(task) else 1

        self._entries: LRUCache[Hashable, tuple[int, asyncio.Task[T]]] = LRUCache(size, weight)

    async def get(self, key: Hashable, version: int, load: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """The value at `version` or later."""
        entry = self._entries.get(key)
        if entry is None or entry[0] < version or _failed(entry[1]):
            entry = self._entries[key] = (version, asyncio.create_task(load()))
            entry[1].add_done_callback(lambda task: self._weigh_again(key, task))
        return await asyncio.shield(entry[1])

    def latest(self, key: Hashable) -> asyncio.Task[T] | None:
        """The last load of any version, which may still be under way."""
        entry = self._entries.get(key)
        return None if entry is None or _failed(entry[1]) else entry[1]

    def loaded(self, key: Hashable) -> T | None:
        """The value of the last load, if that has ended."""
        return task.result() if (task := self.latest(key)) and task.done() else None

    def _weigh_again(self, key: Hashable, task: asyncio.Task[T]) -> None:
        if (entry := self._entries.get(key)) and entry[1] is task:
            self._entries[key] = self._entries.pop(key)


def _failed(task: asyncio.Task[Any]) -> bool:
    return task.done() and (task.cancelled() or task.exception() is not None)
