"""A Telegram bot, in private chats."""

import json
from collections.abc import Mapping
from mimetypes import guess_type
from typing import Annotated, Any

from pydantic import Field
from yarl import URL

from channels.base import Channel, Config, File, Received, Webhook, require_signature, shaped
from channels.errors import Codes, Failure, coded, reading_answer
from channels.exchange import JSON, LONGEST_DELAY, encoded, exchange, fetched
from channels.registry import ChannelType
from channels.splitting import Limit
from domain.channels import (
    ContactChanged,
    Entered,
    Event,
    Identity,
    Media,
    MediaKind,
    Message,
    Outbound,
    Party,
    Sticker,
    Window,
)
from domain.outside.base import Request, Secret, Url

_MEDIA: dict[str, MediaKind] = {
    "photo": "image",
    "voice": "voice",
    "audio": "voice",
    "video": "video",
    "video_note": "video",
    "document": "file",
}
_WORDS = {
    "venue": ("title", "address"),
    "location": ("latitude", "longitude"),
    "contact": ("first_name", "last_name", "phone_number"),
}
# The file server does not say what a file is, and Python knows this one only on some systems.
_MIMES = {".oga": "audio/ogg"}
_STICKERS = ("sticker", "animation", "dice")
_OTHERS = ("poll", "story", "game", "checklist", "paid_media")
_CODES: Codes = {
    400: ("refused", "Telegram does not know the chat or the file, or the file is over 20 MB"),
    403: ("refused", "The customer has blocked the bot, or never started it"),
    **dict.fromkeys((401, 404), ("refused", "The bot's token is wrong")),
}


class TelegramConfig(Config):
    token: Annotated[Secret, shaped(r"[0-9]+:[A-Za-z0-9_-]+", "a token is digits, a colon, and a key")] = Field(
        description="The bot's token, from BotFather."
    )
    secret_token: Annotated[Secret, shaped(r"[A-Za-z0-9_-]{16,256}", "write 16 to 256 of A-Z a-z 0-9 _ -")] = Field(
        description="Of your own choosing. Give the same to setWebhook."
    )
    base_url: Url = "https://api.telegram.org"


class Telegram(Channel[TelegramConfig]):
    limit = Limit(4096, "utf16")

    @property
    def realm(self) -> str:
        return "telegram"

    @property
    def _bot(self) -> str:
        return f"bot{self.config.token.get_secret_value()}"

    def _receive(self, request: Webhook) -> Received:
        given = request.headers.get("x-telegram-bot-api-secret-token", "")
        require_signature(given, self.config.secret_token.get_secret_value())
        event = _event(json.loads(request.body))
        return Received([event] if event else [])

    async def _call(self, method: str, **body: str) -> Mapping[str, Any]:
        url = URL(self.config.base_url) / self._bot / method
        answer = await exchange(self.wiring.http, Request("POST", url, self.config.timeout, JSON, body=encoded(body)))
        with reading_answer():
            refusal = answer.refusal()
            if after := refusal.get("parameters", {}).get("retry_after"):
                raise Failure("retry", "The rate limit was reached", delay=min(after, LONGEST_DELAY))
            if refusal.get("error_code") in _CODES:
                raise coded(_CODES, refusal["error_code"], "Telegram")
            return {**answer.ok().json()["result"]}

    async def _send(self, part: Outbound) -> None:
        await self._call("sendMessage", chat_id=part.to.id, text=part.text)

    async def _download(self, media: Media, limit: int) -> File:
        found = await self._call("getFile", file_id=media.ref)
        with reading_answer():
            url = URL(self.config.base_url) / "file" / self._bot / found["file_path"]
        answer = await fetched(self.wiring.http, Request("GET", url, self.config.timeout), limit)
        return File(answer.body, _MIMES.get(url.suffix) or guess_type(url.name)[0] or answer.mime)

    async def check(self) -> None:
        await self._call("getMe")


def _event(update: Mapping[str, Any]) -> Event | None:
    item = update.get("message") or update.get("edited_message") or update.get("my_chat_member")
    if not item or item["chat"]["type"] != "private":
        return None
    name = " ".join(filter(None, map(item["from"].get, ("first_name", "last_name"))))
    at = item.get("edit_date") or item["date"]
    common: dict[str, Any] = {
        # After a week with no update, Telegram counts on from a random number.
        "id": f"{update['update_id']}:{at}",
        "party": Party(id=str(item["chat"]["id"])),
        "at": at,
        "identity": Identity(name=name or None),
    }
    if "my_chat_member" in update:
        return ContactChanged(change="removed", **common) if item["new_chat_member"]["status"] == "kicked" else None
    text = item.get("text") or item.get("caption") or ""
    if "edited_message" in update:
        # A correction counts as said again. A live location is edited as it moves, and has no text.
        return Message(text=text, **common) if text else None
    command, _, source = text.partition(" ")
    if command == "/start":
        return Entered(window=Window(), source=source, **common)
    if not text and any(kind in item for kind in _STICKERS):
        return Sticker(**common)
    shared = next(([item[kind].get(name) for name in names] for kind, names in _WORDS.items() if kind in item), [])
    text = text or " ".join(map(str, filter(None, shared)))
    media = [_media(kind, item[kind]) for kind in _MEDIA if kind in item]
    media += [Media(kind="other", name=kind) for kind in _OTHERS if kind in item]
    return Message(text=text, media=tuple(media), **common) if text or media else None


def _media(kind: str, file: Any) -> Media:
    if kind == "photo":
        file = max(file, key=lambda size: size["width"])
    return Media(kind=_MEDIA[kind], ref=file["file_id"], name=file.get("file_name"))


TYPES = [ChannelType("telegram", "Telegram", "Telegram", Telegram, TelegramConfig)]
