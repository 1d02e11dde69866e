"""Nodes that bring in a person."""

from typing import Literal

from pydantic import Field

from domain.nodes.base import Node, Sets
from domain.wording import Template


class TransferHuman(Node):
    """Hands the thread to staff. The flow goes on from the next node once they hand it back."""

    IS_ACTION = True

    type: Literal["transfer_human"]
    reason: Template
    urgent: bool = False

    def always_waits(self) -> bool:
        return True


class Ticket(Node):
    """Files a request for staff, while the assistant keeps talking."""

    IS_ACTION = True

    type: Literal["ticket"]
    reason: Template
    tell: bool = Field(True, description="Give the customer the ticket's number.")
    save_as: Sets | None = None


TYPES: tuple[type[Node], ...] = (TransferHuman, Ticket)
