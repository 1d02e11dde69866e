import pytest

from channels.errors import Failure
from channels.registry import channel_type
from domain.channels import Outbound, Party
from domain.errors import Unauthorized
from evals.doubles.base import Call
from evals.doubles.wechat import encrypt
from tests.channels.kit import answer

ALICE = Party(id="wmAlice")


@pytest.fixture
def kind():
    return "wecom"


async def test_a_tag_is_an_event_and_the_look_up_has_only_the_companys_tags(platform, line):
    platform.knows("wmAlice", "王女士", "union-1")
    (event,) = await line.events(platform.staff_tags("wmAlice", "云南游"))
    assert (event.party, event.change, event.staff_id) == (ALICE, "edited", "lin")
    found = await line.channel.identify(ALICE)
    assert (found.name, found.tags, found.staff_ids, found.phone) == ("王女士", {"云南游"}, ("lin",), None)


async def test_two_contacts_tagged_in_one_second_are_two_events(platform, line):
    now = platform.clock()
    platform.clock = lambda: now
    events = [event for name in ("wmA", "wmB") for event in await line.events(platform.staff_tags(name, "VIP"))]
    assert len({event.id for event in events}) == 2


async def test_a_new_contact_can_be_welcomed_but_not_chatted_with(platform, line):
    added, entered = await line.events(platform.adds("wmAlice", source="门店"))
    assert (added.change, added.source) == ("added", "门店")
    assert (await line.channel.send(answer(entered, "欢迎"))).status == "sent"
    assert (await line.channel.send(answer(added))).status == "refused"
    assert platform.delivered["wmAlice"] == ["欢迎"]


async def test_other_events_are_acknowledged_and_ignored(platform, line):
    assert await line.events(platform.contact_event("transfer_fail", "wmAlice")) == []
    assert await line.events(platform.callback(FromUserName="lin", MsgType="event", Event="enter_agent")) == []


async def test_tags_are_written_by_name_made_if_missing_and_removed_for_every_member(platform, line):
    platform.staff_tags("wmBob", "VIP")
    for staff in ("lin", "zhao"):
        platform.staff_tags("wmAlice", "待跟进", staff)
    for _ in range(2):
        await line.channel.retag(ALICE, add=["VIP", "已付款"], remove=["待跟进", "从未有过"])
    assert platform.tags_of("wmAlice") == {"VIP", "已付款"}
    assert set(platform.tags.values()) == {("销售", "VIP"), ("销售", "待跟进"), ("Lobster", "已付款")}
    assert platform.calls.count("externalcontact/mark_tag") == 2


async def test_a_stranger_has_no_tags_and_cannot_be_tagged(line):
    assert (await line.channel.identify(ALICE)).tags is None
    with pytest.raises(Failure, match="not a contact"):
        await line.channel.retag(ALICE, ["VIP"], [])


@pytest.mark.parametrize(("staff", "status"), [("lin", "sent"), ("@all", "refused"), ("lin|zhao", "refused")])
async def test_a_notice_reaches_one_member_and_never_many(platform, line, staff, status):
    assert (await line.channel.send(Outbound(id="n", to=Party(id=staff), text="有新工单"))).status == status
    assert platform.delivered[staff] == ["有新工单"] * (status == "sent")


async def test_a_contact_is_the_same_person_in_customer_service(platform, line):
    config = {name: value for name, value in platform.config.items() if name != "agent_id"}
    assert channel_type("wechat_kf").open(config, line.channel.wiring).realm == line.channel.realm
    assert line.another(corp_id="wwOther").realm != line.channel.realm


async def test_an_overheard_callback_cannot_be_decrypted_by_sending_it_as_a_handshake(platform, line):
    ciphertext = encrypt(b"<xml><Content>private</Content></xml>", platform.aes_key, platform.receiver)
    with pytest.raises(Unauthorized, match="holds a message"):
        line.receive(Call(method="GET", query=platform.signed(ciphertext) | {"echostr": ciphertext}))
