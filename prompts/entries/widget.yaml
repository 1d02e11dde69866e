# The web chat widget.

widget.greeting:
  name: The greeting, where the channel has none
  variables: [brand]
  zh: 您好，这里是{{ brand }}。有什么可以帮您？
  en: Hello, and welcome to {{ brand }}. How can we help?

widget.open:
  name: The button that opens the chat
  variables: [brand]
  zh: 联系{{ brand }}
  en: Chat with {{ brand }}

widget.close:
  name: The button that closes it
  zh: 收起对话
  en: Close the chat

widget.subtitle:
  name: Under the brand's name
  zh: AI 助手为您服务，可随时转人工
  en: AI assistant. Ask for a person any time.

widget.write:
  name: The empty message box
  zh: 请输入消息
  en: Write a message

widget.send:
  name: The send button
  zh: 发送
  en: Send

widget.attach:
  name: The picture button
  zh: 发送图片
  en: Send a picture

widget.picture:
  name: A picture that was sent
  zh: 图片
  en: Picture

widget.earlier:
  name: The button for older messages
  zh: 查看更早的消息
  en: Show earlier messages

widget.customer:
  name: Who wrote it, for screen readers
  zh: 我
  en: You

widget.assistant:
  name: Over the assistant's messages
  zh: AI 助手
  en: AI assistant

widget.staff:
  name: Over a person's messages
  zh: 人工客服
  en: Support team

widget.up:
  name: Thumb up
  zh: 有帮助
  en: Helpful

widget.down:
  name: Thumb down
  zh: 没帮助
  en: Not helpful

widget.reading:
  name: A turn has begun
  zh: 正在阅读…
  en: Reading…

widget.looking:
  name: It is finding the answer
  zh: 正在查询…
  en: Looking into it…

widget.writing:
  name: It is writing the answer
  zh: 正在回复…
  en: Writing…

widget.unread:
  name: There are unread messages
  zh: 有新消息
  en: New messages

widget.offline:
  name: The connection is lost
  zh: 连接已断开，正在重连…
  en: Connection lost. Reconnecting…

widget.slow:
  name: A rate limit is reached
  zh: 发送得有点快，稍后会自动重发。
  en: That was a little fast. It will be sent shortly.

widget.failed:
  name: A message was refused
  zh: 未能发送，点击重试
  en: Not sent. Try again

widget.bad_picture:
  name: A picture cannot be opened
  zh: 无法读取这张图片，请换一张。
  en: That picture cannot be read. Please choose another.

widget.expired:
  name: The site's signature is wrong or old
  zh: 登录状态已失效，请刷新页面。
  en: Your sign-in has expired. Please reload the page.

widget.closed:
  name: The channel is off
  zh: 在线咨询暂不可用。
  en: Chat is not available right now.
