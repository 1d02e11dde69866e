# One of everything. `$name` is a value that an earlier step kept. Each body is also a sample to be changed.
steps:
  - {send: POST /api/tenants, as: platform, body: {slug: spare, name: 店}, keep: {tenant_id: id}}
  - {send: "PUT /api/models/{name}", as: platform, body: {model: scripted, base_url: "http://mock.invalid/v1", input_price: "1"}}
  - send: POST /api/products
    body: [{sku: p, name: 茶, tags: [茶], variants: [{code: v, prices: {adult: "1"}, stock: 9999}, {code: d, date: "2099-01-01", prices: {adult: "2", child: "1"}}]}]
  - {send: POST /api/coupons, body: [{code: c, name: 券, amount_off: "1"}]}
  - {send: POST /api/gifts, body: [{code: g, name: 礼}]}
  - {send: POST /api/contacts, body: {id: buyer, name: 王, phone: "13800000000", tags: [a]}}
  - {send: POST /api/contacts, body: {id: other, name: 李}}
  - {send: POST /api/slots, body: [{code: s, service: 面谈, starts_at: "2099-01-01T10:00:00+08:00"}]}
  - {send: POST /api/knowledge/entries, body: [{title: 营业时间, text: 九点到五点}]}
  - {send: GET /api/knowledge/entries, keep: {entry_id: "items[0].id"}}
  - {send: POST /api/knowledge/import, file: "问题,答案\n包邮吗,包邮\n发票,\n", keep: {import_id: id}}
  - {send: POST /api/transcripts/import, file: "销售：你好\n客户：多少钱"}
  - {send: "PUT /api/prompts/{key}/{language}", body: {text: "你好，这里是{{ brand }}"}}
  - {send: PATCH /api/settings, body: {timezone: Asia/Shanghai, rules: {tenant_words: {add: [律师函]}}}}
  - {send: POST /api/workflows, body: $workflow, keep: {assistant_id: assistant_id}}
  - {send: "PUT /api/workflow-drafts/{slug}", body: $workflow}
  - {send: "PUT /api/workflow-templates/{slug}", as: platform, body: $workflow}
  - {send: POST /api/patches, body: {kind: wording, change: {workflow: shop, node: check, wording: {text: 请稍等}}}, keep: {patch_id: id}}
  - {send: POST /threads, body: {metadata: {contact_id: buyer}}, keep: {thread_id: thread_id}}
  - {send: "POST /threads/{thread_id}/runs/wait", body: {assistant_id: shop, input: {messages: [{type: human, content: 你好}]}}}
  - {send: "POST /threads/{thread_id}/runs/wait", body: {assistant_id: shop, input: {messages: [{type: human, content: "1"}]}}}
  - {send: "POST /threads/{thread_id}/runs/wait", body: {assistant_id: shop, input: {messages: [{type: human, content: 下单}]}}}
  - {send: "POST /threads/{thread_id}/runs/wait", body: {assistant_id: shop, input: {messages: [{type: human, content: 确认}]}}}
  - send: "POST /threads/{thread_id}/runs/wait"
    body: {assistant_id: shop, input: {messages: [{type: human, content: 律师函}]}}
    keep: {ticket_id: session.handoff.ticket_id, message_id: "messages[1].id"}
  - {send: "GET /threads/{thread_id}/runs", keep: {run_id: "[0].run_id"}}
  - {send: "GET /threads/{thread_id}/state", keep: {checkpoint_id: checkpoint.checkpoint_id}}
  - {send: GET /api/instances, keep: {instance_id: "items[0].id"}}
  - {send: GET /api/approvals, keep: {approval_id: "items[0].id"}}
  - {send: GET /api/bookings, keep: {booking_id: "items[0].id"}}
  - {send: POST /api/payment-links, body: {contact_id: other, items: [{sku: p, variant: v, quantity: 1}], total: "1"}, keep: {order_id: order_no, page: link}}
  - {send: POST /api/keys, body: {role: client, contact_id: buyer}, keep: {key_id: id, client: api_key}}
  - {send: POST /api/staff, body: {username: spare, name: 张, role: manager, password: a long password}, keep: {staff_id: id}}
  - {send: POST /api/staff, body: {username: agent, name: 赵, role: agent, password: a long password}}
  - {send: POST /api/sign-in, body: {tenant: $tenant, username: agent, password: a long password}, keep: {agent: token}}
  - {send: POST /api/groups, body: {name: 一组}, keep: {group_id: id}}
  - {send: POST /api/todos, body: {contact_id: buyer, text: 回电}, keep: {todo_id: id}}
  - {send: "PUT /api/segments/{name}", body: {when: {expression: "'a' in contact.tags"}}}
  - {send: POST /api/schedules, body: {assistant_id: $assistant_id, cron: 0 10 1 1 *, tag: a}, keep: {schedule_id: id}}
  - {send: POST /api/sensitive-words, body: {word: 最好, severity: 1}, keep: {word_id: id}}
  - {send: POST /api/compliance/rules, body: {name: 广告, guidance: 不夸大}, keep: {rule_id: id}}
  - send: POST /runs/crons
    body: {assistant_id: shop, schedule: 0 10 1 1 *, timezone: UTC, end_time: "2099-01-01T00:00:00Z", input: {messages: [{type: human, content: 你好}]}}
    keep: {cron_id: cron_id}
  - {send: PUT /store/items, body: {namespace: [a], key: chat.greeting, value: {a: 1}}}
  - {send: POST /api/scenarios, body: {name: 问好, assistant: shop, steps: [{say: 你好, expect: {never_says: 再见}}, {wait: 1h}]}, keep: {scenario_id: id}}
  - {send: POST /api/evaluations, body: {assistant: shop}, keep: {evaluation_id: id}}
  - {send: "POST /api/patches/{patch_id}/test", body: {}, keep: {experiment_id: id}}
  - send: "PUT /api/apis/{name}"
    body: {description: 查库存, writes: false, parameters: {type: object, properties: {sku: {type: string}}}, endpoints: [{url: "http://mock.invalid/{sku}", query: {a: "{sku}"}, extract: "@"}]}
  - {send: PUT /api/weather, body: {provider: amap, key: k}}
  - {send: "PUT /api/notice-targets/{name}", body: {type: webhook, url: "http://mock.invalid", secret: <SIGNING>}}
  - {send: POST /api/channels, body: {type: web, assistant_id: support, burst_seconds: 0}, keep: {web_id: id}}
  - {send: "POST /chat/{channel_id}/visitors", body: {}, keep: {visitor: token}}
  - {send: "POST /chat/{channel_id}/messages", body: {id: fuzz, text: 你好, picture: "data:image/png;base64,iVBORw0KGgo="}}
  - {send: POST /api/channels, body: {type: test, assistant_id: shop, greeting: 你好}, keep: {channel_id: id}}
