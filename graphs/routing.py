"""Choosing a worker by rules alone. With a model, this is the guess on which a draft starts early."""

import re
from dataclasses import dataclass
from typing import Literal

from domain.order_numbers import order_numbers, phone_digits
from domain.state import Memory
from domain.workflow import Workflow
from guards.cues import is_question
from guards.phrases import Phrases
from tools import knowledge, orders
from tools.knowledge import Found

Cue = Literal["small_talk", "answer", "keyword", "order_number", "knowledge", "none"]

# A hit this good shares more with a question than one common word.
RELATED = 0.2
_THEIR_OWN = re.compile(r"我的|\bmy\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Guess:
    worker: str
    cue: Cue
    phrase: str | None = None
    is_plausible: bool = True
    """Whether anything speaks for it."""


class Router:
    def __init__(self, workflow: Workflow) -> None:
        self._default = workflow.default_worker
        self._tools = {worker.name: worker.tools for worker in workflow.workers}
        self._keywords = [(w.name, Phrases(w.keywords)) for w in reversed(workflow.workers) if w.keywords]
        self._holders = {tool: worker.name for worker in reversed(workflow.workers) for tool in worker.tools}

    def guess(self, text: str, memory: Memory, found: Found) -> Guess:
        numbers, searcher = order_numbers(text), self._holders.get(knowledge.NAME)
        keyword = next((Guess(n, "keyword", hit) for n, words in self._keywords if (hit := words.find(text))), None)
        if keyword:
            # "How long does a refund take?" names a worker's subject, but asks for a policy and not for the action.
            looks_up_orders = orders.NAME in self._tools[keyword.worker]
            if looks_up_orders and _THEIR_OWN.search(text):
                return keyword
            is_known = found.confident or any(hit["score"] >= RELATED or not looks_up_orders for hit in found.hits)
            return (
                Guess(searcher, "knowledge") if searcher and is_known and not numbers and is_question(text) else keyword
            )
        if (asker := memory.get("asked_by")) in self._tools and (numbers or phone_digits(text, asked=True)):
            return Guess(str(asker), "answer")
        if searcher and found.confident:
            return Guess(searcher, "knowledge")
        if numbers and orders.NAME in self._holders and not any(numbers[0] in hit["text"] for hit in found.hits):
            return Guess(self._holders[orders.NAME], "order_number", numbers[0])
        return Guess(self._default, "none", is_plausible=bool(found.hits))
