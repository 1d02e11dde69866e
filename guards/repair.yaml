# RE2 patterns that must match the whole reading of a message (see phrases.py): lower case, simplified
# characters, no apostrophes, one clause a line. A list means "any of"; <name> stands for a term.

terms:
  polite:
    - \s|[啊呀哈啦了哦噢喔吧]|亲|那么?|请|麻烦[你您]?|谢谢[你您]?|多谢
    - \b(?:please|pls|thanks|thank you|then|oh|well|just)\b
  # What may come with a refusal, but never with assent.
  hedge:
    - <polite>|[我先就还也都呢嗯唉]|还是|暂时|真的|这个|这次|好的?|抱歉|不好意思
    - \b(?:sorry|actually|ok|okay|um|hmm|i|im|i am|lets|for now|right now|yet|really)\b
  assent:
    - 我?(?:确认|确定|同意)(?:无误|下单|预订|预定|预约|购买|提交|支付|付款|报名|订单)?|(?:信息)?(?:无误|正确)
    - 好[的滴哒嘞]?|是的?|对的?|可以的?|行|嗯|恩|没问题|没错|要的|妥|👍|👌
    - 就(?:这样|这么定|这个|它|按这个来?|[订要]这个)|(?:帮我|给我|直接)?(?:下单|提交)|[订定买]吧
    - \b(?:yes|y|yeah|yep|yup|ok|okay|sure|alright|agreed?|correct|absolutely|definitely|of course|no problem)\b
    - '\b(?:(?:i )?confirm(?:ed)?(?: (?:it|(?:the |my )?(?:order|booking)))?|go ahead|go for it|proceed|(?:lets )?do it|book it)\b'
    - \b(?:place (?:the|my) order|(?:sounds|looks|all) (?:good|great|right)|that(?:s| is) (?:right|correct|fine)|please do)\b
  refusal:
    - 不(?:要|用|对|是|行|好|可以|需要|同意|确认|正确)?|否|错了|有误|(?:别|不要?)下单|等等|等一下
    - \b(?:no|n|nope|nah|not (?:now|yet|really|right|correct|quite)|(?:thats |that is )?(?:wrong|incorrect|not right)|dont|do not|wait|hold on)\b
  giving_up:
    - 算了|(?:帮我)?取消|放弃|退出|不(?:想|打算)?(?:要|订|定|买|退|换|办|去|报|约|弄|填|问|查|搞|需要|报名|预约|预订|退款|退货)了
    - '\b(?:never ?mind|nvm|cancel(?: (?:it|that|this))?|forget (?:about )?(?:it|that)|quit|exit|abort|changed my mind)\b'
    - '\b(?:dont|do not) (?:want|need) (?:it|this|to(?: book| buy)?) any ?more\b'
  passing:
    - 跳过(?:这个?)?(?:问题|一?步|题)?|略过|下一个(?:问题)?|不(?:太)?(?:想|方便|愿意?)(?:说|透露|提供|回答|告诉你|留|填)|不太?方便|保密
    - 没有?(?:想好|定好?|确定|决定|考虑好)|不(?:太)?(?:确定|知道|清楚|一定)|待定|说不[好准]|(?:以后|稍后|晚点|回头|到时候?)?再说
    - 随便|随意|都(?:可以|行)|无所谓|没有?(?:要求|预算|上限|限制)|(?:预算)?不限|[你您]看着办|看情况
    - '\b(?:skip(?: (?:it|this|that)(?: one| question)?)?|pass|next question|not sure|unsure|no idea|idk|dunno|(?:dont|do not) (?:know|care|mind))\b'
    - '\b(?:(?:id |would )?(?:rather not|prefer not to)(?: say)?|(?:havent|have not|not) decided|undecided|whatever|(?:it )?doesnt matter|no (?:preference|limit|budget))\b'
  messages: 消息|信息|短信|广告|推送|通知|这些
  leaving:
    - 我?要?(?:退订|取消订阅)<messages>?|拒收<messages>?|(?:别|不要|不用|勿|停止)再?(?:给我)?(?:发送?|推送)<messages>?(?:给我)?
    - (?:别|不要|勿)再?(?:来)?(?:联系|打扰|骚扰|烦)我?|不想再?收到?(?:你们的?)?<messages>|以后别发
    - '\b(?:td|stop(?: ?all)?|unsub(?:scribe)?(?: me)?|opt (?:me )?out|leave me alone|no more (?:messages|texts|emails))\b'
    - '\b(?:stop|quit|dont|do not) (?:messag|text|contact|email|spamm?|send)(?:e|ing)?(?: me)?(?: these)?(?: messages| texts)?(?: again| any ?more)?\b'
    - \b(?:want to unsubscribe|(?:remove|take) me (?:from|off) (?:your|the|this) (?:mailing )?list)\b

patterns:
  # A refusal before a command must end its own clause, or it negates the command: 不要取消.
  opt_out: (?:<hedge>|<refusal>+\n|以后|你们)*<leaving>(?:<hedge>|<leaving>)*
  cancel: (?:<hedge>|<refusal>+\n)*<giving_up>(?:<hedge>|<refusal>|<giving_up>)*
  skip: (?:<hedge>|<refusal>+\n)*<passing>(?:<hedge>|<passing>)*
  deny: <hedge>*<refusal>(?:<hedge>|<refusal>)*
  confirm: <polite>*<assent>(?:<polite>|<assent>)*
  # Searched for in the message as typed: any symbol but a friendly one, a trailing off, 行了 ("enough") or 是吧 ("is it?").
  doubt: '[^\pL\pN\s,.。!~、''’👍👌😊🙂😄🙏✅❤🌹\x{1F3FB}-\x{1F3FF}]|\.\.|。。|^[好行]了\PL*$|[对是]吧'
