"""The ways by which a message may reach its customer, in the order in which they are tried."""

from collections.abc import AsyncGenerator, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from domain.channels import Party
from domain.contacts import Contact, address_of
from domain.deliveries import Delivery
from graphs.channels import lines
from graphs.channels.lines import Line
from storage import chats, contacts
from storage.chats import Chat

CARRIERS = {"sms": ("aliyun_sms", "twilio"), "email": ("email",), "wecom": ("wecom_gateway", "wechat_kf", "wecom")}
"""The channel types that can carry each kind of node's message, the likeliest first."""
_ADDRESSED = {name: kind for kind in ("sms", "email") for name in CARRIERS[kind]}


@dataclass(frozen=True, slots=True)
class Route:
    line: Line
    to: Party
    chat: Chat | None

    def allows(self, count: int, sent: int, now: datetime) -> bool:
        """Whether `count` more parts may go, when `sent` have gone since the chat was read."""
        chat, window = self.chat, self.line.channel.window
        if chat is None:
            return window.allows(count, opened_at=None, sent=sent, now=now)
        if chat.has_news:
            return window.allows(count, opened_at=now, sent=sent, now=now)
        is_reachable = chat.reachable or self.line.type != "wecom"  # A WeCom app reaches members, not their contacts.
        return is_reachable and window.allows(count, opened_at=chat.opened_at, sent=chat.sent + sent, now=now)


async def routes_of(line: Line, delivery: Delivery) -> AsyncGenerator[Route]:
    """Its own channel, then the chain of fallbacks, and for outreach, any channel on which the contact has written."""
    yield Route(line, delivery.to, await chats.find(line.db, line.id, delivery.party))
    if delivery.kind == "greeting":
        return
    others = await lines.all_of(line.services, line.db)
    contact = await contacts.load(line.db, delivery.contact_id)
    known = await chats.of_contact(line.db, delivery.contact_id)
    chain = list(fallbacks(line.id, others))
    if delivery.is_outreach:
        chain += [chat.channel_id for chat in known if chat.reachable and chat.channel_id != line.id]
    for other in (others[channel_id] for channel_id in dict.fromkeys(chain) if others[channel_id].enabled):
        if other.channel.shows_transcript:
            continue
        if chat := next((chat for chat in known if chat.channel_id == other.id and chat.reachable), None):
            yield Route(other, chat.to, chat)
        elif to := _address(other, line, delivery, contact):
            yield Route(other, to, await chats.find(line.db, other.id, to.id))


def fallbacks(channel_id: UUID, others: Mapping[UUID, Line]) -> Iterator[UUID]:
    """A chain that comes round again ends there."""
    seen = [channel_id]
    while (following := others[seen[-1]].fallback_id) and following not in seen:
        seen.append(following)
        yield following


def _address(other: Line, line: Line, delivery: Delivery, contact: Contact) -> Party | None:
    """Of a customer who has never written on `other`."""
    kind = _ADDRESSED.get(other.type)
    if other.realm == line.realm or (kind and kind == _ADDRESSED.get(line.type)):
        return delivery.to if other.type == line.type and not kind else Party(id=delivery.party)
    address = address_of(contact, kind) if kind else None if other.realm else contact["id"]
    return Party(id=address) if address else None
