"""Coupons, gifts and haggled bargains, and who holds them."""

from collections.abc import Sequence
from datetime import date, datetime

from psycopg.types.json import Jsonb

from domain.catalogue import require_distinct
from domain.haggling import Bargain
from domain.perks import MODELS, Perk, PerkKind, Refusal
from domain.quotes import Wallet
from storage.database import Row, Scope, Write
from storage.pages import Paging, page

_PERK = "perks p WHERE tenant_id = %(tenant)s AND kind = %(kind)s AND code = %(code)s"
_GIVEN = "SELECT count(*) FROM grants WHERE tenant_id = p.tenant_id AND kind = p.kind AND code = p.code"
_HELD = "g.tenant_id = %(tenant)s AND contact_id = %(contact)s"


async def save(db: Scope, kind: PerkKind, perks: Sequence[Perk]) -> None:
    require_distinct(kind, (perk.code for perk in perks))
    await db.all(
        """INSERT INTO perks (tenant_id, kind, code, document)
           SELECT %(tenant)s, %(kind)s, perk ->> 'code', perk FROM jsonb_array_elements(%(perks)s) perk
           ON CONFLICT (tenant_id, kind, code) DO UPDATE SET document = excluded.document""",
        kind=kind,
        perks=Jsonb([perk.model_dump(mode="json") for perk in perks]),
    )


async def listed(db: Scope, kind: PerkKind, paging: Paging) -> Row:
    select = f"SELECT seq, document, ({_GIVEN}) AS given FROM perks p WHERE tenant_id = %(tenant)s AND kind = %(kind)s"
    found = await page(db, select, paging, kind=kind)
    return found | {"items": [row["document"] | {"given": row["given"]} for row in found["items"]]}


async def remove(db: Scope, kind: PerkKind, code: str) -> None:
    await db.found(kind, f"DELETE FROM {_PERK} RETURNING code", kind=kind, code=code)


async def check(db: Scope, kind: PerkKind, code: str, contact_id: str, today: date) -> Perk | Refusal:
    """The perk, if the contact could be given it now."""
    row = await db.one(
        f"SELECT document, ({_GIVEN}) AS given, ({_GIVEN} AND contact_id = %(contact)s) AS own FROM {_PERK}",
        kind=kind,
        code=code,
        contact=contact_id,
    )
    if row is None:
        return "not_valid"
    perk = MODELS[kind].model_validate(row["document"])
    return perk.refusal(today, given=row["given"], to_contact=row["own"]) or perk


async def give(tx: Scope, kind: PerkKind, code: str, contact_id: str, today: date) -> Perk | Refusal:
    await tx.all(f"SELECT code FROM {_PERK} FOR NO KEY UPDATE", kind=kind, code=code)
    if isinstance(result := await check(tx, kind, code, contact_id, today), Perk):
        await tx.all(
            """INSERT INTO grants (tenant_id, contact_id, kind, code)
               VALUES (%(tenant)s, %(contact)s, %(kind)s, %(code)s)""",
            contact=contact_id,
            kind=kind,
            code=code,
        )
    return result


async def strike(tx: Scope, contact_id: str, bargain: Bargain, expires_at: datetime) -> None:
    """The bargain takes the place of any that the contact holds."""
    await tx.all(
        f"""WITH replaced AS (DELETE FROM grants g WHERE {_HELD} AND kind = 'bargain' AND order_no IS NULL)
            INSERT INTO grants (tenant_id, contact_id, kind, bargain, expires_at)
            VALUES (%(tenant)s, %(contact)s, 'bargain', %(bargain)s, %(expires)s)""",
        contact=contact_id,
        bargain=Jsonb(bargain.model_dump(mode="json")),
        expires=expires_at,
    )


async def wallet(db: Scope, contact_id: str, now: datetime, *, lock: bool = False) -> Wallet:
    rows = await db.all(
        f"""SELECT id, kind, document, bargain FROM grants g LEFT JOIN perks USING (tenant_id, kind, code)
            WHERE {_HELD} AND order_no IS NULL AND (document IS NOT NULL OR expires_at > %(now)s)
            ORDER BY id {"FOR UPDATE OF g" if lock else ""}""",
        contact=contact_id,
        now=now,
    )
    return Wallet(
        {row["id"]: MODELS[row["kind"]].model_validate(row["document"]) for row in rows if row["document"]},
        {row["id"]: Bargain.model_validate(row["bargain"]) for row in rows if row["bargain"]},
    )


def used(grants: Sequence[int], order_no: str) -> Write:
    return Write(
        "UPDATE grants SET order_no = %(order)s WHERE tenant_id = %(tenant)s AND id = ANY(%(ids)s::bigint[])",
        {"ids": list(grants), "order": order_no},
    )


def returned(contact_id: str, order_no: str) -> Write:
    return Write(
        f"UPDATE grants g SET order_no = NULL WHERE {_HELD} AND order_no = %(order)s",
        {"contact": contact_id, "order": order_no},
    )
