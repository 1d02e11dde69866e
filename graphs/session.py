"""The session layer: how a round opens, what it records and how it closes."""

from collections.abc import Sequence
from typing import Any

import orjson

from channels.registry import channel_types
from domain.flow import Flow, new_flow
from domain.goals.currencies import currencies_in
from domain.messages import Message, after, assistant_message, customer_texts
from domain.planted import texts_in, with_texts
from domain.state import KEPT_ACTIONS, Escalation, Memory, Outcome, Round, Session, State, new_session
from domain.text import fold, language_of
from domain.words import REPLACED
from graphs.turn import Turn
from guards.cues import only_asks, small_talk
from guards.repair import command
from llm.gateway import ModelFailure
from nodes.outgoing import cleared
from storage import actions, catalogue, contacts, deliveries, held_replies
from tools.contacts import opt_out
from tools.registry import TOOLS

# Of an outcome's data. An outside system can answer with far more than each later checkpoint should repeat.
KEPT_BYTES = 4_000

Update = dict[str, Any]


async def open_round(state: State, turn: Turn) -> State:
    """A working copy of the state, with this round's notes begun from the messages that no round has read yet."""
    memory, session = state.get("memory") or Memory(), state.get("session") or new_session()
    texts = customer_texts(after(state["messages"], memory.get("read_to")))
    text = "\n".join(texts)
    choices = {str(number): title for number, title in enumerate(memory.get("offered", ()), 1)}
    if choices:
        chosen = "\n".join(each for each in texts if not small_talk(each))
        text = choices.get(fold(chosen).strip(" .。"), text)
    commanded = command(text)
    opts_out = commanded == "opt_out"
    turn.language = language_of(text, memory.get("language", turn.settings.language))
    # In a burst, the other messages are still answered.
    if opts_out or (len(texts) > 1 and "opt_out" in map(command, texts)):
        await turn.db.atomically(lambda tx: opt_out(tx, turn.contact_id), roll_back=turn.sandboxed)
    if turn.workflow.has_flow:
        turn.contact = await contacts.load(turn.db, turn.contact_id)
    flow = _own_copy(state.get("flow"), turn)
    notes: Round = {
        "text": text,
        "aside": text,
        "frustrated": turn.tenant.rules.frustrated(text),
        "small_talk": "opt_out" if opts_out else small_talk(text),
        "command": commanded,
        "tier": "standard",
        "outcomes": [],
        "lines": [],
        "aims": [],
    }
    if turn.lost:
        notes["lost"] = turn.lost
    if commanded == "confirm" and turn.workflow.has_flow:
        notes["is_blind"] = not await _has_read_ours(state["messages"], turn)
    if any(goal.type == "money" for goal in turn.workflow.goals) and (named := currencies_in(text)):
        ours = await catalogue.currencies(turn.db) or (["CNY"] if turn.settings.language == "zh" else [])
        if ours and any(meant.isdisjoint(ours) for meant in named):
            notes["currency"] = ours[0]
    wants_nothing_done = notes["small_talk"] in ("greeting", "thanks", "goodbye") or only_asks(text)
    return {
        "messages": state["messages"],
        "session": {
            **session,
            "stage": session["stage"] if flow["begun"] or not turn.workflow.has_flow else turn.workflow.stages[0],
            "outcomes": [outcome for outcome in session["outcomes"] if "key" in outcome],
        },
        "memory": {**memory, "language": turn.language, "only_asks": wants_nothing_done},
        "flow": flow,
        "round": notes,
    }


async def _has_read_ours(messages: Sequence[Message], turn: Turn) -> bool:
    """Whether our last message had reached the customer when they wrote the first one after it."""
    ours = next((message["id"] for message in reversed(messages) if message["type"] == "ai"), None)
    if ours is None or not (theirs := after(messages, ours)):
        return ours is None
    at_once = (
        [name for name, kind in channel_types().items() if kind.channel.shows_transcript] if turn.on_channel else []
    )
    return await deliveries.had_arrived(turn.db, turn.thread_id, ours, theirs[0]["id"], at_once)


def _own_copy(stored: Flow | None, turn: Turn) -> Flow:
    """Nodes change the flow in place, and a turn that fails must start again from what was stored."""
    flow = stored or new_flow({})
    defaults = {variable.name: variable.default for variable in turn.workflow.variables}
    copy: Flow = orjson.loads(orjson.dumps({**flow, "variables": defaults | flow["variables"]}))
    return copy


