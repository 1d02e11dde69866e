import asyncio

import pytest

from domain.errors import Conflict
from storage import keys
from storage.database import connect
from storage.migrate import migrate


async def test_processes_that_start_together_agree_on_a_key_that_no_other_setting_may_share(database):
    migrate(database)
    async with connect(database, prepare=False) as db:
        for number in range(300):
            same = (keys.ensure(db, f"SETTING_{number}", f"key-{number}", "platform", None) for _ in range(8))
            assert await asyncio.gather(*same) == [None] * 8
        with pytest.raises(Conflict, match="in use as another key"):
            await keys.ensure(db, "ANOTHER", "key-0", "platform", None)
