from evals.doubles.base import Call, new_id
from evals.doubles.wechat import Refusal, WechatDouble


class WechatOaDouble(WechatDouble):
    type = "wechat_oa"
    features = WechatDouble.features | {"stickers", "blocking"}
    token_path = "stable_token"

    def __init__(self):
        super().__init__()
        self._allowances = {}

    @property
    def config(self):
        return super().config | {"app_id": self.receiver}

    def handshake(self):
        echo = new_id()
        return Call(method="GET", query=self.signed(name="signature") | {"echostr": echo}), echo.encode()

    def writes(self, customer, kind, age=0, **fields):
        self._allowances[customer] = (self.now() + 48 * 3600, 5)
        return super().writes(customer, kind, age, **fields)

    def sends_sticker(self, customer):
        return self.says(customer, "【收到不支持的消息类型，暂无法显示】")

    def follows(self, customer, scene=""):
        self._allowances[customer] = (self.now() + 60, 3)
        key = scene and f"qrscene_{scene}"
        return self.callback(FromUserName=customer, MsgType="event", Event="subscribe", EventKey=key)

    def unfollows(self, customer):
        self.blocked.add(customer)
        return self.callback(FromUserName=customer, MsgType="event", Event="unsubscribe")

    def post_stable_token(self, body):
        if body["grant_type"] != "client_credential":
            raise Refusal(40002)
        return self._issue(body["appid"], body["secret"])

    def post_message_custom_send(self, body):
        customer, text = body["touser"], self.text_of(body)
        until, left = self._allowances.get(customer, (0, 0))
        for code, broken in ((43004, customer in self.blocked), (45015, self.now() >= until), (45047, not left)):
            if broken:
                raise Refusal(code)
        self._allowances[customer] = (until, left - 1)
        escaped = not text.isascii() and self.raw.isascii()
        self.reaches(customer, text.encode("unicode_escape").decode() if escaped else text)

    def get_user_info(self, query):
        _, unionid = self.people.get(query["openid"], (None, None))
        return {"subscribe": 1, "openid": query["openid"], "nickname": ""} | ({"unionid": unionid} if unionid else {})


DOUBLE = WechatOaDouble
