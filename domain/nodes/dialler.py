"""The node that hands a call to the tenant's dialler."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Literal

from pydantic import Field

from domain.expressions import Expression
from domain.nodes.base import Node, Sets
from domain.nodes.data import CallsApis, Parameters
from domain.tenants import Slug
from domain.times import Duration


class CidCall(CallsApis):
    """Hands a phone call to the dialler and waits for its result. It leaves by `skipped` when no call is allowed."""

    EXITS = ("answered",)
    SETBACKS = ("no_answer", "timeout", "skipped")

    type: Literal["cid_call"]
    api: Slug = Field(description="A registered API that writes, and has the parameters `call_id` and `phone`.")
    phone: Expression = Expression("contact.phone")
    parameters: Parameters = {}  # noqa: RUF012
    purpose: Literal["marketing", "service"] = "marketing"
    # Not a `Waiting` node's time-out, which would run while the call is put off by quiet hours.
    timeout: Duration = Field(timedelta(days=1), description="Counted from when the dialler takes the call.")
    save_as: Sets | None = Field(None, description="Gets the dialler's `status`, `seconds`, `summary` and `data`.")

    def apis(self) -> Mapping[str, str]:
        return {"api": self.api}


TYPES: tuple[type[Node], ...] = (CidCall,)
