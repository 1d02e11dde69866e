"""Test chats that run a document of their own, so that a draft can be tried before it is published."""

from uuid import UUID

from psycopg.types.json import Json

from domain.workflow import Workflow
from storage.database import Row, Scope, Write
from storage.instances import TRIAL

_OF = "FROM trials WHERE tenant_id = %(tenant)s AND thread_id = %(thread)s"


def opened(thread_id: UUID, workflow: Workflow) -> Write:
    return Write(
        "INSERT INTO trials (tenant_id, thread_id, document) VALUES (%(tenant)s, %(thread)s, %(document)s)",
        {"thread": thread_id, "document": Json(workflow.document())},
    )


def copied(source: UUID, thread_id: UUID) -> Write:
    return Write(
        f"INSERT INTO trials (tenant_id, thread_id, document) SELECT tenant_id, %(copy)s, document {_OF}",
        {"thread": source, "copy": thread_id},
    )


async def find(db: Scope, thread_id: UUID, workflow_id: UUID) -> Row | None:
    """As a version of the workflow that the run names."""
    select = f"SELECT %(id)s AS id, {TRIAL} AS version, document, created_at, created_at AS updated_at {_OF}"
    return await db.one(select, thread=thread_id, id=workflow_id)
