import base64
import hmac
from urllib.parse import urlencode

from aiohttp import web

from evals.doubles.base import Call, Double, new_id, utf16_units

SID, NUMBER = "AC" + "0a" * 16, "+14155550100"
ACCOUNT = f"/2010-04-01/Accounts/{SID}"


class TwilioDouble(Double):
    type = "twilio"
    id_form = "+1{number:010}"
    features = frozenset({"webhooks", "signed_body", "media", "sending", "credentials", "blocking"})

    def __init__(self):
        super().__init__()
        self.auth_token = new_id()
        self.shared_key = None
        self.numbers = {NUMBER}
        self.sent = []
        """The form of each message that it took."""

    @property
    def config(self):
        return {"account_sid": SID, "auth_token": self.auth_token, "number": NUMBER, "base_url": self.url}

    def signed(self, **fields):
        form = {"AccountSid": SID, "MessageSid": f"SM{new_id()}", "FromCity": ""} | fields
        text = self.webhook_url + "".join(f"{name}{form[name]}" for name in sorted(form))
        key, digest = (self.shared_key, "sha256") if self.shared_key else (self.auth_token, "sha1")
        headers = {"X-Twilio-Signature": base64.b64encode(hmac.digest(key.encode(), text.encode(), digest)).decode()}
        if self.shared_key:
            headers["X-Twilio-Webhooks-Signature-Settings"] = "key=webhooks_sharedkey_1,algorithm=HMAC_SHA256"
        return Call(urlencode(form).encode(), headers | {"Content-Type": "application/x-www-form-urlencoded"})

    def says(self, customer, text, *, age=0, **fields):
        common = {"From": self.address(customer), "To": NUMBER, "Body": text, "NumMedia": "0", "SmsStatus": "received"}
        return self.signed(**common | fields)

    def sends_image(self, customer, data):
        url = f"{self.url}{ACCOUNT}/Messages/MM1/Media/{self.keep(data)}"
        return self.says(customer, "", NumMedia="1", MediaUrl0=url, MediaContentType0="image/jpeg")

    def reports(self, customer, id, status, **fields):
        return self.signed(MessageSid=id, MessageStatus=status, From=NUMBER, To=self.address(customer), **fields)

    def is_acknowledged(self, body):
        return body == b"<Response/>"

    def routes(self):
        return [web.route("*", "/{path:.*}", self._handle)]

    async def _handle(self, request):
        def error(code, status=400):
            return web.json_response({"code": code, "message": str(request.headers), "status": status}, status=status)

        if (
            request.headers.get("Authorization")
            != "Basic " + base64.b64encode(f"{SID}:{self.auth_token}".encode()).decode()
        ):
            return error(20003, 401)
        if self.throttled:
            return error(20429, 429)
        if request.path == f"{ACCOUNT}.json":
            return web.json_response({"sid": SID, "status": "active"})
        if request.path.startswith(f"{ACCOUNT}/Messages/MM1/Media/"):
            return self.file(request.url.name)
        if (request.method, request.path) != ("POST", f"{ACCOUNT}/Messages.json"):
            return error(20404, 404)
        form = dict(await request.post())
        faults = {
            21211: not (form["To"].startswith("+") and form["To"][1:].isdecimal()),
            21606: form["From"] not in self.numbers,
            21610: self.customer_at(form["To"]) in self.blocked,
            21617: utf16_units(form["Body"]) > 1600,
        }
        if code := next((code for code, holds in faults.items() if holds), None):
            return error(code)
        self.sent.append(form)
        self.reaches(self.customer_at(form["To"]), form["Body"])
        return web.json_response({"sid": f"SM{new_id()}", "status": "queued"}, status=201)


DOUBLE = TwilioDouble
