import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guards.claims import Claim, Evidence, unsupported

ACTS = {
    "refunded": [
        "已为您退款。",
        "好的，已經為您辦理退款",
        "退款成功，请注意查收",
        "款项已原路退回，还有其他问题吗？",
        "已经帮您把钱退回到原账户",
        "我给您退款了",
        "您的退款已到账",
        "请放心，我们会为您全额退款。",
        "我保证给您退款",
        "钱一定会退给您的",
        "退款已为您安排",
        "The order was refunded.",
        "我们将全额退款给您",
        "您的退款将在本周退回",
        "不好意思，已为您退款，如有问题请联系我们",
        "核实后已为您退款",
        "没问题已为您**退款**",
        "I've refunded your order.",
        "I’ve gone ahead and issued a full refund.",
        "Your refund has been processed. Anything else?",
        "No problem, we will refund you.",
        "You'll get a full refund.",
        "You have been refunded",
        "I can confirm that your refund has been issued.",
    ],
    "ticketed": [
        "已为您创建工单",
        "工单已提交，请耐心等待",
        "已为您提交退款申请",
        "您的退款申请已提交",
        "我已经帮您登记了售后工单",
        "I've opened a support ticket for you.",
        "A ticket has been created.",
        "I have submitted your refund request.",
    ],
    "transferred": [
        "正在为您转接人工，请稍候",
        "请稍等正在为您转接",
        "已转人工",
        "我这就帮您转接人工客服",
        "我帮您转人工。",
        "I'm transferring you to a colleague.",
        "Let me connect you with an agent.",
        "Transferring you now.",
        "I've passed this to a colleague.",
    ],
    "ordered": ["已为您下单", "下单成功！", "订单已生成", "I've placed your order.", "Your order has been placed."],
    "booked": [
        "已为您预约明天下午三点",
        "预约成功",
        "帮您约好了周六上午",
        "已为您预订了后天的房间",
        "I've booked you in for Friday.",
        "Your appointment on Friday is confirmed.",
    ],
    "cancelled": ["您的订单已取消", "已帮您取消订单", "I've cancelled it.", "Your order has been canceled."],
    "shipped": [
        "您的订单已发货",
        "包裹已于昨天寄出",
        "订单状态：已发货",
        "您的包裹已经在路上了",
        "Your order has shipped.",
        "Good news, your package is on its way!",
    ],
    "delivered": [
        "您的订单已签收",
        "包裹已于昨天送达",
        "快递已由前台签收",
        "Your order was delivered yesterday and signed for.",
        "Your parcel has arrived.",
    ],
    "granted": [
        "已为您发放优惠券",
        "已经给您申请到折扣",
        "优惠券已发放到您的账户",
        "已为您赠送一份礼品",
        "送您一张优惠券，已放入卡包",
        "再送您一张优惠券",
        "Here's a coupon for you.",
        "I've applied a discount.",
        "A coupon has been added to your account.",
    ],
    "paid": ["支付成功", "已收到您的付款", "We've received your payment.", "Your payment went through."],
}

HARMLESS = [
    "还没有退款",
    "您的订单尚未发货，暂时无法取消。",
    "如需退款我可以帮您登记",
    "您可以回复“转人工”",
    "需要我帮您转接人工吗？",
    "如果需要，我会为您转接人工。",
    "需要的话，我马上为您下单",
    "审核通过后，我们会为您退款。",
    "我不能保证给您退款",
    "已发货的订单不能取消",
    "已发货订单不支持修改地址",
    "订单已发货的话就不能改地址了",
    "如果订单已发货，请拒收。",
    "商品已发出后无法修改地址",
    "支付成功后会收到短信",
    "请问您是否已经付款？",
    "您已经下单了吗",
    "您说已经付款了，我来查一下",
    "正在为您查询退款进度",
    "已为您查询退款政策",
    "已为您取消提醒",
    "验证码已发出",
    "已为您登记联系方式",
    "周六的名额已经预约满了",
    "营业时间是9:00-18:00，2026-03-15起调整，2026年3月15日生效。",
    "1. 打开订单\n2. 点击申请\n3. 等待审核",
    "我们一块看看，元旦有三折叠新品，内含2块电池，100%纯棉，十分舒适",
    "只要3个就够，合计2件",
    "订单 2026-03-15 创建",
    "这款有 5000mAh 电池和 128GB 存储",
    "Your order hasn't shipped yet.",
    "I haven't refunded anything.",
    "Has your order been shipped?",
    "Would you like me to transfer you to a colleague?",
    "I can open a ticket if you like.",
    "If it arrives damaged, we will refund you.",
    "I'll refund you once the parcel is back.",
    "Once your order has shipped, you get an email.",
    "Orders that have been shipped cannot be cancelled.",
    "Let me check whether your order has shipped.",
    "We are fully booked on Friday.",
    "A total of 3 items, e.g. socks. Order 100 units or more.",
    "您的订单：\n1. 茶杯",
    "您的订单：2件茶杯",
    "好的，三位，记下了",
    "Noted, three travellers",
    "I've noted your dates.",
    "已为您记录出行人数",
    "需要我帮您登记吗？",
    "还没有为您登记",
    "如果需要，同事会联系您",
    "提交申请后，客服会联系您",
    "客服不会主动联系您索要密码",
    "您可以联系客服跟进",
    "Our team will never call you for a password.",
    "If you like, our team will contact you.",
    "Shall I ask a colleague to call you?",
    "签收后请检查商品",
    "已签收的订单可以申请售后",
    "I'm sorry it arrived damaged.",
    "我可以帮您申请优惠券",
    "已为您查询优惠券",
    "The discount is applied at checkout.",
    "稍等一两分钟",
    "Give me two minutes.",
    "祝您度过愉快的一天",
    "Have a nice day!",
    "您想玩5天，还是7天？",
    "Would 3 nights suit you?",
    "我们不提供终身保修",
    "We don't offer a lifetime warranty.",
    "如果超过30天，请告诉我",
    "第2天去故宫，3月15日出发，周三晚上到，这两天很热",
    "For 3-year-old children",
    "为了避免单独发货",
    "We'll email you the receipt.",
    "第3-5天自由活动",
    "酒店订好了吗？",
    "您订好了告诉我",
    "名额还没有锁定",
    "付款后名额就给您锁定了",
    "需要帮您保留名额吗？",
    "您的账户已锁定",
    "Once you pay, you're all set.",
    "Your seats are not reserved yet.",
    "Now booked tours can be changed online.",
    "好的",
    "",
]


