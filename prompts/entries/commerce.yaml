# Selling. Amounts under `shown`, and every `price`, carry their currency sign.

recommend.options:
  name: Recommended products
  name_zh: 推荐的商品
  variables: [options, within_budget, heads]
  zh: |
    {% if within_budget %}为您推荐：{% else %}目前没有在您预算内的，价格最接近的是：{% endif +%}
    {% for option in options %}
    {{ loop.index }}. {{ option.name }}{% if option.date %}（{{ option.date }}）{% endif %}：{% for line in option.fares %}{% if line.fare == "adult" %}成人 {% elif line.fare == "child" %}儿童 {% elif line.fare == "senior" %}老人 {% elif line.fare == "infant" %}婴儿 {% elif line.fare %}{{ line.fare }} {% endif %}{{ line.price }}{% if heads > 1 %} × {{ line.quantity }}，{% endif %}{% endfor %}{% if heads > 1 %}合计 {{ option.shown.total }}{% endif +%}
    {% endfor %}
  en: |
    {% if within_budget %}Here is what I recommend:{% else %}Nothing is within your budget just now. The nearest in price:{% endif +%}
    {% for option in options %}
    {{ loop.index }}. {{ option.name }}{% if option.date %} ({{ option.date }}){% endif %}: {% for line in option.fares %}{% if line.fare %}{{ line.fare }} {% endif %}{{ line.price }}{% if heads > 1 %} × {{ line.quantity }}, {% endif %}{% endfor %}{% if heads > 1 %}total {{ option.shown.total }}{% endif +%}
    {% endfor %}

recommend.none:
  name: Nothing to recommend
  name_zh: 没有可推荐的商品
  variables: [date]
  zh: 抱歉，{% if date %}{{ date }} 及之后{% endif %}暂时没有合适的可订产品。
  en: I'm sorry, we have nothing suitable on sale{% if date %} on or after {{ date }}{% endif %} just now.

order.which:
  name: Ask which variant
  name_zh: 询问要哪个规格
  variables: [name, variants]
  zh: |
    {{ name }}您要哪一种？
    {% for variant in variants %}
    {{ loop.index }}. {{ variant.name }}：{{ variant.price }}
    {% endfor %}
  en: |
    Which {{ name }} would you like?
    {% for variant in variants %}
    {{ loop.index }}. {{ variant.name }}: {{ variant.price }}
    {% endfor %}

order.not_listed:
  name: The pick is not among the options
  name_zh: 所选的不在推荐之中
  variables: [names]
  zh: |
    我不确定您指的是哪一个。刚才推荐的是这些，回复序号就可以：
    {% for name in names %}
    {{ loop.index }}. {{ name }}
    {% endfor %}
  en: |
    I'm not sure which one you mean. These are what I listed; just send the number:
    {% for name in names %}
    {{ loop.index }}. {{ name }}
    {% endfor %}

