"""What the doubles of payment providers share: a server on 127.0.0.1, keys, trades and refunds.

They share no code with the providers. `pay` is what the customer does, and `notify` tells the merchant of it.
"""

from abc import ABC, abstractmethod
from base64 import b64decode, b64encode
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from functools import cache
from typing import Any, Self
from zoneinfo import ZoneInfo

import httpx
from aiohttp import web
from aiohttp.test_utils import TestServer
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import padding, rsa
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat

from domain.times import Clock
from evals.doubles.base import Json
from evals.doubles.mishaps import Mishap, answered

CHINA = ZoneInfo("Asia/Shanghai")


@cache
def key(_owner: str) -> rsa.RSAPrivateKey:
    return rsa.generate_private_key(65537, 2048)


def private_pem(owner: str) -> str:
    return key(owner).private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode()


def public_pem(owner: str) -> str:
    return key(owner).public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo).decode()


def bare(pem: str) -> str:
    return "".join(pem.splitlines()[1:-1])


def sign(owner: str, text: str) -> str:
    return b64encode(key(owner).sign(text.encode(), padding.PKCS1v15(), hashes.SHA256())).decode()


def is_by(owner: str, text: str, signature: str) -> bool:
    try:
        key(owner).public_key().verify(b64decode(signature), text.encode(), padding.PKCS1v15(), hashes.SHA256())
    except InvalidSignature:
        return False
    return True


class No(Exception):
    pass


def require(condition: object, *refusal: object) -> None:
    if not condition:
        raise No(*refusal)


@dataclass
class Trade:
    id: str
    fen: int
    method: str
    terms: Json
    notify_url: str
    expires_at: datetime
    state: str = "open"
    refunds: dict[str, int] = field(default_factory=dict)


class Platform(ABC):
    name: str

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.trades: dict[str, Trade] = {}
        self.calls: list[str] = []
        self.signer = "platform"
        self.fault: Mishap | None = None
        self.luck: Callable[[], Mishap | None] = lambda: self.fault
        """Asked at each request."""
        self.has_funds = True

    @abstractmethod
    def settings(self, **changes: Any) -> Json: ...

    @abstractmethod
    async def handle(self, request: web.Request) -> web.Response: ...

    @abstractmethod
    def notification(self, trade: Trade) -> tuple[dict[str, str], bytes]: ...

    @abstractmethod
    def accepted(self, response: httpx.Response) -> bool: ...

    @asynccontextmanager
    async def running(self) -> AsyncIterator[Self]:
        async def handle(request: web.Request) -> web.StreamResponse:
            return await answered(request, self.handle, self.luck())

        app = web.Application()
        app.router.add_route("*", "/{path:.*}", handle)
        async with TestServer(app, host="127.0.0.1") as server:
            self.url = f"http://127.0.0.1:{server.port}"
            yield self

    @property
    def last(self) -> Trade:
        return [*self.trades.values()][-1]

    @property
    def refunded(self) -> Decimal:
        return Decimal(sum(sum(trade.refunds.values()) for trade in self.trades.values())) / 100

    def can_pay(self, trade: Trade) -> bool:
        return trade.state in ("open", "unscanned") and self.clock() < trade.expires_at

    def pay(self, trade: Trade | None = None) -> Trade:
        trade = trade or self.last
        assert self.can_pay(trade)
        trade.state = "paid"
        return trade

    async def notify(self, trade: Trade | None = None, url: str | None = None, **changes: Any) -> httpx.Response:
        trade = trade or self.last
        headers, body = self.notification(trade, **changes)
        async with httpx.AsyncClient(trust_env=False, verify=False) as http:
            return await http.post(url or trade.notify_url, headers=headers, content=body)

    def place(self, trade: Trade, *clash: object) -> Trade:
        known = self.trades.setdefault(trade.id, trade)
        require(known.terms == trade.terms and known.state in ("open", "unscanned"), *clash)
        return known

    def give_back(
        self, trade: Trade, number: str, fen: int, too_much: tuple[object, ...], poor: tuple[object, ...]
    ) -> bool:
        """False for a repeat."""
        if number in trade.refunds:
            require(trade.refunds[number] == fen, *too_much)
            return False
        require(0 < fen <= trade.fen - sum(trade.refunds.values()), *too_much)
        require(self.has_funds, *poor)
        trade.refunds[number] = fen
        return True
