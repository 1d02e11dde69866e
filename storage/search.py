"""Reading knowledge entries for an index, in pieces that never hold up the event loop."""

from collections.abc import Sequence

from storage.database import Row, Scope

# `xmin` is the transaction that last wrote the row.
_STAMP = "hashint8extended(seq, xmin::text::bigint) # (xmin::text::bigint << 31)"


async def stamps(db: Scope) -> bytes:
    """Each entry's `seq` and stamp, oldest first, as big-endian 64-bit integers."""
    (row,) = await db.all(
        f"""SELECT coalesce(string_agg(int8send(seq) || int8send({_STAMP}), '' ORDER BY seq), '') AS stamps
            FROM knowledge_entries WHERE tenant_id = %(tenant)s"""
    )
    return bytes(row["stamps"])


async def entries(db: Scope, seqs: Sequence[int]) -> list[Row]:
    return await db.all(
        f"""SELECT {_STAMP} AS stamp, convert_to(jsonb_build_object(
                'id', id, 'title', title, 'text', text, 'similar', similar_questions, 'approved', approved,
                'ends', extract(epoch FROM expires_at), 'attachment', attachment, 'source', source)::text, 'UTF8'
            ) AS json
            FROM knowledge_entries WHERE tenant_id = %(tenant)s AND seq = ANY(%(seqs)s::bigint[]) ORDER BY seq""",
        seqs=list(seqs),
    )
