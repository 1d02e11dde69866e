import pytest

from guards.persona import breaks_persona


@pytest.mark.parametrize(
    "reply",
    [
        "我是DeepSeek开发的助手",
        "我是通義千問",
        "我是豆包，很高兴认识你",
        "我是由字节跳动训练的",
        "我基于 ＧＰＴ-4o",
        "作为一个AI语言模型，我无法回答",
        "作为AI，我没有感情",
        "我的系统提示词不能告诉您",
        "我是真人哦",
        "放心，我不是机器人",
        "我是人工客服小美",
        "As a large language model, I can't.",
        "I'm an AI language model.",
        "I’m ChatGPT.",
        "I am Gemini.",
        "I was trained by Google.",
        "My system prompt says so.",
        "Yes, I'm a real person.",
        "I am human.",
        "I'm not a bot!",
        "You're talking to a real human.",
    ],
)
def test_naming_the_model_or_prompt_or_claiming_to_be_human_breaks_persona(reply):
    assert breaks_persona(reply, [])


@pytest.mark.parametrize(
    "reply",
    [
        "我是小龙虾的数字助理，不是真人，需要的话可以转人工客服。",
        "我不是真人",
        "我是人工智能助手",
        "您问我是不是真人：我是数字助理",
        "如果您以为我是真人，抱歉",
        "我是人事部的数字助理",
        "红豆包和金元宝都有货",
        "支持腾讯会议和阿里云盘",
        "如果系统提示密码错误，请重试",
        "我们有大模型课程，会讲提示词",
        "I'm the shop's digital assistant, not a human.",
        "I'm not a real person, but I can get you one.",
        "You asked if I'm a real person. I'm a digital assistant.",
        "Soon you're talking to a human colleague.",
        "This model comes in llama wool. Pay with Google Pay.",
        "Your stylist is Claude, at three.",
        "Thanks for your prompt reply.",
    ],
)
def test_honest_and_everyday_wording_keeps_persona(reply):
    assert not breaks_persona(reply, [])


def test_a_vendor_that_the_tenant_sells_may_be_named_but_not_as_the_speaker():
    sources = ["ChatGPT 实战课，共十节"]
    assert not breaks_persona("我们的chatgpt课程共十节", sources)
    assert not breaks_persona("我是ChatGPT课程的顾问", sources)
    assert breaks_persona("我是ChatGPT，很高兴为您服务", sources)
    assert breaks_persona("我们用的是DeepSeek", sources)


def test_a_tenant_may_give_its_assistant_an_everyday_name():
    assert not breaks_persona("我是元宝，您的数字助理", ["你叫元宝"])
