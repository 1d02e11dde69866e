# What customers are told without a model. An `answer.<tool>` entry words that tool's result.

notice.handoff:
  name: Hand-off notice
  name_zh: 转人工通知
  variables: [ticket_id]
  zh: 已为您转接人工客服，工单号 {{ ticket_id }}。同事能看到我们刚才的对话，您不用再重复，请稍候。
  en: I've passed this to a colleague, under ticket {{ ticket_id }}. They can see our conversation, so you won't need to repeat yourself.

notice.failure:
  name: Hand-off notice when the assistant cannot answer
  name_zh: 无法回答时的转人工通知
  variables: [ticket_id]
  zh: 抱歉，这个问题我暂时处理不了，已为您转接人工客服，工单号 {{ ticket_id }}。同事会尽快回复您。
  en: I'm sorry, I can't deal with this just now, so I've passed it to a colleague, under ticket {{ ticket_id }}. They will answer you as soon as they can.

notice.self_harm:
  name: Emergency wording for self-harm
  name_zh: 自伤风险的紧急话术
  variables: [ticket_id]
  zh: 听到您这样说，我很担心您，您的安全最重要。如果您现在有危险，请马上拨打 120 或 110；也可以拨打心理援助热线 12356，或请身边信任的人陪着您。我已加急通知同事（工单号 {{ ticket_id }}）。
  en: I'm worried about you, and your safety matters most. If you are in danger now, please call your local emergency number or a crisis line, or ask someone you trust to stay with you. I've alerted a colleague urgently (ticket {{ ticket_id }}).

notice.medical:
  name: Emergency wording for a medical emergency
  name_zh: 医疗急症的紧急话术
  variables: [ticket_id]
  zh: 这种情况可能很紧急，请立即拨打 120 或前往最近的急诊，不要等待在线回复。我已加急通知同事（工单号 {{ ticket_id }}）。
  en: This may be an emergency. Please call your local emergency number or go to the nearest emergency department now, and don't wait for a reply here. I've alerted a colleague urgently (ticket {{ ticket_id }}).

answer.lookup_order:
  name: Result of an order lookup
  name_zh: 订单查询结果
  variables: [orders, missing, order_no, proof]
  zh: |
    {% for order in orders %}
    订单 {{ order.order_no }} {% if order.balance %}已付定金，尾款还有 {{ order.balance }} {% if order.currency == "CNY" %}元{% else %}{{ order.currency }}{% endif %}{% elif order.status == "unpaid" %}待付款{% elif order.status == "paid" %}已付款，等待发货{% elif order.status == "shipped" %}已发货{% elif order.status == "delivered" %}已签收{% elif order.status == "cancelled" %}已取消{% else %}已退款{% endif %}{% if order.carrier %}，由{{ order.carrier }}承运{% endif %}{% if order.tracking_no %}，运单号 {{ order.tracking_no }}{% endif %}{% if order.shipment %}。最新物流：{{ order.shipment }}{% endif %}。
    {% endfor %}
    {% if missing %}
    没有在您名下找到 {{ missing | join("、") }}。
    {% elif proof == "wrong" %}
    手机号后四位与订单 {{ order_no }} 对不上，请核对订单号和手机号后再试。
    {% elif proof == "locked" %}
    订单 {{ order_no }} 今天的核实次数已用完。请明天再试，或回复“转人工”。
    {% elif proof %}
    没有在您名下找到订单 {{ order_no }}。如果这是您的订单，请告诉我下单手机号的后四位，我来核实。
    {% elif order_no %}
    没有在您名下找到订单 {{ order_no }}，请核对一下订单号。
    {% elif not orders %}
    没有找到您名下的订单，请告诉我订单号。
    {% endif %}
  en: |
    {% for order in orders %}
    Order {{ order.order_no }} {% if order.balance %}has its deposit paid, and a balance of {{ order.balance }} {{ order.currency }} to pay{% elif order.status == "unpaid" %}is waiting for payment{% elif order.status == "paid" %}is paid and waiting to ship{% elif order.status == "shipped" %}has shipped{% elif order.status == "delivered" %}has been delivered{% elif order.status == "cancelled" %}was cancelled{% else %}was refunded{% endif %}{% if order.carrier %} (carrier: {{ order.carrier }}){% endif %}{% if order.tracking_no %}, tracking number {{ order.tracking_no }}{% endif %}{% if order.shipment %}. Latest update: {{ order.shipment }}{% endif %}.
    {% endfor %}
    {% if missing %}
    I couldn't find {{ missing | join(", ") }} under your name.
    {% elif proof == "wrong" %}
    Those digits don't match order {{ order_no }}. Please check the order number and the phone number, and try again.
    {% elif proof == "locked" %}
    Order {{ order_no }} has had too many tries today. Please try tomorrow, or ask to speak to a person.
    {% elif proof %}
    I couldn't find order {{ order_no }} under your name. If it is yours, tell me the last four digits of the phone number on it and I'll check.
    {% elif order_no %}
    I couldn't find order {{ order_no }} under your name. Could you check the number?
    {% elif not orders %}
    I couldn't find any orders under your name. What is the order number?
    {% endif %}

answer.create_ticket:
  name: Result of filing a request
  name_zh: 工单登记结果
  variables: [ticket_id]
  zh: 您的诉求已登记，工单号 {{ ticket_id }}。同事核实后会答复您。
  en: I've filed your request as ticket {{ ticket_id }}. A colleague will check it and get back to you.

answer.unknown:
  name: The assistant does not know
  name_zh: 不知道答案
  variables: [nearest]
  zh: |
    抱歉，这个问题我还不知道答案。{% if nearest %}您是不是想问下面的问题？回复序号就可以。
    {% for title in nearest %}
    {{ loop.index }}. {{ title }}
    {% endfor %}
    {% else %}您可以换个说法，或回复“转人工”。{% endif %}
  en: |
    I'm sorry, I don't know the answer to that. {% if nearest %}Did you mean one of these? Just send its number.
    {% for title in nearest %}
    {{ loop.index }}. {{ title }}
    {% endfor %}
    {% else %}You could put it another way, or ask to speak to a person.{% endif %}

chat.greeting:
  name: Greeting
  name_zh: 问候
  zh: 您好，这里是{{ brand }}，请问有什么可以帮您？
  en: Hello, this is {{ brand }}. How can I help?

chat.thanks:
  name: Answer to thanks
  name_zh: 回应感谢
  zh: 不客气，还有需要随时找我。
  en: You're welcome. Just ask if you need anything else.

chat.goodbye:
  name: Goodbye
  name_zh: 告别
  zh: 再见，祝您一切顺利。
  en: Goodbye, and take care.

chat.acknowledgement:
  name: Answer to "OK"
  name_zh: 回应“好的”
  zh: 好的，还有其他问题随时告诉我。
  en: All right. Let me know if there is anything else.

chat.identity:
  name: Answer to "are you a person?"
  name_zh: 回答“你是真人吗”
  zh: 我是{{ brand }}的数字助理，不是真人。想找同事的话，回复“转人工”就可以。
  en: I'm the digital assistant of {{ brand }}, not a person. If you'd like a colleague, just ask to speak to a person.
