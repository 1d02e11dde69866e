"""Alipay's gateway, signed with RSA2 in public-key mode."""

import json
import re
from collections.abc import Collection, Mapping
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any, ClassVar
from urllib.parse import parse_qsl, urlencode

from yarl import URL

from domain.errors import Invalid, Unauthorized
from domain.merchants import AlipayMerchant, Method
from domain.money import exact
from domain.outside.base import Request
from tools.outside.http import Unanswered
from tools.payments.base import (
    BEIJING,
    SECONDS,
    Action,
    Charge,
    Device,
    Provider,
    Receipt,
    Refund,
    RefundState,
    Refused,
    is_signed,
    malformed_as,
    signed,
    within,
)

# Alipay goes on resending a notification for 25 hours.
STALE_AFTER = timedelta(hours=26)
FIELDS = 200

_TIME = "%Y-%m-%d %H:%M:%S"
_RESULT = re.compile(r'"\w+_response"\s*:\s*')
_UNKNOWN = "ACQ.TRADE_NOT_EXIST"
_PASSING = re.compile(r"system.error|unknow|limit.*call|call.limit|frequen", re.IGNORECASE)
_NOT_ALIPAYS = "the signature is not Alipay's; check that public_key is Alipay's, not the application's"


class Alipay(Provider[AlipayMerchant]):
    SETTINGS = AlipayMerchant
    # WeChat's browser blocks Alipay's pages.
    PREFERRED: ClassVar[Mapping[Device, tuple[Method, ...]]] = {
        "alipay": ("h5", "qr"),
        "phone": ("h5", "qr"),
        "desktop": ("qr", "h5"),
    }
    ACKNOWLEDGEMENT = "success"

    @property
    def merchant(self) -> str:
        return self.settings.seller_id

    @property
    def methods(self) -> Collection[Method]:
        return self.settings.methods

    async def create(self, charge: Charge) -> Action:
        order = {
            "out_trade_no": charge.trade_id,
            "total_amount": exact(charge.amount),
            "subject": within(re.sub(r"[/=&]", " ", charge.subject), 256),
            "seller_id": self.merchant,
            "time_expire": _written(charge.expires_at),
        }
        if charge.method == "h5":
            order |= {"product_code": "QUICK_WAP_WAY", "quit_url": charge.return_url}
            urls = {"notify_url": charge.notify_url, "return_url": charge.return_url}
            return {"redirect": f"{self.settings.base_url}?{urlencode(self._parameters('wap.pay', order, **urls))}"}
        made = await self._call("precreate", order, notify_url=charge.notify_url)
        with malformed_as():
            return {"qr": made["qr_code"]}

    async def query(self, trade_id: str) -> Receipt | None:
        trade = await self._find("query", {"out_trade_no": trade_id})
        with malformed_as():
            return _receipt(trade) if trade else None

    async def close(self, trade_id: str) -> bool:
        try:
            return await self._find("close", {"out_trade_no": trade_id}) is not None
        except Refused:
            # It refuses a closed trade and a paid one with the same code.
            if (await self._call("query", {"out_trade_no": trade_id})).get("trade_status") != "TRADE_CLOSED":
                raise
            return True

    async def refund(self, refund: Refund) -> RefundState:
        body = {"out_trade_no": refund.trade_id, "out_request_no": refund.id, "refund_amount": exact(refund.amount)}
        reason = within(refund.reason or "", 256)
        made = await self._call("refund", body | ({"refund_reason": reason} if reason else {}))
        # Success alone says only that the request was read. A repeat moves no money, and is settled by a query.
        return "done" if made.get("fund_change") == "Y" else "pending"

    async def refund_state(self, refund: Refund) -> RefundState | None:
        found = await self._find("fastpay.refund.query", {"out_trade_no": refund.trade_id, "out_request_no": refund.id})
        return "done" if found and found.get("refund_status") == "REFUND_SUCCESS" else None

    def read(self, headers: Mapping[str, str], body: bytes) -> Receipt | None:
        with malformed_as(Unauthorized):
            fields = dict(parse_qsl(body.decode(), keep_blank_values=True, max_num_fields=FIELDS))
        signature, kind = fields.pop("sign", ""), fields.pop("sign_type", "")
        if kind != "RSA2" or not is_signed(self.settings.public_key, _content(fields), signature):
            raise Unauthorized(_NOT_ALIPAYS)
        with malformed_as(Invalid):
            sent = datetime.strptime(fields["notify_time"], _TIME).replace(tzinfo=BEIJING)
            if abs(self.clock() - sent) > STALE_AFTER:
                raise Unauthorized("the notification is older than any that Alipay resends")
            if (fields["app_id"], fields["seller_id"]) != (self.settings.app_id, self.merchant):
                raise Invalid("the payment is to another merchant")
            return _receipt(fields)

    def _parameters(self, method: str, content: Mapping[str, str], **urls: str) -> dict[str, str]:
        fields = {
            "app_id": self.settings.app_id,
            "method": f"alipay.trade.{method}",
            "format": "JSON",
            "charset": "utf-8",
            "sign_type": "RSA2",
            "timestamp": _written(self.clock()),
            "version": "1.0",
            "biz_content": json.dumps(content, separators=(",", ":")),
            **urls,
        }
        return fields | {"sign": signed(self.settings.private_key, _content(fields))}

    async def _find(self, method: str, content: Mapping[str, str]) -> dict[str, Any] | None:
        try:
            return await self._call(method, content)
        except Refused as error:
            if error.code != _UNKNOWN:
                raise
            return None

    async def _call(self, method: str, content: Mapping[str, str], **urls: str) -> dict[str, Any]:
        query = self._parameters(method, content, **urls)
        form = urlencode({"biz_content": query.pop("biz_content")}).encode()
        headers = {"Content-Type": "application/x-www-form-urlencoded;charset=utf-8"}
        answer = await self._exchange(Request("POST", URL(self.settings.base_url), SECONDS, headers, query, form))
        if answer.status != 200:
            raise Unanswered(f"it answered HTTP {answer.status}")
        with malformed_as():
            # The signature covers the result's own bytes, as they were sent.
            text = answer.body.decode(errors="surrogateescape")
            _, rest = _RESULT.split(text, maxsplit=1)
            result, end = json.JSONDecoder().raw_decode(rest)
            signature, succeeded = json.loads(text).get("sign"), result["code"] == "10000"
            raw = rest[:end].encode(errors="surrogateescape")
            # A request that it cannot attribute to the application is refused without a signature.
            if (succeeded or signature) and not is_signed(self.settings.public_key, raw, signature or ""):
                raise Unanswered(_NOT_ALIPAYS)
            if succeeded:
                return dict(result)
            refusal = Refused(result.get("sub_code", result["code"]), result.get("sub_msg", result.get("msg")))
        if result["code"] == "20000" or _PASSING.search(str(refusal.code)):
            raise Unanswered(str(refusal))
        raise refusal


def _receipt(trade: Mapping[str, Any]) -> Receipt | None:
    if trade["trade_status"] not in ("TRADE_SUCCESS", "TRADE_FINISHED"):
        return None
    return Receipt(
        within(trade["out_trade_no"], 64), within(trade["trade_no"], 64), Decimal(str(trade["total_amount"]))
    )


def _content(fields: Mapping[str, str]) -> bytes:
    return "&".join(f"{name}={value}" for name, value in sorted(fields.items())).encode()


def _written(moment: datetime) -> str:
    return moment.astimezone(BEIJING).strftime(_TIME)
