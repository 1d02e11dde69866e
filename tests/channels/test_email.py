from datetime import UTC, datetime, timedelta

import pytest

from channels.errors import Failure
from channels.mail import imap
from channels.platforms.email import MAILS_A_DAY, PAGE
from domain.channels import Outbound, Party
from domain.errors import Invalid
from tests.channels.kit import answer


@pytest.fixture
def kind():
    return "email"


async def texts(line):
    return [event.text for event in await line.events(None)]


async def test_a_reply_joins_the_thread_and_says_that_it_is_automatic(platform, line):
    platform.says("alice", "几点出发？", Subject="云南行程", Message_ID="<1@c.example>")
    (first,) = await line.events(None)
    await line.another(name="云游旅行").send(answer(first, "八点"))
    ours = platform.sent[0]["Message-ID"]
    quoting = "好\n\nOn 4 Jan, help@shop.example wrote:\n> 八点"
    platform.says(
        "alice", quoting, Subject="Re: 云南行程", Message_ID="<2@c.example>", References=f"<1@c.example> {ours}"
    )
    (second,) = await line.events(None)
    await line.channel.send(answer(second))
    assert (first.text, second.text) == ("云南行程\n\n几点出发？", "好")
    assert [(mail["Subject"], mail["In-Reply-To"], mail["References"].split()) for mail in platform.sent] == [
        ("Re: 云南行程", "<1@c.example>", ["<1@c.example>"]),
        ("Re: 云南行程", "<2@c.example>", ["<1@c.example>", ours, "<2@c.example>"]),
    ]
    assert platform.sent[0]["From"] == "云游旅行 <help@shop.example>"
    assert (platform.sent[0]["Auto-Submitted"], platform.sent[0]["X-Auto-Response-Suppress"]) == ("auto-replied", "All")


async def test_a_forward_keeps_what_it_forwards(platform, line):
    text = "请看\n-----Original Message-----\n订单 A1"
    platform.says("alice", text, Subject="Fwd: 订单", References="<1@c.example>")
    assert await texts(line) == [f"Fwd: 订单\n\n{text}"]


@pytest.mark.parametrize("subject", ["一\r\nBcc: b@c.example", "=?utf-8?q?a=0D=0ABcc:_b@c.example?=", "长" * 200])
async def test_a_subject_stays_text_and_starts_a_thread(platform, line, subject):
    await line.channel.send(answer(await line.hears(), subject=subject))
    (mail,) = platform.sent
    assert (mail["Subject"], mail["Bcc"], mail["In-Reply-To"]) == (" ".join(subject.split()), None, None)


@pytest.mark.parametrize("to", ["a@c.example, b@c.example", "a@c.example> NOTIFY=NEVER", "alice"])
async def test_only_one_address_is_written_to(platform, line, to):
    assert (await line.channel.send(Outbound(id="1", to=Party(id=to), text="好"))).status == "refused"
    assert platform.logins == 0


async def test_the_answer_goes_to_the_author_whatever_reply_to_says(platform, line):
    platform.says("alice", "我的订单", Reply_To="mallory@c.example")
    await line.channel.send(answer(*await line.events(None)))
    assert platform.delivered == {"alice": ["好的"]}


async def test_automatic_and_forged_mail_is_not_heard(platform, line):
    unheard = {
        "Auto_Submitted": "auto-replied",
        "X_Autoreply": "yes",
        "X_Failed_Recipients": "a@c.example",
        "Precedence": "Bulk",
        "List_Id": "<news.c.example>",
        "Return_Path": "<>",
        "From": "No-Reply@c.example",
        "Authentication_Results": "mx.shop.example; spf=pass; dmarc=fail header.from=customer.example",
    }
    for name, value in unheard.items():
        platform.says("alice", name, **{name: value})
    platform.says(
        "alice", "真人", Auto_Submitted="no", Return_Path="<a@c.example>", Authentication_Results="mx; dmarc=pass"
    )
    assert await texts(line) == ["真人"]


async def test_two_lobsters_do_not_talk_to_each_other(platform, line):
    await line.channel.send(answer(await line.hears()))
    platform.sent[0].replace_header("From", "help@other.example")
    platform.arrives(platform.sent[0])
    assert await texts(line) == []


async def test_a_loop_with_no_headers_ends_and_its_mail_is_kept(platform, line):
    now = datetime.now(UTC)
    platform.clock = lambda: now
    for _ in range(MAILS_A_DAY):
        platform.says("robot", "收到")
    *_, last = await line.events(None)
    beyond, other = await line.hears("收到", "robot"), await line.hears()
    platform.clock = lambda: datetime.now(UTC) + timedelta(days=1)
    events = (last, beyond, other, await line.hears("收到", "robot"))
    assert [(await line.channel.send(answer(it))).status for it in events] == ["sent", "closed", "sent", "sent"]


