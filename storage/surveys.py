"""Answers to surveys."""

from dataclasses import asdict, dataclass
from datetime import datetime
from uuid import UUID

from storage import scopes
from storage.contacts import name_of
from storage.database import Row, Scope, Write, matching
from storage.pages import Paging, page, page_of


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer:
    thread_id: UUID
    workflow_id: UUID
    node: str
    visit: int
    question: str
    contact_id: str
    score: int | None
    out_of: int | None
    text: str
    answered_at: datetime


def answered(answer: Answer) -> Write:
    """A correction replaces the answer."""
    return Write(
        """INSERT INTO survey_answers (tenant_id, thread_id, workflow_id, node, visit, question, contact_id, score,
                                       out_of, text, answered_at)
           VALUES (%(tenant)s, %(thread_id)s, %(workflow_id)s, %(node)s, %(visit)s, %(question)s, %(contact_id)s,
                   %(score)s, %(out_of)s, %(text)s, %(answered_at)s)
           ON CONFLICT (tenant_id, thread_id, workflow_id, node, visit, question)
           DO UPDATE SET score = excluded.score, text = excluded.text, answered_at = excluded.answered_at""",
        asdict(answer),
    )


def _matching(wanted: Row) -> str:
    return f"FROM survey_answers WHERE tenant_id = %(tenant)s{matching(wanted)}"


async def listed(db: Scope, paging: Paging, wanted: Row) -> Row:
    """`wanted` can hold workflow_id, node, question and contact_id."""
    columns = f"""seq, thread_id, workflow_id AS assistant_id, contact_id, {name_of("survey_answers")} AS contact_name,
                  node, question, score, out_of, text, answered_at"""
    return await page(db, f"SELECT {columns} {_matching(wanted)}", paging, **wanted)


async def averages(db: Scope, paging: Paging, wanted: Row) -> Row:
    """Scores on different scales are never averaged together."""
    rows = await db.all(
        f"""SELECT workflow_id AS assistant_id, node, question, out_of, count(*) AS answers,
                   round(avg(score), 2)::float AS average
            {_matching(wanted)} AND score IS NOT NULL AND {scopes.within(db, "contact_id")}
            GROUP BY 1, 2, 3, 4 ORDER BY min(seq)""",
        **wanted,
    )
    return page_of(rows, paging)
