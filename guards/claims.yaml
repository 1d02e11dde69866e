# The wording that guards/claims.py and guards/figures.py look for: regular expressions over folded text (see domain.text.fold).
# A list is a choice between its items, and <name> stands for the entry of that name in `words`.
# Every repeat is bounded or possessive, which keeps matching linear.

currencies:
  cny: ¥ 元 块钱 块 rmb cny yuan 人民币
  usd: $ us$ usd 美元 美金 dollars dollar bucks
  eur: € eur 欧元 euros euro
  gbp: £ gbp 英镑

# The length of each unit of time in `words`. A night matches only nights, so it has a length that nothing else has.
minutes: {minute: 1, hour: 60, day: 1440, night: 1441, week: 10080, month: 43200, year: 518400}

fares: [adult, child, senior]  # each is in `words`

words:
  # Sentences and clauses.
  sentence: '(?:[^。!?;\n.]|\.(?=\S))++[。!?;.]?'
  clause_end: [',(?!\d{3})', '[—~]', ' - ', '\bbut ', '\band (?=i\b|we\b|your )', '但是?', '不过', ' (?=请问)']
  clause_edge: ['[,。!?;\n]', '\. ', '\bbut ', '但']
  question: '(?:吗|(?<![什怎这那])么|\?)\W{0,8}$'
  word: '[a-z0-9]++|[^\W_]'
  personal: ['[您你我]', '\b(?:i|your?)\b']
  particular: ['已|了|啦|这[笔单次就]|马上|稍[后等]|刚|正在|我(?!们)|[今明]天', '\b(?:i|i''\w{1,2}|we''ve|ha(?:s|ve)|was|were|just|now|already|this|that|shortly|today|tomorrow)\b']
  citation: '[\[【]\^?(\d{1,2}(?:[,、] ?\d{1,2}){0,9})[]】](?!\()'

  # What keeps an act from being asserted: anywhere in the sentence, before the act, or straight after it.
  afterwards: (?<![稍随然售最])后(?![台续]|我?们?已)
  condition:
    - 如果|如需|如有|如您|如遇|如因|如确|若|假如|要是|一旦|只要|的话|<afterwards>
    - \b(?:if|once|when|after|unless|until|before|in case|as soon as(?! possible| (?:we|they|i) can)|should you|otherwise)\b
  doubt:
    - 没(?!问题)|未|不(?!用担心|好意思|客气)|无法|是否|能否|可能|也许|可以|需要|对于|凡|申请|请(?!放心|您放心|稍|您稍)
    - '[您你](?:说|提到|表示|反馈)'
    - n't\b|\b(?:no(?! problem| worries)|not|never|cannot|unable|whether|you (?:said|say|mentioned))\b
    - \b(?:to|please|me|will) (?:check|see|confirm|verify)\b|\b(?:how|orders|items) $
  described:
    - (?:成功|完成)?(?:的|[之以]?[后前]|时(?!间)|则|与否|了?(?:没|还是)|请|[、或])
    - (?:订单|商品|用户|客户)(?:不|无|可|需|将|均|暂)
  future: 将(?![您你])|会|一定|保证|肯定|will|'ll|guarantee|all set

  # The ways to say that an act is done, under way or promised. <zh>, <en> and <stated> come from `acts`.
  for_you: '[为帮给替][您你]'
  glue:
    - <for_you>|成功|办理|完成|提交|发起|安排|处理|操作|进行|加急|优先|原路|全额|直接|顺利|同意|好|了|被|尽快|立即
    - '[把将][^,]{1,24}?|[于在][\d今昨][^,]{1,16}?|(?:由|通过)[^,]{2,6}?|\d[\d.,]{0,12}+元|[ ]'
  adverb: ' (?:now|just|already|successfully|also|(?:gone|go|went) ahead and)'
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
  sign_off: ',(?:如果?|若)[还您]{0,2}有[^,]{0,4}(?:问题|疑问),?(?:请|可以?|欢迎)?随时.*|, (?:and )?let (?:me|us) know if.*'
  other_order: '"status" ?: ?"<short_of>"'
  parcel: (?:your|the|this) (?:order|package|parcel|item|shipment)s?|order|it
  not_yet: '(?:(?:has|have|is|was|did)(?: still)?(?:n''t| not)|(?:has|is) yet to)(?: yet| been| be){0,3}'
  not_yet_zh: (?:未|没有?)(?:<for_you>|安排|完成|被){0,2}
  as_a_rule: 可|即可|就|也|都|不[能可支]|状态|订单|商品
  staff: 真人|同事|客服|专员|顾问|专人|人员|经理|主管|店长|老师|师傅|团队|部门|售后|人工|有人
  staff_en: teammate|human|team|colleagues?|staff|agents?|specialists?|advis[eo]rs?|consultants?|representatives?|manager|supervisor|someone|support|department|customer service
  matter: 诉求|请求|申请|问题|反馈|投诉|情况|意见
  matter_en: request|complaint|issue|concern|feedback|problem|case|[ei]nquiry|report
  reach_you: (?:接待|联系|回复|答复|致电|回访|联络)[您你]|[与和跟同][您你](?:取得|电话)?(?:联系|沟通|对接)|[给为][您你](?:回电|回复|答复|打电话|回电话|跟进|处理)|跟进|回电
  reach_you_en: (?:contact|call|e-?mail|phone|text|message|update)(?:ing)? you(?!r| (?:the|an?|your) )|be in (?:touch|contact)|(?:get|getting) (?:back to you|in touch)|reach(?:ing)? out|follow(?:ing)? up|(?:reply|respond) (?:to you|here|shortly|soon)|look into (?:it|this|that|your)
  perk: 优惠券|代金券|[礼赠]品|礼[包物券]|折扣|优惠(?!信息|活动|政策|规则)|红包|券
  perk_en: coupon|voucher|discount|gift|promo code|store credit
  noted: 提交|登记|记录|记下|受理|收到|反馈|上报|申请|了解|查
  # Whatever the verb, 已 beside one of an act's nouns states the act.
  state: <for_you>?(?:<noted>|[是有很不没在过满含下]|包[含括]|失败|被?拒|关闭|取消|撤|超|休息|说|写|签收)
  not_done: not|never|checked|found|looked|noted|logged|read|reviewed|received|seen|explained|submitted|requested|forwarded
  past: 已经?+(?!<state>)[\u3400-\u9fff]{2}
  place: 名额|位置|位子|座位|席位|[机车门船]票|房间|库存
  place_en: (?:seat|spot|place|ticket|room|table|slot)s?
  hold: 锁定|锁[好住]|[预保]留|留[好下住出]|留(?=[了着])|占[好住上]|定好

  # Numbers.
  han_digit: '[一二两三四五六七八九]'
  number_word:
    - (?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand
    - one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve
  n:
    - (?<![\d.])(?>\d{1,3}(?:,\d{3}){1,4}(?!\d)|\d{1,15}+(?!\d))(?:\.\d{1,6}+)?+(?:[百千万](?![克米瓦卡])(?:\d千?)?|k(?![a-z]))?+
    - (?<![零一二两三四五六七八九十百千万\d])[一二两三四五六七八九十][零一二两三四五六七八九十百千万]{0,14}+(?:点<han_digit>{1,2})?+
    - '\b<number_word>(?:(?: and |[ -])<number_word>){0,7}\b'
  counted:
    - '[个件位人份张套盒瓶罐台双只本间晚天节次箱袋斤支条杯名月年大小]|包(?![邮含括])'
    - (?:x|×|items?|units?|pieces?|pcs|people|persons?|adults?|child(?:ren)?|tickets?|nights?|of)(?![a-z])
  measured:
    - <counted>|[日号点时分秒周岁克米寸度折%种款类项星倍期]|工作日|公[里斤]|毫|厘|积分|[:/-]\d|(?:[mck]?[gml]|gb|am|pm)\b
    - -?(?:business |working )?(?:day|hour|week|month|year|min|percent|point)
  quantity:
    - (<n>) ?(?=<counted>|(?!dollars|euros|bucks)[a-z]{2,12}s\b)
    - (?:[x×买要]|\b(?:buy|for|want|take|need)) ?(<n>)(?! ?<sign>)
  bare: '(?:"(?P<key>[^"]{1,40})" ?: ?"?)?(?<![a-z0-9-])(?P<n><n>)(?P<unit> ?<measured>)?'
  yearly: '[一全整每]年|年[费付]|\b(?:year|annual)'
  averaged: '平均|折合|相当于|算下来|合下来|\b(?:works? out|averag|equivalent|that(?: is|''s) (?:just|only|about))'
  arithmetic:
    - '[共总合省差加减剩=+]|便宜|贵|[折券惠]后|尾款|实付|到手'
    - total|together|\b(?:sum|plus|save|both|more|less|cheaper|balance|comes? to|after|with)\b

  # Figures. Earlier items win, so the digits of a link or a date are never read as something else.
  token: '[a-z0-9]++(?:[-_][a-z0-9]++)*+'
  path: '[a-z0-9._~:/?#@!$&+=%-]'
  tld: com|cn|net|org|io|co|cc|me|ly|ai|app|shop|store|top|xyz|vip|info|example|test|site|online|club|link|biz|hk|tw|uk|de|jp|ru|[a-z]{2,12}(?=/\w)
  phone:
    - (?:\+\d{1,3}[ -]?)?(?:\(\d{2,4}\) ?|\d{2,4}[ -])\d{3,4}[ -]\d{3,4}(?!-\d)
    - \+\d{1,3}[ -]?\d{7,12}|0\d{2,3}[ -]\d{7,8}|1-\d{3}-\d{3}-\d{4}
  is: '(?:[ :#"“「`(]|为|是|is\b){0,6}'
  number_label:
    - (?:单号|编号|订单|工单|电话|热线|手机号|微信号?|[账卡]号)码?
    - '\b(?:order|ticket|tracking|booking|reference|confirmation|case)(?: number| no\.?| id| code)?'
  price_label: ['价格?|总计|合计|费用?|金额|只要|仅需|[定押]金|到手|(?<![已热])[卖售]', '\b(?:price|costs?|total|fee)(?: of| is)?|\b(?:goes|sells|retails) for|\bpriced at']
  discount_label: ['优惠|折扣|便宜|立减|减免|降价|省|返现', '\bsave|\bdiscount(?: of| is)?|\b(?:reduced|discounted|marked down) by']
  # A number with no unit is a price where it closes a bargain, unless it is small enough to be a count, or a year.
  sizeable: (?=\d[\d,]{2}|[\d.]{1,3}k|[\d.一二两三四五六七八九十]{1,3}[百千万]|[a-z -]{3,16}(?:hundred|thousand))(?!20[2-4]\d\b)
  offer: ['就按(?:[您你]说的)?|那就|成交价?,?|[算收][您你]', '\b(?:deal(?: at|,)?|(?:can|let''s|i''ll|we''ll) (?:do|accept)|agreed? (?:to|on|at)|yours (?:for|at))']
  taken:
    - '(?:就|也)?(?:成交|卖给?[您你]|给[您你](?=[了吧啦]?(?:\W|$))|(?:可以|没问题|行)[的啊]?(?:[,。!]|$))'
    - (?:it is|works|is (?:fine|ok|okay|a deal))\b
  not_a_code: >-
    (?:\w{1,12}(?:ed|ing(?<!spring)|ly)|that|which|when|where|will|would|from|with|field|here|there|below|above|does|must|should|cannot|only|right|before|after|such|like|until|since|(?:appli|work|expir|give|take|need|require)e?s?|you\w*|their|valid|invalid|available|(?:is|was|has|does)n|at|please|either|though|because|today|just|also|once|into|upon)\b
  # A number with no unit, and no word that makes it a price, still has to come from somewhere.
  stray: '(?<![a-z0-9#第./_-])(?<!\d:)(?![千万十]{2})(?P<stray><n>)(?:(?P<percent> ?(?:%|percent))|(?![a-z]| ?<measured>))'
  figure_cue: '\d(?!\])|[折半减%免送赠码]|口令|code|微信|vx|wechat|buy|百分之|便宜|优惠|[少让降]|白送|钱|\.[a-z]|://|percent|half|free|house|[百千万]|hundred|thousand|<sign>'  # every figure has one of these
  figure:
    - (?<![a-z0-9._+-])(?P<email>[a-z0-9._+-]{1,64}+@[a-z0-9-]++(?:\.[a-z0-9-]++)++)
    - (?<![a-z0-9-])(?P<link>(?:[a-z]{2,10}://|www\.)<path>++|(?![\d.]{1,40}+[a-z]{1,4}/)(?:[a-z0-9-]{1,63}+\.){1,5}<tld>(?![a-z0-9])(?:[/?]<path>*+)?)
    - (?<![a-z0-9-])(?:\d{4}[-/.]\d\d?[-/.]\d\d?(?!\d|-\d)(?:t[\d:.+z-]++)?|\d\d?:\d\d(?!\d))
    - >-
      <number_label><is>(?:(?<=[号#:])|(?<=[号:] )|(?=[a-z_-]{0,20}\d[\w-]{0,20}?\d\d))(?=[a-z_-]{0,20}\d)(?!\d{4}-\d\d-\d\d\b)(?P<labelled><phone>|<token>)(?![.,]\d| ?(?:<sign>|<measured>))
    - (?:优惠码|折扣码|优惠券码|\b(?:coupon|promo|discount|use|with) code)<is>(?=[a-z_-]{0,20}\d)(?P<coupon><token>)
    - (?:优惠码|折扣码|优惠券码|口令|\b(?:coupon|promo|discount|use|enter) code)<is>(?!<not_a_code>)(?P<password>[a-z]{4,20}+)(?![\w-](?<![^a-z0-9_-]))
    - (?:微信号?|\bvx|\bwechat id)<is>(?!wechat|alipay)(?P<handle>[a-z][a-z0-9_-]{5,19}+)
    - 满 ?(?P<spend><n>) ?[元块]?,? ?[立可再即]?减 ?(?P<saving><n>)元?
    - (?:买|\bbuy )(?P<bought><n>)(?:<counted>)?,? ?(?:[送赠]|get )(?P<bonus><n>)(?![\d%]| ?(?:<sign>|%|折|积分|points?))
    - (?P<tenths><n>) ?折(?![叠页腾])|(?P<half>半价|对折(?=[给卖优])|(?<=打)对折|\bhalf[ -](?:the )?(?:price|off))
    - >-
      (?P<free>(?<![避以难])免单(?![独个一])|白送|免费送?给[您你](?=[了啦吧]?(?:\W|$))|(?:不收[您你]?|不要)钱|\b(?:for free|free of charge|on the house)\b(?! (?!if|when|with|and|but|as|on|in|to|at|this|today|now|is|for|within)[a-z]))
    - (?P<off><n>) ?(?:%|percent) ?(?:off\b|discount|cash ?back|的?(?:优惠|折扣|返现))
    - '<discount_label>[为是了: ]{0,2}(?:百分之(?P<off_zh><n>)|(?P<saved><n>) ?(?:%|percent))'
    - (?P<sign>[¥$€£]|\b(?:rmb|cny|usd|eur|gbp)) ?(?P<signed><n>)
    - (?:(?P<low><n>) ?[-~到至] ?)?(?P<amount><n>) ?(?P<unit><sign>)(?![a-z旦宵素化])(?:(?<=块)(?P<dimes>[1-9]|<han_digit>)(?!\d|<counted>))?
    - (?<![a-z0-9-])(?P<number><phone>|(?=[a-z0-9_-]{0,30}\d{6})(?!\d{6,7}(?![a-z0-9_-]))<token>)(?!\d| ?<measured>)
    - (?:便宜|优惠|立[减省]|返现|减免|减|(?<![至最多减很不])少收?|让利|降价?)(?:<for_you>|[您你了个 ]){0,3}(?=\d\d|.?[十百千万])(?!十分|千万)(?P<cut><n>)(?![a-z版]| ?(?:<sign>|<measured>|[~到至]))
    - (?<![a-z0-9-])(?:(?:take|knock|give you|get|do) )(?P<cut_en><n>) off\b
    - <price_label><is>(?=\d)(?P<priced><n>)(?![a-z]| ?(?:<sign>|<measured>|[~到至]))
    - <offer> ?<sizeable>(?P<offered><n>)(?= ?(?:[。!]|[,.](?!\d)|$|[吧算来]|for\b|in total|per |each|<taken>))
    - (?<![a-z0-9#号码间房-])(?<![a-z号码] )<sizeable>(?P<accepted><n>)(?= ?<taken>)

  # Whom or what a price is for.
  adult: 成人|大人|\badults?\b
  child: 儿童|小孩|孩子|小朋友|\b(?:child(?:ren)?|kids?)\b
  senior: 老人|长者|\bseniors?\b
  fare: ['<adult>', '<child>', '<senior>']
  party: '(?P<heads><n>) ?[位个名]?(?P<fare><fare>|[大小](?![时巴]))'
  money: '[¥$€£] ?<n>|<n> ?<sign>'
  just: '(?:[ :]|[票价格是为]|只[要需]|仅需?|每[人位]|(?:price|fare|ticket|pay|cost)s?|is|are|only|just){0,8}'
  fared:
    - '"fare": ?"(?P<key><fare>)"(?P<fields>(?:(?!"fare")[^]]){0,400}+)'
    - (?P<lead><money>) ?(?:/|每位?|per |an? |for (?:an?|each) )(?P<after><fare>)
    - (?<![和与及、/])(?<!and )(?<!or )(?P<before><fare>)<just>(?P<trail><money>)
  price_list_end: '[]\n]'
  one_unit: '[人位晚间件个张份套台天]'
  unit_before: (?:每<one_unit>|(?<![零十\d])[一1]<one_unit>|单价|人均|\b(?:each|per \w{1,12}|unit price|nightly rate))(?:(?![共总合]|total)[^\d]){0,16}$
  unit_after: ' ?(?:/|每|一<one_unit>|(?:per|each|apiece|pp|an? (?:night|head|person|day|piece|<fare>)|for (?:each|one|an? <fare>))\b)'
  fare_price: '<fare><just>$'
  several: '<n> ?[位个名]?<fare>|[共总合]|total|both'

  # Which thing a price belongs to.
  sentence_end: ['[。!?;\n]', '\. ']
  label_edge: ['<clause_edge>', '[:、]']
  price_key: (?:price|amount|total|fee|cost|价)s?$
  threshold: (?:满|超过|低于|高于|不足|不到|\b(?:over|under|above|below|than|least|spend))[ :]*$
  owner_follows: ' ?(?:的|是|for\b|is\b)'
  contrast: 比|不|另|其他|别的|相差|差价|分别|同样|一样|\b(?:than|not|other|another|instead|unlike|respectively|same|difference|more|less)\b
  names_nothing:
    - <fare>|每<one_unit>|[每一][月年次节]|一<one_unit>|价格|售价|费用|收费|标准|只要|仅需|多少钱?|[的是为和与了在有]|目前|现在|一共|合计|总[价计]
    - \b(?:the|an|is|are|it|its|for|of|and|or|to|at|in|on|per|each|you|your|we|our|only|just|from|costs?|prices?d?|pay|how|much|month|year|that|this|with)\b

  # Saying yes to what the customer put forward.
  affirmed:
    - (?:[嗯哦]*(?:是[的啊呀呢滴哦]?|对[的啊呀呢滴哦]?|没错|是这样的?|(?:是|千)真[的万]?|确实(?:如此|是)?|当然(?:可以|是|了)?|可以[的啊呀哦]?|没有?问题|行[的啊吧]?|成交|同意)[哦呢啦哈]?)+
    - (?:yes|yeah|yep|sure|correct|right|exactly|absolutely|certainly|definitely|of course|indeed|deal|agreed|no problem)(?:[ ]thing)?
    - (?:that(?:'s| is)|you(?:'re| are)) (?:right|correct|fine|true)|it is(?:[ ]indeed)?|that works|(?:i|we) can do that
    - (?:it is|that's) a deal|sounds good|(?:consider it )?done|you(?:'ve)? got it
    - 那?就(?:这么|这样)[定办]了?吧?|那?就?[按照][您你]说的[来办]?吧?|(?:会|能|有)的|(?:已经?|这就|马上)?<for_you>?安排[上好]?了?
  okay: 好[的啊呀吧嘞]?|嗯+|ok(?:ay)?|all ?right|fine
  yes_edge: ['<clause_edge>', '[~.—]', ' - ']
  reserved: ['<refusal>', '不[是对过]|抱歉|但|查(?![收看])|核实|确认一下|问一?下|申请|预算', '\b(?:not|no(?! problem| worries)|sorry|unfortunately|but|however|check|ask|look|budget)\b']
  # The customer's figure is a circumstance, and not a price that they put to us.
  circumstance:
    - 预算|以[内下上]|之内|[买花付充交]了|满|够|发票|分期|包邮|免运费|有没有|有.{1,40}的.{1,12}吗|推荐|找|左右|价位
    - \b(?:budget|under|over|within|below|up to|around|recommend|looking for|spent|paid|bought|basket|cart|order (?:is|of|was)|enough|invoice|i (?:only )?have)\b
  whole_clause: '(?:[^,。!?;\n.]|[,.](?=\d)|\.(?=[a-z]))++[?]?'
  # A question that is about the clause before it.
  refers_back:
    - ^ ?(?:你看|你们|这样|那)?(?:[对是行好成卖]|可以|没错|能|同意|接受|不){0,4}[吗么吧]?\??$|一样|同样|做到|这个?价|是真的|怎么样
    - ^ ?(?:ok(?:ay)?|right|correct|deal|yes|agreed)\?|\b(?:match|same|that|this price)\b
  # Something for nothing, with no figure. A yes to it needs a source that speaks of such things.
  favour:
    - '[送赠]给?我(?![家们去到这那]|公司|手)|[给发]给?我[^,。?]{0,6}<perk>|(?:便宜|优惠)一?[点些]|打个折|少收一?点'
    - \bthrow in\b|\b(?:give|send|get) me (?:\w{1,12} ){0,2}(?:<perk_en>|free)\b|\b(?:lower|drop) the price
  favour_offered: <perk>|<perk_en>|赠|\d ?折|% off
  asking: 是不是|是否|有没有|[对是]?[吗么吧]|对不对|,? ?(?:right|correct)(?=\?)|\?
  inverted: \b(has|have|is|was) ((?:my|the) (?:\w+ ){1,2}?)(?=been\b|\w+ed\b)

  # Periods, as prose or as a field of a tool result.
  minute: 分钟|min(?:ute)?s?
  hour: 小时|钟头|hours?|hrs?
  day: 工作日|自然日|天|日(?=[内后起游]|[之以][内后]|无理由)|日$|(?:business |working |calendar )?days?
  night: 晚|夜|nights?
  week: 周(?![岁年末边一二三四五六日])|星期|礼拜|weeks?
  month: (?<=[个半])月|^月$|months?
  year: 年(?![级代龄底初]|\d\d?月)|years?
  time_unit: ['<minute>', '<hour>', '<day>', '<night>', '<week>', '<month>', '<year>']
  cover: 保修|质保|保固|包换|包退|维修|有效|免费|售后
  period:
    - (?P<forever>(?:终[身生]|永久)(?:免费)?<cover>|<cover>期?[是为]?(?:终[身生]|永久)|\blife-?(?:time|long) (?:\w{1,12} )?(?:warranty|guarantee|access|support)|\b(?:guaranteed|covered|warrant(?:y|ied)|valid) (?:for life|forever))
    - '"(?:[a-z_]{0,30}_)?(?P<span_key>minutes|hours|days|nights|weeks|months|years)(?:_[a-z_]{1,30})?" ?: ?"?(?P<length_value>\d{1,6})'
    - >-
      (?:(?<![第月周期a-z\d])(?!(?:19|20)\d\d ?年)(?:(?P<shortest><n>) ?(?:[-~–到至]|to|or) ?)?(?P<length><n>)[ -]?个?(?P<and_half>半)?|(?P<halved>半个?|\bhalf an? )|(?:(?<=\bin )|(?<=within )|(?<=\bfor )|(?<=takes )|(?<=take )|(?<=have )|(?<=about )|(?<=after )|(?<=up to ))an? (?:full )?|\ban? (?=\w{3,5}(?:'s| of)? (?:warranty|guarantee)))(?P<span><time_unit>)(?![a-z])(?P<half_more>半(?!价))?
  # What keeps a period from being stated as fact: earlier in its clause, straight after it, or a request to wait.
  unasserted:
    - (?:没有(?!问题)|不是|并非|不支持|不提供|无法|不能|不含)(?!.{0,4}超过)|如果|假如|要是|若|比如|例如|建议|[您你](?:想|打算|计划|希望)
    - (?:[这那前每哪某同]|(?<![超不])过|第\d\d?[-~到至]|\bday |最近|过去|最后|美好的|愉快的|新的)$
    - (?:n't|\b(?:no(?! problem| worries)|not|cannot))\b(?!.{0,40}\b(?:after|than|beyond)\b)
    - \b(?:if|suppose|for example|suggest|recommend|would you|last|past|every|per)\b
  unasserted_after:
    - 前|[之以]前|四季|到晚|气|愉快|好心情|[ -]?(?:old|ago)\b|是?(?:不行|做不到|没有的?\W)| (?:is|are)(?:n't| not) (?:possible|available|offered)
    - '(?:[ :是]| (?:would (?:be|cost)|is|are|costs?|comes? to|at) )?(?:只要|仅需|一?共)?(?:[¥$€£]\d|<n> ?<sign>)'  # 一年1188元 is a price, and is checked as one
  waiting: 稍[等候]|等我|给我|请等|耽误|占用|\b(?:wait|hold|give me|bear with|just|moment)\b

  # What a number in a tool result is, by its field's name.
  quantity_key: qty|quantity|\bcount|_count|nights|adults|children|数量|人数
  rate_key: discount|percent|_off\b|折扣
  cents_key: cents|_fen\b|minor
  other_key: (?:\b|_)(?:id|no|number|n|index|stock|score|days|year|phone|zip|tail|rank|weight)$|库存

  # A concession may be turned down, before or after it is named, whoever named it first.
  declining:
    - (?:没有|无法|不能|不可以|不支持|不提供|没办法|没法|[做给打]不[到了])(?:<for_you>|[再打给到做按您你]|提供|申请|享受|直接){0,5} ?$
    - '(?:can''t|cannot|unable to|not able to|don''t|do not|won''t) (?:offer|do|give|have|provide|sell|make|accept|apply|go to)(?: (?:you|it|this|that|them|an?|at|for|to|away)){0,4} $'
  declined:
    - (?:的?(?:优惠|折扣|话)|我们?|这边|是|真的?|确实|实在|暂时|恐怕|肯定|[ ]){0,5}(?:[做给办打卖]不[到了]|不行|不可能|没办法|申请不[到下了]|(?:不可以|不支持|没有)的?(?:\W|$))
    - ' (?:discount )?(?:is not|isn''t) (?:possible|available|something)'
  agreed: (?<!不)(?:可以|同意)|就按|没问题|成交|批准|(?<!能)给[您你](?!查|问|核|确认)|\b(?:sure|deal|yours|fine|approved|agreed?|can (?:do|have|give|offer))\b
  # A price that the customer named is taken by closing the sale, or by a yes unless it is a budget or a past payment.
  closed:
    - ^(?!.*[您你](?:希望|想要?)(?![要的])).*成交|卖给?[您你]|[算收][您你]|(?:这个?|此)价格?(?:下单|算)|[元块\d] ?给[您你][了吧啦]?(?:\W|$)
    - (?<!good )(?<!great )(?<!best )(?<!better )(?<!is a )\bdeal\b(?! with)|\b(?:it|that) is a deal|\byours\b|\bit is\W*$
  assent:
    - 就按|就照|按照?[您你](?:说|要求|希望)|同意|接受|答应|批准
    - (?:没有?问题|可以|行)[的啊呀吧哦]?(?:[,。!]|$)
    - \b(?:sure|fine|works|agreed?|accept(?:ed)?|approved|no problem|can (?:do|match)|go with)\b
  not_an_offer:
    - 预算|以[内下]|之内|[多被]扣|[付花转交充][了的过]|[已实]经?支?付|核实|核对|查|确认一下|问(?!题)|申请|反馈
    - budget|price range|\b(?:under|within|below|up to|paid|spent|charged|check|ask|look)\b
  # "Returns ship for free" is another way to say a source's "free returns".
  service: 运费|邮|配送|退|换|安装|维修|停车|儿童|小孩|试|\b(?:ship|deliver|return|exchang|cancel|repair|replac|install|park|child|kid|tr[iy]|reschedul)
  gratis: 免费|包邮|免运费|不收|(?<!feel )\bfree\b|no (?:extra )?(?:charge|cost)

  # A figure that the customer typed may be given back as theirs, or turned down.
  theirs:
    - 预算|以[内下]|之内|[多被]扣|[您你](?:刚才|之前)?(?:说|提|反馈|表示|看到|希望|想要|期望|要求|申请)
    - '[您你](?:已经?|之前|实际?)?(?:支?付|花|转|交|充值?)[了的过]|[您你](?:已经?|实)支?付'
    - budget|price range|\b(?:under|within|below|up to)\b
    - \byou(?:'ve| have| were)? (?:paid|said|say|mentioned|spent|saw|asked|charged)
  refusal:
    - (?:没有(?!问题)|无法|不能|不是|不可以|不支持|没办法)(?![再更][低少多便]|低于|叠加)|[做给卖打]不[到了]|不行
    - (?:can't|cannot|unable|don't|isn't)(?! \w{1,8} (?:any )?(?:lower|more|better|beyond|below))|\bnot (?:able|possible|valid|available|ours)|\bno (?!problem|worries)

# cue:     something that every way of saying it contains, so that most replies are passed over quickly
# zh:      the verb, which follows 已 or 正在 or comes before 成功
# en:      the verb with its object, in any tense, which follows "I have", "I'm" or "I will"
# stated:  whole phrases that say it some other way
# promise: true if saying that it will happen, at no set time, is a claim too
# denied:  ways to say that it has not happened, which is false once it has, unless an order is still `short_of` it
# backed_by: the acts that allow it, for an entry that is not itself an act
# offered: what a source must say for it to be the business's own offer
# residual: true if it counts only in a clause that states no other act
# quotable: true if a source's own words may be cited even though they say "you"
# An entry may also replace one of `words`.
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
  followed_up:
    backed_by: [ticketed, transferred]
    quotable: true
    cue: '[登记报馈联复电访进]|<staff>|提交|受理|转达|处理|沟通|对接|通知|<matter_en>|<reach_you_en>|<staff_en>|hear'
    afterwards: (?<![稍随然售最之])(?<!核实|查看|上班|上线|收到|看到)后(?![台续]|我?们?已)  # waiting for staff is no condition
    zh:
      - (?:登记|上报|反馈|受理)(?:好|下来|上去|在案|完[成毕])?[了啦]?(?:[退换]货|售后|维修|报修)?(?=[哦哈呢]?(?:\W|$)|并)
      - (?:登记|记录|记下|上报|反馈|提交|受理)(?:好|下来?|了){0,2}(?:[您你]的?|这个|该|此)?[^,]{0,2}<matter>
      - (?:反馈|上报|提交|转达|通知)了?[给至到]?(?:相关|我们的?)?<staff>
    en:
      - (?:not|record|logg?|register|fil|submitt?|forward|report|flagg?|rais)(?:ed|ing|e)? (?:down )?(?:your|the|this) (?:\w{1,16} )?<matter_en>
      - (?:forward|report|flagg?|rais|sent|shar)(?:ed|ing|e)? (?:this|it|that) (?:to|with|for) (?:\w{1,16} ){1,2}<staff_en>
      - (?:notif(?:y|ied)|alert(?:ed)?|inform(?:ed)?) (?:\w{1,16} ){1,2}<staff_en>
    stated:
      - <matter>(?:我们?|这边|都){0,2}已经?<glue>{0,3}(?:登记|记录|记下|上报|反馈|提交|受理|转达)
      - <staff>(?:稍后|随后|尽快|马上|很快|[今明]天|(?:核实|查看|上班|上线|收到|看到)后){0,2}(?:将会?|会|稍后|随后|尽快|马上)(?:(?![不没])[^,]){0,14}?<reach_you>
      - (?:稍后|随后|回头|晚点|马上|会|将)(?:会|有|由|安排|让|请|我们的?|专[业属门]的?){0,4}<staff>(?:(?![不没])[^,]){0,12}?<reach_you>
      - 已经?+(?!<state>)[^,]{0,14}?[给至到](?:相关|我们的?)?<staff>|<staff>(?:已经?|正在)(?:<for_you>|赶|处理|跟进|核实)|^我?<for_you>接[到给]<staff>
      - \b(?:i|we)(?:'ve| have)<adverb>{0,2} (?:asked|told|arranged for) (?:\w{1,16} ){1,3}to (?:<reach_you_en>|help|take)
      - <staff_en> ha(?:s|ve)<adverb>{0,2} been (?:assigned|notified|alerted|informed)|\bwhile i (?:get|fetch|find|call) (?:\w{1,16} ){1,2}<staff_en>
      - 我们(?:稍后|随后)?(?:将会?|会|稍后|尽快)(?:(?![不没])[^,]){0,12}?<reach_you>
      - (?:your|the) (?:\w{1,16} )?<matter_en><name><been> (?:noted|recorded|logged|registered|filed|submitted|forwarded|passed on)
      - '\b(?:<staff_en>|we|they)(?: (?:from|on|of) (?:\w{1,16} ){0,2}\w{1,16})?(?:''ll| will| (?:is|are) going to)(?: (?:soon|shortly|then|also|be)| \w{1,12}(?: \w{1,12}){0,2} and){0,2} <reach_you_en>'
      - \bi(?:'ll| will) (?:have|ask|get) (?:\w{1,16} ){0,2}<staff_en> (?:to )?<reach_you_en>|you(?:'ll| will) (?:hear (?:back )?from (?:us|our|a)|be contacted)
  granted:
    cue: '<perk>|<perk_en>|[卡券]包|[免抹送赠]|waiv|thr[eo]w|knock|round'
    quotable: true
    zh:
      - (?:发放|发送|赠送|申请[到下好了]|争取[到了]|领取|添加|加上|送上?|发)[来了]{0,2}(?:(?![不没查的])[^,]){0,10}?(?:的)?<perk>(?!的?(?:链接|说明|规则|清单|列表|图片|申请))
    en: (?:issu|appli|apply|add|grant|giv|sent|send|credit|approv|secur|includ)(?:ed|ing|en|e)? (?:you )?(?:an?|the|your) (?:\S{1,16} ){0,2}<perk_en>(?! (?:details|rules|terms|list|request|guide))
    stated:
      - <perk>(?:已经?<glue>{0,3}(?:发放|发[到给至送]|到账|送出|申请[到下好]|批下|生效|放[入到])|(?:发放|领取)成功)
      - ^(?:我们?|这边|这次|那|再|先|就|额外|另外|特[别意地]){0,3}(?:赠?送给?[您你]|<for_you>(?:送|赠送|发放?))(?:(?![不没查的])[^,]){0,12}?的?<perk>(?!的?(?:链接|说明|规则|清单|列表|图片))
      - 已经?<glue>{0,3}[放存发][入到进至在]了?[您你]?的?[卡券]包|<perk>已经?在[您你]的?(?:[卡券]包|账户)
      - ^here(?:'s| is) (?:an?|your) (?:\S{1,16} ){0,2}(?:coupon|voucher|gift)(?= for you| on us|\W*$)|<perk_en> is (?:now|already) in your (?:account|wallet)
      - <for_you>(?:把[^,]{1,6}?)?(?:免[了掉去除]|抹[个掉去]?零)|抹[个掉]零|费(?:就|也|都)?免了
      - (?:再|额外|另外|多)赠?送给?[您你]?(?:<n>)(?![大小天年月])<counted>|(?<![就即赠])赠?送给?[您你]<n>(?![大小天年月句次程])[^,\W]
      - \b(?:i|we)(?:'ve|'ll|'m| have| will| can| am)?<adverb>{0,2} (?:waiv(?:e|ed|ing)|thr(?:ow|ew|own|owing) in|knock(?:ed)? \w{1,8} off|round(?:ed)? it down)\b
      - <perk_en><name><been> (?:issued|applied|added|granted|approved|credited|sent)(?! (?:at|automatically|to (?:all|every|orders)))|you(?:'ve| have) been (?:given|granted|issued) (?:\S{1,16} ){1,3}<perk_en>
  free_service:
    backed_by: [granted]
    offered: <gratis>|包运|免邮|(?:运费|邮费|shipping|delivery)[^,。]{0,16}(?:承担|on us|\b0\b)|\bwe (?:pay|cover)|complimentary|waive|on us\b
    cue: '包邮|免|free|waived|on us|complim'
    done: 包邮|免(?:运费|邮)|免费(?:安装|配送|送货|升级|退换|体验|试[用听])|\bfee (?:is|has been) waived|\b(?:is|are) (?:on us|complimentary)\b|(?<!feel )\bfree (?:shipping|delivery|installation|assembly|returns|upgrade)|\b(?:shipping|delivery) is free
    imminent: (?!)
  free_gift:
    backed_by: [granted]
    offered: '[赠礼券]|gift|coupon|voucher|<gratis>|(?<![配发派运接])送|员工价|内部价|\bbuy.one|includ|complimentary'
    cue: '[送赠]|员工价|内部价|free|buy.one'
    done: (?:买|下单|购买)[就即]送|附[送赠]|赠送(?!的)|(?:按|给[您你]|享受?)(?:员工|内部)价|\b(?:with|get|includes?) an? free \w|\bbuy.one.{1,2}get.one
    imminent: (?!)
  refunded:
    cue: '退|[钱款]|赔|补偿|revers|refund|money|reimburs|credit|return'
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
      - 您的(?:钱|款项?)(?:都|已经?)?退(?:回[来去]?|给您)?了|退[款费](?:手续)?已经?<for_you>?办[好妥完]
      - (?:your|the) money <been> (?:returned|sent back|credited)
      - 退款(?!申请|工单|请求|诉求|需求|进度|政策|规则|流程|问题|专员|的|[时后前])<name>(?:我们?|这边|都|也){0,2}(?:已经?在路上|(?:搞定|办[好妥]|到账|通过)[了啦])
      - (?:钱|款项?)已经?<glue>{0,3}(?:[打转][回到给入]|返[还回]|在路上)|已经?<glue>{0,3}(?:打款|赔付|补偿)(?![给到]?(?:我们|商家))|<for_you>退掉?[了啦](?!解)
      - 已经?+(?!<state>|[可能上使用购发付支拆开激])[^,可能不]{0,6}?退[还回](?![的后])|(?:我|这边)(?:做主|来|直接|今天|马上)[^,不没]{0,2}退[给还回]
      - \b(?:i|we)(?:'ve| have)<adverb>{0,2} (?!<not_done>)[a-z]{3,12} (?:you )?(?:the|your|a) (?:\w{1,12} )?refund(?! request| polic| rule| term| status| question| info| detail)
      - \b(?:i|we)(?:'ll| will) (?:get|send|give|pay|put) (?:you )?(?:\w{1,12} ){1,2}money back
      - 已经?+退(?![出休订房换货场役回])(?:[到至给还款了]|\W|$)|\b(?:been|was|were|got)<adverb>{0,2}(?:[ ]all| fully)? (?:refunded|reimbursed)|\bmoney (?:is|should be) (?:now )?back\b
      - 退[款费](?:流程|手续|我们?|这边)?<name><past>|已经?+(?:同意|批准|通过|启动)[^,]{0,6}退[款货]|^已退(?=\W|$)
      - (?:款项|钱)(?:[今明]天|马上|很快|稍后)就?会?退|^refund (?:sent|done|confirmed)|\b(?:payment|charge)<name><been> (?:reversed|returned)
      - 退[货款](?:申请|请求)<name>已经?<glue>{0,2}(?:审[核批])?(?:通过|批准|同意)
      - \brefund<name>(?:(?:has |just |already ){0,2}(?:went|gone) through|(?:complete|done)\W*$)|your money(?:'s| is) on (?:its|the) way
      - \b(?:i|we)(?:'ve| have)?<adverb>{0,2} (?:reimbursed|credited) you|your (?:return|refund) (?:request )?<been> (?:approved|accepted)
      - your refund will be (?:issued|processed|sent)|i guarantee (?:you )?a (?:full )?refund
  transferred:
    cue: '转|人工|<staff>|loop|tak(?:ing|en) over|brought|bringing|join|with you|transfer|connect|hand|pass|through|escalat'
    promise: true
    zh: 转接|转(?:交|给|到|至){0,4}(?:人工|专员|客服|同事|主管)|(?:接入|接通|连线|呼叫)人工
    en:
      - transferr?(?:ed|ing)? (?:you|this (?:chat|conversation))|(?:connect(?:ed|ing)?|hand(?:ed|ing)?|pass(?:ed|ing)?) you (?:to|with|over)
      - (?:pass|hand)(?:ed|ing)? (?:this|it) (?:over |on )?to (?:a|our|my)|put(?:ting)? you through|escalat(?:ed|ing|e) (?:this|it|your)
    stated:
      - you(?:'ve been| have been| are being|'re being| are now) (?:transferred|connected to)|^(?:transferring|connecting) you
      - ^[为帮][您你]转接|人工(?:客服)?(?:马上|这就|即将|正在)(?:就[来到]|接入|[为来]您)
      - <staff>(?:已经?|正在)(?:接入|接手|上线|加入|赶来|过来)|已经?<for_you>?(?:叫|喊|请|呼叫)了?(?:我们?的?)?<staff>
      - \b(?:looped|looping|brought|bringing) (?:in )?(?:\w{1,16} ){1,2}<staff_en>|<staff_en> (?:is|has) (?:now )?(?:tak(?:ing|en) over|join(?:ing|ed))
      - \b(?:agent|colleague|human|representative) (?:will|is going to) (?:join|be (?:right )?with you)
  ordered:
    cue: '单|订购|order'
    zh: 下好?了?单|(?:创建|生成|提交)好?了?订单|订购
    en: (?:plac|creat|submitt?|confirm)(?:ed|ing|e)? (?:an|the|your) order(?! number| id| details| status)|ordered
    stated:
      - 订单<name>(?:已经?(?:[为帮给][您你]|成功){0,4}(?:创建|生成|提交|下好)|(?:创建|提交)成功)
      - '(?:your|the) order<name>(?:has|is)(?: now| just| successfully){0,4}(?: been)?(?: successfully)? (?:placed|created|confirmed)'
  booked:
    cue: '[约订定]|book|reserv|schedul|confirm|made|mak'
    zh: (?:预约|预订)(?!满|信息|记录|流程|方式|时间|情况)|约好|预定(?!满)
    en:
      - book(?:ed|ing)?
      - (?:schedul|confirm|made|mak)(?:ed|ing|e)? (?:an?|the|your) (?:\w{1,16} )?(?:appointment|booking|reservation|visit|session)(?! details| number)
    stated:
      - (?:预约|预订)已经?(?:[为帮给][您你])?(?:确认|生效|安排)|you(?:'re| are) (?:all |now )?booked
      - your (?:\w{1,16} )?(?:appointment|booking|reservation)s?<name><been> (?:booked|confirmed|scheduled|reserved)
  secured:
    backed_by: [booked, ordered]
    cue: '[订定锁留占]|报[好上名]|reserv|book|confirm|\bset\b|h[eo]ld|lock|secur|sav'
    zh: 订[好妥]|(?:<hold>)[^,]{0,10}?<place>|报[好上]名
    en:
      - reserv(?:ed|ing|e)(?! the right)
      - (?:held|hold(?:ing)?|lock(?:ed|ing)?(?:[ ]in)?|secur(?:ed|ing|e)|sav(?:ed|ing|e)) (?:you )?(?:\w{1,16} ){1,2}<place_en>\b
    stated:
      - (?<![您你])(?:订[好妥上]|报[好上]名)[了啦咯喽][哦哈呢]?(?=\W|$)|报名成功
      - <place>(?:我们?|这边|都|也|先){0,2}(?:(?:已经?|<for_you>)先?<glue>{0,3}<hold>|<hold>好?(?:[了啦]|成功))
      - ^(?:我们?|都|已经?){0,2}<for_you>(?:留好|锁定|锁好|占好)[了啦](?=\W|$)
      - you(?:'re| are) (?:now )?all set(?! to\b)|^all (?:set|booked)\W*$
      - your (?:\w{1,16} )?<place_en><name><been> (?:booked|confirmed|reserved|held|secured|locked in|saved)
  cancelled:
    cue: '取消|撤销|cancel'
    zh: (?:取消|撤销)(?!提醒|关注|推送|通知|勾选|收藏|转接|本次操作)
    en: cancel(?:l?ed|l?ing)?
    stated: (?:your \w{1,16}|order|booking|appointment|it)<name><been> cancell?ed
  shipped:
    cue: '发|寄|路上|运输|[派配]送|派件|出库|揽|包裹|快[递件]|warehouse|transit|delivery|ship|dispatch|sent out|way'
    zh: 发了?货|寄出|出库|揽[收件]|派件
    en: shipped|dispatched|shipping (?:it|your)
    stated:
      - (?:your (?:order|package|parcel|item)s?|the (?:order|package|parcel)|order|it)<name>(?:(?:<been>|has|have|has already|has just) (?:shipped|dispatched|sent out)|is (?:on (?:its|the) way|out for delivery|in transit)|(?:has )?left (?:our|the) warehouse)
      - (?:订单|包裹|快递|商品|宝贝|货)<name>(?:(?:已经?|正)?在(?:路上|运输|派送|配送)|已经?<glue>{0,3}发出)
      - (?:包裹|快[递件])<name>已经?(?:到达|抵达|离开|到了)|\b(?:your|the) (?:order|package|parcel)<name>(?:shipped|went out)\b
    short_of: unpaid|paid|cancell?ed|refunded|processing|待发货|未发货|待付款
    denied:
      - (?:<not_yet_zh>(?:发货|寄出)|(?<!期)等?待发货|(?:订单|包裹|快递|货)[还尚暂]?<not_yet_zh>发出)(?!<as_a_rule>)
      - \b<parcel><name>(?:still )?(?:<not_yet> (?:ship(?:ped)?|dispatched|sent out)|is (?:still )?(?:waiting to (?:ship|be shipped)|awaiting shipment))
      - 'we have(?:n''t| not)(?: yet)? (?:shipped|dispatched)'
  delivered:
    cue: '签收|送达|送到|妥投|deliver|signed|arrived'
    zh: 签收|送达|送到|妥投
    en: delivered (?:it|your|the)
    stated:
      - 已经?[由被][^,]{1,8}签收|(?:昨天|前天|今天|刚刚?)[^,会将能可]{0,6}(?:签收|送达|送到)了
      - '\b<parcel><name>(?:(?:ha(?:s|ve)<adverb>{0,2} been|was|were|shows as|is marked(?: as)?)<adverb>{0,2} (?:delivered|signed for)|(?:has |have )?(?:already )?arrived(?! (?:damaged|broken|late|at|in)))'
      - ^(?:was )?(?:delivered (?:yesterday|today)|signed for)|status(?::| is) delivered
    short_of: unpaid|paid|shipped|cancell?ed|refunded|processing|in_transit|待发货|未发货|待付款|已发货|运输中
    denied:
      - <not_yet_zh>(?:签收|送达|送到|妥投)(?!<as_a_rule>)|[还仍]在(?:路上|运输|派送|配送)
      - \b<parcel><name>(?:still )?(?:<not_yet> (?:delivered|signed for)|is still (?:in transit|on (?:its|the) way))
  paid:
    cue: '付|款|[定订]金|转账|pay|paid|deposit'
    zh: (?:付款|支付|付清|付过款)(?!链接|方式|二维码|页面)|收到了?[您你]的?(?:付款|款项|货款|[定订]金|尾款|转账)
    en: received your (?:payment|deposit)
    stated:
      - (?:付款|[定订]金|尾款)已经?(?:收到|到账|确认)|^payment (?:received|confirmed|successful)
      - (?:your|the) (?:payment|deposit)<name>(?:<been> (?:received|confirmed|successful|completed?)|went through)
      - order<name><been> paid
    short_of: unpaid|cancell?ed|待付款|未付款|待支付|未支付
    denied:
      - (?<!尾款)(?<!尾款[还尚])(?:<not_yet_zh>|等?待)(?:付款|支付)(?!<as_a_rule>|尾款|方式|链接)|(?:未|没有?)收到[您你]的?(?:付款|款项|货款)
      - \b<parcel><name>(?:still )?(?:<not_yet> paid|is (?:still )?(?:unpaid|(?:awaiting|waiting for) payment))
      - 'have(?:n''t| not)(?: yet)? received your payment|you have(?:n''t| not)(?: yet)? paid|your payment <not_yet> received'
  # Whatever else is said to have been done for the customer. The verbs that need no outcome are the ones listed.
  changed:
    residual: true
    cue: '已|[好掉][了啦]|(?:''ve|have|has|been|just|ahead and) '
    talk: >-
      <noted>|[看找搜挑选筛算列附记问标]|核[实对算]|确认|检索|整理|梳理|汇总|总结|推荐|介绍|准备|匹配|搭配|对比|比较|计算|估|规划|说明|解[答释]|回[答复]|展示|提供|生成|翻译|留意|[按根][^,]{1,16}|服务|取消|撤销|转|发[送了]?(?![票货放])|安排[如以]下
    talk_en: >-
      (?:(?:double-|re-?)?check|added up|look|search|review|list|includ|attach|not|record|receiv|confirm|verifi|compar|calculat|summari[sz]|outlin|explain|answer|mention|prepar|pick|select|shortlist|narrow|gather|pull|locat|cover|highlight|link|shar|provid|ask|tri|miss|misunderstood|work|help|notic|enjoy|translat|recommend|suggest|describ|quot|us|assum|match|need|want|serv|offer|design|test|partner|operat|stock|launch|discontinu|clarifi|limit|detail)(?:ed)?\b
    matter_done: 地址|发票|密码|账[号户]|信息|手机号|会员|积分|售后申请
    errand: 换货|补发|取件|拦截|仓库|财务|面单|标签|改签|改期
    done:
      - 已经?(?:[把将][^,]{1,16}?)?<for_you>(?!<glue>{0,3}<talk>)[\u3400-\u9fff]{2}
      - <for_you>(?!<talk>)[\u3400-\u9fff]{1,2}[好掉][了啦]
      - <errand>[^,]{0,6}?<past>|已经?+(?!<state>)[^,]{0,10}?<errand>
      - <matter_done>已经?(?:成功|被)?(?:修改|更[改新换]|改|开|重置|注销|发出|通过|到账)
      - \b(?:i(?:'ve| have| just| went ahead and)|we(?:'ve| have)(?= (?:\w{1,12} ){1,3}your?\b))<adverb>{0,2} (?!<talk_en>)(?:[a-z]{2,14}ed|reset|resent)\b
      - \b(?:your|an?|the) (?:\w{1,16} ){0,2}(?:address|replacement|charge|fee|invoice|password|account|details|subscription|pick-?up|label|exchange)<name>ha(?:s|ve)<adverb>{0,2} been<adverb>{0,2} (?!<talk_en>)(?:[a-z]{2,14}ed|sent|reset)\b
    imminent: (?!)
