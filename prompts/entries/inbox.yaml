# What customers and staff are told while a ticket waits.

notice.away:
  name: When staff are back, outside service hours
  name_zh: 非服务时间告知何时回来
  variables: [days, month, day, time, zone]
  zh: >-
    现在是非工作时间，同事会在{% if days == 0 %}今天{% elif days == 1 %}明天{% else %} {{ month }} 月 {{ day }} 日{% endif %} {{ time }}{% if zone != "Asia/Shanghai" %}（{{ zone }}）{% endif %} 上班后回复您。在这之前，常见问题和订单查询仍可以问我。
  en: >-
    Our team is away now, and will answer you from {{ time }} ({{ zone }} time) {% if days == 0 %}today{% elif days == 1 %}tomorrow{% else %}in {{ days }} days{% endif %}. Until then, I can still answer common questions and look up orders.

reason.away:
  name: Answered outside service hours
  name_zh: 在非服务时间作答
  zh: 非工作时间，人工接入前继续答疑
  en: Answered outside service hours, until a person takes over

notice.staff:
  name: Notice of a ticket, for staff in WeCom
  name_zh: 发给企业微信员工的工单通知
  variables: [event, ticket_id, urgent, contact, reason, assignee, link]
  zh: |-
    {% if urgent %}【紧急】{% endif %}{% if event == "overdue" %}工单已超时，仍无人回复{% elif event == "assigned" %}工单已分配{% else %}有新工单{% endif %}：{{ ticket_id }}
    客户：{{ contact }}
    原因：{{ reason }}
    处理人：{% if assignee %}{{ assignee }}{% else %}待认领{% endif %}
    {{ link }}
  en: |-
    {% if urgent %}URGENT. {% endif %}{% if event == "overdue" %}Overdue and unanswered{% elif event == "assigned" %}Ticket assigned{% else %}New ticket{% endif %}: {{ ticket_id }}
    Customer: {{ contact }}
    Reason: {{ reason }}
    With: {% if assignee %}{{ assignee }}{% else %}nobody yet{% endif %}
    {{ link }}

notice.test:
  name: Test of a notice target
  name_zh: 测试通知
  zh: 这是 {{ brand }} 的测试通知，工单通知会发到这里。
  en: This is a test from {{ brand }}. Notices of tickets will arrive here.
