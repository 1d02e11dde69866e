"""Review: the last step before a customer. It passes a draft, puts safe wording in its place, or hands off."""

from collections.abc import Mapping, Sequence

import orjson
from langgraph.graph import END
from langgraph.types import Command

from domain.messages import customer_texts, our_texts
from domain.order_numbers import order_numbers
from domain.state import Escalation, Memory, Outcome, State
from graphs.agenda import mentions, woven
from graphs.session import close_round, failure
from graphs.turn import Turn
from graphs.workers import SCRIPTED_TALK, Worker
from guards.claims import Evidence, unsupported
from guards.cleaning import clean, is_nonsense
from guards.cues import admits_ignorance, is_question
from guards.hard_rules import UNRESOLVED_LIMIT
from guards.persona import breaks_persona
from storage import outbox
from tools.catalogue import answers_price
from tools.knowledge import sources_in

NO_ANSWER = "NO_ANSWER"
NO_REPEAT_WITHIN = 5


class Review:
    def __init__(self, workers: Mapping[str, Worker]) -> None:
        self._workers = workers

    async def check(self, state: State, turn: Turn) -> Command[str]:
        notes = state["round"]
        if "escalation" in notes:
            return Command(goto="handoff")
        if any(outcome["status"] == "pending" for outcome in turn.untold):
            return _escalate(state, failure(turn, "unknown"))  # An earlier try was cut off in an outside call.
        if not notes["text"]:
            return _reach_out(state, turn)
        draft = notes.get("draft")
        if draft is None or NO_ANSWER in draft:
            # A model that has read a source and found no answer in it outranks a lexical match.
            wordable = [o for o in notes["outcomes"] if draft is None or not sources_in([o])]
            return _send(state, turn, _fixed_answer(state, turn, wordable), drafted=False)

        worker = self._workers[str(state["session"]["route"])]
        reply = clean(draft, worker.instructions(state, turn))
        if is_nonsense(reply):
            return _escalate(state, failure(turn, "nonsense"))
        evidence = _evidence(state, turn, worker)
        if not unsupported(reply, evidence) and not breaks_persona(reply, evidence.sources):
            left_out = [
                o for o in notes["outcomes"] if "key" in o and not (o.get("must") and mentions(reply, o["must"]))
            ]
            return _send(state, turn, f"{reply}\n{wording(state, turn, left_out)}".strip(), drafted=True)
        if (safe := _fixed_answer(state, turn, notes["outcomes"])) or notes["lines"] or "fallback" in notes:
            return _send(state, turn, safe, drafted=False)
        return _escalate(state, failure(turn, "review"))


def wording(state: State, turn: Turn, outcomes: Sequence[Outcome]) -> str:
    """Outcomes in the catalogue's fixed words, except those that the workflow has worded already."""
    lines = [line["text"] for line in state["round"]["lines"]]
    said = (turn.say(state, outcome["wording"], **outcome["data"]) for outcome in outcomes if "wording" in outcome)
    return "\n".join(text for text in dict.fromkeys(said) if text and text not in lines)


def _fixed_answer(state: State, turn: Turn, outcomes: Sequence[Outcome]) -> str:
    notes = state["round"]
    kind = notes["small_talk"]
    is_answered = kind in SCRIPTED_TALK or (kind and notes["aside"] and not notes["lines"])
    pleasantry = turn.say(state, f"chat.{kind}") if is_answered else ""
    return f"{pleasantry}\n{wording(state, turn, outcomes)}".strip()


def _evidence(state: State, turn: Turn, worker: Worker) -> Evidence:
    notes = state["round"]
    outcomes = [o for o in (*state["session"]["outcomes"], *notes["outcomes"]) if o["status"] != "refused"]
    written_by_tenant = (turn.brand, turn.workflow.persona.style, worker.spec.duty, worker.spec.prompt, *notes["aims"])
    return Evidence(
        sources=[
            *(orjson.dumps(outcome["data"]).decode() for outcome in outcomes),
            *(line["text"] for line in notes["lines"]),
            *filter(None, written_by_tenant),
            *([] if answers_price(notes["outcomes"]) else dict.fromkeys(our_texts(state["messages"]))),
        ],
        customer=customer_texts(state["messages"]),
        done=frozenset(act for outcome in outcomes for act in outcome.get("acts", ())),
        citations=len(sources_in(notes["outcomes"])),
    )


