"""Pulling from channels, taking in what they report, and delivering."""

from domain.bursts import SEEN_FOR
from graphs.channels.arrivals import pull
from graphs.channels.dispatch import dispatch
from graphs.channels.intake import hear
from graphs.channels.lanes import Crew
from graphs.channels.sending import send
from graphs.engine import Engine
from server.chores import Chore
from storage import channel_events, channel_work, deliveries

PRUNED_AT_ONCE = 5_000

# Few are heard at once, because that is all work for the processor, and webhooks must not wait behind it.
CREWS = (
    Crew("pull", pull, 16, 2),
    Crew("hear", hear, 16, 2),
    Crew("send", send, 64, 8),
    Crew("send", send, 64, 8, is_paced=True),
)


async def free_abandoned(engine: Engine) -> None:
    await channel_work.free_abandoned(engine.services.db, engine.services.clock())


async def prune(engine: Engine) -> None:
    db, now = engine.services.db, engine.services.clock()
    for table, kept in ((channel_events, SEEN_FOR), (deliveries, deliveries.KEPT)):
        while await table.prune(db, now - kept, PRUNED_AT_ONCE) == PRUNED_AT_ONCE:
            pass


CHORES = [*(Chore(1, crew.work) for crew in CREWS), Chore(2, dispatch), Chore(5, free_abandoned), Chore(3_600, prune)]
