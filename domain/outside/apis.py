"""A tenant's registered HTTP API."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, JsonValue, model_validator

from domain.nodes.base import Part
from domain.outside import placeholders
from domain.outside.base import Headers, Integration, Request, Seconds, Secret, Url
from domain.outside.extraction import JmesPath
from domain.outside.schemas import CONTACT_ID, checked_schema
from domain.state import Act
from domain.wording import Prose


class Endpoint(Part):
    """`{name}` in the URL, the query, a header or the body stands for a parameter, or for `contact_id`."""

    priority: int = Field(0, ge=0, le=1000, description="The lowest is tried first; equals, in the order given.")
    method: Literal["GET", "POST", "PUT", "PATCH", "DELETE"] = "GET"
    url: Url
    query: dict[str, JsonValue] = Field({}, max_length=50)
    body: JsonValue = Field(None, description='Sent as JSON. A value that is only "{name}" keeps its type.')
    headers: Headers = Field({}, description="Secret: stored encrypted and never shown again.")
    secret_query: dict[str, Secret] = Field({}, max_length=10, description="Keys that go in the query. Secret too.")
    timeout: Seconds = 5
    success: JmesPath | None = Field(None, description="Must be true of a 2xx answer, such as errcode == `0`.")
    extract: JmesPath = Field("@", description="The part of the answer that is the result.")

    @model_validator(mode="after")
    def _has_a_method_for_its_body(self) -> Self:
        if self.method == "GET" and self.body is not None:
            raise ValueError("a GET has no body; use query, or another method")
        return self

    def request(self, values: dict[str, Any], idempotency_key: str | None) -> Request:
        """Raises ValueError for a value that cannot be sent as data."""
        body = None if self.body is None else placeholders.in_body(self.body, values)
        headers = {"Accept": "application/json"} | ({"Content-Type": "application/json"} if body else {})
        headers |= placeholders.in_headers(self.headers, values)
        return Request(
            self.method,
            placeholders.in_url(self.url, self.query, values),
            self.timeout,
            headers | ({"Idempotency-Key": idempotency_key} if idempotency_key else {}),
            {name: secret.get_secret_value() for name, secret in self.secret_query.items()},
            body,
        )


def _closed(schema: dict[str, Any]) -> dict[str, Any]:
    return checked_schema({"properties": {}, **schema, "additionalProperties": False})


class Api(Integration):
    KIND = "API"

    description: Prose = Field(description="A model chooses the API by this.")
    writes: bool = Field(description="Whether a call changes anything. One that does is never repeated.")
    acts: tuple[Act, ...] = Field((), description="What a reply may say has happened after a successful call.")
    parameters: Annotated[dict[str, Any], AfterValidator(_closed)] = Field(
        {"type": "object"}, validate_default=True, description="A JSON Schema. Only its properties can be passed."
    )
    endpoints: tuple[Endpoint, ...] = Field(min_length=1, max_length=5)
    sample: JsonValue = Field(None, description="An answer of the first endpoint, which stands in for it in a sandbox.")

    @model_validator(mode="after")
    def _fills_every_placeholder(self) -> Self:
        declared = self.parameters["properties"].keys()
        if CONTACT_ID in declared:
            raise ValueError(f"{CONTACT_ID} comes from the conversation; use {{{CONTACT_ID}}} without declaring it")
        for number, endpoint in enumerate(self.endpoints):
            # Braces in a secret need not name a parameter, but there cannot be too many of them either.
            placeholders.names([secret.get_secret_value() for secret in endpoint.headers.values()])
            used = placeholders.names([endpoint.url, endpoint.query, endpoint.body])
            if unknown := sorted(used - declared - {CONTACT_ID}):
                raise ValueError(f"endpoints.{number} uses {{{unknown[0]}}}, which is not one of the parameters")
        return self

    def by_priority(self) -> list[Endpoint]:
        return sorted(self.endpoints, key=lambda endpoint: endpoint.priority)

    def values(self, arguments: dict[str, Any], contact_id: str) -> dict[str, Any]:
        """What its placeholders stand for. A parameter that was left out is its default, or None."""
        fields = self.parameters["properties"].items()
        defaults = {name: field.get("default") if isinstance(field, dict) else None for name, field in fields}
        return defaults | arguments | {CONTACT_ID: contact_id}
