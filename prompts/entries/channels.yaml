# What staff read when a channel needs them. These use the tenant's language.

reason.media:
  name: A file or a video
  name_zh: 收到文件或视频
  zh: 客户发来了文件、视频或其他需要人工查看的内容
  en: The customer sent a file, a video or something else that a person has to look at

reason.unreadable:
  name: A picture or a voice note could not be read
  name_zh: 图片或语音无法识别（转人工原因）
  zh: 图片或语音无法识别，请客户改用文字
  en: A picture or voice note could not be read, so the customer is asked to type

todo.closed:
  name: A touch that no channel could send
  name_zh: 没有渠道能发出的跟进
  variables: [channel]
  zh: 客户再次发言前，「{{ channel }}」不允许主动发送，也没有其他渠道可达。请亲自联系客户。
  en: '"{{ channel }}" lets nothing through until the customer writes, and no other channel reaches them. Please contact them yourself.'

todo.unreached:
  name: A touch for a contact whom no channel knows
  name_zh: 没有渠道能联系到的客户的跟进
  zh: 没有任何渠道能联系到这位客户，这条消息没有发出。请亲自联系客户。
  en: No channel knows this contact, so this message was not sent. Please contact them yourself.

todo.no_channel:
  name: A message for a kind of channel that is not connected
  name_zh: 所需渠道尚未接入的消息
  variables: [kind, to]
  zh: 尚未接入{% if kind == "sms" %}短信{% elif kind == "email" %}邮件{% else %}企业微信{% endif %}渠道。请亲自发给 {{ to }}。
  en: No {% if kind == "sms" %}SMS{% elif kind == "email" %}email{% else %}WeCom{% endif %} channel is connected. Please send this to {{ to }} yourself.

todo.unanswered:
  name: A customer's message that staff left unanswered
  name_zh: 人工未回复的客户消息
  variables: [ticket_id]
  zh: 工单 {{ ticket_id }} 已满 24 小时没有人工回复，会话已交还助理。客户的这条消息还没有人回复。
  en: Ticket {{ ticket_id }} had no reply from staff for 24 hours, and went back to the assistant. Nobody has answered this message.

todo.unheard:
  name: A customer's message that could not be taken in
  name_zh: 没能接收的客户消息
  variables: [channel]
  zh: 客户在「{{ channel }}」发来的这条消息未能处理，还没有人回复。
  en: This message on "{{ channel }}" could not be taken in, and nobody has answered it.