order.quote:
  name: Quote to confirm
  name_zh: 待确认的报价
  variables: [quote, was, wanted_date]
  zh: |
    {% if was %}
    总价有变化，原来是 {{ was }}，现在是 {{ quote.shown.total }}，请您重新确认：
    {% elif wanted_date and quote.lines[0].date and quote.lines[0].date != wanted_date %}
    {{ wanted_date }} 之后最近可订的是 {{ quote.lines[0].date }}，请您核对：
    {% else %}
    请您核对：
    {% endif %}
    {% for line in quote.lines %}
    {{ line.name }}{% if line.date %}（{{ line.date }}）{% endif %}：{% if line.fare == "adult" %}成人 {% elif line.fare == "child" %}儿童 {% elif line.fare == "senior" %}老人 {% elif line.fare == "infant" %}婴儿 {% elif line.fare %}{{ line.fare }} {% endif %}{{ line.price }} × {{ line.quantity }} = {{ line.amount }}
    {% endfor %}
    {% if quote.shown.discount %}
    {{ quote.coupon or "优惠" }}：-{{ quote.shown.discount }}
    {% endif %}
    {% if quote.gifts %}
    赠品：{{ quote.gifts | join("、") }}
    {% endif %}
    合计 {{ quote.shown.total }}{% if quote.shown.deposit %}，可先付定金 {{ quote.shown.deposit }}，尾款 {{ quote.shown.balance }}{% endif %}。
    {% if quote.needs_confirmation %}下单后还需同事确认。{% endif %}回复“确认”即可下单。
  en: |
    {% if was %}
    The total has changed from {{ was }} to {{ quote.shown.total }}, so please check it again:
    {% elif wanted_date and quote.lines[0].date and quote.lines[0].date != wanted_date %}
    The nearest date on sale after {{ wanted_date }} is {{ quote.lines[0].date }}. Please check:
    {% else %}
    Please check:
    {% endif %}
    {% for line in quote.lines %}
    {{ line.name }}{% if line.date %} ({{ line.date }}){% endif %}: {% if line.fare %}{{ line.fare }} {% endif %}{{ line.price }} × {{ line.quantity }} = {{ line.amount }}
    {% endfor %}
    {% if quote.shown.discount %}
    {{ quote.coupon or "Discount" }}: -{{ quote.shown.discount }}
    {% endif %}
    {% if quote.gifts %}
    Gift: {{ quote.gifts | join(", ") }}
    {% endif %}
    Total {{ quote.shown.total }}{% if quote.shown.deposit %}, with a deposit of {{ quote.shown.deposit }} and a balance of {{ quote.shown.balance }}{% endif %}.
    {% if quote.needs_confirmation %}A colleague will need to confirm the order. {% endif %}Reply "confirm" to order.

order.another:
  name: A different order is still unpaid
  name_zh: 还有别的订单没付款
  variables: [order_nos]
  zh: 您的订单 {{ order_nos | join("、") }} 还在等付款，下面是另外一笔，不会替换它。
  en: Your order {{ order_nos | join(", ") }} is still waiting for payment. This would be a separate one, and would not replace it.

order.placed:
  name: The order is placed
  name_zh: 下单成功
  variables: [order_no, total, shown, pay_by, needs_confirmation, link]
  zh: |
    已为您下单，订单号 {{ order_no }}，合计 {{ shown.total }}。{% if pay_by %}订单保留到 {{ pay_by }}，请在此之前{% if shown.deposit %}支付定金 {{ shown.deposit }}{% else %}付款{% endif %}，{% if not link %}同事核实{% endif %}到账后我会告诉您。{% endif %}{% if needs_confirmation %}订单还需同事确认。{% endif +%}
    {% if link %}付款链接：{{ link }}{% endif %}
  en: |
    Your order is placed. Its number is {{ order_no }} and the total is {{ shown.total }}.{% if pay_by %} It is held until {{ pay_by }}, so please pay{% if shown.deposit %} the deposit of {{ shown.deposit }}{% endif %} by then. I'll tell you once {% if link %}the money arrives{% else %}a colleague has seen the money arrive{% endif %}.{% endif %}{% if needs_confirmation %} A colleague still has to confirm the order.{% endif +%}
    {% if link %}Pay here: {{ link }}{% endif %}

order.exists:
  name: The same order is waiting for payment
  name_zh: 同一订单正在等待付款
  variables: [order_no, total, shown, pay_by, needs_confirmation, link]
  zh: |
    您有一笔相同的订单 {{ order_no }} 待付款，合计 {{ shown.total }}{% if shown.deposit %}，定金 {{ shown.deposit }}{% endif %}，保留到 {{ pay_by }}，不用再下一次。
    {% if link %}付款链接：{{ link }}{% endif %}
  en: |
    You already have the same order, {{ order_no }}, waiting for payment. Its total is {{ shown.total }}{% if shown.deposit %}, with a deposit of {{ shown.deposit }}{% endif %}, and it is held until {{ pay_by }}.
    {% if link %}Pay here: {{ link }}{% endif %}

