# From an invitation to a booked time. With no free slot, a colleague arranges one. A pack adds the edge to `invite`.
faq:
  - zh: [你们的地址在哪里？, 怎么走, 有停车位吗]
    en: ["Where are you?", "What is your address?", "Is there parking?"]

workflow:
  intents:
    - name: change_booking
      description: Wants to move or cancel an appointment that they have.
      phrases: [改约, 改时间, 改个时间, 换个时间, 取消预约, 来不了, 去不了, reschedule, cancel my appointment, cancel my booking,
                move my appointment, "can't make it"]
    - name: no_time_suits
      description: Says that none of the times offered suits them.
      phrases: [都不行, 都不方便, 都没空, 时间不合适, 时间都不合适, 别的时间, 其他时间,
                none of those times, none of these times, none of those work, none of these work, neither works, other times]
    - name: book_time
      description: Wants an appointment. Ordering a listed product is not this.
      phrases: [预约, 帮我约, 约一下, 约个, 约一个, 约一次, 我想约, 约吧, 怎么约, 什么时候有空, 安排个时间,
                book me, book a, book an, an appointment, schedule a, schedule an, arrange a time, set up a time]
    - name: book
      description: Has decided, and wants to order or book.
      phrases: [book it, book one, how do i book, how can i book, like to book, want to book, sign me up]
  side_tasks:
    - name: change_time
      intents: [change_booking]
      when: vars.booking
      action:
        type: ticket
        reason:
          zh: 客户想改约或取消 {{ vars.booking.date }} {{ vars.booking.time }} 的预约，原预约还在：{{ message }}
          en: "Wants to move or cancel the booking on {{ vars.booking.date }} at {{ vars.booking.time }}, which still stands: {{ message }}"
    - name: find_another_time
      intents: [no_time_suits]
      when: stage == "close"
      action: {type: message, text: {zh: 明白，我请同事另外和您约时间。, en: "Understood. I'll ask a colleague to find another time with you."}}
      then: pass_on
  nodes:
    - id: invite
      type: ai_chat
      until: intent in ["book", "book_time"] or command in ["confirm", "deny"]
      done_when: The customer agrees to book a time.
      timeout: 2h
      max_rounds: 30
    - {id: invite_again, type: message}
    - {id: undecided, type: wait, name: Until they answer the invitation, reply: true}
    - {id: leave_it, type: message, text: {zh: 好的，不勉强。之后想约，回复“预约”就行。, en: "No problem. If you change your mind, say \"book a time\"."}}
    - {id: ask_number, type: collect_info, stage: close, goals: [phone], timeout: 30m, max_rounds: 3}
    - {id: keep_number, type: user_profile, fields: [{name: phone, type: phone, value: goals.phone}]}
    - {id: pick_time, type: appointment, tell_none: false, save_as: booking, timeout: 2h}
    - {id: booked, type: message, stage: serve}
    - id: until_the_eve
      type: wait
      name: Until the evening before
      date: add_days(vars.booking.date, -1)
      at: "18:00"
      event: booking_cancelled
      matching: {booking_id: vars.booking.booking_id}
      purpose: service
    - id: remind_of_booking
      type: message
      text:
        zh: 提醒您，明天 {{ vars.booking.time }} 有您预约的{{ vars.booking.service }}。时间有变，回复“改约”。
        en: A reminder that you are booked for {{ vars.booking.service }} tomorrow at {{ vars.booking.time }}. If that no longer suits, say "reschedule".
    - {id: expected, type: end}
  edges:
    - {from: thinking, to: back, when: intent == "book_time"}
    - {from: resting, to: back, when: intent == "book_time"}
    - {from: back, to: ask_number, when: 'intent in ["book", "book_time"]'}
    - {from: invite, to: leave_it, when: command == "deny"}
    - {from: invite, to: ask_number}
    - {from: invite, exit: timeout, to: invite_again}
    - {from: invite, exit: cancelled, to: resting}
    - {from: invite, exit: exhausted, to: resting}
    - {from: invite_again, to: undecided}
    - {from: undecided, to: leave_it, when: 'command in ["deny", "cancel"]'}
    - {from: undecided, to: ask_number, when: 'intent in ["book", "book_time"] or command == "confirm"'}
    - {from: undecided, to: invite}
    - {from: leave_it, to: resting}
    - {from: ask_number, to: keep_number}
    - {from: ask_number, exit: timeout, to: keep_number}
    - {from: ask_number, exit: cancelled, to: resting}
    - {from: keep_number, to: pick_time}
    - {from: pick_time, to: booked}
    - {from: booked, to: until_the_eve, when: 'add_days(today, 1) < vars.booking.date'}
    - {from: booked, to: expected}
    # A timer that a hand-off has held can fire late, when "tomorrow" would be wrong.
    - {from: until_the_eve, exit: elapsed, to: remind_of_booking, when: 'add_days(today, 1) == vars.booking.date'}
    - {from: until_the_eve, to: expected}
    - {from: remind_of_booking, to: expected}
    - {from: pick_time, exit: none, to: pass_on}
    - {from: pick_time, exit: timeout, to: pass_on}
    - {from: pick_time, exit: exhausted, to: pass_on}
    - {from: pick_time, exit: cancelled, to: resting}
