# For each protocol, a config and payloads that it accepts. `platforms.py` fills in what stands in angle brackets.
channels:
  bridge:
    config: {secret: <SIGNING>, callback_url: "http://mock.invalid"}
    payloads:
      - {id: m1, contact_id: c1, text: 你好, account: a, sent_at: "2027-01-01T10:00:00Z", contact: {name: 王, phone: "13800000000", unionid: u}}
      - {id: m2, contact_id: c1, text: 好, sender: staff, staff_id: s, media: [{type: image, url: "http://mock.invalid/a", name: a.png}]}
  test:
    config: {secret: <SIGNING>}
    payloads: [{id: m1, contact_id: c2, text: 怎么退货}]
  douyin_dm:
    config: {client_key: k, webhook_secret: <KEY>, open_id: us}
    payloads:
      - event: im_receive_msg
        to_user_id: us
        from_user_id: u
        content: {server_message_id: m, message_type: text, text: 你好, create_time: <MILLISECONDS>, conversation_short_id: c, user_infos: [{open_id: u, nick_name: 王}], card_data: [{label: a, value: b}]}
      - {event: verify_webhook, content: {challenge: 1}}
  line:
    config: {channel_id: "1", channel_secret: <KEY>}
    payloads:
      - events:
          - {type: message, webhookEventId: e1, timestamp: <MILLISECONDS>, replyToken: r, source: {type: user, userId: u}, message: {type: text, id: "1", text: hi}}
          - {type: message, webhookEventId: e2, timestamp: <MILLISECONDS>, source: {type: user, userId: u}, message: {type: file, id: "2", fileName: a.pdf}}
          - {type: follow, webhookEventId: e3, timestamp: <MILLISECONDS>, source: {type: user, userId: u}}
  openim:
    config: {base_url: "http://mock.invalid", secret: s, user_id: us, webhook_secret: <KEY>}
    payloads:
      - {recvID: us, sendID: u, contentType: 101, serverMsgID: m1, sendTime: <MILLISECONDS>, senderNickname: 王, content: '{"content":"你好"}'}
      - {recvID: us, sendID: u, contentType: 102, serverMsgID: m2, sendTime: 0, content: '{"sourcePicture":{"url":"http://mock.invalid/object/a"}}'}
  telegram:
    config: {token: "1:a", secret_token: <KEY>}
    payloads:
      - {update_id: 1, message: {date: <NOW>, chat: {id: 1, type: private}, from: {first_name: A, last_name: B}, text: /start ad}}
      - {update_id: 2, message: {date: <NOW>, chat: {id: 1, type: private}, from: {first_name: A}, caption: hi, photo: [{width: 1, file_id: f}]}}
      - {update_id: 3, my_chat_member: {date: <NOW>, chat: {id: 1, type: private}, from: {}, new_chat_member: {status: kicked}}}
  twilio:
    config: {account_sid: AC00000000000000000000000000000000, auth_token: <KEY>, number: "+15550100"}
    payloads:
      - {AccountSid: AC00000000000000000000000000000000, MessageSid: m1, From: "+15550101", To: "+15550100", Body: hi, NumMedia: 1, MediaContentType0: image/png, MediaUrl0: "http://mock.invalid/a"}
      - {AccountSid: AC00000000000000000000000000000000, MessageSid: m2, To: "+15550101", MessageStatus: failed, ErrorCode: 30003}
  whatsapp:
    config: {phone_number_id: "1", access_token: t, app_secret: <KEY>, verify_token: <KEY>}
    payloads:
      - entry:
          - changes:
              - value:
                  metadata: {phone_number_id: "1"}
                  contacts: [{wa_id: "15550101", profile: {name: A}}]
                  messages:
                    - {id: m1, from: "15550101", timestamp: "<NOW>", type: text, text: {body: hi}}
                    - {id: m2, from: "15550101", timestamp: "<NOW>", type: image, image: {id: f, caption: see}}
                  statuses: [{id: m0, status: failed, timestamp: "<NOW>", recipient_id: "15550101", errors: [{code: 131047}]}]
  wechat_oa:
    config: {secret: s, token: <KEY>, aes_key: <AES>, app_id: ours}
    payloads:
      - {MsgType: text, MsgId: 1, FromUserName: u, CreateTime: <NOW>, Content: 你好}
      - {MsgType: event, Event: subscribe, EventKey: qrscene_a, FromUserName: u, CreateTime: <NOW>}
  wecom:
    config: {secret: s, token: <KEY>, aes_key: <AES>, corp_id: ours, agent_id: 1}
    payloads:
      - {MsgType: image, MsgId: 1, FromUserName: u, CreateTime: <NOW>, MediaId: f}
      - {MsgType: event, Event: change_external_contact, ChangeType: add_external_contact, UserID: s, ExternalUserID: u, CreateTime: <NOW>, State: ad, WelcomeCode: w}
  wechat_kf:
    config: {secret: s, token: <KEY>, aes_key: <AES>, corp_id: ours}
    payloads: [{Event: kf_msg_or_event, OpenKfId: k, Token: t}]
  email:
    config: {address: shop@mock.invalid, password: p, smtp_host: mock.invalid, imap_host: mock.invalid, timeout: 1}
    payloads: []
  aliyun_sms:
    config: {access_key_id: k, access_key_secret: s, sign_name: 店, templates: {SMS_1: "您好${name}，订单${order}已发货"}}
    payloads: []
payments:
  alipay:
    config: {app_id: a, seller_id: "2088", private_key: "<PRIVATE>", public_key: "<PUBLIC>"}
    payloads:
      - {notify_time: "<BEIJING>", app_id: a, seller_id: "2088", trade_status: TRADE_SUCCESS, out_trade_no: $trade_id, trade_no: t, total_amount: "1.00"}
  wechat_pay:
    config: {mchid: m, appid: a, serial_no: S, private_key: "<PRIVATE>", api_v3_key: <KEY>, public_keys: {S: "<PUBLIC>"}}
    payloads:
      - {trade_state: SUCCESS, mchid: m, appid: a, out_trade_no: $trade_id, transaction_id: t, amount: {total: 100, currency: CNY}}
