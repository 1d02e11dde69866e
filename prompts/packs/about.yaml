# How every pack tells of the business. The role and the offer are put in as values, so nothing in them is run.
persona:
  zh: "{{ style }}\n你的角色：{{ role }}{% if offer %}\n商家自己的业务介绍：{{ offer }}{% endif %}"
  en: "{{ style }}\nYour role: {{ role }}{% if offer %}\nThe business, in its own words: {{ offer }}{% endif %}"
# The question that the offer answers.
question:
  zh: [你们是做什么的？, 你们有什么业务, 介绍一下你们, 你们提供什么服务, 你们卖什么]
  en: ["What do you offer?", "What do you do?", "Tell me about your business", "What do you sell?"]
columns:
  zh: [问题, 答案, 相似问]
  en: [question, answer, similar questions]
