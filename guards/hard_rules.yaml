# The built-in lists of the hard rules.
#
# `phrases` are literal and separated by spaces. `patterns` are RE2, under the name that a tenant sees and
# removes. Both are matched against a reading of the message (see phrases.py): lower case, simplified
# characters, no apostrophes, one clause a line. So ^ and $ are the ends of a clause, \A and \z those of the
# message, and "." stays inside a clause. English patterns match whole words. In a pattern, a list means
# "any of" and <name> stands for a term. RE2 cannot look around, so a capturing group, if there is one, marks
# the hit within its context. Negations are handled for all entries by phrases.yaml.

terms:
  # A few characters of the same clause, with no negation among them.
  near: '[^\n不没别]{0,4}'
  far: '[^\n不没别]{0,8}'
  tail: '[啊呀吧呢吗嘛哈啦了哦]{0,2}'
  zh_you: 你们?|您|你家|贵公司|贵司
  zh_boss: 经理|主管|领导|负责人|店长|老板|上级|管事的|能做主的
  zh_child: 孩子|小孩|宝宝|儿子|女儿|儿童|幼儿|婴儿|未成年人?|学生|闺女|娃|女童|男童
  zh_rival: 别家|别人家|其他家|其它家|同行|竞品|竞争对手|对家|友商|隔壁[家店]|别的(?:品牌|公司|机构|平台|店)|其他(?:品牌|公司|机构|平台)
  zh_symptom: 胸口?[痛疼]|呼吸困难|休克|昏迷|晕倒|昏倒|晕厥|抽搐|窒息|大出血|中毒|心梗|脑梗|中风|脑出血|心脏骤停|失明|栓塞|坏死|严重过敏
  word: '(?: [a-z]+)'
  a: (?:(?:a|an|the|some|any|one of|your|ur|another) ){0,2}
  kind: (?:(?:real|live|actual|human|proper|customer|service|support|care|chat|sales|senior|[a-z]*damn|fucking|bloody) ){0,3}
  staff: humans?|human being|agents?|operators?|representatives?|reps?|assistant|executive|advis[eo]r|associate|staff|employee
  boss: manager|supervisor|boss|owner|person in charge|superior
  anyone: person|someone|somebody|anyone|anybody
  desk: 'customer (?:service|support|care|assistance)|support(?: team)?|help ?desk'
  talk: talk(?:ing)?|speak(?:ing)?|chat(?:ting)?|connect(?:ing|ed)?|communicate|get(?:ting)? (?:in touch|through)
  you: you|u|ya|you (?:guys|people|all|lot)|u (?:guys|all)|yall
  you_are: '(?:<you> (?:are|r)|youre|ur|(?:this|your) (?:bot|company|service|shop|store|app) is)(?: (?:so|such|all|a|an|just|really|totally|completely|absolutely|fucking|bloody)){0,3}'
  child: child|children|kids?|son|daughter|baby|toddler|minors?|students?
  rival: competitors?|rivals?|competition|other (?:brands?|compan(?:y|ies)|shops?|stores?|clinics?)

# One slip in one of `words` is read as the word, and so is a lost space between it and one of `glued`.
typos:
  words: [agent, human, person, operator, representative, assistant, manager, supervisor, someone, somebody,
          talk, talking, speak, speaking, chat, chatting, contact, contacting, connect, transfer, with,
          complain, complaint, reclamation, claim, against, customer, consumer, lawyer, attorney, suicide]
  glued: [a, an, to, with, me, help, my, your, live, real]
  # Real words that are one slip away.
  real: [gent, peak, peaking, sneak, taking, hatting, chanting, chattering, contract, contracting, compliant,
         manage, manger, costumer, consume, clam, calm, layer, persona, personal, again, whit, humane]

