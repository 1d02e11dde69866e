"""The other names by which channels know a contact."""

from server.api.contacts import Existing
from server.auth import Staff
from server.wire import router
from storage import identities
from storage.database import Row

# Not under /api/contacts, where a contact's id can end in anything.
routes = router("/api/identities", tag="contacts")


@routes.get("/{contact_id:path}")
async def list_identities(contact: Existing, member: Staff) -> Row:
    """Its address on each channel, its verified names, and the ids of contacts that were merged into it."""
    return {"items": await identities.of_contact(member.db, contact), "next": None}
