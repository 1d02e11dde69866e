"""Which industry packs a tenant has installed."""

from collections.abc import Sequence
from uuid import UUID

from storage.database import Row, Scope, Write
from storage.words import RULES, WORDS


async def installed(db: Scope) -> list[Row]:
    """Oldest first."""
    select = "SELECT pack, workflow_id, version, offer, generation_id FROM installed_packs WHERE tenant_id = %(tenant)s"
    return await db.all(f"{select} ORDER BY seq")


def recorded(pack: str, workflow_id: UUID, version: int, offer: str | None) -> Write:
    return Write(
        """INSERT INTO installed_packs (tenant_id, pack, workflow_id, version, offer)
           VALUES (%(tenant)s, %(pack)s, %(id)s, %(version)s, %(offer)s)
           ON CONFLICT (tenant_id, pack) DO UPDATE
           SET workflow_id = excluded.workflow_id, version = excluded.version, offer = excluded.offer""",
        {"pack": pack, "id": workflow_id, "version": version, "offer": offer},
    )


def adapted(pack: str, generation_id: UUID) -> Write:
    return Write(
        "UPDATE installed_packs SET generation_id = %(id)s WHERE tenant_id = %(tenant)s AND pack = %(pack)s",
        {"pack": pack, "id": generation_id},
    )


def industry_named(industry: str) -> Write:
    return Write(
        """UPDATE tenants SET industry = %(industry)s, config_version = config_version + 1
           WHERE id = %(tenant)s AND industry IS NULL""",
        {"industry": industry},
    )


async def listed_already(db: Scope, words: Sequence[str]) -> tuple[set[str], set[str]]:
    """Those of these words that the tenant's own list has, and the names of its rules."""
    listed = await db.all(f"SELECT word FROM {WORDS} WHERE tenant_id = %(tenant)s AND word = ANY(%(w)s)", w=list(words))
    rules = await db.all(f"SELECT name FROM {RULES} WHERE tenant_id = %(tenant)s")
    return {row["word"] for row in listed}, {row["name"] for row in rules}


async def answers(db: Scope, titles: Sequence[str]) -> dict[str, Row]:
    """The knowledge entries that have these titles."""
    rows = await db.all(
        "SELECT id, title, text FROM knowledge_entries WHERE tenant_id = %(tenant)s AND title = ANY(%(titles)s)",
        titles=list(titles),
    )
    return {row["title"]: row for row in rows}
