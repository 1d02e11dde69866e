from collections import defaultdict

from evals.doubles.base import new_id
from evals.doubles.wechat import CorpDouble, Refusal

AGENT = 1000002


class WecomDouble(CorpDouble):
    """Those who write and are written to are members. Customers are contacts."""

    type = "wecom"
    features = CorpDouble.features | {"blocking"}

    def __init__(self):
        super().__init__()
        self.tags = {}
        """The company's tags: id to group and name."""
        self.followers = defaultdict(dict)
        """Contact to member to tag ids."""

    @property
    def config(self):
        return super().config | {"agent_id": AGENT}

    def knows(self, customer, name, unionid, staff="lin"):
        super().knows(customer, name, unionid)
        self.followers[customer].setdefault(staff, set())

    def tags_of(self, customer):
        return {self.tags[id][1] for ids in self.followers[customer].values() for id in ids}

    def contact_event(self, change, customer, staff="lin", **fields):
        event = {"FromUserName": "sys", "MsgType": "event", "Event": "change_external_contact"}
        return self.callback(**event, ChangeType=change, UserID=staff, ExternalUserID=customer, **fields)

    def adds(self, customer, staff="lin", source=""):
        self.followers[customer].setdefault(staff, set())
        code = self.welcome_code(customer)
        return self.contact_event("add_external_contact", customer, staff, State=source, WelcomeCode=code)

    def staff_tags(self, customer, name, staff="lin"):
        id = next((id for id, tag in self.tags.items() if tag[1] == name), None) or self._new_tag("销售", name)
        self.followers[customer].setdefault(staff, set()).add(id)
        return self.contact_event("edit_external_contact", customer, staff)

    def _new_tag(self, group, name):
        if (group, name) in self.tags.values():
            raise Refusal(40071)
        if len(name) > 30:
            raise Refusal(40058)
        self.tags[id := "et" + new_id()] = (group, name)
        return id

    def get_agent_get(self, query):
        if query["agentid"] != str(AGENT):
            raise Refusal(301002)

    def post_message_send(self, body):
        if body["agentid"] != AGENT:
            raise Refusal(301002)
        if body["touser"] in self.blocked or self.followers.get(body["touser"]):
            raise Refusal(81013)
        self.reaches(body["touser"], self.text_of(body))
        return {"invaliduser": "", "msgid": new_id()}

    def post_externalcontact_send_welcome_msg(self, body):
        self.welcome(body["welcome_code"], body)

    def get_externalcontact_get(self, query):
        if not (followers := self.followers.get(customer := query["external_userid"])):
            raise Refusal(84061)
        name, unionid = self.people.get(customer, ("", ""))
        private = {"group_name": "个人标签", "tag_name": "难缠", "type": 2}
        return {
            "external_contact": {"external_userid": customer, "name": name, "unionid": unionid},
            "follow_user": [
                {
                    "userid": staff,
                    "remark_mobiles": ["13800000000"],
                    "tags": [private, *({"tag_id": id, "tag_name": self.tags[id][1], "type": 1} for id in ids)],
                }
                for staff, ids in followers.items()
            ],
        }

    def _group(self, group):
        tags = [{"id": id, "name": tag[1]} for id, tag in self.tags.items() if tag[0] == group]
        return {"group_name": group, "tag": tags}

    def post_externalcontact_get_corp_tag_list(self, _):
        return {"tag_group": [self._group(group) for group in {group for group, _ in self.tags.values()}]}

    def post_externalcontact_add_corp_tag(self, body):
        for tag in body["tag"]:
            self._new_tag(body["group_name"], tag["name"])
        return {"tag_group": self._group(body["group_name"])}

    def post_externalcontact_mark_tag(self, body):
        if (held := self.followers[body["external_userid"]].get(body["userid"])) is None:
            raise Refusal(84061)
        if not (named := {*body["add_tag"], *body["remove_tag"]}) or named - self.tags.keys():
            raise Refusal(40068)
        held.update(body["add_tag"])
        held.difference_update(body["remove_tag"])


DOUBLE = WecomDouble
