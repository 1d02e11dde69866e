"""Tickets, and the pack that lets a person pick up a conversation without asking again."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from domain.messages import Message, customer_texts, last_rounds

# A hand-off silences the assistant. A request, such as for a refund, leaves it talking.
TicketKind = Literal["handoff", "request"]

# Customers read ticket numbers aloud, so there is no 0/O, 1/I/L or 5/S.
_ALPHABET = "2346789ABCDEFGHJKMNPQRTUVWXYZ"


@dataclass(frozen=True, slots=True)
class Pack:
    id: str
    kind: TicketKind
    reason: str
    summary: str
    transcript: Sequence[Message]
    urgent: bool


def new_pack(
    kind: TicketKind, reason: str, messages: Sequence[Message], *, urgent: bool = False, ticket_id: str | None = None
) -> Pack:
    """A pack whose summary is the customer's last three messages, until a model writes a better one."""
    return Pack(
        id=ticket_id or "T-" + "".join(secrets.choice(_ALPHABET) for _ in range(10)),
        kind=kind,
        reason=reason,
        summary="\n".join(customer_texts(messages)[-3:]),
        transcript=list(last_rounds(messages)),
        urgent=urgent,
    )
