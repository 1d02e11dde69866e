"""Nodes that reach out: notes, surveys and messages on other channels."""

from typing import ClassVar, Literal, Self

from pydantic import Field, model_validator

from domain.expressions import Expression
from domain.nodes.base import MultiRound, Node, NodeName, Part, Sets
from domain.nodes.customer import Instructions, require_distinct
from domain.wording import Text


class Care(Node):
    """Sends a personal note that draws on the contact's profile, the weather and today's holiday."""

    IS_ACTION = True
    TEMPLATE_NAMES: ClassVar[tuple[str, ...]] = ("weather", "holiday")

    type: Literal["care"]
    text: Text | None = Field(None, description="The note when no model writes it. Unset, the catalogue's `care.note`.")
    prompt: Instructions | None = Field(None, description="The occasion or tone, for the model.")
    city: Expression = Field(Expression("contact.profile.city"), description="Whose weather it mentions.")


class Question(Part):
    name: NodeName
    ask: Text
    kind: Literal["score", "open"] = "score"
    lowest: Literal[0, 1] = 1
    highest: int = Field(5, ge=2, le=10)


class Survey(MultiRound):
    """Asks scored or open questions in turn, and stores the answers."""

    type: Literal["survey"]
    questions: tuple[Question, ...] = Field(min_length=1, max_length=20)
    thanks: Text | None = Field(None, description="Unset, the catalogue's `survey.thanks`.")
    save_as: Sets | None = Field(None, description="Gets the answers by name. An unanswered one is null.")
    max_rounds: int = Field(30, ge=1, le=1000, description="Customer messages before it leaves by `exhausted`.")

    @model_validator(mode="after")
    def _can_be_finished(self) -> Self:
        require_distinct(question.name for question in self.questions)
        if self.max_rounds < len(self.questions):
            raise ValueError("max_rounds is less than the number of questions")
        return self

    def always_waits(self) -> bool:
        return True


class ChannelMessage(Node):
    CHANNEL: ClassVar[str]
    EXITS = ("queued", "skipped")
    SETBACKS = ("unreachable",)
    IS_ACTION = True

    text: Text
    purpose: Literal["marketing", "service"] = Field("marketing", description="Service is exempt from the limits.")


class QwMessage(ChannelMessage):
    """Queues a WeCom message to the `wecom_id` in the contact's profile."""

    CHANNEL = "wecom"

    type: Literal["qw_message"]


class SmsMessage(ChannelMessage):
    """Queues a text message to the contact's phone."""

    CHANNEL = "sms"

    type: Literal["sms_message"]


class EmailMessage(ChannelMessage):
    """Queues an email to the contact."""

    CHANNEL = "email"

    type: Literal["email_message"]
    subject: Text = Field(description="Line breaks become spaces.")


TYPES: tuple[type[Node], ...] = (Survey, Care, QwMessage, SmsMessage, EmailMessage)
