"""What every registered system has: a URL, and secrets that are never shown again."""

import re
from dataclasses import dataclass, field
from typing import Annotated, ClassVar

from pydantic import AfterValidator, Field, PlainSerializer, SecretStr, SerializationInfo, StringConstraints
from yarl import URL

from domain.nodes.base import Part

MASK = "**********"
REVEALED = {"secrets": True}
"""The serialisation context in which secrets are written out."""

_OWN_HEADERS = ("host", "content-length", "transfer-encoding", "connection", "upgrade", "idempotency-key")
_CONTROL = re.compile(r"[\x00-\x1f\x7f]")


def _secret(secret: SecretStr) -> SecretStr:
    if secret.get_secret_value() == MASK:
        raise ValueError("this is the mask of a secret; send the secret itself again")
    return secret


def _written(secret: SecretStr, info: SerializationInfo) -> str:
    return secret.get_secret_value() if info.context == REVEALED else MASK


def header_value(text: str) -> str:
    if _CONTROL.search(text):
        raise ValueError("a header cannot hold a line break or another control character")
    return text


def _headers(headers: dict[str, SecretStr]) -> dict[str, SecretStr]:
    for name, value in headers.items():
        if name.lower() in _OWN_HEADERS:
            raise ValueError(f"Lobster sets the header {name} itself")
        header_value(value.get_secret_value())
    return headers


def _url(text: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#@{}\\]+([/?][^\s#]*)?", text) or not URL(text).host:
        raise ValueError("write an http or https URL with a fixed host, and no user name, space or fragment")
    return text


Secret = Annotated[SecretStr, Field(min_length=1, max_length=4000), AfterValidator(_secret), PlainSerializer(_written)]
HeaderName = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]+$", max_length=100)]
Headers = Annotated[dict[HeaderName, Secret], Field(max_length=20), AfterValidator(_headers)]
Url = Annotated[str, StringConstraints(max_length=2000), AfterValidator(_url)]
Seconds = Annotated[float, Field(gt=0, le=30)]


class Integration(Part):
    KIND: ClassVar[str]


@dataclass(frozen=True, slots=True)
class Request:
    method: str
    url: URL
    seconds: float
    headers: dict[str, str] = field(default_factory=dict, repr=False)
    secret_query: dict[str, str] = field(default_factory=dict, repr=False)
    body: bytes | None = None

    def redirected(self, location: str) -> "Request":
        """Headers and secrets stay behind when the origin changes, even if `location` repeats them."""
        url = self.url.join(URL(location)).without_query_params(*self.secret_query).with_user(None)
        if (url.scheme, url.raw_host, url.port) == (self.url.scheme, self.url.raw_host, self.url.port):
            return Request(self.method, url, self.seconds, self.headers, self.secret_query)
        return Request(self.method, url, self.seconds)
