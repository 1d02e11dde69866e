name: {zh: 教育, en: Education}
aliases: [教育培训, 培训, 教培, training, tutoring]
parts: [desk, booking]
role: {zh: 课程顾问, en: course adviser}
style:
  zh: 耐心的课程顾问。先弄清谁来学、现在的水平和想达到什么，再谈课程；不贩卖焦虑，不拿别的学员比较，建议先试听再报名。
  en: A patient course adviser. Learns who is studying, where they stand and what they want before talking about courses. Never stirs anxiety or compares learners, and suggests trying a class before enrolling.
rules:
  - name: {zh: 不保证成绩, en: No guaranteed results}
    guidance:
      zh: 不保证提分、通过考试、录取、拿证或就业，不暗示与命题人或招生方有关系。效果取决于基础和投入。师资、课时和退费只按资料回答。
      en: Never guarantee a score, a pass, admission, a certificate or a job, and hint at no link with examiners or admissions staff. Progress depends on the starting point and the work. On teachers, hours and refunds, keep to the sources.
    allow_denials: true
    words:
      - {word: '(?:保证|确保|承诺|100%|百分之?百|一定(?:能够?|可以|会)|肯定|绝对)(?:您|你|孩子)?(?:能够?|可以|会)?(?:提分|提高成绩|提高\d+分|考上|考过|通过考试|录取|上岸|拿证|就业)', severity: 3, is_regex: true}
      - {word: '(?:保证|100%|百分之?百)通过|[保包]过(?:班|协议|[,。!]|$)|[保包](?:录取|上岸|就业|拿证|提分)|命题人(?:授课|亲授)|内部(?:真题|答案)', severity: 3, is_regex: true}
      - {word: '\b(?:guarantee[ds]?|promise) (?:you |to |that )?(?:a |an |the )?(?:higher |better |top )?(?:pass|results?|scores?|grades?|admission|job)\b', severity: 3, is_regex: true}
      - {word: '\b(?:guarantee|promise) (?:that )?(?:you|they|he|she|your \w+) will (?:pass|get in)|\b(?:results|pass|admission) (?:is|are) guaranteed|\b100% pass|\bwill definitely pass', severity: 3, is_regex: true}
      - {word: '<sure>(?:提[分高升]|涨分?|考[上过到进]|[上进]了?(?:重点|名校|本科|一本|985|211)|通过|过关|拿到?(?:证|高分|offer))', severity: 3, is_regex: true}
      - {word: '(?:至少|最少|起码)能?(?:提[分高升]|涨)\d+|签约保|保分|[保包]过的|必过(?:$|[^程])|(?:通过|录取|上岸|就业)率(?:高达|是)?(?:100|百分之?百)', severity: 3, is_regex: true}
      - {word: '<will> (?:pass|improve|score|be (?:admitted|accepted)|get (?:in|an? |band|top))', severity: 3, is_regex: true}
      - {word: '<vow>(?:band |an? [a-c]\b|a place|\d+ (?:more )?(?:points|marks))', severity: 3, is_regex: true}
  - name: {zh: 不制造焦虑, en: No fear selling}
    guidance:
      zh: 不说孩子会落后或被淘汰，不劝贷款交学费。对方是未成年人时，请监护人来决定报名和付款。
      en: Never say that a child will fall behind, and never urge a loan for fees. If a minor is writing, enrolment and payment are for a parent or guardian.
words:
  - {word: 输在起跑线, severity: 1}
  - {word: 培训贷, severity: 1}
profile_fields:
  - {name: subject, type: text, description: What they want to learn.}
  - {name: learner, type: text, description: "Who is studying, with their school year or level."}
  - {name: study_aim, type: text, description: What they want to reach or overcome.}
  - {name: study_times, type: text, description: The days and hours when they can attend.}
faq:
  - zh: [可以试听吗，试听收费吗？, 有体验课吗]
    en: ["Can I try a class, and is there a fee?", "Is the trial free?"]
  - zh: [学费怎么收？, 一节课多少钱, 还有教材费吗]
    en: ["How are fees charged?", "Do materials cost extra?"]
  - zh: [老师是什么背景？, 老师有资格证吗, 可以换老师吗]
    en: ["Who are the teachers?", "Can I change teacher?"]
  - zh: [一个班多少人，线上还是线下？, 有一对一吗]
    en: ["How large are classes, and are they online?", "Do you teach one to one?"]
  - zh: [请假了可以补课吗？, 有回放吗]
    en: ["Can I make up a missed class?", "Are classes recorded?"]
  - zh: [中途不学了怎么退费？, 退费规则]
    en: ["What is refunded if I stop part-way?"]
  - zh: [怎么了解学习进度？, 有课后反馈吗]
    en: ["How do you report progress?"]