def has_listed_word(turn: Turn, value: Any) -> bool:
    """Whether a JSON value holds a word that we may not say."""
    return any(turn.tenant.screen.check(text).severity >= REPLACED for text in texts_in(value))


def fit_to_show(turn: Turn, session: Session) -> Session:
    """Streams carry the session. A goal is hidden rather than changed, since an order may be made from it."""
    shown: Session = {**session, "reason": turn.tenant.screen.check(session["reason"]).text}
    shown.pop("private_goals", None)
    private = [name for name, value in session["goals"].items() if has_listed_word(turn, value)]
    return {**shown, "private_goals": private} if private else shown


def with_outcome(outcomes: list[Outcome], outcome: Outcome) -> list[Outcome]:
    return outcomes if outcome in outcomes else [*outcomes, outcome]


def failure(turn: Turn, cause: ModelFailure | str) -> Escalation:
    cause = cause.cause if isinstance(cause, ModelFailure) else cause
    reason = turn.reason("failure", cause=cause)
    return {"decided_by": "fallback", "reason": reason, "notice": "notice.failure", "withhold": cause == "refused"}


def close_round(state: State, turn: Turn, reply: str | None, session: Session, remember: Memory) -> Update:
    """The turn's last update. The session keeps this round's lookups and the thread's recent actions.

    Every reply passes the word lists here, and in pilot mode goes no further than to staff.
    """
    outcomes = state["round"]["outcomes"]
    if reply:
        reply = cleared(turn, state, reply).strip() or turn.say(state, "flow.noted")
        _keep_terms_as_sent(state, turn)
    turn.told = [outcome["key"] for outcome in outcomes if actions.is_to_tell(outcome)] if reply else []
    memory: Memory = {**state["memory"], **({"offered": []} if reply else {}), **remember}
    memory["rounds"] = memory.get("rounds", 0) + 1
    if state["messages"]:
        memory["read_to"] = state["messages"][-1]["id"]
    keys = {outcome.get("key") for outcome in outcomes}
    earlier = [outcome for outcome in session["outcomes"] if outcome["key"] not in keys][-KEPT_ACTIONS:]
    latest = [_masked(turn, _brief(outcome)) for outcome in outcomes[-KEPT_ACTIONS:]]
    if reply and _is_held(state, turn):
        notes = state["round"]
        is_outreach = not notes["text"] and "escalation" not in notes
        purpose = notes.get("purpose", "service") if is_outreach else "service"
        turn.writes.append(held_replies.held(turn.thread_id, turn.contact_id, reply, purpose, is_outreach=is_outreach))
        # What was looked up or done would tell the customer what the reply says.
        reply, latest = None, [{**outcome, "private": True} for outcome in latest]
    return {
        "messages": [assistant_message(reply)] if reply else [],
        "session": {**fit_to_show(turn, session), "outcomes": [*earlier, *latest]},
        "memory": memory,
        "round": {},
        **({"flow": state["flow"]} if turn.workflow.has_flow else {}),
    }


def _is_held(state: State, turn: Turn) -> bool:
    """Emergency wording waits for nobody."""
    escalation = state["round"].get("escalation")
    is_emergency = escalation and escalation["notice"] in ("notice.self_harm", "notice.medical")
    return turn.settings.inbox.pilot and not (turn.sandboxed or is_emergency)


def _keep_terms_as_sent(state: State, turn: Turn) -> None:
    """A yes counts only if our last message holds the terms, so they are kept with the same words replaced."""
    for cursor in filter(None, (state["flow"]["cursor"], state["flow"]["task"])):
        terms = cursor["local"].get("confirmation")
        if terms and any(line["text"] == terms["question"] for line in state["round"]["lines"]):
            terms["question"] = turn.tenant.screen.check(terms["question"]).text.strip()


def _masked(turn: Turn, outcome: Outcome) -> Outcome:
    def mask(text: str) -> str:
        return turn.tenant.screen.check(text).text

    # A refused call is named by the model.
    task = mask(outcome["task"]) if outcome["status"] == "refused" else outcome["task"]
    return {**outcome, "task": task, "data": with_texts(outcome["data"], mask)}


def _brief(outcome: Outcome) -> Outcome:
    brief = outcome.copy()
    tool = TOOLS.get(outcome["task"])
    if tool and outcome.get("wording") == f"answer.{tool.name}":
        brief["data"] = tool.brief(outcome["data"])
    elif len(orjson.dumps(outcome["data"])) > KEPT_BYTES:
        brief["data"] = {}
    brief.pop("wording", None)
    brief.pop("must", None)
    return brief
