# Made-up chats that fill the demo's charts, lists and inbox. `weight` is how often a story is drawn.
contact: 示例客户 Sample {n}
seller: 示例销售 Sample {n}
tag: 示例 Sample
product: 示例线路 Sample tour
reason: 示例：超期退货 Sample of a late return
channels: [wechat_kf, wechat_kf, wechat_kf, wechat_oa, wechat_oa, web, web, wecom, whatsapp]
stories:
  - weight: 6
    rounds:
      - {ask: （示例）运费多少？, reply: 单笔订单满 99 元包邮，不满 99 元收取运费 8 元。, entry: 运费说明}
      - {ask: 好的，谢谢, reply: 不客气，还有问题随时找我。}
  - weight: 4
    rounds:
      - {ask: （示例）可以开发票吗？, reply: 订单签收后可以开具电子发票，请提供抬头和税号。, entry: 发票}
  - weight: 3
    rounds:
      - {ask: "(Sample) How much is shipping?", reply: Shipping is free on orders of 99 yuan or more., entry: Shipping fees}
      - {ask: "Can I send it back?", reply: You can ask to return it within 7 days of delivery., entry: Return policy}
      - {ask: Thanks!, reply: You're welcome.}
  - weight: 1
    rounds:
      - {ask: （示例）可以带宠物吗？, reply: 抱歉，这个我还不清楚。, outcome: unresolved}
  - weight: 3
    rounds:
      - {ask: （示例）怎么退货？, reply: 签收后 7 天内，商品完好可以申请退货。, entry: 退货政策}
      - {ask: 已经过了 8 天，还能退吗？, reply: 好的，已为您转接同事，请稍等。, outcome: handoff}
    staff: 您好，我来帮您看看这笔订单。
  - weight: 4
    assistant: travel
    rounds:
      - {ask: （示例）想出去玩, reply: 您打算什么时候出发？}
  - weight: 4
    assistant: travel
    rounds:
      - {ask: （示例）下个月想出去玩, reply: 好的，一共几位？}
      - {ask: 两个人，每人五千以内, reply: 为您推荐示例线路，要订吗？, stage: propose}
  - weight: 2
    assistant: travel
    rounds:
      - {ask: （示例）下个月想出去玩, reply: 好的，一共几位？}
      - {ask: 两个人，每人五千以内, reply: 为您推荐示例线路，要订吗？, stage: propose}
      - {ask: 就订这个, reply: 示例线路，两位成人。确认下单吗？, stage: close}
      - {ask: 确认, reply: 已下单，请在一天内付款。, stage: close}
    orders: [unpaid, expired]
  - weight: 4
    assistant: travel
    rounds:
      - {ask: （示例）下个月想出去玩, reply: 好的，一共几位？}
      - {ask: 两个人，每人五千以内, reply: 为您推荐示例线路，要订吗？, stage: propose}
      - {ask: 就订这个, reply: 示例线路，两位成人。确认下单吗？, stage: close}
      - {ask: 确认, reply: 已下单，请在一天内付款。, stage: close}
      - {ask: 已经付了, reply: 款项已收到，祝您旅途愉快。, stage: serve}
    orders: [paid, shipped, delivered]
