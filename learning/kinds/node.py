"""A patch that adds a node for a case that the workflow misses.

Such a case can come up anywhere in a chat, so the node is a side task's action, with an intent of its own.
"""

from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from domain.errors import Invalid
from domain.nodes.base import NodeName
from domain.planted import texts_in
from domain.rules import Phrase
from domain.wording import Prose, Text
from learning.change import Value, WorkflowChange
from learning.kinds.wording import node_target
from storage.database import Row

_SECTIONS = {"intent": "intents", "side_task": "side_tasks"}


class NewNode(WorkflowChange):
    KIND = "node"

    name: NodeName
    description: Prose = Field(description="The case, by which the routing model recognises it.")
    phrases: tuple[Phrase, ...] = Field(min_length=1, max_length=50, description="Rules recognise it by these.")
    type: Literal["message", "ticket"]
    text: Text = Field(description="What the customer is told, or the ticket's reason.")

    @property
    def target(self) -> str:
        return node_target(self.workflow, self.name)

    def taken(self, document: Row) -> Value:
        return {
            field: next((part for part in document.get(section, ()) if part["name"] == self.name), None)
            for field, section in _SECTIONS.items()
        }

    def put(self, document: Row, value: Value) -> None:
        for field, section in _SECTIONS.items():
            others = [part for part in document.get(section, ()) if part["name"] != self.name]
            document[section] = [*others, *filter(None, [value[field]])]

    def revised(self, before: Value) -> Value:
        if any(before.values()):
            raise Invalid(f"the workflow has an intent or a side task `{self.name}` already")
        wording = self.text.model_dump(mode="json", exclude_defaults=True)
        action = {"text": wording} if self.type == "message" else {"reason": self.text.source("zh")}
        return {
            "intent": {"name": self.name, "description": self.description, "phrases": list(self.phrases)},
            "side_task": {"name": self.name, "intents": [self.name], "action": {"type": self.type, **action}},
        }

    def texts(self, before: Value) -> Iterable[str]:
        return texts_in(self.text.model_dump(mode="json")) if self.type == "message" else ()


KINDS = [NewNode]
