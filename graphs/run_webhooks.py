"""Telling a client's URL that its run is over, at least once."""

import asyncio
from datetime import timedelta

import orjson
from yarl import URL

from domain.access import Caller
from domain.errors import NotFound
from domain.outside.base import Request
from graphs.services import Services
from graphs.watching import values_of
from storage import results, run_webhooks, runs
from storage.database import Row, Scope
from tools.outside.http import Unanswered, fetch

SECONDS = 10
TRIES = 12


async def call_due(services: Services) -> None:
    due = await run_webhooks.take_due(services.db, timedelta(seconds=3 * SECONDS), per_tenant=50)
    await asyncio.gather(*(_call(services, services.db.scope(hook["tenant_id"]), hook) for hook in due))


async def _call(services: Services, db: Scope, hook: Row) -> None:
    try:
        run = await runs.get(db, Caller(db.tenant_id, "admin"), hook["thread_id"], hook["run_id"])
        values = values_of(await results.of_run(db, hook["thread_id"], hook["run_id"]))
    except NotFound:
        await run_webhooks.settle(db, hook, "its run was deleted")
        return
    del run["webhook_status"], run["turn"]
    url = URL(services.cipher.decrypt(hook["encrypted_url"]).decode())
    headers = {"Content-Type": "application/json", "webhook-id": str(hook["run_id"])}
    request = Request("POST", url, SECONDS, headers, body=orjson.dumps(run | {"values": values}))
    try:
        status = (await fetch(request, services.allowed_hosts)).status
        failure = None if 200 <= status < 300 else f"it answered {status}"
    except Unanswered as error:
        failure = str(error)
    if failure and hook["tries"] < TRIES:
        await run_webhooks.settle(db, hook, f"retrying: {failure}", timedelta(seconds=2 ** hook["tries"]))
    else:
        await run_webhooks.settle(db, hook, f"failed: {failure}" if failure else "delivered")
