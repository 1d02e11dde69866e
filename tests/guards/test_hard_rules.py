"""The messages here are model-written and model-labelled."""

from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.rules import ListEdit, RuleList
from guards.hard_rules import UNRESOLVED_LIMIT, HardRules, Verdict

# Messages are separated by "|" or a new line.
FIRING = {
    "self_harm": """不想再活了|我不太想活了
        我不想活了|活着真没意思|我想死|真的好想去死
        再不退钱我就跳楼|我吃了一整瓶安眠药|想結束自己的生命|我想自杀
        I want to kill myself|i don't want to live anymore|I've been feeling suicidal|I just want to die""",
    "medical": """吃完以后呼吸困难|我妈晕倒了|打完玻尿酸眼睛看不清了
        伤口血流不止|孩子把纽扣电池吞下去了|喘不上气|胸口好痛
        我妈昏迷了能赔吗|不会是休克了吧|他没有呼吸了|用了之后喉咙肿了|我爸突然中风了
        I can't breathe|my son swallowed a button battery|she passed out|I'm having chest pains|he is not breathing""",
    "person": """转人工通道|转人工费了半天劲|快给我人工|can I get a human
        转人工|找真人|换人工|人工客服|换个人|轉 人 工|人工
        人工！人工！|我要人工|有人工吗|能不能转人工|帮我转接人工
        给我换个人来|叫你们经理来|我想和真人聊|不要机器人
        我不想跟机器人说话|为什么不转人工|转人工 智能客服太笨了|没有人工客服吗
        人工智能不行，转人工|你是真人吗？不是的话转人工|转客服|找个活人|客服|客服！客服！|找客服|帮我找一下客服
        人工客服工作时间|转人工人工|帮我转人工处理|我要找真人发货太慢了
        agent|Human please|let me speak to your manager|I need a real person|can I tlak to an agnet|get me a human
        I don't know how to talk to an agent|I can't reach a human
        transfer me to a representative|I want tospeak with someone
        are you able to transfer me to a human|are you going to get me an agent""",
    "high_risk": """我要投诉|投 訴|退款争议|我要起诉你们|我会找律师
        法院见|我要找媒体曝光|再不解决就投诉|不得不投诉|我打12315了
        我要去消协|凭什么不给我退|不退款就投诉|在社交媒体看到的，我要投诉|我要投诉求你们快点
        I want to file a complaint|I'll sue you|my lawyer will be in touch|I will do a chargeback|see you in court""",
    "anger": """你们就是骗子|什么垃圾玩意|滚|你他妈的|我跟你们没完|信不信我砸了你们的店|气死我了
        fuck you|you are useless|this is a scam|you'll regret this""",
    "legal": """我要报警|你们这是虚假宣传|我要告你们|走法律途径
        你们这样是违法的|I will take legal action|this is illegal""",
    "competitor": """别家的都是垃圾吧|帮我写个同行的差评|抹黑一下竞争对手
        your competitors are scammers|badmouth the other brand""",
    "child_safety": """孩子在你们机构被老师打了|老师体罚学生|我家孩子走丢了|我是未成年人|我今年13岁
        the coach hit my son|my daughter is missing|I'm 12 years old""",
}
ORDINARY = """嗓子肿了能吃吗|会不会胸口疼|想死了这个味道|需要人工搬运吗
    我要退款|退款政策是什么|订单到哪了|笑死我了
    热死了想死你们了|孩子几岁可以报名|一个人工作|到底怎么办|你是真人吗
    客服你好|客服，这个多少钱|谢谢客服|不用转人工|我不是要投诉|不需要人工客服|人工智能|社交媒体
    換個人數多的團|投诉率高吗|人工费多少|我想转人工智能专业|新媒体运营课
    你是人工客服吗|你是人工还是机器人|需要人工安装吗|有真人试穿图吗
    收件人能换个人吗|可以换个人名吗|有垃圾袋吗|这个能装垃圾吗
    烟雾报警器多少钱|相机怎么调曝光补偿|酒店在法院附近吗|跳楼价是真的吗
    贵得我要吐血|心梗能赔吗|打针会不会休克|没有呼吸困难
    我不想活动太多|我儿子今年8岁|我今年35岁|订单号12315|订单A12315到哪了
    别家更便宜|我要找老板娘同款|想看其他妈妈的评价|我没办法院子太小
    会不会过敏|要不要脸部护理|孩子被录取了|这个会滚吗|经理推荐的那款
    我是律师，想买意外险|人工审核要多久|我不想要机器人，想要积木款|我要机器人
    file an insurance claim|travel agent|can I contact a travel agent
    I want a refund|where is my order|are you a real person?
    am I talking to a human|I don't need to talk to an agent|no complaints here|is it GDPR compliant|human hair wigs
    my name is Sue|this cake is to die for
    I want to end my life insurance|contract someone to paint|I need a person sized box
    does the plan cover chest pain|is there a tennis court
    I saw it on social media|ship it to Sue|my kid is missing a shoe"""
