import type { Texts } from "@/i18n";

export default {
  page: {
    staff: {
      title: ["员工", "Staff"],
      about: [
        "每人一个账号。离职后停用即可，记录会保留。",
        "One account each. Disable it when someone leaves, and their record stays.",
      ],
    },
    roles: {
      title: ["权限与小组", "Roles and groups"],
      about: [
        "主管和客服各能做什么。修改立即生效，管理员不受限制。",
        "What managers and agents may do. A change applies at once. Admins may do everything.",
      ],
    },
    service: {
      title: ["人工服务", "Service hours"],
      about: [
        "员工何时在线，客户最多等多久，以及回复是否先经人工审核。",
        "When staff are there, how long a customer may wait, and whether staff approve replies first.",
      ],
    },
    notices: {
      title: ["员工提醒", "Notices to staff"],
      about: [
        "有新工单或工单超时，就通知到企业微信或您的系统。",
        "Tell WeCom or a system of yours about new and overdue tickets.",
      ],
    },
  },
  people: {
    account: ["账号", "account"],
    area: ["功能", "Area"],
    disable: ["停用", "Disable"],
    disableAsk: [
      "停用 {name}？对方会退出登录，手上的工单和待办回到队列。",
      "Disable {name}? They are signed out, and their tickets and to-dos go back to the queue.",
    ],
    enable: ["启用", "Enable"],
    escalation: ["超时升级", "Escalation"],
    group: ["小组", "group"],
    hours: ["服务时间", "Hours"],
    noGroups: [
      "还没有小组。同组的客服可以互相看到客户。",
      "No groups yet. Agents in a group can be allowed to see each other's contacts.",
    ],
    noNotices: ["发出的提醒会列在这里。", "Notices that have gone out are listed here."],
    noStaff: [
      "还没有账号。为接待客户的同事各建一个。",
      "No accounts yet. Add one for each person who answers customers.",
    ],
    noTargets: [
      "还没有设置提醒，员工只能在收件箱里看到工单。",
      "No notices are set up, so staff see tickets only in the inbox.",
    ],
    noticeSent: ["测试提醒已发出", "A test notice was sent"],
    pilot: ["试运行", "Pilot mode"],
    signInWith: ["员工登录时填写的企业标识", "What staff type under “Business” to sign in"],
  },
  fieldIn: {
    staff: {
      data_scope: ["可见客户", "Sees"],
      group_id: ["小组", "Group"],
      name: ["姓名", "Name"],
      wecom_id: ["企业微信账号", "WeCom user ID"],
    },
    Group: { name: ["小组", "Group"] },
    InboxPolicy: {
      answer_within: ["转人工", "A hand-off"],
      closed_on: ["休息日", "Closed on"],
      hours: ["班次", "Shifts"],
      pilot: ["每条回复先经人工审核", "Staff approve every reply"],
      request_within: ["退款等申请", "A request, such as a refund"],
      urgent_within: ["紧急工单", "An urgent ticket"],
    },
    Shift: { days: ["星期", "Days"], end: ["下班", "Until"], start: ["上班", "From"] },
    area: {
      catalogue: ["商品", "Catalogue"],
      channels: ["渠道", "Channels"],
      contacts: ["客户", "Contacts"],
      imports: ["导入记录", "Imports"],
      inbox: ["收件箱", "Inbox"],
      knowledge: ["知识库", "Knowledge"],
      orders: ["订单", "Orders"],
      reports: ["报表", "Reports"],
      settings: ["设置", "Settings"],
      workflows: ["工作流", "Workflows"],
    },
    notice: {
      event: ["事件", "Event"],
      problem: ["问题", "Problem"],
      target: ["发往", "Sent to"],
      ticket_id: ["工单", "Ticket"],
    },
    noticeTarget: {
      agent_id: ["应用 AgentId", "AgentId"],
      base_url: ["接口地址", "API address"],
      corp_id: ["企业 ID", "CorpID"],
      events: ["何时提醒", "Told when"],
      key: ["机器人 key", "Robot key"],
      secret: ["密钥", "Secret"],
      timeout: ["超时（秒）", "Time-out in seconds"],
      url: ["地址", "URL"],
    },
  },
  hintIn: {
    AccountChange: {
      password: ["不填则不修改。至少 10 个字符。", "Leave it empty to keep it. At least 10 characters."],
    },
    NewAccount: { password: ["至少 10 个字符，不能全是数字。", "At least 10 characters, and not only digits."] },
    staff: {
      data_scope: [
        "只限制客服。没人负责的排队客户，人人可见。",
        "Limits agents only. Everyone sees waiting customers who have no owner.",
      ],
      role: [
        "客服接待客户；主管管理业务；管理员还管理账号和密钥。",
        "Agents answer customers. Managers run the business. Admins also keep accounts and keys.",
      ],
      wecom_id: ["通讯录里的账号，用于发送提醒。", "As in WeCom's directory, for notices."],
    },
    InboxPolicy: {
      answer_within: [
        "超过这么久没人回复，就提醒主管。下班后从下次上班算起。",
        "Unanswered for this long, managers are told. After hours, it counts from the next opening.",
      ],
      closed_on: ["节假日等不排班的日期。", "Holidays, and other days on which no shift starts."],
      hours: [
        "按企业的时区。不设班次即全天在线。下班后，客户会得知何时有人回复。",
        "In your business's time zone. With none, you are always open. After hours, customers are told when someone will come.",
      ],
      pilot: [
        "数字员工的消息先留在收件箱，员工通过或修改后才发出。适合刚上线时使用。",
        "The assistant's messages wait in the inbox until someone approves or edits them. Good for the first days.",
      ],
      request_within: ["其间数字员工照常回答。", "The assistant keeps talking meanwhile."],
      urgent_within: ["不分上下班。", "At any hour."],
    },
    Shift: {
      days: ["班次开始的日子。", "The days on which it starts."],
      end: ["不晚于上班时间，即为次日。", "At or before the start, it is on the next day."],
    },
    area: {
      catalogue: ["使用：查看。管理：编辑和导入。", "Use: read it. Manage: edit and import."],
      channels: ["使用：处理未送达消息。管理：渠道设置。", "Use: undelivered messages. Manage: channels' settings."],
      contacts: [
        "使用：查看、打标签、更正记忆。管理：编辑、分配、分群。",
        "Use: read, tag and correct memory. Manage: edit, assign and segment.",
      ],
      imports: ["管理：查看和撤销导入。", "Manage: follow and undo imports."],
      inbox: [
        "使用：回复客户、审批、待办。管理：还可新建和删除会话。",
        "Use: replies, approvals and to-dos. Manage: also create and delete chats.",
      ],
      knowledge: ["使用：查看和搜索。管理：编辑和导入。", "Use: read and search. Manage: edit and import."],
      orders: ["使用：报价、收款、发货。管理：还可退款。", "Use: quotes, payment and shipping. Manage: also refunds."],
      reports: ["管理：看板、用量和操作记录。", "Manage: the dashboard, usage and the audit trail."],
      settings: ["管理：设置和词库。", "Manage: settings and word lists."],
      workflows: ["使用：查看。管理：编辑工作流和提示词。", "Use: read. Manage: edit workflows and prompts."],
    },
    noticeTarget: {
      key: ["群机器人 Webhook 地址末尾 key= 之后的部分。", "What follows key= in the group robot's webhook URL."],
      name: ["小写字母、数字和连字符，如 sales-team。", "Lower-case letters, digits and hyphens, such as sales-team."],
      secret: ["保存后不再显示，修改时需重新填写。", "It is not shown after saving, and must be typed again to edit."],
    },
  },
  valueIn: {
    account: { active: ["正常", "Active"], disabled: ["已停用", "Disabled"] },
    areaLevel: { manage: ["管理", "Manage"], none: ["无", "None"], use: ["使用", "Use"] },
    data_scope: {
      company: ["全部客户", "All contacts"],
      group: ["本组的客户", "Their group's contacts"],
      own: ["自己的客户", "Their own contacts"],
    },
    events: {
      assigned: ["工单已分配", "Assigned"],
      opened: ["新工单", "New ticket"],
      overdue: ["工单超时", "Overdue"],
    },
    notice: { dropped: ["工单已关闭，未发送", "No longer needed"] },
    noticeType: {
      webhook: ["Webhook", "webhook"],
      wecom_app: ["企业微信应用", "WeCom app"],
      wecom_robot: ["企业微信群机器人", "WeCom group robot"],
    },
    Shift: {
      mon: ["周一", "Mon"],
      tue: ["周二", "Tue"],
      wed: ["周三", "Wed"],
      thu: ["周四", "Thu"],
      fri: ["周五", "Fri"],
      sat: ["周六", "Sat"],
      sun: ["周日", "Sun"],
    },
  },
} satisfies Texts;
