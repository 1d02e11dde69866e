"""The audit trail: who changed what, and when. With a `Scope` it is that tenant's, and otherwise the platform's."""

from dataclasses import asdict, dataclass, field
from uuid import UUID, uuid4

from psycopg.types.json import Jsonb

from storage.database import Database, Row, Write
from storage.pages import Paging, page
from storage.staff import belongs, name_sql


@dataclass(frozen=True, slots=True, kw_only=True)
class Change:
    tenant_id: UUID | None
    role: str
    key_id: UUID | None
    staff_id: UUID | None
    action: str
    method: str
    route: str
    objects: dict[str, str]
    fields: list[str]
    id: UUID = field(default_factory=uuid4)


def recorded(change: Change) -> Write:
    values = asdict(change) | {"objects": Jsonb(change.objects)}
    places = ", ".join(f"%({name})s" for name in values)
    return Write(f"INSERT INTO audit ({', '.join(values)}) VALUES ({places}) ON CONFLICT DO NOTHING", values)


async def listed(db: Database, paging: Paging, **wanted: object) -> Row:
    tests = {
        "staff_id": "staff_id = %(staff_id)s",
        "action": "action = %(action)s",
        "object": "EXISTS (SELECT FROM jsonb_each_text(objects) WHERE value = %(object)s)",
        "since": "created_at >= %(since)s",
        "until": "created_at < %(until)s",
    }
    where = " AND ".join([belongs(db), *(tests[name] for name, value in wanted.items() if value)])
    select = f"""SELECT seq, id, role, key_id, staff_id, {name_sql("a.staff_id")} AS staff_name, action, method, route,
                     objects, fields, created_at FROM audit a WHERE {where}"""
    return await page(db, select, paging, **wanted)
