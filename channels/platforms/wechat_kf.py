"""WeChat Customer Service (微信客服). A callback says only that there is news; messages are pulled."""

import hashlib
from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import Any, Literal

from pydantic import Field

from channels.base import Pulled
from channels.errors import Failure, readable, reading_answer
from channels.registry import ChannelType
from channels.wechat.base import Corp, CorpConfig
from channels.wechat.messages import content, message, moment, text_body
from domain.channels import (
    Entered,
    Event,
    Id,
    Identity,
    News,
    Outbound,
    Party,
    SendFailed,
    SessionChanged,
    StaffMessage,
    Window,
)

PAGE = 200
ACCOUNTS_PAGE = 100
GREETING = Window(seconds=20, messages=1)

_BAD_HINT, _ALREADY_SENT = 95007, 95033
_FROM_CUSTOMER, _FROM_STAFF = 3, 5
_CHANGE_ENDED = 3
_ON_DUTY = 0
_LATE_FAILURES: dict[int, tuple[Literal["refused", "closed"], str]] = {
    1: ("refused", "The Customer Service account was deleted"),
    2: ("refused", "The app is switched off"),
    4: ("closed", "More than 48 hours have passed since the customer wrote"),
    5: ("closed", "The conversation has ended"),
    6: ("closed", "Five messages have gone since the customer wrote"),
    8: ("refused", "The company is not verified"),
    10: ("refused", "The customer refuses messages"),
}


class State(IntEnum):
    NEW = 0
    BOT = 1
    QUEUED = 2
    STAFF = 3
    ENDED = 4


class WechatKfConfig(CorpConfig):
    accounts: tuple[Id, ...] = Field(
        (), max_length=100, description="The `open_kfid`s to serve. With none, all that the app manages."
    )
    staff_in_wecom: bool = Field(
        False, description="A hand-off moves the conversation to WeCom. Staff then answer there, not in the inbox."
    )


class WechatKf(Corp[WechatKfConfig]):
    window = Window(seconds=48 * 3600, messages=5)
    idempotent = True
    # WeCom gives up on a callback after three retries, and limits pulls that no callback asked for.
    poll_seconds = 300

    def _events(self, xml: Mapping[str, str]) -> Sequence[Event]:
        if xml.get("Event") != "kf_msg_or_event":
            return []
        news = News(stream=xml["OpenKfId"], hint=xml["Token"])
        return [news] if news.stream in self.config.accounts or not self.config.accounts else []

    async def streams(self) -> list[str]:
        return list(self.config.accounts) or await self._managed()

    async def _managed(self) -> list[str]:
        accounts: list[Mapping[str, Any]] = []
        with reading_answer():
            while True:
                page = await self._call("kf/account/list", {"offset": len(accounts), "limit": ACCOUNTS_PAGE})
                accounts += page["account_list"]
                if len(page["account_list"]) < ACCOUNTS_PAGE:
                    return [each["open_kfid"] for each in accounts if each.get("manage_privilege", True)]

    async def pull(self, stream: str, cursor: str, hint: str = "") -> Pulled:
        asked = {"open_kfid": stream, "cursor": cursor, "token": hint, "limit": PAGE}
        try:
            page = await self._call("kf/sync_msg", {name: value for name, value in asked.items() if value})
        except Failure as failure:
            if hint and failure.code == _BAD_HINT:
                return await self.pull(stream, cursor)
            raise
        with reading_answer():
            events = readable(_event, page["msg_list"], "WeChat Customer Service")
            return Pulled(events, page.get("next_cursor") or cursor, more=bool(page.get("has_more")))

    async def _send(self, part: Outbound) -> str:
        msgid = hashlib.sha256(part.id.encode()).hexdigest()[:32]
        body = {"msgid": msgid, **text_body(part.text)}
        try:
            if code := part.reply.get("welcome_code"):
                await self._call("kf/send_msg_on_event", body | {"code": code})
            else:
                await self._call("kf/send_msg", body | {"touser": part.to.id, "open_kfid": _account(part.to)})
        except Failure as failure:
            if failure.code != _ALREADY_SENT:
                raise
        return msgid

    async def identify(self, party: Party) -> Identity:
        answer = await self._call("kf/customer/batchget", {"external_userid_list": [party.id]})
        with reading_answer():
            (found,) = answer.get("customer_list") or [{}]
            return Identity(name=found.get("nickname") or None, unionid=found.get("unionid") or None)

    async def hand_over(self, party: Party, staff_id: str | None = None) -> bool:
        if not self.config.staff_in_wecom:
            return False
        state = await self._state(party)
        if state in (State.STAFF, State.ENDED):
            return state == State.STAFF
        if staff_id and staff_id in await self._on_duty(party):
            await self._move(party, State.STAFF, servicer_userid=staff_id)
        elif state != State.QUEUED:
            await self._move(party, State.QUEUED)
        return True

    async def hand_back(self, party: Party) -> bool:
        """There is no way back to the bot but to end the session, and no way out of the queue but through a person."""
        state = await self._state(party)
        if state in (State.NEW, State.BOT):
            return False
        if state == State.QUEUED:
            if not (on_duty := await self._on_duty(party)):
                raise Failure("retry", "A queued conversation can end only while someone is on duty in WeCom")
            await self._move(party, State.STAFF, servicer_userid=on_duty[0])
        if state != State.ENDED:
            await self._move(party, State.ENDED)
        return True

    async def _state(self, party: Party) -> State:
        answer = await self._call("kf/service_state/get", _session(party))
        with reading_answer():
            return State(answer["service_state"])

    async def _move(self, party: Party, state: State, **more: str) -> None:
        await self._call("kf/service_state/trans", {**_session(party), "service_state": state, **more})

    async def _on_duty(self, party: Party) -> list[str]:
        answer = await self._call("kf/servicer/list", open_kfid=_account(party))
        with reading_answer():
            return [it["userid"] for it in answer["servicer_list"] if it.get("status") == _ON_DUTY and "userid" in it]

    async def check(self) -> None:
        managed = await self._managed()
        if missing := [account for account in self.config.accounts if account not in managed]:
            raise Failure("refused", f"The app does not manage the Customer Service account {missing[0]}")
        if not managed:
            raise Failure("refused", "The app manages no Customer Service account")