order.unavailable:
  name: It cannot be ordered
  name_zh: 无法下单
  variables: [reason, name, date, left]
  zh: |
    {% if reason == "empty" %}
    您的购物车还是空的。
    {% elif reason == "unchosen" %}
    您还没有选定产品，请先告诉我您想要什么。
    {% elif reason == "split" %}
    抱歉，这些商品不能放在同一笔订单里，请分开下单。
    {% else %}
    抱歉，{{ name }}{% if date %}（{{ date }}）{% endif %}{% if reason == "closed" %}目前订不了{% elif left %}只剩 {{ left }} 份，不够您要的数量{% else %}已售罄{% endif %}。
    {% endif %}
  en: |
    {% if reason == "empty" %}
    Your cart is empty.
    {% elif reason == "unchosen" %}
    You haven't chosen anything yet. Please tell me first what you would like.
    {% elif reason == "split" %}
    I'm sorry, these can't go in one order. Please order them separately.
    {% else %}
    I'm sorry, {{ name }}{% if date %} ({{ date }}){% endif %} {% if reason == "closed" %}is not on sale{% elif left %}has only {{ left }} left{% else %}is sold out{% endif %}.
    {% endif %}

cart.shown:
  name: The cart
  name_zh: 购物车
  variables: [cart]
  zh: |
    {% if cart %}
    您的购物车：
    {% for line in cart.lines %}
    {{ line.name }}{% if line.date %}（{{ line.date }}）{% endif %}：{% if line.fare == "adult" %}成人 {% elif line.fare == "child" %}儿童 {% elif line.fare == "senior" %}老人 {% elif line.fare == "infant" %}婴儿 {% elif line.fare %}{{ line.fare }} {% endif %}{{ line.price }} × {{ line.quantity }} = {{ line.amount }}
    {% endfor %}
    {% if cart.shown.discount %}
    {{ cart.coupon or "优惠" }}：-{{ cart.shown.discount }}
    {% endif %}
    {% if cart.gifts %}
    赠品：{{ cart.gifts | join("、") }}
    {% endif %}
    合计 {{ cart.shown.total }}。
    {% else %}
    您的购物车是空的。
    {% endif %}
  en: |
    {% if cart %}
    Your cart:
    {% for line in cart.lines %}
    {{ line.name }}{% if line.date %} ({{ line.date }}){% endif %}: {% if line.fare %}{{ line.fare }} {% endif %}{{ line.price }} × {{ line.quantity }} = {{ line.amount }}
    {% endfor %}
    {% if cart.shown.discount %}
    {{ cart.coupon or "Discount" }}: -{{ cart.shown.discount }}
    {% endif %}
    {% if cart.gifts %}
    Gift: {{ cart.gifts | join(", ") }}
    {% endif %}
    Total {{ cart.shown.total }}.
    {% else %}
    Your cart is empty.
    {% endif %}

cart.dropped:
  name: An item left the cart
  name_zh: 商品已移出购物车
  variables: [name, left]
  zh: "{{ name }}{% if left %}只剩 {{ left }} 份{% else %}目前买不到{% endif %}，已从购物车移除。"
  en: "{{ name }} {% if left %}has only {{ left }} left{% else %}is no longer available{% endif %}, so I've taken it out of your cart."

cart.not_found:
  name: No product matches
  name_zh: 没有匹配的商品
  zh: 我不确定您说的是哪件商品，请带上商品的完整名称再说一次。
  en: I can't tell which product you mean. Please say it again with the product's full name.

coupon.offer:
  name: Offer of a coupon
  name_zh: 提出送优惠券
  variables: [perk]
  zh: 可以送您一张{{ perk.name }}：{% if perk.amount_off %}立减 {{ perk.amount_off }}{% else %}优惠 {{ perk.percent_off }}%{% endif %}{% if perk.minimum_spend %}，订单需满 {{ perk.minimum_spend }}{% endif %}{% if perk.valid_until %}，有效期至 {{ perk.valid_until }}{% endif %}。回复“确认”即可领取。
  en: I can give you {{ perk.name }}, for {% if perk.amount_off %}{{ perk.amount_off }}{% else %}{{ perk.percent_off }}%{% endif %} off{% if perk.minimum_spend %} on a spend of at least {{ perk.minimum_spend }}{% endif %}{% if perk.valid_until %}, until {{ perk.valid_until }}{% endif %}. Reply "confirm" to take it.

