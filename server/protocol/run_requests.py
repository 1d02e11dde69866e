"""The body of a run, and who may send what."""

from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from domain import limits
from domain.access import Caller
from domain.errors import Forbidden
from domain.messages import CustomerMessage, Identifier
from server.api.approvals import Decision
from server.protocol.shapes import AsList, CheckpointId, Metadata
from server.protocol.streams import StreamMode
from storage.runs import Strategy

_STAFF_ONLY = ("command", "context", "interrupt_before", "interrupt_after", "webhook", "after_seconds")

Breakpoints = Literal["*"] | Annotated[list[Identifier], Field(max_length=2 * limits.NODES_PER_WORKFLOW)]


class Said(BaseModel):
    id: Identifier
    content: Any


class RunInput(BaseModel):
    model_config = ConfigDict(extra="forbid")

    messages: Annotated[list[CustomerMessage], AsList, Field(min_length=1, max_length=limits.MESSAGES_PER_RUN)]
    variables: Metadata = Field({}, description="Only those that the workflow declares as inputs.")
    history: SkipJsonSchema[list[Said]] = []
    """What came with the new messages, up to the last reply. The thread must have it already."""

    @model_validator(mode="before")
    @classmethod
    def _history_apart(cls, value: Any) -> Any:
        """`RemoteGraph` as a node, and many chat pages, send the whole conversation each time."""
        given = value.get("messages") if isinstance(value, dict) else None
        for place, message in reversed([*enumerate(given[:-1] if isinstance(given, list) else ())]):
            match message:
                case {"type": "ai", "id": str()} | {"role": "assistant", "id": str()}:
                    return value | {
                        "history": value["messages"][: place + 1],
                        "messages": value["messages"][place + 1 :],
                    }
        return value


def _decision(value: Any) -> Any:
    return {"approved": value} if type(value) is bool else value


class Resume(Decision):
    approval_id: UUID | None = Field(None, description="With none, the thread's oldest approval.")

    @model_validator(mode="before")
    @classmethod
    def _from_shorthand(cls, value: Any) -> Any:
        """A bare true or false, or LangGraph's map from an interrupt's id to its answer."""
        if isinstance(value, dict) and len(value) == 1 and not value.keys() & cls.model_fields.keys():
            ((approval_id, answer),) = value.items()
            if isinstance(answer := _decision(answer), dict):
                return {**answer, "approval_id": approval_id}
        return _decision(value)


class RunCommand(BaseModel):
    model_config = ConfigDict(extra="forbid")

    resume: Resume


class RunRequest(BaseModel):
    """Options that make no difference to Lobster, such as `durability` and `stream_resumable`, are accepted."""

    assistant_id: Identifier = Field(description="An assistant's UUID, or its workflow's slug.")
    input: RunInput | None = Field(None, description="With none, the run goes on from a breakpoint or a checkpoint.")
    command: dict[str, Any] | None = Field(None, description="`resume` decides a waiting approval.")
    metadata: Metadata = {}
    config: Metadata = {}
    context: Metadata = {}
    checkpoint: CheckpointId = None
    checkpoint_id: CheckpointId = None
    stream_mode: Annotated[list[StreamMode], AsList, Field(max_length=20)] = ["values"]
    stream_subgraphs: bool = False
    interrupt_before: Breakpoints = []
    interrupt_after: Breakpoints = []
    webhook: str | None = Field(None, description="A URL to post the run to once it is over.")
    after_seconds: float = Field(0, ge=0, le=limits.DELAY_SECONDS)
    multitask_strategy: Strategy = "enqueue"
    on_disconnect: Literal["continue", "cancel"] = "continue"
    on_completion: Literal["delete", "keep"] = Field("keep", description="For a run that is sent with no thread.")
    if_not_exists: Literal["create", "reject"] = "reject"

    @model_validator(mode="before")
    @classmethod
    def _null_is_unset(cls, body: Any) -> Any:
        if not isinstance(body, dict):
            return body
        configured = body.get("config")
        if isinstance(configured, dict) and isinstance(configured.get("configurable"), dict):
            body = body | {
                "checkpoint_id": body.get("checkpoint_id") or configured["configurable"].get("checkpoint_id")
            }
        return {name: value for name, value in body.items() if value is not None}

    def require_allowed(self, caller: Caller) -> None:
        require_may_cancel(caller, self.multitask_strategy)
        if caller.is_staff:
            return
        # The React hooks repeat the thread's id there, and `RemoteGraph` passes on its caller's tags and limits.
        configured = self.config.get("configurable") or {}
        is_configured = not isinstance(configured, dict) or bool(configured.keys() - {"thread_id"})
        asked = {name: getattr(self, name) for name in _STAFF_ONLY}
        asked |= {"config": is_configured, "on_completion": self.on_completion == "delete"}
        for name in filter(asked.get, asked):
            raise Forbidden(f"a {caller.role} key can send messages, but not `{name}`")


def require_may_cancel(caller: Caller, action: str) -> None:
    if action == "rollback" and caller.role == "client":
        raise Forbidden("a client key cannot take back what was said; use `interrupt`")
