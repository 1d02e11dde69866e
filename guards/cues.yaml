# RE2 patterns over a reading of a message (see phrases.py): lower case, simplified characters, no
# apostrophes, one clause a line. A list means "any of"; <name> stands for a term.

terms:
  greeting:
    - '[你您]们?好|大家好|哈[喽啰罗]|嗨|嘿|喂|在吗|在么|在嘛|在不在?|在线吗|有人在?[吗么]|\A在\z|早上好|[上中下]午好|晚上好|早安|\A早|打扰一?下|打扰了'
    - '\b(?:hi+|hello+|hey+|hiya|howdy|greetings|yo|good (?:morning|afternoon|evening|day)|morning)(?: there)?\b'
    - '\b(?:(?:are )?(?:you|u) there|(?:is )?any(?:one|body) (?:there|here)|how are (?:you|u)(?: doing| today)?)\b'
  thanks:
    - (?:非常|十分|太|很)?(?:谢谢|感谢|多谢|谢了|谢啦)(?:[你您]们?)?(?:的(?:帮助|解答|回复))?|辛苦[你您]?了?|麻烦[你您]?了|3q
    - '\b(?:(?:many )?thanks|thank (?:you|u)|thx|ty|cheers|much appreciated|(?:i )?appreciate it)(?: (?:so|very) much| a lot| again)?(?: for (?:your|the) help)?\b'
  goodbye:
    - 再见|拜拜|拜|回见|回聊|晚安|下次再?聊|先这样|就这样|没事了|没有?(?:其他|别的)(?:问题|事)了?|没有?问题了|\b886?\b
    - '\b(?:(?:good ?)?bye|see (?:you|ya)(?: later| soon)?|good ?night|take care|thats all(?: for now)?|have a (?:good|nice|great) (?:day|one|night))\b'
  acknowledgement:
    - 好[的滴哒嘞吧]?|嗯|恩|哦|噢|喔|行|可以|收到|我?(?:知道|明白|了解|懂|清楚)了?|是的|对的?|没问题|原来如此|这样啊|哈哈|👍|👌
    - (?:先|暂时)?不(?:用|要|需要|必)[转找]?(?:人工|真人)(?:客服)?
    - '\b(?:no need for|i (?:dont|do not) (?:need|want)) an? (?:human|(?:real )?person|agent)\b'
    - 请?(?:你|您)?(?:稍等|稍候|等等|等我?(?:一?下|一?会儿?))(?:一?下|片刻|一?会儿?)?
    - '\b(?:(?:(?:just|wait|give me) )?(?:one|a) (?:moment|sec(?:ond)?|min(?:ute)?)|hold on|hang on|wait|brb)(?:\splease)?\b'
    - \b(?:ok(?:ay)?|kk?|alright|all right|got it|i see|understood|sure|fine|great|cool|good|nice|perfect|noted|yes|yeah|yep|sounds good|makes sense)\b
  model: '(?:(?:chat ?)?gpt(?: ?-?[0-9][0-9.o]*)?|openai|claude|gemini|deepseek|qwen|llama|kimi|llm|(?:large )?language model|豆包|通义千问|千问|文心一言|大?(?:语言)?模型)'
  zh_being: 一?个? ?(?:真人|人工智能|人工|活人|人类|人|智能机器人|机器人|机器|ai|智能|自动回复|<model>) ?(?:客服|助手)?(?:在?回复的?)?
  en_being: '(?:an? |the )?(?:real |live |actual |human )?(?:person|human(?: being)?|agent|bot|robot|chatbot|ai|machine|computer|real|automated|<model>)'
  identity:
    - (?:[你您这]|对面|现在)?(?:到底|究竟|真的|不会|该不会)?(?:是不是|是|不是)<zh_being>(?:[吗么嘛吧啊呀]?\n?还是<zh_being>)?[吗么嘛吧]?
    - '[你您]?<zh_being>还是<zh_being>|(?:真人|机器人)[吗么]|[你您](?:到底)?是(?:谁|哪位|什么|干什么的|干嘛的)|[你您]叫(?:什么|啥)(?:名字)?|怎么称呼[你您]?|介绍一?下你?自己'
    - '\b(?:(?:are|r) (?:you|u)|is (?:this|that|it)|am i (?:talking|speaking|chatting) (?:to|with))(?: really| just)? <en_being>(?:\sor (?:not|<en_being>))?\b'
    - \b(?:(?:who|what) (?:are|r) (?:you|u)|who is this|who am i (?:talking|speaking|chatting) (?:to|with)|what(?:s| is) your name)\b
    - '[你您]们?(?:到底|背后|底层)?的?(?:是|用的是?|用了?|使用的是?|是?基于|是用)(?:什么|啥|哪个|哪家|哪种|哪款)的? ?(?:ai)? ?(?:<model>|ai)(?:做的|开发的|的)?|[你您]的(?:底层)?模型是(?:什么|啥|哪个)|[你您]是(?:谁|哪家公司|哪个公司)(?:开发|训练|做|研发)的'
    - '[你您](?:用的是|是基于|是用)<zh_being>的?[吗么嘛吧]'
    - '\b(?:(?:which|what)(?: kind of)? (?:(?:ai )?model|ai|<model>) (?:(?:are|r) (?:you|u)(?: using| based on| running on)?|powers you)|who (?:made|built|trained|created) you|are you (?:based on|powered by|using) <model>)\b'
  padding: \s|[啊呀呢哈啦了哟哇呐吧]|亲亲?|老板|客服|请问|那|\b(?:oh|ah|well|so|then|and|dear|team|all|everyone|sir|madam)\b
  zh_how: 怎么|怎样|咋|如何|什么|啥|为何|多少|多久|多长|多大|多远|几[天点号个次岁折年月时种]|哪|何时|谁
  en_how: how|what|whats|when|where|wheres|why|which|who
  zh_source: 信息|资料|内容|答案|记录|说明|规定|数据|结果|条目|文档
  en_source: information|info|answers?|details?|anything|records?|results?|data|documentation|mention

