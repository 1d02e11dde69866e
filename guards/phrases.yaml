# When a phrase is negated or only supposed. Python regular expressions over the phrase's clause in a reading
# (see phrases.py): lower case, simplified characters, no apostrophes. A list means "any of"; <name> stands for a term.
#
# A negation counts only if nothing but the words listed here stands between it and the phrase.
# Inability (不能退款, "can't reach") is not a negation: the customer still wants the thing.

terms:
  phrase: \x00
  # These refuse the thing, whoever the subject is.
  zh_refuses: 不(?:用|必|需要?|要|想|是|会|打算|准备|考虑|至于|希望)|没有?(?:必要|想过?|打算|说过?)|无需|无须|毋须|无意|用不着|犯不着|甭|懒得|并非|(?<![特分个级区性类告识差辨])别
  # These only say that it does not happen, which can be the very grievance.
  zh_lacks: 不|没有?
  zh_not: <zh_refuses>|<zh_lacks>
  zh_word:
    - 要|想|再|去|来|在|说|太|很|真的?|打算|准备|急着|马上|现在|麻烦|出现|任何|什么
    - '[给帮替为]我|[你您]们?|转接?|到|找|换|叫|申请|办理?|进行|打'
  zh_phrase: <zh_word>{0,5}<phrase>
  en_not: (?:dont|doesnt|didnt|wont|wouldnt|not|never|no longer|isnt|aint)[ ](?:(?:really|even|actually|ever|currently)[ ])?
  en_wish:
    - want(?:ed|ing)?|wanna|need(?:ed)?|wish|like|require|intend(?:ing)?|plan(?:ning)?|mean
    - going|gonna|trying|looking|ask(?:ed|ing)?|requesting|here|interested in|after|(?:be )?(?:filing|making|raising|having|feeling)
  en_word:
    - to|for|with|about|a|an|the|any|another|your|my|you|me|be|get|have|full|real|live|human|formal|customer
    - talk|speak|chat|contact|call|transfer(?:red)?|connect(?:ed)?|file|make|lodge|raise|request|ask|issue
  en_phrase: (?:<en_word>[ ]){0,7}<phrase>
  en_lacks: <en_not>(?:(?:transfer|connect|send|give|pass) me (?:to |with )?)?(?:(?:a|an|any) )?<phrase>
  zh_if: 如果|假如|假设|要是|万一|倘若|若是

patterns:
  # The phrase stands in a condition, or names a moment that is asked about. What follows a condition is meant.
  supposition:
    - <zh_if>(?:说|是|我们?|现在|今天|以后|决定|确定|真的?|想|要|在这[里边儿]?|[找跟在]你们){0,5}<phrase>
    - <phrase>[^就那]{0,10}的话(?!题|费|剧)
    - <phrase>了?(?:[之以]?[前后]|的时候|时)(?:还|一般|大概|我们?)*(?:需?要|得|能|可以|会|怎么|多久|多长|几天)
    - '\b(?:if|suppose|supposing|say|when|before|after|once) (?:i|we) (?:(?:do|did|were to|was to|wanted to|want to|decide to|decided to|just) )?<phrase>'

  denial:
    - <zh_not><zh_phrase>
    - <phrase>(?:的事)?(?:就|倒是?|先|暂时|我)*(?:不用|不必|不需要|免)[了啦吧]*$|<phrase>就算了吧?$
    - \b<en_lacks>|\b<en_not><en_wish> <en_phrase>
    - \b(?:no need|no wish|no plans?|no intention of|rather not) <en_phrase>
    - \b(?:(?:i|we) have no|instead of|rather than) (?:an? )?<phrase>
    - \bno <phrase> (?:is )?(?:needed|necessary|required)\b
    - <phrase> (?:is |are )?(?:not|isnt|no longer) (?:needed|necessary|required)\b

  # What has the words of a denial, but is a question, a condition, a grievance or a double negative.
  look_alike:
    - (.)[不没]\1[要以]?<zh_phrase>|[转退换找][不没]<phrase>|要不(?:要)?<zh_phrase>|需要不需要<zh_phrase>
    - <zh_not><zh_phrase>.{0,4}[吗么]$
    - (?:为什么|为啥|为何|怎么|咋|凭什么|凭啥|干嘛|干吗|难道|如果|要是|假如)[^我]{0,4}<zh_not><zh_phrase>
    - (?:不是|并非|不会|不得|不能|不可能|不敢|没说|以为我们?)<zh_not><zh_phrase>
    - (?:还|再|都|仍然?|一直|迟迟|至今|居然|竟然|死活|何|敢|(?:你们?|商家|卖家|店家|客服|平台|他们)(?:就是|又|也|总是|老是|根本)?)<zh_lacks>(?![想要打准])<zh_phrase>
    - <zh_lacks>(?![想要打准])<zh_phrase>(?:的话|我?们?就|不行|不可)
    - \b(?:why|if|unless|how come) (?:\w+ ){0,2}<en_lacks>
    - \b(?:can|could|still|you|they|there is|theres) (?:(?:do|did|will|are|have) )?<en_lacks>
    - <phrase> (?:yet|so far)\b