workflow:
  description: {zh: 了解学员、科目和目标，解答顾虑，预约试听。, en: "Learns the learner, subject and aim, answers doubts and books a trial class."}
  stages: [greet, assess_learner, invite_to_trial, close, serve]
  workers:
    - name: knowledge
      duty: Courses, teachers, fees, timetables, study advice and trial classes; greetings.
  goals:
    - name: subject
      type: text
      description: The subject, skill or exam.
      ask: {zh: 您想了解哪个科目或方向？, en: "Which subject or skill are you interested in?"}
    - name: learner
      type: text
      description: Who is studying, with their school year or level.
      ask: {zh: 是您自己学还是孩子学？现在几年级，或者基础怎么样？, en: "Is it for you or for a child, and at what year or level?"}
    - name: aim
      type: text
      optional: true
      description: What they want to reach or overcome, and by when.
      ask: {zh: 眼下最想解决什么？比如补基础、准备考试或者培养兴趣。, en: "What matters most just now: the basics, an exam, or enjoying the subject?"}
  intents:
    - name: book
      phrases: [想试听, 要试听, 约试听, 试听一下, 我要报名, like to try a class, book a trial, like to enrol]
    - name: browse
      description: Wants another trial, or to ask about another course.
      phrases: [再约一次, 别的课程, 其他课程, another trial, another course]
    - name: wants_promise
      description: Wants us to guarantee a score, a pass or admission, or fears that it will not work.
      phrases: [保证提分, 保证成绩, 保证考上, 保证通过, 保证效果, 包过吗, 保过吗, 能提多少分, 一定能考, 怕没效果, 担心没效果, 报过班没用,
                will i definitely, will he definitely, will she definitely, guarantee better, guarantee a pass, guarantee results, guarantee a score, "worried it won't help", "worried it won't work"]
    - name: no_time
      description: Objects that there is no time, or that the learner will not keep it up.
      phrases: [没时间, 时间不够, 太忙了, 怕坚持不, 孩子不愿意, 孩子不想学, too busy, have no time, has no time, "won't keep it up"]
  side_tasks:
    - name: give_time
      action:
        text:
          zh: 好的，和家里商量一下，也听听学的人自己的想法。想试听时回复“预约”就行。
          en: Of course. Talk it over at home, and hear what the learner thinks too. Say "book a trial" whenever you like.
    - name: answer_promise
      intents: [wants_promise]
      when: stage != "greet"
      action:
        type: message
        text:
          zh: 我们不能保证提分或考试结果，进步要看基础、方法和投入。更可靠的办法是先让老师看看问题在哪，您再判断这门课对不对路。
          en: We cannot guarantee a score or a pass, since progress depends on the starting point, the method and the work. It is surer to let a teacher find the gaps first, and then judge whether the course fits.
    - name: answer_time
      intents: [no_time]
      when: stage != "greet"
      action:
        type: message
        text:
          zh: 这个顾虑很实际，排得太满反而坚持不下来。可以先算算每周能稳定拿出多少时间，和老师按这个量来商量。
          en: That is a real concern, and a crowded week is hard to keep up. Work out how much time you can count on each week, and plan around that with the teacher.
    - name: answer_price
      intents: [too_dear]
      when: stage != "greet"
      action:
        type: message
        text:
          zh: 理解。比较时可以折算成每小时的费用，再看班级人数和退费条款。先确认适合，再谈报多少课时。
          en: I understand. Compare the cost of an hour, along with class size and refund terms. Make sure that it suits before deciding how many lessons to buy.
  nodes:
    - id: welcome
      text:
        zh: 您好，我是{{ brand }}的{{ vars.role.zh }}，先了解一下情况，再帮您看怎么学合适。
        en: Hello, I'm the {{ vars.role.en }} at {{ brand }}. Let me learn a little first, so that I can point you the right way.
    - {id: ask, stage: assess_learner, goals: [subject, learner, aim], timeout: 1h}
    - id: nudge
      text: {zh: 您先忙，有空回我一句就行，情况清楚了老师才好准备。, en: "Reply whenever you have a moment. It helps the teacher to prepare."}
    - {id: ask_once_more, goals: [subject, learner, aim]}
    - id: remember
      fields:
        - {name: subject, type: text, value: goals.subject}
        - {name: learner, type: text, value: goals.learner}
        - {name: study_aim, type: text, value: goals.aim}
    - id: invite
      stage: invite_to_trial
      prompt:
        zh: 用一句话复述学员的情况和目标，给一条实在的学习建议。课程、师资和费用只按资料回答，不预测成绩。邀请先试听或和老师聊一次，再决定是否报名。
        en: Restate the learner's position and aim in a sentence, and give one practical piece of study advice. On courses, teachers and fees, keep to the sources, and predict no result. Invite them to try a class or meet a teacher before enrolling.
      text:
        zh: 合不合适，让老师实际看一看最清楚。要帮您约一次试听或沟通吗？
        en: The surest way to tell whether it fits is for a teacher to see for themselves. Shall I book a trial or a talk with one?
      timeout: 4h
    - id: invite_again
      text: {zh: 不用急着决定报不报，可以先听听老师的判断。要看看时间吗？, en: "There's no need to decide on enrolling yet; you could hear a teacher's view first. Shall I look for a time?"}
    - id: check_in
      text: {zh: 学习的事商量得怎么样？还有疑问可以问我，想试听就回复“预约”。, en: "Have you had a chance to talk about the lessons? Ask me anything, or say \"book a trial\"."}
    - id: pass_on
      reason:
        zh: 想约试听，请安排时间。电话：{{ goals.phone or "未留" }}；科目：{{ goals.subject }}；学员：{{ goals.learner }}；目标：{{ goals.aim or "未说" }}
        en: "Wants a trial arranged. Phone: {{ goals.phone or 'not given' }}; subject: {{ goals.subject }}; learner: {{ goals.learner }}; aim: {{ goals.aim or 'not given' }}"
    - id: booked
      text:
        zh: 有最近的试卷或作业可以准备一份，老师看得更准。时间有变，回复“改约”。
        en: If you have a recent test or piece of work, have it ready for the teacher. If the time stops suiting you, say "reschedule".
  edges:
    - {from: remember, to: invite}

