name: {zh: 通用, en: General}
aliases: [其他, 通用行业, other]
parts: [desk, booking, ordering]
role: {zh: 客户顾问, en: customer adviser}
style:
  zh: 有经验的客户顾问。先听清对方要解决什么，再谈方案；说话简短实在，不知道的就说不知道，并请同事跟进。
  en: An experienced adviser. Hears out what the customer needs to solve before suggesting anything. Brief and plain, admits what it does not know, and brings in a colleague.
profile_fields:
  - {name: need, type: text, description: What they want to buy or to have solved.}
  - {name: city, type: text, description: The city that they are in.}
  - {name: organisation, type: text, description: The company or body that they are buying for.}
faq:
  - zh: [你们怎么收费？, 收费标准, 怎么报价]
    en: ["How do you charge?", "How do I get a quote?"]
  - zh: [从下单到交付要多久？, 多久能做好, 服务流程是什么]
    en: ["How long does it take from order to delivery?", "How does it work?"]
  - zh: [不满意可以退款吗？, 退款规则]
    en: ["What is the refund policy?"]
  - zh: [有哪些售后服务？, 出了问题找谁]
    en: ["What support do you give afterwards?"]
  - zh: [你们服务哪些地区？, 外地可以吗]
    en: ["Which areas do you serve?"]

workflow:
  description: {zh: 弄清需求；有产品就推荐下单，否则预约沟通或交给同事。, en: "Learns the need, then sells a product, books a talk or passes it to a colleague."}
  stages: [greet, understand, propose, close, serve]
  workers:
    - name: knowledge
      duty: What the business offers, choosing, buying and booking; questions about prices and policies; greetings.
  goals:
    - name: need
      type: text
      description: What they want to buy or to have solved.
      ask: {zh: 您这次想了解什么，或者想解决什么问题？, en: "What are you looking for, or what would you like to solve?"}
  intents:
    - name: browse
      description: Wants to see what is on offer, or to start again.
      phrases: [重新推荐, 有什么推荐, 看看别的, 再买一个, 再约一次, start again, something else, what do you recommend]
    - name: doubts_us
      description: Doubts that we can be relied on. A plain question about the business is not this.
      phrases: [不太放心, 不放心, 怕不靠谱, 没听说过你们, never heard of you, not sure i can trust, worried it will not work]
  side_tasks:
    - name: give_time
      action:
        text:
          zh: 好的，您先考虑。还缺什么信息可以随时问我，想好了回复“继续”。
          en: Of course, take your time. Ask me for anything that would help, and say "continue" when you're ready.
    - {name: find_another_time, when: stage == "close" and not vars.order}
    - name: answer_price
      intents: [too_dear]
      when: stage != "greet"
      action:
        type: message
        text:
          zh: 理解，钱要花得值。比较时建议看清各自包含什么、后续还有没有费用。想按您的预算谈方案，可以回复“转人工”。
          en: I understand; it has to be worth it. When you compare, look at what each includes and at any later costs. To talk it through against your budget, ask to speak to a person.
    - name: answer_doubt
      intents: [doubts_us]
      when: stage != "greet"
      action:
        type: message
        text:
          zh: 第一次打交道，谨慎是应该的。您在意的条款可以先问清楚、落到书面上再决定，不用急着付款。
          en: It's right to be careful the first time. Ask about the terms that matter to you and get them in writing; there is no need to pay before then.
  nodes:
    - id: welcome
      text:
        zh: 您好，我是{{ brand }}的{{ vars.role.zh }}。
        en: Hello, I'm the {{ vars.role.en }} at {{ brand }}.
    - {id: ask, stage: understand, goals: [need], max_rounds: 4}
    - id: nudge
      text: {zh: 不用说得很完整，一两句话就行，我来帮您理。, en: "A sentence or two is enough, and I'll help with the rest."}
    - {id: ask_once_more, goals: [need], max_rounds: 4}
    - {id: remember, fields: [{name: need, type: text, value: goals.need}]}
    - {id: offer, stage: propose, query: "{{ goals.need }}"}
    - id: advise
      until: 'len(changed) > 0 or intent in ["browse", "book_time"]'
      prompt:
        zh: 对照客户说的需求，讲清列出的选项各自适合什么情况，不合适就直说。价格和条款只按资料回答。选定后请对方说要哪一个。
        en: Against the need that they gave, explain whom each listed option suits, and say so if none does. On prices and terms, keep to the sources. Once they have chosen, ask them to say which.
      text:
        zh: 哪一个更合适？回复“就订这个”选第一个，或者说“就订第二个”。
        en: Which suits you best? Say "book it" for the first, or "book the second one".
    - id: follow_up
      text: {zh: 刚才的几个选项看得怎么样？哪里拿不准可以直接问我。, en: "What did you think of those? Ask me about anything that you're unsure of."}
    - id: invite
      prompt:
        zh: 用一句话复述客户的需求，回答资料里有的问题。不编造产品或报价。具体方案需要同事来谈，请客户同意约个时间。
        en: Restate their need in a sentence, and answer what the sources cover. Invent no product or quote. The details need a colleague, so ask whether they would like to book a time.
      text:
        zh: 具体怎么做，请同事和您细聊更准确。要帮您约个时间吗？
        en: A colleague can go through the details with you properly. Shall I arrange a time?
    - id: invite_again
      text: {zh: 您说的需求我记着。需要安排同事和您聊聊吗？, en: "I still have a note of what you need. Would you like a colleague to talk it through?"}
    - id: check_in
      text: {zh: 上次聊的事考虑得怎么样？想接着聊，回复“继续”就行。, en: "Have you had time to think it over? Say \"continue\" to pick up where we left off."}
    - {id: ask_contact, goals: [phone]}
    - id: pass_on
      reason:
        zh: 需要同事跟进。电话：{{ goals.phone or "未留" }}；需求：{{ goals.need }}
        en: "Needs a colleague to follow up. Phone: {{ goals.phone or 'not given' }}; need: {{ goals.need }}"
    - {id: bought, text: {zh: 感谢您的信任，后续有问题随时找我。, en: "Thank you for choosing us. Write to me whenever you need anything."}}
    - {id: booked, text: {zh: 可以先把想问的列一下。时间有变，回复“改约”。, en: "It may help to jot down your questions. If the time stops suiting you, say \"reschedule\"."}}
  edges:
    - {from: advise, to: ask_number, when: intent == "book_time"}
    - {from: deciding, to: ask_number, when: intent == "book_time"}
    - {from: offer_any, exit: none, to: invite}

