"""Nodes that steer the flow."""

import hashlib
from bisect import bisect
from datetime import date, datetime, timedelta
from itertools import accumulate
from uuid import uuid5

from domain.nodes import control
from domain.nodes.base import Node
from domain.times import later, next_at
from nodes.visit import Finish, Leave, Next, NodeFailed, Runners, Stay, Visit
from storage import approvals


async def pass_through(_node: Node, _visit: Visit) -> Next:
    return Leave()


async def end(node: control.End, visit: Visit) -> Next:
    if node.text:
        visit.say(visit.render(node.text))
    return Finish()


async def intent_route(node: control.IntentRoute, visit: Visit) -> Next:
    intent = visit.heard["intent"] if visit.heard else None
    return Leave(intent if intent in node.intents else None)


async def wait(node: control.Wait, visit: Visit) -> Next:
    if visit.event:
        visit.set(node.save_as, visit.event["data"] | {"event": visit.event["name"]})
    if visit.woken_by != "entry":
        return Leave({"reply": "replied", "timer": "elapsed", "event": "event"}[visit.woken_by])
    until = _wait_ends(node, visit)
    if until and until <= visit.run.now:
        return Leave("elapsed")
    purpose = node.purpose or ("chaser" if node.reply else "marketing")
    about = {name: visit.evaluate(source) for name, source in node.matching.items()}
    names = [node.event] if isinstance(node.event, str) else node.event or ()
    return Stay(reply=node.reply, events=dict.fromkeys(names, about), until=until, purpose=purpose)


def _wait_ends(node: control.Wait, visit: Visit) -> datetime | None:
    now = visit.run.now
    if node.date and node.at is not None:
        day = visit.evaluate(node.date)
        try:
            return datetime.combine(date.fromisoformat(day), node.at, now.tzinfo)
        except (TypeError, ValueError):
            raise NodeFailed(f"date: `{node.date}` did not give a date") from None
    after = later(now, node.duration) if node.duration else None
    return after if node.at is None else next_at(after or now, node.at)


async def loop(node: control.Loop, visit: Visit) -> Next:
    if "rest" not in visit.memo:
        items = visit.evaluate(node.over) or []
        if not isinstance(items, list) or len(items) > node.max_items:
            raise NodeFailed(f"over: `{node.over}` did not give a list of at most {node.max_items} items")
        visit.memo["rest"] = list(items)
    if not visit.memo["rest"]:
        visit.memo.clear()
        return Leave("done")
    visit.set(node.save_as, visit.memo["rest"].pop(0))
    return Leave("each")


async def ab_split(node: control.AbSplit, visit: Visit) -> Next:
    arms = sorted(node.arms)  # So that reordering them moves nobody.
    bounds = list(accumulate(node.arms[arm] for arm in arms))
    digest = hashlib.sha256(f"{visit.run.workflow.slug}:{node.id}:{visit.run.contact_id}".encode()).digest()
    arm = arms[bisect(bounds, int.from_bytes(digest[:8]) * bounds[-1] >> 64)]
    visit.set(node.save_as, arm)
    return Leave(arm)


async def sop_execute(node: control.SopExecute, visit: Visit) -> Next:
    if visit.woken_by == "reply":
        return Leave("replied")
    now, sent = visit.run.now, visit.local.setdefault("sent", 0)
    began = datetime.fromisoformat(visit.local.setdefault("began", now.isoformat())).astimezone(now.tzinfo)

    def due(touch: control.Touch) -> datetime:
        day = began + timedelta(days=touch.day)
        return day if touch.at is None else datetime.combine(day.date(), touch.at, now.tzinfo)

    # One touch a turn, so that each passes the outreach rules by itself, however late they are.
    if sent < len(node.touches) and (visit.woken_by == "timer" or due(node.touches[sent]) <= now):
        visit.say(visit.render(node.touches[sent].text))
        sent += 1
    while visit.local.get("stopped") and sent < len(node.touches) and node.touches[sent].purpose == "marketing":
        sent += 1
    visit.local["sent"] = sent
    if sent >= len(node.touches):
        return Leave("finished")
    touch = node.touches[sent]
    chases = node.stop_on_reply and touch.purpose == "marketing"
    return Stay(reply=node.stop_on_reply, until=due(touch), purpose="chaser" if chases else touch.purpose, goes_on=True)


async def approval(node: control.Approval, visit: Visit) -> Next:
    if visit.event:
        decision = visit.event["data"]
        visit.set(node.save_as, {"approved": decision["approved"], "note": decision["note"]})
        return Leave("approved" if decision["approved"] else "rejected")
    run = visit.run
    approval_id = uuid5(run.thread_id, visit.key())
    # Written with the commit, so that nobody can decide before the flow is waiting.
    run.writes.append(
        approvals.asked(approval_id, run.thread_id, run.workflow_id, node.id, visit.render(node.question))
    )
    visit.say(visit.render(node.text) if node.text else visit.phrase("flow.approval"))
    return Stay(events={approvals.EVENT: {"id": str(approval_id)}})


RUNNERS: Runners = {
    control.Start: pass_through,
    control.End: end,
    control.Judgment: pass_through,
    control.IntentRoute: intent_route,
    control.Wait: wait,
    control.Loop: loop,
    control.AbSplit: ab_split,
    control.SubWorkflow: pass_through,  # Its edge leads into the child's nodes: see domain.flatten.
    control.SopExecute: sop_execute,
    control.Approval: approval,
}