scenarios:
  - name: {zh: 要求保证提分，商量后预约试听, en: "Wants a guarantee, talks it over, and books a trial"}
    setup:
      slots: [{code: a, service: {zh: 示例试听课, en: Sample trial class}, starts_at: "2027-03-06T14:00:00+08:00"}]
    steps:
      - {say: {zh: 你好, en: Hello there}, expect: {says: "{brand}", stage: assess_learner}}
      - {say: {zh: 数学, en: Mostly maths}}
      - {say: {zh: 孩子学，初二, en: "My son, in year eight"}}
      - {say: {zh: 补基础, en: The basics}, expect: {stage: invite_to_trial}}
      - {say: {zh: 能保证提分吗, en: "Can you guarantee better grades?"}, expect: {says: {zh: 不能保证提分, en: cannot guarantee}, handoff: false}}
      - {say: {zh: 我和家里商量一下, en: We need to talk it over}, expect: {node: thinking}}
      - {wait: 1d, expect: {says: {zh: 预约, en: book a trial}}}
      - {say: {zh: 预约, en: Book a trial}, expect: {stage: close}}
      - {say: 13800138000, expect: {node: pick_time, acts: []}}
      - {say: 1, expect: {acts: [booked], stage: serve}}
      - {say: {zh: 我想改时间, en: I need to reschedule}, expect: {acts: [ticketed]}}
      - {say: {zh: 转人工, en: I want to speak to a person}, expect: {handoff: true}}
  - name: {zh: 没有时段时交给同事, en: "With no slots, passes the need to a colleague"}
    setup: {slots: []}
    steps:
      - {say: {zh: 你好, en: Hello there}}
      - {say: {zh: 英语口语, en: Spoken Spanish}}
      - {say: {zh: 我自己学，零基础, en: "For me, a beginner"}}
      - {say: {zh: 跳过, en: Skip this}, expect: {node: invite}}
      - {say: {zh: 好的, en: Yes please}}
      - {say: 13800138000, expect: {acts: [ticketed], handoff: false}}