def _send(state: State, turn: Turn, answer: str, *, drafted: bool) -> Command[str]:
    """Close the round, counting whether it got anywhere. `answer` is the part that does not come from the workflow."""
    notes, memory = state["round"], state["memory"]
    missed = next((outcome for outcome in notes["outcomes"] if outcome["status"] == "not_found"), None)
    # While the workflow is asking or chatting, only a real question needs an answer.
    is_engaged = bool(notes["lines"] or notes["aims"])
    needs_answer = bool(notes["aside"]) and (not is_engaged or is_question(notes["aside"]))
    unknown = needs_answer and not answer
    stumped = unknown or (drafted and needs_answer and not missed and admits_ignorance(answer))
    unresolved = memory.get("unresolved", 0)
    if stumped or notes["frustrated"] or (not drafted and _is_no_help(state, answer)):
        unresolved += 1
    elif not missed and not notes["small_talk"]:
        unresolved = 0
    if unresolved >= UNRESOLVED_LIMIT:
        return _escalate(state, {"decided_by": "rule", "reason": turn.reason("unresolved"), "notice": "notice.handoff"})

    remember: Memory = {"unresolved": unresolved}
    if not notes["small_talk"]:
        remember |= {"asked": missed, "asked_by": state["session"]["route"] if missed else None}
    if unknown:
        # A number that the customer sends next belongs to the workflow, if that is asking too.
        titles = [] if notes["lines"] else [source["title"] for source in sources_in(notes["outcomes"])]
        remember["offered"] = list(dict.fromkeys(titles))
        answer = turn.say(state, "answer.unknown", nearest=remember["offered"])
    reply = woven(state, turn, answer, drafted=drafted) or notes.get("fallback") or turn.say(state, "flow.noted")
    said_last = [message["content"] for message in state["messages"][-2:-1]]
    if notes["aside"] and not (answer or notes["small_talk"]) and any(text.endswith(reply) for text in said_last):
        reply = f"{turn.say(state, 'flow.unclear')}\n{reply}"
    return Command(goto=END, update=close_round(state, turn, reply, state["session"], remember))


def _is_no_help(state: State, answer: str) -> bool:
    """Rules are about to repeat their last answer to a customer who is objecting to it."""
    notes, earlier = state["round"], [message["content"] for message in state["messages"][-3:-1]]
    is_repeat = bool(answer) and earlier[1:] == [answer] and earlier[0] != notes["text"]
    return is_repeat and not (notes["small_talk"] or is_question(notes["text"]) or order_numbers(notes["text"]))


def _reach_out(state: State, turn: Turn) -> Command[str]:
    """Close a round that the customer did not start. Its words are templates, so no worker drafts them."""
    notes = state["round"]
    purpose = notes.get("purpose", "service")
    reply = "" if notes.get("muted") else woven(state, turn, wording(state, turn, notes["outcomes"]), drafted=False)
    if purpose != "service" and reply in our_texts(state["messages"])[-NO_REPEAT_WITHIN:]:
        reply = ""
    if reply and not turn.sandboxed:
        turn.outreach = outbox.Outgoing(
            thread_id=turn.thread_id,
            contact_id=turn.contact_id,
            channel=outbox.THREAD,
            text=reply,
            purpose=purpose,
            due_at=turn.now,
        )
    return Command(goto=END, update=close_round(state, turn, reply, state["session"], {}))


def _escalate(state: State, escalation: Escalation) -> Command[str]:
    return Command(goto="handoff", update={"round": {**state["round"], "escalation": escalation}})