coupon.given:
  name: A coupon was given
  name_zh: 优惠券已发放
  variables: [perk]
  zh: "{{ perk.name }}已发给您：{% if perk.amount_off %}立减 {{ perk.amount_off }}{% else %}优惠 {{ perk.percent_off }}%{% endif %}{% if perk.minimum_spend %}，订单需满 {{ perk.minimum_spend }}{% endif %}{% if perk.valid_until %}，有效期至 {{ perk.valid_until }}{% endif %}。下单时自动使用，不与其他优惠叠加。"
  en: "{{ perk.name }} is yours, for {% if perk.amount_off %}{{ perk.amount_off }}{% else %}{{ perk.percent_off }}%{% endif %} off{% if perk.minimum_spend %} on a spend of at least {{ perk.minimum_spend }}{% endif %}{% if perk.valid_until %}, until {{ perk.valid_until }}{% endif %}. It applies to your next order, unless you hold a better discount."

gift.offer:
  name: Offer of a gift
  name_zh: 提出送赠品
  variables: [perk]
  zh: 可以送您一份{{ perk.name }}，随下一笔订单赠送{% if perk.minimum_spend %}，订单需满 {{ perk.minimum_spend }}{% endif %}{% if perk.valid_until %}，有效期至 {{ perk.valid_until }}{% endif %}。回复“确认”即可领取。
  en: I can add {{ perk.name }} as a gift to your next order{% if perk.minimum_spend %} on a spend of at least {{ perk.minimum_spend }}{% endif %}{% if perk.valid_until %}, until {{ perk.valid_until }}{% endif %}. Reply "confirm" to take it.

gift.given:
  name: A gift was set aside
  name_zh: 赠品已预留
  variables: [perk]
  zh: 已为您留好{{ perk.name }}，随下一笔订单赠送{% if perk.minimum_spend %}，订单需满 {{ perk.minimum_spend }}{% endif %}{% if perk.valid_until %}，有效期至 {{ perk.valid_until }}{% endif %}。
  en: I've set aside {{ perk.name }} as a gift with your next order{% if perk.minimum_spend %} on a spend of at least {{ perk.minimum_spend }}{% endif %}{% if perk.valid_until %}, until {{ perk.valid_until }}{% endif %}.

perk.refused:
  name: No coupon or gift can be given
  name_zh: 无法发放优惠券或赠品
  variables: [kind, reason]
  zh: 抱歉，{% if kind == "gift" %}这份赠品{% else %}这张优惠券{% endif %}{% if reason == "had_it" %}您已经领过了{% elif reason == "all_gone" %}已经领完了{% else %}目前不能领取{% endif %}。
  en: I'm sorry, {% if reason == "had_it" %}you have already had this {{ kind }}{% elif reason == "all_gone" %}this {{ kind }} has run out{% else %}this {{ kind }} is not on offer just now{% endif %}.

haggle.offer:
  name: Offer of a haggled discount
  name_zh: 提出让价
  variables: [bargain]
  zh: 您的下一笔订单{% if bargain.is_limit %}最多{% endif %}可以{% if bargain.up_to %}优惠 {{ bargain.up_to }}，以订单金额的 {{ bargain.within_percent }}% 为限{% if bargain.percent_off %}，且不低于 {{ bargain.percent_off }}%{% endif %}{% else %}优惠 {{ bargain.percent_off }}%{% endif %}。回复“确认”就给您留着。
  en: '{% if bargain.is_limit %}The most I can do is{% else %}I can do{% endif %} {% if bargain.up_to %}{{ bargain.up_to }} off ({% if bargain.percent_off %}at least {{ bargain.percent_off }}% and {% endif %}at most {{ bargain.within_percent }}% of the order){% else %}{{ bargain.percent_off }}% off{% endif %} on your next order. Reply "confirm" to take it.'

haggle.given:
  name: A haggled discount was given
  name_zh: 已让价
  variables: [bargain, valid_until]
  zh: 好的，您的下一笔订单{% if bargain.up_to %}优惠 {{ bargain.up_to }}，以订单金额的 {{ bargain.within_percent }}% 为限{% if bargain.percent_off %}，且不低于 {{ bargain.percent_off }}%{% endif %}{% else %}优惠 {{ bargain.percent_off }}%{% endif %}{% if bargain.is_limit %}，这已是最大的优惠{% endif %}。{{ valid_until }} 前有效，不与其他优惠叠加。
  en: You have {% if bargain.up_to %}{{ bargain.up_to }} off ({% if bargain.percent_off %}at least {{ bargain.percent_off }}% and {% endif %}at most {{ bargain.within_percent }}% of the order){% else %}{{ bargain.percent_off }}% off{% endif %} on your next order{% if bargain.is_limit %}, which is the most I can do{% endif %}. It stands until {{ valid_until }}, and does not add to other discounts.

