"""One tenant's providers, and the addresses by which customers and providers reach it."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

from cryptography.fernet import Fernet

from domain.errors import NotFound
from domain.merchants import AlipayMerchant, ProviderName
from domain.payments import OPEN
from domain.times import Clock
from storage import integrations
from storage.database import Row, Scope
from tools.payments.alipay import Alipay
from tools.payments.base import CURRENCY, Provider, Refused
from tools.payments.wechat import WechatPay

PROVIDERS: Mapping[ProviderName, type[Provider[Any]]] = {"wechat_pay": WechatPay, "alipay": Alipay}


@dataclass(frozen=True, slots=True, kw_only=True)
class Till:
    db: Scope
    cipher: Fernet
    allowed_hosts: Collection[str]
    clock: Clock
    public_url: str | None
    say: Callable[..., str]
    """A catalogue entry in the tenant's language."""

    async def provider(self, name: ProviderName) -> Provider[Any]:
        kind = PROVIDERS[name]
        return kind(await integrations.get(self.db, self.cipher, kind.SETTINGS, name), self.allowed_hosts, self.clock)

    async def providers(self) -> dict[ProviderName, Provider[Any]]:
        stored = await accounts(self.db)
        return {name: await self.provider(name) for name in PROVIDERS if name in stored}

    async def provider_of(self, trade: Mapping[str, Any]) -> Provider[Any]:
        """Another merchant's account would say that it has never heard of the trade."""
        try:
            if (provider := await self.provider(trade["provider"])).merchant == trade["merchant"]:
                return provider
        except NotFound:
            pass
        raise Refused(trade["provider"], f"the merchant {trade['merchant']} is no longer set up")

    def notify_url(self, name: ProviderName) -> str:
        return f"{self.public_url}/pay/notify/{self.db.tenant_id}/{name}"


async def accounts(db: Scope) -> dict[str, Row]:
    """By provider, with their secrets masked. All are stored as one kind."""
    return await integrations.shown(db, AlipayMerchant, PROVIDERS)


def page_of(public_url: str | None, order: Row) -> str:
    return f"{public_url}/pay/{order['page'].hex}"


async def link_for(db: Scope, public_url: str | None, order: Row) -> str | None:
    """None unless the customer can really pay there."""
    if not public_url or order["status"] not in OPEN or order["currency"] != CURRENCY:
        return None
    takes_money = any(account["methods"] for account in (await accounts(db)).values())
    return page_of(public_url, order) if takes_money else None
