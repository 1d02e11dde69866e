"""Choosing a worker by rules alone. With a model, this is the guess on which a draft starts early."""

from dataclasses import dataclass
from typing import Literal

from domain.orders import order_numbers, phone_digits
from domain.state import Memory
from domain.workflow import Workflow
from guards.cues import is_question
from guards.phrases import Phrases
from tools import knowledge, orders
from tools.knowledge import Found

Cue = Literal["small_talk", "answer", "keyword", "order_number", "knowledge", "none"]


@dataclass(frozen=True, slots=True)
class Guess:
    worker: str
    cue: Cue
    phrase: str | None = None


class Router:
    def __init__(self, workflow: Workflow) -> None:
        self._default = workflow.default_worker
        self._names = {worker.name for worker in workflow.workers}
        self._keywords = [(w.name, Phrases(w.keywords)) for w in reversed(workflow.workers) if w.keywords]
        self._holders = {tool: worker.name for worker in reversed(workflow.workers) for tool in worker.tools}

    def guess(self, text: str, memory: Memory, found: Found) -> Guess:
        numbers = order_numbers(text)
        keyword = next((Guess(n, "keyword", hit) for n, words in self._keywords if (hit := words.find(text))), None)
        searcher = self._holders.get(knowledge.NAME) if found.confident else None
        # "How long does a refund take?" names a worker's subject, but asks for a policy and not for the action.
        if keyword and not (searcher and not numbers and is_question(text)):
            return keyword
        if (asker := memory.get("asked_by")) in self._names and (numbers or phone_digits(text, asked=True)):
            return Guess(str(asker), "answer")
        if searcher:
            return Guess(searcher, "knowledge")
        if numbers and orders.NAME in self._holders and not any(numbers[0] in hit["text"] for hit in found.hits):
            return Guess(self._holders[orders.NAME], "order_number", numbers[0])
        return Guess(self._default, "none")
