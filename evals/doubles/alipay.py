"""A double of Alipay's gateway."""

import json
import re
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any
from urllib.parse import urlencode

import httpx
from aiohttp import web

from evals.doubles.base import Json
from evals.doubles.payments import CHINA, No, Platform, Trade, bare, is_by, private_pem, public_pem, require, sign


def joined(fields: Json) -> str:
    return "&".join(f"{name}={fields[name]}" for name in sorted(fields))


class Alipay(Platform):
    name = "alipay"
    APP_ID, SELLER = "2021000000000001", "2088000000000001"

    def settings(self, **changes: Any) -> Json:
        return {
            "app_id": self.APP_ID,
            "seller_id": self.SELLER,
            "private_key": bare(private_pem("merchant")),
            "public_key": bare(public_pem("platform")),
            "base_url": f"{self.url}/gateway.do",
        } | changes

    def accepted(self, response: httpx.Response) -> bool:
        return response.text == "success"

    def described(self, trade: Trade) -> Json:
        is_undone = sum(trade.refunds.values()) == trade.fen
        state = {"open": "WAIT_BUYER_PAY", "paid": "TRADE_SUCCESS"}.get(trade.state)
        return {
            "out_trade_no": trade.id,
            "trade_no": f"2027{trade.id}",
            "trade_status": "TRADE_CLOSED" if is_undone or not state else state,
            "total_amount": f"{Decimal(trade.fen) / 100:.2f}",
            "buyer_pay_amount": "0.01",
        }

    def notification(
        self,
        trade: Trade,
        fen: int | None = None,
        merchant: str | None = None,
        app: str | None = None,
        id: str | None = None,
        is_payment: bool = True,
        signer: str | None = None,
        age: timedelta = timedelta(),
    ) -> tuple[dict[str, str], bytes]:
        fields = self.described(trade) | {
            "app_id": app or self.APP_ID,
            "seller_id": merchant or self.SELLER,
            "out_trade_no": id or trade.id,
            "total_amount": f"{Decimal(fen or trade.fen) / 100:.2f}",
            "notify_time": f"{(self.clock() - age).astimezone(CHINA):%Y-%m-%d %H:%M:%S}",
            "subject": trade.terms["subject"],
            "fund_bill_list": '[{"amount":"0.01","fundChannel":"A+B %"}]',
        }
        fields |= {} if is_payment else {"trade_status": "TRADE_CLOSED"}
        fields |= {"sign": sign(signer or self.signer, joined(fields)), "sign_type": "RSA2"}
        return {"Content-Type": "application/x-www-form-urlencoded; charset=utf-8"}, urlencode(fields).encode()

    async def handle(self, request: web.Request) -> web.Response:
        fields: Json = {**request.query, **await request.post()}
        signature, method = fields.pop("sign"), fields["method"]
        self.calls.append(method)
        try:
            require(fields["app_id"] == self.APP_ID, "40002", "isv.invalid-app-id")
            require(request.query["charset"] == "utf-8", "40002", "isv.invalid-charset")
            require(fields["sign_type"] == "RSA2", "40002", "isv.invalid-signature-type")
            require(is_by("merchant", joined(fields), signature), "40002", "isv.invalid-signature")
            require(abs(self.clock() - self.moment(fields["timestamp"])).days == 0, "40002", "isv.invalid-timestamp")
            content = json.loads(fields["biz_content"])
            if method == "alipay.trade.wap.pay":
                require(content["product_code"] == "QUICK_WAP_WAY", "40004", "ACQ.ACCESS_FORBIDDEN")
                self.pay(self.create("wap", content, fields))
                return web.Response(status=302, headers={"Location": f"{fields['return_url']}?total_amount=0.01"})
            result = {"code": "10000", "msg": "Success", **self.answer(method, content, fields)}
        except No as no:
            result = {"code": no.args[0], "msg": "Business Failed", "sub_code": no.args[1], "sub_msg": "不行"}
        # Alipay escapes slashes, so a client that writes the object out again checks other bytes than were signed.
        text = json.dumps(result, ensure_ascii=False, separators=(",", ":")).replace("/", r"\/")
        signed = "" if result.get("sub_code") == "isv.invalid-app-id" else f',"sign":"{sign(self.signer, text)}"'
        return web.Response(text=f'{{"{method.replace(".", "_")}_response":{text}{signed}}}')

    def moment(self, text: str) -> datetime:
        return datetime.strptime(text, "%Y-%m-%d %H:%M:%S").replace(tzinfo=CHINA)

    def fen(self, text: str) -> int:
        require(re.fullmatch(r"\d{1,9}(\.\d\d?)?", text) and Decimal(text), "40004", "ACQ.INVALID_PARAMETER")
        return int(Decimal(text) * 100)

    def create(self, method: str, content: Json, fields: Json) -> Trade:
        number, expires_at = content["out_trade_no"], self.moment(content["time_expire"])
        rules = [
            re.fullmatch(r"\w{1,64}", number, re.ASCII),
            re.fullmatch(r"[^/=&]{1,256}", content["subject"]),
            content.get("seller_id", self.SELLER) == self.SELLER,
            expires_at >= self.clock() + timedelta(minutes=1),
        ]
        require(all(rules), "40004", "ACQ.INVALID_PARAMETER")
        fen = self.fen(content["total_amount"])
        trade = Trade(number, fen, method, content, fields["notify_url"], expires_at, "unscanned")
        return self.place(trade, "40004", "ACQ.CONTEXT_INCONSISTENT")

    def answer(self, method: str, content: Json, fields: Json) -> Json:
        if method == "alipay.trade.precreate":
            return {"qr_code": f"https://qr.alipay.example/{self.create('precreate', content, fields).id}"}
        if not (trade := self.trades.get(content["out_trade_no"])) or trade.state == "unscanned":
            raise No("40004", "ACQ.TRADE_NOT_EXIST")
        if method == "alipay.trade.query":
            return self.described(trade)
        if method == "alipay.trade.close":
            require(trade.state == "open", "40004", "ACQ.TRADE_STATUS_ERROR")
            trade.state = "closed"
            return {"out_trade_no": trade.id}
        if method == "alipay.trade.fastpay.refund.query":
            return {"refund_status": "REFUND_SUCCESS"} if content["out_request_no"] in trade.refunds else {}
        require(method == "alipay.trade.refund", "40002", "isv.invalid-method")
        require(trade.state == "paid", "40004", "ACQ.TRADE_STATUS_ERROR")
        refusals = ("40004", "ACQ.REFUND_AMT_NOT_EQUAL_TOTAL"), ("40004", "ACQ.SELLER_BALANCE_NOT_ENOUGH")
        is_new = self.give_back(trade, content["out_request_no"], self.fen(content["refund_amount"]), *refusals)
        return {"fund_change": "Y" if is_new else "N"}
