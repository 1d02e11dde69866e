"""What a draft knows beyond the latest message, fitted to the tenant's token budget."""

import asyncio
from collections.abc import Sequence
from datetime import datetime
from typing import Any
from uuid import UUID

from domain import facts, habits, skills
from domain.state import State
from domain.tokens import as_data, tokens_in
from graphs import history
from graphs.turn import Turn
from storage import memories
from storage.database import Row

RECENT_MESSAGES = 4
ACTIONS = 5
# The order in which room is given out, so the last is the first to be cut. "chat" is what "recent" leaves of it.
KEPT_FIRST = ("recent", "progress", "summary", "profile", "variables", "told", "chat", "earlier", "habits", "skills")
# The order in the prompt: what changes least comes first, so that providers can cache it.
STABLE_FIRST = ("profile", "habits", "told", "earlier", "summary", "variables", "progress")

Sources = dict[str, list[Any]]


async def assemble(state: State, turn: Turn, opening: str, closing: Sequence[str], spent: int) -> list[dict[str, Any]]:
    """A draft's messages. `opening`, the compliance rules, `closing` and the latest text stay whatever they cost.

    `spent` is the tokens that the request carries besides.
    """
    rules = turn.tenant.guidance
    head = [opening, turn.say(state, "reply.guidance", rules=rules) if rules else ""]
    latest, chat = history.latest(state), history.before(state)[::-1]
    sources = {"recent": chat[:RECENT_MESSAGES], "chat": chat[RECENT_MESSAGES:]}
    sources |= _remembered(state, turn, await _recall(turn)) | _of_the_thread(state, turn)
    preface = turn.say(state, "reply.memory") if any(sources[name] for name in STABLE_FIRST) else ""
    sources["skills"] = _advice(state, turn)
    on_skills = turn.say(state, "reply.skills") if sources["skills"] else ""
    spent += sum(map(tokens_in, [*head, preface, on_skills, *closing, latest["content"]]))
    kept = fitted(sources, turn.settings.memory.context_tokens - spent)
    known = "\n".join(f"<{name}>{as_data(kept[name])}</{name}>" for name in _shown(kept))
    memory = known and f"{preface}\n<memory>\n{known}\n</memory>"
    system = "\n\n".join(filter(None, [*head, memory, skills_part(on_skills, kept["skills"]), *closing]))
    return [{"role": "system", "content": system}, *reversed([*kept["recent"], *kept["chat"]]), latest]


def skills_part(preface: str, advice: Sequence[dict[str, str]]) -> str:
    return f"{preface}\n<skills>{as_data(advice)}</skills>" if advice else ""


def fitted(sources: Sources, room: int) -> Sources:
    """Each source lists its most useful item first, and is cut from its end."""
    kept: Sources = {name: [] for name in KEPT_FIRST}
    for name in KEPT_FIRST:
        if name == "chat" and kept["recent"] != sources["recent"]:
            continue  # A conversation with a gap in it would mislead.
        for item in sources[name]:
            if (cost := tokens_in(as_data(item))) > room:
                break
            room -= cost
            kept[name].append(item)
    return kept


async def evidence(state: State, turn: Turn) -> list[str]:
    """The part of the context that can back a claim: the shown profile fields that staff set.

    Nothing that a customer, a model or a workflow wrote is among it. Nor are compliance rules, which name the very
    figures that they forbid, or skills.
    """
    policy = turn.settings.memory
    if not (policy.profile_fields or policy.shown_fields):
        return []
    recalled = await _recall(turn)
    shown = policy.shown(recalled["profile"])
    return [as_data({name: value}) for name, value in shown.items() if name not in recalled["origins"]]


async def hearsay(state: State, turn: Turn) -> list[str]:
    """What is remembered, for the claim check to weigh as it does the customer's own words."""
    remembered = _remembered(state, turn, await _recall(turn))
    return [as_data(item) for name in ("profile", "told", "earlier", "summary") for item in remembered[name]]


def _advice(state: State, turn: Turn) -> list[dict[str, str]]:
    if turn.mode == "fast" or not turn.tenant.skills:
        return []
    segments = turn.contact["segments"] if turn.workflow.has_flow else ()
    return skills.advice(turn.tenant.skills, state["round"]["text"], state["session"]["stage"], segments)


def _shown(kept: Sources) -> list[str]:
    return [name for name in STABLE_FIRST if kept[name]]


def recall_key(tenant_id: UUID, contact_id: str) -> str:
    """What the contact's keys in the context cache begin with."""
    return f"{tenant_id}:memory:{contact_id}:"


def _recall(turn: Turn) -> asyncio.Task[Row]:
    # A thread has its own entry, so a new one finds the last one's words, which move no version until summarised.
    key = f"{recall_key(turn.tenant.id, turn.contact_id)}{turn.thread_id}:{turn.contact_version}"
    cache = turn.services.context_cache
    return turn.shared(
        "recall", lambda: cache.get(key, lambda: memories.recall(turn.db, turn.contact_id, turn.thread_id))
    )


def _remembered(state: State, turn: Turn, recalled: Row) -> Sources:
    policy = turn.settings.memory
    profile = ({"name": recalled["name"]} if recalled["name"] else {}) | policy.shown(recalled["profile"])
    believed = facts.current(recalled["facts"], turn.now, policy.half_life_days)
    # After a provider has refused a prompt, words that no model has yet accepted are kept out as well.
    withheld = state["memory"].get("withheld_to")
    is_wary = withheld is not None and any(message["id"] == withheld for message in state["messages"])
    parts = ("summary", "stage") if is_wary else ("summary", "stage", "goals", "last_words")
    learned: Sources = {
        "habits": _entries(habits.described(recalled["habits"])) if turn.settings.personalisation else [],
        # Not "facts", which is the tag of this round's results: those are sources, and these are hearsay.
        "told": [{f["topic"]: f["text"], "days_ago": _days_since(f["noted_at"], turn)} for f in believed],
        "earlier": [
            {"days_ago": _days_since(thread["heard_at"], turn)} | {part: thread[part] for part in parts if thread[part]}
            for thread in recalled["earlier"]
        ],
        "summary": [recalled["summary"]] if recalled["summary"] else [],
    }
    return {"profile": _entries(profile)} | (learned if policy.enabled else {name: [] for name in learned})


def _of_the_thread(state: State, turn: Turn) -> Sources:
    values = state["flow"]["variables"]
    variables = {name: values[name] for name in turn.settings.memory.shown_variables if values.get(name) is not None}
    done = [o for o in state["session"]["outcomes"] if o["status"] == "done"][-ACTIONS:]
    outcomes = [o for o in (state["memory"].get("asked"), *reversed(done)) if o and not o.get("private")]
    return {
        "variables": _entries(variables),
        "progress": [{"task": o["task"], "status": o["status"], "result": o["data"]} for o in outcomes],
    }


def _entries(values: dict[str, Any]) -> list[dict[str, Any]]:
    return [{name: value} for name, value in values.items()]


def _days_since(moment: str, turn: Turn) -> int:
    return (turn.now.date() - datetime.fromisoformat(moment).astimezone(turn.now.tzinfo).date()).days
