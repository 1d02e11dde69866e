"""`python -m tests.releases.build` writes this release's fixture: a backup, and notes on what it holds.

All of it is made through the API and the background jobs, on a clock that stands still at the time in the notes.
"""

import asyncio
import json
from datetime import timedelta
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from evals.doubles.wechat_pay import Wechat
from evals.scripted import ScriptedModel
from graphs.proposing import propose_staff_answers
from server.chores import dashboard, evaluations, generation, handoffs, imports, judging, memory
from storage.cluster import Cluster
from tests.commerce import LISTEN, TRIP, sanya, stock
from tests.delivery.kit import connecting
from tests.flows import ClockedServer, branches, document, say
from tests.harness import command, new_database, ok, said
from tests.learning.skilled import CHATS, SKILL
from tests.outside import SECRET, api, site
from tests.payments.counter import Sale, connect
from tests.releases.kit import FOLDER, columns_of, fingerprints, rows_of
from tests.staff import PASSWORD, give, hire, slug_of

GOALS = [
    {"name": "date", "type": "date", "ask": "哪天出发？"},
    {"name": "travellers", "type": "party", "ask": "几位？"},
]
ASK = {"id": "ask", "type": "collect_info", "goals": ["date", "travellers"]}
ORDER = {"id": "buy", "type": "order_success", "product": "'sanya'", **TRIP, "pay_within": "2h"}
TEXT = {"type": "string"}


class Business:
    def __init__(self, shop):
        self.shop, self.server = shop, shop.server
        self.notes = {"tenant_id": shop.id, "key": shop.key, "threads": {}}

    async def send(self, method, path, body=None):
        return ok(await self.shop.http.request(method, f"/api/{path}", json=body))

    async def upload(self, kind, text, name="list.csv"):
        return ok(await self.shop.http.post(f"/api/{kind}/import", files={"file": (name, text.encode())}))["id"]

    async def talk(self, name, assistant, *texts):
        thread = await self.shop.thread(name, assistant)
        for text in texts:
            await thread.say(text)
        self.notes["threads"][name] = [thread.id, assistant]
        return thread

    async def work(self, *modules):
        for module in modules:
            for chore in module.CHORES:
                await chore.run(self.server.engine)


async def settings_and_people(it, outside):
    shop, send, platform = it.shop, it.send, it.server.platform
    ok(await platform.put("/api/models/spare", json={"model": "m", "base_url": outside.url, "api_key": SECRET}))
    ok(await platform.put("/api/scenes/vision", json={"standard": ["spare"]}))
    ok(await platform.put("/api/workflow-templates/plain", json=document([say("hello")])))
    await send("POST", "bootstrap", {"industry": "general", "brand": "龙虾商城"})
    await send("PUT", "apis/crm", api({"url": outside.url, "headers": {"X-Key": SECRET}}))
    await send("PUT", "notice-targets/desk", {"type": "webhook", "url": outside.url, "secret": "whsec_" + "bm90" * 8})
    await send("PUT", "prompts/chat.greeting/zh", {"text": "欢迎光临"})
    await send("PUT", "segments/vip", {"when": '"vip" in contact.tags'})
    await send("POST", "sensitive-words", {"word": "包邮", "severity": 1})
    await send("POST", "compliance/rules", {"name": "不承诺", "guidance": "不承诺效果"})
    await send("POST", "groups", {"name": "售前"})
    await send("POST", "contacts", {"id": "texted", "name": "王芳", "phone": "13800001111"})
    await send("POST", "todos", {"contact_id": "texted", "text": "回电"})
    await send("PATCH", "memory/texted", {"facts": {"pet": "猫"}})
    await give(shop, await hire(shop, "lin"), "texted")
    await shop.sdk.store.put_item(["notes", "shop"], "motto", {"text": "童叟无欺"})
    await send("POST", "contacts", {"id": "gone"})
    await send("DELETE", "contacts/gone")
    it.notes |= {"secret": SECRET, "client_key": (await shop.as_role("client", contact_id="demo")).key}
    it.notes["sign_in"] = {"tenant": await slug_of(shop), "username": "lin", "password": PASSWORD}


async def knowledge(it):
    await it.upload("knowledge", "问题,答案\n几点开门,九点开门\n")
    it.notes["import_id"] = await it.upload(
        "knowledge", "问题,答案\n几点开门,十点开门\n有停车位吗,地下免费停车\n没有答案,\n"
    )
    thread = await it.talk("curious", "support", "运费多少")
    ok(await it.shop.http.post(f"/threads/{thread.id}/feedback", json={"rating": "up"}))
    for digits in ("5678", "0000"):
        await (await it.shop.thread(None, "support")).say(f"订单 A-1024，尾号 {digits}")


