# When we deny a claim instead of making it. Python regular expressions over the folded text before the claim.
# A list means "any of"; <name> stands for a term.
#
# Only the words listed here may stand between the denial and the claim, so 不用担心保证治愈 denies nothing.

terms:
  # An earlier claim in the same denial: 不承诺保本或保证收益.
  claim: \x00
  zh_denies:
    - (?<!不[得能是会])不(?:得|予|存在|代表|等于|意味着|要相信|要轻信)?|无法|没法|没办法|很难|难以|未必|并非|绝非|禁止|严禁|别信|切勿相信
    - 没有?(?:人|谁|哪[家个种位])?
  zh_link:
    - '[向给为跟对和][您你]|能够?|可以|可能|敢|会|[做作给]出?|任何|所谓|一[家个种款位]|的|是|说|有|都|也'
    - 承诺|保证|担保|确保|提前|事先|随便|一定|肯定|绝对|完全|100%|百分之?百
    - 产品|项目|手术|治疗|机构|医院|医生|老师|课程|保险|投资|理财|孩子|[您你]|它
    - <claim>[、或和与及]?者?
  en_denies: \b(?:cannot|can not|(?:can|won|don|doesn|isn|aren|wouldn|couldn)['’]?t|not|never|no|nobody|nothing|unable|neither|nor|without)
  en_link:
    - to|be|is|are|can|will|ever|able|honestly|a|an|any|the|that|this|it|you|your|they|one|such thing as|or|entirely|completely|always
    - guarantee|promise|offer|say|claim|make|give|there
    - treatments?|procedures?|surgery|clinic|doctor|course|school|teacher|policy|product|investment|child|has|have
    - <claim>

denial:
  - <zh_denies>[ "“「]?(?:<zh_link>[ "“「]?){0,8}$
  - <en_denies> ["“]?(?:<en_link> ["“]?){0,8}$
  # An aim is no promise either: 为了保证效果，术后请防晒.
  - (?:为了|(?<![因认以作成])为)$
