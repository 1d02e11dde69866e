# The order page, and what staff are told about money.

pay.title:
  name: The order page's title
  name_zh: 订单页标题
  zh: 订单付款
  en: Order payment

pay.state:
  name: How the order stands
  name_zh: 订单当前状态
  variables: [state]
  zh: '{% if state == "unpaid" %}待付款{% elif state == "deposit_paid" %}定金已付，待付尾款{% elif state == "paid" %}已付款{% elif state == "shipped" %}已发货{% elif state == "delivered" %}已完成{% elif state == "closing" %}付款时间已过{% elif state == "expired" %}订单已超时关闭{% elif state == "cancelled" %}订单已取消{% elif state == "refunding" %}退款处理中{% elif state == "refunded" %}已退款{% else %}找不到这笔订单，请检查链接是否完整{% endif %}'
  en: '{% if state == "unpaid" %}Awaiting payment{% elif state == "deposit_paid" %}Deposit paid, balance due{% elif state == "paid" %}Paid{% elif state == "shipped" %}Shipped{% elif state == "delivered" %}Completed{% elif state == "closing" %}The time to pay has passed{% elif state == "expired" %}This order has lapsed{% elif state == "cancelled" %}This order was cancelled{% elif state == "refunding" %}Refund under way{% elif state == "refunded" %}Refunded{% else %}No such order. Check that the link is complete.{% endif %}'

pay.deadline:
  name: When to pay by
  name_zh: 付款期限
  variables: [deadline]
  zh: 请在 {{ deadline }} 前付款
  en: Pay by {{ deadline }}

pay.unconfirmed:
  name: Staff have yet to confirm the order
  name_zh: 员工尚未确认订单
  zh: 订单还需商家确认
  en: The seller still has to confirm this order

pay.part:
  name: A part to pay
  name_zh: 应付的一笔款项
  variables: [part]
  zh: '{% if part == "deposit" %}先付定金{% elif part == "balance" %}付尾款{% else %}付全款{% endif %}'
  en: '{% if part == "deposit" %}Pay the deposit{% elif part == "balance" %}Pay the balance{% else %}Pay in full{% endif %}'

pay.button:
  name: A provider's button
  name_zh: 支付方式按钮
  variables: [provider]
  zh: '{% if provider == "alipay" %}支付宝{% else %}微信支付{% endif %}'
  en: 'Pay with {% if provider == "alipay" %}Alipay{% else %}WeChat Pay{% endif %}'

pay.scan:
  name: Under the QR code
  name_zh: 二维码下方的提示
  variables: [provider]
  zh: '请用{% if provider == "alipay" %}支付宝{% else %}微信{% endif %}“扫一扫”对准二维码'
  en: 'Scan this with the camera in {% if provider == "alipay" %}Alipay{% else %}WeChat{% endif %}'

pay.elsewhere:
  name: A provider does not work in this browser
  name_zh: 此浏览器不支持该支付方式
  variables: [provider]
  zh: '{% if provider == "alipay" %}要用支付宝，请点右上角菜单，在浏览器中打开本页。{% else %}要用微信支付，请换用微信或手机浏览器打开本页。{% endif %}'
  en: '{% if provider == "alipay" %}To use Alipay, open this page in a browser from the menu at the top.{% else %}To use WeChat Pay, switch to WeChat or to the browser on your phone.{% endif %}'

pay.offline:
  name: No provider is set up
  name_zh: 未设置支付方式
  zh: 暂时无法在线付款，请回到对话联系我们。
  en: Online payment is not available just now. Please ask us in the chat.

pay.failed:
  name: A payment could not be started
  name_zh: 无法发起支付
  zh: 暂时无法发起付款，请稍后再试。
  en: The payment could not be started. Please try again shortly.

pay.busy:
  name: Too many tries
  name_zh: 尝试次数太多
  zh: 尝试次数过多，请一小时后再试，或回到对话联系我们。
  en: That is too many tries. Please wait an hour, or ask us in the chat.