async def workflows(it, outside):
    shop, send = it.shop, it.send
    await shop.publish([ASK, say("noted", "旧版：{{ goals.date }}")], slug="form", goals=GOALS)
    await it.talk("old_version", "form", "你好", "5月1日")
    await shop.publish([ASK, say("noted", "新版：{{ goals.date }}")], slug="form", goals=GOALS)
    await it.talk("new_version", "form", "你好", "5月8日")
    await send("PUT", "workflow-drafts/form", document([ASK, say("noted", "草稿")], slug="form", goals=GOALS))

    await shop.publish([ASK, say("inner")], slug="child", goals=GOALS)
    await shop.publish([{"id": "call", "type": "sub_workflow", "workflow": "child"}, say("outer")], slug="parent")
    await it.talk("sub_workflow", "parent", "你好", "5月1日")

    approval = {"id": "check", "type": "approval", "question": "开票？"}
    await shop.publish(*branches(approval, granted="approved", refused="rejected"), slug="approving")
    await it.talk("approval", "approving", "你好")

    endpoint = {"method": "POST", "url": outside.url, "body": {"id": "{call_id}", "to": "{phone}"}}
    await send("PUT", "apis/dialler", api(endpoint, writes=True, properties={"call_id": TEXT, "phone": TEXT}))
    ring = {"id": "ring", "type": "cid_call", "api": "dialler", "phone": "'13800000000'"}
    await shop.publish([ring, say("rung")], slug="ringing")
    await it.talk("call", "ringing", "你好")
    it.notes["call_id"] = outside.seen[-1].json["id"]

    await send("POST", "coupons", [{"code": "ten", "name": "十元券", "amount_off": "10"}])
    await send("POST", "slots", [{"code": "s", "service": "咨询", "starts_at": "2027-03-05T10:00:00+08:00"}])
    survey = {"id": "rate", "type": "survey", "questions": [{"name": "csat", "ask": "打几分？"}]}
    nodes = [{"id": "gift", "type": "coupon", "code": "ten"}, {"id": "book", "type": "appointment"}, survey]
    await shop.publish(nodes, slug="visiting")
    await it.talk("visitor", "visiting", "你好", "1", "5")

    await shop.publish([{"id": "mark", "type": "tag", "add": ["greeted"]}, LISTEN], slug="tagged")
    await send("PUT", "bindings/tagged", {"tags": ["vip"]})
    await send("POST", "contacts/curious/tags", {"add": ["vip"]})
    await send("POST", "schedules", {"assistant_id": "tagged", "cron": "0 10 1 1 *", "tag": "vip"})
    await it.server.advance(seconds=0)


async def orders(it, wechat):
    shop = it.shop
    await stock(shop, sanya())
    await connect(shop, wechat)
    await shop.publish([ASK, ORDER, say("thanks", "一路顺风")], slug="selling", goals=GOALS)
    await it.talk("confirmation", "selling", "5月1日，两个人")
    sales = []
    for name in ("refunded", "payment"):
        thread = await it.talk(name, "selling", "5月1日，两个人", "确认")
        (order,) = (await it.send("GET", f"orders?thread_id={thread.id}"))["items"]
        link = (await it.send("GET", f"orders/{order['order_no']}/payments"))["link"]
        sales.append(Sale(shop, thread, order["order_no"], link))
    await sales[0].pay(wechat)
    ok(await sales[0].staff("refund", id="goodwill", amount="100"))
    ok(await sales[1].begin(wechat))
    # Signed now, because the provider's key is not kept.
    headers, body = wechat.notification(wechat.pay())
    it.notes["notification"] = {"headers": headers, "content": body.decode()}
    await it.server.settle()


async def learning(it):
    send = it.send
    await it.upload("transcripts", CHATS, "chat.txt")
    skill = await send("POST", "patches", {"kind": "skill", "change": {"name": "dear", "skill": SKILL}})
    await send("POST", f"patches/{skill['id']}/approve", {})
    await it.shop.configure(learning={"sharing": True})
    await send("POST", "skills/dear/share")
    await it.shop.publish([say("hello", "甲"), LISTEN], slug="tried")
    change = {"workflow": "tried", "node": "hello", "wording": {"text": "乙"}}
    patch = await send("POST", "patches", {"kind": "wording", "change": change})
    it.notes["experiment_id"] = (await send("POST", f"patches/{patch['id']}/test", {}))["id"]
    await it.talk("tried", "tried", "你好")
    await send("POST", "scenarios", {"name": "运费", "assistant": "support", "steps": [{"say": "运费多少"}]})
    await send("POST", "evaluations", {"assistant": "support"})
    await send("POST", "generations", {"request": "卖茶叶", "slug": "generated"})
    await send("POST", "learning/jobs/cycle/run")