haggle.refused:
  name: No discount can be given
  name_zh: 无法让价
  zh: 抱歉，价格是统一的，我这边没办法再优惠了，还请您理解。
  en: I'm sorry, our prices are fixed, so I can't take anything off.

repurchase.reminder:
  name: Reminder to buy again
  name_zh: 复购提醒
  variables: [order_no, sku, names, days]
  zh: 距离您上次购买{{ names | join("、") }}已经 {{ days }} 天了，需要再来一份的话，告诉我就可以。
  en: It has been {{ days }} days since you bought {{ names | join(", ") or "from us" }}. Just tell me if you would like to order again.

appointment.offer:
  name: Free slots
  name_zh: 可预约的时段
  variables: [slots, problem]
  zh: |
    {% if problem == "taken" %}抱歉，这个时间刚被约走了。{% elif problem %}这个时间没有空位。{% endif %}{% if slots %}下面的时间可以约，回复序号或日期和时间即可：{% else %}目前没有可约的时间。{% endif +%}
    {% for slot in slots %}
    {{ loop.index }}. {{ slot.date }} {{ slot.time }} {{ slot.service }}
    {% endfor %}
  en: |
    {% if problem == "taken" %}I'm sorry, that time has just been taken. {% elif problem %}That time is not free. {% endif %}{% if slots %}These times are free. Send a number, or a date and time:{% else %}There are no free times just now.{% endif +%}
    {% for slot in slots %}
    {{ loop.index }}. {{ slot.date }} {{ slot.time }} {{ slot.service }}
    {% endfor %}

appointment.booked:
  name: A slot was booked
  name_zh: 预约成功
  variables: [booking_id, service, date, time]
  zh: 已为您预约 {{ date }} {{ time }} 的{{ service }}。
  en: You are booked for {{ service }} on {{ date }} at {{ time }}.

event.booking_cancelled:
  name: Staff cancelled a booking
  name_zh: 员工取消了预约
  variables: [booking_id, service, date, time]
  zh: 您在 {{ date }} {{ time }} 的{{ service }}预约已取消。
  en: Your booking for {{ service }} on {{ date }} at {{ time }} has been cancelled.

event.paid:
  name: A payment arrived
  name_zh: 收到付款
  variables: [order_no, part, shown, needs_confirmation, link]
  zh: |
    已收到订单 {{ order_no }} 的{% if part == "deposit" %}定金{% elif part == "balance" %}尾款{% else %}付款{% endif %} {{ shown.amount }}，谢谢您。{% if shown.balance %}尾款还有 {{ shown.balance }}。{% endif %}{% if needs_confirmation %}订单还需同事确认。{% endif +%}
    {% if link %}尾款链接：{{ link }}{% endif %}
  en: |
    We have received your {% if part == "deposit" or part == "balance" %}{{ part }}{% else %}payment{% endif %} of {{ shown.amount }} for order {{ order_no }}. Thank you.{% if shown.balance %} The balance is {{ shown.balance }}.{% endif %}{% if needs_confirmation %} A colleague still has to confirm the order.{% endif +%}
    {% if link %}Pay the balance here: {{ link }}{% endif %}

event.expired:
  name: An unpaid order lapsed
  name_zh: 未付款订单已过期
  variables: [order_no]
  zh: 订单 {{ order_no }} 超时未付款，已关闭。如果还需要，告诉我就可以重新下单。
  en: Order {{ order_no }} was not paid in time, so it has lapsed. Tell me if you would like to order again.

event.order_confirmed:
  name: Staff confirmed an order
  name_zh: 员工确认了订单
  variables: [order_no]
  zh: 同事已确认您的订单 {{ order_no }}。
  en: A colleague has confirmed your order {{ order_no }}.

