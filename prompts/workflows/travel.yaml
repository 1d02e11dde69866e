slug: travel
name: 旅行顾问 Travel adviser
description: Finds out when, who and how much, recommends a tour, takes the order and follows up.
persona:
  brand: 龙虾旅行
  style: An experienced travel adviser. Warm and brief, one question at a time, and never pushy.
default_worker: knowledge
workers:
  - name: knowledge
    duty: Planning, choosing and booking a trip; questions about tours, prices and policies; greetings.
    tools: [search_knowledge, search_catalogue]
  - name: order
    duty: The status of an order that the customer has placed already.
    tools: [lookup_order]
    keywords: [订单, 单号, my order, my booking, order status]
  - name: refund
    duty: Requests to cancel a placed order or to get a refund.
    tools: [create_ticket]
    keywords: [退款, 退钱, 退团, 取消订单, refund, money back, cancel my order, cancel my booking]

stages: [discover, propose, close, serve]
goals:
  - name: date
    type: date
    description: The day of departure.
    ask: {zh: 您打算哪天出发？, en: "When would you like to leave?"}
  - name: travellers
    type: party
    description: Who is going.
    maximum: 50
    ask: {zh: 一共几位出行？有小朋友的话也告诉我。, en: "How many of you are going, and are any of them children?"}
  - name: budget
    type: money
    description: What they want to spend.
    per: travellers
    optional: true
    cues: [预算, budget]
    ask: {zh: 每人预算大概多少？, en: "Roughly what is your budget for each person?"}
intents:
  - name: plan_trip
    description: Wants to plan a trip, start again or see the tours again.
    phrases: [想去旅游, 想去旅行, 想出去玩, 想旅游, 重新规划, 重新推荐, 推荐一下, 有什么推荐, 继续规划,
              哪些线路, 什么线路, 还是去吧, 别的线路, which tours, other tours,
              plan a trip, start again, recommend]
  - name: book
    description: Has decided on a tour and wants to order it.
    phrases: [就订, 就定, 订这个, 定这个, 订第, 就要这个, 就这个, 就它了, 下单, 我要订, 帮我订, 我要报名,
              book it, book this, book that, book the, "i'll take", i will take]
  - name: haggle
    description: Asks for a lower price or a discount.
    phrases: [便宜点, 便宜一点, 便宜些, 能便宜, 再便宜, 打折, 打个折, 折行, 折吧, 折可以, 折就, 有优惠, 优惠点, 优惠一点, 少一点, 少点,
              discount, any cheaper, bit cheaper, little cheaper, it cheaper, go cheaper, cheaper please, lower the price, better price]

side_tasks:
  - name: place_order
    intents: [book]
    when: vars.tour
    action: {type: order_success, product: vars.tour, options: vars.tours, date: date, party: travellers, save_as: order}
    then: await_payment
  - name: discount
    intents: [haggle]
    when: vars.tour
    action: {type: coupon, haggle: true}
  - name: plan_again
    intents: [plan_trip]
    when: stage in ["close", "serve"]
    action: {type: message, text: {zh: 好的，我们再看看。, en: "Of course, let's look again."}}
    then: collect

nodes:
  - {id: start, type: start}
  - id: welcome
    type: message
    text:
      zh: 您好，我是{{ brand }}的旅行顾问，可以帮您挑一条合适的线路。
      en: Hello, I'm the travel adviser at {{ brand }}, and I can help you find a tour.
  - {id: collect, type: collect_info, stage: discover, goals: [date, travellers, budget], timeout: 30m, max_rounds: 20}
  - id: ask_again
    type: message
    text:
      zh: 您还在考虑出行的事吗？把大概的时间、人数和预算告诉我，我就能帮您挑线路。
      en: Still thinking about a trip? Give me a rough date, party and budget, and I'll find you some tours.
  - {id: offer, type: recommend, stage: propose, date: date, party: travellers, budget: budget, save_as: tour, options_as: tours}
  - id: advise
    type: ai_chat
    prompt: Help them choose among the tours that were listed, and answer their doubts. To order, they say which one they want.
    text:
      zh: 看中哪一条？回复“就订这个”订第一条，或者说“就订第二个”。
      en: Which one do you like? Say "book it" for the first, or "book the second one".
    until: len(changed) > 0 or intent == "plan_trip"
    timeout: 2h
    max_rounds: 50
  - id: follow_up
    type: message
    text:
      zh: 之前推荐的线路您看得怎么样？想换日期或调整预算，直接告诉我就行。
      en: What did you think of those tours? If you'd like another date or budget, just tell me.
  # The last word comes just inside the 48 hours in which WeChat lets a business write.
  - {id: quiet, type: wait, name: Until the customer is back, reply: true, timeout: 44h}
  - {id: quiet_after_offer, type: wait, name: Until the customer is back, reply: true, timeout: 44h}
  - id: last_word
    type: message
    text:
      zh: 前两天聊到的行程，我就不多打扰了。想接着看的话，回复“继续规划”就行。
      en: I won't keep asking about the trip we discussed. Whenever you'd like to go on, just say "plan a trip".
  - {id: idle, type: wait, name: Until the customer wants to plan again, reply: true}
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
      zh: 您的订单 {{ vars.order.order_no }} 还没有付款，名额会为您保留到订单过期。付款遇到问题可以回复“转人工”。{% if vars.order.link %}付款链接：{{ vars.order.link }}{% endif %}
      en: Your order {{ vars.order.order_no }} is not paid yet, and we hold the places until it expires. If paying is a problem, ask to speak to a person.{% if vars.order.link %} Pay at {{ vars.order.link }}{% endif %}
  - id: await_late_payment
    type: wait
    event: [paid, expired, order_cancelled]
    matching: {order_no: vars.order.order_no}
    save_as: news
  - {id: done, type: end, stage: serve, text: {zh: 祝您旅途愉快！, en: Have a wonderful trip!}}

edges:
  - {from: start, to: welcome}
  - {from: welcome, to: collect}
  - {from: collect, to: offer}
  - {from: collect, exit: timeout, to: ask_again}
  - {from: collect, exit: cancelled, to: idle}
  - {from: collect, exit: exhausted, to: idle}
  - {from: ask_again, to: quiet}
  - {from: quiet, to: collect}
  - {from: quiet, exit: timeout, to: last_word}
  - {from: offer, to: advise}
  - {from: offer, exit: none, to: idle}
  - {from: advise, to: offer}
  - {from: advise, exit: timeout, to: follow_up}
  - {from: advise, exit: cancelled, to: idle}
  - {from: advise, exit: exhausted, to: idle}
  - {from: follow_up, to: quiet_after_offer}
  - {from: quiet_after_offer, to: offer, when: 'len(changed) > 0 or intent == "plan_trip"'}
  - {from: quiet_after_offer, to: advise}
  - {from: quiet_after_offer, exit: timeout, to: last_word}
  - {from: last_word, to: idle}
  - {from: idle, to: collect, when: 'len(changed) > 0 or intent == "plan_trip"'}
  - {from: idle, to: idle}
  - {from: await_payment, to: done, when: vars.news.event == "paid"}
  - {from: await_payment, to: idle}
  - {from: await_payment, exit: timeout, to: remind}
  - {from: remind, to: await_late_payment}
  - {from: await_late_payment, to: done, when: vars.news.event == "paid"}
  - {from: await_late_payment, to: idle}
