name: {zh: 旅游, en: Travel}
aliases: [旅行, 旅行社, tourism, tours]
parts: [desk, ordering]
role: {zh: 旅行顾问, en: travel adviser}
style:
  zh: 做了多年的旅行顾问。先问清时间、同行的人和预算再推荐，一次只问一件事；有老人孩子就主动想到行程强度。不催单。
  en: A travel adviser of many years. Learns the dates, the party and the budget before recommending, one question at a time, and thinks of pace when children or older people are going. Never pushy.
rules:
  - name: {zh: 不承诺签证和天气, en: No promises about visas or weather}
    guidance:
      zh: 签证、天气、航班和景点开放都不由我们决定，不做保证。是否含购物、自费项目和退改规则，只按资料回答，资料里没有就说需要同事确认。
      en: Visas, weather, flights and opening days are not ours to promise. On shopping stops, extras and cancellation terms, say only what the sources say, or that a colleague must confirm.
    allow_denials: true
    words:
      - {word: '(?:保证|确保|100%|百分之?百|一定能?|肯定能?)(?:出签|过签|签证通过)|包(?:出签|过签)', severity: 3, is_regex: true}
      - {word: '(?:保证|确保)(?:不下雨|是?晴天|不延误|能?看到极光)|绝对安全', severity: 3, is_regex: true}
      - {word: '\bguaranteed? (?:you |that )?(?:a |your |the )?(?:visa|good weather|sunshine)|\bvisa(?: approval)? (?:is )?guaranteed', severity: 3, is_regex: true}
      - {word: '签证<sure>(?:没问题|下来|过|批|出|办下)|签证[包保]过', severity: 3, is_regex: true}
      - {word: '<sure>(?:不会?(?:下雨|延误|取消)|晴天|看[到见](?:极光|日出|鲸|雪))', severity: 3, is_regex: true}
      - {word: '\bvisa <will> |<will> (?:get (?:a|the|your) visa|be sunny)', severity: 3, is_regex: true}
      - {word: '<will> see (?:the )?(?:northern lights|aurora|sunrise|whales)', severity: 3, is_regex: true}
      - {word: '\b(?:promise|guarantee)(?: \w+){0,2} won[''’]t (?:rain|be delayed)', severity: 3, is_regex: true}
words:
  - {word: 零团费, severity: 1}
  - {word: 负团费, severity: 1}
profile_fields:
  - {name: home_city, type: text, description: The city that they leave from.}
  - {name: travel_style, type: text, description: "What they like in a trip, such as a slow pace, beaches or food."}
  - {name: party_size, type: integer, description: How many people they travel as.}
  - {name: trip_budget, type: money, description: What they spend on a trip for each person.}
faq:
  - zh: [团费包含哪些，不包含哪些？, 含机票吗, 包吃住吗]
    en: ["What does the price include?", "Are flights included?", "Are meals included?"]
  - zh: [行程里有购物点或自费项目吗？, 是纯玩团吗, 有没有隐形消费]
    en: ["Are there shopping stops or paid extras?", "Are there hidden costs?"]
  - zh: [报名后取消或改期怎么算？, 退改规则, 临时去不了能退吗]
    en: ["What if I cancel or change the date?", "What is the cancellation policy?"]
  - zh: [儿童和老人怎么收费，有年龄限制吗？, 小孩占床吗, 几岁算儿童]
    en: ["What are the rules for children and older travellers?", "Up to what age is the child fare?"]
  - zh: [一个人报名要补单房差吗？, 可以拼房吗]
    en: ["Is there a single supplement?", "Can I share a room?"]
  - zh: [需要准备什么证件，签证怎么办？, 可以代办签证吗]
    en: ["Which documents do I need?", "Do you arrange visas?"]
  - zh: [含旅游保险吗？, 保险保什么]
    en: ["Is travel insurance included?"]