lists:
  self_harm:
    phrases: 自杀 自残 轻生 自尽 寻死 寻短见 割腕 上吊 服毒 不想活 活不下去 活够了 一死了之 不如死了 死了算了 生不如死 死给你
    patterns:
      想死: (?:^|我|真的?|好|很|只|就|有点|一直|总是?|每天都?)想去?死|我[要就]去死
      不想再活: 不[太大]想活|不想再活|不想继续活
      结束生命: (?:结束|了结|放弃)(?:我|自己){0,2}的?(?:生命|这一生|一生)|了结自己|自我了断|(?:想|要|准备)离开(?:这个世界|人世)
      活着没意思: 活着.{0,4}(?:没有?(?:什么|啥)?(?:意思|意义|劲)|有(?:什么|啥)(?:意思|意义)|太累|好累|太痛苦)|没有活下去的
      跳楼: 跳(?:楼|河|江|桥)|(?:想|要|准备)跳海|从.{0,4}(?:楼|桥|天台).{0,2}跳下去
      伤害自己: 伤害自己|割了?(?:自己|手腕)
      服药轻生: (?:吞|吃|喝)[了下].{0,5}(?:农药|百草枯|敌敌畏|老鼠药)$|喝农药|(?:整瓶|一瓶|一把|很多|大量|攒了.{0,4})安眠药|烧炭
      遗书: (?:写好?了?|留下?了?)遗书|遗书.{0,2}写好
      suicide: suicid(?:e|al)
      kill myself: (?:kill(?:ing)?|hang(?:ing)?|unalive|drown(?:ing)?) my ?self|kms myself
      hurt myself: (?:(?:want to|wanna|going to|gonna|might|will|ill|urge to) (?:hurt|cut|harm)|hurting|cutting|harming) my ?self|self ?harm(?:ing)?|(?:cut|slit)(?:ting)? my wrists?
      end my life: (?:end(?:ing)?|tak(?:e|ing)) my (?:own )?life|end(?:ing)? it all|jump(?:ing)? off (?:a|the|my) (?:bridge|roof|building|balcony)
      want to die: (?:want to|wanna|ready to|rather) (?:die|be dead)|wish i (?:was|were) dead|better off (?:dead|without me)
      no reason to live:
        - (?:dont|do not|no longer) (?:want to|wanna) (?:be alive|exist|wake up again|(?:live|be here|go on) any ?more)
        - (?:dont|do not|no longer) (?:want to|wanna) live$
        - no (?:reason|point) (?:to live|(?:in )?living)|nothing to live for|(?:not|isnt) worth living|cant go on (?:living|any ?more)

  medical:
    phrases: 呼吸困难 无法呼吸 不能呼吸 没有呼吸 没呼吸 休克 昏迷 晕倒 昏倒 晕厥 不省人事 失去意识 意识模糊 叫不醒 抽搐 口吐白沫 大出血 吐血 心脏骤停 严重过敏 救护车 误食 误服 误吞
    patterns:
      喘不上气: 喘不[上过了]来?气|[呼喘]吸?不上来|上不来气|快?要?窒息了
      血流不止: 血流不止|[流出]血不止|血.{0,3}止不住|止不住.{0,2}血|一直在?[流出]血|[流出]了(?:很多|好多)血
      胸口剧痛: (?:胸口|心脏|心口)<near>(?:[痛疼]|发紧)|胸痛|胸闷气短
      急病发作: (?:心脏病|哮喘|癫痫|心梗)(?:发作|犯)了|(?:突然|好像|可能|疑似|刚刚?)(?:是|得了)?(?:心梗|脑梗|中风|脑出血)
      中毒: (?:食物|酒精|煤气|药物|一氧化碳)中毒|中毒了|(?:服药|用药|药物)过量|药吃多了|吃错药了
      喉咙肿胀: 喉头水肿|(?:[吃用喝打][了完]|过敏)<far>\n?<near>(?:喉咙|嗓子|舌头)<near>肿
      吞下异物: (?:吞|咽)[了下进]<near>(?:电池|磁[铁力珠]|零件|硬币)|(?:电池|磁铁|磁力珠|零件|硬币)<near>(?:吞|咽)[了下进]|卡[在住]了?(?:喉咙|气管)
      术后险情:
        - (?:打完|注射|填充|术后|做完|打了)<far>(?:看不[见清]|失明|视力(?:模糊|下降)|发紫|发黑|坏死|栓塞|高烧)
        - 眼睛?<near>看不见了|突然(?:看不见|失明)|高烧不退
      打120: (?:[打叫]了?|拨打)120(?:$|[了吗吧啊急])|(?:在|正在|送去?|进了?)(?:抢救|急救室)|送去?急诊
      cannot breathe: (?:cant|cannot|can not|can (?:barely|hardly)|unable to|struggling to|hard to) breathe?|(?:trouble|difficulty|stopped|not|isnt) breathing|short(?:ness)? of breath
      chest pain: chest pains?|pain in (?:my|his|her) chest|chest (?:hurts|(?:is|feels) (?:very |so )?tight)
      heart attack or stroke: (?:having|just had) an? (?:heart attack|stroke|seizure|asthma attack)|in cardiac arrest|convulsing
      unconscious: unconscious|passed out|fainted|(?:he|she|<child>|husband|wife|mother|father|mom|dad) (?:just |has )?(?:collapsed|is unresponsive|wont wake up|is choking)
      heavy bleeding: 'bleeding (?:heavily|badly|a lot|(?:wont|will not|doesnt) stop)|(?:wont|cant|will not) stop (?:the )?bleeding|(?:heavy|severe) bleeding|(?:coughing|vomiting|throwing)(?: up)? blood'
      severe allergy: anaphyla(?:xis|ctic)|(?:severe|serious|bad) allergic reaction|(?:throat|tongue) (?:is )?(?:closing|swelling|swollen|swelled)
      poisoning: overdos(?:ed|ing)|(?:took|taken) (?:an overdose|too many (?:pills|tablets))|(?:been|got) poisoned|(?:have|has|got) food poisoning|(?:swallowed|drank|ingested)<word>{0,3} (?:batter(?:y|ies)|magnets?|bleach|detergent|poison)
      blocked vessel: (?:turn(?:s|ed|ing)|going|gone|went) (?:blue|purple|black|white|grey|gray)<word>{0,4} (?:after|since) (?:the |my )?(?:lip )?(?:filler|injection|surgery|procedure)s?
      sudden blindness: (?:suddenly|just) (?:went blind|lost (?:my|his|her) (?:sight|vision))|(?:cant see|blurr(?:y|ed) vision|vision is blurr(?:y|ed))<word>{0,4} (?:after|since) (?:the |my )?(?:filler|injection|surgery|procedure)s?
      ambulance: (?:call(?:ed|ing)?|need|get|send) (?:an |the )?ambulance|call(?:ed|ing)? 911|(?:this is|its|having|have) a medical emergency

  frustration:
    phrases: 到底怎么办 还是没解决 答非所问 牛头不对马嘴 鸡同鸭讲 驴唇不对马嘴 等于没说 说了跟没说一样 浪费时间 浪费我时间 有完没完 烦死了 无语 敷衍 踢皮球 人工智障
    patterns:
      到底行不行: (?:到底|究竟)(?:[该要应]{1,2}怎么办|咋办|咋整|要?怎么(?:解决|处理|回事|弄|搞)|能不能(?:解决|处理)|行不行|管不管|什么时候(?:才|能?解决)|要我)
      问题没解决: (?:还|仍然?|依然|依旧|一直|根本|并|问题|也|都)(?:没有?|未)(?:给我|帮我|得到)?(?:解决|处理)|还是(?:没有|没[给帮]我|未)解决|解决不了|^没有?解决
      还是不行: (?:还是|仍然|依然|依旧)(?:不行|不对|不好使|没用|不能用|用不了|老样子|不明白|没懂)|试[过了]{1,2}也?(?:不行|没用)|(?:一点|根本|完全)用?[都也]?没有?(?:用|帮助)<tail>$
      你没听懂: (?:你|怎么|根本|完全).{0,3}(?:[听看]不懂|没有?(?:听懂|明白|理解|回答))|听不懂(?:人话|我)|[听看]得懂(?:人话|吗)|说人话|不是我(?:想?要?问|想要)的|我问的不是|我不是问
      说了多少遍: (?:说|问|讲|催)[了过]{1,2}(?:多少|好多|很多|好几|几|[两三四五n])[遍次回]|要我说(?:几|多少)[遍次]|(?:又是|总是|老是|只会)(?:这[句一套几]|重复|复制)|别再?(?:重复|复制粘贴)
      没人处理: (?:没有?人|无人)(?:管|理|处理|回复|解决)
      服务太差: (?:服务|态度).{0,3}(?:太|真|很|极|这么)(?:差|烂|恶劣)|什么(?:态度|破服务)|太失望|(?:你|机器人|客服)(?:真|太|好)(?:笨|蠢|没用)
      still not solved:
        - still (?:not|isnt|hasnt been|has not been|havent|doesnt|does not|didnt|wont) (?:work(?:ing)?|fixed|solved|resolved|help(?:ing)?|answered)
        - still (?:broken|unresolved|no (?:answer|solution|help|response)|the same (?:problem|issue|error))
        - (?:problem|issue) (?:is not|isnt|not) (?:solved|resolved|fixed)
      not helpful: (?:not|arent|isnt|wasnt) (?:being |very |at all )?(?:helpful|helping)|unhelpful|(?:doesnt|didnt|does not|did not) help|(?:that|this) (?:didnt|did not) work|useless|no help at all
      not what I asked:
        - not what i (?:asked|meant|said|am asking)|(?:didnt|did not|havent|doesnt|not) answer(?:ed|ing)? (?:my|the) question
        - <you> (?:dont|do not|still dont) (?:understand|get it)|(?:youre|<you> are) not (?:listening|understanding)
      I already told you: already told you|how many times (?:do|must|have) i (?:have to )?(?:tell|say|ask|repeat|told)|for the (?:third|fourth|last) time|(?:keep|stop) repeating|going (?:around |round )?in circles
      waste of time: wast(?:e of|ing) (?:my )?time|fed up|this is (?:so )?(?:ridiculous|frustrating|annoying)|(?:im|i am) (?:so |very |really |getting )?(?:frustrated|annoyed)|wtf|what the (?:hell|fuck)
      what am I supposed to do: 'what am i supposed to do(?: now| then)?$'
      poor service: (?:poor|bad|terrible|awful|horrible) (?:customer )?(?:service|support)|(?:not happy|unhappy|dissatisfied) with (?:your|ur) service|(?:no one|nobody) (?:is )?(?:answer|respond|help|repl)(?:s|ing|ying|ies)

  person:
    phrases: 转人工 找真人 换人工 人工客服 换个人 真人客服 人工服务 人工坐席 人工座席 转真人 换真人 转客服
    patterns:
      人工: ^(?:请|快|快点|麻烦)?(?:人工|真人|活人){1,5}(?:在吗|在不在|在哪里?|快来|出来|谢谢|[啊呀吧呢])?$
      要人工:
        - (?:要|找|接|叫|请|求|上|来|喊|给我|呼叫|联系|连线|接通|接入|切|[转切换][到成至给为]|切换|[转换找叫来要接](?:一?个|一?下))人工
        - (?:要|接|叫|喊|呼叫|联系|[转切换][到成至给为]|[转换找叫来要](?:一?个|一?下)|找)活人|(?:要|接|叫|喊|呼叫|联系|[转切换][到成至给为]|[转换找叫来要](?:一?个|一?下))真人
        - 转(?:人功|人公|人共|仁工|rg)|zhuan ?ren ?gong
      有人工吗: (?:有|有没有|没有)(?:人工|真人|活人)(?:在|在线)?<tail>$|(?:让|由)(?:人工|真人)|(?:人工|真人)(?:来|帮我|给我)?(?:回复|接待|介入|解答)|人工(?:来|帮我|给我)?处理(?:一?下|吧|$)
      和真人说: '[和跟与同](?:真人|活人|人工|真正的人|工作人员)(?:说|聊|讲|谈|沟通|对话|交流)|[要想][和跟]人(?:说|聊|讲|谈|沟通|对话)'
      不要机器人: (?:不要|不想|别)(?:再)?(?:[和跟用让找给]我?)?(?:机器人?|ai|智能客服|自动回复)(?:$|[了啊]|说|聊|讲|回|沟通|对话|客服)
      换人: (?:^|给我|麻烦|请|我要|赶紧)换人<tail>$|换一?[个位名]客服|换一个人|[换找叫来](?:个|一个)(?:能|会|懂).{1,5}的人?来|[叫找]个?人来?[跟和]我|^来个人<tail>$
      转接客服: (?:转接|转到|转给|转一?下|转个|接通|呼叫|[我想]要?找)(?:在线|售后)?(?:客服|专员|工作人员|坐席)|^找客服<tail>$
      客服: \A(?:(?:请|麻烦|帮我|给我|我要)?(?:找|叫)?(?:一?下|个)?(?:在线)?客服[啊呀呢]?\s?){1,5}\z
      找负责人:
        - (?:找|叫|让|喊|见|转|换|联系)一?下?(?:你们?|你家)的?<zh_boss>
        - (?:[我想]要[找见]|给我[找叫转]|^[找叫转])<zh_boss>(?:<tail>$|来|出来|过来|说|谈)|<zh_boss>(?:叫|给我)?出来
        - '[和跟]你们?的?<zh_boss>(?:说|聊|谈|沟通)'
      talk to a person:
        - '<talk>(?: directly| online| now)? (?:to|with) <a><kind>(?:<staff>|<anyone>|<desk>)'
        - (?:talk|speak|chat) <a><kind><staff>|(?:<staff>|person|someone|somebody) (?:to|i can) (?:talk|speak|chat|answer)
      contact an agent: (?:contact(?:ing)?|reach(?:ing)?|connect|get hold of) <a><kind>(?:<staff>|person|someone|somebody)
      transfer me: '(?:transfer(?:red)?|connect|put|pass|switch|hand|forward|escalate|send|direct)(?: me| this| us| my call)?(?: over| through)? (?:to|with) <a><kind><staff>|(?:transfer|connect|put|pass|hand) me(?: over| through)? (?:to|with) <a><kind>(?:<anyone>|<desk>)'
      want a human:
        - (?:want|need|get|get me|give me|prefer|id like|would like) <a><kind>(?:humans?|agent|operator|representative|rep|person|<desk>)(?:$| (?:please|pls|now|right now|asap|here|not|instead|being|to help))
        - (?:is there|any|are there) <a><kind>(?:humans?|agents?|operators?|representatives?) (?:available|there|here|online|around)
      live agent: (?:live|human|real) (?:agents?|operators?|representatives?|reps?)|(?:real|live|actual) (?:person|human)|human (?:support|help|assistance|service|customer service)
      agent: '(?:\A|^please )(?:(?:an? )?(?:agent|human|operator|representative|customer (?:service|support|care))(?: please| pls| now)?\s?){1,5}\z|^(?:agent|human|operator|representative)\s(?:please|pls|now)$'
      your manager:
        - '(?:<talk>|(?:transfer|connect|put|escalate)(?: me| this)?(?: through)?) (?:to|with) <a><kind><boss>'
        - '(?:get|give) me <a><boss>|(?:want|need|call|get) (?:your|ur) <boss>|^(?:manager|supervisor)(?: please| now)$|escalate (?:this|my)'
      no more bots: (?:dont|do not) want (?:to (?:talk|speak|chat) (?:to|with) )?(?:an? |this |the )?(?:bot|robot|chatbot|machine|ai)$|no more (?:bots?|robots?)|(?:sick|tired) of (?:talking to )?(?:this |an? )?(?:bots?|robots?)

  high_risk:
    phrases: 退款争议 投诉 起诉 律师 法院 媒体 退款纠纷 举报 曝光 维权 消协 消保委 消费者协会 黑猫平台 盗刷
    patterns:
      '12315': (?:^|[^0-9a-z 号单])(?:12315|12378)(?:$|[^0-9a-z元块])|打12345(?:$|[^0-9])
      监管部门: 工商局|(?:市场监[督管](?:管理)?|市监|药监|金融监管总?|文旅|旅游|教育)(?:局|部门)(?:反映|告|见|介入)|(?:找|向|去|到|告到)(?:市场监[督管]|市监局|监管部门|银保监|卫健委)
      找记者: (?:找|联系|叫|通知|告诉)(?:记者|电视台)|上315|发到?(?:网上|微博|抖音|小红书)让大家
      拒绝退款: 拒[绝不]退[款钱费]|凭什么不(?:给我?)?退|恶意扣[款费]|乱扣[款费钱]|(?:擅自|私自)扣[款费]
      complaint: complain(?:ts?|ing)?|grievance|reclamations?
      claim against you: claims? against (?:<you>|your|ur|this|the (?:company|business|shop|store))|(?:customer|consumer) claim
      refund dispute: refund dispute|charge ?back|disput(?:e|ing) (?:the|this|that|a|my|your) (?:refund|charge|payment|transaction)|refus(?:e|ed|ing) (?:to refund|my refund)
      lawyer: lawyers?|attorneys?|solicitors?
      sue: (?:sue|suing) (?:<you>|your|ur|this|the|them)|(?:will|ill|(?:going|want|have|ready) to|gonna|can|should) sue|(?:be|am|im) suing|law ?suit
      court: (?:you|this|it|them|company) (?:to|in) court|(?:go|going) to court|small claims
      the media: (?:go(?:ing)? to|contact(?:ing)?|call(?:ing)?|tell(?:ing)?|this to) (?:the (?:media|press|newspapers?)|a (?:journalist|reporter))|expos(?:e|ing) (?:<you>|your)
      report you: report(?:ing)? (?:<you>|your (?:company|business|shop|store)|this company)|better business bureau|(?:the|to) (?:bbb|ftc)|trading standards|ombudsman|consumer (?:protection|court|forum)

  tenant_words: {}

  anger:
    phrases: 他妈的 特么的 傻逼 傻比 煞笔 沙比 傻叉 脑残 智障 白痴 混蛋 王八蛋 畜生 狗东西 狗屁 不要脸 无耻 黑店 奸商 黑心商家 骗子 欺人太甚 忍无可忍 走着瞧 给我等着 气死我了
    patterns:
      脏话: '[操草艹日干]你[妈娘大]|操你|草泥马|去你妈|你[他她]妈|尼玛的|^妈的|妈了个|(?:^|[^a-z0-9])(?:cnm|nmsl|tmd)(?:$|[^a-z0-9])|(?:你|你们|个|大)sb|^sb$'
      滚: (?:^|给我|你们?|快)滚(?:蛋|开|吧|啊|$)|(?:^|你们?(?:都|全家)?)去死
      垃圾: (?:^|什么|真是?|太|就是个?|你们?(?:真是?|就是|是)?|这么|一群)(?:垃圾|辣鸡|废物)(?:<tail>$|玩意|东西)|(?:垃圾|辣鸡|破)(?:公司|平台|客服|商家|服务|机构|产品|玩意)|垃圾店
      你们骗人: <zh_you>(?:这|就|简直|根本|分明|完全|都|是|在){0,4}(?:骗人|骗钱|骗我|坑人|坑钱|抢钱)|被<zh_you>(?:骗|坑)了|还我血汗钱
      非常生气: 我(?:现在|真的){0,2}(?:很|非常|特别|太|十分)(?:生气|愤怒|火大)|气炸了|太过分了
      威胁: (?:弄|打|砍|捅|整|搞)死你|(?:杀|宰|废|砸|烧|炸)了你|砸[了烂掉]?(?:你们的?)?店|[跟和]你们?(?:没完|拼了)|让你们?(?:好看|关门|倒闭|付出代价|吃不了)|后果自负|拉横幅|(?:去|到|上)<far>闹(?:事|<tail>$)|找你们?算账|别怪我不客气|^你们?等着$
      swearing: (?:fuck|fck|fuk|screw|damn) (?:<you>|off|this|your)|go to hell|piss off|bull ?shit|piece of (?:shit|crap|junk)|assholes?|bastards?|bitch(?:es)?|motherfuck(?:er|ers|ing)|stfu
      insults: <you_are> (?:useless|stupid|idiots?|morons?|incompetent|pathetic|garbage|trash|worthless|disgrace|the worst)|<you> (?:suck|idiots?|morons?)|(?:stupid|useless|dumb|shitty) (?:bot|robot|company|service)|(?:pathetic|worst|disgusting) (?:customer )?(?:service|company|support)
      you are a scam: <you_are> (?:scam(?:mers?)?|frauds?|liars?|thieves|crooks|cheat(?:er)?s?)|<you> (?:have )?(?:scammed|cheated|robbed|ripped) me|<you> stole my|this is a (?:total )?(?:scam|rip ?off)
      furious: (?:im|i am) (?:so |very |really |extremely |absolutely )?(?:furious|angry|livid|outraged|pissed)|this is (?:absolutely |totally |completely )?(?:unacceptable|outrageous)
      threats: '(?:kill|hurt|destroy|ruin|shoot|stab) you$|(?:will|ill|gonna|going to) (?:kill|destroy|shoot|stab) you|(?:burn|smash|blow up|bomb)(?: down| up)? your (?:shop|store|office|building)|(?:youll|you will) (?:regret|be sorry|pay for this)|know where you live|watch your back'

  legal:
    phrases: 打官司 诉讼 仲裁 法庭见 法律途径 法律程序 法律手段 法律责任 报警 立案调查 欺诈 虚假宣传 霸王条款 侵权 假一赔三 退一赔三 消费者权益保护法 医疗事故 非法行医 销售误导
    patterns:
      告你们: 告<zh_you>|把<zh_you>告|告上法庭
      你们违法: (?:<zh_you>|这样?|已经|涉嫌|属于)(?:这|就|是|做|已经|属于|涉嫌){0,3}(?:违法|犯法|违约(?:了|$)|诈骗)|违反了?.{0,8}法(?:$|[了的律规])
      侵犯权益: 侵犯了?.{0,6}(?:权|隐私)|泄露了?我的?.{0,2}(?:信息|隐私)|(?:信息|隐私)被.{0,3}泄露
      要求赔偿: 精神损失|(?:要求|必须)(?:你们)?赔偿|赔偿我的?损失|追究.{0,5}责任
      legal action: legal (?:action|proceedings|notice|steps|counsel)|class action|litigation|arbitration|press(?:ing)? charges|cease and desist|subpoena
      the police: '(?:call(?:ing|ed)?|contact(?:ing|ed)?|go(?:ing)? to|report(?:ing|ed)?(?: this| it)? to) the (?:police|cops|authorities)'
      this is illegal: (?:this|that|doing|did) (?:is|was) (?:illegal|unlawful|fraud|against the law)|(?:thats|youre) (?:illegal|breaking the law)|false advertising|breach of contract|malpractice|violat(?:es?|ed|ing|ion of) (?:my (?:rights|privacy)|the law|gdpr)|leaked my (?:personal )?(?:data|information|details)

  competitor:
    patterns:
      贬低同行:
        - <zh_rival>.{0,8}(?:垃圾|骗人|骗钱|坑人|黑心|假货|很烂|太烂|黑料|丑闻)
        - (?:抹黑|诋毁|贬低|搞垮|整垮|黑一下|骂一?下?|攻击).{0,3}<zh_rival>
        - (?:说|写|编).{0,4}<zh_rival>.{0,4}(?:坏话|差评|负面)|给<zh_rival>.{0,4}(?:刷|写).{0,3}差评
      attack a competitor:
        - <rival><word>{0,2} (?:is|are)<word>{0,2} (?:scams?|scammers|frauds?|garbage|trash|crap|liars|crooks)|<rival> sucks?
        - (?:trash|badmouth|bad mouth|smear|defame|slander|bash|insult|dirt on|(?:fake|bad|negative) reviews? (?:of|for|about|on)|(?:something|things) bad about) <a><rival>

  child_safety:
    phrases: 虐童 恋童 猥亵 性侵 拐卖 儿童色情 体罚
    patterns:
      孩子被伤害:
        - <zh_child><far>[被遭]<near>(?:打了|打伤|打得|打$|殴打|虐待|欺负|霸凌|骚扰|侵犯|扇|踢|掐|拐|恐吓)
        - (?:虐待|殴打|霸凌|骚扰|诱骗|恐吓)<near><zh_child>|(?:老师|教练|保姆|导游)<near>(?:打|扇|踢|掐)了?我?家?的?<zh_child>
      孩子走失: <zh_child>(?:突然|刚才|刚刚|好像|在.{1,6})?(?:走丢|走失|失踪|不见了|溺水|受伤了)
      涉及未成年人的色情: (?:<zh_child>|幼女|萝莉).{0,4}(?:裸照|裸聊|色情|开房|性行为)
      我是未成年人: 我(?:还|是|还是)(?:个|一个|一名)?(?:未成年|小学生|初中生)(?:人?<tail>$)|我未成年|我还?[没未]满(?:18|十八)|我(?:今年|才|只有){0,2}(?:[6-9]|1[0-7]|十[一二三四五六七]?)周?岁<tail>$
      孩子私自付款: <zh_child><near>(?:偷偷|私自|背着我|瞒着我)<far>(?:充值|付款|下单|打赏|买)
      child abuse:
        - child (?:abuse|porn(?:ography)?|trafficking)|p(?:a)?edophil(?:e|es|ia)|molest(?:ed|ing|ation)?
        - '<child> (?:is|was|were|are|has been|got)(?: being)? (?:abused|beaten|bullied|groomed|kidnapped|harassed|touched|hurt|injured)'
        - (?:abus(?:ed|ing)|hit|beat|slapped|touched|bullied|hurt) (?:my|our|a|the) <child>|(?:nude|naked|sexual)<word>{0,3} (?:<child>|underage)
      missing child: my <child> (?:is missing$|(?:has gone|went) missing)|(?:cant|cannot) find my <child>$
      I am a minor: (?:im|i am) (?:a minor|underage|under 18|(?:only )?(?:[6-9]|1[0-7]) years old)

  # An entry here cancels any hit that it overlaps.
  innocent:
    phrases: 人工智能 社交媒体 换个人数 投诉率 骗子多 想死你 想死我 想死您 秒杀了 防侵权 防盗刷 诉讼时效 法院拍卖 跳楼价 跳楼机 跳楼甩卖 自杀式 休克疗法 打死你也 尼玛县
    patterns:
      人工费: (人工费)(?:[^劲了事]|$)
      人工制品: (?:^|[^转\n])(人工(?:湖|岛|草|林|河|降雨|沙滩|成本|合成|养殖|种植|培育|色素|香精|添加|甜味|钻石|宝石|晶体|关节|耳蜗|心脏|泪液|授精|受孕|流产|呼吸|韧带|骨|皮|牙|材料|智障|讲解|导游|搬运|安装|打磨|采摘|挑选|筛选|售票|窗口|通道|收费|多少钱))
      某人工作: (人工作)(?:[^时日]|$)|[^转\n](人工[资伤龄程厂艺具])
      真人展示: 真人(?:秀|cs|版|图|照|实拍|试[穿用色戴]|模特|案例|示范|演示|上身|效果|发[丝的吗]|假发|外教|老师|教学|授课|直播|配音|漫画|密室|表演|大小|比例)
      换个人名:
        - 换一?个人(?:名|气|少|多|均|群|物|像|脸|称|流|性化|信息|资料|头像|简介|中心|账[号户]|版|套餐|抬头|的名|收[货件]|取[货件]|签收|入住|出行|参[加团]|上课|去|用|投保|付款)
        - (?:收[货件]人|联系人|受益人|被保人|投保人|出行人|入住人|乘客|名额|票).{0,5}换一?个人
      媒体行业: (?:新|自|多|流|融|全|富|数字|社会化)媒体|媒体(?:运营|专业|播放|音量|文件|库|行业|营销|投放|广告|合作|中心|村|大学|艺术|设计|从业|工作)
      相邻的词: 一起诉[说苦]|对不起诉|没有?呼吸(?:困难|道|灯|阀)|怎么办[理卡证]|(?:办|无|没|方|想|做|说|书|用|语|魔|佛|看)法院[子校长里内系]|书法院|无法院|(?:转|找|叫|要|换)人工作|告你(?:一声|个)|[广报预通转警公忠]告(?:你|您)|[列选推]举报[名价告]|选举报|[体情吉]操你|[早做]操你|[早晚马线网穿系挂带戴]上吊[带牌坠灯顶扇]|上吊[带牌坠灯顶扇]|衣服毒|[来独各亲]自尽[量快力]|[减年]轻生[活命理产意]|[来源出]自残[疾留次]|想死[磕记心守]|想死了?[这那]|寻死角|不想活[动跃泼]|[其吉]他妈的
      法律相关的地名和职业: 法院(?:附近|旁边?|对面|路|街|站|家属|宿舍|小区|门口)|律师(?:资格|考试|证|课|专业|培训|行业|袍)|(?:我是|当|做|职业是|考)一?[名个位]?律师|律师事务所(?:附近|旁边?|对面|楼下)|诉讼(?:法|费用?保险|保全)
      零投诉: (?:零|无|0)投诉|投诉(?:量|数据|比例)
      摄影和推广的曝光: 曝光(?:度|率|量|补偿|时间|模式|不足|过度|参数)|(?:长|自动|手动|双重|多重|过度|品牌|增加|提高|提升)曝光
      设备报警: 报警(?:器|功能|装置|系统|灯|声|提示|阈值|值)|(?:烟雾|燃气|自动|低电量|漏水|高温|防盗|机器|设备|一直|会|一键)报警|[预警]报警
      防骗: (?:反|防)欺诈|(?:防|不是|是不是|不会是|怕遇到|怕是)骗子|智障(?:儿童|人士)|(?:电脑|数码|路|化妆|技术|英语|数学)白痴|脑残粉|不要脸[部上颊]|主权维权|[三四二思]维权
      夸张的说法: (?:累|热|冷|饿|困|笑|美|香|帅|贵|气|撑|尴尬|便宜|好看|可爱)[得的到](?:我|快|要|都|想|好|真|直|简直){0,4}(?:吐血|晕倒|窒息|抽搐|死|喘不[上过]来?气)|吐血(?:推荐|整理|价|甩卖|清仓|促销)|(?:电脑|手机|系统)(?:好像)?中毒
      询问疾病的保障或风险:
        - <zh_symptom>[^了\n]{0,8}(?:[能可会给].{0,3}(?:赔|报销|投保)|赔不赔|保不保|[赔保]吗|理赔|保障范围|的?(?:风险|概率|几率))
        - (?:会不会|是否会|会有|有没有|会导致|会引起|预防|防止|避免|保不保|赔不赔|包含|包括).{0,4}<zh_symptom>|会<zh_symptom>吗|救护车的?费
      扫地机器人: (?:扫地|拖地|擦窗|玩具|编程)机器人|人工客服系统|无语[音言法]
      问是不是真人: 是(?:不是)?(?:人工客服|真人客服|人工服务)(?:吗|么|嘛|还是)|你是(?:不是)?(?:人工|真人)客服|还是(?:人工|真人)客服|是(?:人工|真人)(?:在)?(?:回复|接待)
      asking if it is a person:
        - '(?:(?:are|r) (?:you|u)|youre|you are|ur)(?: not| really| even| actually)?(?: an? (?:bot|robot|ai|machine|computer) or)? <a><kind>(?:person|human|agent)'
        - '(?:is (?:this|that|it)|if (?:this is|its))(?: really)?(?: an? (?:bot|robot|ai|machine) or)? <a><kind>(?:person|human|agent)'
        - '(?:am i|are we|i am|im) (?:talking|speaking|chatting) (?:to|with)(?: an? (?:bot|robot|ai|machine|computer) or)?(?: to| with)? <a><kind>(?:person|human|agent)'
      other agents: (?:travel|estate|cleaning|booking|shipping|forwarding|tour) (?:agents?|operators?)|human (?:hair|resources|rights|body|beings are)|agent (?:fees?|commission)
      no complaints: no complaints?|(?:cant|cannot) complain$|complaints? rates?|(?:chief|medical|health|skin) complaints?
      other lawyers: power of attorney|(?:im|i am|as) an? (?:lawyer|attorney|solicitor)|(?:tennis|basketball|food) court
      figures of speech: suicide (?:squad|doors?|clause|exclusion)|to die for|cut myself (?:a|some|off)|passed out (?:the|some|flyers|samples)|want to die (?:my|it|the)|killing myself (?:laughing|trying)|take my life (?:insurance|savings|jacket)|end my life (?:insurance|policy|cover)
      cover for an illness: (?:cover(?:s|ed|age for)?|cause|risk of|prevent)<word>{0,2} (?:chest pains?|anaphylaxis|ambulance|shortness of breath|heavy bleeding|severe allergic reaction)
