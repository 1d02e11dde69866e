import base64
import hmac
import json
import time
from datetime import datetime
from string import Template
from urllib.parse import quote

from aiohttp import web

from evals.doubles.base import Double, new_id

KEY_ID, SIGN_NAME = "LTAI5tExample", "云游旅行"


class AliyunSmsDouble(Double):
    type = "aliyun_sms"
    id_form = "1{number:010}"
    features = frozenset({"notices", "sending", "credentials", "blocking"})

    def __init__(self):
        super().__init__()
        self.secret = new_id()
        self.templates = {
            "SMS_1": "您的订单${order}已发货（单号 ${number}）。",
            "SMS_2": "好的",
            "SMS_3": "一",
            "SMS_4": "二",
        }
        """The approved ones."""
        self._nonces = set()

    @property
    def config(self):
        key = {"access_key_id": KEY_ID, "access_key_secret": self.secret}
        return key | {"sign_name": SIGN_NAME, "templates": dict(self.templates), "base_url": self.url}

    def routes(self):
        return [web.get("/", self._handle)]

    async def _handle(self, request):
        query = dict(request.query)
        if code := self._denial(query):
            return web.json_response({"Code": code, "Message": request.query_string}, status=400)
        if query["TemplateCode"] not in self.templates:
            return web.json_response({"Code": "isv.SMS_TEMPLATE_ILLEGAL"})
        template = self.templates[query["TemplateCode"]]
        if query["Action"] == "GetSmsTemplate":
            return web.json_response({"Code": "OK", "TemplateStatus": "1", "TemplateContent": template})
        return web.json_response({"Code": self._send(query, Template(template)), "BizId": new_id()})

    def _denial(self, query):
        given = query.pop("Signature")
        joined = "&".join(f"{quote(name, safe='')}={quote(query[name], safe='')}" for name in sorted(query))
        digest = hmac.digest(f"{self.secret}&".encode(), f"GET&%2F&{quote(joined, safe='')}".encode(), "sha1")
        faults = {
            "InvalidAccessKeyId.NotFound": query["AccessKeyId"] != KEY_ID,
            "SignatureDoesNotMatch": given != base64.b64encode(digest).decode(),
            "InvalidTimeStamp.Expired": abs(datetime.fromisoformat(query["Timestamp"]).timestamp() - time.time()) > 900,
            "SignatureNonceUsed": query["SignatureNonce"] in self._nonces,
            "InvalidVersion": query["Version"] != "2017-05-25" or query["Action"] not in ("SendSms", "GetSmsTemplate"),
        }
        self._nonces.add(query["SignatureNonce"])
        return next((code for code, holds in faults.items() if holds), None)

    def _send(self, query, template):
        values = json.loads(query.get("TemplateParam", "{}"))
        customers = [self.customer_at(number.removeprefix("+86")) for number in query["PhoneNumbers"].split(",")]
        faults = {
            "isv.BUSINESS_LIMIT_CONTROL": self.throttled,
            "isv.SMS_SIGNATURE_ILLEGAL": query["SignName"] != SIGN_NAME,
            "isv.TEMPLATE_MISSING_PARAMETERS": set(template.get_identifiers()) - set(values),
            "isv.PARAM_LENGTH_LIMIT": any(len(value) > 35 for value in values.values()),
            "isv.PARAM_NOT_SUPPORT_URL": any("://" in value for value in values.values()),
            "isv.BLACK_KEY_CONTROL_LIMIT": self.blocked.intersection(customers),
        }
        if code := next((code for code, holds in faults.items() if holds), None):
            return code
        for customer in customers:
            self.reaches(customer, template.substitute(values))
        return "OK"


DOUBLE = AliyunSmsDouble
