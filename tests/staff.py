"""Staff who have signed in."""

from tests.harness import Tenant, ok

PASSWORD = "correct horse 电池"


async def slug_of(tenant):
    return ok(await tenant.http.get("/api/me"))["tenant"]["slug"]


async def sign_in(tenant, username, password=PASSWORD):
    body = {"tenant": await slug_of(tenant), "username": username, "password": password}
    return await tenant.server.http(None).post("/api/sign-in", json=body)


async def hire(tenant, username, role="agent", **fields):
    """A new account, signed in. `staff_id` names it."""
    body = {"username": username, "name": username.title(), "role": role, "password": PASSWORD, **fields}
    account = ok(await tenant.http.post("/api/staff", json=body))
    person = Tenant(tenant.server, ok(await sign_in(tenant, username))["token"], tenant.id)
    person.staff_id = account["id"]
    return person


async def give(tenant, person, *contacts):
    ok(await tenant.http.put("/api/contacts/owner", json={"contact_ids": contacts, "owner_id": person.staff_id}))


async def items(caller, path, **params):
    return ok(await caller.http.get(f"/api/{path}", params=params))["items"]
