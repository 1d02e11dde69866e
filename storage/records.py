"""Finding and deleting, by key, the records that files are imported into."""

from collections.abc import Collection
from dataclasses import dataclass

from domain.imports import Record
from storage.database import Database, Scope


@dataclass(frozen=True, slots=True)
class Records:
    table: str
    key: str
    record: str
    """The JSON of all that a file can set, and of nothing else."""
    deletable: str = "true"
    among: str = "true"

    def _named(self) -> str:
        return f"{self.table} r WHERE tenant_id = %(tenant)s AND {self.among} AND {self.key} = ANY(%(keys)s::text[])"

    async def lock(self, tx: Scope, keys: Collection[str]) -> dict[str, Record]:
        select = f"SELECT {self.key} AS key, {self.record} AS record FROM {self._named()} ORDER BY 1 FOR NO KEY UPDATE"
        return {row["key"]: row["record"] for row in await tx.all(select, keys=list(keys))}

    async def delete(self, tx: Scope, keys: Collection[str]) -> None:
        await tx.all(f"DELETE FROM {self._named()} AND {self.deletable}", keys=list(keys))

    async def analyse(self, tx: Scope) -> None:
        """A plan that was made while the tenant had few rows reads all of them for each batch."""
        await Database(tx.pool, tx.connection).all(f"ANALYZE (SKIP_LOCKED) {self.table}")


def _object(*columns: str, **computed: str) -> str:
    pairs = {column: column for column in columns} | computed
    return "jsonb_build_object({})".format(", ".join(f"'{name}', {sql}" for name, sql in pairs.items()))


def _moment(column: str) -> str:
    """The same text in every session, whatever its time zone."""
    return f"(to_jsonb({column} AT TIME ZONE 'UTC') #>> '{{}}') || '+00:00'"


KNOWLEDGE = Records(
    "knowledge_entries",
    "title",
    _object(
        *("title", "text", "approved", "attachment", "source", "document"),
        similar="similar_questions",
        expires_at=_moment("expires_at"),
    ),
)
PRODUCTS = Records("products", "sku", "document")
ORDERS = Records(
    "orders",
    "order_no",
    _object(
        *("order_no", "status", "contact_id", "phone", "items", "currency", "carrier", "tracking_no", "shipment"),
        total="total::text",
        placed_at=_moment("placed_at"),
    ),
    "basket IS NULL",
)
CONTACTS = Records(
    "contacts",
    "id",
    _object("name", "phone", "email", "tags", "profile", "opted_out"),
    "NOT opted_out AND NOT EXISTS (SELECT FROM threads t WHERE t.tenant_id = r.tenant_id AND t.contact_id = r.id)",
)
TRANSCRIPTS = Records("transcripts", "key", _object("key", "source", "names", "lines"))
WORDS = Records(
    "sensitive_words", "word", _object("word", "severity", "replacement", "is_regex"), among="industry = ''"
)