patterns:
  only_small_talk: \A(?:<identity>|<goodbye>|<thanks>|<greeting>|<acknowledgement>|<padding>)+\z
  identity: <identity>
  goodbye: <goodbye>
  thanks: <thanks>
  greeting: <greeting>
  acknowledgement: <acknowledgement>

  # Worded as a request, but what is wanted is an answer.
  asks_for_information:
    - (?:想|要)(?:知道|了解|问|咨询)|(?:问|咨询|了解|介绍|解释)一?下|告诉我|(?:如果|假如|要是|万一|的话).*(?:\n.*)?(?:吗|<zh_how>)
    - (?:怎么|怎样|如何)(?:才能|才可以|能|可以)?(?:申请|操作|办理|退|换|取消|修改|改|预约|开|买|用)|流程是|政策是|需要(?:什么|哪些|多久|多少)|要(?:多久|多少|几天)
    - \b(?:tell me|(?:want|like|need) to (?:know|ask|understand)|explain|wondering|how (?:do|can|does|to|long|much)|what (?:if|happens))\b
  request:
    - (?:^|[^会])(?:帮|替|给)我|帮忙|我们?(?:现在|就|还是)?(?:要|想|需要|申请)|麻烦|^请[^问教]|赶紧|赶快|快点
    - \b(?:(?:can|could|would|will) (?:you|u)|please|pls|i (?:want|need|would like|demand)|id like|help me)\b
    - \b(?:can|could|may) i (?:get|have) my\b
  question:
    - (?:^|[^没不])<zh_how>|[吗么嘛呢]$|请问|是否|能否|可否|有没有|能不能|可不可以|是不是|会不会|要不要|用不用|[行好对贵]不[行好对贵]|[支包]持?不[支包]|了没有?$
    - (?:政策|流程|规则|条件|标准|价格|费用|运费|时间)$
    - ^(?:(?:hi|hello|hey|and|so|but|ok) )?(?:<en_how>|is|are|do (?:you|u|i|we|they|these|the)|does|did|can|could|may|will|would|should|has|have you|am i)\b
  # A request, but only for something to be read.
  only_a_lookup:
    - \A(?:请|麻烦|[你您]好?|\n|[帮给]我|帮忙|我[想要])*(?:查询?|看看?|查看|搜)[^\n]{0,30}\z
    - \A(?:(?:hi|hello|please|pls|(?:can|could) (?:you|u))\s)*(?:check|look up|show me|find)\b[^\n]{0,80}\z
  # Something to be done with money, an order, a booking or a person.
  names_an_action:
    - 退|换货|赔|取消|撤[销回]|下单|[预续]订|订[一两个张间这那了]|预约|[改换](?:一下|成|到|个|期|签|地址)|补发|重发|转[给接到账]|锁定|保留|留[一两个]
    - \b(?:refund|money back|reimburse|return|exchange|replace|cancel|book|reserve|reschedule|change|resend|transfer|place (?:an|the|my) order|(?:to|please|just) order|order me)\b
  and_then: 并|然后|顺便|[再就后]|的话|\b(?:and|then|if|in|out)\b

  ignorance:
    - 不(?:太|是很|大)?(?:知道|清楚|确定|了解)|(?:无法|没法|不能|没办法)(?:为您|给您|准确|直接){0,2}(?:回答|解答|确认|确定|答复)|(?:回答|解答)不了|答不上来
    - (?:没有?|未|无法)能?(?:为您|帮您)?(?:找|查|查询|检索|搜索|搜)到|(?:找|查|查询|检索|搜)不到|(?:没有|暂无|缺少|未收录).{0,20}<zh_source>(?:$|可|能|[呢哦])
    - (?:知识库|资料|文档).{0,4}(?:没有|未|暂无)|超出了?我.{0,6}范围
    - \b(?:i|we) (?:really |honestly )?(?:dont|do not) know\b|\b(?:im|i am) (?:not sure|not certain|unsure)\b|\bno idea\b
    - \b(?:couldnt|could not|cant|cannot|didnt|did not|unable to|(?:not|wasnt) able to) (?:find|locate|answer|confirm)\b|\bfound (?:nothing|no)\b
    - '\b(?:(?:dont|do not|doesnt|does not) (?:have|contain|include|see)|have no|there is no|theres no)(?: [a-z]+){0,3} <en_source>\b'
  # The words are about the customer, or ask the customer something.
  not_ignorance:
    - 不(?:太|是很)?(?:知道|清楚|确定)(?:[您你亲]|这样|能否帮)|(?:如果|若|要是|假如|[您你]|客户|顾客|用户|很多人)[^我问\n]{0,4}(?:不(?:太|是很)?(?:知道|清楚|确定|了解)|[找查]不到|没有?(?:找|查)到)|不(?:知道|清楚|确定).{0,10}的话
    - '\b(?:if|when|in case) you\b.{0,12}\b(?:find|locate|have|see|confirm)\b|\b(?:know|sure) (?:which|what|whether|if)(?: [a-z]+){0,2} (?:you|youd|youre)\b'
  # Apologies, thanks and offers of other help: they answer nothing.
  courtesy:
    - 抱歉|对不起|不好意思|遗憾|感谢|谢谢|理解您|^[您你]好$|^好的$|^亲$|人工|客服|同事|工作人员|建议您|换个|其他问题|想问|[查看找]了
    - \b(?:sorry|apolog[a-z]+|unfortunately|thanks?|hello|hi|good question|checked|searched|looked|colleague|team|support|agent|contact|rephras[a-z]+|anything else|did you mean)\b
  # After an admission, only something concrete shows that the reply answers after all.
  fact: '[0-9]|[一二两三四五六七八九十半]个?(?:天|小时|工作日|元|周|月|年)|支持|通常|一般|\b(?:usually|normally|typically|days?|hours?)\b'
