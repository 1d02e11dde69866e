"""A double of WeChat Pay v3."""

import json
import re
import secrets
from base64 import b64encode
from datetime import datetime, timedelta
from typing import Any

import httpx
from aiohttp import web
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from yarl import URL

from domain.times import Clock
from evals.doubles.base import Json
from evals.doubles.payments import No, Platform, Trade, is_by, private_pem, public_pem, require, sign


class Wechat(Platform):
    name = "wechat_pay"
    MCHID, APPID, SERIAL, KEY_ID = "1900000001", "wx0000000000000001", "5157F09EFDC096DE", "PUB_KEY_ID_0119000000012"
    V3_KEY, APP_SECRET, OPENID = "0123456789abcdefghijklmnopqrstuv", "app-s3cret", "oCustomer_1"

    def __init__(self, clock: Clock) -> None:
        super().__init__(clock)
        self.codes, self.referrers = set[str](), list[str | None]()
        # What a refund comes to. Its first answer is always PROCESSING.
        self.refund_status = "SUCCESS"

    def settings(self, **changes: Any) -> Json:
        return {
            "mchid": self.MCHID,
            "appid": self.APPID,
            "serial_no": self.SERIAL,
            "private_key": private_pem("merchant"),
            "api_v3_key": self.V3_KEY,
            "public_keys": {self.KEY_ID: public_pem("platform")},
            "app_secret": self.APP_SECRET,
            "base_url": self.url,
            "authorize_url": f"{self.url}/connect/oauth2/authorize",
            "token_url": f"{self.url}/sns/oauth2/access_token",
        } | changes

    def accepted(self, response: httpx.Response) -> bool:
        return response.status_code in (200, 204)

    def headers(
        self, body: str, signer: str | None = None, age: timedelta = timedelta(), serial: str | None = None
    ) -> dict[str, str]:
        timestamp, nonce = str(int((self.clock() - age).timestamp())), secrets.token_hex(16)
        signature = sign(signer or self.signer, f"{timestamp}\n{nonce}\n{body}\n")
        named = {"Timestamp": timestamp, "Nonce": nonce, "Serial": serial or self.KEY_ID, "Signature": signature}
        named["Signature-Type"] = "WECHATPAY2-SHA256-RSA2048"
        return {f"Wechatpay-{name}": value for name, value in named.items()}

    def described(self, trade: Trade) -> Json:
        state = {"open": "NOTPAY", "closed": "CLOSED", "paid": "REFUND" if trade.refunds else "SUCCESS"}[trade.state]
        found: Json = {"mchid": self.MCHID, "appid": self.APPID, "out_trade_no": trade.id, "trade_state": state}
        amount = {"total": trade.fen, "payer_total": trade.fen - 1, "currency": "CNY"}
        return found | ({"transaction_id": f"42{trade.id}", "amount": amount} if trade.state == "paid" else {})

    def notification(
        self,
        trade: Trade,
        fen: int | None = None,
        merchant: str | None = None,
        app: str | None = None,
        id: str | None = None,
        is_payment: bool = True,
        **signing: Any,
    ) -> tuple[dict[str, str], bytes]:
        found: Json = self.described(trade) | {"mchid": merchant or self.MCHID, "appid": app or self.APPID}
        found |= {"out_trade_no": id or trade.id, "amount": found["amount"] | {"total": fen or trade.fen}}
        nonce = secrets.token_hex(6)
        sealed = AESGCM(self.V3_KEY.encode()).encrypt(nonce.encode(), json.dumps(found).encode(), b"transaction")
        resource = {"ciphertext": b64encode(sealed).decode(), "nonce": nonce, "associated_data": "transaction"}
        resource |= {"algorithm": "AEAD_AES_256_GCM", "original_type": "transaction"}
        event = "TRANSACTION.SUCCESS" if is_payment else "REFUND.SUCCESS"
        notice = {"id": secrets.token_hex(), "event_type": event, "resource_type": "encrypt-resource"}
        body = json.dumps(notice | {"summary": "支付成功", "resource": resource})
        return self.headers(body, **signing), body.encode()

    def accepts_jsapi(self, call: Json) -> bool:
        text = "".join(f"{call[name]}\n" for name in ("appId", "timeStamp", "nonceStr", "package"))
        is_ours = (call["appId"], call["signType"], call["package"]) == (
            self.APPID,
            "RSA",
            f"prepay_id=wx{self.last.id}",
        )
        return is_ours and isinstance(call["timeStamp"], str) and is_by("merchant", text, call["paySign"])

    async def handle(self, request: web.Request) -> web.Response:
        if not request.path.startswith("/v3/"):
            return self.browse(request)
        body = await request.text()
        scheme, _, rest = request.headers.get("Authorization", "").partition(" ")
        auth = dict(re.findall(r'(\w+)="([^"]*)"', rest))
        text = f"{request.method}\n{request.raw_path}\n{auth['timestamp']}\n{auth['nonce_str']}\n{body}\n"
        is_known = (scheme, auth["mchid"], auth["serial_no"]) == ("WECHATPAY2-SHA256-RSA2048", self.MCHID, self.SERIAL)
        is_fresh = abs(self.clock().timestamp() - int(auth["timestamp"])) < 300
        if not (is_known and is_fresh and is_by("merchant", text, auth["signature"])):
            return web.json_response({"code": "SIGN_ERROR", "message": "签名错误"}, status=401)
        self.calls.append(request.path)
        try:
            require("User-Agent" in request.headers and "Accept" in request.headers, 400, "INVALID_REQUEST")
            answer = self.answer(request, json.loads(body or "{}"))
            status, text = (200, json.dumps(answer)) if answer else (204, "")
        except No as no:
            status, text = no.args[0], json.dumps({"code": no.args[1], "message": "不行"}, ensure_ascii=False)
        return web.Response(status=status, text=text, content_type="application/json", headers=self.headers(text))

    def answer(self, request: web.Request, body: Json) -> Json | None:
        match request.method, request.path.split("/")[2:]:
            case "POST", ["pay", "transactions", ("native" | "h5" | "jsapi") as method]:
                return self.create(method, body)
            case verb, ["pay", "transactions", "out-trade-no", number, *close]:
                require((verb, close) in (("GET", []), ("POST", ["close"])), 405, "INVALID_REQUEST")
                require((body or request.query).get("mchid") == self.MCHID, 400, "PARAM_ERROR")
                require(number in self.trades, 404, "ORDER_NOT_EXIST")
                trade = self.trades[number]
                if not close:
                    return self.described(trade)
                require(trade.state != "paid", 400, "ORDERPAID")
                trade.state = "closed"
                return None
            case "POST", ["refund", "domestic", "refunds"]:
                require(body["out_trade_no"] in self.trades, 404, "RESOURCE_NOT_EXISTS")
                trade, amount = self.trades[body["out_trade_no"]], body["amount"]
                require(trade.state == "paid", 404, "RESOURCE_NOT_EXISTS")
                require(re.fullmatch(r"[\w|*@-]{1,64}", body["out_refund_no"], re.ASCII), 400, "PARAM_ERROR")
                require(
                    type(amount["refund"]) is int and len(body.get("reason", "").encode()) <= 80, 400, "PARAM_ERROR"
                )
                require((amount["total"], amount["currency"]) == (trade.fen, "CNY"), 400, "INVALID_REQUEST")
                self.give_back(
                    trade, body["out_refund_no"], amount["refund"], (400, "INVALID_REQUEST"), (403, "NOT_ENOUGH")
                )
                return {"status": "PROCESSING"}
            case "GET", ["refund", "domestic", "refunds", number]:
                require(any(number in trade.refunds for trade in self.trades.values()), 404, "RESOURCE_NOT_EXISTS")
                return {"status": self.refund_status}
        raise No(404, "NOT_FOUND")

    def create(self, method: str, body: Json) -> Json:
        number, fen, scene = body["out_trade_no"], body["amount"]["total"], body.get("scene_info", {})
        expires_at = datetime.strptime(body["time_expire"], "%Y-%m-%dT%H:%M:%S%z")
        rules = [
            (body["mchid"], body["appid"]) == (self.MCHID, self.APPID),
            re.fullmatch(r"[\w|*-]{6,32}", number, re.ASCII),
            type(fen) is int and fen > 0,
            0 < len(body["description"].encode()) <= 127 and max(body["description"]) <= "\uffff",
            not URL(body["notify_url"]).query_string,
            expires_at >= self.clock() + timedelta(minutes=1),
            method != "jsapi" or body["payer"]["openid"] == self.OPENID,
            method != "h5" or (scene["payer_client_ip"] and scene["h5_info"]["type"]),
        ]
        require(all(rules), 400, "PARAM_ERROR")
        trade = Trade(number, fen, method, body | {"method": method}, body["notify_url"], expires_at)
        self.place(trade, 403, "OUT_TRADE_NO_USED")
        return {
            "native": {"code_url": f"weixin://wxpay/bizpayurl?pr={number}"},
            "h5": {"h5_url": f"{self.url}/checkmweb?prepay_id=wx{number}&package=1"},
            "jsapi": {"prepay_id": f"wx{number}"},
        }[method]

    def browse(self, request: web.Request) -> web.Response:
        query = request.query
        if request.path == "/checkmweb":
            self.referrers.append(request.headers.get("Referer"))
            if not self.referrers[-1]:
                return web.Response(text="商家参数格式有误")
            self.pay(self.trades[query["prepay_id"].removeprefix("wx")])
            return web.Response(status=302, headers={"Location": query["redirect_url"]})
        if request.path == "/connect/oauth2/authorize":
            assert [*query] == ["appid", "redirect_uri", "response_type", "scope", "state"]
            assert (query["appid"], query["scope"]) == (self.APPID, "snsapi_base")
            self.codes.add(code := secrets.token_hex(16))
            back = URL(query["redirect_uri"]).update_query(code=code, state=query["state"])
            return web.Response(status=302, headers={"Location": str(back)})
        if (query["appid"], query["secret"], query["grant_type"]) != (
            self.APPID,
            self.APP_SECRET,
            "authorization_code",
        ):
            return web.json_response({"errcode": 40125, "errmsg": "invalid appsecret"})
        if query["code"] not in self.codes:
            return web.json_response({"errcode": 40029, "errmsg": "invalid code"})
        self.codes.remove(query["code"])
        return web.json_response({"access_token": "t", "openid": self.OPENID, "scope": "snsapi_base"})