# What no quick request makes. Each is given the tenant and what was kept.
rows:
  call_id: INSERT INTO calls (tenant_id, id, thread_id, workflow_id) VALUES (%(own_id)s, gen_random_uuid(), %(thread_id)s, %(assistant_id)s)
  proposal_id: INSERT INTO proposals (tenant_id, key, kind, question, answer) VALUES (%(own_id)s, 'k', 'staff', 'q', 'a')
  reply_id: >-
    INSERT INTO held_replies (tenant_id, id, thread_id, contact_id, channel, purpose, is_outreach, text)
    VALUES (%(own_id)s, gen_random_uuid(), %(thread_id)s, 'buyer', 'thread', 'service', false, 'x')
  generation_id: >-
    INSERT INTO generations VALUES (%(own_id)s, gen_random_uuid(), DEFAULT, 'shop', 'revise', '{"request": "x"}', 'failed')
  delivery_id: >-
    INSERT INTO deliveries (tenant_id, channel_id, party, contact_id, kind, text, status, queued_at)
    VALUES (%(own_id)s, %(channel_id)s, 'buyer', 'buyer', 'reply', 'x', 'dead', now())
  media_id: >-
    INSERT INTO message_media (tenant_id, thread_id, message_id, place, kind, ref, data)
    VALUES (%(own_id)s, %(thread_id)s, 'm', 0, 'file', '', 'x')
  shared_skill_id: >-
    INSERT INTO shared_skills (tenant_id, id, industry, name, skill, status)
    VALUES (%(own_id)s, gen_random_uuid(), 'travel', 'fuzz', '{"summary": "x", "text": "x"}', 'approved')
