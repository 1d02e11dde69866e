"""What a node can see and do while the flow is at it, and how it says what comes next.

A node is one function, `run(node, visit) -> Next`. It is called on entry, and again each time that something it
stays for happens. A lost turn is run again from the same state, so anything that changes a table goes through `once`.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal, Protocol, TypeVar

from domain import limits
from domain.contacts import Contact
from domain.documents import plain
from domain.expressions import evaluate
from domain.flow import Choice, Cursor, Event, Flow, Line
from domain.messages import Message, our_texts
from domain.nodes.base import Node
from domain.outreach import Purpose
from domain.state import Heard, Outcome, Session, State
from domain.wording import Text
from domain.workflow import Workflow
from guards.repair import is_explicit
from prompts.templates import render
from storage.database import Scope, Write
from tools import base
from tools.base import Action, OutsideCall

T = TypeVar("T")
Woken = Literal["entry", "reply", "timer", "event"]


@dataclass(frozen=True, slots=True)
class Leave:
    exit: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Stay:
    """Stay until the first of these happens."""

    reply: bool = False
    events: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """By name, with what the event's data must contain: {"paid": {"order_no": number}}."""
    until: datetime | None = None
    purpose: Purpose | None = None
    """Of what is said when the time comes. Unset: a chaser when it also waits for a reply, else a service notice."""
    goes_on: bool = False
    """Be woken, muted, even when a chaser has been stopped."""


@dataclass(frozen=True, slots=True)
class HandOff:
    reason: str
    urgent: bool = False
    then: str | None = "failed"
    """The exit that the flow takes once staff hand the thread back."""


@dataclass(frozen=True, slots=True)
class Finish:
    pass


Next = Leave | Stay | HandOff | Finish
Runners = Mapping[type[Node], Callable[[Any, "Visit"], Awaitable[Next]]]


class NodeFailed(Exception):
    """Leaves the node by `failed`, as a broken expression or template does. The message goes to the node log."""


class Run(base.Run, Protocol):
    workflow: Workflow
    contact: Contact
    writes: list[Write]
    """Applied with the turn's commit, in a sandbox too."""

    @property
    def brand(self) -> str: ...

    @property
    def may_reword(self) -> bool:
        """Whether a model may put the workflow's text in its own words."""

    def say(self, state: State, key: str, /, **variables: Any) -> str: ...

    def worded(self, node_id: str, source: str) -> str:
        """A node's template, or what this contact's arm of an A/B test has in its place."""

    async def process(self, instructions: str, material: str, parse: Callable[[dict[str, Any]], T]) -> T | None:
        """A model's JSON object, through `parse`, which raises ValueError to refuse it. None with no working model."""

    async def compose(self, instructions: str, facts: Mapping[str, Any]) -> str | None:
        """A model's text for the customer, reviewed against `facts`. None with no working model, or a failed review."""


