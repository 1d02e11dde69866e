"""A scenario recorded from a real thread."""

from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from functools import partial
from itertools import takewhile
from math import ceil
from typing import get_args
from uuid import UUID

from domain import limits
from domain.access import Caller
from domain.errors import Conflict
from domain.masking import A_PHONE, AN_EMAIL, masked, personal_values, someone
from domain.names import names_in
from domain.order_numbers import order_numbers
from domain.payments import MOVES
from domain.planted import with_texts
from domain.scenarios import STEPS, OrderAction, Scenario
from graphs.snapshot import Snapshot
from storage import contacts, orders, scenarios, threads
from storage.database import Row, Scope

NAME_CHARS = 30
PAUSE = timedelta(minutes=1)

_ORDER_STEPS = {"paid": "pay"} | {move[2]: step for step, move in MOVES.items() if step in get_args(OrderAction)}

Mask = Callable[[str], str]


async def scenario_from(db: Scope, caller: Caller, tenant: Snapshot, thread_id: UUID, name: str | None) -> Scenario:
    """It ends where a person took over, or another workflow did."""
    await threads.require(db, caller, thread_id)
    everything = await scenarios.turns_of(db, thread_id, STEPS // 2)
    turns = list(takewhile(lambda turn: turn["workflow_id"] == everything[0]["workflow_id"], everything))
    if not (said := [turn["said"] for turn in turns if turn["said"]]):
        raise Conflict("the assistant has not answered a customer's message on this thread")
    contact = await contacts.load(db, await threads.contact_of(db, thread_id))
    own = await _earlier_orders(db, contact["id"], thread_id, said)

    inputs = turns[0]["trigger"].get("variables", {})
    fields = [{"name": contact["name"]}, contact["profile"], inputs, *(turn["session"]["goals"] for turn in turns)]
    known = {value: someone(value) for each in fields for value in personal_values(each)}
    known |= {each: someone(each) for text in said for each in names_in(text)}
    numbered = {f"TEST-{n}": order for n, order in enumerate(own, 1001)}
    known |= {o[key]: number for number, o in numbered.items() for key in ("order_no", "tracking_no") if o[key]}
    mask = partial(masked, known=known)

    # A workflow does not ask for what the contact has, so a detail that was typed here was not there before.
    typed = mask("\n".join(said))
    details = {"phone": A_PHONE, "email": AN_EMAIL, "name": someone(contact["name"] or "")}
    setup = {
        "contact": {field: value for field, value in details.items() if contact.get(field) and value not in typed},
        "orders": [{"order_no": number, "status": order["status"]} for number, order in numbered.items()],
        "variables": with_texts(inputs, mask),
    }
    start = turns[0]["at"].astimezone(tenant.settings.zone).replace(tzinfo=None, microsecond=0)
    return Scenario.model_validate(
        {
            "name": name or f"{' '.join(mask(said[0]).split())[:NAME_CHARS]} ({start:%Y-%m-%d %H:%M:%S})",
            "assistant": tenant.assistant(turns[0]["workflow_id"]).workflow.slug,
            "start": start,
            "setup": {part: given for part, given in setup.items() if given},
            "steps": list(_steps(turns, mask)),
        }
    )


async def _earlier_orders(db: Scope, contact_id: str, thread_id: UUID, said: Sequence[str]) -> list[Row]:
    """Those that the thread made are left out: the scenario makes them again."""
    named = await orders.own(db, contact_id, [number for text in said for number in order_numbers(text)])
    found = {order["order_no"]: order for order in [*reversed(await orders.recent(db, contact_id)), *named]}
    return [order for number, order in found.items() if (await orders.get(db, number))["thread_id"] != thread_id]


def _steps(turns: Sequence[Row], mask: Mask) -> Iterator[Row]:
    """Short pauses are left out, and made up for when a timer is due."""
    clock = previous = turns[0]["at"]
    told: set[str] = set()
    for turn in turns:
        session, is_timer = turn["session"], "timer" in turn["trigger"] and turn is not turns[0]
        acts = {act for o in session["outcomes"] if "key" in o and o["key"] not in told for act in o.get("acts", ())}
        told |= {outcome["key"] for outcome in session["outcomes"] if "key" in outcome}
        expect = {"stage": session["stage"], "acts": sorted(acts), "handoff": session["handoff"] is not None}
        action = _action(turn, mask) or ({"begin": True} if turn is turns[0] else None)
        gap, previous = turn["at"] - (clock if is_timer else previous), turn["at"]
        if is_timer or gap >= PAUSE:
            pause = timedelta(seconds=max(1, ceil(gap.total_seconds())))
            clock += pause
            yield {"wait": pause} | ({"expect": expect} if is_timer else {})
        if action:
            yield action | {"expect": ({"route": session["route"]} if turn["said"] else {}) | expect}
        if session["handoff"]:
            return


def _action(turn: Row, mask: Mask) -> Row | None:
    if turn["said"]:
        return {"say": mask(turn["said"])[: limits.MESSAGE_CHARS]}
    if (event := turn["trigger"].get("event")) is None:
        return None
    if "order_no" not in event["data"]:
        return {"event": {"name": event["name"], "data": _masked_data(event["data"], mask)}}
    # An order expires by itself, in the wait.
    return {"order": _ORDER_STEPS[event["name"]]} if event["name"] in _ORDER_STEPS else None


def _masked_data(data: Row, mask: Mask) -> Row:
    known = {value: someone(value) for value in personal_values(data)}
    result: Row = with_texts(data, lambda text: known.get(text) or mask(text))
    return result
