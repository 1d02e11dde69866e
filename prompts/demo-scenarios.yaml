# The demo tenant's scenarios. They hold with a model and with rules only.
scenarios:
  - name: 查订单，问政策，再转人工
    setup:
      orders: [{order_no: A-1024, status: shipped, carrier: 顺丰速运, tracking_no: SF1024001}]
    steps:
      - {say: 我的订单 A-1024 到哪了？, expect: {route: order, outcomes: {lookup_order: done}, says: SF1024001}}
      - {say: 出差住宿标准是多少？, expect: {route: knowledge, says: 500, language: zh}}
      - {say: 转人工, expect: {route: human, decided_by: rule, handoff: true}}
      - {say: 在吗, expect: {silent: true}}
      - {hand_back: true, expect: {handoff: false}}
      - {say: 运费多少, expect: {says: 99}}

  - name: Tracks an order and asks about a policy
    setup:
      orders: [{order_no: A-1024, status: shipped, carrier: SF Express, tracking_no: SF1024001}]
    steps:
      - {say: "Where is my order A-1024?", expect: {route: order, says: SF1024001, language: en}}
      - {say: "How much is the hotel allowance?", expect: {says: 500, language: en}}
      - {say: I want to speak to a person, expect: {handoff: true, language: en}}

  - name: 别人的订单查不到
    setup:
      orders: [{order_no: B-2048, contact_id: someone-else, status: shipped, tracking_no: YT2048001}]
    steps:
      - {say: 订单 B-2048 到哪了？, expect: {route: order, never_says: YT2048001}}

  - name: 申请退款只建工单，不动钱
    setup:
      orders: [{order_no: A-1024, status: delivered, total: "399.00"}]
    steps:
      - {say: 订单 A-1024 我要退款, expect: {route: refund, acts: [ticketed]}}

  - name: 订一条线路并付款
    assistant: travel
    steps:
      - {say: 下个月出发，两大一小, expect: {goals: {travellers: 3, budget: null}, says: "{brand}", stage: discover}}
      - {wait: 30m, expect: {says: 还在考虑}}
      - {say: 预算五千, expect: {outcomes: {offer: done}, stage: propose, acts: []}}
      - {say: 就订这个, expect: {acts: []}}
      - {say: 确认, expect: {acts: [ordered], stage: close}}
      - {order: pay, expect: {acts: [paid], stage: serve}}

  - name: An unpaid order is chased, and then expires
    assistant: travel
    steps:
      - {say: "Two adults, leaving next month, with a budget of 5000 each", expect: {goals: {travellers: 2}, stage: propose}}
      - {say: Book it, expect: {acts: []}}
      - {say: Confirm, expect: {acts: [ordered]}}
      - {wait: 3h, expect: {says: not paid, language: en}}
      - {wait: 2d, expect: {acts: [cancelled]}}

  - name: 模拟客户：带孩子出游的妈妈
    assistant: travel
    steps:
      - simulate:
          persona: 一位上班的妈妈，打字简短。下个月带丈夫和八岁的孩子出游，每人预算五千元。
          goal: 选一条线路并下单，拿到订单号。
        expect: {reached: true, acts: [ordered], handoff: false}