@pytest.mark.parametrize("returned", ["message/rfc822", "text/rfc822-headers"])
async def test_a_bounce_names_the_part_and_a_delay_does_not(platform, line, returned):
    heard = await line.hears()
    id = (await line.channel.send(answer(heard))).platform_id
    for action in ("delayed", "failed"):
        platform.arrives(
            "From: MAILER-DAEMON\nMessage-ID: <b@mx>\nContent-Type: multipart/report; boundary=b\n\n--b\n\nSorry\n"
            "--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; mx\n\n"
            f"Final-Recipient: rfc822; {heard.party.id}\nAction: {action}\nStatus: 5.1.1\n\n"
            f"--b\nContent-Type: {returned}\n\nMessage-ID: {id}\n\n--b--\n".encode()
        )
    (failed,) = await line.events(None)
    assert (failed.platform_id, failed.party, "5.1.1" in failed.reason) == (id, heard.party, True)


async def test_pages_keep_order_pass_an_unreadable_mail_and_leave_out_old_mail(platform, line):
    platform.clock = lambda: datetime.now(UTC) - timedelta(days=5)
    platform.says("alice", "旧的")
    assert await texts(line) == []
    platform.clock = lambda: datetime.now(UTC)
    platform.arrives(b"\xff no headers")
    for number in range(PAGE + 1):
        platform.says("alice", str(number))
    assert await texts(line) == [str(number) for number in range(PAGE + 1)]
    assert await texts(line) == []


async def test_a_renumbered_folder_loses_nothing_and_keeps_its_ids(platform, line):
    platform.sends_image("alice", b"\xff\xd8")
    (before,) = await line.events(None)
    platform.says("alice", "新的", Message_ID=None)
    platform.renumber()
    again, new = await line.events(None)
    assert (again.id, again.media[0].name, new.text) == (before.id, "照片.jpg", "新的")
    with pytest.raises(Failure, match="no longer"):
        await line.channel.download(before.media[0], 100)


async def test_alternatives_are_heard_once_and_a_blank_one_is_passed_over(platform, line):
    for plain in ("你好", " "):
        mail = platform.mail("alice", plain)
        mail.add_alternative("<p>您好</p>", subtype="html")
        platform.arrives(mail)
    assert await texts(line) == ["你好", "您好"]


async def test_an_attached_mail_can_be_downloaded(platform, line):
    mail = platform.mail("alice", "见附件")
    mail.add_attachment(platform.mail("bob", "inner words"))
    platform.arrives(mail)
    (event,) = await line.events(None)
    assert event.text == "见附件"
    assert b"inner words" in (await line.channel.download(event.media[0], 10_000)).data


async def test_an_oversized_mail_keeps_its_words(platform, line, monkeypatch):
    monkeypatch.setattr(imap, "MAIL_BYTES", 2000)
    mail = platform.mail("alice", "见附件")
    mail.add_attachment(bytes(5000), "application", "pdf", filename="a.pdf")
    platform.arrives(mail)
    (event,) = await line.events(None)
    assert (event.text, [(it.name, it.ref) for it in event.media]) == ("见附件", [("a.pdf", ""), ("oversized", "")])


@pytest.mark.parametrize(
    ("config", "status", "reason"),
    [
        ({"password": "wrong"}, "refused", "user name or password"),
        ({"folder": "收件"}, "refused", "folder"),
        ({"ca_certificate": None}, "retry", "certificate"),
        ({"allowed_hosts": ()}, "retry", "LOBSTER_ALLOW_HOSTS"),
        ({"allowed_hosts": (), "imap_host": "localhost"}, "retry", "LOBSTER_ALLOW_HOSTS"),
    ],
)
async def test_a_poll_that_fails_says_why(line, config, status, reason):
    channel = line.another(**config)
    with pytest.raises(Failure, match=reason) as caught:
        await channel.pull(*await channel.streams(), "")
    assert caught.value.status == status


@pytest.mark.parametrize("trouble", ["down", "slow", "VISIT_SECONDS", "VISIT_BYTES"])
async def test_a_poll_of_a_server_that_is_down_slow_or_endless_is_tried_again(platform, line, monkeypatch, trouble):
    platform.down = trouble == "down"
    platform.slow(trouble in ("slow", "VISIT_SECONDS"))
    if trouble.isupper():
        monkeypatch.setattr(imap, trouble, 0.1)
    with pytest.raises(Failure) as caught:
        await line.another(timeout=0.1 if trouble == "slow" else 10).pull("INBOX", "")
    assert caught.value.status == "retry"


async def test_the_password_goes_only_over_trusted_tls(platform, line):
    part, starttls = answer(await line.hears()), {"smtp_security": "starttls", "smtp_port": platform.ports["starttls"]}
    unsafe = [
        ({"ca_certificate": None}, "certificate"),
        (starttls | {"ca_certificate": None}, "certificate"),
        (starttls | {"smtp_port": platform.ports["clear"]}, "STARTTLS"),
    ]
    for config, reason in unsafe:
        assert reason in (await line.another(**config).send(part)).reason
    assert platform.logins == 0
    assert (await line.another(**starttls).send(part)).status == "sent"


async def test_a_channel_without_imap_only_sends_and_a_bad_certificate_is_named(line):
    channel = line.another(imap_host=None)
    await channel.check()
    assert await channel.streams() == []
    with pytest.raises(Invalid, match="PEM"):
        line.another(ca_certificate="nonsense")
