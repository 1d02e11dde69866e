"""What a customer's message means to the workflow: goals, corrections, an intent, a repair command."""

import re
from typing import Any

from domain.goals import Reading, coerce, read_choice, read_goals
from domain.goals.clauses import split_clauses
from domain.nodes.commerce import OrderSuccess
from domain.nodes.control import Wait
from domain.nodes.talk import AiChat
from domain.state import State
from domain.workflow import Goal
from graphs.plan import Plan
from graphs.turn import Turn
from graphs.understanding import Understanding
from guards.cues import is_question
from guards.repair import command as command_in
from guards.repair import is_explicit

_FARES = ("adult", "child", "infant", "senior")
_SUPPOSING = re.compile("如果|假如|要是|的话")


def hear(plan: Plan, state: State, turn: Turn, understood: Understanding | None) -> None:
    """Record the message's goals in the session, and leave for a worker only what they do not cover."""
    notes, flow, known = state["round"], state["flow"], state["session"]["goals"]
    text, model = notes["text"], understood or Understanding.model_construct(route="")
    intents = {intent.name for intent in plan.workflow.intents}
    intent = plan.intent_in(text) or (model.intent if model.intent in intents else None)
    # Only the customer's own words can confirm: a model's reading never spends money.
    command = notes["command"] or _cancel_in(text) or (model.command if model.command in ("cancel", "skip") else None)
    if flow["choices"] and flow["choices"].pop("just_picked", False) and command == "confirm":
        intent = intent or _ordering_intent(plan)  # It brings the quote, which needs a yes of its own.

    reading = Reading({}, {}, {}, text)
    if command not in ("cancel", "skip"):
        is_courtesy = notes["small_talk"] in ("greeting", "identity", "thanks", "goodbye") and not command
        asked = None if intent or is_courtesy else flow["asked"]
        reading = read_goals(
            text, plan.workflow.goals, asked=asked, known=known, today=turn.now.date(), parties=flow["parties"]
        )
    values, parties = _with_models_values(plan, reading, model.goals, known, turn)
    parties = {name: _children_kept(new, flow["parties"].get(name, {}), text) for name, new in parties.items()}
    rejected = {name: str(cause) for name, cause in reading.rejected.items() if name not in values}
    if "currency" in notes:  # No exchange rate is known.
        meant = {*values, None if is_question(text) else flow["asked"]}
        rejected |= {
            goal.name: "currency" for goal in plan.workflow.goals if goal.type == "money" and goal.name in meant
        }
        values = {name: value for name, value in values.items() if name not in rejected}
    changed = [n for n in values if values[n] != known.get(n) or parties.get(n) != flow["parties"].get(n)]

    state["session"] = {**state["session"], "goals": known | values}
    flow["parties"] |= parties
    notes["heard"] = {
        "text": text,
        "intent": intent,
        "command": command,
        "changed": changed,
        "is_question": is_question(text),
        "done": model.done,
        "jump": model.jump,
    }
    if values or rejected:
        notes["aside"] = reading.rest if is_question(reading.rest) else ""
    elif command == "cancel" or (command == "confirm" and is_explicit(text)):
        notes["small_talk"] = command
    elif command:
        notes["small_talk"] = notes["small_talk"] or "acknowledgement"
    if plan.supposes_a_deal(notes["aside"]):
        notes["aside"] = _asked_in(plan, notes["aside"])
    causes = dict.fromkeys(rejected.values())
    remarks = [turn.say(state, "flow.rejected", cause=cause, currency=notes.get("currency")) for cause in causes]
    if any(name in known for name in changed):
        placed = [o["data"].get("order_no") for o in state["session"]["outcomes"] if "ordered" in o.get("acts", ())]
        key = "flow.corrected_after_order" if placed and not flow["task"] else "flow.corrected"
        remarks.append(turn.say(state, key, order_no=placed and placed[-1]))
    if not (values or command) and (chosen := _pick(plan, state, model.choice)) and not intent:
        notes["aside"] = ""
        remarks.append(turn.say(state, "flow.chosen", option=chosen))
    notes["lines"] += [{"text": remark, "kind": "fixed", "must": []} for remark in remarks]


def _asked_in(plan: Plan, text: str) -> str:
    """The question without its "if I book", which no knowledge entry would match."""
    clauses = [each for each in split_clauses(text) if is_question(each) or not plan.supposes_a_deal(each)]
    return _SUPPOSING.sub("", "".join(clauses)) or text


def _cancel_in(text: str) -> str | None:
    """A cancel can follow its reason: 太贵了，我不订了."""
    clauses = list(split_clauses(text))
    return "cancel" if len(clauses) > 1 and command_in(clauses[-1]) == "cancel" else None


def _pick(plan: Plan, state: State, proposed: int | None) -> str | None:
    """Take the customer's pick among the options last offered, unless something else is waiting for an answer."""
    flow, text = state["flow"], state["round"]["text"]
    is_free = not flow["cursor"] or isinstance(plan.nodes[flow["cursor"]["node"]], AiChat | Wait)
    if not flow["choices"] or flow["task"] or not is_free or is_question(text):
        return None
    options = flow["choices"]["options"]
    at = read_choice(text, [option["label"] for option in options])
    if at is None and proposed and proposed <= len(options):
        at = proposed - 1
    if at is None:
        return None
    flow["variables"][flow["choices"]["variable"]] = options[at]["value"]
    flow["choices"]["just_picked"] = True
    return options[at]["name"]


def _ordering_intent(plan: Plan) -> str | None:
    return next((task.intents[0] for task in plan.tasks.values() if isinstance(task.action, OrderSuccess)), None)


def _with_models_values(
    plan: Plan, reading: Reading, proposed: dict[str, Any], known: dict[str, Any], turn: Turn
) -> tuple[dict[str, Any], dict[str, dict[str, int]]]:
    """A model's valid new value wins, since it read the context. For a party, only if it found more fares."""
    values, parties = dict(reading.values), dict(reading.parties)
    for goal in plan.workflow.goals:
        fares, counted = _fares(goal, proposed.get(goal.name)), parties.get(goal.name, {})
        if goal.name not in proposed or goal.name in reading.rejected or (counted and not _says_more(fares, counted)):
            continue
        value = coerce(goal, sum(fares.values()) if fares else proposed[goal.name], turn.now.date())
        if value is not None and (value != known.get(goal.name) or fares):
            values[goal.name] = value
            if goal.type == "party":
                parties[goal.name] = fares or {"adult": value}
    return values, parties


def _says_more(fares: dict[str, int], counted: dict[str, int]) -> bool:
    return fares.keys() > counted.keys()


def _children_kept(new: dict[str, int], old: dict[str, int], text: str) -> dict[str, int]:
    """A larger head count that names no fares adds adults: it does not turn a child into one."""
    added = sum(new.values()) - sum(old.values())
    is_head_count = new.keys() == {"adult"} and not re.search("大人|成人|adult", text, re.IGNORECASE)
    return old | {"adult": old.get("adult", 0) + added} if old and is_head_count and added >= 0 else new


def _fares(goal: Goal, value: Any) -> dict[str, int]:
    if goal.type != "party" or not isinstance(value, dict):
        return {}
    is_valid = all(fare in _FARES and type(count) is int and count >= 0 for fare, count in value.items())
    return {fare: count for fare, count in value.items() if count} if is_valid else {}
