import type { Texts } from "@/i18n";

export default {
  page: {
    contacts: {
      title: ["客户", "Contacts"],
      about: ["每位客户的资料、记忆、会话和订单。", "Each customer's profile, memory, chats and orders."],
    },
    segments: {
      title: ["人群", "Segments"],
      about: [
        "按条件自动归类客户，用于区分话术和定时触达。",
        "Contacts grouped by a condition, for wording of their own and scheduled outreach.",
      ],
    },
    sent: {
      title: ["主动消息", "Outreach sent"],
      about: [
        "工作流主动发给客户的消息，包括还在排队的。",
        "What workflows wrote to customers first, with what is still queued.",
      ],
    },
    surveys: {
      title: ["问卷", "Surveys"],
      about: ["每道题的平均分，以及客户的每条回答。", "Each question's average score, and every answer."],
    },
  },
  customers: {
    contact: ["客户", "contact"],
    segment: ["人群", "segment"],
    fact: ["记忆", "fact"],
    import: ["导入", "Import"],
    openChat: ["查看会话", "Open chat"],
    assign: ["分配负责人", "Set owner"],
    tagging: {
      title: ["批量打标签", "Tag all"],
      everyone: ["当前没有筛选，所有客户都会被修改。", "No filter is set, so this changes every contact."],
      filtered: [
        "符合当前筛选的客户都会被修改，不限于本页。",
        "This changes every contact who fits the filters, on all pages.",
      ],
      begun: ["已开始，可以离开本页", "Begun. You can leave this page."],
      progress: ["{tags}：已处理 {done} 位", "{tags}: {done} done"],
      stop: ["停止", "Stop"],
    },
    campaign: {
      waiting: ["{name}：还有 {count} 位客户在排队。", "{name}: {count} still waiting to start."],
      postponed: [
        "{name}：还有 {count} 位客户在排队，因免打扰时段或每日上限而顺延。",
        "{name}: {count} still waiting to start, held by quiet hours or the daily cap.",
      ],
      end: ["结束活动", "End campaign"],
      sure: [
        "排队中的 {count} 位客户将不再进入“{name}”，标签会保留。已开始的客户不受影响。",
        "“{name}” will not start for the {count} still waiting, who keep their tags. Those who have begun go on.",
      ],
    },
    members: ["查看客户", "Contacts"],
    optedOut: ["已退订", "Opted out"],
    tagsStart: ["新标签会立即启动与它绑定的工作流。", "A new tag starts any workflow that is bound to it, at once."],
    export: ["导出数据", "Export"],
    erase: ["彻底删除", "Erase"],
    eraseAsk: [
      "彻底删除“{name}”的资料、会话、记忆、工单和预约？此操作无法撤销。订单和收款会保留，但不再含个人信息，请先发完未发货的订单。",
      "Erase the profile, chats, memory, tickets and bookings of “{name}”? This cannot be undone. Orders and payments stay with no personal details, so ship any open order first.",
    ],
    erased: ["已彻底删除", "Erased"],
    opt: {
      out: ["停止营销", "Stop marketing"],
      outAsk: [
        "所有渠道都不再发营销消息，排队中的会取消。",
        "No channel will send them marketing, and what is queued is cancelled.",
      ],
      in: ["恢复营销", "Allow marketing"],
      inAsk: ["客户同意再次接收营销消息了吗？", "Has the customer agreed to get marketing again?"],
    },
    tab: {
      profile: ["资料", "Profile"],
      memory: ["记忆", "Memory"],
      chats: ["会话", "Chats"],
      identities: ["身份与合并", "Identities"],
    },
    habits: ["习惯", "Habits"],
    byStaff: ["员工填写", "Set by staff"],
    forget: ["清空记忆", "Forget all"],
    forgetAsk: [
      "记忆、习惯、摘要和从聊天学到的资料都会清除，聊天记录保留。",
      "Facts, habits, summaries and profile fields learned from chat all go. Transcripts stay.",
    ],
    merge: ["合并", "Merge"],
    samePerson: ["搜索其实是同一个人的客户", "Find a contact who is the same person"],
    mergeAsk: [
      "“{name}”的一切都会并入这位客户，之后不能撤销。",
      "All that belongs to “{name}” becomes this contact's. This cannot be undone.",
    ],
    noContacts: [
      "客户发来消息后会出现在这里，也可以导入名单。",
      "Customers appear here when they write. You can also import a list.",
    ],
    noChats: ["还没有聊过。", "No chats yet."],
    noFacts: [
      "数字员工还没有记住什么。您写下的内容它会参考，也可能告诉客户。",
      "Nothing is remembered yet. The assistant reads what you add, and may tell the customer.",
    ],
    noIdentities: ["还没有任何渠道认识这位客户。", "No channel knows this contact yet."],
    noSegments: ["还没有人群。可以试试“标签包含 VIP”。", "No segments yet. Try one whose tags contain VIP."],
    nothingSent: [
      "还没有主动消息。跟进、关怀和提醒会列在这里。",
      "Nothing yet. Follow-ups, care notes and reminders appear here.",
    ],
    noScores: ["还没有评分。在工作流里加一个“问卷”节点。", "No scores yet. Add a survey node to a workflow."],
    noAnswers: ["还没有回答。", "No answers yet."],
  },
  fieldIn: {
    tagging: { add: ["添加标签", "Add tags"], remove: ["去掉标签", "Remove tags"] },
    segment: { when: ["条件", "Condition"] },
    customers: {
      id: ["客户编号", "Contact ID"],
      name: ["姓名", "Name"],
      q: ["姓名、手机或邮箱", "Name or phone"],
      tag: ["标签", "Tag"],
      segment: ["人群", "Segment"],
      segments: ["人群", "Segments"],
      owner: ["负责人", "Owner"],
      owner_id: ["负责人", "Owner"],
      profile: ["画像", "Profile"],
      city: ["城市", "City"],
      opted_out: ["已退订", "Opted out"],
      last_message: ["最后一条消息", "Last message"],
      channel: ["渠道", "Channel"],
      purpose: ["用途", "Purpose"],
      due_at: ["发送时间", "Due"],
      topic: ["主题", "Topic"],
      confidence: ["可信度", "Confidence"],
      message_length: ["消息长短", "Message length"],
      uses_emoji: ["常用表情", "Uses emoji"],
      active_hours: ["活跃时段", "Active hours"],
      value: ["标识", "Known as"],
      question: ["题目", "Question"],
      average: ["平均分", "Average"],
      answers: ["回答数", "Answers"],
      score: ["评分", "Score"],
      answered_at: ["回答时间", "Answered"],
    },
  },
  hintIn: {
    tagging: {
      add: [
        "与标签绑定的工作流会按各渠道的速度陆续启动。",
        "A workflow that is bound to one of these starts for each contact, at their channel's pace.",
      ],
    },
    segment: {
      when: [
        "要比较其他画像字段，输入 contact.profile. 加字段名。",
        "For another profile field, type contact.profile. and its name.",
      ],
    },
    customers: {
      id: ["如会员号或手机号，以后不能改。", "Such as a member number. It cannot be changed later."],
      owner_id: [
        "未完成的待办会一起转交。不选则没有负责人。",
        "Their open to-dos go too. Empty leaves them with no owner.",
      ],
      profile: ["城市、等级等任何想记下的信息。", "City, level, or anything else worth keeping."],
    },
  },
  valueIn: {
    identity: {
      id: ["合并前的编号", "ID before a merge"],
      phone: ["已验证的手机号", "Verified phone"],
      unionid: ["微信 UnionID", "WeChat UnionID"],
    },
    message_length: { short: ["短", "Short"], medium: ["中等", "Medium"], long: ["长", "Long"] },
    purpose: { marketing: ["营销", "Marketing"], service: ["服务通知", "Service notice"], chaser: ["催促", "Chaser"] },
    channel: { thread: ["当前会话", "Their chat"], sms: ["短信", "SMS"] },
  },
} satisfies Texts;
