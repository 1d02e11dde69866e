"""What an `errcode` means. WeCom and Official Accounts share the numbers."""

import re
from collections.abc import Mapping
from typing import Any

from channels.errors import RATE_SECONDS, Failure
from domain.channels import Trouble

EXPIRED = (40001, 40014, 42001)

_RATES = (45009, 45011)
_UNTRUSTED = (40164, 60020)
_CODES: dict[int, tuple[Trouble, str]] = {
    -1: ("retry", "WeChat is busy"),
    40001: ("refused", "The secret is wrong"),
    40003: ("refused", "There is no such user"),
    40007: ("refused", "The file is unknown or has expired"),
    40013: ("refused", "The CorpID or AppID is wrong"),
    40125: ("refused", "The secret is wrong"),
    43004: ("refused", "The customer does not follow the account"),
    45002: ("refused", "The text is too long"),
    45015: ("closed", "The time for a reply has passed"),
    45033: ("retry", "Too many calls were made at once"),
    45047: ("closed", "No more messages may go until the customer writes"),
    48001: ("refused", "The account has not been granted this API"),
    48002: ("refused", "The app has not been granted this API"),
    81013: ("refused", "The recipient is not a member whom the app can reach"),
    84061: ("refused", "They are not a contact of this member"),
    95000: ("refused", "The Customer Service account is not valid"),
    95001: ("closed", "No more messages may go until the customer writes"),
    95004: ("refused", "The Customer Service account does not exist"),
    95013: ("closed", "The conversation has ended"),
    95018: ("closed", "The conversation is queued, with a person, or ended"),
    **dict.fromkeys(_RATES, ("retry", "The rate limit was reached")),
    **dict.fromkeys(_UNTRUSTED, ("refused", "This server's address is not among the trusted IPs")),
}


def checked(answer: Mapping[str, Any]) -> Mapping[str, Any]:
    if not (code := answer.get("errcode")):
        return answer
    if not isinstance(code, int):
        raise Failure("unknown", "The platform's answer could not be read")
    status, reason = _CODES.get(code, ("refused", "WeChat refused the call"))
    if code in _UNTRUSTED and (address := re.search(r"\d{1,3}(\.\d{1,3}){3}", str(answer.get("errmsg")))):
        reason += f": add {address[0]}"
    raise Failure(status, f"{reason} (error {code})", delay=RATE_SECONDS if code in _RATES else 0, code=code)
