"""What customer, assistant and staff said, in the shape that LangGraph clients read."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, NotRequired, Self
from uuid import uuid4

from pydantic import AliasChoices, BaseModel, Field, InstanceOf, StringConstraints, field_validator, model_validator
from pydantic.json_schema import SkipJsonSchema
from typing_extensions import TypedDict

from domain import limits
from domain.media import Attached, from_block, marked

WINDOW = 40
ROUNDS = 10
STAFF_NAME = "staff"

Identifier = Annotated[str, StringConstraints(min_length=1, max_length=limits.ID_CHARS)]
MessageText = Annotated[str, StringConstraints(max_length=limits.MESSAGE_CHARS)]


class Message(TypedDict):
    type: Literal["human", "ai"]
    content: str
    id: str
    name: NotRequired[str]


class CustomerMessage(BaseModel):
    """A customer's message as clients send it: a string, or LangChain's or OpenAI's shape."""

    type: str = Field("human", validation_alias=AliasChoices("type", "role"))
    content: MessageText
    id: Identifier | None = Field(None, description="The idempotency key: a repeat causes no second reply.")
    media: SkipJsonSchema[tuple[InstanceOf[Attached], ...]] = Field((), exclude=True)
    """From the content's blocks. The content then ends with a mark for each."""

    @model_validator(mode="before")
    @classmethod
    def _from_any_shape(cls, value: Any) -> Any:
        match value:
            case str():
                return {"content": value}
            case [role, content]:
                value = {"type": role, "content": content}
        match value:
            case {"content": list(blocks)}:
                texts = [block.get("text") if isinstance(block, dict) else block for block in blocks]
                others = [block for block, text in zip(blocks, texts, strict=True) if not isinstance(text, str)]
                if len(others) > limits.MEDIA_PER_MESSAGE:
                    raise ValueError(f"a message can have at most {limits.MEDIA_PER_MESSAGE} pictures or files")
                media = tuple(from_block(block if isinstance(block, dict) else {}) for block in others)
                typed = "\n".join(text for text in texts if isinstance(text, str))
                return {**value, "content": marked(typed, media), "media": media}
        return value

    @field_validator("type")
    @classmethod
    def _on_a_side(cls, value: str) -> str:
        if value not in ("human", "user"):
            raise ValueError("run input can add only customer messages (type `human` or role `user`)")
        return value

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not self.content.strip():
            raise ValueError("the message is empty")
        return self

    def stored(self) -> Message:
        return {"type": "human", "content": self.content, "id": self.id or str(uuid4())}


def assistant_message(text: str) -> Message:
    return {"type": "ai", "content": text, "id": str(uuid4())}


def after(messages: Sequence[Message], message_id: str | None) -> Sequence[Message]:
    """The messages that follow one. When it has left the window, that is all of them."""
    for position in range(len(messages), 0, -1):
        if messages[position - 1]["id"] == message_id:
            return messages[position:]
    return messages


def last_rounds(messages: Sequence[Message]) -> Sequence[Message]:
    """The last ten rounds. A round starts where the customer starts speaking."""
    starts = [
        position
        for position, message in enumerate(messages)
        if message["type"] == "human" and (position == 0 or messages[position - 1]["type"] != "human")
    ]
    return messages[starts[-ROUNDS] :] if len(starts) > ROUNDS else messages


def customer_texts(messages: Sequence[Message]) -> list[str]:
    return [message["content"] for message in messages if message["type"] == "human"]


def our_texts(messages: Sequence[Message]) -> list[str]:
    """What the assistant and staff said."""
    return [message["content"] for message in messages if message["type"] == "ai"]