pay.checking:
  name: Waiting for the provider's word
  name_zh: 等待支付结果
  zh: 正在确认付款结果，请勿重复付款。
  en: Confirming your payment. Please do not pay again.

pay.line:
  name: Under an item's name
  name_zh: 商品名下方的明细
  variables: [line]
  zh: '{% if line.gift %}赠品{% else %}{% if line.date %}{{ line.date }} · {% endif %}{% if line.fare == "adult" %}成人 {% elif line.fare == "child" %}儿童 {% elif line.fare == "senior" %}老人 {% elif line.fare == "infant" %}婴儿 {% elif line.fare %}{{ line.fare }} {% endif %}{{ line.price }} × {{ line.quantity }}{% endif %}'
  en: '{% if line.gift %}Gift{% else %}{% if line.date %}{{ line.date }} · {% endif %}{% if line.fare %}{{ line.fare }} {% endif %}{{ line.price }} × {{ line.quantity }}{% endif %}'

pay.label:
  name: A row of the order's sums
  name_zh: 订单金额的行名
  variables: [label]
  zh: '{% if label == "discount" %}优惠{% elif label == "total" %}合计{% elif label == "received" %}已付{% elif label == "refunded" %}已退{% else %}订单号{% endif %}'
  en: '{% if label == "discount" %}Discount{% elif label == "total" %}Total{% elif label == "received" %}Paid{% elif label == "refunded" %}Refunded{% else %}Order number{% endif %}'

pay.subject:
  name: The line on the customer's bill
  name_zh: 客户账单上的摘要
  variables: [order_no, item, part]
  zh: '{{ brand }}-{{ item }}{% if part == "deposit" %}（定金）{% elif part == "balance" %}（尾款）{% endif %}'
  en: '{{ brand }} - {{ item }}{% if part != "full" %} ({{ part }}){% endif %}'

reason.surplus_payment:
  name: Ticket for money that was not due
  name_zh: 多收款项的工单
  variables: [order_no, trade, provider, amount]
  zh: 订单 {{ order_no }} 通过{% if provider == "alipay" %}支付宝{% else %}微信支付{% endif %}多收了 {{ amount }}（商户单号 {{ trade }}）：这部分已经付过，或订单正在退款。请核对后退回。
  en: '{{ amount }} that was not due arrived for order {{ order_no }} by {% if provider == "alipay" %}Alipay{% else %}WeChat Pay{% endif %} (trade {{ trade }}): that part was paid already, or the order was being refunded. Check it and refund it.'

reason.unknown_payment:
  name: Ticket for a trade whose end is unknown
  name_zh: 交易结果不明的工单
  variables: [order_no, trade, provider, amount]
  zh: 一天来一直查不到订单 {{ order_no }} 的 {{ amount }} 是否已付。请在{% if provider == "alipay" %}支付宝{% else %}微信支付{% endif %}商户后台核对商户单号 {{ trade }}。
  en: 'For a day it has not been possible to learn whether {{ amount }} was paid on order {{ order_no }}. Look up trade {{ trade }} in the {% if provider == "alipay" %}Alipay{% else %}WeChat Pay{% endif %} merchant console.'

reason.refund_trouble:
  name: Ticket for a refund that failed or is held up
  name_zh: 退款失败或受阻的工单
  variables: [order_no, refund, amount, problem, failed]
  zh: 订单 {{ order_no }} 的退款 {{ amount }}（退款单号 {{ refund }}）{% if failed %}没有成功，请重新发起{% else %}还没有到账，请在商户后台处理，不要重复退款{% endif %}。{{ problem }}
  en: The refund of {{ amount }} on order {{ order_no }} ({{ refund }}) {% if failed %}failed, so make it again{% else %}has not arrived. See to it in the merchant console, and do not refund it again{% endif %}. {{ problem }}
