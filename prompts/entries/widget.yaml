# The web chat widget.

widget.greeting:
  name: The greeting, where the channel has none
  name_zh: 网页聊天的默认问候
  zh: 您好，这里是{{ brand }}。有什么可以帮您？
  en: Hello, and welcome to {{ brand }}. How can we help?

widget.open:
  name: The button that opens the chat
  name_zh: 打开聊天的按钮
  zh: 联系{{ brand }}
  en: Chat with {{ brand }}

widget.close:
  name: The button that closes it
  name_zh: 关闭聊天的按钮
  zh: 收起对话
  en: Close the chat

widget.subtitle:
  name: Under the brand's name
  name_zh: 品牌名下方的文字
  zh: AI 助手为您服务，可随时转人工
  en: AI assistant. Ask for a person any time.

widget.write:
  name: The empty message box
  name_zh: 输入框的提示
  zh: 请输入消息
  en: Write a message

widget.send:
  name: The send button
  name_zh: 发送按钮
  zh: 发送
  en: Send

widget.attach:
  name: The picture button
  name_zh: 图片按钮
  zh: 发送图片
  en: Send a picture

widget.picture:
  name: A picture that was sent
  name_zh: 已发送的图片
  zh: 图片
  en: Picture

widget.earlier:
  name: The button for older messages
  name_zh: 查看更早消息的按钮
  zh: 查看更早的消息
  en: Show earlier messages

widget.customer:
  name: Who wrote it, for screen readers
  name_zh: 读屏软件读出的发言人
  zh: 我
  en: You

widget.assistant:
  name: Over the assistant's messages
  name_zh: 数字员工消息的署名
  zh: AI 助手
  en: AI assistant

widget.staff:
  name: Over a person's messages
  name_zh: 人工消息的署名
  zh: 人工客服
  en: Support team

widget.up:
  name: Thumb up
  name_zh: 点赞
  zh: 有帮助
  en: Helpful

widget.down:
  name: Thumb down
  name_zh: 点踩
  zh: 没帮助
  en: Not helpful

widget.reading:
  name: A turn has begun
  name_zh: 正在阅读
  zh: 正在阅读…
  en: Reading…

widget.looking:
  name: It is finding the answer
  name_zh: 正在查找答案
  zh: 正在查询…
  en: Looking into it…

widget.writing:
  name: It is writing the answer
  name_zh: 正在写回复
  zh: 正在回复…
  en: Writing…

widget.unread:
  name: There are unread messages
  name_zh: 有未读消息
  zh: 有新消息
  en: New messages

widget.offline:
  name: The connection is lost
  name_zh: 连接已断开
  zh: 连接已断开，正在重连…
  en: Connection lost. Reconnecting…

widget.slow:
  name: A rate limit is reached
  name_zh: 发送太频繁
  zh: 发送得有点快，稍后会自动重发。
  en: That was a little fast. It will be sent shortly.

widget.failed:
  name: A message was refused
  name_zh: 消息被拒绝
  zh: 未能发送，点击重试
  en: Not sent. Try again

widget.bad_picture:
  name: A picture cannot be opened
  name_zh: 图片无法打开
  zh: 无法读取这张图片，请换一张。
  en: That picture cannot be read. Please choose another.

widget.expired:
  name: The site's signature is wrong or old
  name_zh: 网站签名有误或已过期
  zh: 登录状态已失效，请刷新页面。
  en: Your sign-in has expired. Please reload the page.

widget.closed:
  name: The channel is off
  name_zh: 渠道已关闭
  zh: 在线咨询暂不可用。
  en: Chat is not available right now.