event.order_cancelled:
  name: Staff cancelled an order
  name_zh: 员工取消了订单
  variables: [order_no]
  zh: 您的订单 {{ order_no }} 已取消。
  en: Your order {{ order_no }} has been cancelled.

event.shipped:
  name: An order was shipped
  name_zh: 订单已发货
  variables: [order_no, carrier, tracking_no]
  zh: 您的订单 {{ order_no }} 已发货{% if carrier %}，由{{ carrier }}承运{% endif %}{% if tracking_no %}，运单号 {{ tracking_no }}{% endif %}。
  en: Your order {{ order_no }} has shipped{% if carrier %} with {{ carrier }}{% endif %}{% if tracking_no %}, under tracking number {{ tracking_no }}{% endif %}.

event.refunded:
  name: An order was refunded
  name_zh: 订单已退款
  variables: [order_no, shown, in_parts]
  zh: 您的订单 {{ order_no }} {% if in_parts %}累计{% endif %}已退款 {{ shown.paid }}。
  en: We have refunded {{ shown.paid }}{% if in_parts %} in all{% endif %} for your order {{ order_no }}.

event.part_refunded:
  name: Some of an order's money was refunded
  name_zh: 订单已部分退款
  variables: [order_no, shown]
  zh: 已为您的订单 {{ order_no }} 退回 {{ shown.amount }}。
  en: We have paid back {{ shown.amount }} on your order {{ order_no }}.

reason.late_payment:
  name: Ticket for money that arrived too late
  name_zh: 逾期到账的工单
  variables: [order_no, amount]
  zh: 订单 {{ order_no }} 关闭后收到 {{ amount }}，库存已释放。请退款，或与客户重新下单。
  en: "{{ amount }} arrived for order {{ order_no }} after it had lapsed and its stock was released. Refund it, or order again with the customer."

tool.search_catalogue:
  name: Description of the catalogue search
  name_zh: 商品搜索工具的说明
  zh: 查询商家在售的产品、日期、价格和余量。query 填产品名或关键词，留空则列出产品；since 填最早的日期。价格和库存以此为准，与知识库不一致时不要采用知识库的。
  en: Look up the products on sale, with their dates, prices and stock. Set query to a name or keywords, or leave it empty to list products; set since to the earliest date wanted. These prices and stock outrank any in the knowledge base.

answer.search_catalogue:
  name: Prices from the catalogue
  name_zh: 商品目录里的价格
  variables: [products, confident, describe]
  zh: |
    {% for product in products if describe %}
    {{ product.name }}：{{ product.description }}
    {% endfor %}
    {% for product in products if confident %}
    {% for variant in product.on_sale %}
    {{ product.name }}{% if variant.name %} {{ variant.name }}{% endif %}{% if variant.date %}（{{ variant.date }}）{% endif %}：{% for line in variant.prices %}{% if loop.length > 1 %}{% if line.fare == "adult" %}成人 {% elif line.fare == "child" %}儿童 {% elif line.fare == "senior" %}老人 {% elif line.fare == "infant" %}婴儿 {% elif line.fare %}{{ line.fare }} {% endif %}{% endif %}{{ line.price }}{% if not loop.last %}，{% endif %}{% endfor %}{% if variant.left %}，还剩 {{ variant.left }} 份{% endif %}。
    {% else %}
    {{ product.name }}目前订不了。
    {% endfor %}
    {% endfor %}
  en: |
    {% for product in products if describe %}
    {{ product.name }}: {{ product.description }}
    {% endfor %}
    {% for product in products if confident %}
    {% for variant in product.on_sale %}
    {{ product.name }}{% if variant.name %} {{ variant.name }}{% endif %}{% if variant.date %} ({{ variant.date }}){% endif %}: {% for line in variant.prices %}{% if loop.length > 1 %}{% if line.fare %}{{ line.fare }} {% endif %}{% endif %}{{ line.price }}{% if not loop.last %}, {% endif %}{% endfor %}{% if variant.left %}, {{ variant.left }} left{% endif %}.
    {% else %}
    {{ product.name }} is not on sale just now.
    {% endfor %}
    {% endfor %}
