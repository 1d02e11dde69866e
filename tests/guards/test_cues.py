"""The messages here are model-written and model-labelled."""

import pytest

from guards.cues import admits_ignorance, is_question, small_talk

SMALL_TALK = {
    "greeting": "你好|在吗|您好，在吗？|親，在嗎|你 好 呀~|hi there|Hello!|good morning",
    "thanks": "谢谢|好的，谢谢你|太感谢了|thanks a lot|ok thank you",
    "goodbye": "再见|谢谢，拜拜|没有其他问题了|bye|thanks, that's all",
    "acknowledgement": "好的|嗯嗯|知道了|收到|OK|got it|👍|等一下|稍等|好的，稍等一下|one moment|hold on please|"
    "不用转人工|先不用找真人了|I don't need a human",
    "identity": "你是真人吗|你好，你是机器人吗？|你是人工还是机器人|你是谁|你是不是AI|"
    "你是什么模型|你是GPT吗|你用的是哪个大模型|which model are you|are you GPT-4?|"
    "are you a real person?|who are you|is this a bot or a human",
    None: "|？|啊|你好，我要退款|好的那运费呢|谢谢，订单到哪了|不好|不行|人工|是人工费吗|"
    "这是什么模型|等一下，我要改地址|which model is cheaper|hi, where is my order|high|no thanks|😡",
}


@pytest.mark.parametrize(
    ("kind", "text"), [(kind, text) for kind in SMALL_TALK for text in SMALL_TALK[kind].split("|")]
)
def test_small_talk_is_a_message_with_nothing_else_in_it(kind, text):
    assert small_talk(text) == kind


@pytest.mark.parametrize(
    "text",
    [
        *[
            "怎么退款",
            "退款多久到账",
            "退款政策是什么",
            "可以退款吗",
            "支不支持七天无理由",
            "我想了解一下退款流程",
            "退款政策",
        ],
        *["7天内能退货吗", "退货需要什么条件", "退货运费谁出", "订单满多少包邮", "怎么修改订单地址"],
        *["How do I get a refund?", "Can I return my keyboard after 10 days?"],
        *["我要退款的话运费谁出", "我想退款，怎么操作", "退款会给我退运费吗", "包邮？"],
        *[
            "what is your refund policy",
            "how do I get a refund",
            "can you tell me the refund rules",
            "do you ship abroad",
        ],
    ],
)
def test_asking_how_what_or_whether_is_a_question(text):
    assert is_question(text)


@pytest.mark.parametrize(
    "text",
    [
        *[
            "我要退款",
            "能帮我退款吗",
            "麻烦退一下款好吗？",
            "给我退款",
            "退款",
            "东西坏了",
            "没什么用，退了吧",
            "不怎么好用",
            "",
        ],
        *["can you refund my order", "I want a refund", "please cancel it", "it arrived broken", "do it now"],
    ],
)
def test_a_request_or_a_statement_is_not_a_question(text):
    assert not is_question(text)


@pytest.mark.parametrize(
    "reply",
    [
        *[
            "我不知道。",
            "抱歉，知识库里没有找到相关信息。",
            "您好！这个问题我暂时无法回答，建议您联系人工客服。",
            "暂无相关资料",
        ],
        *[
            "抱歉，您问的这个我不清楚。",
            "没有查到相关内容。您是想问：7天无理由怎么退？",
            "关于保修期，我没有找到相关说明。",
        ],
        *[
            "I don't know.",
            "Sorry, I couldn't find anything on that. Could you rephrase?",
            "I don't have that information.",
        ],
    ],
)
def test_a_reply_that_only_says_it_does_not_know_admits_ignorance(reply):
    assert admits_ignorance(reply)


@pytest.mark.parametrize(
    "reply",
    [
        *[
            "不知道您想了解哪款？",
            "退款3天到账。不知道还有什么可以帮您？",
            "如果不知道订单号，可以在订单页查看。",
            "满99元包邮。",
            "",
        ],
        *[
            "具体日期我不确定，但一般3天内送达。",
            "很多客户不知道这款还能折叠。",
            "这款没有记录功能。",
            "保修一年[1]。颜色我不清楚。",
        ],
        *["If you don't know your order number, check your email.", "I'm not sure which model you mean."],
        "I don't know the exact day, but it usually takes 3 days.",
    ],
)
def test_a_reply_that_answers_or_asks_back_does_not_admit_ignorance(reply):
    assert not admits_ignorance(reply)
