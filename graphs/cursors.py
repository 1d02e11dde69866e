"""Moving a cursor, and arming what wakes it. Pure functions over an instance's flow."""

from datetime import datetime
from uuid import uuid4

from domain.flow import Cursor, Event, Flow, Timer
from domain.nodes.base import Node, Waiting
from domain.outreach import Purpose
from domain.times import later
from nodes.visit import Stay

KEPT_EVENTS = 20


def cursor_at(flow: Flow, node_id: str) -> Cursor:
    flow["visits"][node_id] = flow["visits"].get(node_id, 0) + 1
    return {"node": node_id, "visit": flow["visits"][node_id], "rounds": 0, "local": {}}


def move(flow: Flow, node_id: str | None) -> None:
    """Stand before a node, or complete the instance."""
    flow.update({"begun": True, "timer": None, "asked": None, "cursor": cursor_at(flow, node_id) if node_id else None})
    if node_id is None or flow["status"] == "completed":
        flow["status"] = "running" if node_id else "completed"


def stay(cursor: Cursor, wanted: Stay) -> None:
    cursor["wait"] = {"reply": wanted.reply, "events": {name: dict(data) for name, data in wanted.events.items()}}


def timer_for(node: Node, wanted: Stay, now: datetime) -> Timer | None:
    purpose: Purpose = wanted.purpose or ("chaser" if wanted.reply else "service")
    if wanted.until:
        return {**new_timer(wanted.until, purpose, times_out=False), "goes_on": wanted.goes_on}
    if isinstance(node, Waiting) and node.timeout:
        return new_timer(later(now, node.timeout), purpose, times_out=True)
    return None


def new_timer(at: datetime, purpose: Purpose, *, times_out: bool) -> Timer:
    return {"token": str(uuid4()), "at": at.isoformat(), "purpose": purpose, "times_out": times_out}


def keep(flow: Flow, event: Event) -> None:
    flow["events"] = [*flow["events"], event][-KEPT_EVENTS:]


def awaited_event(flow: Flow) -> Event | None:
    """The oldest kept event that the cursor is waiting for."""
    wanted = flow["cursor"]["wait"]["events"] if flow["cursor"] and "wait" in flow["cursor"] else {}
    return next(
        (e for e in flow["events"] if e["name"] in wanted and wanted[e["name"]].items() <= e["data"].items()), None
    )


def stop_chasing(flow: Flow) -> None:
    """A node that has more to do after its chaser is still woken, in silence. Any other goes on waiting for a reply."""
    if (timer := flow["timer"]) and timer["purpose"] == "chaser":
        flow["timer"] = {**timer, "stopped": True} if timer.get("goes_on") else None