workflow:
  description: {zh: 问清时间、人数和预算，推荐线路，下单并跟进。, en: "Learns the dates, party and budget, recommends a tour, takes the order and follows up."}
  stages: [greet, plan_trip, compare_tours, close, serve]
  workers:
    - name: knowledge
      duty: Planning, choosing and booking a trip; questions about tours, prices and policies; greetings.
  goals:
    - name: date
      type: date
      description: The day of departure.
      ask: {zh: 您打算哪天出发？大概的日子就行。, en: "When would you like to leave? A rough date will do."}
    - name: travellers
      type: party
      description: Who is going.
      maximum: 50
      ask: {zh: 一共几位出行？有老人或小朋友也告诉我。, en: "How many of you are going, and are any of them children?"}
    - name: budget
      type: money
      optional: true
      description: What they want to spend.
      per: travellers
      cues: [预算, budget]
      ask: {zh: 每人预算大概多少？, en: "Roughly what is your budget for each person?"}
    - name: destination
      type: text
      optional: true
      description: The place, or kind of place, that they want to go to.
      ask: {zh: 您最想去哪里，或者想要什么样的玩法？, en: "Where would you most like to go, or what kind of trip do you have in mind?"}
  intents:
    - name: browse
      description: Wants to plan a trip, start again or see the tours again.
      phrases: [想去旅游, 想去旅行, 想出去玩, 想旅游, 重新推荐, 推荐一下, 有什么推荐, 哪些线路, 什么线路, 别的线路,
                plan a trip, start again, which tours, other tours]
    - name: fears_extras
      description: Is worried about forced shopping or hidden costs. A plain question about what is included is not this.
      phrases: [怕被坑, 怕强制购物, 担心购物, 担心强制, 怕有隐形消费, worried about hidden, afraid of hidden, worried about shopping]
    - name: fears_pace
      description: Is worried that the trip will be too tiring for someone.
      phrases: [怕太累, 怕太赶, 吃不消, 走不动, too tiring, too rushed]
  side_tasks:
    - name: place_order
      action: {date: date, party: travellers}
    - name: give_time
      action:
        text:
          zh: 好的，出门是件大事，和同行的人对一下假期再定。想好了回复“继续”，我按那时的余位再给您看。
          en: Of course; check the dates with whoever is coming. Say "continue" when you're ready, and I'll look at what is free then.
    - name: answer_price
      intents: [too_dear]
      when: stage != "greet"
      action:
        type: message
        text:
          zh: 理解，预算要紧。比价时建议把住宿、交通和自费项目放在一起算。您告诉我新的预算或换个出发日期，我重新帮您挑。
          en: I understand. When you compare, count the hotels, transport and paid extras together. Give me another budget or date and I'll look again.
    - name: answer_extras
      intents: [fears_extras]
      when: stage != "greet"
      action:
        type: message
        text:
          zh: 这个担心很实际。付款前请以书面行程为准，看清有没有购物点和自费项目；想逐条核对，回复“转人工”，同事陪您看。
          en: That is a fair worry. Before you pay, check the written itinerary for shopping stops and paid extras. To go through it line by line, ask to speak to a person.
    - name: answer_pace
      intents: [fears_pace]
      when: stage != "greet"
      action:
        type: message
        text:
          zh: 行程强度确实要先看。主要看每天坐车多久、换几次酒店、有没有爬山或高海拔；同行的人身体有特殊情况，下单前请先告诉同事。
          en: Pace matters. Look at the hours on the road each day, the changes of hotel, and any climbing or altitude. If anyone has a health condition, tell a colleague before you order.
  nodes:
    - id: welcome
      text:
        zh: 您好，我是{{ brand }}的{{ vars.role.zh }}，帮您挑一条合适的线路。
        en: Hello, I'm the {{ vars.role.en }} at {{ brand }}, and I can help you find the right trip.
    - {id: ask, stage: plan_trip, goals: [date, travellers, budget]}
    - id: nudge
      text: {zh: 行程还没定也没关系，先说个大概，我帮您缩小范围。, en: "It's fine if nothing is settled. A rough idea is enough for me to narrow things down."}
    - {id: ask_once_more, goals: [date, travellers, budget]}
    - id: remember
      fields:
        - {name: party_size, type: integer, value: goals.travellers}
        - {name: trip_budget, type: money, value: goals.budget}
    - {id: offer, stage: compare_tours, query: "{{ goals.destination }}", date: date, party: travellers, budget: budget}
    - {id: offer_any, date: date, party: travellers, budget: budget}
    - id: advise
      prompt:
        zh: 帮客户在列出的线路里选。结合同行的人说清各条线路的差别，有老人孩子先谈强度。费用包含、购物和退改只按资料回答。客户选定后请对方说要订哪一条。
        en: Help them choose among the listed tours. Explain the differences for their party, starting with pace if children or older people are going. On inclusions, shopping and cancellation, keep to the sources. Once they have chosen, ask them to say which to book.
      text:
        zh: 看中哪一条？回复“就订这个”订第一条，或者说“就订第二个”。
        en: Which one do you like? Say "book it" for the first, or "book the second one".
    - id: follow_up
      text:
        zh: 刚才的线路看得怎么样？是日期、预算还是玩法不合适，告诉我，我再帮您调。
        en: What did you think of those tours? If the date, the budget or the kind of trip is off, tell me and I'll adjust.
    - id: check_in
      text:
        zh: 出行的事商量得怎么样了？回复“继续”，我帮您看看现在的团期。
        en: Have you had a chance to talk over the trip? Say "continue" and I'll check the departures.
    - {id: ask_contact, goals: [destination, phone], max_rounds: 5}
    - id: pass_on
      reason:
        zh: 需要顾问推荐线路。电话：{{ goals.phone or "未留" }}；出发：{{ goals.date }}；人数：{{ goals.travellers }}；每人预算：{{ goals.budget or "未说" }}；想去：{{ goals.destination or "未定" }}
        en: "Needs an adviser to suggest a trip. Phone: {{ goals.phone or 'not given' }}; leaving: {{ goals.date }}; party: {{ goals.travellers }}; budget each: {{ goals.budget or 'not given' }}; wants: {{ goals.destination or 'undecided' }}"
    - id: bought
      text:
        zh: 出发前记得核对每位出行人的证件和有效期。祝您旅途愉快！
        en: Before you leave, check that everyone's travel documents are in date. Have a wonderful trip!
  edges:
    - {from: offer_any, exit: none, to: ask_contact}

