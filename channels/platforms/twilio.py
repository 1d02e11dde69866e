"""SMS and incoming MMS on a Twilio number."""

import base64
import hmac
from collections.abc import Iterable, Mapping
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from pydantic import Field
from yarl import URL

from channels.base import Channel, Config, File, Received, Webhook, require_signature
from channels.errors import Codes, Failure, coded, reading_answer
from channels.exchange import FORM, exchange, fetched
from channels.phones import dialled
from channels.registry import ChannelType
from channels.splitting import Limit
from domain.channels import Event, Identity, Media, Message, Outbound, Party, SendFailed, media_kind
from domain.errors import Unauthorized
from domain.outside.base import Request, Secret, Url

_CODES: Codes = {
    20003: ("refused", "The Account SID or the auth token is wrong"),
    20429: ("retry", "The rate limit was reached"),
    21211: ("refused", "The phone number is not valid"),
    21408: ("refused", "The account may not write to this country"),
    21606: ("refused", "The channel's number cannot send messages from this account"),
    21610: ("refused", "The customer has opted out"),
    21614: ("refused", "The number is not a mobile's"),
    30003: ("refused", "The phone could not be reached"),
    30007: ("refused", "The carrier filtered the message"),
}


class TwilioConfig(Config):
    account_sid: str = Field(pattern=r"^AC[0-9a-fA-F]{32}$", description="The account's SID.")
    auth_token: Secret = Field(description="It makes calls, and signs webhooks.")
    number: str = Field(pattern=r"^\+?[0-9]{4,15}$", description="The Twilio number, such as +14155550100.")
    country_code: int | None = Field(None, ge=1, le=999, description="For contacts' numbers that have no plus.")
    shared_key: Secret | None = Field(None, description="Only if webhooks are signed with a shared key.")
    base_url: Url = "https://api.twilio.com"


class Twilio(Channel[TwilioConfig]):
    limit = Limit(1600, "utf16")
    pace = 1  # An ordinary number sends one segment a second.

    def _receive(self, request: Webhook) -> Received:
        pairs = parse_qsl(request.body.decode(errors="replace"), keep_blank_values=True)
        self._verify(request, pairs)
        form = dict(pairs)
        if form["AccountSid"] != self.config.account_sid:
            raise Unauthorized("The webhook is for another account")
        event = self._event(form, request.url)
        return Received([event] if event else [], b"<Response/>", "text/xml")

    def _verify(self, request: Webhook, pairs: list[tuple[str, str]]) -> None:
        settings = request.headers.get("x-twilio-webhooks-signature-settings", "")
        if not (key := self.config.shared_key if settings else self.config.auth_token):
            raise Unauthorized("The webhook is signed with a shared key, and the channel has no shared_key")
        given, digest = request.headers.get("x-twilio-signature", ""), "sha256" if "HMAC_SHA256" in settings else "sha1"
        # Twilio signs the URL sometimes with its port and sometimes without.
        url = urlsplit(request.url)
        host = url.netloc.removesuffix(f":{url.port}")
        bare, full = (url._replace(netloc=it).geturl() for it in (host, f"{host}:{URL(request.url).port}"))
        try:
            require_signature(given, signature(bare, pairs, key.get_secret_value(), digest))
        except Unauthorized:
            require_signature(given, signature(full, pairs, key.get_secret_value(), digest))

    def _event(self, form: Mapping[str, str], url: str) -> Event | None:
        id, status = form["MessageSid"], form.get("MessageStatus", "received")
        if status in ("failed", "undelivered"):
            reason = str(coded(_CODES, int(form.get("ErrorCode") or 0), "The carrier"))
            party = self._party(form["To"], form.get("From", self.config.number))
            return SendFailed(id=f"failed:{id}", party=party, platform_id=id, status="refused", reason=reason)
        if status != "received":
            return None
        files = range(int(form.get("NumMedia") or 0))
        media = tuple(Media(kind=media_kind(form[f"MediaContentType{n}"]), ref=form[f"MediaUrl{n}"]) for n in files)
        if not (media or form.get("Body", "").strip()):
            return None
        return Message(
            id=id,
            party=self._party(form["From"], form["To"]),
            identity=Identity(phone=form["From"] if form["From"].startswith("+") else None),
            text=form.get("Body", ""),
            media=media,
            reply={"status_callback": url},
        )

    def _party(self, theirs: str, ours: str) -> Party:
        return Party(id=theirs, account=None if ours == self.config.number else ours)

    @property
    def _basic(self) -> dict[str, str]:
        pair = f"{self.config.account_sid}:{self.config.auth_token.get_secret_value()}"
        return {"Authorization": f"Basic {base64.b64encode(pair.encode()).decode()}"}

    async def _call(self, path: str, form: Mapping[str, str] | None = None) -> Mapping[str, Any]:
        url = URL(self.config.base_url) / f"2010-04-01/Accounts/{self.config.account_sid}{path}"
        method, body = ("POST", urlencode(form).encode()) if form else ("GET", None)
        answer = await exchange(
            self.wiring.http, Request(method, url, self.config.timeout, FORM | self._basic, body=body)
        )
        with reading_answer():
            if answer.status < 500 and (code := answer.refusal().get("code")):
                raise coded(_CODES, int(code), "Twilio")
        return answer.ok().json()

    async def _send(self, part: Outbound) -> str | None:
        form = {"To": self._international(part.to.id), "From": part.to.account or self.config.number, "Body": part.text}
        if url := part.reply.get("status_callback"):
            form["StatusCallback"] = url
        return (await self._call("/Messages.json", form)).get("sid")

    def _international(self, written: str) -> str:
        """Left to guess, Twilio could take the Chinese 138 0000 0000 for the American +1 380 000 0000."""
        number, country = dialled(written), self.config.country_code
        if number.startswith(("+", "00")):
            return "+" + number.removeprefix("+").removeprefix("00")
        if country is None:
            raise Failure("refused", "The number has no country code, and the channel has no country_code")
        return f"+{country}{number.removeprefix('1' if country == 1 else '0')}"

    async def _download(self, media: Media, limit: int) -> File:
        with reading_answer():
            url = URL(media.ref)
            headers = self._basic if url.origin() == URL(self.config.base_url).origin() else {}
        answer = await fetched(self.wiring.http, Request("GET", url, self.config.timeout, headers), limit)
        return File(answer.body, answer.mime)

    async def check(self) -> None:
        if (await self._call(".json")).get("status") != "active":
            raise Failure("refused", "The Twilio account is suspended or closed")


def signature(url: str, pairs: Iterable[tuple[str, str]], key: str, digest: str = "sha1") -> str:
    signed = url + "".join(name + value for name, value in sorted(set(pairs)))
    return base64.b64encode(hmac.digest(key.encode(), signed.encode(errors="replace"), digest)).decode()


TYPES = [ChannelType("twilio", "Twilio 短信", "Twilio SMS", Twilio, TwilioConfig)]
