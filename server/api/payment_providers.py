"""A tenant's accounts with WeChat Pay and Alipay. They hold credentials, so they are an admin's alone."""

import secrets

from domain.merchants import AlipayMerchant, ProviderName, WechatMerchant
from server.auth import Admin
from server.paging import Page
from server.tills import till_of
from server.wire import router
from storage import integrations
from storage.database import Row
from tools.outside.http import Unanswered
from tools.payments.base import Refused
from tools.payments.till import PROVIDERS

routes = router("/api/payment-providers", tag="payments")


@routes.put("/wechat_pay", status_code=204)
async def save_wechat_pay(body: WechatMerchant, member: Admin) -> None:
    """Replaces it whole, secrets included."""
    await integrations.save(member.db, member.engine.services.cipher, "wechat_pay", body)


@routes.put("/alipay", status_code=204)
async def save_alipay(body: AlipayMerchant, member: Admin) -> None:
    """Replaces it whole, secrets included."""
    await integrations.save(member.db, member.engine.services.cipher, "alipay", body)


@routes.get("")
async def list_payment_providers(paging: Page, member: Admin) -> Row:
    return await integrations.listed(member.db, WechatMerchant, paging)


@routes.delete("/{name}", status_code=204)
async def remove_payment_provider(name: ProviderName, member: Admin) -> None:
    """Its trades can then be neither checked nor refunded. To stop new payments only, save it with no `methods`."""
    await integrations.remove(member.db, PROVIDERS[name].SETTINGS, name)


@routes.post("/{name}/test")
async def test_payment_provider(name: ProviderName, member: Admin) -> Row:
    """Asks for a trade that does not exist, which tries both sides' signing keys and moves no money."""
    till, problems = await till_of(member.engine.services, member.db.tenant_id), []
    provider = await till.provider(name)
    try:
        await provider.query(f"T{secrets.token_hex(12)}")
    except (Refused, Unanswered) as error:
        problems.append(f"the provider could not be asked: {error}")
    notify_url = till.notify_url(name)
    warnings = [] if notify_url.startswith("https://") else ["set LOBSTER_PUBLIC_URL to a public HTTPS address"]
    methods = list(provider.methods)
    return {
        "ok": not problems,
        "problems": problems,
        "warnings": warnings,
        "methods": methods,
        "notify_url": notify_url,
    }
