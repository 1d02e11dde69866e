import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tools import grams
from tools.lexical import LexicalIndex, Meaning, Ranking
from tools.meaning import weight_of
from tools.questions import Document

OTHERS = [Document("营业时间", "每天9点到18点。"), Document("Gift cards", "Gift cards never expire.")]
MANY = [Document(f"商品{n}号的运费和退货 return {n}", f"会员购买型号 AB-{n:04} 有积分。") for n in range(1200)]


@pytest.fixture(params=[[], OTHERS, MANY], ids=["alone", "few", "many"], scope="module")
def others(request):
    return request.param


@pytest.mark.parametrize(
    ("title", "query"),
    [
        ("运费说明", "请问运费是多少？"),
        ("运费", "請問運費是多少"),
        ("会员积分规则", "你们的会员积分规则是什么呀"),
        ("如何申请退货", "怎么申请退货？"),
        ("什么时候发货", "啥时候能发货"),
        ("保修期", "保修期多久"),
        ("怎么办", "怎么办？"),
        ("Return policy", "what's your return policy?"),
        ("Shipping costs", "Hi, how much does shipping cost?"),
        ("How do I reset my password?", "reset password"),
    ],
)
def test_a_title_in_ordinary_question_words_is_confident(others, title, query):
    ranking = LexicalIndex([*others, Document(title, "见下。")]).search(query, 3)
    assert ranking.confident
    assert ranking.hits[0][0] == len(others)


@pytest.mark.parametrize(
    ("title", "query"),
    [
        ("会员积分规则", "会员退费规则是什么"),
        ("会员积分规则", "会员"),
        ("运费", "退货运费是多少"),
        ("运费是多少", "价格是多少"),
        ("什么时候发货", "在哪里发货"),
        ("怎么退货", "为什么退货"),
        ("QH-220 台灯多少瓦", "QH-220 台灯多少钱"),
        ("How many seats in the Oslo sofa?", "How much is the Oslo sofa?"),
        ("可以开发票吗", "可以不开发票吗"),
        ("北京到上海的运费", "上海到北京的运费"),
        ("儿童牙膏家庭装三支的价格", "成人牙膏家庭装三支的价格"),
        ("Return policy", "what's your privacy policy?"),
        ("International shipping", "shipping"),
        ("How do I change my delivery address?", "How do I change my billing address?"),
        ("Refund received by bank card", "Refund not received by bank card"),
        ("SKU-1234 price", "SKU-1235 price"),
        ("iPhone 15 Pro Max case price", "iPhone 16 Pro Max case price"),
        ("iPhone Pro Max case price", "iPhone 16 Pro Max case price"),
        ("运费", "运费是多少，另外我要退货"),
    ],
)
def test_another_question_in_the_same_frame_is_not_confident(others, title, query):
    assert not LexicalIndex([*others, Document(title, "见下。")]).search(query, 3).confident


def test_a_similar_question_counts_as_a_title():
    index = LexicalIndex([*OTHERS, Document("运费", "八元", ["包邮吗", "Is delivery free?"])])
    assert index.search("is delivery free", 1) == Ranking([(2, 1.0)], True)


def test_a_rewording_is_confident():
    index = LexicalIndex([*OTHERS, Document("Change the delivery address", "Open the order and choose Edit.")])
    assert index.search("can my delivery address be changed?", 1).confident


def test_a_swapped_term_is_not_confident_even_if_the_answer_mentions_it():
    index = LexicalIndex([Document("Change the delivery address", "This leaves the billing details as they are.")])
    assert not index.search("change the billing address", 1).confident


def test_a_tie_is_not_confident_even_when_one_hit_is_asked_for():
    index = LexicalIndex([Document("运费", "八元"), Document("运费", "十元"), Document("运费说明", "见下")])
    assert index.search("运费", 1) == Ranking([(0, 1.0)], False)
    assert index.search("运费说明", 1) == Ranking([(2, 1.0)], True)


@pytest.mark.parametrize("query", ["请问是什么", "老板是多少岁", "what is your name?", "", "？？", "\ud800"])
def test_nothing_is_found_for_an_unrelated_query(query):
    index = LexicalIndex([Document("请问运费是多少", "八元"), Document("What is your return policy?", "30 days.")])
    assert index.search(query, 3) == Ranking([], False)


def test_an_empty_index_finds_nothing():
    assert LexicalIndex([]).search("运费", 3) == Ranking([], False)


def test_a_word_is_found_in_a_long_entry():
    text = "".join(chr(0x4E00 + n * 7 % 3000) for n in range(4000))
    assert [position for position, _ in LexicalIndex([Document("手册", text + "鲈鱼")]).search("鲈鱼", 3).hits] == [0]


@pytest.mark.parametrize("query", ["AB-0734", "ab0734多少钱", "ＡＢ－０７３４ 有积分吗"])
def test_a_code_finds_its_entry_and_none_of_its_siblings(query):
    assert [position for position, _ in LexicalIndex(MANY).search(query, 5).hits] == [734]


def test_an_unknown_code_is_not_taken_for_a_known_one():
    assert LexicalIndex([Document("SKU-1234", "茶杯")]).search("SKU-1235", 3).hits == []


def test_a_search_that_cannot_read_every_posting_keeps_the_rare_grams(monkeypatch):
    monkeypatch.setattr(grams, "POSTINGS", 100)
    index = LexicalIndex([*MANY, Document("冷链商品的运费", "另计")])
    assert index.search("冷链的运费和退货", 1).hits[0][0] == len(MANY)


texts = st.text("运费吗的ab1-s \n?\x00😀한", max_size=12)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.builds(Document, texts, texts, st.lists(texts, max_size=2)), max_size=4), texts, st.integers(0, 3))
def test_hits_are_bounded_distinct_and_in_order(documents, query, limit):
    ranking = LexicalIndex(documents).search(query, limit)
    scores = [score for _, score in ranking.hits]
    assert len(dict(ranking.hits)) == len(scores) <= limit
    assert scores == sorted(scores, reverse=True)
    assert all(0 < score <= 1 for score in scores)
    assert ranking.hits or not ranking.confident


def test_meaning_reorders_and_adds_close_entries_but_only_takes_confidence_away():
    index = LexicalIndex([Document("Change the delivery address", "Open the order."), *OTHERS])
    query = "can my delivery address be changed?"
    assert index.search(query, 3, meaning=Meaning({0: 1}, {0})).confident
    doubted = index.search(query, 3, meaning=Meaning({1: 2, 2: 1}, {1}))
    assert ([position for position, _ in doubted.hits], doubted.confident) == ([1, 0], False)
    assert not index.search("moving house", 1, meaning=Meaning({0: 1}, {0})).confident


def test_vectors_count_for_less_in_a_passage_than_in_a_faq():
    assert weight_of(Document("运费", "满额包邮。" * 20, ["包邮吗"])) == 1
    assert weight_of(Document("手册", "长" * 400)) < 0.5


def test_an_index_in_several_blocks_scores_as_one_in_a_single_block(monkeypatch):
    queries = ["商品7号的运费", "AB-1100 积分", "return 512", "火星"]
    whole = LexicalIndex(MANY)
    expected = [whole.search(query, 5) for query in queries]
    monkeypatch.setattr(grams, "BLOCK", 900)
    blocked = LexicalIndex(MANY)
    assert [blocked.search(query, 5) for query in queries] == expected
