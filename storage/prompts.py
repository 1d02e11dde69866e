"""Edits to the prompt catalogue, with their history. A `Scope` edits for its tenant, the platform for an industry."""

from domain.text import Language
from storage.database import Database, Row, Scope
from storage.pages import Paging, page
from storage.tenants import CONFIG_CHANGED, PLATFORM_CHANGED

KEPT_VERSIONS = 100

# A `Scope` puts its own tenant in place of the None that is passed here.
_ENTRY = """(tenant_id = %(tenant)s OR (tenant_id IS NULL AND %(tenant)s::uuid IS NULL))
    AND industry = %(industry)s AND key = %(key)s AND language = %(language)s"""


async def layers(db: Database, industry: str = "") -> list[Row]:
    """Every edit that applies in an industry, or else in the tenant's own. A later one outranks an earlier one."""
    return await db.all(
        """SELECT key, language, text, CASE WHEN tenant_id IS NULL THEN 'industry' WHEN industry = '' THEN 'tenant'
                                            ELSE 'tenant_and_industry' END AS layer
           FROM prompts WHERE (tenant_id = %(tenant)s OR tenant_id IS NULL) AND industry IN (
               '', coalesce(nullif(%(industry)s, ''), (SELECT industry FROM tenants WHERE id = %(tenant)s)))
           ORDER BY tenant_id IS NOT NULL, industry <> ''""",
        tenant=None,
        industry=industry,
    )


async def edits(db: Scope) -> dict[tuple[str, Language], str]:
    return {(row["key"], row["language"]): row["text"] for row in await layers(db)}


async def save(db: Database, key: str, language: Language, text: str | None, industry: str = "") -> None:
    """No text resets the entry. What is there already makes no new version."""
    entry: Row = {"tenant": None, "industry": industry, "key": key, "language": language, "text": text}

    async def work(tx: Database) -> None:
        # This locks the tenants that it concerns, so edits of one entry take turns.
        await tx.write(CONFIG_CHANGED if isinstance(tx, Scope) else PLATFORM_CHANGED)
        before = await tx.one(f"DELETE FROM prompts WHERE {_ENTRY} RETURNING text", **entry)
        if text is not None:
            await tx.all(
                """INSERT INTO prompts (tenant_id, industry, key, language, text)
                   VALUES (%(tenant)s, %(industry)s, %(key)s, %(language)s, %(text)s)""",
                **entry,
            )
        if text != (before and before["text"]):
            await tx.all(
                f"""WITH added AS (
                        INSERT INTO prompt_versions (tenant_id, industry, key, language, text, version)
                        SELECT %(tenant)s, %(industry)s, %(key)s, %(language)s, %(text)s, coalesce(max(version), 0) + 1
                        FROM prompt_versions WHERE {_ENTRY} RETURNING version)
                    DELETE FROM prompt_versions
                    WHERE {_ENTRY} AND version <= (SELECT version FROM added) - {KEPT_VERSIONS}""",
                **entry,
            )

    await db.atomically(work)


async def versions(db: Database, key: str, language: Language, industry: str, paging: Paging) -> Row:
    select = f"SELECT version AS seq, version, text, created_at FROM prompt_versions WHERE {_ENTRY}"
    return await page(db, select, paging, tenant=None, industry=industry, key=key, language=language)


async def text_of(db: Database, key: str, language: Language, industry: str, version: int) -> str | None:
    select = f"SELECT text FROM prompt_versions WHERE {_ENTRY} AND version = %(version)s"
    row = await db.found(
        "version of this prompt", select, tenant=None, industry=industry, key=key, language=language, version=version
    )
    return row["text"]  # type: ignore[no-any-return]
