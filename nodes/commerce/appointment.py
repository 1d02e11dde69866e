"""The node that offers free slots and books one."""

from datetime import date, datetime, time

from domain.appointments import described, read_days
from domain.goals import read_choice, read_time
from domain.nodes.commerce import Appointment
from domain.state import Outcome
from nodes.commerce import inputs
from nodes.visit import Leave, Next, Stay, Visit
from storage import appointments
from storage.database import Row, Scope

SLOTS_AT_ONCE = 100


async def run(node: Appointment, visit: Visit) -> Next:
    if node.unless and node.unless.holds(visit.values):
        visit.consume()
        return Leave("declined")
    local, problem = visit.local, None
    # On entry in the flow, the message was an answer to another node.
    is_ours = visit.woken_by == "reply" or visit.is_side_task
    text = visit.heard["text"] if visit.heard and is_ours else ""
    days, at = read_days(text, visit.run.now.date()), read_time(text)
    day = days[-1] if days else None
    if days or at:
        visit.consume()
    if len(days) > 1 or None in days:
        code = None
    elif at:
        fitting = await _at(node, visit, day, at)
        code, problem = _one_of(fitting, text), None if fitting else "not_free"
    else:
        code = None if day else _by_number(visit, text)
    attempt = str(local.get("attempts", 0))
    # A turn that booked and was then discarded has left the question standing, though it is answered.
    if (code and not (visit.heard and visit.heard["is_question"])) or await visit.run.has_done(visit.key(attempt)):
        visit.consume()
        outcome = await visit.once(lambda tx: _book(tx, visit, code or ""), attempt)
        if outcome["status"] == "done":
            visit.set(node.save_as, outcome["data"])
            return Leave("booked")
        local["attempts"], problem = int(attempt) + 1, "taken"
    if day:
        local["day"] = day.isoformat()
    return await _offer(node, visit, problem, None if problem else at)


async def _offer(node: Appointment, visit: Visit, problem: str | None, asked_about: time | None) -> Next:
    run, local = visit.run, visit.local
    day = date.fromisoformat(local["day"]) if "day" in local else inputs.day(visit, node.date)
    since = max(run.now, datetime.combine(day, asked_about or time(), run.now.tzinfo)) if day else run.now
    slots = await appointments.free(run.db, node.service, since, node.limit)
    if not slots and since > run.now:
        slots, problem = await appointments.free(run.db, node.service, run.now, node.limit), problem or "not_free"
    local["offered"] = [{"code": slot["code"], **described(slot, run.now.tzinfo)} for slot in slots]
    visit.record({"task": node.id, "status": "pending" if slots else "unknown", "data": {"slots": local["offered"]}})
    visit.flow["asked"] = None
    if slots or problem == "taken" or node.tell_none:
        visit.say(visit.phrase("appointment.offer", slots=local["offered"], problem=problem))
    return Stay(reply=True) if slots else Leave("none")


def _by_number(visit: Visit, text: str) -> str | None:
    offered = visit.local.get("offered", [])
    at = 0 if len(offered) == 1 and visit.heard and visit.heard["command"] == "confirm" else None
    at = read_choice(text, [slot["service"] for slot in offered]) if at is None else at
    return None if at is None else str(offered[at]["code"])


async def _at(node: Appointment, visit: Visit, day: date | None, at: time) -> list[Row]:
    """The free slots at that time: on the day under discussion, or else among those offered."""
    run, slots = visit.run, visit.local.get("offered", [])
    if day is None and "day" in visit.local:
        day = date.fromisoformat(visit.local["day"])
    if day:
        start = datetime.combine(day, at, run.now.tzinfo)
        free = await appointments.free(run.db, node.service, max(start, run.now), SLOTS_AT_ONCE)
        slots = [slot | described(slot, run.now.tzinfo) for slot in free if slot["starts_at"] == start]
    return [slot for slot in slots if slot["time"] == f"{at:%H:%M}"]


def _one_of(slots: list[Row], text: str) -> str | None:
    """Slots of one service at one time are as good as each other. Between services, the text must name one."""
    distinct = {(slot["service"], slot["date"]): str(slot["code"]) for slot in slots}
    at = 0 if len(distinct) == 1 else read_choice(text, [service for service, _ in distinct])
    return None if at is None else list(distinct.values())[at]


async def _book(tx: Scope, visit: Visit, code: str) -> Outcome:
    run = visit.run
    slot = await appointments.book(tx, code, run.contact_id, run.thread_id, run.workflow_id, run.now)
    if slot is None:
        return {"task": "", "status": "refused", "data": {}}
    data = {"booking_id": str(slot["id"]), **described(slot, run.now.tzinfo)}
    return {"task": "", "status": "done", "data": data, "acts": ["booked"], "wording": "appointment.booked"}
