"""What a run brings besides messages: variables, an event, a timer or a step."""

from datetime import datetime

from domain.flow import HANDED_BACK, LIVE, RESUMED, Event, Flow, Timer
from domain.state import Act, State
from graphs import cursors
from graphs.turn import Turn
from prompts.catalogue import defaults
from storage import outbox, tickets

_ACTS: dict[str, list[Act]] = {
    "paid": ["paid"],
    "shipped": ["shipped"],
    "refunded": ["refunded"],
    "part_refunded": ["refunded"],
    "expired": ["cancelled"],
    "order_cancelled": ["cancelled"],
    "booking_cancelled": ["cancelled"],
}


async def receive(state: State, turn: Turn) -> bool:
    """Take in the run's trigger. True when it gives the workflow something to do or say now."""
    flow, notes, trigger = state["flow"], state["round"], turn.trigger
    flow["variables"] |= trigger.get("variables", {})
    is_owned = state["session"]["handoff"] is None
    if (event := trigger.get("event")) or notes["text"]:
        await _tell_news(event, state, turn)
    if event:
        _take_event(event, flow, turn)
        return is_owned and flow["status"] != "terminated"
    if "step" in trigger and is_owned and flow["status"] in LIVE:
        notes["step"] = trigger["step"]
        return True
    timer = flow["timer"]
    if timer is None or timer["token"] != trigger.get("timer"):
        return False
    if trigger.get("stopped") or not is_owned:
        cursors.stop_chasing(flow)
    if (timer := flow["timer"]) is None:
        return False
    if not is_owned or flow["status"] != "running":
        flow["timer"] = {**timer, "parked": True}
        return False
    allowed = None
    if not timer.get("stopped"):
        allowed = await outbox.earliest(turn.db, turn.settings.outreach, turn.contact, timer["purpose"], turn.now)
    if notes["text"] or (allowed and allowed > turn.now):
        _set_again(flow, timer, allowed or turn.now)
        return False
    flow["timer"] = None
    notes.update({"timer": timer, "purpose": timer["purpose"], "muted": allowed is None})
    return True


def _take_event(event: Event, flow: Flow, turn: Turn) -> None:
    name = event["name"]
    cursors.keep(flow, event)
    if name in (HANDED_BACK, RESUMED):
        if cursors.awaited_event(flow) is not event:
            flow["events"].pop()
        if flow["timer"] and flow["timer"].get("parked"):
            _set_again(flow, flow["timer"], turn.now)
    if name in ("paid", HANDED_BACK):
        cursors.stop_chasing(flow)


async def _tell_news(event: Event | None, state: State, turn: Turn) -> None:
    """What became of an order is told while staff have the thread too, but only after an emergency is over."""
    news = [*state["memory"].pop("news", []), *([event] if event and f"event.{event['name']}" in defaults() else [])]
    if news and (handoff := state["session"]["handoff"]) and await tickets.is_urgent(turn.db, handoff["ticket_id"]):
        state["memory"]["news"] = news[-cursors.KEPT_EVENTS :]
        return
    for each in news:
        _tell(each, state, turn)


def _tell(event: Event, state: State, turn: Turn) -> None:
    notes, name = state["round"], event["name"]
    notes["lines"].append({"text": turn.say(state, f"event.{name}", **event["data"]), "kind": "fixed", "must": []})
    key = f"event:{name}:{state['memory'].get('rounds', 0)}"
    notes["outcomes"].append(
        {"task": name, "status": "done", "data": event["data"], "acts": _ACTS.get(name, []), "key": key}
    )


def _set_again(flow: Flow, timer: Timer, at: datetime) -> None:
    flow["timer"] = {**timer, **cursors.new_timer(at, timer["purpose"], times_out=timer["times_out"]), "parked": False}
