"""What happens on a channel, in words that belong to no platform."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from operator import not_
from typing import Annotated, Literal

from pydantic import AwareDatetime, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from domain.limits import ID_CHARS, MESSAGE_CHARS
from domain.text import storable


def _kept(value: object) -> object:
    return storable(value)[:MESSAGE_CHARS] if isinstance(value, str) else value


Text = Annotated[str, BeforeValidator(_kept)]
Id = Annotated[str, StringConstraints(min_length=1, max_length=ID_CHARS, pattern=r"^[^\x00-\x1f]+$")]
MediaKind = Literal["image", "voice", "video", "file", "other"]

Trouble = Literal["retry", "refused", "closed", "unknown"]
"""Try later; never; not until the customer writes (window, quota or session); it may or may not have happened."""

_MIME_KINDS: dict[str, MediaKind] = {"image": "image", "audio": "voice", "video": "video"}


def media_kind(mime: str) -> MediaKind:
    return _MIME_KINDS.get(mime.partition("/")[0], "file")


class Plain(BaseModel):
    model_config = ConfigDict(frozen=True, hide_input_in_errors=True)


class Party(Plain):
    """A customer's address on one channel."""

    id: Id
    account: Id | None = Field(None, description="Which of the business's accounts they talk to.")


class Identity(Plain):
    name: Text | None = None
    unionid: Id | None = None
    phone: Id | None = Field(None, description="Only a number that the platform has verified.")
    tags: frozenset[Text] | None = Field(None, description="None where the platform keeps no tags.")
    staff_ids: tuple[Id, ...] = Field((), description="The staff who look after them, in the platform's ids.")


class Media(Plain):
    kind: MediaKind
    ref: Text = Field("", repr=False, description="What the channel downloads it by. Empty if it cannot be fetched.")
    name: Text | None = None
    inline: str = Field("", repr=False, exclude_if=not_, description="A data URL, if it came with its message.")


class Window(Plain):
    """What a platform lets through after the customer's last message. The default has no limit."""

    seconds: int | None = None
    messages: int | None = None

    def allows(self, count: int, *, opened_at: datetime | None, sent: int, now: datetime) -> bool:
        """Whether `count` more may go, when `sent` have gone since the customer wrote at `opened_at`."""
        if self.messages is not None and sent + count > self.messages:
            return False
        return self.seconds is None or (opened_at is not None and now < opened_at + timedelta(seconds=self.seconds))


class Happening(Plain):
    id: Id = Field(description="The same on every redelivery, and unique within the channel.")
    party: Party
    at: AwareDatetime | None = Field(None, description="The platform's time for it, if it gives one.")
    identity: Identity | None = Field(None, description="What the event itself says of the customer.")
    reply: dict[str, Text] = Field({}, repr=False, description="What an answer must carry. Only the channel reads it.")


class Message(Happening):
    kind: Literal["message"] = "message"
    text: Text = ""
    media: tuple[Media, ...] = ()


class Sticker(Happening):
    """It renews the window, and needs no answer."""

    kind: Literal["sticker"] = "sticker"


class StaffMessage(Happening):
    """A person wrote to the customer on the platform itself."""

    kind: Literal["staff_message"] = "staff_message"
    text: Text = ""
    media: tuple[Media, ...] = ()
    staff_id: Id | None = None


class Entered(Happening):
    """The customer opened the chat or followed the account. A greeting has its own window."""

    kind: Literal["entered"] = "entered"
    window: Window
    source: Text = ""


class SendFailed(Happening):
    """A part that the platform accepted did not arrive."""

    kind: Literal["send_failed"] = "send_failed"
    platform_id: Id
    status: Literal["refused", "closed"]
    reason: str


class SessionChanged(Happening):
    """On the platform itself, a person took the conversation or ended it."""

    kind: Literal["session_changed"] = "session_changed"
    state: Literal["staff", "ended"]
    staff_id: Id | None = None


class ContactChanged(Happening):
    """It does not say what the tags now are: `identify` does."""

    kind: Literal["contact_changed"] = "contact_changed"
    change: Literal["added", "edited", "removed"]
    staff_id: Id | None = None
    source: Text = ""


class News(Plain):
    """There is something to pull."""

    kind: Literal["news"] = "news"
    stream: Id
    hint: Text = Field("", repr=False)


Event = Annotated[
    Message | Sticker | StaffMessage | Entered | SendFailed | SessionChanged | ContactChanged | News,
    Field(discriminator="kind"),
]


class Outbound(Plain):
    """One part of a reply, already rendered and split."""

    id: Id = Field(description="The same on every retry of this part, and on no other part.")
    to: Party
    text: str
    thread_id: str | None = None
    subject: str | None = None
    media: tuple[Media, ...] = Field((), description="Each `ref` is a URL. Only a channel that `sends_media` takes it.")
    reply: dict[str, str] = Field({}, repr=False, description="From the event that this answers.")


@dataclass(frozen=True, slots=True)
class Result:
    status: Literal["sent"] | Trouble
    reason: str = ""
    platform_id: str | None = None
    """What a later `SendFailed` calls this part."""
    delay: float = 0
    """The least number of seconds to wait before a retry."""
