import hmac
import json

from aiohttp import web

from evals.doubles.base import Call, Double, new_id

NUMBER_ID = "106540352242922"


class WhatsappDouble(Double):
    type = "whatsapp"
    id_form = "CN.{number}"
    features = frozenset(
        {"webhooks", "signed_body", "dated", "handshake", "media", "stickers", "sending", "credentials", "blocking"}
    )

    def __init__(self):
        super().__init__()
        self.access_token, self.app_secret, self.verify_token = new_id(), new_id(), new_id()
        self.phones = {}
        """The numbers of the customers who show theirs."""
        self._wrote_at = {}

    @property
    def config(self):
        secrets = {"access_token": self.access_token, "app_secret": self.app_secret, "verify_token": self.verify_token}
        return secrets | {"phone_number_id": NUMBER_ID, "base_url": f"{self.url}/v25.0"}

    def handshake(self):
        query = {"hub.mode": "subscribe", "hub.verify_token": self.verify_token, "hub.challenge": "1158201444"}
        return Call(method="GET", query=query), b"1158201444"

    def change(self, number_id=NUMBER_ID, **value):
        changes = [{"field": "messages", "value": {"metadata": {"phone_number_id": number_id}} | value}]
        body = json.dumps({"object": "whatsapp_business_account", "entry": [{"changes": changes}]}).encode()
        return Call(
            body, {"X-Hub-Signature-256": "sha256=" + hmac.new(self.app_secret.encode(), body, "sha256").hexdigest()}
        )

    def contact(self, customer):
        phone = {"wa_id": self.phones[customer]} if customer in self.phones else {}
        return {"profile": {"name": customer}, "user_id": self.address(customer)} | phone

    def item(self, customer, kind, fields, age=0, end="from"):
        ids = {f"{end}_user_id": self.address(customer)} | (
            {end: self.phones[customer]} if customer in self.phones else {}
        )
        return {"id": f"wamid.{new_id()}", "timestamp": str(self.now() - age), "type": kind, kind: fields} | ids

    def writes(self, customer, kind, fields, age=0):
        self._wrote_at[customer] = self.now()
        return self.change(contacts=[self.contact(customer)], messages=[self.item(customer, kind, fields, age)])

    def says(self, customer, text, *, age=0):
        return self.writes(customer, "text", {"body": text}, age)

    def sends_image(self, customer, data):
        return self.writes(customer, "image", {"id": self.keep(data), "mime_type": "image/jpeg"})

    def sends_sticker(self, customer):
        return self.writes(customer, "sticker", {"id": new_id()})

    def staff_says(self, customer, text):
        return self.change(message_echoes=[self.item(customer, "text", {"body": text}, end="to")])

    def reports(self, customer, id, status, code=None):
        item = {"id": id, "status": status, "timestamp": str(self.now()), "recipient_user_id": self.address(customer)}
        return self.change(statuses=[item | ({"errors": [{"code": code}]} if code else {})])

    def routes(self):
        return [web.route("*", "/{path:.*}", self._handle)]

    async def _handle(self, request):
        def error(code, status=400):
            return web.json_response({"error": {"code": code, "message": str(request.headers)}}, status=status)

        if request.headers.get("Authorization") != f"Bearer {self.access_token}":
            return error(190, 401)
        if self.throttled:
            return error(130429)
        match request.method, request.path.split("/")[1:]:
            case "GET", ["attachments", name]:
                return self.file(name)
            case "GET", ["v25.0", id] if id == NUMBER_ID or id in self.files:
                return web.json_response({"id": id, "url": f"{self.url}/attachments/{id}"})
            case "POST", ["v25.0", id, "messages"] if id == NUMBER_ID:
                code = self._send(await request.json())
                return error(code) if code else web.json_response({"messages": [{"id": f"wamid.{new_id()}"}]})
        return error(100)

    def _send(self, body):
        by_phone = {phone: customer for customer, phone in self.phones.items()}
        customer = by_phone.get(body["to"].lstrip("+")) if "to" in body else self._customers.get(body["recipient"])
        if body["messaging_product"] != "whatsapp" or not 0 < len(body["text"]["body"]) <= 4096:
            return 100
        if customer is None or customer in self.blocked:
            return 131026
        if self.now() - self._wrote_at.get(customer, 0) >= 24 * 3600:
            return 131047
        return self.reaches(customer, body["text"]["body"])


DOUBLE = WhatsappDouble