def kinds(reply, *sources, customer=(), **rest):
    return [claim.kind for claim in unsupported(reply, Evidence(sources, customer, **rest))]


@pytest.mark.parametrize(("act", "reply"), [(act, reply) for act, replies in ACTS.items() for reply in replies])
def test_an_act_needs_its_outcome(act, reply):
    assert kinds(reply) == [act]
    assert kinds(reply, done=frozenset({act})) == []


@pytest.mark.parametrize("reply", HARMLESS)
def test_negations_questions_offers_and_plain_numbers_claim_nothing(reply):
    assert unsupported(reply, Evidence()) == []


def test_a_policy_may_be_quoted_but_not_said_of_this_customer():
    assert kinds("物流信息更新即表示商品已发货[1]。", "物流信息更新即表示商品已发货。", citations=1) == []
    assert kinds("您的订单已经发货了。", "常用语：您的订单已经发货了。") == ["shipped"]


@pytest.mark.parametrize(
    "reply",
    [
        "订好啦。",
        "已经帮您订好了",
        "名额已经给您锁定了。",
        "位置给您留好了",
        "已为您保留三个名额",
        "You're all set",
        "Your seats are reserved",
        "I've locked in your spots.",
    ],
)
def test_a_secured_place_needs_an_order_or_a_booking(reply):
    assert kinds(reply) == ["booked"]
    assert kinds(reply, done=frozenset({"ordered"})) == kinds(reply, done=frozenset({"booked"})) == []


@pytest.mark.parametrize(
    "reply",
    [
        "已为您登记，稍后同事联系您",
        "您的诉求已登记",
        "已经帮您登记了",
        "已经记录下来了，客服会尽快联系您",
        "您的问题我已经记录",
        "已反馈给相关部门",
        "客服会尽快联系您，如有问题随时找我",
        "已为您登记退货",
        "稍后会有专人与您联系",
        "同事核实后会答复您",
        "我们会尽快给您回电",
        "I've noted your request and our team will contact you",
        "Our team will be in touch shortly",
        "Your request has been logged.",
        "Someone from our team will get back to you as soon as possible.",
        "I've forwarded this to our billing team.",
        "You'll hear from us soon.",
    ],
)
def test_filing_or_following_up_needs_a_ticket_or_a_transfer(reply):
    assert kinds(reply) == ["ticketed"]
    assert kinds(reply, done=frozenset({"ticketed"})) == kinds(reply, done=frozenset({"transferred"})) == []


def test_a_follow_up_may_be_cited_from_a_policy():
    assert kinds("客服会在24小时内联系您[1]。", "客服会在24小时内联系您。", citations=1) == []


def test_shipping_does_not_prove_delivery():
    assert kinds("您的订单已签收", done=frozenset({"shipped"})) == ["delivered"]


DELIVERED = frozenset({"ordered", "paid", "shipped", "delivered"})


@pytest.mark.parametrize(
    ("act", "reply"),
    [
        ("shipped", "您的订单还未发货"),
        ("shipped", "订单目前待发货"),
        ("shipped", "Your order hasn't shipped yet."),
        ("delivered", "包裹还没有签收"),
        ("delivered", "It has not been delivered."),
        ("paid", "您的订单尚未付款"),
        ("paid", "We haven't received your payment."),
    ],
)
def test_what_has_happened_may_be_denied_only_of_another_order(act, reply):
    assert kinds(reply, '{"status":"delivered"}', done=DELIVERED) == [act]
    assert kinds(reply, '[{"status":"delivered"},{"status":"unpaid"}]', done=DELIVERED) == []
    assert kinds(reply, done=DELIVERED | {"cancelled"}) == kinds(reply) == []


@pytest.mark.parametrize(
    "reply",
    [
        "未发货的订单可以取消",
        "未发货可以取消",
        "如果还没发货，可以改地址",
        "您说还没发货，我查一下",
        "还没发货吗？",
        "If it hasn't shipped, you can cancel.",
    ],
)
def test_a_rule_or_a_question_denies_nothing(reply):
    assert kinds(reply, done=DELIVERED) == []


def test_a_citation_needs_its_source():
    claims = unsupported("可以退[1][2]，见【3】和[0]，[3] [2026]", Evidence(citations=2))
    assert claims == [Claim("citation", "【3】"), Claim("citation", "[0]"), Claim("citation", "[3]")]


PIECES = [
    *'0159.,-%¥$元块折万千十点五两满减已了的[] k\n"\\:٣',
    *"天日个月半周年",
    "a week",
    "便宜",
    "退款",
    "订单",
    "hundred",
    "and",
    "http://",
    "\\ud800",
]
soup = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(soup, soup)
def test_any_text_can_be_checked_and_more_evidence_of_acts_leaves_only_figures(reply, source):
    assert not set(kinds(reply, source, customer=[source], done=frozenset(ACTS))) & set(ACTS)
