"""The node types' models, by group."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Union

from pydantic import Field

from domain.nodes import commerce, control, customer, data, dialler, outreach, people, talk
from domain.nodes.base import Node

GROUPS: Mapping[str, tuple[type[Node], ...]] = {
    "flow": control.TYPES,
    "talk": (*talk.TYPES, *outreach.TYPES),
    "customer": customer.TYPES,
    "commerce": commerce.TYPES,
    "people": (*people.TYPES, *dialler.TYPES),
    "data": data.TYPES,
}
TYPES: Mapping[str, type[Node]] = {
    model.model_fields["type"].annotation.__args__[0]: model  # type: ignore[union-attr]
    for models in GROUPS.values()
    for model in models
}

if TYPE_CHECKING:
    AnyNode = Node
else:
    AnyNode = Annotated[Union[*TYPES.values()], Field(discriminator="type")]
