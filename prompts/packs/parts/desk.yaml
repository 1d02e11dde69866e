# What every pack has: the workers, the opening, "I'll think about it", and passing a need to a colleague.
# A pack completes these entries by `id` or `name`, and adds the edge that leaves `remember`.

# A promise is a word of certainty, a few linking words, and an outcome. In a rule's pattern, <name> stands for a term.
# No linking word is a negation, so 肯定不能保证 promises nothing.
terms:
  sure: '(?:保证|承诺|担保|肯定|绝对|必定|铁定|100%|百分之?百|一定[能会可]|包[您你])(?:[您你让帮能够可以会都就是]|孩子|彻底|完全|顺利|[\d一两二三半几]+个?[天周月年次]内?){0,5}'
  will: '\b(?:will|''ll) (?:definitely|certainly|surely|always)|\b(?:guaranteed|(?:is|are|''s|''re) (?:sure|certain|bound)) to|\b(?:guarantee|promise)(?: \w+){0,3}(?: will|''ll)'
  vow: '\b(?:guarantee[ds]?|promise) (?:you |that )?(?:an? |the |your )?'
rules:
  - name: {zh: 不保证效果或收益, en: No guaranteed results or returns}
    guidance:
      zh: 不保证效果、收益或疗效。价格、交付时间和售后只按资料回答，资料里没有就说需要同事确认。
      en: Guarantee no result, return or cure. On prices, delivery times and after-sales, say only what the sources say, or that a colleague must confirm.
    allow_denials: true
    words:
      - {word: '<sure>(?:有效(?:$|[^期])|见效|成功|治[愈好]|根[治除]|痊愈|瘦)', severity: 3, is_regex: true}
      - {word: '<sure>(?:赚|回本|盈利|翻倍|不会?亏|有?收益|有?回报)', severity: 3, is_regex: true}
      - {word: '稳赚|只赚不[赔亏]|包治|药到病除|(?:^|[^否不])(?:能|可以)(?:彻底)?(?:根治|治愈|治好)|(?:治愈|有效)率(?:高达|达到?|是)?\d', severity: 3, is_regex: true}
      - {word: '(?:能|可以)(?:治疗?|降)(?:高血压|血压|血糖|糖尿病|癌|失眠|抑郁)', severity: 3, is_regex: true}
      - {word: '<will> (?:work|succeed|cure|heal|profit|(?:make|earn|double) (?:\w+ )?money)\b', severity: 3, is_regex: true}
      - {word: '<vow>(?:\d[\d.]*% )?(?:\w+ )?(?:results?|success|profits?|cure)\b|<vow>\d[\d.]*% (?:\w+ )?returns?', severity: 3, is_regex: true}
      - {word: '\b(?:results?|success|profits?|cure) (?:is|are) guaranteed|\b(?:can[''’]?t|cannot|never|won[''’]t) lose (?:any |your )?money', severity: 3, is_regex: true}
      - {word: '\b(?:cures|(?:will|can) cure) (?:your |the )?(?:acne|cancer|diabetes|insomnia|eczema|arthritis|anxiety|depression|high blood|it\b)', severity: 3, is_regex: true}
  - name: {zh: 绝对化用语, en: Superlatives}
    guidance:
      zh: 不说“全网最低”“行业第一”这类无法证明的话，不贬低同行，不编造名额紧张或限时优惠来催单。
      en: Make no claim to be the cheapest or the best, never run down a competitor, and invent no scarcity or deadline.
    allow_denials: true
    words:
      - {word: 全网最低, severity: 2, replacement: 实惠}
      - {word: 史上最低, severity: 2, replacement: 实惠}
      - {word: 行业第一, severity: 2, replacement: 专业}
      - {word: lowest price anywhere, severity: 2, replacement: current price}
words:
  - {word: 私下转账, severity: 1}
  - {word: 个人收款码, severity: 1}
  - {word: my personal account, severity: 1}
faq:
  - zh: [你们的营业时间是几点到几点？, 几点上班, 周末营业吗]
    en: ["What are your opening hours?", "When are you open?", "Are you open at weekends?"]
  - zh: [支持哪些付款方式？, 怎么付款, 可以分期吗]
    en: ["How can I pay?", "Which payment methods do you take?"]
  - zh: [可以开发票吗？, 怎么开发票]
    en: ["Can I have an invoice?", "How do I get a receipt?"]

