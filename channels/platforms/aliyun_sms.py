"""Aliyun SMS. It sends only templates that Aliyun has approved, so a text must be one of them, filled in."""

import base64
import hmac
import json
import re
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Annotated, Any
from urllib.parse import quote, urlencode
from uuid import uuid4

import re2
from pydantic import Field, StringConstraints
from yarl import URL

from channels.base import Channel, Config
from channels.errors import Codes, Failure, coded, reading_answer
from channels.exchange import exchange
from channels.phones import dialled
from channels.registry import ChannelType
from channels.splitting import Limit
from domain.channels import Id, Outbound
from domain.outside.base import Request, Secret, Url
from domain.text import storable

CHARACTERS = 500

_VARIABLE = re.compile(r"\$\{(\w+)\}")
_APPROVED = "1"
_CODES: Codes = {
    "InvalidAccessKeyId.NotFound": ("refused", "The AccessKey ID is wrong"),
    "InvalidTimeStamp.Expired": ("retry", "This server's clock is wrong"),
    "SignatureDoesNotMatch": ("refused", "The AccessKey secret is wrong"),
    "isp.RAM_PERMISSION_DENY": ("refused", "The AccessKey has not been granted SMS"),
    "isp.SYSTEM_ERROR": ("retry", "Aliyun is busy"),
    "isv.AMOUNT_NOT_ENOUGH": ("refused", "The account's balance is too low"),
    "isv.MOBILE_NUMBER_ILLEGAL": ("refused", "The phone number is not valid"),
    "isv.PARAM_LENGTH_LIMIT": ("refused", "A variable's value is too long"),
    "isv.PARAM_NOT_SUPPORT_URL": ("refused", "A variable cannot hold a link"),
    "isv.SMS_SIGNATURE_ILLEGAL": ("refused", "The sign name is not approved"),
    "isv.SMS_TEMPLATE_ILLEGAL": ("refused", "The template is not approved"),
    **dict.fromkeys(("isv.BUSINESS_LIMIT_CONTROL", "Throttling.User"), ("retry", "The rate limit was reached")),
}


class AliyunSmsConfig(Config):
    access_key_id: Id = Field(description="A RAM user's AccessKey ID.")
    access_key_secret: Secret = Field(description="Its secret.")
    sign_name: Id = Field(description="The approved signature (签名), without its brackets.")
    templates: dict[Id, Annotated[str, StringConstraints(min_length=1, max_length=CHARACTERS)]] = Field(
        min_length=1, max_length=50, description="Each template's code, and its approved text with `${variables}`."
    )
    base_url: Url = "https://dysmsapi.aliyuncs.com"


class AliyunSms(Channel[AliyunSmsConfig]):
    limit = Limit(CHARACTERS, "characters")

    def parts(self, markdown: str) -> list[str]:
        """Half of a template is no template, so a text is never split."""
        return [text] if (text := self.render(storable(markdown))) else []

    async def _call(self, action: str, **given: str) -> Mapping[str, Any]:
        parameters = given | {
            "Action": action,
            "Version": "2017-05-25",
            "Format": "JSON",
            "AccessKeyId": self.config.access_key_id,
            "SignatureMethod": "HMAC-SHA1",
            "SignatureVersion": "1.0",
            "SignatureNonce": str(uuid4()),
            "Timestamp": f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}",
        }
        parameters["Signature"] = signature(parameters, self.config.access_key_secret.get_secret_value())
        url = URL(f"{URL(self.config.base_url).origin()}/?{_query(parameters)}", encoded=True)
        answer = await exchange(self.wiring.http, Request("GET", url, self.config.timeout))
        said = (answer.status < 500 and answer.refusal()) or answer.ok().json()
        with reading_answer():
            if said["Code"] != "OK":
                raise coded(_CODES, re.sub(r"[^\w.]", "", said["Code"])[:60], "Aliyun")
        return said

    async def _send(self, part: Outbound) -> str | None:
        code, values = fitted(part.text, self.config.templates)
        variables = {"TemplateParam": json.dumps(values, ensure_ascii=False)} if values else {}
        notice = {"PhoneNumbers": dialled(part.to.id), "SignName": self.config.sign_name, "TemplateCode": code}
        return (await self._call("SendSms", **notice, **variables)).get("BizId")

    async def check(self) -> None:
        for code, text in self.config.templates.items():
            found = await self._call("GetSmsTemplate", TemplateCode=code)
            if str(found.get("TemplateStatus")) != _APPROVED:
                raise Failure("refused", f"The template {code} is not approved")
            if found.get("TemplateContent") != text:
                raise Failure("refused", f"The text of the template {code} is not the one that Aliyun approved")


def fitted(text: str, templates: Mapping[str, str]) -> tuple[str, dict[str, str]]:
    """The template and the values that give exactly this text. Of several, the one with the most fixed words."""
    for code, template in sorted(templates.items(), key=lambda it: -len(_VARIABLE.sub("", it[1]))):
        pieces = _VARIABLE.split(template)
        # With many variables, Python's own engine would backtrack for ever.
        if match := re2.fullmatch("(?s)" + "(.+?)".join(map(re2.escape, pieces[::2])), text):
            filled = list(zip(pieces[1::2], match.groups(), strict=True))
            if len(set(filled)) == len(dict(filled)):
                return code, dict(filled)
    raise Failure("refused", "The text is none of the channel's approved templates, and Aliyun sends nothing else")


def signature(parameters: Mapping[str, str], secret: str) -> str:
    signed = f"GET&%2F&{quote(_query(parameters), safe='')}"
    return base64.b64encode(hmac.digest(f"{secret}&".encode(), signed.encode(), "sha1")).decode()


def _query(parameters: Mapping[str, str]) -> str:
    return urlencode(sorted(parameters.items()), quote_via=quote)


TYPES = [ChannelType("aliyun_sms", "阿里云短信", "Aliyun SMS", AliyunSms, AliyunSmsConfig)]