async def people_at_work(it, outside):
    shop = it.shop
    thread = await it.talk("handed_off", "support", "转人工", "在吗")
    await thread.staff("reply", text="我来看看")
    thread = await it.talk("helped", "support", "可以用公司抬头付款吗？", "转人工")
    await thread.staff("reply", text="可以，付款时填写公司全称和税号即可。")
    await thread.staff("handback")
    await propose_staff_answers(it.server.engine.services.db)
    thread = await it.talk("sdk", "support")
    await thread.say("你好", webhook=outside.url)
    start = {"id": 1, "method": "run.start", "params": {"assistant_id": "support", "input": said("谢谢")}}
    ok(await shop.http.post(f"/threads/{thread.id}/commands", json=start))
    await it.server.settle()
    await it.send("POST", "test-chats", document([say("hello")]))
    await shop.configure(inbox={"pilot": True})
    await it.talk("held", "support", "运费多少")
    await shop.configure(inbox={"pilot": False})
    thread = await it.talk("cron", "support")
    await shop.sdk.crons.create_for_thread(thread.id, "support", schedule="0 4 * * *", input=said("运费多少"))
    await it.work(handoffs, imports, evaluations, generation, judging, memory, dashboard)


async def unfinished(it, connect):
    """Last, so that no job gets to them."""
    shop, server = it.shop, it.server
    kf = await connect(shop, "wechat_kf")
    kf.platform.knows("bo", "阿波", "union-1")
    await kf.say("你好", "bo")
    await kf.hears(kf.platform.sends_image("bo", b"not a picture"))
    await kf.change(enabled=False)
    bridge = await connect(shop, "bridge")
    bridge.platform.down = True
    await bridge.say("运费多少", "unanswered")
    await bridge.post(bridge.platform.says("unheard", "运费多少"))
    it.notes["bridge"] = {"id": bridge.id, "key": bridge.platform.key.hex()}
    await it.send("POST", "taggings", {"audience": {"tag": "vip"}, "add": ["regular"]})
    await shop.publish([{"id": "sms", "type": "sms_message", "text": "明天见", "purpose": "service"}], slug="texting")
    await it.talk("texted", "texting", "你好")
    for name, duration in (("timer", "1d"), ("job", "1s")):
        pause = {"id": "pause", "type": "wait", "duration": duration, "purpose": "service"}
        await shop.publish([say("before"), pause, say("after")], slug=name)
        await it.talk(name, name, "你好")
    server.now += timedelta(seconds=1)
    await server.jobs.queue_timers()


async def build(folder, url):
    async with (
        ScriptedModel() as model,
        site({}) as outside,
        connecting() as connect,
        ClockedServer(folder, url).running(model, deadline=120) as server,
        Wechat(lambda: server.now).running() as wechat,
    ):
        it = Business(await server.shop())
        await settings_and_people(it, outside)
        await knowledge(it)
        await workflows(it, outside)
        await orders(it, wechat)
        await learning(it)
        await people_at_work(it, outside)
        await unfinished(it, connect)
        code, output = await command("backup", "made.zip", folder=folder, LOBSTER_DATABASE_URL=url)
        assert code == 0, output
        return it.notes | {"now": server.now.isoformat()}, rows_of(url, columns_of(url))


def main():
    file = FOLDER / f"{version('lobster-engine')}.zip"
    with TemporaryDirectory() as name, Cluster(folder := Path(name)) as cluster:
        notes, rows = asyncio.run(build(folder, new_database(cluster)))
        with ZipFile(folder / "made.zip") as made, ZipFile(file, "w") as packed:
            for member in made.infolist():  # The dump's table of contents is most of it, and is not compressed.
                packed.writestr(member, made.read(member), ZIP_DEFLATED)
    notes["tables"] = fingerprints(rows)
    file.with_suffix(".json").write_text(json.dumps(notes, ensure_ascii=False, indent=1) + "\n")
    print(f"Wrote {file} ({file.stat().st_size // 1000} KB), with {sum(map(len, rows.values()))} rows.")
    print("Empty tables:", *(table for table, each in rows.items() if not each))


if __name__ == "__main__":
    main()
