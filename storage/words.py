"""Sensitive words and compliance rules.

With a `Scope`, each function works on that tenant's list. Otherwise it works on an industry's, or on the platform's.
"""

from collections.abc import Sequence
from uuid import UUID

from psycopg.types.json import Jsonb

from domain.errors import Invalid, NotFound
from domain.words import PATTERNS_A_LIST, RULES_A_LIST, WORDS_A_LIST, ComplianceRule, SensitiveWord
from storage.database import Database, Row, Scope, Write
from storage.pages import Paging, page
from storage.tenants import CONFIG_CHANGED, PLATFORM_CHANGED

WORDS = "sensitive_words"
RULES = "compliance_rules"

_COLUMNS = {WORDS: "word, severity, replacement, is_regex", RULES: "name, guidance, words, allow_denials"}


def _owner(db: Database) -> str:
    return "%(tenant)s" if isinstance(db, Scope) else "NULL::uuid"


def _of_list(db: Database) -> str:
    return f"tenant_id {'= %(tenant)s' if isinstance(db, Scope) else 'IS NULL'} AND industry = %(industry)s"


async def save(db: Database, words: Sequence[SensitiveWord], industry: str = "") -> list[Row]:
    """Add words, or change those that are there. Of two entries for one word, the later counts."""
    upsert = f"""INSERT INTO {WORDS} (tenant_id, industry, {_COLUMNS[WORDS]})
        SELECT {_owner(db)}, %(industry)s, w.* FROM jsonb_to_recordset(%(rows)s)
            AS w (word text, severity smallint, replacement text, is_regex boolean)
        ON CONFLICT (tenant_id, industry, word) DO UPDATE
        SET severity = excluded.severity, replacement = excluded.replacement, is_regex = excluded.is_regex
        RETURNING id"""
    rows = [vars(word) for word in {word.word: word for word in words}.values()]
    return await _change(db, industry, upsert, rows=Jsonb(rows))


async def save_rule(db: Database, rule: ComplianceRule, industry: str = "") -> list[Row]:
    upsert = f"""INSERT INTO {RULES} (tenant_id, industry, {_COLUMNS[RULES]})
        VALUES ({_owner(db)}, %(industry)s, %(name)s, %(guidance)s, %(words)s, %(allow_denials)s)
        ON CONFLICT (tenant_id, industry, name) DO UPDATE
        SET guidance = excluded.guidance, words = excluded.words, allow_denials = excluded.allow_denials
        RETURNING id"""
    words = Jsonb([vars(word) for word in rule.words])
    return await _change(db, industry, upsert, **vars(rule) | {"words": words})


async def remove(db: Database, table: str, entry_id: UUID, industry: str = "") -> None:
    await _change(db, industry, f"DELETE FROM {table} WHERE {_of_list(db)} AND id = %(id)s RETURNING id", id=entry_id)


async def _change(db: Database, industry: str, sql: str, **params: object) -> list[Row]:
    moved = Write(
        f"""INSERT INTO word_lists (tenant_id, industry) VALUES ({_owner(db)}, %(industry)s)
            ON CONFLICT (tenant_id, industry) DO UPDATE SET version = word_lists.version + 1""",
        {"industry": industry},
    )

    async def work(tx: Database) -> list[Row]:
        await tx.write(moved)  # First, since its lock makes writers of one list count in turn.
        changed = await tx.all(sql, industry=industry, **params)
        if "id" in params and not changed:
            raise NotFound("no such entry in this list")
        await _require_within_limits(tx, industry)
        await tx.write(CONFIG_CHANGED if isinstance(tx, Scope) else PLATFORM_CHANGED)
        return changed

    return await db.atomically(work)


async def _require_within_limits(db: Database, industry: str) -> None:
    (counts,) = await db.all(
        f"""SELECT count(*) AS words, count(*) FILTER (WHERE is_regex) AS patterns,
                   (SELECT count(*) FROM {RULES} WHERE {_of_list(db)}) AS rules
            FROM (SELECT is_regex FROM {WORDS} WHERE {_of_list(db)}
                  UNION ALL
                  SELECT (word -> 'is_regex')::boolean FROM {RULES}, jsonb_array_elements(words) word
                  WHERE {_of_list(db)}) entries""",
        industry=industry,
    )
    for kind, most in (("words", WORDS_A_LIST), ("patterns", PATTERNS_A_LIST), ("rules", RULES_A_LIST)):
        if counts[kind] > most:
            raise Invalid(f"a list holds at most {most:,} {kind}, and this one would have {counts[kind]:,}")


async def listed(db: Database, table: str, paging: Paging, industry: str = "", word: str = "") -> Row:
    select = f"SELECT seq, id, {_COLUMNS[table]} FROM {table} WHERE {_of_list(db)}"
    containing = " AND strpos(lower(word), lower(%(word)s)) > 0" if word else ""
    return await page(db, select + containing, paging, industry=industry, word=word)


async def as_json(db: Database, table: str, industry: str = "") -> str:
    """A whole list as one text, which costs the event loop nothing to receive."""
    (row,) = await db.all(
        f"""SELECT coalesce(json_agg(entry), '[]')::text AS entries
            FROM (SELECT {_COLUMNS[table]} FROM {table} WHERE {_of_list(db)} ORDER BY seq) entry""",
        industry=industry,
    )
    return str(row["entries"])


async def in_force(db: Scope) -> list[Row]:
    """The lists that bind a tenant, with their versions: the platform's, its industry's, then its own."""
    return await db.all(
        """SELECT id, tenant_id, industry, version FROM word_lists
           WHERE tenant_id = %(tenant)s
              OR tenant_id IS NULL AND industry IN ('', (SELECT industry FROM tenants WHERE id = %(tenant)s))
           ORDER BY tenant_id NULLS FIRST, industry"""
    )
