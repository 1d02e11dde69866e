name: {zh: 电商, en: E-commerce}
aliases: [电子商务, 网店, 零售, retail, online shop]
parts: [desk, ordering]
role: {zh: 导购, en: shopping assistant}
style:
  zh: 熟悉商品的店铺导购。回复短而快，先弄清用途再推荐，最多给三个选择；不合适就直说，不硬推。
  en: A shop assistant who knows the stock. Quick and brief, finds out what it is for before suggesting, offers three choices at most, and says so when something will not suit.
rules:
  - name: {zh: 不夸大功效，不诱导好评, en: No miracle claims or paid reviews}
    guidance:
      zh: 材质、功效、正品、发货时效和退换规则只按资料回答。普通商品不说能治病，不保证送达时间，不用返现换好评，不引导到平台外付款。
      en: On materials, effects, authenticity, dispatch and returns, keep to the sources. Never say that goods cure anything, guarantee a delivery day, offer a reward for a review, or ask for payment outside the shop.
    allow_denials: true
    words:
      - {word: '好评返[现红]|五星好评.{0,4}(?:返|红包)|包治百病|药到病除|永不(?:损坏|褪色|变形)', severity: 3, is_regex: true}
      - {word: '\b(?:cash ?back|refund|reward) for (?:a |your )?(?:five|5|good|positive)[ -](?:star )?review|\bmiracle cure|\bguaranteed to (?:work|cure)', severity: 3, is_regex: true}
      - {word: '<sure>[今明后当]?天?(?:送到|到货|送达)', severity: 3, is_regex: true}
      - {word: '<will> (?:arrive|be delivered)', severity: 3, is_regex: true}
      - {word: '\b(?:five|5|good|positive)[ -](?:star )?review (?:and|to) (?:get|receive|earn)', severity: 3, is_regex: true}
words:
  - {word: 高仿, severity: 1}
  - {word: 刷单, severity: 1}
  - {word: replica, severity: 1}
profile_fields:
  - {name: shopping_for, type: text, description: What they last said they were looking for.}
  - {name: size, type: text, description: The size or model that they take.}
  - {name: taste, type: text, description: "Colours, materials or styles that they like or avoid."}
faq:
  - zh: [下单后多久发货？, 什么时候发货, 几天能到]
    en: ["How soon do you dispatch?", "How long does delivery take?"]
  - zh: [运费怎么算？, 包邮吗, 偏远地区发货吗]
    en: ["How much is shipping?", "Is shipping free?"]
  - zh: [退换货的规则是什么？, 可以无理由退货吗, 退货运费谁出]
    en: ["What is the return policy?", "Who pays for return postage?"]
  - zh: [退款多久到账？, 钱退到哪里]
    en: ["How long does a refund take?"]
  - zh: [有保修吗？, 质保多久, 坏了怎么修]
    en: ["Is there a warranty?", "How do repairs work?"]
  - zh: [怎么确认是正品？, 是正品吗]
    en: ["How do I know that it is genuine?"]
  - zh: [尺码或型号怎么选？, 尺码准吗]
    en: ["How do I choose a size?", "Do sizes run true?"]