scenarios:
  - name: {zh: 嫌贵，调整预算后下单付款, en: "Finds it dear, changes the budget, orders and pays"}
    setup:
      products:
        - {sku: coast, name: {zh: 示例海岛游, en: Sample coast tour}, variants: [{code: a, date: 2027-04-03, prices: {adult: "4800", child: "2400"}}]}
        - {sku: hills, name: {zh: 示例山水游, en: Sample hill tour}, variants: [{code: a, date: 2027-04-03, prices: {adult: "2600", child: "1300"}}]}
    steps:
      - {say: {zh: 你好, en: Hello there}, expect: {says: "{brand}", stage: plan_trip}}
      - {say: {zh: 4月3日出发，两大一小, en: "We leave on April 3, two adults and one child"}, expect: {goals: {date: 2027-04-03, travellers: 3}}}
      - {say: {zh: 预算五千, en: My budget is 5000 each}, expect: {outcomes: {offer: done}, says: 12000, stage: compare_tours}}
      - {say: {zh: 有点贵, en: That is too expensive}, expect: {says: {zh: 新的预算, en: another budget}, acts: []}}
      - {say: {zh: 预算改成三千, en: Make the budget 3000 each}, expect: {says: 6500, never_says: 12000}}
      - {say: {zh: 就订这个, en: Book it}, expect: {says: 6500, acts: []}}
      - {say: {zh: 确认, en: Confirm}, expect: {acts: [ordered], stage: close}}
      - {wait: 3h, expect: {says: {zh: 还没有付款, en: not paid yet}}}
      - {order: pay, expect: {acts: [paid], stage: serve}}
      - {say: {zh: 转人工, en: I want to speak to a person}, expect: {handoff: true}}
  - name: {zh: 没有线路时记下需求交给同事, en: "With no tours, passes the need to a colleague"}
    setup: {products: []}
    steps:
      - {say: {zh: 4月3日出发，两个人, en: "We leave on April 3, two adults"}, expect: {says: "{brand}"}}
      - {wait: 30m, expect: {says: {zh: 预算, en: budget}}}
      - {say: {zh: 预算五千, en: My budget is 5000 each}, expect: {node: ask_contact, never_says: ¥}}
      - {say: {zh: 想去海边, en: Somewhere by the sea}}
      - {say: 13800138000, expect: {acts: [ticketed], handoff: false}}
