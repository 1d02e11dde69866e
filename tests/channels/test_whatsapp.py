import pytest

from domain.channels import Party, StaffMessage
from tests.channels.kit import answer


@pytest.fixture
def kind():
    return "whatsapp"


async def test_a_customer_who_hides_their_number_stays_the_same_party(platform, line):
    platform.phones["alice"] = "8613800000000"
    shown = await line.hears()
    assert (await line.channel.send(answer(shown, to=Party(id="+8613800000000")))).status == "sent"
    platform.phones.clear()
    hidden = await line.hears()
    assert (shown.party, shown.identity.phone, hidden.identity.phone) == (hidden.party, "+8613800000000", None)
    assert (await line.channel.send(answer(hidden))).status == "sent"


async def test_a_batch_keeps_its_customers_apart_and_survives_an_odd_item(platform, line):
    items = [platform.item(name, "text", {"body": name}) for name in ("alice", "bob")]
    call = platform.change(contacts=[platform.contact("bob"), platform.contact("alice")], messages=[{}, *items])
    assert [(it.text, it.identity.name) for it in await line.events(call)] == [("alice", "alice"), ("bob", "bob")]


async def test_other_numbers_and_reactions_are_dropped(platform, line):
    assert await line.events(platform.change("7", messages=[platform.item("alice", "text", {"body": "你好"})])) == []
    assert await line.events(platform.writes("alice", "reaction", {"emoji": "👍"})) == []


@pytest.mark.parametrize(
    ("type", "fields", "text", "media"),
    [
        ("interactive", {"type": "button_reply", "button_reply": {"id": "1", "title": "退款"}}, "退款", []),
        ("button", {"text": "确认", "payload": "p"}, "确认", []),
        ("document", {"id": "1", "caption": "发票", "filename": "a.pdf"}, "发票", ["file"]),
        ("edit", {"original_message_id": "m", "message": {"type": "text", "text": {"body": "四人"}}}, "四人", []),
        ("contacts", [{"name": {}}], "", ["other"]),
    ],
)
async def test_each_kind_of_message_is_heard(platform, line, type, fields, text, media):
    (event,) = await line.events(platform.writes("alice", type, fields))
    assert (event.text, [each.kind for each in event.media]) == (text, media)


@pytest.mark.parametrize(("code", "status"), [(131047, "closed"), (131026, "refused"), (130429, "refused")])
async def test_a_late_failure_names_the_part(platform, line, code, status):
    heard = await line.hears()
    id = (await line.channel.send(answer(heard))).platform_id
    assert await line.events(platform.reports("alice", id, "sent")) == []
    (failed,) = await line.events(platform.reports("alice", id, "failed", code))
    assert (failed.platform_id, failed.status, failed.party) == (id, status, heard.party)


async def test_what_staff_type_in_the_business_app_is_theirs(platform, line):
    heard = await line.hears()
    (event,) = await line.events(platform.staff_says("alice", "我来处理"))
    assert (type(event), event.party, event.text) == (StaffMessage, heard.party, "我来处理")
