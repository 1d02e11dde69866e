"""The page where a customer pays, and where providers report it. A link's secret or a signature is the only key."""

import logging
import re
from typing import Annotated, Any
from uuid import UUID

from fastapi import Depends, Request, Response
from fastapi.responses import HTMLResponse, PlainTextResponse, RedirectResponse
from pydantic import BaseModel, ConfigDict, Field

from domain.errors import Conflict, Invalid, NotFound, Unauthorized, Unavailable
from domain.ledger import Ledger
from domain.merchants import ProviderName
from domain.money import shown
from domain.payments import OPEN, Part
from domain.text import Language
from graphs.engine import Engine
from graphs.services import Services
from prompts.catalogue import Catalogue
from server.hosted import hosted, language_asked
from server.tills import till_of
from server.wire import Json, router
from storage import sales, trades
from storage.database import Row
from tools.outside.http import Unanswered
from tools.payments import collecting
from tools.payments.base import Action, Device, Refused
from tools.payments.till import page_of
from tools.payments.wechat import WechatPay

log = logging.getLogger(__name__)

routes = router("/pay", tag="payments")
routes.include_in_schema = False

_DEVICES: dict[Device, str] = {
    "desktop": "WindowsWechat|MacWechat",
    "wechat": "MicroMessenger",
    "alipay": "AlipayClient",
    "phone": "Mobi|Android|iPhone|HarmonyOS",
}
_SECRET = "[0-9a-f]{32}"
_UNCACHED = {"Cache-Control": "no-store"}


class Choice(BaseModel):
    model_config = ConfigDict(extra="forbid")

    provider: ProviderName
    part: Part
    code: str | None = Field(None, max_length=200, description="What WeChat's OAuth step came back with.")


async def _services(request: Request) -> Services:
    engine: Engine = request.app.state.engine
    return engine.services


Running = Annotated[Services, Depends(_services)]


@routes.post("/notify/{tenant_id}/{name}")
async def take_notification(tenant_id: UUID, name: ProviderName, request: Request, services: Running) -> Response:
    body = await request.body()
    try:
        till = await till_of(services, tenant_id)
        provider = await till.provider(name)
        if receipt := provider.read(request.headers, body):
            order = await collecting.receive(till, name, provider, receipt)
            if order["thread_id"]:
                request.app.state.engine.wake(till.db, order["thread_id"])
    except (Unauthorized, Invalid, NotFound) as error:
        log.warning("A notification from %s for tenant %s was refused: %s", name, tenant_id, error)
        status = 401 if isinstance(error, Unauthorized) else 400
        return Json({"code": "FAIL", "message": str(error), "detail": str(error)}, status)
    return PlainTextResponse(provider.ACKNOWLEDGEMENT)


@routes.get("/{page}")
async def show_page(page: str, request: Request, services: Running, lang: str = "") -> Response:
    # Chinese has no spaces, so a chat app may take the rest of the sentence to be part of the link.
    if link := re.match(f"{_SECRET}(?=[^0-9A-Za-z])", page):
        return RedirectResponse(link[0])
    asked = language_asked(request, lang)
    try:
        order = await _order(services, page)
    except NotFound:
        return _html(Catalogue({}), asked or "zh", "", {"state": "missing"}, 404)
    tenant, till = await services.snapshot(order["tenant_id"]), await till_of(services, order["tenant_id"])
    ledger, device = await trades.ledger(till.db, order), _device(request)
    due = collecting.payable(order, ledger, services.clock())
    methods = {name: provider for name, provider in (await till.providers()).items() if provider.methods}
    sums = {name: order[name] for name in ("discount", "total")}
    sums |= {"received": ledger.received, "refunded": ledger.refunded}
    deadline = order["expires_at"].astimezone(tenant.settings.zone)
    view = {
        "order_no": order["order_no"],
        "lines": order["items"],
        "state": _state(order, ledger, services),
        "version": _version(order, ledger, services),
        "sums": [[name, shown(value, order["currency"])] for name, value in sums.items() if value or name == "total"],
        "due": [[part, shown(amount, order["currency"])] for part, amount in due.items()],
        "total": shown(order["total"], order["currency"]),
        "deadline": f"{deadline:%Y-%m-%d %H:%M}",
        "unconfirmed": order["unconfirmed"] and order["status"] in (*OPEN, "paid"),
        "providers": [name for name, provider in methods.items() if provider.method_on(device)],
        "elsewhere": [name for name, provider in methods.items() if not provider.method_on(device)],
    }
    return _html(tenant.prompts, asked or tenant.settings.language, tenant.name, view)


@routes.get("/{page}/version")
async def get_version(page: str, services: Running) -> Response:
    """The page reloads when this changes."""
    order = await _order(services, page)
    ledger = await trades.ledger(services.db.scope(order["tenant_id"]), order)
    return Json({"version": _version(order, ledger, services)}, headers=_UNCACHED)


@routes.post("/{page}")
async def begin_payment(page: str, body: Choice, request: Request, services: Running) -> Action:
    order = await _order(services, page)
    till = await till_of(services, order["tenant_id"])
    provider = await till.provider(body.provider)
    if (method := provider.method_on(_device(request))) is None:
        raise Conflict("this provider takes no payment in this browser")
    payer = request.client.host if request.client and method == "h5" else None
    try:
        if isinstance(provider, WechatPay) and method == "jsapi":
            if body.part not in collecting.payable(order, await trades.ledger(till.db, order), till.clock()):
                raise Conflict("this is no longer due")
            if not body.code:
                return {"redirect": provider.authorisation(f"{page_of(till.public_url, order)}?part={body.part}")}
            payer = await provider.openid(body.code)
        action = await collecting.begin(till, order, body.provider, method, body.part, payer)
    except (Refused, Unanswered) as error:
        log.warning("Order %s could not be paid with %s: %s", order["order_no"], body.provider, error)
        raise Unavailable("the payment provider did not take the order; try again shortly") from None
    return {"qr": _qr_image(action["qr"])} if "qr" in action else action


async def _order(services: Services, page: str) -> Row:
    if re.fullmatch(_SECRET, page) and (order := await sales.at_page(services.db, UUID(page))):
        return order
    raise NotFound("no such order")


def _device(request: Request) -> Device:
    agent = request.headers.get("user-agent", "")
    return next((device for device, marks in _DEVICES.items() if re.search(marks, agent)), "desktop")


def _state(order: Row, ledger: Ledger, services: Services) -> str:
    if ledger.is_being_undone and order["status"] != "refunded":
        return "refunding"
    if order["status"] == "unpaid" and order["expires_at"] <= services.clock():
        return "closing"
    return str(order["status"])


def _version(order: Row, ledger: Ledger, services: Services) -> str:
    return f"{_state(order, ledger, services)} {ledger.received} {ledger.refunded} {order['unconfirmed']}"


def _qr_image(text: str) -> str:
    import segno

    return str(segno.make_qr(text, error="m").svg_data_uri(omitsize=True, light="white"))


def _html(prompts: Catalogue, language: Language, brand: str, view: dict[str, Any], status: int = 200) -> Response:
    def say(key: str, **variables: Any) -> str:
        return prompts.render(f"pay.{key}", language, brand=brand, **variables)

    page = hosted("order")
    headers = page.headers(
        "img-src data:",
        "frame-src weixin: weixinping:",  # How WeChat's bridge talks to the app on some phones.
        "frame-ancestors 'none'",
    )
    # WeChat's H5 page refuses a visit with no referrer, and must not learn the link.
    headers["Referrer-Policy"] = "origin"
    return HTMLResponse(page.html(say=say, language=language, brand=brand, **view), status, headers)
