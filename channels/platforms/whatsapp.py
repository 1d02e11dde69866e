"""One phone number on the WhatsApp Cloud API."""

import hmac
import json
from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any

from pydantic import Field
from yarl import URL

from channels.base import Channel, Config, File, Received, Webhook, require_recent, require_signature, shaped
from channels.errors import Codes, coded, readable, reading_answer
from channels.exchange import JSON, encoded, exchange, fetched
from channels.registry import ChannelType
from channels.splitting import Limit
from domain.channels import (
    Event,
    Identity,
    Media,
    MediaKind,
    Message,
    Outbound,
    Party,
    SendFailed,
    StaffMessage,
    Sticker,
    Window,
)
from domain.outside.base import Request, Secret, Url

_MEDIA: dict[str, MediaKind] = {"image": "image", "audio": "voice", "video": "video", "document": "file"}
_WORDS = ("body", "caption", "text", "title", "name", "address", "latitude", "longitude")
_IGNORED = ("reaction", "system", "request_welcome", "revoke")
_CODES: Codes = {
    100: ("refused", "WhatsApp does not know the phone number id, the recipient or the file"),
    190: ("refused", "The access token is wrong or has expired"),
    131026: ("refused", "The customer cannot be reached on WhatsApp"),
    131030: ("refused", "A test number may write only to its listed recipients"),
    131031: ("refused", "The business account is locked"),
    131042: ("refused", "The business account has a problem with payment"),
    131047: ("closed", "More than 24 hours have passed since the customer wrote"),
    131048: ("refused", "WhatsApp has limited this number for spam"),
    **dict.fromkeys((131016, 131057), ("retry", "WhatsApp is unavailable")),
    **dict.fromkeys((4, 80007, 130429, 131056), ("retry", "The rate limit was reached")),
}


class WhatsappConfig(Config):
    phone_number_id: str = Field(pattern=r"^[0-9]{1,30}$", description="Meta's id for the number, not the number.")
    access_token: Annotated[Secret, shaped(r"[!-~]+", "a token has no spaces or line breaks")] = Field(
        description="A system user's token that does not expire."
    )
    app_secret: Secret = Field(description="The Meta app's secret, which signs webhooks.")
    verify_token: Secret = Field(description="Of your own choosing. Give the same to Meta with the webhook's URL.")
    base_url: Url = "https://graph.facebook.com/v25.0"


class Whatsapp(Channel[WhatsappConfig]):
    limit = Limit(4096, "characters")
    window = Window(seconds=24 * 3600)

    def _receive(self, request: Webhook) -> Received:
        if request.method == "GET":
            require_signature(request.query.get("hub.verify_token", ""), self.config.verify_token.get_secret_value())
            return Received(body=request.query["hub.challenge"].encode())
        digest = hmac.digest(self.config.app_secret.get_secret_value().encode(), request.body, "sha256")
        require_signature(request.headers.get("x-hub-signature-256", ""), f"sha256={digest.hex()}")
        values = (change["value"] for entry in json.loads(request.body)["entry"] for change in entry.get("changes", ()))
        ours = (it for it in values if it.get("metadata", {}).get("phone_number_id") == self.config.phone_number_id)
        return Received(require_recent([event for value in ours for event in _events(value)]))

    @property
    def _bearer(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.config.access_token.get_secret_value()}"}

    async def _call(self, *path: str, body: Mapping[str, Any] | None = None) -> Mapping[str, Any]:
        method, data = ("POST", encoded(body)) if body else ("GET", None)
        url = URL(self.config.base_url).joinpath(*path)
        answer = await exchange(
            self.wiring.http, Request(method, url, self.config.timeout, JSON | self._bearer, body=data)
        )
        with reading_answer():
            if (error := answer.refusal().get("error")) and (answer.status < 500 or error["code"] in _CODES):
                raise coded(_CODES, int(error["code"]), "WhatsApp")
        return answer.ok().json()

    async def _send(self, part: Outbound) -> str:
        to = "to" if part.to.id.removeprefix("+").isdecimal() else "recipient"
        body = {"messaging_product": "whatsapp", to: part.to.id, "type": "text", "text": {"body": part.text}}
        answer = await self._call(self.config.phone_number_id, "messages", body=body)
        with reading_answer():
            return str(answer["messages"][0]["id"])

    async def _download(self, media: Media, limit: int) -> File:
        with reading_answer():
            found = await self._call(media.ref)
            request = Request("GET", URL(found["url"], encoded=True), self.config.timeout, self._bearer)
        answer = await fetched(self.wiring.http, request, limit)
        return File(answer.body, answer.mime)

    async def check(self) -> None:
        await self._call(self.config.phone_number_id)


def _events(value: Mapping[str, Any]) -> list[Event]:
    readers = {"messages": _message, "message_echoes": _staff_message, "statuses": _failure}
    return [
        event
        for name, read in readers.items()
        for event in readable(partial(read, value.get("contacts", [])), value.get(name, ()), "WhatsApp")
    ]


def _common(contacts: list[Any], item: Mapping[str, Any], phone: str | None, user_id: str | None) -> dict[str, Any]:
    """A customer can hide their number at any time, so their user id comes first."""
    matches = (
        it for it in contacts if (phone and it.get("wa_id") == phone) or (user_id and it.get("user_id") == user_id)
    )
    contact: Mapping[str, Any] = next(matches, {})
    return {
        "id": item["id"],
        "party": Party.model_validate({"id": user_id or contact.get("user_id") or phone}),
        "at": int(item["timestamp"]),
        "identity": Identity(name=contact.get("profile", {}).get("name"), phone=f"+{phone}" if phone else None),
    }


def _content(item: Mapping[str, Any]) -> dict[str, Any]:
    kind = item["type"]
    if kind == "edit":
        return _content(item["edit"]["message"])
    fields = item[kind][item[kind]["type"]] if kind == "interactive" else item.get(kind)
    text = " ".join(str(fields[name]) for name in _WORDS if fields.get(name)) if isinstance(fields, dict) else ""
    if kind in _MEDIA:
        return {
            "text": text,
            "media": [Media(kind=_MEDIA[kind], ref=item[kind]["id"], name=item[kind].get("filename"))],
        }
    # What has neither words nor a file is still a message, so that a person gets to see it.
    return {"text": text} if text else {"media": [Media(kind="other", name=kind)]}


def _message(contacts: list[Any], item: Mapping[str, Any]) -> Event | None:
    if item["type"] in _IGNORED or "group_id" in item:
        return None
    common = _common(contacts, item, item.get("from"), item.get("from_user_id"))
    return Sticker(**common) if item["type"] == "sticker" else Message(**common, **_content(item))


def _staff_message(contacts: list[Any], item: Mapping[str, Any]) -> Event | None:
    """Typed in the WhatsApp Business app. What the API sends is not echoed."""
    if item["type"] in _IGNORED:
        return None
    return StaffMessage(**_common(contacts, item, item.get("to"), item.get("to_user_id")), **_content(item))


def _failure(contacts: list[Any], item: Mapping[str, Any]) -> Event | None:
    if item["status"] != "failed":
        return None
    failure = coded(_CODES, int(item["errors"][0]["code"]), "WhatsApp")
    common = _common(contacts, item, item.get("recipient_id"), item.get("recipient_user_id"))
    return SendFailed(
        **common | {"id": f"failed:{item['id']}"},
        platform_id=item["id"],
        status="closed" if failure.status == "closed" else "refused",
        reason=str(failure),
    )


TYPES = [ChannelType("whatsapp", "WhatsApp", "WhatsApp", Whatsapp, WhatsappConfig)]
