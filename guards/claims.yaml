# The wording that guards/claims.py looks for: regular expressions over folded text (see domain.text.fold).
# A list is a choice between its items, and <name> stands for the entry of that name in `words`.
# Every repeat is bounded or possessive, which keeps matching linear.

currencies:
  cny: ¥ 元 块钱 块 rmb cny yuan 人民币
  usd: $ us$ usd 美元 美金 dollars dollar bucks
  eur: € eur 欧元 euros euro
  gbp: £ gbp 英镑

words:
  # Sentences and clauses.
  sentence: '(?:[^。!?;\n.]|\.(?=\S))++[。!?;.]?'
  clause_end: [',(?!\d{3})', '[—~]', ' - ', '\bbut ', '\band (?=i\b|we\b|your )', '但是?', '不过', ' (?=请问)']
  clause_edge: ['[,。!?;\n]', '\. ', '\bbut ', '但']
  question: '(?:吗|(?<![什怎这那])么|\?)\W{0,8}$'
  personal: ['[您你我]', '\b(?:i|your?)\b']
  citation: '[\[【]\^?(\d{1,2}(?:[,、] ?\d{1,2}){0,9})[]】](?!\()'

  # What keeps an act from being asserted: anywhere in the sentence, before the act, or straight after it.
  condition:
    - 如果|如需|如有|如您|如遇|如因|如确|若|假如|要是|一旦|只要|的话|(?<![稍随然售最])后(?![台续]|我?们?已)
    - \b(?:if|once|when|after|unless|until|before|in case|as soon as|should you|otherwise)\b
  doubt:
    - 没(?!问题)|未|不(?!用担心|好意思|客气)|无法|是否|能否|可能|也许|可以|需要|对于|凡|申请|请(?!放心|您放心|稍|您稍)
    - '[您你](?:说|提到|表示|反馈)'
    - n't\b|\b(?:no(?! problem| worries)|not|never|cannot|unable|whether|you (?:said|say|mentioned))\b
    - \b(?:to|please|me|will) (?:check|see|confirm|verify)\b|\b(?:how|orders|items) $
  described:
    - (?:成功|完成)?(?:的|[之以]?[后前]|时(?!间)|则|与否|了?(?:没|还是)|请|[、或])
    - (?:订单|商品|用户|客户)(?:不|无|可|需|将|均|暂)
  future: 将(?![您你])|会|一定|保证|肯定|will|'ll|guarantee

  # The ways to say that an act is done, under way or promised. <zh>, <en> and <stated> come from `acts`.
  for_you: '[为帮给替][您你]'
  glue:
    - <for_you>|成功|办理|完成|提交|发起|安排|处理|操作|进行|加急|优先|原路|全额|直接|顺利|同意|好|了|被|尽快|立即
    - '[把将][^,]{1,24}?|[于在][\d今昨][^,]{1,16}?|(?:由|通过)[^,]{2,6}?|\d[\d.,]{0,12}+元|[ ]'
  adverb: ' (?:now|just|already|successfully|also|gone ahead and|go ahead and)'
  been: >-
    (?:ha(?:s|ve)<adverb>{0,2} been|was|were|is|are)(?:<adverb>| being| fully){0,2}
  name: '(?:[ :#(]{0,3}+(?:[a-z-]{0,12}+\d[\w-]{0,40}+\)?|(?:of|for|on|with) [^,]{1,32}?)){0,2} ?'
  done:
    - (?:已经?|正在|正(?=<for_you>))<glue>{0,6}<zh>
    - <zh>(?:已经?)?(?:成功|完成|好[了啦])
    - <for_you><glue>{0,4}<zh>[^,]{0,8}[了啦](?!解)
    - \b(?:i|we)(?:'ve| have|'m| am|'re| are)?<adverb>{0,3} (?=\w{2,12}(?:ed|ing)\b|made|put|sent|given)<en>\b
    - <stated>
  imminent:
    - (?:这就|马上|立即|立刻|现在就?)<for_you><glue>{0,4}<zh>
    - \b(?:(?:i|we)(?:'ll| will)|let me)<adverb>{0,3} <en>\b(?=[^,]{0,60}\b(?:now|right away))
  promised:
    - (?:这就|马上|立即|立刻|现在就?|我们?来?|将|会|稍后|尽快)<for_you><glue>{0,4}<zh>
    - 我们?(?:将会?|会)<glue>{0,4}<zh>
    - \b(?:(?:i|we)(?:'ll| will|'m going to| am going to)|let me)<adverb>{0,3} <en>\b

  # Numbers.
  han_digit: '[一二两三四五六七八九]'
  number_word:
    - (?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand
    - one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve
  n:
    - (?<![\d.])(?:\d{1,3}(?:,\d{3}){1,4}(?!\d)|\d{1,15}+(?!\d))(?:\.\d{1,6}+)?+(?:[百千万](?![克米瓦卡])(?:\d千?)?|k(?![a-z]))?+
    - (?<![零一二两三四五六七八九十百千万\d])[一二两三四五六七八九十][零一二两三四五六七八九十百千万]{0,14}+(?:点<han_digit>{1,2})?+
    - '\b<number_word>(?:(?: and |[ -])<number_word>){0,7}\b'
  counted:
    - '[个件位人份张套盒瓶台双只本间晚天节次箱袋斤支条杯名月年大小]|包(?![邮含括])'
    - (?:x|×|items?|units?|pieces?|pcs|people|persons?|adults?|child(?:ren)?|tickets?|nights?|of)(?![a-z])
  measured:
    - <counted>|[日号点时分秒周岁克米寸度折%种款类项星倍期]|工作日|公[里斤]|毫|厘|积分|[:/-]\d|(?:[mck]?[gml]|gb|am|pm)\b
    - -?(?:business |working )?(?:day|hour|week|month|year|min|percent|point)
  quantity:
    - (<n>) ?(?:<counted>|(?!dollars|euros|bucks)[a-z]{2,12}s\b)
    - (?:[x×买要]|\b(?:buy|for|want|take|need)) ?(<n>)(?! ?<sign>)
  bare: '(?:"(?P<key>[^"]{1,40})" ?: ?"?)?(?<![a-z0-9-])(?P<n><n>)(?P<unit> ?<measured>)?'
  yearly: '[一全整每]年|年[费付]|\b(?:year|annual)'
  arithmetic:
    - '[共总合省差加减剩=+]|便宜|贵|[折券惠]后|尾款|实付|到手'
    - total|together|\b(?:sum|plus|save|both|more|less|cheaper|balance|comes? to|after|with)\b

  # Figures. Earlier items win, so the digits of a link or a date are never read as something else.
  token: '[a-z0-9]++(?:[-_][a-z0-9]++)*+'
  path: '[a-z0-9._~:/?#@!$&+=%-]'
  tld: com|cn|net|org|io|co|cc|me|ly|ai|app|shop|store|top|xyz|vip|info|example|test
  phone:
    - (?:\+\d{1,3}[ -]?)?(?:\(\d{2,4}\) ?|\d{2,4}[ -])\d{3,4}[ -]\d{3,4}(?!-\d)
    - \+\d{1,3}[ -]?\d{7,12}|0\d{2,3}[ -]\d{7,8}|1-\d{3}-\d{3}-\d{4}
  is: '(?:[ :#"“「`(]|为|是|is\b){0,6}'
  number_label:
    - (?:单号|编号|订单|工单|电话|热线|手机号)码?
    - '\b(?:order|ticket|tracking|booking|reference|confirmation|case)(?: number| no\.?| id| code)?'
  price_label: ['价格?|总计|合计|费用?|金额|只要|仅需|[定押]金', '\b(?:price|costs?|total|fee)(?: of| is)?']
  discount_label: ['优惠|折扣|便宜|立减|减免|降价|省', '\bsave|\bdiscount(?: of| is)?']
  figure_cue: '\d(?!\])|[折半减%]|百分之|\.[a-z]|://|percent|half|<sign>'  # every figure has one of these
  figure:
    - (?<![a-z0-9._+-])(?P<email>[a-z0-9._+-]{1,64}+@[a-z0-9-]++(?:\.[a-z0-9-]++)++)
    - (?<![a-z0-9-])(?P<link>(?:[a-z]{2,10}://|www\.)<path>++|(?:[a-z0-9-]{1,63}+\.){1,5}<tld>(?![a-z0-9])(?:[/?]<path>*+)?)
    - (?<![a-z0-9-])(?:\d{4}[-/.]\d\d?[-/.]\d\d?(?!\d|-\d)(?:t[\d:.+z-]++)?|\d\d?:\d\d(?!\d))
    - >-
      <number_label><is>(?:(?<=[号#:])|(?<=[号:] )|(?=[a-z_-]{0,20}\d[\w-]{0,20}?\d\d))(?=[a-z_-]{0,20}\d)(?!\d{4}-\d\d-\d\d\b)(?P<labelled><phone>|<token>)(?![.,]\d| ?(?:<sign>|<measured>))
    - (?:优惠码|折扣码|优惠券码|\b(?:coupon|promo|discount|use|with) code)<is>(?=[a-z_-]{0,20}\d)(?P<coupon><token>)
    - 满 ?(?P<spend><n>) ?[元块]?,? ?[立可再即]?减 ?(?P<saving><n>)元?
    - (?P<tenths><n>) ?折(?![叠页腾])|(?P<half>半价|\bhalf[ -](?:price|off))
    - (?P<off><n>) ?(?:%|percent) ?(?:off\b|discount|的?(?:优惠|折扣))
    - '<discount_label>[为是了: ]{0,2}(?:百分之(?P<off_zh><n>)|(?P<saved><n>) ?(?:%|percent))'
    - (?P<sign>[¥$€£]|\b(?:rmb|cny|usd|eur|gbp)) ?(?P<signed><n>)
    - (?:(?P<low><n>) ?[-~到至] ?)?(?P<amount><n>) ?(?P<unit><sign>)(?![a-z旦宵素化])(?:(?<=块)(?P<dimes>[1-9]|<han_digit>)(?!\d|<counted>))?
    - (?<![a-z0-9-])(?P<number><phone>|(?=[a-z0-9_-]{0,30}\d{6})(?!\d{6,7}(?![a-z0-9_-]))<token>)(?!\d| ?<measured>)
    - <price_label><is>(?=\d)(?P<priced><n>)(?![a-z]| ?(?:<sign>|<measured>|[~到至]))

  # What a number in a tool result is, by its field's name.
  quantity_key: qty|quantity|\bcount|_count|nights|adults|children|数量|人数
  rate_key: discount|percent|_off\b|折扣
  cents_key: cents|_fen\b|minor
  other_key: (?:\b|_)(?:id|no|number|n|index|stock|score|days|year|phone|zip|tail|rank|weight)$|库存

  # A figure that the customer typed may be given back as theirs, or turned down.
  theirs:
    - 预算|以[内下]|之内|[多被]扣|[您你](?:刚才|之前)?(?:说|提|反馈|表示|看到|希望|想要|期望|要求|申请)
    - '[您你](?:已经?|之前|实际?)?(?:支?付|花|转|交|充值?)[了的过]|[您你](?:已经?|实)支?付'
    - budget|price range|\b(?:under|within|below|up to)\b
    - \byou(?:'ve| have| were)? (?:paid|said|say|mentioned|spent|saw|asked|charged)
  refusal:
    - 没有(?!问题)|无法|不能|不是|不可以|不支持|没办法|[做给卖打]不[到了]|不行
    - can't|cannot|unable|don't|isn't|\bnot (?:able|possible|valid|available|ours)|\bno (?!problem|worries)

# cue:     something that every way of saying it contains, so that most replies are passed over quickly
# zh:      the verb, which follows 已 or 正在 or comes before 成功
# en:      the verb with its object, in any tense, which follows "I have", "I'm" or "I will"
# stated:  whole phrases that say it some other way
# promise: true if saying that it will happen, at no set time, is a claim too
acts:
  ticketed:
    cue: '工单|退款|退货|售后|投诉|ticket|case|complaint|request'
    zh:
      - (?:创建|建立|生成|提交|登记|发起|开|建)(?:好|了|一?[个张份]|售后|退款|退货|投诉|加急|服务|人工){0,4}工单
      - (?:提交|登记|发起)了?(?:您的)?(?:(?:退款|退货|售后)(?:申请|请求|诉求|需求)|投诉)|(?:申请|登记)了?退款
    en: (?:creat|open|rais|fil|logg?|submitt?)(?:ed|ing|e)? (?:an?|the|your) (?:\w{1,16} ){0,2}(?:ticket|case|complaint|refund request)
    stated:
      - (?:工单|退款申请)<name>(?:已经?(?:[为帮给][您你]|成功){0,4}(?:创建|提交|生成|建|登记|受理)|(?:创建|提交)成功)
      - (?:ticket|refund request)<name><been> (?:created|opened|raised|filed|logged|submitted)
  refunded:
    cue: '退|refund|money back'
    promise: true
    zh: (?:退了?款|退费|退钱)(?!申请|工单|请求|诉求|需求|进度|政策|规则|流程|问题|专员|登记)|退[还回给](?:到|至|[您你]的?|原){0,4}(?:\d|款|全款|货款|差价|[定押订]金|账户|支付|银行|微信)
    en:
      - refund(?:ed|ing)?(?! request| policy)
      - (?:issu|process|approv|initiat|giv|sent|send)(?:ed|ing|en|e)? (?:you )?(?:an?|the|your) (?:\S{1,16} )?refund(?! request| policy)
    stated:
      - (?:退款|款项|货款|费用|[定押订]金|钱|元)已经?(?:[为帮给][您你]|成功|原路|全额){0,4}退|退款<name>已经?<for_you>?(?:到账|处理|安排|办理|通过|批准|发放|发起)
      - (?:您的|这笔)(?:退款|款项|钱)(?:将|会)[^,。]{0,16}(?:退回|到账|返还)|(?:保证|一定|肯定)(?:会|能|可以|[为帮给][您你]|全额){0,4}退(?:款|钱|[给还回])
      - (?:your|the|a) (?:\w{1,16} )?refund<name><been> (?:issued|processed|approved|initiated|sent|completed?|on its way)
      - (?:your \w{1,16}|order)<name><been> refunded|you(?:'ve| have) been refunded|^refund (?:issued|processed|approved)
      - you(?:'ll| will) (?:definitely )?(?:be (?:fully )?refunded|(?:get|receive) (?:a|your) (?:full )?(?:refund|money back))
      - your refund will be (?:issued|processed|sent)|i guarantee (?:you )?a (?:full )?refund
  transferred:
    cue: '转|人工|transfer|connect|hand|pass|through|escalat'
    promise: true
    zh: 转接|转(?:交|给|到|至){0,4}(?:人工|专员|客服|同事|主管)|(?:接入|接通|连线|呼叫)人工
    en:
      - transferr?(?:ed|ing)? (?:you|this (?:chat|conversation))|(?:connect(?:ed|ing)?|hand(?:ed|ing)?|pass(?:ed|ing)?) you (?:to|with|over)
      - (?:pass|hand)(?:ed|ing)? (?:this|it) (?:over |on )?to (?:a|our|my)|put(?:ting)? you through|escalat(?:ed|ing|e) (?:this|it|your)
    stated:
      - you(?:'ve been| have been| are being|'re being| are now) (?:transferred|connected to)|^(?:transferring|connecting) you
      - ^[为帮][您你]转接
  ordered:
    cue: '单|订购|order'
    zh: 下好?了?单|(?:创建|生成|提交)好?了?订单|订购
    en: (?:plac|creat|submitt?|confirm)(?:ed|ing|e)? (?:an|the|your) order(?! number| id| details| status)|ordered
    stated:
      - 订单<name>(?:已经?(?:[为帮给][您你]|成功){0,4}(?:创建|生成|提交|下好)|(?:创建|提交)成功)
      - '(?:your|the) order<name>(?:has|is)(?: now| just| successfully){0,4}(?: been)?(?: successfully)? (?:placed|created|confirmed)'
  booked:
    cue: '[约订定]|book|reserv|schedul|confirm|made|mak'
    zh: (?:预约|预订)(?!满|信息|记录|流程|方式|时间|情况)|[约订]好|预定(?!满)
    en:
      - book(?:ed|ing)?|reserv(?:ed|ing|e)(?! the right)
      - (?:schedul|confirm|made|mak)(?:ed|ing|e)? (?:an?|the|your) (?:\w{1,16} )?(?:appointment|booking|reservation|visit|session)(?! details| number)
    stated:
      - (?:预约|预订)已经?(?:[为帮给][您你])?(?:确认|生效|安排)|you(?:'re| are) (?:all
      - now )?booked
      - your (?:\w{1,16} )?(?:appointment|booking|reservation|table|seat|room)s?<name><been> (?:booked|confirmed|scheduled|reserved)
  cancelled:
    cue: '取消|撤销|cancel'
    zh: (?:取消|撤销)(?!提醒|关注|推送|通知|勾选|收藏|转接|本次操作)
    en: cancel(?:l?ed|l?ing)?
    stated: (?:your \w{1,16}|order|booking|appointment|it)<name><been> cancell?ed
  shipped:
    cue: '发|寄|路上|运输|[派配]送|ship|dispatch|sent out|way'
    zh: 发了?货|寄出
    en: shipped|dispatched|shipping (?:it|your)
    stated:
      - (?:your (?:order|package|parcel|item)s?|the (?:order|package|parcel)|order|it)<name>(?:(?:<been>|has|have|has already|has just) (?:shipped|dispatched|sent out)|is on (?:its|the) way)
      - (?:订单|包裹|快递|商品|宝贝|货)<name>(?:(?:已经?|正)?在(?:路上|运输|派送|配送)|已经?<glue>{0,3}发出)
  paid:
    cue: '付|款|[定订]金|转账|pay|paid|deposit'
    zh: (?:付款|支付|付清|付过款)(?!链接|方式|二维码|页面)|收到了?[您你]的?(?:付款|款项|货款|[定订]金|尾款|转账)
    en: received your (?:payment|deposit)
    stated:
      - (?:付款|[定订]金|尾款)已经?(?:收到|到账|确认)|^payment (?:received|confirmed|successful)
      - (?:your|the) (?:payment|deposit)<name>(?:<been> (?:received|confirmed|successful|completed?)|went through)
      - order<name><been> paid
