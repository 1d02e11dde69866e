"""What a payment provider does. Its calls raise Refused, or Unanswered when nobody knows what happened."""

from abc import ABC, abstractmethod
from base64 import b64decode, b64encode
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from decimal import Decimal
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.padding import PKCS1v15
from cryptography.hazmat.primitives.hashes import SHA256
from pydantic import SecretStr

from domain.merchants import Method, private_key, public_key
from domain.outside.base import Integration, Request
from domain.text import storable
from domain.times import Clock
from tools.outside.http import Unanswered, chunks, opened

SECONDS = 10
CURRENCY = "CNY"
BEIJING = timezone(timedelta(hours=8))

Merchant = TypeVar("Merchant", bound=Integration)
Device = Literal["desktop", "phone", "wechat", "alipay"]
RefundState = Literal["pending", "done", "failed", "stuck"]
"""`stuck` has left the merchant's account and not reached the customer's."""
Action = dict[str, Any]
"""What the page does next: {"qr": text}, {"redirect": url} or {"jsapi": parameters}."""


class Refused(Exception):
    """The provider said no, and did nothing."""

    def __init__(self, code: object, message: object) -> None:
        super().__init__(storable(f"{code}: {message}")[:300])
        self.code = code


@dataclass(frozen=True, slots=True, kw_only=True)
class Charge:
    trade_id: str
    method: Method
    amount: Decimal
    subject: str
    expires_at: datetime
    notify_url: str
    return_url: str
    payer: str | None
    """The openid for JSAPI, and the customer's IP address for H5."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Refund:
    id: str
    trade_id: str
    amount: Decimal
    paid: Decimal
    reason: str | None


class Receipt(NamedTuple):
    """A provider's signed word that a trade of this merchant is paid."""

    trade_id: str
    reference: str
    amount: Decimal


class Answer(NamedTuple):
    status: int
    headers: Mapping[str, str]
    body: bytes


@dataclass(frozen=True)
class Provider(ABC, Generic[Merchant]):
    SETTINGS: ClassVar[type[Integration]]
    PREFERRED: ClassVar[Mapping[Device, tuple[Method, ...]]]
    ACKNOWLEDGEMENT: ClassVar[str]

    settings: Merchant
    allowed_hosts: Collection[str]
    clock: Clock

    @property
    @abstractmethod
    def merchant(self) -> str:
        """Whose account the money goes to."""

    @property
    @abstractmethod
    def methods(self) -> Collection[Method]: ...

    def method_on(self, device: Device) -> Method | None:
        return next((method for method in self.PREFERRED.get(device, ()) if method in self.methods), None)

    @abstractmethod
    async def create(self, charge: Charge) -> Action:
        """Safe to repeat."""

    @abstractmethod
    async def query(self, trade_id: str) -> Receipt | None:
        """None while it is unpaid, or unknown to the provider."""

    @abstractmethod
    async def close(self, trade_id: str) -> bool:
        """False when the provider has not heard of it, so that it can still be paid until it expires."""

    @abstractmethod
    async def refund(self, refund: Refund) -> RefundState:
        """Safe to repeat."""

    @abstractmethod
    async def refund_state(self, refund: Refund) -> RefundState | None:
        """None when the provider has not taken it."""

    @abstractmethod
    def read(self, headers: Mapping[str, str], body: bytes) -> Receipt | None:
        """None for a true notification of anything but a payment. Raises Unauthorized or Invalid."""

    async def _exchange(self, request: Request) -> Answer:
        async with opened(request, self.allowed_hosts) as response:
            return Answer(response.status, response.headers, b"".join([chunk async for chunk in chunks(response)]))


def signed(key: SecretStr, message: bytes) -> str:
    return b64encode(private_key(key.get_secret_value()).sign(message, PKCS1v15(), SHA256())).decode()


def is_signed(key: str, message: bytes, signature: str) -> bool:
    try:
        public_key(key).verify(b64decode(signature), message, PKCS1v15(), SHA256())
    except (InvalidSignature, ValueError):
        return False
    return True


def within(text: str, size: int) -> str:
    """The text's start, in that many bytes. Providers refuse characters of four, such as emoji."""
    plain = "".join(char for char in text if char.isprintable() and ord(char) <= 0xFFFF)
    return plain.encode()[:size].decode(errors="ignore")


@contextmanager
def malformed_as(error: type[Exception] = Unanswered) -> Iterator[None]:
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError):
        raise error("the message is not in the provider's format") from None
