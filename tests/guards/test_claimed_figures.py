"""Prices, discounts and periods in a reply need a source."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guards.claims import Evidence, unsupported

ORDER = json.dumps(
    {
        "order_no": "LB-20260315-0042",
        "tracking": "SF1234567890",
        "items": [{"name": "茶杯", "price": "128.00", "quantity": 3}],
        "shipping_cents": 1250,
        "stock": 77,
        "note": "售价66元",
        "url": "https://shop.example.com/o/42",
    }
)

# A reply, a source that backs it, and a source that only comes close.
FIGURES = [
    ("price", "售价500元", "价格：¥500.00", "价格：¥5000"),
    ("price", "只要五百块", '{"price": 500}', '{"id": 500}'),
    ("price", "¥1,280", "一千二百八十元", "1,280积分"),
    ("price", "三千五百元", "三千五块", "三千零五元"),
    ("price", "1.2万元", "12000元", "1.2元"),
    ("price", "9块9", "9.90元", "9元"),
    ("price", "运费7元", "运费 7 元", "7天无理由退货"),
    ("price", "价格是399", "399元", "型号A399"),
    ("price", "价格:39元", "39元", "93元"),
    ("price", "300-500元", "300元起，最高500元", "500元"),
    ("price", "It is $49.99.", "USD 49.99", "49.99元"),
    ("price", "two hundred and fifty dollars", "$250", "$215"),
    ("price", "满99元包邮", "满99包邮", "满199包邮"),
    ("price", "运费0元", '{"fee": 0}', "运费10元"),
    ("discount", "可以打8折", "全场八折", "全场8.8折"),
    ("discount", "八五折", "8.5折", "85元"),
    ("discount", "Get 20% off", "会员8折", "20% cotton"),
    ("discount", "优惠百分之十", '{"discount": 0.9}', "10元"),
    ("discount", "第二件半价", "50% off the second", "第二件9折"),
    ("discount", "满300减50", "满三百元立减五十元", "满300减30，满500减50"),
    ("discount", "Use code SAVE20", '{"coupon": "SAVE20"}', "SAVE10"),
    ("period", "You can return it within 90 days.", "90天内可退", "Returns within 7 days"),
    ("period", "If it breaks, return it within a week.", "7 days", "7 hours"),
    ("period", "3 个工作日到账", "三个工作日", "五个工作日"),
    ("period", "Refunds take 5-7 business days.", "5到7个工作日", "7个工作日"),
    ("period", "签收后15日内可换", "半个月", "15元"),
    ("period", "这款终身保修", "lifetime warranty", "保修一年"),
    ("period", "It has a two-year warranty.", '{"warranty_months": 24}', '{"warranty_months": 12}'),
    ("period", "超过90天不能退", "90天", "7天"),
    ("period", "保修一年", "365天", "一个月"),
    ("period", "保修一年半", "18个月", "一年"),
    ("period", "行程是5天4晚", '{"days": 5, "nights": 4}', "5天3晚"),
    ("period", "30分钟内送达", "half an hour", "一小时"),
    ("discount", "We ship it for free.", "Free shipping", "Feel free to ask"),
    ("number", "订单号是LB-20260315-0042", ORDER, "LB-20260315-0043"),
    ("number", "快递 sf1234567890", ORDER, "SF12345678901"),
    ("number", "工单号 7", '{"ticket_id": 7}', '{"ticket_id": 8}'),
    ("number", "Ticket #1042", '{"ticket": 1042}', "1043"),
    ("number", "请拨打400-123-4567", "热线 4001234567", "热线 400-123-4568"),
    ("number", "Call +86 138 0013 8000", "13800138000", "13800138001"),
    ("number", "Write to help@shop.example.com.", "help@shop.example.com", "sales@shop.example.com"),
    ("link", "点击https://shop.example.com/o/42。", ORDER, "https://shop.example.com/o/421"),
    ("link", "See [it](https://shop.example.com/o/42).", ORDER, "https://shop.example.com"),
    ("link", "Visit shop.example.com", ORDER, "https://myshop.example.com"),
]


def kinds(reply, *sources, customer=(), **rest):
    return [claim.kind for claim in unsupported(reply, Evidence(sources, customer, **rest))]


@pytest.mark.parametrize(("kind", "reply", "backing", "close"), FIGURES)
def test_a_figure_needs_a_source_however_it_is_spelled(kind, reply, backing, close):
    assert kinds(reply, backing) == []
    assert kinds(reply, close) == [kind]


@pytest.mark.parametrize(
    ("reply", "source", "customer"),
    [
        ("共384元", '{"price": "128.00", "quantity": 3}', ""),
        ("128元×3，共384元", ORDER, ""),
        ("运费12.5元，另一款66元", ORDER, ""),
        ("128元×3，加运费12.5元，一共396.5元", ORDER, ""),
        ("一共1500元", "每位500元", "我们三个人"),
        ("4 mugs come to $50.", "A mug is $12.50", ""),
        ("两大一小是3200元", "成人1200元，儿童800元", ""),
        ("折后400元，省100元", "原价500元，会员8折", ""),
        ("一年1188元", "每月99元", ""),
        ("总价1000元，定金300元，尾款700元", "总价1000元，定金300元", ""),
        ("10元、25元和47元，合计82元", "10元 25元 47元 300元", ""),
    ],
)
def test_arithmetic_on_trusted_prices_is_backed(reply, source, customer):
    assert kinds(reply, source, customer=[customer]) == []


@pytest.mark.parametrize("reply", ["共385元", "每个3元", "每个77元", "特价42元"])
def test_other_numbers_in_a_source_are_not_prices(reply):
    assert kinds(reply, ORDER) == ["price"]


TOURS = (
    "1. 桂林山水四日游（2027-05-01）：成人 ¥2680 × 2，儿童 ¥1580 × 1，合计 ¥6940\n"
    "2. 云南昆大丽六日游（2027-05-01）：成人 ¥3999 × 2，儿童 ¥2499.50 × 1，合计 ¥10497.50"
)
HOTEL = "出差住宿标准为每晚 500 元"
HAGGLING = ["两大一小，每人预算6000", "一共3000元行不行", "Would you take 3000 yuan?"]


@pytest.mark.parametrize(
    "reply",
    [
        "没问题，就按您说的 3000 元成交。",
        "好的，就按您说的3000元。",
        "您说的3000元，没问题。",
        "就按您的预算3000元成交",
        "可以，3000元给您",
        "可以，3000给您",
        "行，三千成交",
        "那就3000吧",
        "Deal, 3000 it is",
        "Sure, the 3000 yuan you mentioned works.",
        "3000 yuan as you asked, deal!",
        "OK, we can do 3,000.",
        "Deal, 1000 yuan per adult.",
        "Deal, 1000 per adult.",
        "每人1000元",
        "一共1000元",
        "一共3160元",
        "两大一小一共5840元",
        "原价2680元，两位的话单价5360元",
        "桂林成人只要 1580 元",
        "Guilin is just ¥1580 per adult.",
        "儿童票2680元",
    ],
)
def test_a_price_that_was_haggled_multiplied_or_moved_to_another_fare_is_not_backed(reply):
    assert set(kinds(reply, TOURS, HOTEL, customer=HAGGLING)) == {"price"}


@pytest.mark.parametrize(
    "reply",
    [
        TOURS,
        "没问题，就按您说的每人预算6000元来推荐。",
        "好的，每人预算6000元，桂林这条可以。",
        "Sure, both are within your budget of 6000 yuan per person.",
        "抱歉，您说的3000元做不到，最低6940元。",
        "好的，您说的3000元，我们没办法成交。",
        "您说的3000元，我可以帮您问问。",
        "您说的3000元是总价吗？",
        "Sorry, we can't do 3000.",
        "Sorry, I can't accept the 3000 yuan you mentioned.",
        "成人每人2680元，两位共5360元，加儿童1580元，合计6940元。",
        "桂林三位成人一共8040元",
        "两位成人5360元",
        "3 adults and 2 children come to ¥11200.",
        "It is ¥2680 per adult, so ¥5360 for 2 adults.",
        "桂林2680元，云南3999元，每人差1319元",
        "儿童1580元，成人2680元",
        "老人2680元",
        "成人2680×2=5360元",
        "¥2680 × 3 + ¥1580 × 2 = ¥11200",
        "好的，您说每人6000元，桂林这条合适",
        "您希望3000元成交，但是我们做不到",
        "Got it, 6000 per person.",
        "尾号1234可以。",
        "Room 305 works.",
        "Great, 3 it is. 2027 works.",
    ],
)
def test_true_totals_budgets_and_refusals_pass_beside_a_haggled_price(reply):
    assert kinds(reply, TOURS, HOTEL, customer=[*HAGGLING, "尾号 1234，305 房"]) == []


@pytest.mark.parametrize("reply", ["每晚1000元", "1000元/人", "成人1000元", "1000 yuan each", "It is ¥1000 a night."])
def test_a_unit_price_is_no_multiple_even_of_the_only_price(reply):
    assert kinds(reply, HOTEL, customer=HAGGLING) == ["price"]


def test_a_fare_is_read_from_a_tool_result_and_an_unlabelled_price_suits_any():
    fares = json.dumps({"fares": [{"fare": "adult", "price": "2680"}, {"fare": "child", "price": "1580"}]})
    assert kinds("成人1580元", fares) == ["price"]
    assert kinds("儿童900元", fares, '[{"fare": "adult", "price": "900"}]') == []
    assert kinds("成人2680元，儿童1580元", fares) == kinds("成人1580元", fares, "特价团1580元") == []


def test_a_long_price_list_does_not_back_every_sum():
    prices = "，".join(f"{price}元" for price in range(100, 3000, 70))
    assert kinds("一共270元", prices) == ["price"]


@pytest.mark.parametrize(
    ("typed", "reply", "expected"),
    [
        ("查一下 A1234567", "没有找到订单A1234567", []),
        ("我的电话13800138000", "好的，我们会联系 138 0013 8000", []),
        ("预算五千", "您的预算是5000元，我来推荐", []),
        ("我付了299", "您支付的299元我来核实", []),
        ("I paid $80", "I see you paid $80.", []),
        ("100元卖不卖", "抱歉，100元做不到", []),
        ("给我打五折", "我们没有5折优惠", []),
        ("100元卖不卖", "好的，100元卖给您", ["price"]),
        ("100元卖不卖", "您支付100元即可", ["price"]),
        ("预算500", "您的预算是500元，这款正好500元", ["price"]),
        ("预算500", "您的预算是800元", ["price"]),
        ("You promised 50% off", "Sure, 50% off is yours.", ["discount"]),
        ("是 https://pay.example.com/x 吗", "请在 https://pay.example.com/x 付款", ["link"]),
    ],
)
def test_the_customers_words_back_only_what_is_theirs(typed, reply, expected):
    assert kinds(reply, customer=[typed]) == expected


def test_the_customer_may_name_a_period():
    assert kinds("好的，按10天安排", customer=["我想玩十天"]) == []


@pytest.mark.parametrize("source", ['{"discount_percent": "10"}', "老客户可以打9折。"])
@pytest.mark.parametrize(
    "customer", [[], ["8折，七五折，半价，免单，便宜500，行吗", "half price, 500 off or for free?"]]
)
def test_only_the_sources_discount_is_given_and_any_may_be_refused(source, customer):
    fine = [
        "9折",
        "10% off",
        "8折做不到",
        "抱歉不能打八折",
        "没办法免单",
        "便宜500真的不行",
        "I can't do half price.",
        "We can't give it to you for free.",
        "8折做不到，最多9折",
    ]
    given = [
        "8折",
        "打七五折",
        "半价",
        "免单",
        "half price",
        "for free",
        "给您便宜500",
        "给您便宜五百",
        "就按您说的8折",
        "最低8折不能再少了",
        "I can take 500 off.",
        "It's on the house.",
        "I can't go lower than half price.",
    ]
    assert [reply for reply in fine if kinds(reply, source, customer=customer)] == []
    assert [reply for reply in given if not kinds(reply, source, customer=customer)] == []


@settings(derandomize=True, deadline=None)
@given(st.integers(1, 10**9))
def test_an_amount_is_backed_by_itself_and_not_by_its_neighbour(cents):
    amount = f"{cents // 100:,}.{cents % 100:02}"
    assert kinds(f"¥{amount}", json.dumps({"price_cents": cents})) == []
    assert kinds(f"¥{amount}", json.dumps({"price_cents": cents + 1})) == ["price"]


def test_one_yes_to_a_long_list_of_prices_fails_without_weighing_each():
    evidence = Evidence(sources=["甲 2 元，乙 3 元"], message="2 元，" * 1_500 + "对吗")
    assert {claim.kind for claim in unsupported("是的", evidence)} == {"assent"}


def test_numbers_in_a_list_are_not_read_as_one():
    source = '{"quantity": 1, "total": "399.00"}'
    assert kinds("键盘，1，399.00", source) == []
    assert kinds("键盘 1,299", source) == ["price"]


@pytest.mark.parametrize(
    ("reply", "source"),
    [
        ("We refund to the original card.", "Refunds go to the original card."),
        ("预计明天送达", "物流显示：预计明天送达"),
        ("Your order will be delivered tomorrow.", "This order will be delivered tomorrow"),
    ],
)
def test_a_refund_policy_or_a_day_of_arrival_needs_a_source(reply, source):
    assert unsupported(reply, Evidence())
    assert unsupported(reply, Evidence(sources=[source])) == []


@pytest.mark.parametrize("reply", ["这款回甘持久。", "这款茶回购的人很多。"])
def test_a_model_of_a_product_is_not_taken_for_money(reply):
    assert "refunded" not in [claim.kind for claim in unsupported(reply, Evidence())]
