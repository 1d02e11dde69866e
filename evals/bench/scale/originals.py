"""The real conversations whose rows are multiplied: twenty, of ten messages each."""

import asyncio

from evals.bench.client import say
from evals.bench.scale.shop import Shop

CONVERSATIONS = 20
TURNS = 5
PREFIX = "original-"
FIRST_AT_THE_DESK = 8
"""Those before it that come by the API talk to `travel`."""

_KNOWLEDGE = ("运费多少", "可以开发票吗", "出差住宿标准是多少？", "怎么付款", "好的，谢谢", "邮费怎么算", "包邮吗")
_FACTS = {"城市": "住在杭州", "偏好": "喜欢安静的酒店，不要临街的房间"}
_PLANNING = ("你好", "下个月15号出发", "两个大人", "每人预算5000", "有什么特色？")
_BUYING = ("想去旅游", "下个月15号出发，两个大人，每人预算5000", "有什么特色？", "就订这个", "确认")
_COMPLAINING = ("运费多少", "怎么退货", "退款多久到账", "我要转人工")


async def hold(shop: Shop) -> None:
    """Half come by the channel. Of the rest two buy, two are left with a timer, and one is handed to a person."""
    await shop.call("PATCH", "/api/settings", {"memory": {"pause_seconds": 5}})
    await asyncio.gather(*(_one(shop, number) for number in range(CONVERSATIONS)))
    for contact in (await shop.call("GET", f"/api/contacts?q={PREFIX}"))["items"]:
        await shop.call("PATCH", f"/api/memory/{contact['id']}", {"facts": _FACTS})
    unfinished = """SELECT FROM thread_memories WHERE tenant_id = %(tenant)s AND due_at IS NOT NULL
                    UNION ALL SELECT FROM tally_marks UNION ALL SELECT FROM reply_scores WHERE brief IS NOT NULL
                    UNION ALL SELECT FROM tickets WHERE summary_due IS NOT NULL OR status = 'closed' AND NOT learned"""
    while await shop.db.all(unfinished):  # noqa: ASYNC110
        await asyncio.sleep(1)
    await shop.call("PATCH", "/api/settings", {"memory": {"pause_seconds": 300}})


async def _one(shop: Shop, number: int) -> None:
    name = f"{PREFIX}{number}"
    asked = [_KNOWLEDGE[(number + turn) % len(_KNOWLEDGE)] for turn in range(TURNS)]
    if number % 2:
        await shop.chat(name, asked[0], contact={"name": f"顾客{number}", "unionid": name})
        for text in asked[1:]:
            await shop.chat(name, text)
        return
    details = {"id": name, "name": f"顾客{number}", "phone": f"139{number:08}", "tags": ["老客户"]}
    await shop.call("POST", "/api/contacts", details)
    thread = (await shop.call("POST", "/threads", {"metadata": {"contact_id": name}}))["thread_id"]
    script = {0: _BUYING, 2: _BUYING, 4: _PLANNING, 6: _PLANNING, 8: _COMPLAINING}.get(number, asked)
    for text in script:
        await say(
            shop.session, shop.server, thread, text, "wait", "travel" if number < FIRST_AT_THE_DESK else "support"
        )
    if script is _COMPLAINING:
        await shop.call("POST", f"/api/threads/{thread}/reply", {"text": "您好，退款已经为您提交了。"})
        await shop.call("POST", f"/api/threads/{thread}/reply", {"text": "三个工作日内会原路退回。"})
    for ticket in (await shop.call("GET", f"/api/tickets?thread_id={thread}&status=open"))["items"]:
        await shop.call("POST", f"/api/tickets/{ticket['id']}/close")
    for order in (await shop.call("GET", f"/api/orders?contact_id={name}"))["items"]:
        await shop.call("POST", f"/api/orders/{order['order_no']}/pay", {"amount": order["total"]})
