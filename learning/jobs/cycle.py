"""The learning cycle: counting what goes with success, and writing skills from that and from the best talk."""

from datetime import datetime

from learning.context import Context
from learning.health import WINDOW
from learning.jobs import Job
from learning.skill_writing import write_skills
from learning.strategies import strategies_in
from storage import replay, reply_events, strategies
from storage.database import Row

NEW_EVENTS = 10


async def learn(context: Context, memo: Row) -> Row:
    db, now = context.db, context.now
    await replay.archive(db)
    since = datetime.fromisoformat(memo["counted_at"]) if "counted_at" in memo else now - WINDOW
    if (events := await reply_events.count(db, since)) >= NEW_EVENTS:
        groups = await strategies.groups(db, now - WINDOW, now, (await context.tenant()).settings.timezone)
        await db.write(strategies.saved(list(strategies_in(groups)), now))
        memo["counted_at"] = now.isoformat()
    found = [
        {name: value for name, value in each.items() if name != "counted_at"} for each in await strategies.current(db)
    ]
    result = {"events": events, "strategies": [each["key"] for each in found]}
    return result | await write_skills(context, memo, found, JOB.name)


JOB = Job("cycle", "5 * * * *", learn)
