"""What a run tells those who wait for it in this process."""

import asyncio
from dataclasses import dataclass, field
from uuid import UUID
from weakref import WeakSet, WeakValueDictionary

from domain.messages import Message
from domain.models import Usage
from domain.state import Session, Values


@dataclass(frozen=True, slots=True)
class Started:
    values: Values


@dataclass(frozen=True, slots=True)
class Stepped:
    """A node has run. Only the last step has messages, and it is told after the commit."""

    node: str
    seconds: float
    session: Session | None = None
    messages: list[Message] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Finished:
    values: Values
    usage: list[Usage] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Cancelled:
    pass


Event = Started | Stepped | Finished | Cancelled


class Progress:
    """A subscription lasts as long as its queue is referred to, so a watcher that leaves cleans up nothing."""

    def __init__(self) -> None:
        self._runs: WeakValueDictionary[UUID, WeakSet[_Subscription]] = WeakValueDictionary()

    def subscribe(self, run_id: UUID) -> asyncio.Queue[Event]:
        return _Subscription(self._runs.setdefault(run_id, WeakSet()))

    def publish(self, run_id: UUID, event: Event) -> None:
        for queue in self._runs.get(run_id, ()):
            queue.put_nowait(event)


class _Subscription(asyncio.Queue[Event]):
    def __init__(self, watchers: WeakSet["_Subscription"]) -> None:
        super().__init__()
        self._watchers = watchers
        watchers.add(self)
