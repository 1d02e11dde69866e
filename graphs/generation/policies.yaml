# Policies that are stated with no figure. Wording can name one only if the operator did, in either language.
# Patterns are matched against folded text: lower case, simplified Chinese, half-width punctuation.
topics:
  free delivery: 包邮|免(?:费配送|费送货|运费|邮)|\bfree (?:of charge )?(?:shipping|delivery|postage)|\b(?:ship|deliver)\w* (?:is |for )?free
  returns and refunds: 无理由|包[退换]|随时[可能]?以?[退换]|全额退|无条件退|(?:支持|可以?)退[换货款费]|免费[退换]|\b(?:free|easy|full|hassle.free) (?:returns?|refunds?|exchanges?)|money.back|(?<!non-)\brefundable|\byou can (?:always )?(?:return|exchange|get a refund)
  no refunds: 概不退|不[予可能]退|不退不换|\bnon-?refundable|\ball sales are final|\bno refunds
  free cancellation: (?:免费|随时)[可能]?以?(?:取消|改期|改签)|\bfree (?:cancel|reschedul)|\b(?:cancel|reschedule) (?:at )?any ?time
  a warranty: (?:终身|全国|免费|提供|享受?)(?:保修|质保|联保)|\b(?:lifetime|full|with a) warranty
  a guarantee: (?<![不能法要得])保证(?:效果|通过|提分|收益|最低|正品|满意)|包(?:过|治|会|就业)|保本|稳赚|假一[赔罚]|正品保[证障]|无效退|(?<!not )(?<!not be )\bguaranteed\b|\bwe guarantee|\brisk.free
  the lowest price: 最低价|买贵|保价|\b(?:lowest|best) price (?:in|on|around|guarantee)|\bprice.match
  something free: 免费(?:试|体验|咨询|面诊|评估|测评|领|送|安装|上门|接送|停车)|赠送|\bfree (?:trial|consult|sample|gift|assess|lesson|class|install|quote|parking|tasting|session)|\bcomplimentary|\bfirst \w+ is free
  instalments: (?:支持|可以?|免息)分期|货到付款|\binterest.free|\bpay in instal|\bcash on delivery
  fast delivery: (?:当[天日]|次日|隔[天日])(?:达|送达|发货)|\b(?:same|next).day (?:deliver|ship|dispatch)
  opening hours: 营业时间[是为:]|全年无休|全天候|24 ?小时(?:营业|在线|服务)|\bopen (?:daily|every|from|until|mon|24)|\b24/7

# Earlier in its sentence, one of these makes it an instruction or a question, and no statement.
unasserted: (?:不[要得能准可许]?|禁止|勿|避免)[^,]{0,6}(?:承诺|说|提[到及起]?(?!供)|声称|保证|暗示|编造)|是否|能否|问[到及起]|询问|\b(?:not|don't|never|cannot|can't|avoid) (?:promis|say|mention|claim|stat|impl|invent|suggest|offer(?! ?$))|\b(?:whether|(?:asks?|asked|questions) about)\b
# Just before it, one of these states the opposite.
denied: (?:不|没有|不提供|\bno|\bnot|\bnot offer) ?$
