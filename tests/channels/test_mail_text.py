from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from channels.errors import readable
from channels.mail import reading
from channels.mail.quotes import html_text, unquoted

NOW = datetime(2027, 1, 4, tzinfo=UTC)
HISTORIES = [
    "On Mon, 4 Jan 2027 at 09:00, Shop <help@shop.example> wrote:\n\n> 旧的\n>\n>> 更旧的",
    "On Mon, 4 Jan 2027 at 09:00, A Shop With A Long Name <\nhelp@shop.example> wrote:\n> 旧的",
    "Shop <help@shop.example> 于2027年1月4日周一 09:00写道：\n\n> 旧的",
    '在 2027-01-04 09:00:00，"Shop" <help@shop.example> 写道：\n>旧的\n>2 人',
    "> 在 2027年1月4日，09:00，Shop <help@shop.example> 写道：\n> \n> 旧的",
    'At 2027-01-04 09:00:00, "Shop" <help@shop.example> wrote:\n\n旧的',
    "------------------ 原始邮件 ------------------\n发件人: Shop\n\n旧的",
    "---- 回复的原邮件 ----\n| 发件人 | Shop |\n旧的",
    "-----Original Message-----\nFrom: Shop\n旧的",
    "________________________________\nFrom: Shop\nSent: Monday\nTo: Alice\nSubject: Trip\n\n旧的",
    "发件人： help@shop.example\n发送时间： 2027-01-04 09:00\n收件人： alice\n主题： 行程\n旧的",
]


def heard(raw):
    return reading.event(raw, "help@shop.example", NOW, "1:1")


@pytest.mark.parametrize("history", HISTORIES)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_history_is_removed(history, gap):
    assert unquoted(f"要两间房\nOn Friday we arrive at 9:00{gap}{history}") == "要两间房\nOn Friday we arrive at 9:00"


def test_answers_between_and_below_quotations_stay():
    text = "On 4 Jan, help@shop.example wrote:\n> 几位？\n三位\n> 哪天？\n\n五号"
    assert unquoted(text) == "三位\n\n五号"


@pytest.mark.parametrize(
    "text",
    [
        "预算\n>500 元也行",
        "Please book\nFrom: Kunming\nTo: Dali\nDate: 3 May",
        "Hello\nOn your site you wrote:\nfree returns",
        "Hello\nAt 10:30 your colleague wrote:\nfree returns\nIs that so?",
        "> 只有引文",
    ],
)
def test_a_customers_own_words_are_not_taken_for_history(text):
    assert unquoted(text) == text


def test_html_loses_its_markup_and_its_quotations():
    html = (
        "<style>p{}</style><div>要<b>两</b>间 &amp;\n早餐<br>谢谢</div><div>On 4 Jan, a@b.example wrote:</div>"
        "<blockquote><p>旧的</p><blockquote>更旧的</blockquote></blockquote><table><td>三</td><td>位</td></table>"
    )
    assert unquoted(html_text(html)) == "要两间 & 早餐\n谢谢\n三 位"


@pytest.mark.parametrize(("label", "codec"), [("gb2312", "gb18030"), ("big5", "big5"), ("nonsense", "utf-8")])
def test_a_body_is_read_in_the_character_set_that_it_is_in(label, codec):
    raw = f"From: a@b.example\r\nContent-Type: text/plain; charset={label}\r\n\r\n".encode() + "王鎔".encode(codec)
    assert heard(raw).text == "王鎔"


def test_headers_in_raw_utf8_are_read():
    event = heard("From: 王女士 <a@b.example>\r\nSubject: 退款\r\n\r\n请处理".encode())
    assert (event.identity.name, event.text, event.reply["subject"]) == ("王女士", "退款\n\n请处理", "退款")


def test_an_unquoted_comma_in_a_name_is_not_a_second_author():
    assert heard(b"From: Doe, Jo <jo@b.example>\r\n\r\nHello").party.id == "jo@b.example"


def test_a_huge_header_is_cut_and_a_mail_of_countless_parts_is_skipped():
    assert heard(b"From: a@b.example\nContent-Type: text/plain" + b"; a=b" * 200_000 + b"\n\nHello").text == "Hello"
    parts = b"From: a@b.example\nContent-Type: multipart/mixed; boundary=b\n\n" + b"--b\n\nHello\n" * 1000
    assert readable(heard, [parts], "a mailbox") == []


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["From", "Subject", "References", "Content-Type", "Content-Disposition", "Message-ID"]),
            st.lists(
                st.sampled_from(
                    [*'<>@,;:"()\\\x00好 ', "a@b.example", "=?utf-8?b?", "=?x?q?=FF?=", "multipart/report", "charset="]
                )
            ).map("".join),
        ),
        max_size=4,
    ),
    st.binary(max_size=40),
)
def test_no_mail_stops_the_mailbox_or_cannot_be_stored(headers, body):
    head = "".join(f"{name}: {value}\r\n" for name, value in [*headers, ("From", "a@b.example")])
    for event in readable(heard, [head.encode() + b"\r\n" + body], "a mailbox"):
        assert "\\u0000" not in event.model_dump_json().replace("\\\\", "")
