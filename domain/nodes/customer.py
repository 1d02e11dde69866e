"""Nodes that record what is known of the customer."""

from collections.abc import Iterable
from datetime import date
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, JsonValue, model_validator

from domain.conditions import Condition
from domain.contacts import Tag, Tags
from domain.expressions import Expression
from domain.goals import GoalSpec, coerce
from domain.nodes.base import Node, Part, Sets
from domain.values import as_number, repeated
from domain.wording import Prose, Template, Text

_COLUMN_TYPES = {"name": "text", "phone": "phone", "email": "email"}


def _without_values(prompt: str) -> str:
    if "{{" in prompt or "{%" in prompt:
        raise ValueError("this is not a template, so that a customer's words never become instructions")
    return prompt


Instructions = Annotated[Prose, AfterValidator(_without_values)]
Material = Annotated[Template | None, Field(description="What is read. Unset, the customer's recent messages.")]


def require_distinct(names: Iterable[str]) -> None:
    if twice := repeated(names):
        raise ValueError(f"the name `{twice[0]}` is used twice")


class TagRule(Part):
    when: Condition
    add: Tags = ()
    remove: Tags = ()


class TagNode(Node):
    """Adds and removes tags: outright, by rule, or as a model chooses from a list."""

    IS_ACTION = True

    type: Literal["tag"]
    add: Tags = ()
    remove: Tags = ()
    rules: tuple[TagRule, ...] = Field((), max_length=50, description="Every rule that holds applies.")
    choices: dict[Tag, Instructions] = Field({}, max_length=50, description="Tags for a model, and when each fits.")
    remove_unchosen: bool = Field(False, description="Remove those of `choices` that the model did not choose.")
    material: Material = None

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not (self.add or self.remove or self.rules or self.choices):
            raise ValueError("it changes no tag; set add, remove, rules or choices")
        if both := sorted(set(self.add) & set(self.remove)):
            raise ValueError(f"`{both[0]}` is both added and removed")
        return self


class Typed(GoalSpec):
    future: bool = Field(False, description="Refuse a past date. If false, a date with no year is the latest such.")


class ProfileField(Typed):
    value: Expression | None = Field(None, description="Such as goals.phone. Unset, it is read from the material.")

    @model_validator(mode="after")
    def _suits_its_column(self) -> Self:
        if (wanted := _COLUMN_TYPES.get(self.name, self.type)) != self.type:
            raise ValueError(f"the field `{self.name}` must have the type {wanted}")
        return self


class UserProfile(Node):
    """Merges typed fields into the contact's profile. A field that is not found keeps its value."""

    IS_ACTION = True

    type: Literal["user_profile"]
    fields: tuple[ProfileField, ...] = Field(min_length=1, max_length=50)
    material: Material = None

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        require_distinct(field.name for field in self.fields)
        return self


class SetVariable(Node):
    """Sets a variable from an expression, or from wording."""

    IS_ACTION = True

    type: Literal["set_variable"]
    variable: Sets
    value: Expression | None = None
    text: Text | None = None

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if (self.value is None) == (self.text is None):
            raise ValueError("set either value or text")
        return self


class Output(Typed):
    name: Sets = Field(description="The variable that gets it.")
    optional: bool = Field(False, description="It can be null.")

    def checked(self, value: Any, today: date) -> Any:
        """Unlike a customer's answer, a number or a yes is never read out of words."""
        if value is None and self.optional:
            return None
        worded = (self.type == "boolean" and not isinstance(value, bool)) or (
            self.type in ("integer", "party", "money") and as_number(value) is None
        )
        if worded or (checked := coerce(self, value, today)) is None:
            raise ValueError(f"`{self.name}` needs a valid {self.type} value")
        return checked


class AiProcess(Node):
    """Has a model turn material into typed variables. Nothing is said to the customer."""

    IS_ACTION = True

    type: Literal["ai_process"]
    prompt: Instructions = Field(description="The task. Values go in `material`.")
    material: Material = None
    outputs: tuple[Output, ...] = Field(min_length=1, max_length=50)
    defaults: dict[str, JsonValue] | None = Field(None, description="Used with no valid answer. Unset, it then fails.")

    @model_validator(mode="after")
    def _defaults_fit(self) -> Self:
        require_distinct(names := [output.name for output in self.outputs])
        if self.defaults is not None:
            if others := sorted(self.defaults.keys() - set(names)):
                raise ValueError(f"`{others[0]}` has a default but is not an output")
            self.read(self.defaults, date(2000, 1, 1))
        return self

    def read(self, answer: dict[str, Any], today: date) -> dict[str, Any]:
        """Every output and nothing else, or a ValueError."""
        return {output.name: output.checked(answer.get(output.name), today) for output in self.outputs}


TYPES: tuple[type[Node], ...] = (TagNode, UserProfile, SetVariable, AiProcess)
