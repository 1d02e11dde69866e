"""Nodes that talk with the customer in this thread."""

from typing import Literal, Self

from pydantic import Field, model_validator

from domain.conditions import Condition
from domain.nodes.base import GoalRef, MultiRound, Node, Sets
from domain.wording import Prose, Template, Text


class Message(Node):
    """Says something, word for word."""

    IS_ACTION = True

    type: Literal["message"]
    text: Text | None = None
    media: tuple[Template, ...] = Field((), max_length=10, description="Links to pictures or files, sent after it.")

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not (self.text or self.media):
            raise ValueError("it says nothing; set text or media")
        return self


class AiChat(MultiRound):
    """Talks toward an aim, until a condition holds or the model judges the aim reached."""

    type: Literal["ai_chat"]
    prompt: Template = Field(description="The aim, for the model that drafts each reply.")
    text: Text | None = Field(None, description="An opening question, which also serves when there is no model.")
    until: Condition | None = None
    done_when: Prose | None = Field(None, description="The same in words, for the routing model to judge.")

    def always_waits(self) -> bool:
        return True


class CollectInfo(MultiRound):
    """Asks for each goal that is not known yet."""

    type: Literal["collect_info"]
    goals: tuple[GoalRef, ...] = Field(min_length=1, max_length=50)


class KnowledgeAnswer(Node):
    """Answers from the knowledge base, and leaves by `answered` or `unknown`."""

    EXITS = ("answered", "unknown")
    IS_ACTION = True

    type: Literal["knowledge_answer"]
    query: Template | None = Field(None, description="Unset, the customer's message.")
    save_as: Sets | None = Field(None, description="Gets the entry's `title` and `text`.")


TYPES: tuple[type[Node], ...] = (Message, AiChat, CollectInfo, KnowledgeAnswer)
