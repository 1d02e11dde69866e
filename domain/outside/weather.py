"""A tenant's weather provider."""

from typing import Literal, Self

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from pydantic import Field, model_validator

from domain.outside.base import Integration, Secret, Url, header_value


class WeatherProvider(Integration):
    KIND = "weather provider"

    provider: Literal["amap", "qweather"]
    key: Secret = Field(description="An API key; or, with `key_id`, QWeather's Ed25519 private key in PEM.")
    base_url: Url | None = Field(None, description="QWeather gives each account its own host.")
    project_id: str | None = Field(None, max_length=100)
    key_id: str | None = Field(None, max_length=100, description="The id of a QWeather JWT credential.")

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.provider == "qweather" and not self.base_url:
            raise ValueError("QWeather needs base_url: the API host in its console")
        if not (self.key_id or self.project_id):
            header_value(self.key.get_secret_value())
        elif not (self.provider == "qweather" and self.key_id and self.project_id):
            raise ValueError("project_id and key_id go together, and only with QWeather")
        elif not _is_ed25519(self.key.get_secret_value()):
            raise ValueError("with key_id, key must be an Ed25519 private key in PEM, with no password")
        return self


def _is_ed25519(pem: str) -> bool:
    try:
        return isinstance(load_pem_private_key(pem.encode(), None), Ed25519PrivateKey)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        return False
