"""Nodes that fetch and compute."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from domain.expressions import Expression
from domain.nodes.base import Node, Part, Sets
from domain.tenants import Slug
from domain.wording import Template, Text

Parameters = Annotated[dict[str, Expression], Field(max_length=50, description="One that is null is left out.")]


class CallsApis(Node):
    MAY_SPEND = True

    def apis(self) -> Mapping[str, str]:
        """The registered APIs that it names, by field."""
        raise NotImplementedError


class Fetches(Node):
    IS_ACTION = True

    save_as: Sets | None = Field(None, description="Gets the result. It is null unless the node succeeds.")
    text: Text | None = Field(None, description="Said once the result is saved.")


class ExternalApi(Fetches, CallsApis):
    """Calls a registered API, with its backups. A person is fetched if nobody knows whether a change was made."""

    SETBACKS = ("not_found",)

    type: Literal["external_api"]
    api: Slug
    parameters: Parameters = {}  # noqa: RUF012

    def apis(self) -> Mapping[str, str]:
        return {"api": self.api}


class SmartApi(Fetches, CallsApis):
    """The model picks one of the listed APIs and fills its parameters. `save_as` gets `api` and `result`."""

    SETBACKS = ("no_fit", "not_found")

    type: Literal["smart_api"]
    among: tuple[Slug, ...] = Field(alias="apis", min_length=1, max_length=20)
    prompt: Template | None = Field(None, description="What the call is for.")

    def apis(self) -> Mapping[str, str]:
        return {f"apis.{number}": name for number, name in enumerate(self.among)}


class ExternalData(Fetches):
    """Looks up today's weather in a city, or a date's festival and whether it is a day off."""

    type: Literal["external_data"]
    source: Literal["weather", "holiday"]
    city: Expression | None = Field(None, description="For weather, such as contact.profile.city.")
    date: Expression | None = Field(None, description="For a holiday. Unset, today.")

    @model_validator(mode="after")
    def _asks_what_its_source_knows(self) -> Self:
        if self.source == "weather" and (self.date or not self.city):
            raise ValueError("weather needs city, and takes no date")
        if self.source == "holiday" and self.city:
            raise ValueError("holiday takes no city")
        return self


class Assignment(Part):
    name: Sets
    value: Expression


def _listed(value: Any) -> Any:
    return [{"name": name, "value": item} for name, item in value.items()] if isinstance(value, dict) else value


class Code(Node):
    """Sets variables to expressions, in order: each sees those before it. If one fails, none is set."""

    IS_ACTION = True

    type: Literal["code"]
    set: Annotated[
        tuple[Assignment, ...],
        Field(min_length=1, max_length=50),
        BeforeValidator(_listed, json_schema_input_type=dict[Sets, Expression] | list[Assignment]),
    ]


TYPES: tuple[type[Node], ...] = (ExternalApi, SmartApi, ExternalData, Code)
