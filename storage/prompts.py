"""A tenant's edits to the prompt catalogue."""

from domain.text import Language
from storage.database import Scope, Write
from storage.tenants import CONFIG_CHANGED


async def edits(db: Scope) -> dict[tuple[str, Language], str]:
    rows = await db.all("SELECT key, language, text FROM prompts WHERE tenant_id = %(tenant)s")
    return {(row["key"], row["language"]): row["text"] for row in rows}


async def save(db: Scope, key: str, language: Language, text: str) -> None:
    upsert = Write(
        """INSERT INTO prompts VALUES (%(tenant)s, %(key)s, %(language)s, %(text)s)
           ON CONFLICT (tenant_id, key, language) DO UPDATE SET text = excluded.text""",
        {"key": key, "language": language, "text": text},
    )
    await db.write(upsert, CONFIG_CHANGED)


async def reset(db: Scope, key: str, language: Language) -> None:
    delete = Write(
        "DELETE FROM prompts WHERE tenant_id = %(tenant)s AND key = %(key)s AND language = %(language)s",
        {"key": key, "language": language},
    )
    await db.write(delete, CONFIG_CHANGED)
