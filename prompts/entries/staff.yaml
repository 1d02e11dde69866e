# Why a turn took its route, as staff read it on tickets and in traces. These use the tenant's language.

reason.emergency:
  name: Emergency
  name_zh: 紧急情况
  variables: [phrase]
  zh: 紧急情况：客户提到「{{ phrase }}」
  en: 'Emergency: the customer said "{{ phrase }}"'

reason.handed_off:
  name: A person has the thread
  name_zh: 已由人工接待
  zh: 会话已由人工接管
  en: A person has this conversation

reason.unresolved:
  name: Unresolved rounds
  name_zh: 连续未解决
  zh: 连续 2 轮未解决
  en: Two rounds in a row were unresolved

reason.person:
  name: Asked for a person
  name_zh: 客户要求人工
  variables: [phrase]
  zh: 客户要求人工（{{ phrase }}）
  en: The customer asked for a person ({{ phrase }})

reason.risk:
  name: High risk
  name_zh: 高风险
  variables: [phrase]
  zh: 高风险内容（{{ phrase }}）
  en: High risk ({{ phrase }})

reason.takeover:
  name: Staff took over
  name_zh: 员工接管
  zh: 员工主动接管
  en: Staff took the conversation over

reason.failure:
  name: The assistant failed
  name_zh: 数字员工出错
  variables: [cause]
  zh: >-
    按降级预案转人工：{% if cause == "down" %}模型不可用{% elif cause == "slow" %}模型超时{% elif cause == "nonsense" %}模型的输出无法使用{% elif cause == "refused" %}模型服务商拒绝了对话内容{% elif cause == "steps" %}多次调用工具后仍未给出回复{% elif cause == "unknown" %}外部系统没有确认操作是否成功，请人工核实{% elif cause == "forbidden" %}要发出的内容含有禁用词，已拦截（见合规记录）{% elif cause == "review" %}回复未通过审核{% else %}处理过程出错{% endif %}
  en: >-
    Handed off as a fallback: {% if cause == "down" %}the model is unavailable{% elif cause == "slow" %}the model timed out{% elif cause == "nonsense" %}the model's output was unusable{% elif cause == "refused" %}the model's provider refused the conversation{% elif cause == "steps" %}no reply came after repeated tool calls{% elif cause == "unknown" %}an outside system did not say whether an action succeeded; please check{% elif cause == "forbidden" %}a message held a forbidden word and was dropped (see the compliance audit){% elif cause == "review" %}the reply failed review{% else %}the turn could not be completed{% endif %}

reason.model:
  name: Routed by the model
  name_zh: 由模型分流
  variables: [reason, danger]
  zh: 模型判断{% if danger %}（{{ danger }}）{% endif %}{% if reason %}：{{ reason }}{% endif %}
  en: "The model's decision{% if danger %} ({{ danger }}){% endif %}{% if reason %}: {{ reason }}{% endif %}"

reason.approved:
  name: An approved answer
  name_zh: 原文发送的答案
  zh: 命中已审核的标准答案
  en: An approved answer matched

reason.guess:
  name: Routed by rules
  name_zh: 由规则分流
  variables: [cue, phrase]
  zh: >-
    {% if cue == "keyword" %}关键词「{{ phrase }}」{% elif cue == "order_number" %}出现单号 {{ phrase }}{% elif cue == "answer" %}在回答上一轮的提问{% elif cue == "knowledge" %}知识库有明确匹配{% elif cue == "small_talk" %}寒暄{% else %}没有其他规则命中{% endif %}
  en: >-
    {% if cue == "keyword" %}The keyword "{{ phrase }}"{% elif cue == "order_number" %}The number {{ phrase }}{% elif cue == "answer" %}An answer to our last question{% elif cue == "knowledge" %}A confident match in the knowledge base{% elif cue == "small_talk" %}Small talk{% else %}No other rule matched{% endif %}
