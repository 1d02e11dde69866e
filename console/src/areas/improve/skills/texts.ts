import type { Texts } from "@/i18n";

export default {
  page: {
    skills: {
      title: ["技能", "Skills"],
      about: [
        "技能教数字员工在某种情形下怎么说。价格和承诺请写在知识库里。",
        "A skill tells the assistant how to talk in one situation. Prices and promises belong in knowledge.",
      ],
    },
    material: {
      title: ["学习素材", "Learning material"],
      about: [
        "技能从这里总结：销冠的对话、高分回复，以及与成交有关的规律。",
        "What skills are drawn from: top sellers' chats, the best replies, and patterns that go with a sale.",
      ],
    },
  },
  skills: {
    adopt: ["采用", "Adopt"],
    adopted: ["已加入“改进建议”，等待您审核", "It waits for you under Suggestions"],
    approve: ["通过", "Approve"],
    archive: ["更早的回复", "Older replies"],
    noPatterns: [
      "客户足够多时，这里会列出哪类客户的结果明显不同。",
      "With enough customers, groups that clearly fare differently are listed here.",
    ],
    noReplay: ["质检得分 136 以上的回复会收在这里。", "Replies that the judge scores 136 or more are kept here."],
    noTranscripts: ["导入最好的销售与客户的聊天记录。", "Import the chats of your best sellers."],
    none: [
      "自己写一个，或导入销冠对话让学习来总结。",
      "Write one, or import your best sellers' chats and let learning write them.",
    ],
    noneShared: [
      "在“学习设置”里开启共享后，可以与同行交换技能。",
      "Turn sharing on under Learning to exchange skills with your industry.",
    ],
    noun: ["技能", "skill"],
    share: ["共享", "Share"],
    shareAsk: [
      "把“{name}”提供给同行？平台审核后他们才能看到。",
      "Offer “{name}” to your industry? Others see it once the platform has approved it.",
    ],
    shared: ["同行共享", "Shared in your industry"],
    transcripts: ["销冠对话", "Top sellers' chats"],
    withdraw: ["撤回", "Withdraw"],
    aspect: {
      length: ["第一条回复{value}", "The first reply is {value}"],
      manner: ["第一条回复{value}", "The first reply {value}"],
      segment: ["人群：{value}", "The segment {value}"],
      stage: ["阶段：{value}", "The stage {value}"],
      time_of_day: ["{value}来咨询", "They first write in the {value}"],
    },
  },
  importing: {
    title: {
      transcripts: ["导入对话", "Import chats"],
    },
    needs: {
      transcripts: [
        "每句话要标明是销售还是客户说的。",
        "Each line must say whether the seller or the customer speaks.",
      ],
    },
  },
  fieldIn: {
    column: {
      conversation: ["对话编号", "Conversation"],
      speaker: ["发言人", "Speaker"],
    },
    Skill: {
      cues: ["触发词", "Cue words"],
      in_use: ["使用中", "In use"],
      segments: ["人群", "Segments"],
      stages: ["阶段", "Stages"],
      summary: ["要点", "In one sentence"],
      text: ["做法", "How to do it"],
    },
    material: {
      archived: ["最近的高分回复", "Latest best replies"],
      at: ["时间", "Time"],
      group: ["这类客户", "This group"],
      is_read: ["已学习", "Learned from"],
      lines: ["对话", "Chat"],
      measure: ["指标", "Measure"],
      pattern: ["规律", "Pattern"],
      question: ["客户说", "The customer wrote"],
      reply: ["高分回复", "Best reply"],
      rest: ["其他客户", "The others"],
      score: ["得分", "Score"],
      source: ["文件", "File"],
    },
  },
  hintIn: {
    Skill: {
      cues: [
        "客户的话里有其中一个词时才用。留空则总是适用。",
        "It applies when the customer uses one of these. With none, always.",
      ],
      name: ["用小写字母、数字和短横线。", "Lower-case letters, digits and hyphens."],
    },
  },
  valueIn: {
    speaker: {
      customer: ["客户", "Customer"],
      seller: ["销售", "Seller"],
    },
    length: {
      long: ["较长", "long"],
      short: ["较短", "short"],
    },
    manner: {
      asks: ["带提问", "asks a question"],
      tells: ["不提问", "asks nothing"],
    },
    time_of_day: {
      afternoon: ["下午", "afternoon"],
      evening: ["晚上", "evening"],
      morning: ["上午", "morning"],
      night: ["凌晨", "night"],
    },
  },
} satisfies Texts;
