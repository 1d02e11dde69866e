# The words that make a topic into a question. All are written as domain.text.fold leaves them.

# What sort of answer is wanted. Two questions on one topic differ if these do.
asking:
  amount: 多少钱, 多少元, 多少, 几多, how much
  count: how many  # and 多少 before a unit
  duration: 多长时间, 多少时间, 多少天, 多久, 几天, how long
  time: 什么时候, 啥时候, 何时, 几点, when, what time
  place: 什么地方, 在哪里, 在哪儿, 在哪, 哪里, 哪儿, where
  manner: 怎么办, 怎么, 怎样, 如何, 咋, how

# These look like the frame of a question but are part of what is asked.
kept: 为什么, 目的, 的士, 酒吧, 网吧, 吧台, 呢子, 毛呢, 没有, 有效, 有机, 需求, 要求

# These name no topic, whether in a question or a heading.
heading: 说明, 介绍, 政策, 规则, 规定, 详情, 相关, 关于, policy, policies, info, information, details, rules, the, a, an, of, our

framing: >-
  请问, 你好, 您好, 麻烦, 谢谢, 亲亲, 想知道, 想了解, 想咨询, 想问, 问一下, 咨询一下, 了解一下, 说一下, 讲一下, 告诉我, 问下, 一下,
  想问下, 请问下, 想咨询下, 咨询下, 想了解下, 了解下, 想问个事, 问个事, 想问个问题, 问个问题, 在吗, 有人吗, 打扰一下,
  你们家, 你们, 你家, 你们这, 咱们, 我们, 贵公司, 这个, 那个, 这边, 具体, 大概, 一般, 到底, 是什么样, 什么样, 怎么样, 怎么算, 怎么收,
  什么, 哪些, 有没有, 是不是, 能不能, 可不可以, 是否, 可以, 需要, 啥, 请, 我, 你, 您, 想, 要, 能, 是, 有, 的, 了,
  吗, 呢, 啊, 呀, 吧, 嘛, 哦, 哈,
  hi, hello, hey, please, pls, plz, thanks, thank you, kindly, tell me, like to know, want to know, wanted to know,
  need to know, i know, explain, about, what, whats, which, is, are, am, be, do, does, can, could, would, will, may,
  should, i, im, me, my, you, u, your, ur, we, it, its, this, that, there, any, to, for, have, want, need, like,
  in, on, at, and, with, has, had, been, was, were, did, ive, just, so, some, possible
