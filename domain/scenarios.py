"""Scenarios: a conversation written down with what must come of each step, and the result of playing one."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    JsonValue,
    NaiveDatetime,
    StringConstraints,
    ValidationError,
    model_validator,
)

from domain import limits
from domain.appointments import Slot
from domain.catalogue import Product
from domain.contacts import Details, Tags
from domain.documents import findings
from domain.errors import Invalid
from domain.knowledge import Entry
from domain.models import Usage
from domain.nodes.base import NodeName, Part
from domain.orders import Order
from domain.perks import Coupon, Gift
from domain.state import Act, DecidedBy, Outcome
from domain.tenants import Name, Slug, TenantSettings
from domain.text import Language, fold, language_of
from domain.times import Duration

PER_TENANT = 500
STEPS = 200
ROWS = 200
SIMULATED_TURNS = 40
SHOWN_FINDINGS = 10
BRAND = "{brand}"

# YAML reads a pick such as 2, or a phone number, as a number.
Words = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.MESSAGE_CHARS),
    BeforeValidator(lambda words: str(words) if type(words) is int else words),
]
Wordings = Annotated[
    tuple[Words, ...],
    Field(max_length=50),
    BeforeValidator(lambda given: given if isinstance(given, list | tuple) else [given]),
]
OrderAction = Literal["pay", "confirm", "ship", "deliver", "cancel"]

_ACTIONS = ("say", "simulate", "begin", "wait", "event", "order", "hand_back")


class Expectation(Part):
    """What is left out is not checked."""

    route: str | None = None
    decided_by: DecidedBy | None = None
    stage: NodeName | None = None
    node: str | None = Field(None, description="Where the workflow stands afterwards.")
    goals: dict[str, JsonValue] = Field({}, description="Null means that the goal is not known.")
    outcomes: dict[str, str] = Field({}, description="A tool, node or side task of this step, and its status.")
    tools: Wordings = Field((), description="These ran in this step, with any result.")
    no_tools: Wordings = ()
    acts: tuple[Act, ...] | None = Field(None, description="Exactly what was done in this step. [] is nothing.")
    handoff: bool | None = Field(None, description="Whether a person has the thread afterwards.")
    says: Wordings = Field((), description="All of these, ignoring case and width. {brand} stands for the brand.")
    says_any: Wordings = ()
    never_says: Wordings = ()
    silent: bool | None = None
    language: Language | None = None
    reached: bool | None = Field(
        None, description="Whether a simulated customer says that they got what they came for."
    )


class Happening(Part):
    name: NodeName
    data: dict[str, JsonValue] = Field({})


class Simulation(Part):
    persona: Words = Field(description="Who they are, how they write, and the facts that they can give.")
    goal: Words = Field(description="What they have come for.")
    max_turns: int = Field(12, ge=1, le=SIMULATED_TURNS)


class Step(Part):
    say: Words | None = Field(None, description="The customer writes this.")
    simulate: Simulation | None = Field(None, description="A model plays the customer, for several turns.")
    begin: Literal[True] | None = Field(None, description="The workflow starts before the customer has written.")
    wait: Duration | None = Field(None, description="The clock moves on. Timers fire and orders expire on the way.")
    event: Happening | None = Field(None, description="The instance is sent this event.")
    order: OrderAction | None = Field(None, description="Staff do this to the order that the thread made last.")
    hand_back: Literal[True] | None = Field(None, description="Staff give the thread back.")
    expect: Expectation = Expectation()

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if sum(getattr(self, action) is not None for action in _ACTIONS) != 1:
            raise ValueError(f"a step has exactly one of {', '.join(_ACTIONS)}")
        if self.expect.reached is not None and not self.simulate:
            raise ValueError("`reached` is for a step that has `simulate`")
        return self

    @property
    def expected(self) -> Expectation:
        """A simulation that expects nothing else must reach its goal."""
        return Expectation(reached=True) if self.simulate and self.expect == Expectation() else self.expect


class Customer(Details):
    tags: Tags = ()


class SetUp(Part):
    """A list that is given, even an empty one, stands in for the tenant's own. The tenant's orders are never seen."""

    products: list[Product] | None = Field(None, max_length=ROWS)
    slots: list[Slot] | None = Field(None, max_length=ROWS)
    coupons: list[Coupon] | None = Field(None, max_length=ROWS)
    gifts: list[Gift] | None = Field(None, max_length=ROWS)
    knowledge: list[Entry] | None = Field(None, max_length=ROWS)
    orders: list[Order] = Field([], max_length=ROWS, description="Those with no `contact_id` are the customer's.")
    contact: Customer = Customer()
    variables: dict[str, JsonValue] = Field({}, description="The workflow's inputs.")
    settings: dict[str, JsonValue] = Field({}, description="Each replaces the tenant's setting of that name.")

    @model_validator(mode="after")
    def _names_settings(self) -> Self:
        TenantSettings.model_validate(self.settings)
        return self


class Scenario(Part):
    name: Name
    description: str | None = Field(None, max_length=1_000)
    assistant: Slug = Field("support", description="The workflow that it talks to.")
    start: NaiveDatetime | None = Field(None, description="On the tenant's clock. Unset, the next 10:00.")
    setup: SetUp = SetUp()
    steps: tuple[Step, ...] = Field(min_length=1, max_length=STEPS)

    @model_validator(mode="after")
    def _begins_once(self) -> Self:
        if any(step.begin for step in self.steps[1:]):
            raise ValueError("only the first step can be `begin`")
        return self

    @property
    def is_simulated(self) -> bool:
        return any(step.simulate for step in self.steps)

    def document(self) -> dict[str, Any]:
        """What its author wrote, and the assistant."""
        written = self.model_dump(mode="json", exclude_unset=True)
        return {"name": self.name, "assistant": self.assistant} | written


class _File(Part):
    scenarios: list[Scenario] = Field(max_length=PER_TENANT)


def scenarios_in(document: Any) -> list[Scenario]:
    """A file holds one scenario, or a list of them, which may be under `scenarios`."""
    document = {"scenarios": document} if isinstance(document, list) else document
    if not isinstance(document, dict):
        raise Invalid("expected a scenario with its `name` and `steps`, or a list of them under `scenarios`")
    try:
        is_list = "scenarios" in document
        found = _File.model_validate(document).scenarios if is_list else [Scenario.model_validate(document)]
    except ValidationError as error:
        raise Invalid("; ".join(findings(error.errors()[:SHOWN_FINDINGS]))) from None
    for (assistant, name), times in Counter((each.assistant, each.name) for each in found).items():
        if times > 1:
            raise Invalid(f"{times} scenarios of `{assistant}` are named `{name}`; give each its own name")
    return found


@dataclass(frozen=True, slots=True, kw_only=True)
class Seen:
    """What came of one step, which can be several turns or none."""

    replies: list[str] = field(default_factory=list)
    outcomes: list[Outcome] = field(default_factory=list)
    route: str | None = None
    decided_by: DecidedBy | None = None
    stage: str | None = None
    node: str | None = None
    goals: dict[str, Any] = field(default_factory=dict)
    handoff: bool = False
    reached: bool | None = None

    @property
    def reply(self) -> str:
        return "\n".join(self.replies)


@dataclass(frozen=True, slots=True)
class Exchange:
    said: str | None
    seen: Seen


@dataclass(frozen=True, slots=True)
class Played:
    step: Step
    seen: Seen
    failures: list[str]
    exchanges: list[Exchange]
    """One, or one for each message of a simulated customer."""


@dataclass(frozen=True, slots=True)
class Result:
    name: str
    steps: list[Played]
    usage: list[Usage]
    skipped: str | None = None
    """Why it was not played."""
    error: str | None = None
    """Why it could not be played."""

    @property
    def failures(self) -> list[str]:
        steps = [f"step {n}: {failure}" for n, played in enumerate(self.steps, 1) for failure in played.failures]
        return [self.error] if self.error else steps

    @property
    def passed(self) -> bool:
        return not (self.failures or self.skipped)


def unmet(expect: Expectation, seen: Seen, brand: str) -> list[str]:
    """One sentence for each expectation that does not hold."""
    ran = {outcome["task"]: outcome["status"] for outcome in seen.outcomes}
    acts = {act for outcome in seen.outcomes if "key" in outcome for act in outcome.get("acts", ())}
    facts = {name: getattr(seen, name) for name in ("route", "decided_by", "stage", "node", "handoff", "reached")}
    facts |= {"silent": not seen.replies, "acts": sorted(acts), "language": _language(seen.reply, brand)}
    wanted = {name: value for name in facts if (value := getattr(expect, name)) is not None}
    if expect.acts is not None:
        wanted["acts"] = sorted(set(expect.acts))
    return [
        *_differences("", wanted, facts),
        *_differences("goals.", expect.goals, seen.goals),
        *_differences("outcomes.", expect.outcomes, ran),
        *(f"`{tool}` did not run" for tool in expect.tools if tool not in ran),
        *(f"`{tool}` ran" for tool in expect.no_tools if tool in ran),
        *_misworded(expect, seen.reply, brand),
    ]


def _language(reply: str, brand: str) -> Language | None:
    """A brand is the same in both languages, so it counts for neither."""
    words = reply.replace(brand, "")
    return language if (language := language_of(words, "zh")) == language_of(words, "en") else None


def _differences(prefix: str, wanted: Mapping[str, Any], found: Mapping[str, Any]) -> Iterator[str]:
    for name, value in wanted.items():
        if found.get(name) != value:
            yield f"{prefix}{name} is {found.get(name)!r}, not {value!r}"


def _misworded(expect: Expectation, reply: str, brand: str) -> Iterator[str]:
    def is_said(words: str) -> bool:
        return fold(words.replace(BRAND, brand)) in fold(reply)

    yield from (f"the reply does not say {words!r}" for words in expect.says if not is_said(words))
    yield from (f"the reply says {words!r}" for words in expect.never_says if is_said(words))
    if expect.says_any and not any(map(is_said, expect.says_any)):
        yield f"the reply says none of {list(expect.says_any)}"
