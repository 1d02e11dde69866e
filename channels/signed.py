"""Lobster's own message format, signed as Standard Webhooks. The bridge and the test channel speak it."""

import base64
import re
from datetime import UTC, datetime
from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, AwareDatetime, BeforeValidator, ConfigDict, Field, SecretStr, model_validator
from standardwebhooks import Webhook as Signer
from standardwebhooks import WebhookVerificationError

from channels.base import Received, Webhook
from domain.channels import Event, Id, Identity, Media, MediaKind, Message, Party, Plain, StaffMessage, Sticker, Text
from domain.errors import Invalid, Unauthorized
from domain.limits import MESSAGE_CHARS
from domain.outside.base import Secret, Url

KEY_BYTES = 16


def _key(secret: SecretStr) -> SecretStr:
    match = re.fullmatch(r"whsec_([A-Za-z0-9+/]+)={0,2}", secret.get_secret_value())
    if not match or len(match[1]) % 4 == 1 or len(base64.b64decode(match[1] + "==")) < KEY_BYTES:
        raise ValueError(f"write whsec_ and then at least {KEY_BYTES} random bytes in Base64")
    return secret


SigningSecret = Annotated[Secret, AfterValidator(_key)]


_KINDS = {kind: kind for kind in (*get_args(MediaKind), "sticker")} | {"audio": "voice"}


class _Given(Plain):
    @model_validator(mode="before")
    @classmethod
    def _empty_is_unset(cls, value: Any) -> Any:
        """Many languages write a field that was never set as null or as an empty string."""
        return {name: it for name, it in value.items() if it not in (None, "")} if isinstance(value, dict) else value


class Attachment(_Given):
    # A location or a product card goes to a person. Refused, it would be lost with the words beside it.
    type: Annotated[MediaKind | Literal["sticker"], BeforeValidator(lambda it: _KINDS.get(str(it).lower(), "other"))]
    url: Url | None = None
    name: Text | None = None


class Contact(_Given):
    name: Text | None = None
    unionid: Id | None = None
    phone: Id | None = None


class Inbound(_Given):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: Id
    contact_id: Id
    text: str = Field("", max_length=MESSAGE_CHARS)
    account: Id | None = None
    media: Annotated[list[Attachment], BeforeValidator(lambda it: [it] if isinstance(it, dict) else it)] = Field(
        [], max_length=10
    )
    sender: Literal["customer", "staff", "bot"] = "customer"
    staff_id: Id | None = None
    sent_at: AwareDatetime | None = None
    contact: Contact | None = None

    def events(self) -> list[Event]:
        if not (self.text.strip() or self.media):
            raise Invalid("A message needs text or media")
        media = tuple(Media(kind=it.type, ref=it.url or "", name=it.name) for it in self.media if it.type != "sticker")
        common: dict[str, Any] = {
            "id": self.id,
            "party": Party(id=self.contact_id, account=self.account),
            "at": self.sent_at,
            "identity": self.contact and Identity(**dict(self.contact)),
        }
        match self.sender, bool(self.text.strip() or media):
            case "customer", True:
                return [Message(text=self.text, media=media, **common)]
            case "customer", False:
                return [Sticker(**common)]
            case "staff", True:
                return [StaffMessage(text=self.text, media=media, staff_id=self.staff_id, **common)]
        return []


def received(request: Webhook, secret: SecretStr) -> Received:
    try:
        Signer(secret.get_secret_value()).verify(request.body, dict(request.headers), json_parse=False)
    except (WebhookVerificationError, UnicodeError):
        raise Unauthorized("The webhook's signature is missing, wrong, or not within 5 minutes of now") from None
    return Received(Inbound.model_validate_json(request.body).events(), b"{}", "application/json")


def signature_headers(secret: SecretStr, id: str, body: bytes) -> dict[str, str]:
    now = datetime.now(UTC)
    signature = Signer(secret.get_secret_value()).sign(id, now, body)
    return {"webhook-id": id, "webhook-timestamp": str(int(now.timestamp())), "webhook-signature": signature}