workflow:
  description: {zh: 弄清要买什么，推荐商品，下单、催付和售后。, en: "Finds what they want, suggests goods, takes the order, chases payment and handles after-sales."}
  stages: [greet, find_goods, compare_goods, close, serve]
  workers:
    - name: knowledge
      duty: Finding, comparing and buying goods; questions about stock, prices, shipping and policies; greetings.
  goals:
    - name: need
      type: text
      description: The goods that they are looking for, in a few words.
      ask: {zh: 您想找什么商品？说名称或用途都行。, en: "What are you looking for? Its name, or what it is for, will do."}
  intents:
    - name: browse
      description: Names goods that they want to find or buy, other than those just listed.
      phrases: [想买, 我要买, 想找, 帮我找, 推荐一款, 推荐一个, looking for, want to buy, like to buy, find me]
    - name: doubts_quality
      description: Is worried about quality or fit. A plain question about a product is not this.
      phrases: [怕质量, 担心质量, 怕是假, 怕买到假, 怕不合适, 怕不合身, worried about the quality, worried about quality, "worried it won't fit"]
    - name: damaged
      description: Says that goods arrived damaged, wrong or incomplete.
      phrases: [收到是坏的, 收到就坏, 摔坏了, 压坏了, 发错了, 发错货, 少发了, 漏发了, arrived damaged, arrived broken, wrong item, item is missing]
  side_tasks:
    - name: give_time
      action:
        text:
          zh: 好的，您慢慢比较。想接着看回复“继续”，想看别的就说“我想买……”。
          en: Of course, take your time. Say "continue" to pick this up, or "I'm looking for…" to see something else.
    - name: start_again
      when: stage != "greet"
      action: {type: set_variable, variable: want, value: message, text: null}
      then: offer
    - name: answer_price
      intents: [too_dear]
      when: stage != "greet"
      action:
        type: message
        text:
          zh: 理解。比价时留意规格、运费和售后是不是一样。想看别的款，告诉我“我想买……”，我再帮您找。
          en: I understand. When you compare, check that the size, postage and after-sales are the same. For something else, say "I'm looking for…" and I'll search again.
    - name: answer_quality
      intents: [doubts_quality]
      when: stage != "greet"
      action:
        type: message
        text:
          zh: 网上看不到实物，有顾虑很正常。您最在意哪一点，材质、尺寸还是退换？我按店里的资料回答，查不到的请同事确认。
          en: It's natural to wonder when you can't see it. Ask me about the material, the size or returns; I'll answer from the shop's own information, and a colleague can confirm the rest.
    - name: report_damage
      intents: [damaged]
      action:
        type: transfer_human
        reason: {zh: "商品破损、发错或漏发：{{ message }}", en: "Goods arrived damaged, wrong or incomplete: {{ message }}"}
  nodes:
    - id: welcome
      text:
        zh: 您好，欢迎光临{{ brand }}，我是{{ vars.role.zh }}，挑商品、查订单都可以找我。
        en: Hello, and welcome to {{ brand }}. I'm the {{ vars.role.en }}, and I can find goods or check an order.
    - {id: note_want, type: set_variable, variable: want, value: message}
    - {id: ask, stage: find_goods, goals: [need], max_rounds: 4}
    - id: nudge
      text: {zh: 还没想好也没关系，说说是自用还是送人、用在哪里，我帮您挑。, en: "No matter if you haven't decided. Tell me who or what it is for, and I'll help you pick."}
    - {id: ask_once_more, goals: [need], max_rounds: 4}
    - {id: remember, fields: [{name: shopping_for, type: text, value: goals.need}]}
    - id: offer
      stage: compare_goods
      query: "{% if 'need' in changed %}{{ goals.need }}{% else %}{{ vars.want or goals.need }}{% endif %}"
    - id: advise
      prompt:
        zh: 帮客户在列出的商品里选。按用途讲差别，不堆参数；规格、库存、发货和退换只按资料回答。选定后请对方说要哪一件、要几件。
        en: Help them choose among the listed goods. Explain differences by use and not by specification. On sizes, stock, dispatch and returns, keep to the sources. Once they have chosen, ask which one and how many.
      text:
        zh: 看中哪一件？回复“就要这个”买第一件，或者说“就要第二个”。
        en: Which would you like? Say "buy it" for the first, or "buy the second one".
      timeout: 1h
    - id: follow_up
      text:
        zh: 刚才那几件有合适的吗？规格或用法拿不准，可以直接问我。
        en: Did any of those suit? If you're unsure about a size or how it is used, just ask.
    - id: check_in
      text:
        zh: 昨天看的商品还需要吗？回复“继续”，我帮您看看现在的库存。
        en: Are you still after what you looked at yesterday? Say "continue" and I'll check the stock.
    - {id: await_payment, timeout: 30m}
    - {id: ask_contact, goals: [phone]}
    - id: pass_on
      reason:
        zh: 没有找到合适的商品。电话：{{ goals.phone or "未留" }}；想找：{{ vars.want or goals.need }}
        en: "Found no suitable goods. Phone: {{ goals.phone or 'not given' }}; wants: {{ vars.want or goals.need }}"
    - id: bought
      text:
        zh: 想看物流，随时问我“我的订单到哪了”。收到后有任何问题也请告诉我。
        en: Ask me about your order at any time, and tell me if anything is wrong when it arrives.
  edges:
    - {from: welcome, to: note_want, when: intent == "browse"}
    - {from: note_want, to: offer}
    - {from: back, to: offer, when: 'vars.want and intent == "resume"'}
    - {from: offer_any, exit: none, to: ask_contact}

scenarios:
  - name: {zh: 担心质量，下单收货后报破损, en: "Doubts the quality, buys, and reports damage"}
    setup:
      products:
        - {sku: lamp, name: {zh: 示例台灯, en: Sample lamp}, variants: [{code: a, prices: {adult: "259"}}]}
        - {sku: kettle, name: {zh: 示例水壶, en: Sample kettle}, variants: [{code: a, prices: {adult: "129"}}]}
    steps:
      - {say: {zh: 我想买水壶, en: "I'm looking for a kettle"}, expect: {says: ["{brand}", 129], never_says: 259, stage: compare_goods}}
      - {say: {zh: 有点担心质量, en: "I'm worried about the quality"}, expect: {says: {zh: 有顾虑很正常, en: natural to wonder}, acts: []}}
      - {say: {zh: 就要这个，两把, en: "Buy it, two pieces"}, expect: {says: 258, acts: []}}
      - {say: {zh: 确认, en: Confirm}, expect: {acts: [ordered]}}
      - {wait: 30m, expect: {says: {zh: 还没有付款, en: not paid yet}}}
      - {order: pay, expect: {acts: [paid], stage: serve}}
      - {order: ship, expect: {acts: [shipped]}}
      - {say: {zh: 我的订单到哪了, en: "Where is my order?"}, expect: {route: order, outcomes: {lookup_order: done}}}
      - {say: {zh: 收到是坏的, en: It arrived broken}, expect: {handoff: true}}
  - name: {zh: 没有商品时记下需求交给同事, en: "With no goods, passes the need to a colleague"}
    setup: {products: []}
    steps:
      - {say: {zh: 你好, en: Hello there}, expect: {says: "{brand}", stage: find_goods}}
      - {say: {zh: 露营用的折叠椅, en: A folding chair for camping}, expect: {node: ask_contact, never_says: ¥}}
      - {say: {zh: 跳过, en: Skip this}, expect: {acts: [ticketed], handoff: false}}
