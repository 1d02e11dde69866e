"""Today's code opens each release's database, with nothing lost, and takes its threads to their ends.

The server's clock is set to the fixture's, and only the jobs named here run. So today's date changes nothing, and the
addresses that a fixture holds, of doubles that are long gone, are never called.
"""

import asyncio
import json
from datetime import datetime
from importlib.metadata import version
from types import SimpleNamespace
from uuid import UUID

import pytest

from domain.outside.apis import Api
from evals.doubles.bridge import BridgeDouble
from server.backups import restore
from server.chores.crons import send_due
from server.settings import Settings
from storage import integrations
from tests.commerce import left, orders_on
from tests.delivery.kit import Link, listed, settle
from tests.flows import ClockedServer, FlowThread, Shop
from tests.harness import Tenant, new_database, ok
from tests.releases.kit import FOLDER, columns_of, fingerprints, rows_of

LOGS_OF_MIGRATIONS = {"schema_migrations", "checkpoint_migrations", "_yoyo_log", "_yoyo_version"}
# Tables that a migration has reshaped on purpose. Each needs a test here of where its data went.
RESHAPED = set()


@pytest.fixture(scope="module", params=sorted(file.stem for file in FOLDER.glob("*.zip")))
async def old(request, tmp_path_factory, cluster_url):
    folder, url = tmp_path_factory.mktemp("release"), new_database(cluster_url)
    notes = json.loads((FOLDER / f"{request.param}.json").read_text())
    settings = Settings(_env_file=None, data_dir=folder, database_url=url)
    await asyncio.to_thread(restore, settings, FOLDER / f"{request.param}.zip", replace=False)
    # A restore migrates nothing, so this is the database as that release left it.
    columns = columns_of(url)
    restored, server = rows_of(url, columns), ClockedServer(folder, url)
    server.now = datetime.fromisoformat(notes["now"])
    async with server.running():
        kept = {table: names for table, names in columns.items() if table not in LOGS_OF_MIGRATIONS | RESHAPED}
        migrated, shop = rows_of(url, kept), Shop(server, notes["key"], notes["tenant_id"])
        threads = {name: FlowThread(shop, *each) for name, each in notes["threads"].items()}
        opened = {"server": server, "shop": shop, "threads": threads, "restored": restored, "migrated": migrated}
        yield SimpleNamespace(**notes | opened)


async def post(old, path, **body):
    answer = ok(await old.shop.http.post(path, json=body))
    await old.server.settle()
    return answer


async def last(thread):
    return (await thread.replies())[-1]


def test_this_release_has_a_small_fixture():
    assert (FOLDER / f"{version('lobster-engine')}.zip").stat().st_size < 500_000


def test_every_row_is_restored_and_survives_the_migrations(old):
    assert fingerprints(old.restored) == old.tables
    for table, rows in old.migrated.items():
        assert rows == old.restored[table], table


@pytest.mark.parametrize(
    ("name", "end"),
    [("old_version", "旧版：2027-05-01"), ("new_version", "新版：2027-05-08"), ("sub_workflow", "inner\nouter")],
)
async def test_a_half_filled_form_keeps_its_answer_and_its_version(old, name, end):
    thread = old.threads[name]
    assert ((await thread.say("两个人")).reply, (await thread.instance())["status"]) == (end, "completed")


async def test_a_quote_is_confirmed_and_an_open_trade_is_paid_with_the_stored_merchant_keys(old):
    quoted, paying = old.threads["confirmation"], old.threads["payment"]
    await quoted.say("确认")
    for _ in range(2):
        ok(await old.server.http(None).post(f"/pay/notify/{old.tenant_id}/wechat_pay", **old.notification))
    await old.server.settle()
    orders = [(each["status"], each["total"]) for thread in (quoted, paying) for each in await orders_on(thread)]
    assert (orders, await left(old.shop, "sanya")) == ([("unpaid", "7998.00"), ("paid", "7998.00")], 4)
    assert ["一路顺风" in reply for reply in await paying.replies()] == [False, False, True]


async def test_an_approval_a_call_and_a_held_reply_are_decided(old):
    (approval,), (held,) = await listed(old.shop, "approvals"), await listed(old.shop, "held-replies")
    await post(old, f"/api/approvals/{approval['id']}/decide", approved=True)
    await post(old, f"/calls/{old.call_id}/result", status="answered")
    await post(old, f"/api/held-replies/{held['id']}/approve")
    assert [await last(old.threads[name]) for name in ("approval", "call", "held")] == ["granted", "rung", held["text"]]


async def test_staff_sign_in_and_hand_a_thread_back(old):
    thread = old.threads["handed_off"]
    assert (await thread.say("运费多少")).reply is None
    colleague = Tenant(old.server, ok(await old.server.http(None).post("/api/sign-in", json=old.sign_in))["token"])
    ok(await colleague.http.post(f"/api/threads/{thread.id}/handback", json={}))
    values = await thread.say("运费多少")
    assert ("包邮" in values.reply, "我来看看" in values.texts) == (True, True)
    assert len(await old.shop.sdk.threads.get_history(thread.id)) >= 4


async def test_a_client_key_asks_and_an_import_is_rolled_back(old):
    thread = await Tenant(old.server, old.client_key).thread(None)
    assert "SF1024001" in (await thread.say("订单 A-1024 到哪了")).reply
    assert "十点开门" in (await thread.say("几点开门")).reply
    await post(old, f"/api/imports/{old.import_id}/rollback")
    assert "九点开门" in (await thread.say("几点开门")).reply


async def test_secrets_store_items_and_the_experiment_can_be_read(old):
    services = old.server.engine.services
    crm = await integrations.get(services.db.scope(UUID(old.tenant_id)), services.cipher, Api, "crm")
    ((sealed,),) = old.server.sql("SELECT encrypted_key FROM models")
    assert crm.endpoints[0].headers["X-Key"].get_secret_value() == old.secret
    assert services.cipher.decrypt(sealed).decode() == old.secret
    assert (await old.shop.sdk.store.get_item(["notes", "shop"], "motto"))["value"] == {"text": "童叟无欺"}
    assert ok(await old.shop.http.get(f"/api/experiments/{old.experiment_id}"))["status"] == "running"


async def test_as_time_goes_on_each_timer_job_cron_and_unsent_message_is_seen_to_once(old):
    """Last, because it moves the clock."""
    async with BridgeDouble(bytes.fromhex(old.bridge["key"])) as platform:
        link = Link(old.shop, platform, ok(await old.shop.http.get(f"/api/channels/{old.bridge['id']}")))
        await link.change(config={"callback_url": platform.config["callback_url"]})
        await old.server.jobs.work(wait=False)
        await settle(old.server, seconds=5)
        assert [await old.threads[name].replies() for name in ("job", "timer")] == [["before", "after"], ["before"]]
        await settle(old.server, days=1)
        await send_due(old.server.engine)
        await settle(old.server)
    assert await old.threads["timer"].replies() == ["before", "after"]
    for texts in (platform.delivered["unanswered"], platform.delivered["unheard"], await old.threads["cron"].replies()):
        assert ["包邮" in text for text in texts] == [True]
    assert [todo["text"] for todo in await listed(old.shop, "todos", contact_id="texted")] == ["回电", "明天见"]
