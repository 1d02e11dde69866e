"""A self-built app in WeCom. Its messages reach members, not customers; of customers it has events and tags."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, Literal

from pydantic import Field

from channels.errors import Failure, reading_answer
from channels.registry import ChannelType
from channels.wechat.base import Corp, CorpConfig
from channels.wechat.messages import moment, text_body, xml_message
from domain.channels import ContactChanged, Entered, Event, Identity, Outbound, Party, Window

GREETING = Window(seconds=20, messages=1)

_NO_SUCH_CONTACT = (40096, 84061)
_COMPANY_TAG = 1
_CHANGES: dict[str, Literal["added", "edited", "removed"]] = {
    "add_external_contact": "added",
    "add_half_external_contact": "added",
    "edit_external_contact": "edited",
    "del_external_contact": "removed",
    "del_follow_user": "removed",
}


class WecomConfig(CorpConfig):
    agent_id: int = Field(gt=0, description="The app's AgentId.")
    tag_group: str = Field("Lobster", min_length=1, max_length=30, description="Where tags that WeCom lacks are made.")


class Wecom(Corp[WecomConfig]):
    def _events(self, xml: Mapping[str, str]) -> Sequence[Event]:
        if xml["MsgType"] != "event":
            return [xml_message(xml)]
        if xml["Event"] != "change_external_contact" or xml["ChangeType"] not in _CHANGES:
            return []
        party, at, source = Party(id=xml["ExternalUserID"]), moment(xml["CreateTime"]), xml.get("State", "")
        # The sender of all these is "sys", so sender and time would not tell two contacts apart.
        id = ":".join(xml[name] for name in ("ChangeType", "UserID", "ExternalUserID", "CreateTime"))
        change = _CHANGES[xml["ChangeType"]]
        changed = ContactChanged(id=id, party=party, at=at, change=change, staff_id=xml["UserID"], source=source)
        if not (code := xml.get("WelcomeCode")):
            return [changed]
        reply = {"welcome_code": code}
        return [changed, Entered(id=f"{id}:welcome", party=party, at=at, window=GREETING, source=source, reply=reply)]

    async def _send(self, part: Outbound) -> str | None:
        if code := part.reply.get("welcome_code"):
            await self._call("externalcontact/send_welcome_msg", {"welcome_code": code, "text": {"content": part.text}})
            return None
        if part.to.id.startswith("@") or "|" in part.to.id:
            raise Failure("refused", "WeCom would read this id as several members")
        body = {"touser": part.to.id, "agentid": self.config.agent_id, **text_body(part.text)}
        answer = await self._call("message/send", body)
        if answer.get("invaliduser"):
            raise Failure("refused", "The recipient is not a member whom the app can reach")
        return answer.get("msgid")

    async def identify(self, party: Party) -> Identity:
        with reading_answer():
            contact, followers = await self._contact(party)
            return Identity(
                name=contact.get("name") or None,
                unionid=contact.get("unionid") or None,
                tags=frozenset(name for follower in followers for name in _tags(follower).values())
                if contact
                else None,
                staff_ids=tuple(follower["userid"] for follower in followers),
            )

    async def retag(self, party: Party, add: Collection[str], remove: Collection[str]) -> None:
        """Each member has their own tags on a contact. A tag is added for the first, and removed for all."""
        with reading_answer():
            _, followers = await self._contact(party)
            if not followers:
                raise Failure("refused", "They are not a contact of any member whom the app can see")
            held = {name for follower in followers for name in _tags(follower).values()}
            adding = await self._tag_ids(set(add) - held - set(remove))
            for follower in followers:
                removing = [id for id, name in _tags(follower).items() if name in remove]
                if adding or removing:
                    pair = {"userid": follower["userid"], "external_userid": party.id}
                    await self._call("externalcontact/mark_tag", pair | {"add_tag": adding, "remove_tag": removing})
                adding = []

    async def _contact(self, party: Party) -> tuple[Mapping[str, Any], list[Mapping[str, Any]]]:
        """The profile and up to 500 members who have the contact. Both are empty for anyone else."""
        try:
            answer = await self._call("externalcontact/get", external_userid=party.id)
        except Failure as failure:
            if failure.code in _NO_SUCH_CONTACT:
                return {}, []
            raise
        return answer["external_contact"], answer["follow_user"]

    async def _tag_ids(self, names: set[str]) -> list[str]:
        if not names:
            return []
        groups = (await self._call("externalcontact/get_corp_tag_list", {}))["tag_group"]
        ids = {tag["name"]: tag["id"] for group in groups for tag in group["tag"] if not tag.get("deleted")}
        if missing := sorted(names - ids.keys()):
            body = {"group_name": self.config.tag_group, "tag": [{"name": name} for name in missing]}
            made = await self._call("externalcontact/add_corp_tag", body)
            ids |= {tag["name"]: tag["id"] for tag in made["tag_group"]["tag"]}
        return [ids[name] for name in sorted(names)]

    async def check(self) -> None:
        await self._call("agent/get", agentid=str(self.config.agent_id))


def _tags(follower: Mapping[str, Any]) -> dict[str, str]:
    """A member's private tags are not the company's to read or change."""
    return {tag["tag_id"]: tag["tag_name"] for tag in follower.get("tags", ()) if tag["type"] == _COMPANY_TAG}


TYPES = [ChannelType("wecom", "企业微信", "WeCom", Wecom, WecomConfig)]
