"""A skill, and material to learn skills from."""

from uuid import UUID, uuid4

from domain.learning import ReplyEvent
from storage import replay, reply_events
from storage.database import Write
from tests.harness import ok

SKILL = {
    "summary": "客户嫌贵时，先问清用途。",
    "text": "先认可顾虑，再问打算怎么用，然后讲对应的好处。",
    "cues": ["太贵"],
}
CHATS = "客户：这个太贵了\n销售：您主要自己喝还是送人？\n\n客户：有点太贵吧\n销售：您平时喝得多吗？\n"
_THREAD = """INSERT INTO threads (tenant_id, id, contact_id, sandboxed, metadata)
             VALUES (%(tenant)s, %(thread_id)s, %(contact_id)s, false, '{}')"""


async def staged(desk, name="dear", **fields):
    return await desk.propose({"name": name, "skill": SKILL | fields}, "skill")


async def approved(desk, name="dear", **fields):
    await desk.post(f"{(patch := await staged(desk, name, **fields))}/approve")
    return patch


async def import_chats(desk, text=CHATS, name="chat.txt"):
    return ok(await desk.http.post("/api/transcripts/import", files={"file": (name, text)}))


async def remember(desk, count, question="第{}款茶太贵了吧？", contact=None):
    """Put replies of the workflow `support` into replay, each to a new contact unless one is named."""
    services = desk.server.engine.services
    support = (await services.snapshot(UUID(desk.id))).assistant("support")
    duty = next(worker.duty for worker in support.workflow.workers if worker.name == "knowledge")
    for n in range(count):
        who, asked = {"thread_id": uuid4(), "contact_id": contact or uuid4().hex}, question.format(n)
        material = {"duty": duty, "aims": [], "earlier": [], "facts": [], "also_said": [], "customer": asked}
        brief = {"language": "zh", "brand": "茶铺", "scale": {"creative": False, "replaced": False}}
        brief |= {"question": asked, "reply": "您打算怎么喝？", "material": material}
        event = {"turn": 1, "workflow_id": support.id, "version": 1, "at": desk.server.now, "message_id": "m"}
        event |= {"heard": True, "awaits": False, "outcome": "replied", "route": "knowledge", "stage": "discover"}
        db = services.db.scope(UUID(desk.id))
        await db.write(
            Write(_THREAD, who), reply_events.logged(ReplyEvent(**who, **event, segments=[], nodes=[], arms=[]))
        )
        await db.write(replay.kept(who["thread_id"], "m", 140, brief))
