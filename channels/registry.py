"""The channel types, found by their files in `platforms`."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from types import MappingProxyType
from typing import Any, Literal

from pydantic import ValidationError

from channels import platforms
from channels.base import Channel, Config, Wiring, hosts_in
from channels.errors import explained
from domain.errors import Invalid


@dataclass(frozen=True, slots=True)
class ChannelType:
    name: str
    zh: str
    en: str
    channel: type[Channel[Any]]
    config: type[Config]
    way: Literal["native", "experimental", "bridged"] = "native"

    def configured(self, values: Mapping[str, Any]) -> Config:
        try:
            return self.config.model_validate(values)
        except ValidationError as error:
            raise Invalid(f"The config of a {self.name} channel is wrong: {explained(error)}") from None

    def open(self, values: Mapping[str, Any], wiring: Wiring) -> Channel[Any]:
        return self.channel(self.configured(values), wiring)

    def described(self) -> dict[str, Any]:
        schema = self.config.model_json_schema()
        fields = schema["properties"]
        return {
            "type": self.name,
            "label": {"zh": self.zh, "en": self.en},
            "way": self.way,
            "config_schema": schema,
            "secrets": [
                name for name, field in fields.items() if any("writeOnly" in it for it in field.get("anyOf", [field]))
            ],
            "hosts": hosts_in({name: field.get("default") for name, field in fields.items()}),
            "window": self.channel.window.model_dump(),
        }


@cache
def channel_types() -> Mapping[str, ChannelType]:
    modules = (import_module(found.name) for found in iter_modules(platforms.__path__, f"{platforms.__name__}."))
    return MappingProxyType({each.name: each for module in modules for each in module.TYPES})


def channel_type(name: str) -> ChannelType:
    if found := channel_types().get(name.lower()):
        return found
    raise Invalid(f"There is no channel type {name[:50]!r}. The types are {', '.join(sorted(channel_types()))}")