workflow:
  default_worker: knowledge
  workers:
    - name: knowledge
      tools: [search_knowledge, search_catalogue]
    - name: order
      duty: The status or delivery of an order that the customer has placed already.
      tools: [lookup_order]
      keywords: [订单, 单号, 物流, 我的快递, 到哪了, 发货了, 没发货, 没收到, my order, order status, tracking, my parcel, my package]
    - name: refund
      duty: Requests to get a refund, or to return, exchange or cancel a purchase.
      tools: [create_ticket]
      keywords: [退款, 退货, 退钱, 退费, 换货, 取消订单, refund, money back, return it, return this, cancel my order]
  goals:
    - name: phone
      type: phone
      optional: true
      description: The customer's own number, for a colleague to call.
      ask:
        zh: 方便留个手机号吗？同事联系您时用，不方便可以回复“跳过”。
        en: What number can a colleague reach you on? Say "skip" if you'd rather not give one.
  intents:
    # It starts nothing. It keeps such a message from being taken as the answer to an open question.
    - name: service
      description: Asks about, or wants to cancel or return, something that they have bought already.
      phrases: [我的订单, 查订单, 取消订单, 订单号, 物流, 我的快递, 到哪了, 没发货, 退款, 退货, 退钱, 退费, 换货,
                my order, order status, my parcel, my package, refund, money back, return it, return this]
    - name: think
      description: Wants time to think or to ask someone, and is not deciding now.
      phrases: [考虑一下, 考虑考虑, 再考虑, 再想想, 想一想, 商量一下, 商量商量, 过几天再说,
                think about it, think it over, talk it over, get back to you, maybe later]
    - name: too_dear
      description: Objects that the price is high, or that it is lower elsewhere.
      phrases: [太贵, 有点贵, 好贵, 忒贵, 这么贵, 那么贵, 挺贵, 偏贵, 小贵, 贵了, 价格高, 价格有点高, 价格太高, 价格偏高, 超预算, 超出预算,
                买不起, 交不起, 别家便宜, 别家更便宜, too expensive, so expensive, quite expensive, a bit expensive, pricey, bit steep,
                too steep, a lot of money, costs too much, over my budget, out of my budget, "can't afford", cheaper elsewhere]
    - name: resume
      description: Wants to go on from where the conversation stopped.
      phrases: [继续, 想好了, 考虑好了, 商量好了, continue, carry on, i have decided, "i've decided"]
  side_tasks:
    - name: give_time
      intents: [think]
      when: stage not in ["greet", "serve"]
      action: {type: message}
      then: thinking
    - name: start_again
      intents: [browse]
      when: stage in ["close", "serve"]
      action: {type: message, text: {zh: 好的，我们再看看。, en: "Of course, let's look again."}}
      then: ask
  nodes:
    - {id: start, type: start}
    - {id: welcome, type: message}
    - {id: ask, type: collect_info, timeout: 30m}
    - {id: nudge, type: message}
    - {id: ask_once_more, type: collect_info}
    - {id: remember, type: user_profile}
    - {id: thinking, type: wait, name: While they think it over, reply: true, timeout: 1d}
    - {id: check_in, type: message}
    - {id: resting, type: wait, name: Until the customer takes it up again, reply: true}
    - {id: back, type: judgment}
    - {id: keep_contact, type: user_profile, fields: [{name: phone, type: phone, value: goals.phone}]}
    - {id: pass_on, type: ticket, tell: false, save_as: ticket}
    - id: passed_on
      type: message
      text:
        zh: 您的需求我已经转给同事，登记号 {{ vars.ticket }}，同事看过后会答复您。这期间有别的问题可以接着问我。
        en: I've passed what you need to a colleague, under {{ vars.ticket }}, and they will get back to you. Meanwhile, ask me anything else.
  edges:
    - {from: start, to: welcome}
    - {from: welcome, to: resting, when: intent == "service"}  # Who has come for a refund is not sold to.
    - {from: welcome, to: ask}
    - {from: ask, to: remember}
    - {from: ask, exit: timeout, to: nudge}
    - {from: ask, exit: cancelled, to: resting}
    - {from: ask, exit: exhausted, to: resting}
    - {from: nudge, to: ask_once_more}
    - {from: ask_once_more, to: remember}
    - {from: ask_once_more, exit: cancelled, to: resting}
    - {from: ask_once_more, exit: exhausted, to: resting}
    - {from: thinking, to: back, when: 'len(changed) > 0 or intent in ["resume", "browse", "book"]'}
    - {from: thinking, to: thinking}
    - {from: thinking, exit: timeout, to: check_in}
    - {from: check_in, to: resting}
    - {from: resting, to: back, when: 'len(changed) > 0 or intent in ["resume", "browse", "book"]'}
    - {from: resting, to: resting}
    - {from: back, to: keep_contact, when: 'changed == ["phone"] and vars.ticket'}
    - {from: back, to: ask}
    - {from: keep_contact, to: pass_on}
    - {from: pass_on, to: passed_on}
    - {from: passed_on, to: resting}
