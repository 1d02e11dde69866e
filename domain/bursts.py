"""Customers type in fragments. These decide which are answered together, and when."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import takewhile

from domain.channels import Happening, Message, SessionChanged, StaffMessage, Sticker
from domain.limits import MESSAGES_PER_RUN

LONGEST_WAIT = timedelta(seconds=10)
SEEN_FOR = timedelta(days=30)
# A draft gives way to a newer message only up to this many unanswered ones, so that all stay in a turn's view.
MERGED = MESSAGES_PER_RUN


def next_step(events: Sequence[Happening]) -> Sequence[Happening]:
    """The messages and stickers with which a customer's waiting events begin, or else the first event alone."""
    return list(takewhile(lambda event: isinstance(event, Message | Sticker), events[:MERGED])) or events[:1]


def ends_at(arrivals: Sequence[datetime], pause: timedelta) -> datetime:
    """A burst is over when the customer pauses, or has kept us waiting long enough."""
    return arrivals[0] if len(arrivals) >= MERGED else min(max(arrivals) + pause, arrivals[0] + LONGEST_WAIT)


def is_staffs(event: Happening) -> bool:
    return isinstance(event, StaffMessage) or (isinstance(event, SessionChanged) and event.state == "staff")
