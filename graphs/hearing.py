"""What a customer's message means to the workflow: goals, corrections, an intent, a repair command."""

from typing import Any

from domain.goals import Reading, coerce, read_goals
from domain.state import State
from domain.workflow import Goal
from graphs.plan import Plan
from graphs.turn import Turn
from graphs.understanding import Understanding
from guards.cues import is_question
from guards.repair import command as command_in

_FARES = ("adult", "child", "infant", "senior")


def hear(plan: Plan, state: State, turn: Turn, understood: Understanding | None) -> None:
    """Record the message's goals in the session, and leave for a worker only what they do not cover."""
    notes, flow, known = state["round"], state["flow"], state["session"]["goals"]
    text, model = notes["text"], understood or Understanding.model_construct(route="")
    intents = {intent.name for intent in plan.workflow.intents}
    intent = plan.intent_in(text) or (model.intent if model.intent in intents else None)
    # Only the customer's own words can confirm: a model's reading never spends money.
    command = command_in(text) or (model.command if model.command in ("cancel", "skip") else None)

    reading = Reading({}, {}, {}, text)
    if command not in ("cancel", "skip"):
        asked = None if intent or notes["small_talk"] in ("greeting", "identity") else flow["asked"]
        reading = read_goals(
            text, plan.workflow.goals, asked=asked, known=known, today=turn.now.date(), parties=flow["parties"]
        )
    values, parties = _with_models_values(plan, reading, model.goals, known, turn)
    changed = [n for n in values if values[n] != known.get(n) or parties.get(n) != flow["parties"].get(n)]
    rejected = {name: str(cause) for name, cause in reading.rejected.items() if name not in values}

    state["session"] = {**state["session"], "goals": known | values}
    flow["parties"] |= parties
    notes["heard"] = {
        "text": text,
        "intent": intent,
        "command": command,
        "changed": changed,
        "rejected": rejected,
        "is_question": is_question(text),
        "done": model.done,
        "jump": model.jump,
    }
    if values or rejected:
        notes["aside"] = reading.rest if is_question(reading.rest) else ""
    elif command:
        notes["small_talk"] = "cancel" if command == "cancel" else notes["small_talk"] or "acknowledgement"
    remarks = [turn.say(state, "flow.rejected", cause=cause) for cause in dict.fromkeys(rejected.values())]
    if any(name in known for name in changed):
        remarks.append(turn.say(state, "flow.corrected"))
    notes["lines"] += [{"text": remark, "kind": "fixed", "must": []} for remark in remarks]


def _with_models_values(
    plan: Plan, reading: Reading, proposed: dict[str, Any], known: dict[str, Any], turn: Turn
) -> tuple[dict[str, Any], dict[str, dict[str, int]]]:
    """A model's valid new value wins, since it read the context. Rules keep a party that they could count."""
    values, parties = dict(reading.values), dict(reading.parties)
    for goal in plan.workflow.goals:
        if goal.name not in proposed or goal.name in parties or goal.name in reading.rejected:
            continue
        fares = _fares(goal, proposed[goal.name])
        value = coerce(goal, sum(fares.values()) if fares else proposed[goal.name], turn.now.date())
        if value is not None and (value != known.get(goal.name) or fares):
            values[goal.name] = value
            if goal.type == "party":
                parties[goal.name] = fares or {"adult": value}
    return values, parties


def _fares(goal: Goal, value: Any) -> dict[str, int]:
    if goal.type != "party" or not isinstance(value, dict):
        return {}
    is_valid = all(fare in _FARES and type(count) is int and count >= 0 for fare, count in value.items())
    return {fare: count for fare, count in value.items() if count} if is_valid else {}
