"""Staff accounts."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, SecretStr, StringConstraints

AccountRole = Literal["platform", "admin", "manager", "agent"]
DataScope = Literal["own", "group", "company"]

SHORTEST_PASSWORD = 10


def _varied(password: SecretStr) -> SecretStr:
    text = password.get_secret_value()
    if len(text) < SHORTEST_PASSWORD or len(set(text)) < 4 or text.isdecimal():
        raise ValueError(f"use {SHORTEST_PASSWORD} characters or more, not all digits, and at least 4 different ones")
    return password


Username = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, min_length=1, max_length=100)]
Password = Annotated[SecretStr, Field(max_length=200)]
NewPassword = Annotated[Password, AfterValidator(_varied)]
# WeCom reads `|` as a list of members, and `@all` as everyone.
WecomId = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_@.-]*$", max_length=64)]
