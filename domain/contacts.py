"""A tenant's customer, and the ways in which what is known of one changes."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any

import orjson
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, JsonValue, StringConstraints, field_validator
from typing_extensions import TypedDict

from domain.conditions import Condition
from domain.errors import Invalid
from domain.messages import Identifier
from domain.tenants import Name

TAGS_PER_CONTACT = 100
PROFILE_BYTES = 16_000
SEGMENTS_PER_TENANT = 100
SEGMENT_BYTES = 4_000

COLUMNS = ("name", "phone", "email")
WECOM_ID = "wecom_id"

Tag = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=50, pattern=r"^\P{Cc}*$"),
    # YAML reads a tag such as 618 as a number.
    BeforeValidator(lambda tag: str(tag) if type(tag) is int else tag),
]
Tags = Annotated[tuple[Tag, ...], Field(max_length=TAGS_PER_CONTACT)]
Phone = Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^\+?[0-9][0-9 -]{3,22}[0-9]$")]
Email = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=254, pattern=r"^[^\s@<>,;]+@[^\s@<>,;]+\.[^\s@<>,;]+$")
]


class Contact(TypedDict):
    """As templates and conditions see it, under the name `contact`."""

    id: str
    name: str | None
    phone: str | None
    email: str | None
    tags: list[str]
    profile: dict[str, Any]
    segments: list[str]
    opted_out: bool


def unknown(contact_id: str) -> Contact:
    return Contact(id=contact_id, name=None, phone=None, email=None, tags=[], profile={}, segments=[], opted_out=False)


class Details(BaseModel):
    """What is left out stays as it is, and null clears it."""

    model_config = ConfigDict(extra="forbid")

    name: Name | None = None
    phone: Phone | None = None
    email: Email | None = None
    profile: dict[str, JsonValue] = Field({}, description="Merged by key.")

    def laid_over(self, contact: Contact) -> Contact:
        profile = {key: value for key, value in (contact["profile"] | self.profile).items() if value is not None}
        if len(orjson.dumps(profile)) > PROFILE_BYTES:
            raise Invalid(f"the profile of `{contact['id']}` would be larger than {PROFILE_BYTES:,} bytes")
        given = self.model_dump(include=set(COLUMNS), exclude_unset=True)
        return contact | given | {"profile": profile}  # type: ignore[return-value]


class SavedContact(Details):
    id: Identifier
    tags: Tags = Field((), description="Added to those that it has.")


def retagged(contact: Contact, add: Collection[str], remove: Collection[str]) -> Contact:
    """A tag that is both added and removed is removed."""
    tags = [tag for tag in dict.fromkeys([*contact["tags"], *add]) if tag not in remove]
    if len(tags) > TAGS_PER_CONTACT:
        raise Invalid(f"`{contact['id']}` would have more than {TAGS_PER_CONTACT} tags; remove some first")
    return {**contact, "tags": tags}


def combined(kept: Contact, other: Contact) -> Contact:
    """One contact of two. Where both have a value, `kept`'s stays."""
    gaps = {name: value for name, value in other.items() if kept.get(name) is None}
    both = {"profile": other["profile"] | kept["profile"], "opted_out": kept["opted_out"] or other["opted_out"]}
    tags = list(dict.fromkeys([*kept["tags"], *other["tags"]]))[:TAGS_PER_CONTACT]
    return kept | gaps | both | {"tags": tags}  # type: ignore[return-value]


class Segment(BaseModel):
    model_config = ConfigDict(extra="forbid")

    when: Condition = Field(description="On `contact.*`, such as contact.profile.city == '上海'.")

    @field_validator("when")
    @classmethod
    def _is_about_the_contact(cls, when: Condition) -> Condition:
        readable = [f"contact.{name}" for name in Contact.__annotations__ if name != "segments"]
        if others := sorted(when.names() - set(readable)):
            raise ValueError(f"a segment cannot read `{others[0]}`; use {', '.join(readable)}")
        # Every segment is tested in every turn.
        if len(when.model_dump_json(exclude_none=True).encode()) > SEGMENT_BYTES:
            raise ValueError(f"a segment's condition can have at most {SEGMENT_BYTES:,} bytes")
        return when


def segmented(contact: Contact, segments: Mapping[str, Condition]) -> Contact:
    return {**contact, "segments": [name for name, when in segments.items() if when.holds({"contact": contact})]}


def address_of(contact: Contact, channel: str) -> str | None:
    address = {"sms": contact["phone"], "email": contact["email"], "wecom": contact["profile"].get(WECOM_ID)}[channel]
    return address.strip() or None if isinstance(address, str) else None
