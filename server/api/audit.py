"""The audit trail."""

from uuid import UUID

from domain.times import Moment
from server.auth import OwnData
from server.paging import Page
from server.wire import router
from storage import audit
from storage.database import Row

routes = router("/api/audit", tag="audit")


@routes.get("")
async def list_changes(
    paging: Page,
    db: OwnData,
    staff_id: UUID | None = None,
    action: str | None = None,
    object: str | None = None,
    since: Moment | None = None,
    until: Moment | None = None,
) -> Row:
    """A tenant's changes, or the platform's own. `object` is the id of anything that was changed."""
    return await audit.listed(db, paging, staff_id=staff_id, action=action, object=object, since=since, until=until)