def _account(party: Party) -> str:
    if party.account is None:
        raise Failure("closed", "The customer has not written to any Customer Service account")
    return party.account


def _session(party: Party) -> dict[str, str]:
    return {"open_kfid": _account(party), "external_userid": party.id}


def _event(item: Mapping[str, Any]) -> Event | None:
    id, kind, at = item["msgid"], item["msgtype"], moment(item["send_time"])
    fields = item.get(kind) or {}
    ids = fields if kind == "event" else item
    if "external_userid" not in ids:
        return None
    party = Party(id=ids["external_userid"], account=ids["open_kfid"])
    if kind == "event":
        return _session_event(fields, id=id, party=party, at=at)
    if item["origin"] == _FROM_CUSTOMER:
        return message(id, party, at, kind, fields)
    if item["origin"] == _FROM_STAFF and (staff_id := item.get("servicer_userid")):
        text, media = content(kind, fields)
        return StaffMessage(id=id, party=party, at=at, text=text, media=media, staff_id=staff_id)
    return None


def _session_event(event: Mapping[str, Any], **common: Any) -> Event | None:
    match event["event_type"]:
        case "enter_session":
            code, source = event.get("welcome_code"), event.get("scene_param") or event.get("scene") or ""
            if not code:
                return Entered(window=Window(messages=0), source=source, **common)
            return Entered(window=GREETING, source=source, reply={"welcome_code": code}, **common)
        case "msg_send_fail":
            kind = int(event["fail_type"])
            status, reason = _LATE_FAILURES.get(kind, ("refused", "WeChat did not deliver it"))
            return SendFailed(
                platform_id=event["fail_msgid"], status=status, reason=f"{reason} (type {kind})", **common
            )
        case "session_status_change" if event["change_type"] == _CHANGE_ENDED:
            return SessionChanged(state="ended", staff_id=event.get("old_servicer_userid") or None, **common)
        case "session_status_change":
            staff_id = event.get("new_servicer_userid") or event.get("old_servicer_userid") or None
            return SessionChanged(state="staff", staff_id=staff_id, **common)
    return None


TYPES = [ChannelType("wechat_kf", "微信客服", "WeChat Customer Service", WechatKf, WechatKfConfig)]
