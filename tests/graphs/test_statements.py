"""An ordinary turn's cost in SQL, as PostgreSQL's own log counts it."""

import re

from storage.cluster import Cluster
from tests.harness import DEMO_KEY, Server, Tenant, model_settings

TURNS = 10


async def test_an_ordinary_turn_takes_at_most_fifteen_statements(tmp_path, model):
    log = tmp_path / "postgres" / "server.log"
    with Cluster(tmp_path) as url:
        server = Server(tmp_path, url, **model_settings(model))
        server.sql("ALTER DATABASE lobster SET log_statement = 'all'")
        async with server:
            thread = await Tenant(server, DEMO_KEY).thread()
            await thread.say("运费多少")
            for text in ("订单 A-1024 到哪了？", "出差住宿标准是多少？"):
                counts = []
                for _ in range(TURNS):
                    start = log.stat().st_size
                    await thread.say(text)
                    counts.append(len(re.findall(rb"LOG:  (?:statement|execute [^:]*):", log.read_bytes()[start:])))
                # The least, because background jobs write to the same log now and then.
                print(f"{text}: {min(counts)} statements a turn")
                assert 1 < min(counts) <= 15
