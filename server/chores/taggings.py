"""Changing the tags of whole audiences, in half of a process's time at most."""

import asyncio
from time import monotonic

from graphs.engine import Engine
from server.chores import Chore
from tools.taggings import tag_some


async def work_off(engine: Engine) -> None:
    while True:
        began = monotonic()
        if not await tag_some(engine.services.db, engine.services.clock()):
            return
        await asyncio.sleep(monotonic() - began)


CHORES = [Chore(2, work_off)]
