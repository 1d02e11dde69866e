import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from evals.doubles.base import Call, Json, new_id
from evals.doubles.wechat import CorpDouble, Refusal

NEW, BOT, QUEUED, STAFF, ENDED = range(5)
MOVES = {NEW: (BOT, QUEUED, STAFF), BOT: (QUEUED, STAFF), QUEUED: (STAFF,), STAFF: (STAFF, ENDED), ENDED: ()}
ACCOUNT = "wkSales"


@dataclass
class Session:
    state: int = ENDED
    servicer: str | None = None
    wrote_at: int = 0
    sent: int = 0


class WechatKfDouble(CorpDouble):
    type = "wechat_kf"
    features = CorpDouble.features | {"staff"}

    def __init__(self) -> None:
        super().__init__()
        self.items: dict[str, list[Json]] = {ACCOUNT: [], "wkSupport": []}
        self.servicers = {"lin": True, "zhao": False}
        """Whether each is on duty."""
        self.sessions = defaultdict[tuple[str, str], Session](Session)
        self.page_size = 1000
        self.empty_pages = 0
        self.hints = set[str]()
        self._msgids = set[str]()

    def session(self, customer: str, account: str = ACCOUNT) -> Session:
        return self.sessions[account, customer]

    def news(self, account: str = ACCOUNT, age: int = 0) -> Call:
        self.hints.add(hint := new_id())
        return self.callback(age, MsgType="event", Event="kf_msg_or_event", Token=hint, OpenKfId=account)

    def item(self, account: str, origin: int, kind: str, fields: Json, age: int = 0, **more: Any) -> Call:
        common = {"msgid": new_id(), "send_time": self.now(), "origin": origin, "msgtype": kind}
        self.items[account].append(common | {kind: fields} | more)
        return self.news(account, age)

    def event(self, customer: str, name: str, account: str = ACCOUNT, **fields: Any) -> Call:
        return self.item(
            account, 4, "event", {"event_type": name, "open_kfid": account, "external_userid": customer} | fields
        )

    def writes(self, customer: str, kind: str, age: int = 0, account: str = ACCOUNT, **fields: Any) -> Call:
        session = self.session(customer, account)
        session.wrote_at, session.sent = self.now(), 0
        if session.state == ENDED:
            session.state = NEW
        return self.item(account, 3, kind, fields, age, open_kfid=account, external_userid=customer)

    def says(self, customer: str, text: str, *, age: int = 0, account: str = ACCOUNT) -> Call:
        return self.writes(customer, "text", age, account, content=text)

    def sends_image(self, customer: str, data: bytes) -> Call:
        return self.writes(customer, "image", media_id=self.keep(data))

    def enters(self, customer: str, scene: str = "") -> Call:
        return self.event(customer, "enter_session", scene_param=scene, welcome_code=self.welcome_code(customer))

    def staff_takes(self, customer: str, staff: str = "lin") -> Call:
        session = self.session(customer)
        session.state, session.servicer = STAFF, staff
        return self.event(customer, "session_status_change", change_type=1, new_servicer_userid=staff)

    def staff_says(self, customer: str, text: str, staff: str = "lin") -> Call:
        ids: Json = {"open_kfid": ACCOUNT, "external_userid": customer, "servicer_userid": staff}
        return self.item(ACCOUNT, 5, "text", {"content": text}, **ids)

    def staff_ends(self, customer: str) -> Call:
        session = self.session(customer)
        session.state = ENDED
        return self.event(customer, "session_status_change", change_type=3, old_servicer_userid=session.servicer)

    def _account(self, body: Json) -> str:
        if body["open_kfid"] not in self.items:
            raise Refusal(95000)
        return str(body["open_kfid"])

    def post_kf_account_list(self, body: Json) -> Json:
        accounts = list(self.items)[body["offset"] :][: min(body["limit"], 100)]
        return {"account_list": [{"open_kfid": account, "manage_privilege": True} for account in accounts]}

    def post_kf_sync_msg(self, body: Json) -> Json:
        if "token" in body and body["token"] not in self.hints:
            raise Refusal(95007)
        if body["limit"] > 1000:
            raise Refusal(40058)
        items, start = self.items[self._account(body)], int(body.get("cursor", "c0")[1:])
        if self.empty_pages:
            self.empty_pages -= 1
            return {"msg_list": [], "next_cursor": f"c{start}", "has_more": 1}
        page = items[start:][: min(body["limit"], self.page_size)]
        end = start + len(page)
        return {"msg_list": page, "next_cursor": f"c{end}", "has_more": int(end < len(items))}

    def _fresh_msgid(self, body: Json) -> str:
        if not re.fullmatch(r"[0-9a-zA-Z_-]{1,32}", msgid := body["msgid"]):
            raise Refusal(40058)
        if msgid in self._msgids:
            raise Refusal(95033)
        return str(msgid)

    def post_kf_send_msg(self, body: Json) -> Json:
        """A late failure is only queued: `news()` is the callback that announces it."""
        customer, account, msgid, text = (
            body["touser"],
            self._account(body),
            self._fresh_msgid(body),
            self.text_of(body),
        )
        session = self.session(customer, account)
        if session.state not in (NEW, BOT):
            raise Refusal(95018)
        if session.sent >= 5:
            raise Refusal(95001)
        self._msgids.add(msgid)
        session.sent += 1
        late = 10 if customer in self.blocked else 4 if self.now() - session.wrote_at >= 48 * 3600 else None
        if late:
            self.event(customer, "msg_send_fail", account, fail_msgid=msgid, fail_type=late)
        else:
            self.reaches(customer, text)
        return {"msgid": msgid}

    def post_kf_send_msg_on_event(self, body: Json) -> Json:
        msgid = self._fresh_msgid(body)
        self.welcome(body["code"], body)
        self._msgids.add(msgid)
        return {"msgid": msgid}

    def post_kf_service_state_get(self, body: Json) -> Json:
        return {"service_state": self.session(body["external_userid"], self._account(body)).state}

    def post_kf_service_state_trans(self, body: Json) -> None:
        session, state = self.session(body["external_userid"], self._account(body)), body["service_state"]
        if state not in MOVES[session.state]:
            raise Refusal(95013 if session.state == ENDED else 95016)
        if state == STAFF and not self.servicers.get(body.get("servicer_userid", "")):
            raise Refusal(95014)
        session.state, session.servicer = state, body.get("servicer_userid")

    def get_kf_servicer_list(self, query: Json) -> Json:
        self._account(query)
        return {"servicer_list": [{"userid": name, "status": int(not on)} for name, on in self.servicers.items()]}

    def post_kf_customer_batchget(self, body: Json) -> Json:
        known = {id: self.people[id] for id in body["external_userid_list"] if id in self.people}
        found = [{"external_userid": id, "nickname": name, "unionid": union} for id, (name, union) in known.items()]
        return {"customer_list": found}


DOUBLE = WechatKfDouble
