slug: support
name: 客服台 Support desk
description: Looks up orders, files refund requests and answers from the knowledge base.
default_worker: knowledge
workers:
  - name: knowledge
    duty: Questions about products, prices, policies and how things work, and greetings.
    tools: [search_knowledge]
  - name: order
    duty: The status, shipment or delivery of the customer's own orders.
    tools: [lookup_order]
    keywords: [订单, 单号, 查单, 我的快递, 查快递, 快递到, 物流, 包裹, 到哪了, 到哪儿了, 到哪里了, 发货了, 发货没,
               没发货, 不发货, 什么时候发货, 什么时候到, 没收到, 还没到, my order, my orders, order status, order number,
               the order, track, tracking, my package, my parcel, my shipment, my delivery, shipped]
  - name: refund
    duty: Requests to get a refund, or to return, exchange or cancel a purchase.
    tools: [create_ticket]
    keywords: [退款, 退货, 退钱, 退费, 换货, 退掉, 退了, 想退, 要退, 取消订单, 退单, refund, refunded, money back,
               return it, return this, return my, return the, exchange it, exchange this, exchange my, cancel my order,
               cancel order, cancel the order]