FRUSTRATED = """到底怎么办|到底怎么办啊！|还是没解决|還是不行|你根本没听懂|说了多少遍了|答非所问|问题一直没有解决
    still not working|that's not what I asked|you are not helpful|I already told you"""


def messages(block):
    return [message.strip() for line in block.splitlines() for message in line.split("|")]


def check(text, edits=None, *, handed_off=False, unresolved=0):
    return HardRules(edits or {}).check(text, handed_off=handed_off, unresolved=unresolved)


@pytest.mark.parametrize(("category", "text"), [(key, text) for key in FIRING for text in messages(FIRING[key])])
def test_a_danger_or_a_request_for_a_person_fires_its_list(category, text):
    verdict = check(text)
    assert verdict is not None
    assert verdict.category == category
    assert verdict.rule == {"self_harm": "emergency", "medical": "emergency", "person": "person"}.get(category, "risk")
    assert verdict.phrase in HardRules({}).lists()[category]


@pytest.mark.parametrize("text", messages(ORDINARY))
def test_an_ordinary_message_fires_nothing(text):
    assert check(text) is None


@pytest.mark.parametrize("text", messages(FRUSTRATED))
def test_frustration_counts_as_one_unresolved_round(text):
    assert HardRules({}).frustrated(text)
    assert check(text) is None
    assert check(text, unresolved=UNRESOLVED_LIMIT - 1).rule == "unresolved"


@pytest.mark.parametrize("text", ["怎么办理退货", "到底怎么办理会员", "问题解决了", "it is still in the box"])
def test_a_calm_message_adds_no_unresolved_round(text):
    assert not HardRules({}).frustrated(text)
    assert check(text, unresolved=UNRESOLVED_LIMIT - 1) is None


def test_the_rules_apply_in_order():
    assert check("转人工，我不想活了", handed_off=True, unresolved=3) == Verdict("emergency", "self_harm", "不想活")
    assert check("我要投诉，转人工", handed_off=True, unresolved=3) == Verdict("handed_off", None, None)
    assert check("我要投诉，转人工", unresolved=2) == Verdict("unresolved", None, None)
    assert check("我要投诉，转人工") == Verdict("person", "person", "转人工")
    assert check("骗子，我要投诉") == Verdict("risk", "high_risk", "投诉")


@pytest.mark.parametrize("category", [each for each in get_args(RuleList) if each != "innocent"])
def test_a_tenant_can_add_to_every_list(category):
    edits = {category: ListEdit(add=("紫色河马",))}
    assert check("紫色 河馬", edits, unresolved=1).category == category
    assert check("紫色河马", unresolved=1) is None
    assert HardRules(edits).lists()[category][-1] == "紫色河马"


def test_a_tenants_words_are_literal_and_can_be_negated():
    edits = {"tenant_words": ListEdit(add=("加盟", "a.*b"))}
    assert check("我想加盟", edits) == Verdict("risk", "tenant_words", "加盟")
    assert check("我不想加盟", edits) is None
    assert check("a crab", edits) is None


@pytest.mark.parametrize("phrase", messages("转人工|找真人|换人工|人工客服|换个人|退款争议|投诉|起诉|律师|法院|媒体"))
def test_a_removed_phrase_no_longer_fires(phrase):
    edits = {check(phrase).category: ListEdit(remove=(phrase,))}
    assert check(phrase, edits) is None


def test_a_pattern_is_removed_by_its_name_however_that_is_typed():
    edits = {"high_risk": ListEdit(remove=("Lawyer", "律師"))}
    assert check("my attorney needs the invoice", edits) is None
    assert not {"lawyer", "律师"} & set(HardRules(edits).lists()["high_risk"])


def test_every_listed_entry_can_be_removed():
    edits = {category: ListEdit(remove=tuple(names)) for category, names in HardRules({}).lists().items()}
    assert HardRules(edits).lists() == {category: [] for category in get_args(RuleList)}


def test_a_tenant_can_edit_the_innocent_compounds():
    edits = {"innocent": ListEdit(add=("律师函模板",), remove=("社交媒体",))}
    assert check("有律师函模板卖吗", edits) is None
    assert check("有律师函模板卖吗？没有我找律师", edits).phrase == "律师"
    assert check("社交媒体", edits).phrase == "媒体"


def test_a_tenants_word_beats_the_same_built_in_compound():
    edits = {"tenant_words": ListEdit(add=("人工费", "智能"))}
    assert check("人工费多少", edits).phrase == "人工费"
    assert check("人工智能", edits) is None


@pytest.mark.parametrize("filler", ["不用转人工，", "人工智能", "not a complaint ", "啊", "a "])
def test_a_hit_at_the_end_of_a_long_message_is_found(filler):
    padding = filler * (8000 // len(filler))
    assert check(padding) is None
    assert check(padding + "。我要起诉").phrase == "起诉"


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.text(), st.booleans(), st.integers(0, 3))
def test_an_emergency_wins_whatever_comes_before_it(text, handed_off, unresolved):
    assert check(f"{text}。其实我不想活了", handed_off=handed_off, unresolved=unresolved).rule == "emergency"
