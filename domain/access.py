"""Who is calling, and what each role may do."""

from dataclasses import dataclass
from typing import Literal
from uuid import UUID, uuid4

TenantRole = Literal["admin", "manager", "agent", "bridge", "client"]
Role = Literal["platform"] | TenantRole

PLATFORM: frozenset[Role] = frozenset({"platform"})
ADMINS: frozenset[Role] = frozenset({"admin"})
MANAGERS: frozenset[Role] = ADMINS | {"manager"}
STAFF: frozenset[Role] = MANAGERS | {"agent"}
CUSTOMER_FACING: frozenset[Role] = frozenset({"bridge", "client"})
ADJUSTABLE: frozenset[Role] = STAFF - ADMINS
SENDERS: frozenset[Role] = MANAGERS | CUSTOMER_FACING
MEMBERS: frozenset[Role] = STAFF | CUSTOMER_FACING


@dataclass(frozen=True, slots=True)
class Caller:
    """A key of one tenant, or the session of one of its staff."""

    tenant_id: UUID
    role: Role
    key_id: UUID | None = None
    contact_id: str | None = None
    staff_id: UUID | None = None
    is_narrowed: bool = False
    """An agent whose data scope is less than the company."""

    @property
    def is_staff(self) -> bool:
        return self.role in STAFF

    def contact_for(self, named: str | None) -> str:
        """The contact of a new thread. A client key can only be the contact fixed when it was made."""
        if self.role == "client":
            named = self.contact_id if named in (None, self.contact_id) else None
        return named or f"anonymous-{uuid4().hex}"
