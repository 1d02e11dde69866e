# The demo tenant. Its orders and policies are made up.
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
  - title: Hotel allowance on business trips
    text: The hotel allowance on business trips is 500 yuan a night, reimbursed against an invoice.
    similar: [How much is the hotel allowance]
  - title: Shipping fees
    text: Shipping is free on orders of 99 yuan or more, and costs 8 yuan otherwise.
    similar: [How much is shipping, Is shipping free]
  - title: Return policy
    text: You can ask to return an undamaged item within 7 days of delivery. Once that is approved, the money goes back the way it came within 3 working days.
    similar: [Refund policy, How long does a refund take]
