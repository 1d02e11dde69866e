"""To-dos."""

from typing import Annotated, Literal
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from domain import limits
from domain.errors import Invalid
from domain.messages import Identifier
from domain.times import Moment
from server.auth import Staff
from server.paging import Page
from server.wire import router
from storage import contacts, staff, threads, todos
from storage.database import Row, Scope

routes = router("/api/todos", tag="todos")

Status = Literal["open", "done"]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.MESSAGE_CHARS)]


class NewTodo(BaseModel):
    model_config = ConfigDict(extra="forbid")

    contact_id: Identifier
    text: Text
    thread_id: UUID | None = None
    due_at: Moment | None = Field(None, description="Unset, now.")
    owner_id: UUID | None = Field(None, description="Unset, the caller. For a key, the contact's owner.")


class TodoChange(BaseModel):
    model_config = ConfigDict(extra="forbid")

    status: Status | None = None
    text: Text | None = None
    due_at: Moment | None = None
    owner_id: UUID | None = Field(None, description="Null makes it nobody's.")


@routes.get("")
async def list_todos(
    paging: Page,
    member: Staff,
    status: Status | None = None,
    owner_id: UUID | None = None,
    contact_id: str | None = None,
    thread_id: UUID | None = None,
) -> Row:
    return await todos.listed(
        member.db, paging, status=status, owner_id=owner_id, contact_id=contact_id, thread_id=thread_id
    )


@routes.post("")
async def add_todo(body: NewTodo, member: Staff) -> Row:
    await contacts.require(member.db, body.contact_id)
    if (
        body.thread_id
        and (await threads.get(member.db, member.caller, body.thread_id))["contact_id"] != body.contact_id
    ):
        raise Invalid("thread_id must be a thread of this contact")
    defaults: Row = {
        "due_at": body.due_at or member.engine.services.clock(),
        "owner_id": body.owner_id or member.caller.staff_id,
    }
    todo = todos.Todo(**body.model_dump() | defaults, kind="note", reason="")

    async def add(tx: Scope) -> Row:
        await staff.hold_active(tx, todo.owner_id)
        await tx.write(todos.added(todo))
        return await todos.get(tx, todo.id)

    return await member.db.atomically(add)


@routes.patch("/{todo_id}")
async def change_todo(todo_id: UUID, body: TodoChange, member: Staff) -> Row:
    """Assign it, edit it, mark it done, or open it again."""
    fields = {name: it for name, it in body.model_dump(exclude_unset=True).items() if it or name == "owner_id"}

    async def change(tx: Scope) -> Row:
        await staff.hold_active(tx, body.owner_id)
        await tx.write(todos.changed(todo_id, fields))
        return await todos.get(tx, todo_id)

    return await member.db.atomically(change)