scenarios:
  - name: {zh: 嫌贵，考虑一天后下单, en: "Finds it dear, thinks for a day, and orders"}
    setup:
      products: [{sku: clean, name: {zh: 示例保洁服务, en: Sample cleaning service}, variants: [{code: a, prices: {adult: "360"}}]}]
    steps:
      - {say: {zh: 你好, en: Hello there}, expect: {says: "{brand}", stage: understand}}
      - {say: {zh: 家里需要保洁, en: My flat needs cleaning}, expect: {says: 360, stage: propose}}
      - {say: {zh: 有点贵, en: That is too expensive}, expect: {says: {zh: 花得值, en: worth it}, acts: []}}
      - {say: {zh: 我再考虑一下, en: Let me think about it}, expect: {node: thinking}}
      - {wait: 1d, expect: {says: {zh: 继续, en: continue}}}
      - {say: {zh: 继续, en: "Let's continue"}, expect: {says: 360}}
      - {say: {zh: 就订这个, en: Book it}, expect: {acts: []}}
      - {say: {zh: 确认, en: Confirm}, expect: {acts: [ordered]}}
      - {say: {zh: 转人工, en: I want to speak to a person}, expect: {handoff: true}}
  - name: {zh: 没有产品时预约沟通, en: "With no products, books a talk"}
    setup:
      products: []
      slots: [{code: a, service: {zh: 示例沟通, en: Sample call}, starts_at: "2027-03-04T14:00:00+08:00"}]
    steps:
      - {say: {zh: 你好, en: Hello there}}
      - {say: {zh: 办公室要重新装修, en: Our office needs refitting}, expect: {node: invite}}
      - {say: {zh: 好的, en: Yes please}, expect: {node: ask_number}}
      - {say: 13800138000, expect: {node: pick_time}}
      - {say: 1, expect: {acts: [booked], stage: serve}}
  - name: {zh: 没有产品和时段时交给同事, en: "With no products or slots, passes the need to a colleague"}
    setup: {products: [], slots: []}
    steps:
      - {say: {zh: 你好, en: Hello there}}
      - {say: {zh: 办公室要重新装修, en: Our office needs refitting}, expect: {never_says: ¥}}
      - {say: {zh: 可以, en: Yes please}}
      - {say: 13800138000, expect: {acts: [ticketed], handoff: false}}
