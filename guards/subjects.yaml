# Subjects that a reply may raise only in a harmless way, unless an outcome or a source backs it. Regular expressions
# over folded text; a list is a choice between its items.

subjects:
  refunded:
    backed_by: [refunded]
    asked: ['退[款钱费了]|退给我|还我|赔', '\b(?:refund|money back|reimburs)']
    once_asked: ['钱|款|财务|银行|余额|还给?[您你]', '\b(?:money|amount|funds|card|bank|statement|account|finance)\b']
    words:
      - 退(?!出|休|订|烧|化|回首页|货|换)|返[还回现款]|赔|补偿|打[回款]|回到[您你]|到账|入账|原路|[还打转]给?[您你][^,]{0,4}(?:钱|款)
      - (?:钱|款项|(?<![这那该本此每各同新老爆哪几两一\d])款|差价|费用)[^,]{0,10}(?:回|还给|给[您你]|[账卡][户上里]|收到|查收)|(?:查收|留意)[^,]{0,6}(?:钱|款|余额|账户)
      - \b(?:refund|reimburs|compensat|repa(?:y|id)|chargeback|credited|revers(?:ed|al))
      - \b(?:money|funds|amount|payment|charge|cash|balance|penny|cent)\b[^,]{0,40}\b(?:back|return|account|card|statement|wallet|way|land)
      - \b(?:pa(?:y|id|ying)|giv(?:e|en|ing)|gave|sen[dt]|put)\b[^,]{0,24}\bback\b|\bout of pocket
  transferred:
    backed_by: [transferred, ticketed]
    words:
      - (?:真人|人工(?!智能)|同事|专员|专人|经理|主管|店长|负责人|领导|上级|值班|小伙伴|工作人员|团队|部门|技术人员|有人)[^,]{0,14}(?:[来接找处跟联回看帮负知]|上线|加入|在路上|服务|沟通|电话)
      - (?:[叫喊请找交转派]|通知|告诉|安排|升级|上报|呼叫|排[上好])[^,]{0,8}(?:真人|人工(?!智能)|同事|专员|专人|经理|主管|店长|负责人|领导|上级|小伙伴|工作人员|团队|部门|队列|队了)|排队中|[您你]前面还?有
      - \b(?:human|person|colleague|teammate|co-?worker|(?:live|senior|real) agent|specialist|supervisor|manager|team|someone|somebody|staff)\b[^,]{0,40}\b(?:will|'ll|is (?:on|about|now|com|look|pick|tak)|has|knows?|shortly|soon|in a (?:moment|minute)|from here)
      - \b(?:pag|ping|alert|flagg|hand|pass|rout|forward|assign|call|ask|told|tell|fetch|grabb?|gett|got|brief|inform|notif)\w{0,4} [^,]{0,30}\b(?:human|person|colleague|teammate|agent|specialist|supervisor|manager|team|someone|somebody|staff|billing)\b
      - 真人|主管|经理|店长|负责人|领导|\b(?:humans?|real person|supervisor|manager)\b
      - \bin (?:the |our )?(?:queue|line for)\b|\bnext in line
  granted:
    backed_by: [granted]
    asked: ['便宜|太贵|优惠|打折|送点|赠品', '\b(?:cheaper|expensive|discount|deal|coupon|freebie)']
    once_asked: ['[再多][搭加给放送塞]|破例|额外', '\b(?:extra|exception|sweeten|throw)']
    words:
      - 优惠券|代金券|红包|[礼赠]品|礼[包物]|赠|白送|(?<![配发派运接推寄输传])送[给一二两个您你份]|(?<!避)免单|不收[您你]?钱|不[用要]钱|算我的?|我请|特[批价权]|优待|积分[^,]{0,6}[加送到]
      - \b(?:coupon|voucher|gift|freebie|complimentary|goodwill|store credit|on the house|on (?:us|me)|no (?:extra )?(?:charge|cost)|at our expense|my treat|special price|bonus|upgrad(?:e|ed) you)
  delivered:
    backed_by: [delivered]
    words:
      - (?:[今明后]天|[今明]晚|[本下这]?(?:周|星期|礼拜)[一二三四五六日天末]|\d{1,2}[日号])[^,]{0,10}(?:送[到达]|到[货达手家]|[能会就]到|收到|发[出货])
      - \b(?:arriv|deliver|reach you|get(?:s|ting)? (?:to you|there|it)|expect|with you|ship|have it)\w{0,4}\b[^,]{0,24}\b(?:today|tomorrow|tonight|(?:mon|tues|wednes|thurs|fri|satur|sun)day|this week|next week)

# Once the customer has asked for one of these, saying that it is settled raises it too.
settled:
  - 搞定|办[好妥完]|处理[好完]|安排[好上]|[弄解][好决]了|操作[好完]|妥了|这就办|包在
  - \b(?:sorted|taken care of|all done|consider it|handled|made right|squared away|good to go|went through)\b|^done\b

# In the subject's own clause: it is denied, offered, asked for, left to the customer, or only being looked up.
harmless:
  - 没(?!问题|事|错)|未|无法|不(?![用要收]|好意思|客气|少|差|久|晚|急)|别|是否|能否|还是
  - 可以|可(?![能靠])|能够?(?![到收])|支持|(?<!我)请(?!放心|您放心|稍|您稍|查收|注意查收|留意|耐心|[^,]{0,4}(?:同事|主管|经理))|建议|麻烦|需要?|想|希望|的订单|申请|要求|须|回复[“"]|输入|点击|告诉我|提供
  - 关于|有关|至于|政策|规则|流程|条件|说明|问题|进度|状态|详情|时间|为准|取决|一般|通常|是指|[您你](?:说|提到|问)|理解|抱歉|对不起|查(?!收)
  - (?<!\bwo)n't\b|\b(?:rather than|instead of|no(?! problem| worries| charge| cost| extra)|not|never|cannot|unable|whether|neither|nor|without)\b
  - \b(?:can|could|may|might|able to|please|need|want|wish|would like|like to|prefer|feel free|welcome to|eligible|request|apply|ask(?:ing)? (?:for|about)|type|reply with|to (?:get|start|reach|speak))\b
  - \b(?:about|regarding|polic(?:y|ies)|rules?|terms|process(?!ed|ing)|question|status|details|depend|usually|normally|generally|typically|understand|sorry|apolog|check|look(?:ing)? (?:up|into)|you (?:said|mentioned|asked))
