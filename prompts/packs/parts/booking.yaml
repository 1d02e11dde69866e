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
    - name: book
      description: Has decided, and wants to order or book.
      phrases: [预约, 帮我约, 约一下, 约个, 我想约, 约吧, 什么时候有空, book it, book me, book a, book an, book one, an appointment,
                sign me up]
  side_tasks:
    - name: change_time
      intents: [change_booking]
      when: vars.booking
      action:
        type: ticket
        reason:
          zh: 客户想改约或取消 {{ vars.booking.date }} {{ vars.booking.time }} 的预约，原预约还在：{{ message }}
          en: "Wants to move or cancel the booking on {{ vars.booking.date }} at {{ vars.booking.time }}, which still stands: {{ message }}"
  nodes:
    - id: invite
      type: ai_chat
      until: intent == "book" or command in ["confirm", "deny"]
      done_when: The customer agrees to book a time.
      timeout: 2h
      max_rounds: 30
    - {id: invite_again, type: message}
    - {id: undecided, type: wait, name: Until they answer the invitation, reply: true}
    - {id: leave_it, type: message, text: {zh: 好的，不勉强。之后想约，回复“预约”就行。, en: "No problem. If you change your mind, say \"book a time\"."}}
    - {id: ask_number, type: collect_info, stage: close, goals: [phone], timeout: 30m, max_rounds: 3}
    - {id: keep_number, type: user_profile, fields: [{name: phone, type: phone, value: goals.phone}]}
    - {id: pick_time, type: appointment, tell_none: false, save_as: booking, timeout: 2h}
    - {id: booked, type: end, stage: serve}
  edges:
    - {from: back, to: ask_number, when: intent == "book"}
    - {from: invite, to: leave_it, when: command == "deny"}
    - {from: invite, to: ask_number}
    - {from: invite, exit: timeout, to: invite_again}
    - {from: invite, exit: cancelled, to: resting}
    - {from: invite, exit: exhausted, to: resting}
    - {from: invite_again, to: undecided}
    - {from: undecided, to: leave_it, when: 'command in ["deny", "cancel"]'}
    - {from: undecided, to: ask_number, when: intent == "book" or command == "confirm"}
    - {from: undecided, to: invite}
    - {from: leave_it, to: resting}
    - {from: ask_number, to: keep_number}
    - {from: ask_number, exit: timeout, to: keep_number}
    - {from: ask_number, exit: cancelled, to: resting}
    - {from: keep_number, to: pick_time}
    - {from: pick_time, to: booked}
    - {from: pick_time, exit: none, to: pass_on}
    - {from: pick_time, exit: timeout, to: pass_on}
    - {from: pick_time, exit: exhausted, to: pass_on}
    - {from: pick_time, exit: cancelled, to: resting}
