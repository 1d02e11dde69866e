"""Something on its way out through a channel, and the decisions about it."""

import mimetypes
import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal
from urllib.parse import unquote
from uuid import UUID

from domain.channels import Media, Party, Trouble, media_kind
from domain.outreach import OutreachPolicy, Purpose
from domain.tenants import TenantSettings
from domain.times import next_at

Kind = Literal["reply", "notice", "staff", "touch", "direct", "greeting", "hand_over", "hand_back", "tags"]
"""A `notice` tells of a hand-off, or of an order during one.

A `touch` is outreach on a thread, and `direct` is a node's, to an address.
"""
Status = Literal["queued", "sent", "cancelled", "todo", "bounced", "dead", "unknown"]
DEAD_LETTERS: tuple[Status, ...] = ("dead", "unknown")

PATIENCE = timedelta(hours=24)
LONGEST_PAUSE = 120
TRIES_BEFORE_FALLBACK = 3

_FILE_LINK = re.compile(r"^https?://[^\s/?#]+/(?:[^\s?#]*/)?([^\s/?#]+)(?:[?#]\S*)?$", re.MULTILINE)


@dataclass(kw_only=True)
class Delivery:
    """Its row, and how its thread and contact stand now."""

    id: UUID
    channel_id: UUID
    party: str
    account: str | None
    contact_id: str
    thread_id: UUID | None
    kind: Kind
    purpose: Purpose
    text: str
    subject: str | None
    data: dict[str, Any]
    tries: int
    retry_at: datetime | None
    deferred_to: datetime | None
    via: UUID | None
    via_party: str | None
    parts: list[str] | None
    part: int
    doubtful: bool
    queued_at: datetime

    superseded: bool
    """The assistant wrote it, and a person has taken the thread since."""
    handed_off: bool
    opted_out: bool
    answered: bool
    """The customer has written since it was queued."""

    @property
    def to(self) -> Party:
        return Party(id=self.party, account=self.account)

    @property
    def is_outreach(self) -> bool:
        return self.kind in ("touch", "direct")

    def quiet_until(self, settings: TenantSettings, now: datetime) -> datetime | None:
        """Marketing that an outage has held up must not arrive at night."""
        local = now.astimezone(settings.zone)
        is_held = self.purpose != "service" and not (self.part or self.doubtful) and settings.outreach.is_quiet(local)
        return next_at(local, settings.outreach.quiet_until) if is_held else None

    def withdrawn(self, policy: OutreachPolicy) -> str | None:
        """Why it is no longer to go."""
        is_marketing = self.purpose != "service"
        causes = {
            "A person took the conversation over": self.superseded,
            "The contact has opted out": is_marketing and self.opted_out,
            "Marketing is stopped": is_marketing and policy.stopped,
            "The customer answered before the reminder could go": self.purpose == "chaser" and self.answered,
        }
        return next((cause for cause, holds in causes.items() if holds), None)

    def fate(self, troubles: Collection[Trouble], now: datetime) -> Status:
        """After a try in which every channel failed. `unknown` is among `troubles` only if it can safely go again."""
        if {"retry", "unknown"} & {*troubles} and self.kind != "greeting" and now - self.queued_at < PATIENCE:
            return "queued"
        if self.doubtful:
            return "unknown"
        if self.kind == "greeting":
            return "cancelled"
        return "todo" if self.is_outreach and "closed" in troubles else "dead"


def pause_after(tries: int, at_least: float = 0) -> timedelta:
    """1, 2, 4 seconds and so on, after the first try and each later one."""
    return timedelta(seconds=max(at_least, min(2 ** min(tries, 10), LONGEST_PAUSE)))


def files_in(text: str) -> tuple[Media, ...]:
    """Lines that are only a link to a file, as attachments and a message node's media are."""
    found = ((link, mimetypes.guess_type(link[1])[0] or "text/html") for link in _FILE_LINK.finditer(text))
    files = ((link, mime) for link, mime in found if "html" not in mime and "php" not in mime)
    return tuple(Media(kind=media_kind(mime), ref=link[0], name=unquote(link[1])) for link, mime in files)
