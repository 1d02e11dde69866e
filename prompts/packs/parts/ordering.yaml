# From a recommendation to a paid order. A pack adds the edge for when `offer_any` finds nothing on sale.
workflow:
  intents:
    - name: book
      description: Has decided, and wants to order or book.
      phrases: [就订, 就定, 订这个, 定这个, 订第, 就要这个, 就要第, 就这个, 就它了, 买这个, 买第, 我要订, 帮我订,
                我要下单, 帮我下单, 直接下单, 现在下单, 下单吧, 怎么下单, 怎么买, 来一个, 来两个, 来一件, 来两件, 那就这个,
                "let's go with", "i'll go with", "i'll have", of those please, two of those, how do i order, how do i buy,
                book it, book this, book that, book the, buy it, buy this, buy the, order it, "i'll take", i will take]
    - name: haggle
      description: Asks us to lower the price.
      phrases: [便宜点, 便宜一点, 便宜些, 能便宜, 再便宜, 打个折, 优惠点, 优惠一点, 少一点, 能优惠, 能打折, 可以优惠,
                can i get a discount, give me a discount, lower the price, better price]
    - name: none_suits
      description: Says that none of the listed options suits them.
      phrases: [都不合适, 都不喜欢, 都不是我要的, 没有合适的, none of these, none of them, none suits]
  side_tasks:
    - name: give_time
      when: stage not in ["greet", "serve"] and not (stage == "close" and vars.order)
    - name: place_order
      intents: [book]
      when: vars.choice
      action: {type: order_success, product: vars.choice, options: vars.options, save_as: order}
      then: await_payment
    - name: discount
      intents: [haggle]
      when: vars.choice
      action: {type: coupon, haggle: true}
    - name: find_another
      intents: [none_suits]
      when: vars.choice
      action: {type: message, text: {zh: 明白，我请同事再帮您找找。, en: "Understood. I'll ask a colleague to look further."}}
      then: ask_contact
  nodes:
    - {id: offer, type: recommend, tell_none: false, save_as: choice, options_as: options}
    - {id: offer_any, type: recommend, tell_none: false, save_as: choice, options_as: options}
    - id: no_match
      type: message
      text:
        zh: 我没查到和您说的完全对应的，上面是目前在售的。回复“都不合适”，我请同事帮您找。
        en: I found no exact match, so those are what is on sale now. Say "none of these" and I'll ask a colleague to look.
    - {id: advise, type: ai_chat, until: 'len(changed) > 0 or intent == "browse"', timeout: 2h, max_rounds: 30}
    - {id: follow_up, type: message}
    - {id: deciding, type: wait, name: Until they choose or change something, reply: true}
    - id: await_payment
      type: wait
      stage: close
      event: [paid, expired, order_cancelled]
      matching: {order_no: vars.order.order_no}
      save_as: news
      timeout: 3h
      purpose: chaser
    - id: remind
      type: message
      text:
        zh: 您的订单 {{ vars.order.order_no }} 还没有付款，过期前都为您留着。付款遇到问题可以回复“转人工”。{% if vars.order.link %}付款链接：{{ vars.order.link }}{% endif %}
        en: Your order {{ vars.order.order_no }} is not paid yet, and is held until it expires. If paying is a problem, ask to speak to a person.{% if vars.order.link %} Pay at {{ vars.order.link }}{% endif %}
    - id: await_late_payment
      type: wait
      event: [paid, expired, order_cancelled]
      matching: {order_no: vars.order.order_no}
      save_as: news
    - {id: ask_contact, type: collect_info, timeout: 30m, max_rounds: 3}
    - {id: bought, type: end, stage: serve}
  edges:
    - {from: offer, to: advise}
    - {from: offer, exit: none, to: offer_any}
    - {from: offer_any, to: no_match}
    - {from: no_match, to: advise}
    - {from: advise, to: remember}
    - {from: advise, exit: timeout, to: follow_up}
    - {from: advise, exit: cancelled, to: resting}
    - {from: advise, exit: exhausted, to: resting}
    - {from: follow_up, to: deciding}
    - {from: deciding, to: remember, when: 'len(changed) > 0 or intent in ["resume", "browse"]'}
    - {from: deciding, to: advise}
    - {from: remember, to: offer}
    - {from: await_payment, to: bought, when: vars.news.event == "paid"}
    - {from: await_payment, to: resting}
    - {from: await_payment, exit: timeout, to: remind}
    - {from: remind, to: await_late_payment}
    - {from: await_late_payment, to: bought, when: vars.news.event == "paid"}
    - {from: await_late_payment, to: resting}
    - {from: ask_contact, to: keep_contact}
    - {from: ask_contact, exit: timeout, to: keep_contact}
    - {from: ask_contact, exit: cancelled, to: resting}
