"""Changing the tags of whole audiences, in the time that live chat leaves."""

from graphs.engine import Engine
from graphs.pacing import lull
from server.chores import Chore
from tools.taggings import tag_some


async def work_off(engine: Engine) -> None:
    while await tag_some(engine.services.db, engine.services.clock()):
        await lull(lambda: False)


CHORES = [Chore(2, work_off)]
