import type { Texts } from "@/i18n";

export default {
  page: {
    wizard: {
      title: ["开通向导", "Setup guide"],
      about: [
        "几步就能让数字员工上岗。以后可以在“设置”里回到这里。",
        "A few steps put your assistant to work. You can come back here from Settings.",
      ],
    },
  },
  wizard: {
    adapted: ["改写好了：查看并发布草稿", "It is ready: read and publish the draft"],
    adapting: [
      "模型会把通用流程改写成适合“{trade}”的草稿。您发布之前，客户和下面的试聊用的都是通用流程。",
      "A model fits the general workflow to “{trade}”, as a draft. Until you publish that, customers and the chat below get the general one.",
    ],
    anotherAsk: [
      "换行业会再添加一个工作流和它的合规规则，原来的都保留。继续？",
      "Another industry adds a second workflow and its rules. The first stays. Go on?",
    ],
    back: ["上一步", "Back"],
    canvas: ["在画布上修改这个工作流", "Edit this workflow on the canvas"],
    files: {
      imported: ["{name}：导入 {imported} 条，跳过 {skipped} 行", "{name}: {imported} imported, {skipped} skipped"],
      knowledge: ["常见问题", "FAQ"],
      knowledgeAbout: [
        "问答表格，或者产品手册等文档。",
        "A table of questions and answers, or a document such as a brochure.",
      ],
      products: ["价目表", "Price list"],
      productsAbout: ["有了它才能报价和下单。", "With one, the assistant can quote and take orders."],
      sheet: ["下载本行业的问题表", "Get your industry's questions"],
    },
    finish: ["完成", "Finish"],
    kept: [
      "您已经改过这个工作流，所以它保持不变。品牌和人设请在画布的“整体设置”里修改。",
      "You have edited this workflow, so it stays as it is. Change its brand and tone under Setup on the canvas.",
    ],
    mode: {
      balanced: [
        "推荐。平时回得快，快成交时多审一遍。",
        "Recommended. Quick as a rule, with a second look when a sale is near.",
      ],
      fast: [
        "回得最快，费用最低。按规则理解客户的话。",
        "The quickest and cheapest. Rules work out what the customer wants.",
      ],
      quality: [
        "每条回复先评分再发送，慢一些，费用也高一些。",
        "Each reply is judged before it is sent. It is slower, and costs more.",
      ],
    },
    next: ["下一步", "Next"],
    noPack: ["请先在第一步选好行业。", "Choose your industry in the first step."],
    ownAccount: ["先给自己建一个账号，以后就不用密钥了", "Make your own account, so that you no longer need the key"],
    signInWith: ["登录时，“企业标识”填 {tenant}", "To sign in, everyone gives the business as {tenant}"],
    skip: ["跳过向导", "Skip the guide"],
    step: {
      business: {
        name: ["行业", "Business"],
        title: ["您做哪一行？", "What is your business?"],
        about: [
          "每个行业都带有现成的工作流和合规规则，之后都能改。",
          "Each industry brings a workflow and compliance rules, all of which you can change.",
        ],
      },
      files: {
        name: ["资料", "Files"],
        title: ["给它看您的资料", "Give it your facts"],
        about: [
          "数字员工只根据您的资料回答和报价。也可以以后再导入。",
          "The assistant answers and quotes only from these. You can also add them later.",
        ],
      },
      speed: {
        name: ["速度", "Speed"],
        title: ["速度还是质量？", "Speed or quality?"],
        about: [
          "无论选哪个，价格、承诺和敏感词都会检查。",
          "Whichever you choose, prices, promises and sensitive words are checked.",
        ],
      },
      staff: {
        name: ["员工", "Staff"],
        title: ["谁来接手，什么时间？", "Who takes over, and when?"],
        about: ["数字员工处理不了的对话会交给他们。", "Chats that the assistant cannot handle go to these people."],
      },
      try: {
        name: ["试聊", "Try it"],
        title: ["像客户一样聊两句", "Talk to it as a customer"],
        about: [
          "问一个资料里有的问题，再问一个没有的。",
          "Ask something that your files answer, and something that they do not.",
        ],
      },
      channel: {
        name: ["渠道", "Channel"],
        title: ["客户在哪里找您？", "Where do customers reach you?"],
        about: ["网页聊天最快：把一行代码放到网站上就行。", "Web chat is the quickest: one line of code on your site."],
      },
      payments: {
        name: ["收款", "Payments"],
        title: ["怎么收款？", "How do you take payment?"],
        about: [
          "可以不设。没有在线支付时，由员工登记收款。",
          "This is optional. With no provider, staff record payments by hand.",
        ],
      },
    },
  },
  fieldIn: {
    business: {
      brand: ["品牌", "Brand"],
      offer: ["主营业务", "What you sell"],
      role: ["数字员工的身份", "The assistant's role"],
      trade: ["您的行业", "Your trade"],
    },
  },
  hintIn: {
    business: {
      brand: ["向客户问好时会用到。", "Customers are greeted in this name."],
      language: [
        "员工和提示词的语言。回复客户时用客户的语言。",
        "That of staff and prompts. Customers are answered in their own.",
      ],
      offer: [
        "一两句话。客户问“你们是做什么的”时，就这样回答。",
        "A sentence or two. It is the answer when a customer asks what you offer.",
      ],
      role: ["如“课程顾问”。不填则用行业默认的。", "Such as “course adviser”. Unset, it is the industry's usual one."],
      trade: [
        "上面没有您的行业？写在这里，如“宠物美容”。接入了模型时，它会按这一行改写一份草稿。",
        "If it is not above, name it, such as “pet grooming”. If a model is set up, it writes a draft for that trade.",
      ],
    },
  },
} satisfies Texts;
