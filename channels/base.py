"""The one interface that every channel has. A channel speaks a platform's protocol, and keeps no state."""

import hmac
import re
import time
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Generic, TypeVar
from urllib.parse import parse_qsl

from pydantic import AfterValidator, ConfigDict, Field, SecretStr
from yarl import URL

from channels.errors import MALFORMED, Failure, explained
from channels.exchange import Http
from channels.rendering import plain
from channels.splitting import Limit, split
from channels.tokens import Tokens
from domain.channels import Event, Happening, Identity, Media, Outbound, Party, Result, Window
from domain.errors import Invalid, Unauthorized
from domain.nodes.base import Part
from domain.outside.base import Seconds
from domain.text import storable

FRESH_SECONDS = 300
REDELIVERY_DAYS = 8


class Config(Part):
    """A secret's field has the type `Secret`, and the name of a field that holds an address ends in `_url`."""

    model_config = ConfigDict(hide_input_in_errors=True)

    timeout: Seconds = Field(10, description="Seconds to wait for each call to the platform.")

    @property
    def hosts(self) -> list[str]:
        return hosts_in(dict(self))


def shaped(pattern: str, advice: str) -> AfterValidator:
    """For a `Secret` that must have a form. The error gives the advice, and not the value."""

    def checked(secret: SecretStr) -> SecretStr:
        if not re.fullmatch(pattern, secret.get_secret_value()):
            raise ValueError(advice)
        return secret

    return AfterValidator(checked)


def hosts_in(values: Mapping[str, object]) -> list[str]:
    return sorted({URL(url).host or "" for name, url in values.items() if name.endswith("_url") and type(url) is str})


@dataclass(frozen=True, slots=True)
class Wiring:
    """What the server lends to a channel."""

    http: Http
    tokens: Tokens
    allowed_hosts: Collection[str] = ()
    """A channel that opens its own sockets may reach these, and otherwise only public addresses."""


@dataclass(frozen=True, slots=True)
class Webhook:
    method: str
    url: str = field(repr=False)
    """As the platform called it: the public URL, with its query still encoded."""
    headers: Mapping[str, str] = field(repr=False)
    """Names are in lower case."""
    body: bytes = field(repr=False)
    tail: str = field(default="", repr=False)
    """The path after the channel's own, with no leading slash."""

    @property
    def query(self) -> dict[str, str]:
        return dict(parse_qsl(self.url.partition("?")[2]))


@dataclass(frozen=True, slots=True)
class Received:
    """The events to store, and then the body of the 200 that the platform expects."""

    events: Sequence[Event] = ()
    body: bytes = b""
    mime: str = "text/plain"


@dataclass(frozen=True, slots=True)
class Pulled:
    events: Sequence[Event]
    cursor: str
    more: bool


@dataclass(frozen=True, slots=True)
class File:
    data: bytes = field(repr=False)
    mime: str


C = TypeVar("C", bound=Config)


class Channel(ABC, Generic[C]):
    """Cheap to make. Its async methods raise `Failure`, except `send`, whose result says what happened."""

    limit: Limit
    window: ClassVar[Window] = Window()
    idempotent: bool = False
    """Whether the platform drops a repeat, so that a part whose result is unknown can be sent again."""
    pace: ClassVar[float] = 20
    """Customers a second who are sent outreach, unless the tenant sets another. It leaves room for replies."""
    sends_media: ClassVar[bool] = False
    shows_transcript: ClassVar[bool] = False
    """The customer reads their own thread, so it can carry no other thread's message."""
    poll_seconds: ClassVar[int | None] = None
    """How often to pull each of `streams()` though no `News` came."""

    def __init__(self, config: C, wiring: Wiring) -> None:
        self.config = config
        self.wiring = wiring

    @property
    def realm(self) -> str | None:
        """Where two of a tenant's channels have one realm, an id means the same person on both."""
        return None

    def contact_named(self, party: str) -> str | None:
        """Where the tenant's own system has vouched for this address, the contact that it is."""
        return None

    def receive(self, request: Webhook) -> Received:
        """Raises `Unauthorized` if it is forged or stale, and `Invalid` if it is genuine but malformed."""
        try:
            return self._receive(request)
        except MALFORMED as error:
            raise Invalid(f"The webhook cannot be read: {explained(error)}") from None

    def _receive(self, request: Webhook) -> Received:
        """Verify first. Drop our own echoes, and kinds of event that mean nothing to us."""
        raise Unauthorized("This channel takes no webhooks")

    async def streams(self) -> list[str]:
        """What can be pulled. Each has its own cursor."""
        return []

    async def pull(self, stream: str, cursor: str, hint: str = "") -> Pulled:
        """One page after `cursor`, which is empty at first. `hint` is from the latest `News`."""
        return Pulled((), cursor, more=False)

    async def download(self, media: Media, limit: int) -> File:
        """Raises `TooLarge` as soon as more than `limit` bytes have come."""
        if not media.ref:
            raise Failure("refused", "This kind of message has no file to fetch")
        return await self._download(media, limit)

    async def _download(self, media: Media, limit: int) -> File:
        raise Failure("refused", "This channel has no files")

    def render(self, markdown: str) -> str:
        return plain(markdown)

    def parts(self, markdown: str) -> list[str]:
        """The texts to send, in order. There are none if it is blank."""
        return split(self.render(storable(markdown)), self.limit)

    async def send(self, part: Outbound) -> Result:
        # Some platforms cut a long text short and report success.
        if self.limit.size(part.text) > self.limit.most:
            return Result("refused", f"The text is over the limit of {self.limit.most} ({self.limit.unit})")
        if part.media and not self.sends_media:
            return Result("refused", "This channel sends only text")
        try:
            return Result("sent", platform_id=await self._send(part))
        except Failure as failure:
            return Result(failure.status, str(failure), delay=failure.delay)

    @abstractmethod
    async def _send(self, part: Outbound) -> str | None:
        """Returns the platform's id for the message, if it has one."""

    async def identify(self, party: Party) -> Identity:
        return Identity()

    async def retag(self, party: Party, add: Collection[str], remove: Collection[str]) -> None:
        """By name. Safe to repeat."""
        raise Failure("refused", "This channel keeps no tags")

    async def hand_over(self, party: Party, staff_id: str | None = None) -> bool:
        """Give the conversation to staff on the platform itself. If it was, nothing can be sent until `hand_back`."""
        return False

    async def hand_back(self, party: Party) -> bool:
        """Take it from them. True if that ended the session, which closes the window until the customer writes."""
        return False

    @abstractmethod
    async def check(self) -> None:
        """Prove the credentials with a call that reaches no customer."""


def require_signature(given: str, expected: str) -> None:
    if not hmac.compare_digest(given.encode(errors="replace"), expected.encode()):
        raise Unauthorized("The webhook's signature is wrong")


def require_fresh(timestamp: str) -> None:
    """By the real clock, which is the platform's."""
    if not (timestamp.isdecimal() and abs(time.time() - float(timestamp)) <= FRESH_SECONDS):
        raise Unauthorized(f"The webhook's timestamp is missing, or not within {FRESH_SECONDS} seconds of now")


def require_recent(events: Sequence[Event]) -> Sequence[Event]:
    """For a platform that signs an event's time but not the request's. None redelivers for as long as this."""
    times = [event.at.timestamp() for event in events if isinstance(event, Happening) and event.at]
    if times and time.time() - max(times) > REDELIVERY_DAYS * 86_400:
        raise Unauthorized(f"The webhook's events are more than {REDELIVERY_DAYS} days old")
    return events
