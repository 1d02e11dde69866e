# The demo tenant. Its orders, tours and policies are made up.
slug: demo
name: 龙虾商城
orders:
  - order_no: A-1024
    contact_id: demo
    phone: "13800005678"
    status: shipped
    items: [{name: 机械键盘}]
    total: "399.00"
    carrier: 顺丰速运
    tracking_no: SF1024001
knowledge:
  - title: 出差住宿标准
    text: 出差住宿标准为每晚 500 元，凭发票报销。
    similar: [出差住酒店能报销多少]
  - title: 运费说明
    text: 单笔订单满 99 元包邮，不满 99 元收取运费 8 元。
    similar: [运费多少, 包邮吗, 邮费怎么算]
  - title: 退货政策
    text: 签收后 7 天内，商品完好可以申请退货。审核通过后，款项在 3 个工作日内原路退回。
    similar: [退款政策, 怎么退货, 退款多久到账]
  - title: 发票
    text: 订单签收后可以开具电子发票，请提供抬头和税号。
    similar: [怎么开发票, 可以开发票吗]
  - title: 付款方式
    text: 下单后请回复“转人工”，同事会告诉您怎么付款，到账后我会通知您。
    similar: [怎么付款, 付款链接, 怎么支付, 在哪里付款]
  - title: How to pay
    text: Once you have ordered, ask to speak to a person and a colleague will tell you how to pay. I'll let you know when the money has arrived.
    similar: [How do I pay, Payment link]
  - title: Hotel allowance on business trips
    text: The hotel allowance on business trips is 500 yuan a night, reimbursed against an invoice.
    similar: [How much is the hotel allowance]
  - title: Shipping fees
    text: Shipping is free on orders of 99 yuan or more, and costs 8 yuan otherwise.
    similar: [How much is shipping, Is shipping free]
  - title: Return policy
    text: You can ask to return an undamaged item within 7 days of delivery. Once that is approved, the money goes back the way it came within 3 working days.
    similar: [Refund policy, How long does a refund take]
max_discount_percent: 5
# Each leaves every Saturday for two years from the day on which the demo is made.
tours:
  - sku: guilin
    name: 桂林山水四日游
    description: 漓江游船、阳朔西街和龙脊梯田。Guilin and the Li River in four days.
    prices: {adult: "2680", child: "1580"}
  - sku: yunnan
    name: 云南昆大丽六日游
    description: 昆明、大理洱海和丽江古城。Kunming, Dali and Lijiang in six days.
    prices: {adult: "3999", child: "2499.50"}
  - sku: sanya
    name: 三亚海岛五日游
    description: 亚龙湾海景酒店和蜈支洲岛，适合亲子。Five days on the beaches of Sanya, good for families.
    prices: {adult: "5980", child: "3280"}