@dataclass(slots=True)
class Visit:
    run: Run
    state: State
    node: Node
    cursor: Cursor
    woken_by: Woken
    event: Event | None = None
    is_side_task: bool = False
    detail: dict[str, Any] = field(default_factory=dict)
    """For the node log."""

    @property
    def flow(self) -> Flow:
        return self.state["flow"]

    @property
    def session(self) -> Session:
        return self.state["session"]

    @property
    def messages(self) -> Sequence[Message]:
        return self.state["messages"]

    @property
    def local(self) -> dict[str, Any]:
        """JSON that the node keeps until the flow leaves it."""
        return self.cursor["local"]

    @property
    def memo(self) -> dict[str, Any]:
        """JSON that the node keeps from one visit to the next."""
        return self.flow["memos"].setdefault(self.node.id, {})

    @property
    def heard(self) -> Heard | None:
        """The customer's message, when one caused this turn. It answers this node only if `woken_by` is "reply"."""
        return self.state["round"].get("heard")

    @property
    def values(self) -> dict[str, Any]:
        return values_of(self.state, self.run)

    def evaluate(self, expression: str) -> Any:
        return evaluate(expression, self.values)

    def render(self, wording: Text | str, **more: Any) -> str:
        if isinstance(wording, Text):
            segments = self.run.contact["segments"] if self.run.settings.personalisation else ()
            wording = wording.source(self.state["memory"]["language"], segments)
        return render(self.run.worded(self.node.id, wording), self.values | more)

    def phrase(self, key: str, /, **variables: Any) -> str:
        """A catalogue entry in the customer's language."""
        return self.run.say(self.state, key, **variables)

    def set(self, variable: str | None, value: Any) -> None:
        """Values are plain JSON."""
        if variable:
            self.flow["variables"][str(variable)] = plain(value)

    def say(self, text: str, *, must: Sequence[str] = ()) -> None:
        """Add to this turn's reply: word for word, or in a model's words if they keep each string in `must`."""
        self._add({"text": text, "kind": "fact" if must else "fixed", "must": list(must)})

    def ask(self, question: str, *, goal: str | None = None) -> None:
        self.flow["asked"] = goal and str(goal)
        self._add({"text": question, "kind": "question", "must": []})

    def offer(self, variable: str | None, choices: Sequence[Choice]) -> None:
        """Options that the customer can pick from in later messages. The pick's value goes into the variable."""
        self.flow["choices"] = {"variable": str(variable), "options": list(choices)} if variable and choices else None

    def consume(self) -> None:
        """The customer's message was an answer to this node, so no worker needs to answer it."""
        self.state["round"]["aside"] = ""

    def record(self, outcome: Outcome) -> Outcome:
        """Make a result known to the session, the draft and the claim check, under this node's id."""
        outcome = {**outcome, "task": self.node.id}
        if outcome not in (outcomes := self.state["round"]["outcomes"]):
            outcomes.append(outcome)
        self.detail["outcome"] = outcome["status"]
        return outcome

    def key(self, part: str = "") -> str:
        """The same when a lost turn is run again, and different for each visit and each confirmation."""
        asked = self.local.get("confirmation", {}).get("number", 0)
        return f"{self.run.workflow.slug}:{self.node.id}:{self.cursor['visit']}:{asked}:{part}"

    async def once(self, action: Action, part: str = "") -> Outcome:
        """Run `action` in its own transaction, exactly once for this visit and `part`. A sandbox rolls it back.

        An outcome with a `wording` is told to the customer by that catalogue entry, in this reply or, when this turn
        is discarded, in the next. One without is kept from customers' keys.
        """

        async def named(tx: Scope) -> Outcome:
            outcome = await action(tx)
            return {**outcome, "task": self.node.id, "private": "wording" not in outcome}

        outcome = self.record(await self.run.once(self.key(part), named))
        if "wording" in outcome:
            self.say(self.phrase(outcome["wording"], **outcome["data"]), must=outcome.get("must", ()))
        return outcome

    async def once_outside(self, call: OutsideCall, part: str = "") -> Outcome:
        """A call that changes something outside. Its status stays `pending` when nobody knows whether it did."""
        return self.record({**await self.run.once_outside(self.key(part), call), "private": True})

    async def confirmed(self) -> Any | None:
        """The terms that the customer has just agreed to, if they have. Follow None with `confirm`."""
        asked = self.local.get("confirmation")
        if not asked or self.woken_by != "reply" or not self.heard:
            return None
        # A yes answers the last thing that we said. Once that held more than the terms, only an explicit one counts.
        last = next(reversed(our_texts(self.messages)), "")
        before, terms, after = last.partition(asked["question"])
        is_unambiguous = not asked["is_repeat"] and not {"?", "？"} & {*before, *after}
        is_yes = self.heard["command"] == "confirm" and (is_unambiguous or is_explicit(self.heard["text"]))
        agreed = bool(terms) and is_yes and not (self.heard["changed"] or self.state["round"].get("is_blind"))
        # A turn that acted and was then discarded has left the question standing, though it is answered.
        if agreed or await self.run.has_done(self.key()):
            self.consume()
            return asked["terms"]
        return None

    def confirm(self, terms: Any, question: str) -> Next:
        """Put terms (any JSON but null) to the customer, word for word. A refusal leaves by `cancelled`."""
        asked = self.local.get("confirmation", {})
        if asked and asked["terms"] == terms and self.heard and self.heard["command"] == "deny":
            return self.cancel()
        is_repeat = bool(asked) and asked["terms"] == terms
        number = (asked["number"] if asked else 0) + (not is_repeat)
        self.local["confirmation"] = {"terms": terms, "question": question, "number": number, "is_repeat": is_repeat}
        self.flow["asked"] = None
        self._add({"text": question, "kind": "terms", "must": []})
        return Stay(reply=True)

    def cancel(self) -> Leave:
        self.consume()
        self.say(self.phrase("flow.cancelled"))
        return Leave("cancelled")

    def _add(self, line: Line) -> None:
        if len(self.state["round"]["lines"]) >= limits.LINES_A_REPLY:
            raise NodeFailed(f"one reply can hold {limits.LINES_A_REPLY} messages")
        if line["text"]:
            self.state["round"]["lines"].append(line)


def values_of(state: State, run: Run) -> dict[str, Any]:
    """What templates, conditions and expressions see."""
    heard = state["round"].get("heard")
    return {
        "goals": state["session"]["goals"],
        "parties": state["flow"]["parties"],
        "vars": state["flow"]["variables"],
        "contact": run.contact,
        "stage": state["session"]["stage"],
        "message": heard["text"] if heard else "",
        "intent": heard["intent"] if heard else None,
        "command": heard["command"] if heard and not state["round"].get("is_blind") else None,
        "changed": heard["changed"] if heard else [],
        "brand": run.brand,
        "today": f"{run.now:%Y-%m-%d}",
        "now": f"{run.now:%H:%M}",
    }