# The values that are known beforehand.
known: {name: fuzz, slug: shop, key: chat.greeting, language: zh, version: 1, contact_id: buyer, product_id: p, sku: p, coupon_id: c, gift_id: g, slot_id: s, assistant: shop, graph_id: shop, message: fuzz, industry: travel, trade_id: t}
# Laid over the support desk.
workflow:
  slug: shop
  intents: [{name: wants, description: 买, phrases: [下单]}]
  side_tasks: [{name: buy, intents: [wants], action: {type: order_success, product: "'p'"}}]
  nodes: [{id: start, type: start}, {id: book, type: appointment}, {id: check, type: approval, question: 可以吗, text: 稍等}]
  edges: [{from: start, to: book}, {from: book, to: check}]
# More samples, for bodies whose schema says too little. A pattern names their operations.
samples:
  POST /api/(workflow-checks|test-chats)$: [$workflow]
  POST /api/scenarios/import: [{scenarios: [{name: 一, assistant: shop, steps: [{say: 你好}]}]}]
  POST .*/runs(/wait|/stream)?$:
    - {assistant_id: support, metadata: {a: 1}, input: {messages: [{type: human, id: m, content: [{type: text, text: 怎么退货}]}]}}
  POST /runs/batch: [[{assistant_id: support, input: {messages: [{type: human, content: 你好}]}}]]
  POST /threads/.*/crons: [{assistant_id: support, schedule: 0 10 1 1 *, input: {messages: [{type: human, content: 你好}]}}]
  POST /threads/.*/state$: [{values: {messages: [{type: ai, content: 好}]}}]
  POST /threads/.*/commands: [{id: 1, method: run.start, params: {assistant_id: support, input: {messages: [{type: human, content: 你好}]}}}]
  POST /threads/.*/feedback: [{message_id: $message_id, rating: up, comment: 好}]
  POST /(threads|assistants)/(search|count): [{metadata: {contact_id: buyer}}]
  POST /store/items/search: [{namespace_prefix: [a], filter: {a: {$gt: 0}}}]
  POST /api/quotes: [{contact_id: buyer, items: [{sku: p, variant: v, quantity: 1}]}]
  POST /api/orders$: [[{order_no: A1, status: shipped, contact_id: buyer, total: "1", placed_at: "2027-01-01T00:00:00Z"}]]
  POST /api/orders/.*/pay$: [{amount: "1"}]
  POST /api/contacts/.*/merge: [{contact_id: other}]
  POST /api/me/password: [{current_password: a long password, new_password: a long password}]
  POST /api/apis/.*/try: [{arguments: {sku: p}}]
  PUT /api/mcp-servers/: [{url: "http://mock.invalid"}]
  PUT /api/scenes/: [{standard: [fuzz]}]
  POST /pay/.page.$: [{provider: alipay, part: full}, {provider: wechat_pay, part: full}]
files:
  knowledge: "问题,答案,标签\n包邮吗,满99包邮,物流\n"
  products: "编码,名称,价格,库存,出发日期\nq,红茶,¥1200.50,3,2099/5/1\n"
  orders: "订单号,状态,手机号,金额,下单时间\nB1,已发货,13800000000,99,2027-01-01 10:00\n"
  contacts: "姓名,手机号,标签\n周,13900000000,a;b\n"
  sensitive-words: "敏感词,等级,替换\n第一,2,领先\n"
  transcripts: "销售：你好\n客户：多少钱\n"
